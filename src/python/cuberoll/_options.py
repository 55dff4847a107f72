"""Options as the plain values that the native half takes. Only their types are checked here."""

import math
import numbers
import operator
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _grids, _labels, _names, _native
from ._masks import refuse_masked

if sys.version_info >= (3, 11):
    from typing import Unpack as Unpack
else:
    from typing_extensions import Unpack as Unpack

Label: TypeAlias = str | int
Die: TypeAlias = str | Sequence[Label] | Mapping[str, Label] | NDArray[Any]
Conditions: TypeAlias = str | Sequence[str] | Mapping[str, Label]
Pair: TypeAlias = str | Sequence[int] | Mapping[str, int] | NDArray[np.integer[Any]]
Weights: TypeAlias = str | Sequence[float] | Mapping[str, float] | NDArray[Any]
Grid: TypeAlias = str | Sequence[str | Sequence[Label]] | NDArray[Any]
Progress: TypeAlias = Callable[[int], object]

CheckedDie: TypeAlias = str | tuple[str, ...] | dict[str, str] | None
CheckedPair: TypeAlias = str | tuple[int, ...] | None
CheckedGrid: TypeAlias = str | list[str | list[str]]
Checked: TypeAlias = dict[str, object]

FACES = ("top", "south", "east", "west", "north", "bottom")


def wrong_type(name: str, value: object, expected: str) -> TypeError:
    hint = "; `cuberoll.nearest` converts it" if hasattr(value, "as_matrix") else ""
    return TypeError(f"{name}: found {type(value).__name__}, expected {expected}{hint}")


def whole(name: str, value: object) -> int:
    if type(value) is int:
        return value
    refuse_masked(name, value)
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise wrong_type(name, value, "an integer")
    return operator.index(value)


def count(name: str, value: object) -> int:
    is_whole_float = isinstance(value, float | np.floating) and float(value).is_integer()
    number = int(value) if is_whole_float else whole(name, value)  # type: ignore[call-overload]
    if not 0 <= number < 2**64:
        raise ValueError(f"{name}: expected a whole number from 0 to {2**64 - 1}")
    return number


def optional_count(name: str, value: object) -> int | None:
    return None if value is None else count(name, value)


def flag(name: str, value: object) -> bool:
    if value is False or value is True:
        return value
    if not isinstance(value, np.bool_):
        raise wrong_type(name, value, "True or False")
    return bool(value)


def text(name: str, value: object) -> str | None:
    if value is not None and not isinstance(value, str):
        raise wrong_type(name, value, "a string")
    return value


def precision(value: object) -> str | None:
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise wrong_type("precision", value, 'a share, as 0.001 or "0.1%"')
    return str(value) if isinstance(value, int) else repr(float(value))


def progress(value: Progress | None) -> Progress | None:
    if value is not None and not callable(value):
        raise wrong_type("progress", value, "a callable")
    return value


def items(name: str, value: object, expected: str, *, is_ordered: bool = True) -> list[Any]:
    if isinstance(value, list | tuple):
        return list(value)
    if not isinstance(value, Iterable) or isinstance(value, bytes | bytearray | Mapping):
        raise wrong_type(name, value, expected)
    if isinstance(value, set | frozenset) and is_ordered:
        raise wrong_type(name, value, f"{expected}, in an order, which a set does not have")
    refuse_masked(name, value)
    # A DataFrame would give its columns, and not its rows.
    return list(value if _labels.labels_of(value) is None else _names.read(name, value))


def label(name: str, value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | numbers.Integral):
        refuse_masked(name, value)
        raise wrong_type(name, value, "a string or an integer")
    return str(value)


def _by_face(name: str, named: dict[Any, Any]) -> dict[str, str]:
    for key in named:
        if not isinstance(key, str):
            raise ValueError(f'{name}: found the key {key!r}, expected a face such as "top"')
    return {face: label(name, shown) for face, shown in named.items()}


def conditions(name: str, value: Any) -> str | list[str] | dict[str, str] | None:
    if value is None or isinstance(value, str):
        return value
    named = _names.keyed(name, value)
    if isinstance(value, Mapping) or any(isinstance(key, str) for key in named):
        return _by_face(name, named)
    given = items(name, value, 'text such as "top=1"', is_ordered=False)
    return [label(name, item) for item in given]


def die(name: str, value: Die | None) -> CheckedDie:
    if value is None or isinstance(value, str):
        return value
    if (named := _names.keyed(name, value)) or isinstance(value, Mapping):
        return _by_face(name, named)
    return tuple(label(name, item) for item in items(name, value, "six labels"))


def pair(name: str, value: Pair | None) -> CheckedPair:
    if type(value) is tuple and len(value) == 2:
        return whole(name, value[0]), whole(name, value[1])
    if value is None or isinstance(value, str):
        return value
    if name == "shard" and (named := _names.keyed(name, value)):
        raise ValueError(f"{name}: found the keys {list(named)}, expected a plain pair")
    given = items(name, _names.read(name, value, _names.CELL), "two integers")
    return tuple(whole(name, item) for item in given)


def _roll_named(key: object) -> int | None:
    if not isinstance(key, str):
        return None
    try:
        codes = _native.read_moves(key)
    except ValueError:
        return None
    return int(codes[0]) if len(codes) == 1 else None


ROLL_WEIGHTS = _names.Parts(
    "move", 4, lambda keys: list(map(_roll_named, keys)), 'each move once, as "E"', missing=0
)


def weights(name: str, value: Weights | None) -> str | list[float] | None:
    if value is None or isinstance(value, str):
        return value
    in_order = _names.read(name, value, ROLL_WEIGHTS)
    given = items(name, in_order, "four numbers, for east, west, north and south")
    for item in given:
        if not isinstance(item, numbers.Real):
            refuse_masked("weights", item)
            raise wrong_type(name, item, "a number")
    # An integer too large for a float is as wrong as an infinity.
    return [
        float(item) if not isinstance(item, int) or item.bit_length() < 1024 else math.inf
        for item in given
    ]


def grid(name: str, value: Grid) -> CheckedGrid:
    if isinstance(value, str):
        return value
    rows = items(name, _grids.read(name, value), "text or rows")
    if set(map(type, rows)) == {str}:
        return rows
    return [row if isinstance(row, str) else _cells(name, row) for row in rows]


def _cells(name: str, row: object) -> list[str]:
    if type(row) is np.ndarray and row.ndim == 1 and row.dtype.kind in "iuU":
        return list(map(str, row.tolist()))
    return [label(name, cell) for cell in items(name, row, "a row")]


_CHECKS: dict[str, Callable[[str, Any], object]] = {
    "blocked": text,
    "budget": optional_count,
    "cells": text,
    "cost": text,
    "count": flag,
    "count_start": flag,
    "die": die,
    "end": pair,
    "euler": text,
    "every": optional_count,
    "frame": text,
    "goal": conditions,
    "never": conditions,
    "no_reverse": flag,
    "only": conditions,
    "score": text,
    "seed": count,
    "start": pair,
    "steps": optional_count,
    "until": conditions,
    "visits": flag,
    "weights": weights,
}
# `from` is a keyword of the language.
_KEYS = {"start": "from", "end": "to"}


def checked(**given: object) -> Checked:
    """Options by their keys in a batch job, without those that are left at None or False."""
    options = {}
    for name, value in given.items():
        # Elsewhere None asks for a random seed, so here it must not pass for 0.
        if value is None and name != "seed":
            continue
        if value is not False or _CHECKS[name] is not flag:
            options[_KEYS.get(name, name)] = _CHECKS[name](name, value)
    return options
