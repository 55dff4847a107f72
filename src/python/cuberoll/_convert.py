"""Array-likes as the checked, contiguous arrays that the native half takes."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native, _options

Bytes: TypeAlias = NDArray[np.uint8]
Moves: TypeAlias = str | Sequence[str] | NDArray[Any] | np.integer[Any]

_CODES = "arrays count from 0: 0 east, 1 west, 2 north, 3 south"


def integers(name: str, values: ArrayLike, allowed: range, expected: str) -> NDArray[Any]:
    array = np.asarray(values)
    if array.size == 0:
        return array.astype(np.uint8)
    is_huge = array.dtype == object and all(type(item) is int for item in array.flat)
    if array.dtype.kind not in "iu" and not is_huge:
        raise TypeError(f"{name}: found an array of {array.dtype}, expected integers")
    is_low = array.dtype.kind != "u" and int(array.min()) < allowed.start
    if is_low or int(array.max()) >= allowed.stop:
        first = next(i for i, item in enumerate(array.ravel().tolist()) if item not in allowed)
        place = [int(i) for i in np.unravel_index(first, array.shape)]
        raise ValueError(f"{name}{place or ''}: found {array.flat[first]}, expected {expected}")
    return array


def orientations(values: ArrayLike) -> Bytes:
    array = integers("orientations", values, range(24), "a rotation index from 0 to 23")
    return np.asarray(array, np.uint8, order="C")


def moves(given: object) -> Bytes:
    if isinstance(given, str):
        return _native.read_moves(given)
    if isinstance(given, list | tuple) and all(isinstance(item, str) for item in given):
        return _native.read_moves(" ".join(given))
    if isinstance(given, list | tuple | range | int):
        raise TypeError(
            "moves: plain numbers could mean two things. In text they count from 1, as in the "
            f'program\'s files: pass "1 3". NumPy {_CODES}: pass numpy.array([0, 2])'
        )
    if not hasattr(given, "__array__") and not hasattr(given, "__array_interface__"):
        raise _options.wrong_type("moves", given, "text, a list of strings or an integer array")
    array = np.asarray(given)
    if (
        array.ndim == 1
        and array.dtype.kind in "UOT"
        and all(isinstance(item, str) for item in array)
    ):
        return moves(array.tolist())
    return np.asarray(
        integers("moves", array, range(4), f"0 to 3, as {_CODES}"), np.uint8, order="C"
    )


def streams(given: object) -> Bytes:
    """Moves of one game, or a row for each of many."""
    codes = moves(given)
    if codes.ndim > 2:
        raise ValueError(f"moves: found {codes.ndim} axes, expected one, or a row for each game")
    return codes


def one_move_each(given: object, shape: tuple[int, ...]) -> Bytes:
    """A flat array with a move for each item of `shape`, or with one for all."""
    codes = moves(given)
    if codes.shape not in (shape, (), (1,)):
        raise ValueError(
            f"moves: found the shape {codes.shape}, expected {shape} or one move for all"
        )
    return codes.reshape(-1)


def board(cells: ArrayLike, start: _options.Pair | None) -> tuple[NDArray[np.int32], int, str]:
    array = integers("board", cells, range(-(2**31), 2**31), "a 32-bit integer")
    if array.ndim != 2:
        raise ValueError(f"board: found {array.ndim} axes, expected rows and columns")
    place = _options.pair("start", start)
    if place is None:
        raise ValueError("`board` needs `start`")
    return np.require(array, np.int32, ["C", "A"]).reshape(-1), array.shape[1], place


def output(out: object, shape: tuple[int, ...], dtype: np.dtype[Any]) -> None:
    if not isinstance(out, np.ndarray):
        raise _options.wrong_type("out", out, "a NumPy array")
    if out.dtype != dtype:
        raise TypeError(f"out: found an array of {out.dtype}, expected {dtype}")
    if out.shape != shape:
        raise ValueError(f"out: found the shape {out.shape}, expected {shape}")
    if not out.flags.writeable:
        raise ValueError("out: the array is read-only")


def label_array(labels: Sequence[str]) -> NDArray[Any]:
    """Integers if every label is one, written the usual way, and else strings."""
    try:
        numbers = np.array([int(label) for label in labels], np.int64)
    except (ValueError, OverflowError):
        return np.array(labels)
    return numbers if [str(number) for number in numbers] == list(labels) else np.array(labels)
