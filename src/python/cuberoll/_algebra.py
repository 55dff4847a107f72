"""Many orientations at once. Arguments broadcast as in NumPy."""

from collections.abc import Set
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _convert, _names, _native, _options
from ._convert import Bytes, Orientations
from ._spelling import in_frame

_KERNEL_TYPES = frozenset(map(np.dtype, ("i1", "i2", "i4", "i8", "f4", "f8")))

_matrices, _transitions, _faces = _native.tables()
#: The matrix of each of the 48 symmetries, by index.
MATRICES: NDArray[np.int8] = np.frombuffer(_matrices, np.int8).reshape(48, 3, 3)
#: For each rotation, the orientation after a roll east, west, north and south.
TRANSITIONS: Bytes = np.frombuffer(_transitions, np.uint8).reshape(24, 4)
#: `labels[FACES[i]]` are a die's labels after turn `i`: top, south, east, west, north and bottom.
FACES: Bytes = np.frombuffer(_faces, np.uint8).reshape(48, 6)


def common_shape(**shapes: tuple[int, ...]) -> tuple[int, ...]:
    first, second = shapes.values()
    try:
        return first if first == second else np.broadcast_shapes(first, second)
    except ValueError:
        names = " and ".join(shapes)
        raise ValueError(f"{names}: the shapes {first} and {second} do not broadcast") from None


def _spread(indices: Bytes, shape: tuple[int, ...]) -> Bytes:
    """A flat index for each item of `shape`, or one for all."""
    is_ready = indices.size == 1 or indices.shape == shape
    return _convert.flat(indices if is_ready else np.broadcast_to(indices, shape), np.uint8)


def unwrapped(array: NDArray[Any]) -> Any:
    """A result without axes is a scalar, as in NumPy."""
    return array if array.ndim else array[()]


def compose(a: Orientations, b: Orientations) -> Bytes:
    """The index of `a * b` for each pair: `b` first, and then `a`.

    >>> compose([2, 13], 2).tolist()
    [3, 18]
    """
    _names.check_paired({"a": (a, 0), "b": (b, 0)})
    later, earlier = _convert.frameless("a", a), _convert.frameless("b", b)
    out = np.empty(common_shape(a=later.shape, b=earlier.shape), np.uint8)
    _native.compose(_spread(later, out.shape), _spread(earlier, out.shape), out.reshape(-1))
    products: Bytes = unwrapped(out)
    return products


def inverse(a: Orientations) -> Bytes:
    """The index of each inverse.

    >>> inverse([0, 2]).tolist()
    [0, 1]
    """
    indices = _convert.frameless("a", a)
    out = np.empty(indices.shape, np.uint8)
    _native.inverse(indices.reshape(-1), out.reshape(-1))
    inverses: Bytes = unwrapped(out)
    return inverses


def _products(a: Orientations, axis: int, running: bool) -> Bytes:
    indices, axis = _convert.frameless("a", a), _options.whole("axis", axis)
    if not -indices.ndim <= axis < indices.ndim:
        raise ValueError(f"axis: found {axis}, expected one of an array that has {indices.ndim}")
    is_last = axis in (-1, indices.ndim - 1)
    words = indices if is_last else np.moveaxis(indices, axis, -1)
    out = np.empty(words.shape if running else words.shape[:-1], np.uint8)
    _native.products(_convert.flat(words, np.uint8), words.shape[-1], running, out.reshape(-1))
    products: Bytes = np.moveaxis(out, -1, axis) if running and not is_last else unwrapped(out)
    return products


def net(a: Orientations, axis: int = -1) -> Bytes:
    """The index of the one orientation that `a[0]`, then `a[1]`, and so on come to, along `axis`.

    The net of none is the identity.

    >>> net([[2, 2], [2, 13]]).tolist()
    [3, 18]
    """
    return _products(a, axis, running=False)


def accumulate(a: Orientations, axis: int = -1) -> Bytes:
    """The index of the orientation after each of `a`, along `axis`.

    >>> accumulate([2, 2, 2, 2]).tolist()
    [2, 3, 1, 0]
    """
    return _products(a, axis, running=True)


def subgroup(generators: Orientations) -> Bytes:
    """The indices of all the products of `generators`, in rising order.

    >>> subgroup([2]).tolist()
    [0, 1, 2, 3]
    """
    given = list(generators) if isinstance(generators, Set) else generators
    indices = _convert.frameless("generators", given).reshape(-1)
    return np.frombuffer(_native.subgroup(indices), np.uint8).copy()


def check_vectors(name: str, indices: Bytes, vectors: NDArray[Any]) -> None:
    """Whether the type can hold the images of `vectors`, which lie along the last axis."""
    if vectors.dtype.kind not in "if":
        raise TypeError(
            f"{name}: found vectors of {vectors.dtype}, expected signed integers or floats"
        )
    if vectors.dtype.kind == "i" and vectors.size and vectors.min() == np.iinfo(vectors.dtype).min:
        is_least = (vectors == vectors.min()).astype(np.int8)
        if (apply(indices, is_least) < 0).any():
            raise ValueError(f"{name}: {vectors.min()} has no negative in {vectors.dtype}")


def has_kernel(dtype: np.dtype[Any]) -> bool:
    return dtype in _KERNEL_TYPES


def apply(a: Orientations, vectors: ArrayLike, *, frame: str | None = None) -> NDArray[Any]:
    """`a.matrix @ v` for each vector along the last axis, in the type of `vectors`.

    Entries are only moved and negated, so nothing is rounded, and an infinity spoils no other.
    The vectors are in `frame`, or else in the frame that `a` remembers. Columns named x, y and z
    are read by name, and the result has them in that order.

    >>> apply([0, 2], [1, 2, 3]).tolist()
    [[1, 2, 3], [-2, 1, 3]]
    """
    indices = in_frame(*_convert.orientations("a", a), frame)
    given = _convert.array("vectors", vectors, _names.VECTOR)
    _names.check_paired({"a": (a, 0), "vectors": (vectors, 1)})
    if given.shape[-1:] != (3,):
        raise ValueError(f"vectors: found the shape {given.shape}, expected a last axis of 3")
    shape = common_shape(a=indices.shape, vectors=given.shape[:-1])
    check_vectors("vectors", indices, given)
    if given.shape[:-1] != shape:
        given = np.broadcast_to(given, (*shape, 3))
    out = np.empty(given.shape, given.dtype)
    if has_kernel(given.dtype):
        _native.apply(_spread(indices, shape), _convert.flat(given, given.dtype), out.reshape(-1))
    else:
        # Rust has no such type, so it says where each entry comes from, and with what sign.
        sources = np.broadcast_to(apply(indices, [1, 2, 3]), out.shape)
        out[...] = np.take_along_axis(given, np.abs(sources) - 1, -1)
        np.negative(out, out, where=sources < 0)
    return out
