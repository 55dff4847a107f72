"""Arguments that have an entry for each move of an automaton, or for each of its states."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _convert, _labels, _names, _options

ROLLS: str = "EWNS"


def are_rolls(moves: Sequence[Any]) -> bool:
    return all(isinstance(move, str) for move in moves) and list(moves) == list(ROLLS)


def _axis_of(moves: Sequence[Any]) -> _names.Parts:
    """The axis with a place for each of `moves`. One that is left out has no weight."""
    if are_rolls(moves):
        return _options.ROLL_WEIGHTS

    def place_of(key: object) -> int | None:
        return next((place for place, move in enumerate(moves) if key is move or key == move), None)

    expected = f"each move once, as {moves[0]!r}"
    return _names.Parts("move", len(moves), lambda keys: list(map(place_of, keys)), expected, 0)


def moves_of_table(table: Any, width: int) -> Sequence[Any]:
    """The moves of a table of next states: the four rolls, its columns' names, or their numbers."""
    found = _labels.labels_of(table)
    labels = None if found is None else found.labels[-1]
    names = [] if labels is None else _labels.as_list(labels)
    if width == 4:
        return ROLLS
    if _labels.is_numbering(names) or set(names) == set(range(width)):
        return list(range(width))
    return names


def by_state(name: str, values: Any) -> NDArray[Any]:
    """An entry for each state, in the order of the states' numbers."""
    return _convert.array(name, values, _names.STATES)


def by_state_and_move(name: str, values: Any, moves: Sequence[Any]) -> Any:
    """A row for each state, or one for all, in the order of `moves`."""
    return _names.read(name, values, _names.STATES, _axis_of(moves))


def drawing_keywords(
    weights: Any, no_reverse: bool, moves: Sequence[Any], states: int
) -> Mapping[str, Any]:
    """How moves are drawn, as keywords of `_simulate.prepare`."""
    if _options.flag("no_reverse", no_reverse) and not are_rolls(moves):
        raise ValueError(f"no_reverse: only the four rolls have opposites, as moves={ROLLS!r}")
    if weights is None or (isinstance(weights, str) and are_rolls(moves)):
        return {"weights": weights, "no_reverse": no_reverse}
    given = by_state_and_move("weights", weights, moves)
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
