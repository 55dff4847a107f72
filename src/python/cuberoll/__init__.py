"""The 24 rotations of a cube, on NumPy arrays.

Moves are text in any of the program's alphabets, or integer arrays: 0 east, 1 west, 2 north and
3 south. Orientations in arrays are `uint8` rotation indices.

>>> import cuberoll as cr
>>> cr.labels(cr.trace("ENWS")).tolist()
[4, 2, 6, 4]
"""

from ._arrays import turn
from ._automaton import Automaton, Solution
from ._boards import Exchange, ExchangeEnds, Paint, Route, exchange, paint, route
from ._native import VERSION as _VERSION
from ._orientations import ROTATIONS, SYMMETRIES, Rotation, Symmetry, orient
from ._results import Exact, Sample, merge
from ._simulate import exact, replay, simulate
from ._streams import labels, net_rotation, roll_each, trace

__version__: str = _VERSION

__all__ = [
    "ROTATIONS",
    "SYMMETRIES",
    "Automaton",
    "Exact",
    "Exchange",
    "ExchangeEnds",
    "Paint",
    "Rotation",
    "Route",
    "Sample",
    "Solution",
    "Symmetry",
    "exact",
    "exchange",
    "labels",
    "merge",
    "net_rotation",
    "orient",
    "paint",
    "replay",
    "roll_each",
    "route",
    "simulate",
    "trace",
    "turn",
]

# Pickles and help then name `cuberoll`, and not the private module that a class is in today.
for _name in __all__:
    if callable(globals()[_name]):
        globals()[_name].__module__ = __name__
