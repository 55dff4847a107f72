"""A frame is used wherever coordinates appear, and is never dropped or chosen in silence."""

import pickle

import cuberoll as cr
import numpy as np
import pytest
from scipy.spatial.transform import Rotation as Scipy

CUBE = np.arange(24).reshape(2, 3, 4)
YAW = cr.orient("euler:xyz:0,90,0", frame="y-up")


@pytest.mark.parametrize("frame", ["z-up", "y-up", "y-up-left", "ned", "FLU", "rdf"])
def test_the_numbers_that_went_in_are_the_numbers_that_act(frame):
    for plain in cr.SYMMETRIES:
        read = cr.orient(f"rows:{plain.matrix.tolist()}", frame=frame)
        made = cr.Symmetry.from_matrix(plain.matrix, frame=frame)
        kept = [read, made, read.inverse().inverse(), pickle.loads(pickle.dumps(read))]
        assert all(np.array_equal(value.matrix, plain.matrix) for value in kept)
        for value, given in [*((value, None) for value in kept), (cr.Symmetry(read.index), frame)]:
            assert np.array_equal(cr.apply(value, [1, 2, 3], frame=given), plain.matrix @ [1, 2, 3])
            assert np.array_equal(cr.turn(CUBE, value, frame=given), cr.turn(CUBE, plain))
            assert np.array_equal(
                value.placement((2, 3, 4), frame=given), plain.placement((2, 3, 4))
            )


def test_other_tools_agree():
    theirs = Scipy.from_euler("xyz", [0, 90, 0], degrees=True)
    assert np.allclose(cr.apply(YAW, [1, 0, 0]), theirs.apply([1, 0, 0]))
    assert np.allclose(np.multiply(YAW.axis, YAW.angle), theirs.as_rotvec(degrees=True))
    assert cr.apply(cr.orient("mavlink:2", frame="ned"), [1, 0, 0]).tolist() == [0, 1, 0]
    assert cr.apply(YAW, [1, 0, 0], frame="z-up").tolist() == [0, 1, 0]
    # An array that is indexed z, y, x, as SimpleITK's is.
    assert np.array_equal(cr.turn(CUBE.T, 5, axes=(2, 1, 0)), cr.turn(CUBE, 5).T)


@pytest.mark.parametrize(
    "call",
    [
        lambda: cr.orient("godot:16").matrix,
        lambda: cr.orient("godot:16").axis,
        lambda: cr.orient("godot:16").placement((1, 1, 1)),
        lambda: cr.orient("godot:16").to("quat"),
        lambda: cr.turn(CUBE, cr.orient("mavlink:2").inverse()),
        lambda: cr.orient("quat:0,1,0,1").to("godot"),
        lambda: cr.orient("quat:0,1,0,1").to("godot", frame="y-up"),
        lambda: cr.Rotation.from_matrix(np.eye(3)).to("mavlink"),
        lambda: (YAW * cr.orient("euler:z:90", frame="ned") * YAW).matrix,
        lambda: (YAW * cr.orient("euler:z:90")).matrix,
        lambda: cr.apply([YAW, cr.orient("euler:z:90", frame="ned")], [1, 2, 3]),
        lambda: cr.compose(YAW, 0),
        lambda: cr.inverse([YAW]),
        lambda: cr.roll_each([YAW], "E"),
    ],
)
def test_a_frame_that_is_not_known_is_asked_for(call):
    with pytest.raises(ValueError, match="frame"):
        call()


def test_what_may_be_a_transform_or_channels_is_refused():
    for transforms in (np.eye(4), np.eye(4)[:3], [np.diag([2, 3, 4, 1])] * 2):
        with pytest.raises(ValueError, match=r":3, :3"):
            cr.nearest(transforms)
    assert cr.nearest(np.eye(4)[..., None, :])[0].ravel().tolist() == [23, 20, 3, 0]
    with pytest.raises(ValueError, match="channels"):
        cr.turn(CUBE[None], 2)


def test_a_sheared_transform_is_refused_wherever_it_is_in_a_batch():
    sheared = np.array([[0, 0, 3, 7], [-1, 0, 0, 8], [0, 1, 0.8, 9], [0, 0, 0, 1]])
    quaternions = np.random.default_rng(3).normal(size=(5000, 4, 4))
    inverted, short = np.linalg.inv(sheared), np.array([sheared[:3], np.eye(4)[:3]])
    for values in (sheared, sheared.T, inverted, short, np.array([*quaternions, sheared])):
        with pytest.raises(ValueError, match=r":3, :3"):
            cr.nearest(values)
    assert cr.nearest(sheared[..., :3, :3])[0] == cr.orient("axcodes:PSR").index
    assert np.array_equal(
        cr.nearest(quaternions)[0], cr.nearest(quaternions[..., None, :])[0][..., 0]
    )
    assert cr.nearest([[0, 0, 1, 1], [0, 0, 0, 1]] * 2)[0].tolist() == [2, 0, 2, 0]
