"""The nearest orientations to quaternions and matrices."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _convert, _labels, _names, _native, _options
from ._algebra import unwrapped
from ._convert import Bytes

# So many items of a batch are enough to tell what most of them are.
_SAMPLED_ITEMS = 1024


def nearest(
    values: Any, scalar_first: bool = False, frame: str | None = None
) -> tuple[Bytes, NDArray[np.float64]]:
    """The index of the orientation nearest to each value, and how many degrees away it is.

    `values` are matrices `(..., 3, 3)`, quaternions `(..., 4)`, or an object with `as_matrix()`,
    such as scipy's `Rotation`. Columns named w, x, y and z are read by name. Without names, w is
    last unless `scalar_first`. `frame` says where the axes point.

    >>> indices, degrees = nearest([[0, 0, 0.6, 0.8], [0, 0, 0, 1]])
    >>> indices.tolist(), degrees.round(1).tolist()
    ([2, 0], [16.3, 0.0])
    """
    is_scalar_first = _options.flag("scalar_first", scalar_first)
    frame = _options.text("frame", frame)
    given, is_xyzw = _numbers(values)
    if given.dtype.kind not in "iuf":
        raise TypeError(f"values: found an array of {given.dtype}, expected real numbers")
    are_matrices = given.shape[-2:] == (3, 3)
    if not are_matrices and given.shape[-1:] != (4,):
        raise ValueError(f"values: found the shape {given.shape}, expected (..., 3, 3) or (..., 4)")
    if not is_xyzw and _may_be_transforms(given):
        raise ValueError(
            "values: these may be transforms or quaternions; as a NumPy array, pass "
            "values[..., :3, :3] for transforms, or values[..., None, :] for quaternions"
        )
    shape = given.shape[:-2] if are_matrices else given.shape[:-1]
    indices, degrees = np.empty(shape, np.uint8), np.empty(shape, np.float64)
    numbers, out = _convert.flat(given, np.float64), (indices.reshape(-1), degrees.reshape(-1))
    is_w_first = None if are_matrices else is_scalar_first and not is_xyzw
    failure = _native.nearest(numbers, is_w_first, frame, out)
    if failure is not None:
        raise ValueError(f"{_convert.place('values', failure[0], shape)}: {failure[1]}")
    return unwrapped(indices), unwrapped(degrees)


def _numbers(values: Any) -> tuple[NDArray[Any], bool]:
    """The numbers, and whether the value itself has told that they are quaternions with w last."""
    if hasattr(values, "as_quat") and type(values).__module__.startswith("scipy."):
        # Quaternions are what it stores, and are snapped far faster than matrices.
        return _convert.array("values", values.as_quat()), True
    if hasattr(values, "as_matrix"):
        return _convert.array("values", values.as_matrix())[..., :3, :3], False
    if type(values) in (list, tuple) and _names.holds_labels(values):
        items, are_named = zip(*map(_numbers, values), strict=True)
        if len(set(are_named)) > 1:
            raise ValueError("values: some quaternions name their parts and some do not")
        return np.array(items), are_named[0]
    found = _labels.labels_of(values)
    if found is None or not found.labels:
        return _convert.array("values", values), False
    if not found.are_keys and np.shape(values)[-2:] == (3, 3):
        return _convert.array("values", values, *_names.MATRIX), False
    is_named = found.labels[-1] is not None and _names.QUATERNION.are_named_by(found.labels[-1])
    return _convert.array("values", values, _names.QUATERNION), is_named


def _may_be_transforms(values: NDArray[Any]) -> bool:
    """Whether what has the shape of three or four quaternions may as well be affine matrices."""
    if values.shape[-2:] not in ((4, 4), (3, 4)) or not values.size:
        return False
    items = values.reshape(-1, *values.shape[-2:])
    if items.shape[1] == 4:
        has_border = _is_0001(items[:, 3]) | _is_0001(items[:, :, 3])
        # Turns about one axis, the last of which is none, have that border too. As a transform
        # they would flatten space to a line.
        if (items[has_border, :3, :3].any(axis=1).sum(axis=1) > 1).any():
            return True
    corners = items[:_SAMPLED_ITEMS, :3, :3].astype(np.float64)
    with np.errstate(all="ignore"):
        columns = corners / np.linalg.norm(corners, axis=1, keepdims=True)
    cosines = (columns * np.roll(columns, 1, axis=2)).sum(axis=1)
    # Among many quaternions a few corners are orthogonal by chance, and a few transforms shear.
    return bool((np.abs(cosines) < 0.1).all(axis=1).mean() >= 0.5)


def _is_0001(rows: NDArray[Any]) -> NDArray[np.bool_]:
    return np.asarray((np.abs(rows - np.array([0.0, 0.0, 0.0, 1.0])) < 1e-6).all(axis=1))
