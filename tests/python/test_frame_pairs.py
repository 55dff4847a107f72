"""Every kind of value, and every pair of kinds, in every call that a frame bears on."""

import copy
import itertools
import pickle
from typing import NamedTuple

import cuberoll as cr
import numpy as np
import pytest

# Where each frame's x, y and z point, as columns in east, north and up.
AXES = {
    "z-up": np.eye(3, dtype=int),
    "y-up": np.array([[1, 0, 0], [0, 0, -1], [0, 1, 0]]),
    "ned": np.array([[0, 1, 0], [1, 0, 0], [0, 0, -1]]),
}
NUMBERS = np.array([[0, 0, 1], [0, 1, 0], [-1, 0, 0]])
# Godot's 16 is those numbers in y-up.
GODOT = AXES["y-up"] @ NUMBERS @ AXES["y-up"].T
CUBE = np.arange(24).reshape(2, 3, 4)


class Model(NamedTuple):
    """A turn in east, north and up, and all that its user has said about frames."""

    turn: np.ndarray
    frames: frozenset = frozenset()
    has_bare_numbers: bool = False
    has_own_axes: bool = False

    def times(self, other):
        return Model(
            self.turn @ other.turn, *(a | b for a, b in zip(self[1:], other[1:], strict=True))
        )

    def frame(self, given):
        """The frame of a call's coordinates, or None if it must be refused."""
        if given:
            return None if self.has_bare_numbers and given != "z-up" else given
        frames = self.frames | ({"z-up"} if self.has_bare_numbers else set())
        if len(frames) > 1 or (self.has_own_axes and not self.frames):
            return None
        return next(iter(frames), "z-up")


def in_frame(frame):
    return Model(AXES[frame] @ NUMBERS @ AXES[frame].T, frozenset({frame}))


TEXT = f"rows:{NUMBERS.tolist()}"
KINDS = {
    "index": (cr.Rotation(9), Model(cr.MATRICES[9])),
    "rolls": (cr.orient("rolls:E"), Model(NUMBERS)),
    "bare text": (cr.orient(TEXT), Model(NUMBERS, has_bare_numbers=True)),
    "bare matrix": (cr.Rotation.from_matrix(NUMBERS), Model(NUMBERS, has_bare_numbers=True)),
    "implied": (cr.orient("matrix:Basis(0, 0, 1, 0, 1, 0, -1, 0, 0)"), in_frame("y-up")),
    "own axes": (cr.orient("godot:16"), Model(GODOT, has_own_axes=True)),
    **{f"text in {f}": (cr.orient(TEXT, frame=f), in_frame(f)) for f in AXES},
    **{f"matrix in {f}": (cr.Symmetry.from_matrix(NUMBERS, frame=f), in_frame(f)) for f in AXES},
    **{
        f"own axes in {f}": (
            cr.orient("godot:16", frame=f),
            Model(GODOT, frozenset({f}), False, True),
        )
        for f in AXES
    },
}


def index_of(matrix):
    return int(np.flatnonzero((matrix == cr.MATRICES).all((1, 2)))[0])


def outcome(call, *args, **options):
    try:
        return np.asarray(call(*args, **options)).tolist()
    except ValueError as error:
        assert "frame" in str(error)
        return None


def turned_by(value, frame):
    turned = cr.turn(CUBE, value, frame=frame)
    return next(m for i, m in enumerate(cr.MATRICES) if np.array_equal(cr.turn(CUBE, i), turned))


COORDINATES = [
    lambda value, frame: cr.apply(value, np.eye(3, dtype=int), frame=frame).T,
    lambda value, frame: value.placement((2, 3, 4), frame=frame)[:3, :3],
    lambda value, frame: value.to("matrix", frame=frame),
    turned_by,
]
INDICES = [
    lambda value: cr.compose(value, 0),
    lambda value: cr.compose(0, value),
    lambda value: cr.inverse(cr.inverse(value)),
    lambda value: cr.net([value]),
    lambda value: cr.accumulate([value])[0],
    lambda value: cr.roll_each(cr.roll_each(value, "E"), "W"),
]


def check(value, model):
    for given in (None, *AXES):
        frame = model.frame(given)
        want = frame and (AXES[frame].T @ model.turn @ AXES[frame]).tolist()
        assert [outcome(call, value, given) for call in COORDINATES] == [want] * len(COORDINATES)
        assert given or outcome(lambda: value.matrix) == want
    index = index_of(model.turn)
    want = index if model.frame(None) == "z-up" else None
    assert [outcome(call, value) for call in INDICES] == [want] * len(INDICES)
    assert outcome(cr.subgroup, [value]) == (None if want is None else cr.subgroup(want).tolist())
    is_guess = model.has_bare_numbers and model.frames != {"z-up"}
    assert outcome(value.to, "godot") == (None if is_guess else cr.Rotation(index).to("godot"))
    assert (value.to("vox"), cr.labels(value)) == (cr.Rotation(index).to("vox"), cr.labels(index))


@pytest.mark.parametrize("kind", KINDS)
def test_a_value_and_all_that_is_made_from_it(kind):
    value, model = KINDS[kind]
    twice_inverted, copies = value.inverse().inverse(), [copy.copy(value), copy.deepcopy(value)]
    made = [value**13, value.roll("EW"), value.spin(4), pickle.loads(pickle.dumps(value))]
    for same in (value, twice_inverted, *copies, *made):
        check(same, model)


@pytest.mark.parametrize("kind", KINDS)
def test_a_product_with_each_kind(kind):
    a, first = KINDS[kind]
    for b, second in KINDS.values():
        both = first.times(second)
        if both.has_own_axes and both.has_bare_numbers and both.frames != {"z-up"}:
            assert outcome(a.__mul__, b) is None is outcome(b.then, a)
        else:
            check(a * b, both)
            check(b.then(a), both)


def test_a_list_of_each_two_kinds():
    cubes = np.arange(16).reshape(2, 2, 2, 2)
    for (a, first), (b, second) in itertools.product(KINDS.values(), repeat=2):
        both = first.times(second)
        for given in (None, *AXES):
            frame = both.frame(given)
            plain = frame and [
                index_of(AXES[frame].T @ m.turn @ AXES[frame]) for m in (first, second)
            ]
            want = frame and cr.apply(plain, [1, 2, 3]).tolist()
            assert outcome(cr.apply, [a, b], [1, 2, 3], frame=given) == want
            want = frame and cr.turn(cubes, plain, (1, 2, 3)).tolist()
            assert outcome(cr.turn, cubes, [a, b], (1, 2, 3), frame=given) == want
        want = index_of(both.turn) if both.frame(None) == "z-up" else None
        assert outcome(cr.net, [b, a]) == want
        are_plain = first.frame(None) == second.frame(None) == "z-up"
        assert outcome(cr.compose, a, b) == (want if are_plain else None)


def test_the_advice_of_each_refusal_works():
    godot, framed = cr.orient("godot:16"), cr.Rotation.from_matrix(NUMBERS, frame="y-up")
    for inverse in (godot.inverse(), cr.inverse(godot.index)):
        assert cr.apply(inverse, [1, 0, 0], frame="y-up").tolist() == [0, 0, 1]
    assert godot * framed.inverse() == cr.Rotation(0)
    assert cr.apply(framed, [1, 0, 0], frame="y-up").tolist() == [0, 0, -1]
