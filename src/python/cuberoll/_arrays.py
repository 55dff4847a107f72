"""Turning an array."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import as_strided
from numpy.typing import ArrayLike, NDArray

from . import _convert, _native, _options
from ._orientations import Symmetry

_XYZ = (0, 1, 2)
_BYTE = np.dtype(np.uint8)


def turn(
    array: ArrayLike, r: Symmetry, axes: Sequence[int] = _XYZ, out: NDArray[Any] | None = None
) -> NDArray[Any]:
    """A turned copy of `array` in C order, or `out`, filled.

    `axes` are the array's axes that play x, y and z. All others stay. The cell at `p` goes to
    `r.matrix @ p`, shifted so that indices start at 0. `out` must not overlap `array`.

    >>> import cuberoll as cr
    >>> cube = np.arange(24).reshape(2, 3, 4)
    >>> np.array_equal(turn(cube, cr.Rotation(2)), np.rot90(cube))
    True
    """
    source = np.asarray(array)
    if not isinstance(r, Symmetry):
        raise _options.wrong_type("r", r, "a Rotation or a Symmetry")
    if source.dtype.hasobject:
        raise TypeError(f"array: found an array of {source.dtype}, expected a type of fixed size")
    axes = _XYZ if axes is _XYZ else _from_zero(axes, source.ndim)
    index = r.index
    shape = _turned_shape(index, source.shape, axes)
    if out is not None:
        _convert.output(out, shape, source.dtype)
        if np.may_share_memory(source, out):
            if np.shares_memory(source, out):
                raise ValueError("out: it overlaps the array that is turned")
            source = source.copy()
    target = out if out is not None and out.flags.c_contiguous else np.empty(shape, source.dtype)
    if target.nbytes:
        _native.turn(index, source, axes, _memory(source), np.asarray(target).view(_BYTE))
    if out is None or out is target:
        return target
    out[...] = target
    return out


# For a small array, asking each time would cost a good part of the turn.
@lru_cache(1024)
def _turned_shape(index: int, shape: tuple[int, ...], axes: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(_native.turned_shape(index, shape, axes))


def _from_zero(axes: Sequence[int], rank: int) -> tuple[int, ...]:
    given = [_options.whole("axes", axis) for axis in _options.items("axes", axes, "three axes")]
    if len(given) != 3 or not all(-rank <= axis < rank for axis in given):
        raise ValueError(f"axes: found {given}, expected three of an array that has {rank}")
    return tuple(axis % rank for axis in given)


def _memory(array: NDArray[Any]) -> _convert.Bytes:
    """Every byte from the array's lowest to its highest, without a copy."""
    if array.flags.c_contiguous:
        return array.view(_BYTE)
    lowest = array[tuple(slice(-1, None) if stride < 0 else slice(1) for stride in array.strides)]
    reach = sum(
        (size - 1) * abs(stride) for size, stride in zip(array.shape, array.strides, strict=True)
    )
    first = lowest.reshape(1).view(_BYTE)
    return as_strided(first, (reach + array.itemsize,), (1,), writeable=False)
