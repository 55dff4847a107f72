"""The 24 rotations of a cube, on NumPy arrays.

Moves are text in any of the program's alphabets, or integer arrays: 0 east, 1 west, 2 north and
3 south. Orientations in arrays are `uint8` indices.

>>> import cuberoll as cr
>>> cr.labels(cr.trace("ENWS")).tolist()
[4, 2, 6, 4]
"""

from ._algebra import (
    FACES,
    MATRICES,
    TRANSITIONS,
    accumulate,
    apply,
    compose,
    inverse,
    net,
    subgroup,
)
from ._automaton import Automaton
from ._canonical import canonical, symmetries
from ._exchange import Exchange, ExchangeEnds, exchange
from ._moves import Streams
from ._native import VERSION as _VERSION
from ._nearest import nearest
from ._orientations import ROTATIONS, SYMMETRIES, Rotation, Symmetry, orient
from ._puzzles import Paint, Route, Tour, paint, route, tour
from ._results import Exact, Sample, merge
from ._rule import Solution, solve
from ._simulate import devices, exact, replay, simulate
from ._streams import labels, net_rotation, roll_each, trace
from ._volumes import turn

__version__: str = _VERSION

__all__ = [
    "FACES",
    "MATRICES",
    "ROTATIONS",
    "SYMMETRIES",
    "TRANSITIONS",
    "Automaton",
    "Exact",
    "Exchange",
    "ExchangeEnds",
    "Paint",
    "Rotation",
    "Route",
    "Sample",
    "Solution",
    "Streams",
    "Symmetry",
    "Tour",
    "accumulate",
    "apply",
    "canonical",
    "compose",
    "devices",
    "exact",
    "exchange",
    "inverse",
    "labels",
    "merge",
    "nearest",
    "net",
    "net_rotation",
    "orient",
    "paint",
    "replay",
    "roll_each",
    "route",
    "simulate",
    "solve",
    "subgroup",
    "symmetries",
    "tour",
    "trace",
    "turn",
]
