import cuberoll as cr
import numpy as np
import pytest

CUBE, R = np.zeros((2, 2, 2)), cr.Rotation(2)
MASKED = np.ma.array([0, 1, 2, 3], mask=[0, 1, 0, 0])


@pytest.mark.parametrize(
    ("kind", "says", "call"),
    [
        (ValueError, "0 to 23", lambda: cr.Rotation(24)),
        (TypeError, "integer", lambda: cr.Rotation(1.0)),
        (ValueError, "mirror", lambda: cr.Rotation.from_matrix(-np.eye(3))),
        (ValueError, "orientations", lambda: cr.Symmetry.from_matrix(np.eye(3) * 257)),
        (ValueError, r"moves\[1\].*count from 0", lambda: cr.trace(np.array([0, 4]))),
        (ValueError, "found 256", lambda: cr.trace(np.array([256]))),
        (TypeError, "count from 1", lambda: cr.trace([1, 3])),
        (ValueError, "1:2", lambda: cr.trace("EX")),
        (ValueError, "shape", lambda: cr.roll_each([0, 0], "EEE")),
        (ValueError, "rotation index", lambda: cr.labels([2**70])),
        (ValueError, "exactly one move", lambda: cr.roll_each([0, 0], ["", "E"])),
        (ValueError, "masked", lambda: cr.trace(MASKED)),
        (ValueError, "masked", lambda: cr.compose(MASKED, 0)),
        (ValueError, "masked", lambda: cr.nearest(MASKED)),
        (ValueError, "masked", lambda: cr.simulate(1, 1, weights=MASKED)),
        (ValueError, "masked", lambda: cr.exchange(MASKED[None], (0, 0), "")),
        (ValueError, "broadcast", lambda: cr.compose([0, 1], [0, 1, 2])),
        (ValueError, r"a\[1\]", lambda: cr.inverse([0, 48])),
        (ValueError, r"a\[1\]", lambda: cr.inverse(np.uint8([47, 48]))),
        (ValueError, r"orientations\[1\]", lambda: cr.labels(np.uint8([23, 24]))),
        (ValueError, r"moves\[1\]", lambda: cr.net_rotation(np.uint8([3, 4]))),
        (ValueError, "masked", lambda: cr.net_rotation(MASKED.astype(np.uint8))),
        (TypeError, "signed", lambda: cr.apply(0, np.uint8([1, 2, 3]))),
        (TypeError, "Streams", lambda: cr.net_rotation([np.array([0]), np.array([0, 1])])),
        (ValueError, r"offsets\[2\]", lambda: cr.Streams("EEE", offsets=[0, 2, 1, 3])),
        (ValueError, "steps", lambda: cr.exact(score="top")),
        (ValueError, "overlaps", lambda: cr.turn(CUBE, R, out=CUBE[::-1])),
        (ValueError, "axes", lambda: cr.turn(CUBE[0], R)),
        (TypeError, "float32", lambda: cr.turn(CUBE, R, out=CUBE.astype("f4"))),
        (TypeError, "fixed size", lambda: cr.turn(CUBE.astype(object), R)),
        (ValueError, "32-bit", lambda: cr.exchange([[2**31]], (0, 0), "")),
        (ValueError, "start", lambda: cr.exchange([[0]], (0, 1), "")),
        (ValueError, "games", lambda: cr.simulate(-1, 1)),
        (ValueError, "steps", lambda: cr.simulate(1, 2**64)),
        (ValueError, "shard", lambda: cr.simulate(1, 1, shard=(0, 2))),
        (ValueError, "`end` needs `maze`", lambda: cr.simulate(1, 1, end=(0, 0))),
        (ValueError, "weights", lambda: cr.simulate(1, 1, weights=[0, 0, 0, 0])),
        (ValueError, "2/2", lambda: cr.merge([cr.simulate(9, 1, shard=(1, 2))])),
        (ValueError, "limit", lambda: cr.Automaton(0, lambda n, _: n + 1, max_states=9)),
        (ValueError, "64-bit", lambda: cr.Automaton(0, lambda *_: 0, score=lambda _: 2**63)),
        (TypeError, "unhashable", lambda: cr.Automaton(0, lambda *_: [])),
        (KeyError, "E", lambda: cr.Automaton(0, lambda _, move: {}[move])),
    ],
)
def test_bad_input_is_named(kind, says, call):
    with pytest.raises(kind, match=says):
        call()


@pytest.mark.parametrize(
    ("key", "call"),
    [
        ("grid", lambda: cr.route("Level one\nS.G")),
        ("grid", lambda: cr.paint("Level one\nS#E")),
        ("maze", lambda: cr.simulate(1, 1, maze="Level one\nS.G")),
        ("maze", lambda: cr.exact(1, maze="Level one\nS.G")),
    ],
)
def test_the_programs_notes_are_warnings_at_the_users_line(key, call):
    with pytest.warns(UserWarning, match=f"`{key}`: 1:1: skipped this line as a title") as caught:
        call()
    assert [warning.filename for warning in caught] == [__file__]
