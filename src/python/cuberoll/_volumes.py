"""Turning an array."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import as_strided
from numpy.typing import ArrayLike, NDArray

from . import _algebra, _convert, _labels, _masks, _names, _native, _options
from ._convert import Bytes, Orientations
from ._spelling import in_frame

_XYZ = (0, 1, 2)
_BYTE = np.dtype(np.uint8)
_NO_TURN = np.zeros((), np.uint8)


class _Turning(NamedTuple):
    """Checked arguments of `turn`. Axes count from 0."""

    # Without axes for all items, or with one axis for a turn each.
    indices: Bytes
    axes: tuple[int, ...]
    components: int | None = None


def turn(
    array: ArrayLike,
    r: Orientations,
    axes: Sequence[int] | None = None,
    out: NDArray[Any] | None = None,
    *,
    order: Literal["C", "F"] = "C",
    components: int | None = None,
    frame: str | None = None,
) -> NDArray[Any]:
    """A turned copy of `array` in C or Fortran `order`, or `out`, filled.

    `axes` are the array's axes that play x, y and z. They must be given if it has more than three,
    and all others stay. They point as `frame` says, or else as the frame that `r` remembers. The
    cell at `p` goes to `r.matrix @ p`, shifted so that indices start at 0.
    `out` must not overlap `array`.

    `r` is one orientation, or has one for each item along axis 0. `components` names an axis of
    length 3 that holds the x, y and z of vectors, which are turned too. So is a mask.

    >>> cube = np.arange(24).reshape(2, 3, 4)
    >>> np.array_equal(turn(cube, 2), np.rot90(cube))
    True
    """
    if order not in ("C", "F"):
        raise ValueError(f'order: found {order!r}, expected "C" or "F"')
    if axes is None and order == "C" and components is None and frame is None:
        small = _native.turn_small(array, r, out)
        if small is not None:
            return small
    is_masked = type(array) is not np.ndarray and isinstance(array, np.ma.MaskedArray)
    source = np.asarray(array) if is_masked else _convert.array("array", array)
    if source.dtype.hasobject:
        raise TypeError(f"array: found an array of {source.dtype}, expected a type of fixed size")
    if axes is None and source.ndim > 3:
        raise ValueError(
            f"axes: the array has {source.ndim} axes, and channels may be first or last; "
            "say which three are x, y and z, as axes=(0, 1, 2) or axes=(-3, -2, -1)"
        )
    indices = in_frame(*_convert.orientations("r", r), frame)
    turning = _checked(source, indices, _XYZ if axes is None else axes, components)
    _check_labels(array, r, turning, are_axes_given=axes is not None)
    shape = _turned_shape(source.shape, turning)
    if out is not None:
        _convert.output(out, shape, source.dtype)
        if np.may_share_memory(source, out):
            if np.shares_memory(source, out):
                raise ValueError("out: it overlaps the array that is turned")
            source = source.copy()
    if is_masked or (out is not None and type(out) is not np.ndarray and np.ma.isMaskedArray(out)):
        return _turn_masked(np.ma.asanyarray(array), source, turning, shape, order, out)
    _check_vectors(source, turning)
    target = np.empty(shape, source.dtype, order) if out is None else out
    _fill(np.asarray(target), source, turning)
    return target


def _checked(
    source: NDArray[Any], indices: Bytes, axes: Sequence[int], components: int | None
) -> _Turning:
    rank = source.ndim
    named = _names.read("axes", axes, _names.VECTOR)
    given = [_options.whole("axes", axis) for axis in _options.items("axes", named, "three axes")]
    if len(given) != 3 or not all(-rank <= axis < rank for axis in given):
        raise ValueError(f"axes: found {given}, expected three of an array that has {rank}")
    xyz = tuple(axis % rank for axis in given)
    if indices.ndim and 0 in xyz:
        raise ValueError(
            "axes: with a turn for each item, axis 0 holds the items; pass axes=(1, 2, 3)"
        )
    if indices.ndim and indices.shape != source.shape[:1]:
        raise ValueError(
            f"r: found the shape {indices.shape}, expected one turn, or {len(source)} in a row"
        )
    if components is None:
        return _Turning(indices, xyz)
    axis = _options.whole("components", components)
    taken = (*xyz, 0) if indices.ndim else xyz
    if not -rank <= axis < rank or axis % rank in taken or source.shape[axis] != 3:
        raise ValueError(
            f"components: found {axis}, expected an axis of length 3 that is not among {taken}"
        )
    return _Turning(indices, xyz, axis % rank)


def _check_labels(array: object, r: object, turning: _Turning, are_axes_given: bool) -> None:
    """The result keeps the array's order of axes and of components, so names cannot change it."""
    if (found := _labels.labels_of(array)) is None:
        return
    if not are_axes_given:
        _names.read("array", array, *_names.VOLUME)
    if turning.indices.ndim:
        _names.check_paired({"array": (array, len(found.labels) - 1), "r": (r, 0)})
    if turning.components is not None and (labels := found.labels[turning.components]) is not None:
        order = _names.VECTOR.arranged("components", array, labels, np.arange(3))
        if order.tolist() != list(_XYZ):
            raise ValueError(
                f"components: found {_labels.as_list(labels)}; select them in the order x, y, z"
            )


