"""Arguments that have an entry for each move of an automaton, or for each of its states."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _convert, _options

ROLLS: str = "EWNS"


def are_rolls(moves: Sequence[Any]) -> bool:
    return all(isinstance(move, str) for move in moves) and list(moves) == list(ROLLS)


def by_state(name: str, values: Any) -> NDArray[Any]:
    """The rows in the order of the states, whose numbers are the index of a pandas object."""
    rows = _convert.array(name, values)
    if not (hasattr(values, "index") and hasattr(values, "to_numpy")):
        return rows
    index = np.asarray(values.index)
    order = index.argsort() if index.dtype.kind in "iu" else None
    if order is None or not np.array_equal(index[order], np.arange(len(rows))):
        raise ValueError(f"{name}: expected the state numbers as the index, each once")
    return rows[order]


def by_move(name: str, value: Any, moves: Sequence[Any], missing: int) -> Any:
    """The entries of a dict or a pandas object in the order of `moves`, if it names them."""
    is_frame, of_rolls = hasattr(value, "columns"), are_rolls(moves)
    keyed = value if is_frame else _options.keyed(name, value)
    if keyed is None:
        return value
    found: dict[int, Any] = {}
    for key, entry in keyed.items():
        places = (place for place, move in enumerate(moves) if key is move or key == move)
        place = _options.move_named(key) if of_rolls else next(places, None)
        if place is None and is_frame and list(value.columns) == list(range(len(moves))):
            return by_state(name, value)
        if place is None or place in found:
            raise ValueError(
                f"{name}: found the key {key!r}, expected each move once, as {moves[0]!r}"
            )
        found[place] = entry
    entries = [found.get(place, missing) for place in range(len(moves))]
    if not any(map(np.ndim, entries)):
        return entries
    return np.stack(np.broadcast_arrays(*(by_state(name, entry) for entry in entries)), -1)


def law(weights: Any, no_reverse: bool, moves: Sequence[Any], states: int) -> Mapping[str, Any]:
    """How moves are drawn, as keywords of `_simulate.prepare`."""
    if _options.flag("no_reverse", no_reverse) and not are_rolls(moves):
        raise ValueError(f"no_reverse: only the four rolls have opposites, as moves={ROLLS!r}")
    if weights is None or (isinstance(weights, str) and are_rolls(moves)):
        return {"weights": weights, "no_reverse": no_reverse}
    given = by_move("weights", weights, moves, 0)
    if not isinstance(given, np.ndarray):
        given = _options.items("weights", given, "a number for each move")
        if not any(map(np.ndim, given)):
            given = _options.weights("weights", given)
    policy = _convert.array("weights", given)
    if policy.dtype.kind not in "biuf":
        raise TypeError(f"weights: found an array of {policy.dtype}, expected numbers")
    if policy.shape not in (shapes := ((len(moves),), (states, len(moves)))):
        raise ValueError(
            f"weights: found the shape {policy.shape}, expected {shapes[0]} or {shapes[1]}"
        )
    if policy.shape == (4,):
        return {"weights": policy.tolist(), "no_reverse": no_reverse}
    return {
        "policy": _convert.flat(policy, np.float64).reshape(policy.shape),
        "no_reverse": no_reverse,
    }
