//! Turning into part of a larger array, against a whole turn that is then copied cell by cell.

use std::num::Wrapping;

use cuberoll::Symmetry;
use cuberoll::voxel::{self, ArrayError, Layout};
use rand::RngExt;
use rand::seq::SliceRandom;

use super::indices;
use crate::model;

fn check_stamp<T: Copy + PartialEq>(seed: u64, value: fn(u32) -> T) {
    let (mut rng, by) = (model::rng(seed), Symmetry::ALL[seed as usize % 48]);
    let mut shape = [[1, 2, 5, 18, 37], [1, 3, 8, 17, 70], [1, 1, 2, 4, 17]]
        .map(|sides| sides[rng.random_range(0..5)])
        .to_vec();
    shape.shuffle(&mut rng);
    let mut axes = [0, 1, 2];
    if rng.random() {
        let place = [0, 1, 3, 3][rng.random_range(0..4)];
        shape.insert(place, rng.random_range(1..5));
        axes = axes.map(|axis| axis + usize::from(axis >= place));
    }
    axes.shuffle(&mut rng);
    let is_column_major = rng.random_bool(0.3);
    let layout =
        if is_column_major { Layout::column_major(&shape) } else { Layout::row_major(&shape) };
    let layout = layout.with_axes(axes);
    let source: Vec<T> = (0..shape.iter().product()).map(|_| value(rng.random())).collect();
    let mut turned = source.clone();
    let size = voxel::turn_into(by, &source, layout, &mut turned).unwrap();

    let target_size =
        size.map(|len| [len, len + 1, len + 4, len.div_ceil(2)][rng.random_range(0..4)]);
    let corner = size.map(|len| [0, 0, 0, 1, 3, -1, -(len as isize) / 2][rng.random_range(0..7)]);
    let shape_with = |size: [usize; 3]| {
        let mut changed = shape.clone();
        (0..3).for_each(|i| changed[axes[i]] = size[i]);
        changed
    };
    let place = |index: &[usize], shape: &[usize]| {
        let (along, step) = (index.iter().zip(shape), |place, (at, len)| place * len + at);
        if is_column_major { along.rev().fold(0, step) } else { along.fold(0, step) }
    };
    let (turned_shape, target_shape) = (shape_with(size), shape_with(target_size));
    let mut target: Vec<T> =
        (0..target_shape.iter().product()).map(|_| value(rng.random())).collect();
    let (mut want, mut cells) = (target.clone(), 0);
    for from in indices(&turned_shape) {
        let mut to = from.clone();
        (0..3).for_each(|i| to[axes[i]] = from[axes[i]].wrapping_add_signed(corner[i]));
        if to.iter().zip(&target_shape).all(|(at, len)| at < len) {
            want[place(&to, &target_shape)] = turned[place(&from, &turned_shape)];
            cells += 1;
        }
    }
    let written = voxel::stamp_into(by, &source, layout, &mut target, target_size, corner).unwrap();
    assert!(target == want, "seed {seed}: {shape:?} at {corner:?} of {target_size:?}");
    assert_eq!(shape_with(written).iter().product::<usize>(), cells);
}

#[test]
fn a_stamp_writes_its_cells_and_no_others() {
    for seed in 0..240 {
        check_stamp(seed, |bits| bits as u8);
        check_stamp(1000 + seed, |bits| bits as u16);
        check_stamp(2000 + seed, u64::from);
        check_stamp(3000 + seed, Wrapping);
        check_stamp(4000 + seed, |bits| Wrapping(bits as u8));
    }
}

/// Planes that are 4 KiB apart are transposed through buffers, which write whole runs.
#[test]
fn a_large_stamp_keeps_to_its_box() {
    let (layout, source) = (Layout::row_major(&[32; 3]), Vec::from_iter(1..=32_u64.pow(3)));
    let mut turned = source.clone();
    for by in Symmetry::ALL {
        voxel::turn_into(by, &source, layout, &mut turned).unwrap();
        let mut target = vec![0; 40 * 40 * 64];
        let mut want = target.clone();
        for (row, cells) in turned.chunks(32).enumerate() {
            let first = ((row / 32 + 3) * 40 + row % 32 + 5) * 64 + 7;
            want[first..][..32].copy_from_slice(cells);
        }
        voxel::stamp_into(by, &source, layout, &mut target, [40, 40, 64], [3, 5, 7]).unwrap();
        assert!(target == want, "{by:?}");
    }
}

#[test]
fn a_stamp_that_misses_writes_nothing_and_a_wrong_length_is_refused() {
    let (layout, mut chunk) = (Layout::row_major(&[1, 1, 2]), [0; 8]);
    let mut stamp = |size, corner| {
        voxel::stamp_into(Symmetry::MIRROR, &[1, 2], layout, &mut chunk, size, corner)
    };
    for corner in [[2, 0, 0], [0, 0, -2], [isize::MIN; 3], [isize::MAX; 3]] {
        assert_eq!(stamp([2; 3], corner), Ok([0; 3]));
    }
    for size in [[2, 2, 1], [2, 2, 3], [usize::MAX; 3]] {
        assert!(matches!(stamp(size, [0; 3]), Err(ArrayError::Length(_))));
    }
    assert_eq!(chunk, [0; 8]);
}