def _turned_shape(shape: tuple[int, ...], turning: _Turning) -> tuple[int, ...]:
    indices = turning.indices.reshape(-1).tolist() or [0]
    shapes = {index: _shape_after(index, shape, turning.axes) for index in set(indices)}
    first = shapes[indices[0]]
    if len(set(shapes.values())) > 1:
        item = next(item for item, index in enumerate(indices) if shapes[index] != first)
        raise ValueError(
            f"r[{item}]: gives the shape {shapes[indices[item]][1:]}, but r[0] gives {first[1:]}"
        )
    return first


# For a small array, asking each time would cost a good part of the turn.
@lru_cache(1024)
def _shape_after(index: int, shape: tuple[int, ...], axes: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(_native.turned_shape(index, shape, axes))


def _vectors(array: NDArray[Any], indices: Bytes, components: int) -> tuple[Bytes, NDArray[Any]]:
    """The indices and a view of the vectors, as `apply` takes them."""
    if indices.ndim:
        indices = indices.reshape(-1, *[1] * (array.ndim - 2))
    return indices, np.moveaxis(array, components, -1)


def _check_vectors(source: NDArray[Any], turning: _Turning) -> None:
    if turning.components is not None:
        _algebra.check_vectors("array", *_vectors(source, turning.indices, turning.components))


def _turn_masked(
    masked: np.ma.MaskedArray[Any, Any],
    source: NDArray[Any],
    turning: _Turning,
    shape: tuple[int, ...],
    order: Literal["C", "F"],
    out: NDArray[Any] | None,
) -> NDArray[Any]:
    if out is not None and not np.ma.isMaskedArray(out) and _masks.is_masked(masked):
        raise ValueError("out: the array has masked entries, so expected a masked array")
    flags = np.ma.getmaskarray(masked)
    if turning.components is not None and source.dtype.kind == "i":
        # What lies under the mask need have no negative.
        source = np.where(flags & (source == np.iinfo(source.dtype).min), 0, source).astype(
            source.dtype
        )
    _check_vectors(source, turning)
    mask = np.empty(shape, flags.dtype, order)
    if turning.components is None:
        _fill(mask, flags, turning)
    else:
        # The flags of a vector change places as its entries do, and their signs mean nothing.
        signed = np.empty(shape, np.int8, order)
        _fill(signed, flags.view(np.int8), turning)
        np.not_equal(signed, 0, mask)
    target = np.empty(shape, source.dtype, order) if out is None else out
    _fill(np.asarray(target), source, turning)
    if out is None:
        return np.ma.MaskedArray(
            target, mask, fill_value=masked.fill_value, hard_mask=masked.hardmask
        )
    if isinstance(out, np.ma.MaskedArray):
        was_hard = out.hardmask
        out.soften_mask().mask = mask
        if was_hard:
            out.harden_mask()
    return out


def _fill(target: NDArray[Any], source: NDArray[Any], turning: _Turning) -> None:
    indices, axes, components = turning
    if not target.nbytes:
        return
    if target.flags.c_contiguous:
        _native.turn(indices.reshape(-1), source, axes, _memory(source), target.view(_BYTE))
        if components is not None:
            _turn_vectors(target, indices, components)
    elif target.flags.f_contiguous and not indices.ndim:
        # Fortran order is C order with the axes reversed.
        last = target.ndim - 1
        reversed_components = None if components is None else last - components
        _fill(
            target.T,
            source.T,
            _Turning(indices, tuple(last - axis for axis in axes), reversed_components),
        )
    else:
        turned = np.empty(target.shape, target.dtype)
        _fill(turned, source, turning)
        if target.flags.f_contiguous:
            _fill(target, turned, _Turning(_NO_TURN, axes))
        else:
            target[...] = turned


def _turn_vectors(field: NDArray[Any], indices: Bytes, components: int) -> None:
    if _algebra.has_kernel(field.dtype) and field.flags.aligned:
        stride = math.prod(field.shape[components + 1 :])
        _native.turn_vectors(indices.reshape(-1), field.reshape(-1), stride)
    else:
        indices, vectors = _vectors(field, indices, components)
        vectors[...] = _algebra.apply(indices, vectors)


def _memory(array: NDArray[Any]) -> Bytes:
    """Every byte from the array's lowest to its highest, without a copy."""
    if array.flags.c_contiguous:
        return array.view(_BYTE)
    if array.flags.f_contiguous:
        return array.T.view(_BYTE)
    lowest = array[tuple(slice(-1, None) if stride < 0 else slice(1) for stride in array.strides)]
    reach = sum(
        (size - 1) * abs(stride) for size, stride in zip(array.shape, array.strides, strict=True)
    )
    first = lowest.reshape(1).view(_BYTE)
    return as_strided(first, (reach + array.itemsize,), (1,), writeable=False)
