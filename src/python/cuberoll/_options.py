"""Options as the text that the program's parsers read."""

import numbers
import operator
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native

Label: TypeAlias = str | int
Die: TypeAlias = str | Sequence[Label] | Mapping[str, Label] | NDArray[Any]
Conditions: TypeAlias = str | Sequence[str] | Mapping[str, Label]
Pair: TypeAlias = str | Sequence[int] | NDArray[np.integer[Any]]
Weights: TypeAlias = str | Sequence[float] | NDArray[Any]
Grid: TypeAlias = str | Sequence[str | Sequence[Label]] | NDArray[Any]


def wrong_type(name: str, value: object, expected: str) -> TypeError:
    return TypeError(f"{name}: found {type(value).__name__}, expected {expected}")


def whole(name: str, value: object) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise wrong_type(name, value, "an integer")
    return operator.index(value)


def count(name: str, value: object) -> int:
    return _native.count(name, str(whole(name, value)))


def flag(name: str, value: object) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise wrong_type(name, value, "True or False")
    return bool(value)


def text(name: str, value: object) -> str | None:
    if value is not None and not isinstance(value, str):
        raise wrong_type(name, value, "a string")
    return value


def items(name: str, value: object, expected: str) -> list[Any]:
    if not isinstance(value, Iterable) or isinstance(value, bytes | bytearray | Mapping):
        raise wrong_type(name, value, expected)
    return list(value)


def label(name: str, value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | numbers.Integral):
        raise wrong_type(name, value, "a string or an integer")
    return str(value)


def conditions(name: str, value: Conditions | None) -> str | None:
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, Mapping):
        value = [f"{face}={label(name, shown)}" for face, shown in value.items()]
    return (
        ",".join(label(name, item) for item in items(name, value, 'text such as "top=1"')) or None
    )


def die(value: Die | None) -> str | list[str] | None:
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, Mapping):
        return conditions("die", value) or ""
    return [label("die", item) for item in items("die", value, "six labels")]


def pair(name: str, value: Pair | None, separator: str = ",") -> str | None:
    if value is None or isinstance(value, str):
        return value
    return separator.join(str(whole(name, item)) for item in items(name, value, "two integers"))


def places(start: Pair | None, end: Pair | None, cells: str | None) -> tuple[str | None, ...]:
    return pair("start", start), pair("end", end), text("cells", cells)


def weights(value: Weights | None) -> str | None:
    if value is None or isinstance(value, str):
        return value
    given = items("weights", value, "four numbers, for east, west, north and south")
    for item in given:
        if not isinstance(item, numbers.Real):
            raise wrong_type("weights", item, "a number")
    return ",".join(
        str(item) if isinstance(item, numbers.Integral) else repr(float(item)) for item in given
    )


def grid(name: str, value: Grid) -> str | list[str | list[str]]:
    if isinstance(value, str):
        return value
    return [
        row if isinstance(row, str) else [label(name, cell) for cell in items(name, row, "a row")]
        for row in items(name, value, "text or rows")
    ]
