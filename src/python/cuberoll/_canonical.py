"""Which arrays are turns of each other, and by which turns."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _convert, _names, _native, _options
from ._algebra import common_shape, unwrapped
from ._convert import Bytes

_SLAB = 1 << 22


def _items(name: str, values: ArrayLike) -> NDArray[Any]:
    given = _convert.array(name, values, *_names.VOLUME)
    if given.dtype.kind not in "biu":
        raise TypeError(f"{name}: found an array of {given.dtype}, expected booleans or integers")
    if given.ndim < 3:
        raise ValueError(f"{name}: found the shape {given.shape}, expected last axes of x, y and z")
    return given


def _key_type(*arrays: NDArray[Any]) -> tuple[int, np.dtype[Any]]:
    """A number to take from every cell, and the narrowest unsigned type that then holds them."""
    if all(array.dtype in (bool, np.uint8) for array in arrays):
        return 0, np.dtype(np.uint8)
    ends = [int(end) for array in arrays if array.size for end in (array.min(), array.max())] or [0]
    if max(ends) - min(ends) >= 2**64:
        raise TypeError("other: no integer type holds the cells of both arrays")
    return min(ends), np.min_scalar_type(max(ends) - min(ends))


def _keys(array: NDArray[Any], least: int, dtype: np.dtype[Any]) -> NDArray[Any]:
    """The cells less `least`. Both wrap alike in `dtype`, so the difference is right."""
    if least:
        array = array.astype(dtype) - dtype.type(least % 256**dtype.itemsize)
    return array.astype(dtype, copy=False)


def canonical(array: ArrayLike, *, mirrors: bool = False) -> tuple[NDArray[Any], Bytes]:
    """The least turned copy of each item, and the lowest index that `turn` takes to make it.

    The last three axes are x, y and z, and any before them hold many items. Copies compare by their
    shape, and then by their cells in C order. Two items are turns of each other just when their
    forms are equal. With `mirrors`, mirror images count too.

    >>> form, turn = canonical([[[2]], [[1]]])
    >>> form.tolist(), int(turn)
    ([[[1, 2]]], 12)
    """
    items, mirrors = _items("array", array), _options.flag("mirrors", mirrors)
    leading, size, (least, dtype) = items.shape[:-3], items.shape[-3:], _key_type(items)
    forms, turns = np.empty((*leading, *sorted(size)), dtype), np.empty(leading, np.uint8)
    keys = _convert.flat(_keys(items, least, dtype), dtype)
    _native.canonical(keys, size, mirrors, forms.reshape(-1), turns.reshape(-1))
    forms = forms.astype(items.dtype, copy=False)
    if least:
        forms += items.dtype.type(least)
    return forms, unwrapped(turns)


def symmetries(
    array: ArrayLike, other: ArrayLike | None = None, *, mirrors: bool = False
) -> NDArray[np.bool_]:
    """For each of the 24 turns, or 48 with `mirrors`, whether it takes an item to its `other`.

    Without `other`, these are the turns that leave the item as it is. The last three axes are x, y
    and z, and those before them broadcast. The turns are the last axis of the result.

    >>> np.flatnonzero(symmetries([[[1, 2]]])).tolist()
    [0, 1, 2, 3]
    """
    items, mirrors = _items("array", array), _options.flag("mirrors", mirrors)
    others = items if other is None else _items("other", other)
    _names.check_paired({"array": (array, 3), "other": (other, 3)})
    leading = common_shape(array=items.shape[:-3], other=others.shape[:-3])
    sizes, masks = (items.shape[-3:], others.shape[-3:]), np.zeros(leading, np.uint64)
    if masks.size and sorted(sizes[0]) == sorted(sizes[1]):
        given = [items] if other is None else [items, others]
        least, dtype = _key_type(*given)
        keys = [_keys(side, least, dtype) for side in given]
        sides = [np.broadcast_to(side, (*leading, *side.shape[-3:])) for side in keys]
        # A side that broadcasts is copied a slab at a time, so memory follows the answer.
        for slab in _slabs(leading, items.shape[-3:]):
            flat = [_convert.flat(side[slab], dtype) for side in sides]
            _native.turns_onto(flat[0], flat[-1], sizes, mirrors, masks[slab].reshape(-1))
    bits = masks[..., None].astype("<u8", copy=False).view(np.uint8)
    return np.unpackbits(bits, -1, 48 if mirrors else 24, "little").view(bool)


def _slabs(leading: tuple[int, ...], size: tuple[int, ...]) -> Iterator[tuple[Any, ...]]:
    """Subscripts that cut the leading axes into contiguous runs of some million cells."""
    if math.prod(leading + size) <= _SLAB or not leading:
        yield (...,)
    elif (rows := _SLAB // math.prod(leading[1:] + size)) > 0:
        yield from ((slice(first, first + rows),) for first in range(0, leading[0], rows))
    else:
        yield from ((row, *rest) for row in range(leading[0]) for rest in _slabs(leading[1:], size))
