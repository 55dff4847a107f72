"""Turned arrays, against a model that moves one cell at a time."""

import cuberoll as cr
import model
import nibabel
import numpy as np
import pytest

XYZ = (0, 1, 2)


@pytest.mark.parametrize("dtype", ["?", "u1", "f2", ">i4", "f8", "c16", "S3", "M8[s]", "u1,<i4"])
def test_an_array_of_any_type_and_layout_turns_cell_by_cell(dtype):
    rng = np.random.default_rng(1)
    for r in cr.SYMMETRIES:
        array = rng.integers(0, 99, (2, 17, 9, 18)).astype(dtype)
        views = [*model.layouts(array), np.broadcast_to(array[:1], array.shape)]
        view, axes = views[rng.integers(len(views))], rng.permutation(4)[:3]
        want = model.turned(view, r.matrix, axes)
        for order in "CF":
            got = cr.turn(view, r, axes=axes - 4, order=order)
            assert np.array_equal(got, want) and got.dtype == view.dtype and got.flags[order]
        for out in model.layouts(np.zeros_like(want)):
            assert cr.turn(view, r.index, axes, out=out) is out and np.array_equal(out, want)


@pytest.mark.parametrize("dtype", ["u1", "i1", "u2", "i2", ">i2", "i4", "f4", "i8", "f8"])
def test_a_small_array_takes_the_same_turn_by_its_short_cut(dtype):
    array = np.random.default_rng(2).integers(0, 99, (3, 4, 5)).astype(dtype)
    for r in cr.SYMMETRIES:
        want = model.turned(array, r.matrix, XYZ)
        for view, out in zip(
            model.layouts(array), model.layouts(np.zeros_like(want))[::-1], strict=True
        ):
            assert np.array_equal(cr.turn(view, r), want)
            assert cr.turn(array, r.index, out=out) is out and np.array_equal(out, want)
    memory = bytearray(9)
    first, second = (np.frombuffer(memoryview(memory)[i : i + 8], "u1") for i in (0, 1))
    with pytest.raises(ValueError, match="overlaps"):
        cr.turn(first.reshape(2, 2, 2), 2, out=second.reshape(2, 2, 2))


def test_arrays_that_interleave_or_are_empty_turn():
    both, r = np.arange(128).reshape(4, 4, 4, 2), cr.Rotation(13)
    cr.turn(both[..., 0], r, out=both[..., 1])
    assert np.array_equal(both[..., 1], model.turned(both[..., 0], r.matrix, XYZ))
    assert cr.turn(np.empty((0, 2, 3)), 2).shape == (2, 0, 3)
    assert cr.turn(np.empty((0, 2, 2, 2)), [], axes=(1, 2, 3)).shape == (0, 2, 2, 2)


@pytest.mark.parametrize("dtype", ["i1", "f2", "f4", ">f8"])
def test_each_item_takes_its_own_turn_and_so_do_its_vectors(dtype):
    rng = np.random.default_rng(3)
    batch, turns = rng.integers(-99, 99, (48, 3, 5, 5, 5)).astype(dtype), rng.permutation(48)
    matrices = [cr.SYMMETRIES[i].matrix for i in turns]
    moved = np.array([model.turned(*pair, (1, 2, 3)) for pair in zip(batch, matrices, strict=True)])
    field = np.einsum("nij,njxyz->nixyz", matrices, moved)
    for view in model.layouts(batch):
        for order in "CF":
            assert np.array_equal(cr.turn(view, turns, (2, 3, 4), order=order), moved)
            assert np.array_equal(cr.turn(view, turns, (2, 3, 4), order=order, components=1), field)
            one = cr.turn(view[7], turns[7], (1, 2, 3), order=order, components=0)
            assert np.array_equal(one, field[7])
    with pytest.raises(ValueError, match=r"r\[1\].*shape"):
        cr.turn(np.zeros((2, 2, 3, 4)), [0, 2], (1, 2, 3))


def test_a_mask_is_turned_with_its_array():
    array = np.ma.masked_less(np.random.default_rng(4).normal(size=(2, 3, 4, 3)), 0)
    for r in cr.SYMMETRIES:
        mask = model.turned(array.mask, r.matrix, XYZ)
        out = np.ma.masked_all(mask.shape)
        for got in (cr.turn(array, r, XYZ), cr.turn(array, r, XYZ, out=out)):
            assert np.array_equal(got.mask, mask)
            assert np.array_equal(got.data, model.turned(array.data, r.matrix, XYZ))
        assert np.array_equal(cr.turn(array, r, XYZ, components=3).mask, mask @ abs(r.matrix).T > 0)
    with pytest.raises(ValueError, match="masked"):
        cr.turn(array, 0, XYZ, out=np.zeros(array.shape))


def test_a_placement_says_where_each_cell_goes():
    array = np.arange(24).reshape(2, 3, 4)
    cells = np.vstack([np.indices(array.shape).reshape(3, -1), np.ones(24, int)])
    for r in cr.SYMMETRIES:
        places = (r.placement(array.shape) @ cells)[:3]
        assert cr.turn(array, r)[tuple(places)].tolist() == list(range(24))


@pytest.mark.parametrize("shape", [(4, 5, 6), (4, 5, 6, 3), (4, 5, 6, 1, 2)])
def test_the_recipe_for_nifti_agrees_with_nibabel(manual, shape):
    rng, names = np.random.default_rng(5), manual("docs/python.md", "def reorient")
    voxels = np.asfortranarray(rng.integers(0, 999, shape, np.int16))
    for lying in cr.SYMMETRIES:
        affine = np.eye(4)
        affine[:3] = np.c_[(lying.matrix + rng.uniform(-0.1, 0.1, (3, 3))) * [1, 2, 5], [7, 8, 9]]
        image = nibabel.Nifti1Image(voxels, affine)
        for codes in (s.to("axcodes") for s in cr.SYMMETRIES[:: lying.index % 7 + 1]):
            ornt = nibabel.orientations
            change = ornt.ornt_transform(ornt.io_orientation(affine), ornt.axcodes2ornt(codes))
            want = image.as_reoriented(change)
            got, got_affine = names["reorient"](voxels, affine, codes)
            assert np.array_equal(got, want.dataobj) and np.allclose(got_affine, want.affine)
