"""Array-likes as the checked, contiguous arrays that the native half takes."""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _grids, _names, _native, _options
from ._masks import refuse_masked
from ._spelling import NOTHING, Spelling

Bytes: TypeAlias = NDArray[np.uint8]
Orientations: TypeAlias = _native.Orientation | Sequence[Any] | ArrayLike

ROTATION_COUNT: int = 24
SYMMETRY_COUNT: int = 48

_INT32 = range(-(2**31), 2**31)


def array(name: str, values: object, *axes: _names.Axis) -> NDArray[Any]:
    """Any array-like as an array. `axes` say what its last axes mean, in case they have labels."""
    if type(values) is np.ndarray:
        return values
    refuse_masked(name, values)
    return np.asarray(_names.read(name, values, *axes))


def flat(values: NDArray[Any], dtype: type[np.generic] | np.dtype[Any]) -> NDArray[Any]:
    """One aligned run of that type, which is a copy only if it has to be."""
    run = np.asarray(values, dtype, order="C").reshape(-1)
    return run if run.flags.aligned else run.copy()


def place(name: str, flat_index: int, shape: tuple[int, ...]) -> str:
    return f"{name}{[int(i) for i in np.unravel_index(flat_index, shape)] or ''}"


def integers(name: str, values: object, allowed: range, expected: str) -> NDArray[Any]:
    given = array(name, values)
    if given.size == 0:
        return given.astype(np.uint8)
    is_huge = given.dtype == object and all(type(item) is int for item in given.flat)
    if given.dtype.kind not in "iu" and not is_huge:
        raise TypeError(f"{name}: found an array of {given.dtype}, expected integers")
    if not _are_within(given, allowed):
        first = int(((given < allowed.start) | (given >= allowed.stop)).argmax())
        found = given.flat[first]
        raise ValueError(f"{place(name, first, given.shape)}: found {found}, expected {expected}")
    return given


def _are_within(numbers: NDArray[Any], allowed: range) -> bool:
    if numbers.dtype.kind == "u":
        return int(numbers.max()) < allowed.stop
    if numbers.dtype.kind == "i" and numbers.dtype.isnative:
        # Without its sign a negative number is a large one, so that one pass is mostly enough.
        largest = int(numbers.view(f"u{numbers.itemsize}").max())
        if largest < min(allowed.stop, 2 ** (8 * numbers.itemsize - 1)):
            return True
    return allowed.start <= int(numbers.min()) and int(numbers.max()) < allowed.stop


def orientations(
    name: str, values: Orientations, count: int = SYMMETRY_COUNT
) -> tuple[Bytes, Spelling]:
    """The indices of one orientation, of lists of them, or of an array, and what they remember."""
    if _native.are_ready_codes(values, count):
        return values, NOTHING
    expected = (
        f"a {'rotation' if count == ROTATION_COUNT else 'symmetry'} index from 0 to {count - 1}"
    )
    spelling = NOTHING

    def index(item: object) -> int:
        nonlocal spelling
        if isinstance(item, _native.Orientation):
            if item._spelling is not None:
                spelling = spelling.beside(item._spelling)
            return item.index
        if isinstance(item, bool) or not hasattr(item, "__index__"):
            raise _options.wrong_type(name, item, "a Rotation, a Symmetry or an index")
        return _options.whole(name, item)

    is_single = isinstance(values, _native.Orientation) or hasattr(values, "as_matrix")
    given = array(name, index(values) if is_single else values)
    if given.dtype == object:
        given = np.array([index(item) for item in given.flat], object).reshape(given.shape)
    return np.asarray(integers(name, given, range(count), expected), np.uint8, order="C"), spelling


def frameless(name: str, values: Orientations, count: int = SYMMETRY_COUNT) -> Bytes:
    """The indices, for a function that returns indices, and so cannot pass a frame on."""
    indices, spelling = orientations(name, values, count)
    if not spelling.is_like_indices:
        has = "remembers a frame" if spelling.frame else "needs a frame for its coordinates"
        raise ValueError(
            f"{name}: the value {has}, which indices cannot carry; "
            "use its own `*` and `inverse()`, "
            "or pass its `.index` and give `frame` where it is applied"
        )
    return indices


class Board(NamedTuple):
    """The cells of one exchange board, or of one after another, and a start for all."""

    cells: NDArray[Any]
    height: int
    width: int
    start: _options.CheckedPair


def board(cells: NDArray[Any], start: _options.CheckedPair) -> Board:
    if not np.can_cast(cells.dtype, np.int32) or cells.dtype == bool:
        cells = integers("board", cells, _INT32, "a 32-bit integer")
    height, width = cells.shape[-2:]
    return Board(
        flat(cells, np.int64 if cells.dtype == np.int64 else np.int32), height, width, start
    )


def single_board(cells: ArrayLike, start: _options.Pair | None) -> Board:
    given = array("board", _grids.read("board", cells))
    if given.ndim != 2:
        raise ValueError(f"board: found {given.ndim} axes, expected rows and columns")
    if start is None:
        raise ValueError("`board` needs `start`")
    return board(given, _options.pair("start", start))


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
