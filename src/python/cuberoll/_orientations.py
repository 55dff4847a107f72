"""Single orientations."""

from __future__ import annotations

import json
import warnings
from typing import Any, ClassVar, NamedTuple, SupportsIndex, TypeVar, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _convert, _native, _options

_Self = TypeVar("_Self", bound="Symmetry")


class _Reading(NamedTuple):
    values: tuple[str, ...] = ()
    inverse: bool = False
    snap: bool = False
    frame: str | None = None
    euler: str | None = None
    die: str | list[str] | None = None


_PLAIN = _Reading()


class Symmetry:
    """One of the 48 symmetries of a cube: the 24 rotations, and then their mirror images.

    >>> Symmetry.from_matrix(np.diag([-1, 1, 1])).is_mirrored
    True
    """

    __slots__ = ("_index", "_reading")
    _COUNT: ClassVar[int] = 48

    def __init__(self, index: SupportsIndex) -> None:
        self._index = _options.whole("index", index)
        self._reading = _PLAIN
        if not 0 <= self._index < self._COUNT:
            raise ValueError(f"index: found {self._index}, expected 0 to {self._COUNT - 1}")

    @classmethod
    def from_matrix(cls: type[_Self], matrix: ArrayLike) -> _Self:
        """The one with exactly this 3x3 matrix. For a nearby one, `orient` has `snap=True`."""
        array = np.asarray(matrix)
        if array.dtype.kind not in "iuf":
            raise TypeError(f"matrix: found an array of {array.dtype}, expected numbers")
        if array.shape != (3, 3):
            raise ValueError(f"matrix: found the shape {array.shape}, expected (3, 3)")
        # Any other entry is as wrong as a 2, which fits a byte.
        entries = np.where(np.isin(array, (-1, 0, 1)), array, 2).astype(np.int8)
        return cls(_native.from_matrix(entries.tolist(), not issubclass(cls, Rotation)))

    @property
    def index(self) -> int:
        """Its number, which is the same in every release."""
        return self._index

    @property
    def matrix(self) -> NDArray[np.int64]:
        """The matrix that moves column vectors, with x east, y north and z up."""
        return np.array(_native.matrix(self._index), np.int64)

    @property
    def is_mirrored(self) -> bool:
        """Whether it turns a left hand into a right hand."""
        return self._index >= Rotation._COUNT

    @overload
    def then(self: _Self, other: Rotation) -> _Self: ...
    @overload
    def then(self, other: Symmetry) -> Symmetry: ...
    def then(self, other: Symmetry) -> Symmetry:
        """This and then `other`, about the fixed axes: `other * self`."""
        if not isinstance(other, Symmetry):
            raise _options.wrong_type("other", other, "a Rotation or a Symmetry")
        kind = type(self) if isinstance(other, Rotation) else Symmetry
        return kind(_native.then(self._index, other._index))

    def inverse(self: _Self) -> _Self:
        """The one that undoes it."""
        return type(self)(_native.inverse(self._index))

    def roll(self: _Self, moves: _convert.Moves) -> _Self:
        """The orientation after these moves.

        >>> Rotation(0).roll("E")
        Rotation(13)
        """
        if isinstance(moves, str):
            return self.then(ROTATIONS[_native.net_of_text(moves)])
        codes = _convert.moves(moves)
        if codes.ndim > 1:
            raise ValueError(f"moves: found {codes.ndim} axes, expected one")
        return self.then(net_of(codes))

    def to(
        self,
        form: str,
        *,
        frame: str | None = None,
        euler: str | None = None,
        die: _options.Die | None = None,
    ) -> Any:
        """Its value in a form of the `orient` command, as that command's JSON has it.

        What `orient` was given for `frame`, `euler` and `die` holds unless one is given here.

        >>> Rotation(2).to("godot")
        16
        """
        reading = self._reading
        if (frame, euler) != (None, None) or die is not None:
            reading = _Reading(
                frame=_options.text("frame", frame) or reading.frame,
                euler=_options.text("euler", euler) or reading.euler,
                die=reading.die if die is None else _options.die(die),
            )
        value, notes = _native.spell(reading, self._index, form)
        for note in () if reading.snap else notes:
            warnings.warn(note, stacklevel=2)
        return json.loads(value)

    @overload
    def __mul__(self: _Self, other: Rotation) -> _Self: ...
    @overload
    def __mul__(self, other: Symmetry) -> Symmetry: ...
    def __mul__(self, other: Symmetry) -> Symmetry:
        return other.then(self) if isinstance(other, Symmetry) else NotImplemented

    def __eq__(self, other: object) -> bool:
        return self._index == other._index if isinstance(other, Symmetry) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._index)

    def __reduce__(self) -> tuple[Any, ...]:
        state = () if self._reading == _PLAIN else (tuple(self._reading),)
        return type(self), (self._index,), *state

    def __setstate__(self, reading: tuple[Any, ...]) -> None:
        self._reading = _Reading(*reading)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._index})"


class Rotation(Symmetry):
    """One of the 24 rotations of a cube.

    >>> quarter = Rotation(2)
    >>> quarter * quarter.inverse()
    Rotation(0)
    """

    __slots__ = ()
    _COUNT = 24


ROTATIONS: tuple[Rotation, ...] = tuple(map(Rotation, range(Rotation._COUNT)))
SYMMETRIES: tuple[Symmetry, ...] = tuple(map(Symmetry, range(Symmetry._COUNT)))


def net_of(codes: _convert.Bytes) -> Rotation:
    net = np.empty(1, np.uint8)
    _native.net_rotations(codes.reshape(-1), codes.size, net)
    return ROTATIONS[int(net[0])]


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

    The result is a `Rotation` unless it is mirrored.

    >>> orient("vox:17").to("godot")
    16
    """
    for given in (value, *then):
        if not isinstance(given, str):
            raise _options.wrong_type("value", given, 'text such as "rolls:EN"')
    reading = _Reading(
        (value, *then),
        _options.flag("inverse", inverse),
        _options.flag("snap", snap),
        _options.text("frame", frame),
        _options.text("euler", euler),
        _options.die(die),
    )
    index = _native.orient(reading)
    found = Rotation(index) if index < Rotation._COUNT else Symmetry(index)
    found._reading = reading
    return found
