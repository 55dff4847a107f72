import pickle

import cuberoll as cr
import model
import numpy as np
import pytest


def test_products_and_inverses_are_those_of_the_matrices():
    for a in cr.SYMMETRIES + cr.ROTATIONS:
        assert type(a).from_matrix(a.matrix.T) == a.inverse()
        assert a.is_mirrored == (np.linalg.det(a.matrix) < 0)
        assert repr(pickle.loads(pickle.dumps(a))) == repr(a)
        for b in cr.SYMMETRIES:
            assert np.array_equal((a * b).matrix, a.matrix @ b.matrix)
    assert set(cr.ROTATIONS) < set(cr.SYMMETRIES)


def test_a_reading_keeps_its_frame():
    read = cr.orient("euler:xyz:0,90,0", frame="y-up")
    assert read.to("matrix") == [[0, 0, 1], [0, 1, 0], [-1, 0, 0]]
    assert pickle.loads(pickle.dumps(read)).to("matrix") == read.to("matrix")
    assert read.to("matrix", frame="z-up") == read.matrix.tolist()
    assert cr.orient("rolls:E", "rolls:N", inverse=True) == cr.net_rotation("SW")


@pytest.mark.parametrize("dtype", ["?", "u1", "f2", ">i4", "f8", "c16", "S3", "M8[s]", "u1,<i4"])
def test_an_array_of_any_type_and_layout_turns_cell_by_cell(dtype):
    rng = np.random.default_rng(1)
    for r in cr.SYMMETRIES:
        array = rng.integers(0, 99, (2, 17, 9, 18)).astype(dtype)
        views = [array, array.T, array[::-1, :, ::2], np.broadcast_to(array[:1], array.shape)]
        view, axes = views[rng.integers(4)], rng.permutation(4)[:3]
        want = model.turned(view, r.matrix, axes)
        got = cr.turn(view, r, axes=axes - 4)
        assert np.array_equal(got, want) and got.dtype == view.dtype and got.flags.c_contiguous
        out = np.asfortranarray(np.zeros_like(want))
        assert cr.turn(view, r, axes, out=out) is out and np.array_equal(out, want)


def test_arrays_that_interleave_or_are_unaligned_turn():
    both, r = np.arange(128).reshape(4, 4, 4, 2), cr.Rotation(13)
    cr.turn(both[..., 0], r, out=both[..., 1])
    assert np.array_equal(both[..., 1], model.turned(both[..., 0], r.matrix, (0, 1, 2)))
    odd = np.arange(257).astype(np.uint8)[1:].view(np.uint32).reshape(4, 4, 4)
    assert np.array_equal(cr.turn(odd, r), model.turned(odd, r.matrix, (0, 1, 2)))
