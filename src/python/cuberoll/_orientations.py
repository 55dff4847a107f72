"""Single orientations. What a rule's inner loop calls is in their native base classes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, ClassVar, SupportsIndex, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _convert, _moves, _names, _native, _options
from ._spelling import NOTHING, Spelling, in_frame

_Self = TypeVar("_Self", bound="Symmetry")


class Symmetry(_native.Orientation):
    """One of the 48 symmetries of a cube: the 24 rotations, and then their mirror images.

    >>> Symmetry.from_matrix(np.diag([-1, 1, 1])).is_mirrored
    True
    """

    __slots__ = ()
    _COUNT: ClassVar[int] = _convert.SYMMETRY_COUNT

    def __init__(self, index: SupportsIndex) -> None:
        number = _options.whole("index", index)
        if not 0 <= number < self._COUNT:
            raise ValueError(f"index: found {number}, expected 0 to {self._COUNT - 1}")
        self._set_index(number)

    @classmethod
    def from_matrix(cls: type[_Self], matrix: ArrayLike, *, frame: str | None = None) -> _Self:
        """The orientation with this 3x3 matrix in `frame`, which it remembers, to within 1e-4.

        For a nearby one, there is `nearest`.
        """
        if hasattr(matrix, "as_matrix"):
            raise _options.wrong_type("matrix", matrix, "an array")
        array = _convert.array("matrix", matrix, *_names.MATRIX)
        if array.dtype.kind not in "iuf":
            raise TypeError(f"matrix: found an array of {array.dtype}, expected numbers")
        if array.shape != (3, 3):
            raise ValueError(f"matrix: found the shape {array.shape}, expected (3, 3)")
        index, known_frame = _native.from_matrix(
            array.tolist(), not issubclass(cls, Rotation), _options.text("frame", frame)
        )
        found = cls(index)
        found._remember(Spelling(known_frame, has_unframed_numbers=frame is None))
        return found

    def _index_in(self, frame: str | None) -> int:
        if self._spelling is None and frame is None:
            return self.index
        return int(in_frame(np.array(self.index, np.uint8), self._spelling or NOTHING, frame))

    @property
    def matrix(self) -> NDArray[np.int64]:
        """The matrix that moves column vectors, in the frame that it remembers, or else in z-up."""
        return np.array(_native.matrix(self._index_in(None)), np.int64)

    def placement(self, shape: Sequence[int], *, frame: str | None = None) -> NDArray[np.int64]:
        """The 4x4 matrix from `[i, j, k, 1]` in an array of `shape` to its place after `turn`.

        The first three sizes are along x, y and z. Further axes, such as time, do not move a cell.

        >>> (Rotation(2).placement((2, 3, 4)) @ [0, 0, 0, 1]).tolist()
        [2, 0, 0, 1]
        """
        given = _options.items("shape", _names.read("shape", shape, _names.VECTOR), "sizes")
        sizes = [_options.whole("shape", size) for size in given]
        if len(sizes) < 3 or not all(0 <= size < 2**63 for size in sizes):
            raise ValueError(f"shape: found {sizes}, expected three sizes from 0 up")
        placement = np.eye(4, dtype=np.int64)
        index = self._index_in(frame)
        placement[:3, :3] = _native.matrix(index)
        placement[:3, 3] = _native.turned_origin(index, sizes[:3])
        return placement

    def to(
        self,
        form: str,
        *,
        frame: str | None = None,
        euler: str | None = None,
        die: _options.Die | None = None,
    ) -> Any:
        """Its value in a form of the `orient` command, as that command's JSON has it.

        The `frame`, `euler` and `die` that it remembers from `orient` hold unless given here.

        >>> Rotation(2).to("godot")
        16
        """
        known = self._spelling or NOTHING
        options = _options.checked(
            frame=known.frame_for(frame),
            euler=known.euler if euler is None else euler,
            die=known.die if die is None else die,
        )
        origin = known._asdict() | {"needs_frame": known.needs_any_frame}
        return _native.spell(self.index, origin, form, options)

    @staticmethod
    def _net_of(moves: _moves.Moves) -> Rotation:
        """For `roll`, of moves that are not text."""
        net = np.empty(1, np.uint8)
        _native.net_rotations(_moves.Games(_moves.one_stream(moves), 1, None), net)
        return ROTATIONS[int(net[0])]

    @staticmethod
    def _not_an_orientation(other: object) -> TypeError:
        """For `then`."""
        return _options.wrong_type("other", other, "a Rotation or a Symmetry")

    def __reduce__(self) -> tuple[Any, ...]:
        spelling = self._spelling and tuple(self._spelling)
        attributes = getattr(self, "__dict__", None)
        return type(self), (self.index,), (spelling, attributes) if spelling or attributes else None

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        spelling, attributes = state
        if spelling:
            self._remember(Spelling(*spelling))
        if attributes:
            vars(self).update(attributes)

    def __repr__(self) -> str:
        spelling = self._spelling or NOTHING
        known = {"frame": spelling.frame, "euler": spelling.euler, "die": spelling.die}
        shown = "".join(f", {name}={value!r}" for name, value in known.items() if value is not None)
        return f"{type(self).__name__}({self.index}{shown})"


class Rotation(_native.Faces, Symmetry):
    """One of the 24 rotations of a cube.

    >>> quarter = Rotation(2)
    >>> quarter * quarter.inverse()
    Rotation(0)
    >>> Rotation(0).roll("E").top
    4
    """

    __slots__ = ()
    _COUNT = _convert.ROTATION_COUNT

    @property
    def axis(self) -> list[int] | None:
        """Three integers along the axis of the turn, as `matrix` has it. The identity has none."""
        axis: list[int] | None = self.to("axis")
        return axis


ROTATIONS: tuple[Rotation, ...] = tuple(map(Rotation, range(Rotation._COUNT)))
SYMMETRIES: tuple[Symmetry, ...] = tuple(map(Symmetry, range(Symmetry._COUNT)))
_native.register(ROTATIONS, SYMMETRIES)


def orient(
    value: str,
    *then: str,
    inverse: bool = False,
    snap: bool = False,
    frame: str | None = None,
    euler: str | None = None,
    die: _options.Die | None = None,
) -> Symmetry:
    """Reads `FORM:VALUE` as the `orient` command does. Several apply one after another.

    The result is a `Rotation` unless it is mirrored. It remembers its `frame`, `euler` and `die`
    for `to`, and so does all that is made from it. Its frame holds wherever coordinates appear.

    >>> orient("vox:17").to("godot")
    16
    >>> orient("quat:0,1,0,1", frame="y-up").inverse()
    Rotation(1, frame='y-up')
    """
    for item in (value, *then):
        if not isinstance(item, str):
            raise _options.wrong_type("value", item, 'text such as "rolls:EN"')
    options = _options.checked(frame=frame, euler=euler, die=die)
    index, known_frame, origin = _native.orient(
        (value, *then), _options.flag("inverse", inverse), _options.flag("snap", snap), options
    )
    found = Rotation(index) if index < Rotation._COUNT else Symmetry(index)
    found._remember(Spelling(known_frame, euler, _options.die("die", die), **origin))
    return found
