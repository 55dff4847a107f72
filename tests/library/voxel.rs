//! Arrays, cells, blocks and shapes, against plain geometry.

mod masks;
mod stamps;

use std::collections::BTreeSet;
use std::num::Wrapping;

use cuberoll::interop::{Frame, vox};
use cuberoll::voxel::{self, ArrayError, Corner, Edge, FaceMask, Layout, NeighbourMask, Placement};
use cuberoll::voxel::{Shape, TextureTurn, UpTo};
use cuberoll::{Face, Roll, Rotation, Symmetry};
use rand::RngExt;
use rand::seq::SliceRandom;

use crate::{model, pairs};

fn times(symmetry: Symmetry, vector: [i32; 3]) -> [i32; 3] {
    symmetry.matrix().map(|row| (0..3).map(|i| i32::from(row[i]) * vector[i]).sum())
}

/// Every index of an array, the last axis fastest.
fn indices(shape: &[usize]) -> impl Iterator<Item = Vec<usize>> {
    let split = move |mut rest: usize| {
        let mut index = vec![0; shape.len()];
        for (entry, len) in index.iter_mut().zip(shape).rev() {
            (*entry, rest) = (rest % len, rest / len);
        }
        index
    };
    (0..shape.iter().product()).map(split)
}

/// Turns a random view of a larger array, and looks for each of its cells where it should be.
fn check_view<T: Copy + PartialEq>(seed: u64, value: fn(u32) -> T) {
    let mut rng = model::rng(seed);
    let by = Symmetry::ALL[seed as usize % 48];
    let mut sides = [[1, 3, 8, 17, 40, 70], [2, 7, 16, 33, 64, 133], [1, 1, 2, 2, 3, 5]]
        .map(|sides| sides[rng.random_range(0..6)]);
    sides.shuffle(&mut rng);
    let mut shape: Vec<usize> = sides.into();
    shape.extend((0..rng.random_range(0..3)).map(|_| rng.random_range(1..6)));
    let mut axes = [0, 1, 2];
    if rng.random() {
        shape.rotate_right(1);
        axes = axes.map(|axis| (axis + 1) % shape.len());
    }
    axes.shuffle(&mut rng);

    let mut order: Vec<usize> = (0..shape.len()).rev().collect();
    if rng.random_bool(0.3) {
        order.shuffle(&mut rng);
    }
    let (mut strides, mut len) = (vec![0; shape.len()], 1);
    for axis in order {
        let step = [1, 1, 1, 1, 1, -1, -1, 2, 0][rng.random_range(0..9)];
        strides[axis] = step * len as isize;
        len *= (shape[axis] * step.unsigned_abs()).max(1) + usize::from(rng.random_bool(0.1));
    }
    let source: Vec<T> = (0..len).map(|_| value(rng.random())).collect();
    let mut target = vec![value(0); shape.iter().product()];
    let layout = Layout::strided(&shape, &strides).with_axes(axes);
    let size = voxel::turn_into(by, &source, layout, &mut target).unwrap();

    let mut turned_shape = shape.clone();
    (0..3).for_each(|i| turned_shape[axes[i]] = size[i]);
    let origin: isize = shape
        .iter()
        .zip(&strides)
        .map(|(&len, &stride)| (len as isize - 1) * (-stride).max(0))
        .sum();
    for mut index in indices(&shape) {
        let from = origin
            + index.iter().zip(&strides).map(|(&i, stride)| i as isize * stride).sum::<isize>();
        let cell =
            by.apply_to_cell(axes.map(|axis| index[axis]), axes.map(|axis| shape[axis])).unwrap();
        (0..3).for_each(|i| index[axes[i]] = cell[i]);
        let to = index.iter().zip(&turned_shape).fold(0, |offset, (i, len)| offset * len + i);
        assert!(target[to] == source[from as usize], "seed {seed}: {shape:?} {strides:?} {axes:?}");
    }
}

#[test]
fn an_array_of_any_layout_turns_cell_by_cell() {
    for seed in 0..672 {
        match seed / 48 % 7 {
            0 | 1 => check_view(seed, |n| n as u8),
            2 => check_view(seed, |n| n as u16),
            3 => check_view(seed, |n| n as f32),
            4 => check_view(seed, u64::from),
            // Cells that are not plain numbers have a kernel of their own.
            5 => check_view(seed, |n| Rotation::ALL[n as usize % 24]),
            _ => check_view(seed, Wrapping),
        }
    }
}

#[test]
fn the_two_dense_orders_agree_with_their_strides_on_any_threads() {
    let source: Vec<u16> = model::rng(1).random_iter().take(301 * 7 * 290).collect();
    let (shape, reversed) = ([301, 7, 290], [290, 7, 301]);
    for by in Symmetry::ALL {
        let turned = |layout: Layout<'_>| {
            let mut target = vec![0; source.len()];
            voxel::turn_into(by, &source, layout, &mut target).unwrap();
            target
        };
        let want = turned(Layout::strided(&shape, &[7 * 290, 290, 1]));
        assert!(turned(Layout::row_major(&shape)) == want);
        assert!(turned(Layout::column_major(&reversed).with_axes([2, 1, 0])) == want);
        let mut samples =
            (0..source.len()).step_by(101).map(|at| (at, [at / (7 * 290), at / 290 % 7, at % 290]));
        let [_, height, width] = by.apply_to_size(shape);
        assert!(samples.all(|(at, cell)| {
            by.apply_to_cell(cell, shape)
                .is_some_and(|[x, y, z]| want[(x * height + y) * width + z] == source[at])
        }));
    }
}

#[test]
fn a_layout_that_does_not_fit_says_how() {
    let turn = |source: usize, layout: Layout<'_>, target: usize| {
        voxel::turn_into(Rotation::ALL[5], &vec![0; source], layout, &mut vec![0; target])
            .map_err(|error| error.to_string())
    };
    let dense = Layout::row_major(&[2, 3, 4]);
    assert_eq!(turn(25, dense, 24).unwrap_err(), "found a slice of length 25, expected 24");
    assert_eq!(turn(24, dense, 23).unwrap_err(), "found a slice of length 23, expected 24");
    assert!(
        turn(46, Layout::strided(&[2, 3, 4], &[24, -8, 2]), 24)
            .unwrap_err()
            .ends_with("expected 47")
    );
    assert!(
        turn(9, Layout::strided(&[3, 3, 3], &[isize::MIN, 1, 1]), 27)
            .unwrap_err()
            .contains(&usize::MAX.to_string())
    );
    assert!(turn(24, Layout::strided(&[2, 3, 4], &[1]), 24).unwrap_err().contains("1 strides"));
    for axes in [[0, 1, 1], [0, 1, 3]] {
        let refused =
            voxel::turn_into(Symmetry::MIRROR, &[0; 24], dense.with_axes(axes), &mut [0; 24]);
        assert!(matches!(refused, Err(ArrayError::Axes { rank: 3, .. })));
    }
}

/// The scene is worked out on the voxels' centres, with every length doubled to keep them whole.
#[test]
fn a_nested_mirrored_scene_is_placed_by_its_pivots() {
    let mut rng = model::rng(7);
    for (outer, inner) in pairs(Symmetry::ALL) {
        let nodes = [outer, Symmetry::ALL[rng.random_range(0..48)], inner]
            .map(|turn| (turn, [0; 3].map(|_| rng.random_range(-50..50))));
        let transform = nodes
            .iter()
            .fold(Placement::IDENTITY, |above, &(turn, shift)| above * Placement::new(turn, shift));
        let size = [0; 3].map(|_| rng.random_range(1..=4_u32));
        let placed = vox::place_model(transform, size);
        for index in indices(&size.map(|side| side as usize)) {
            let voxel = [0, 1, 2].map(|i| index[i] as i32);
            let from_pivot = [0, 1, 2].map(|i| 2 * voxel[i] + 1 - 2 * (size[i] / 2) as i32);
            let centre = nodes.iter().rev().fold(from_pivot, |point, &(turn, shift)| {
                [0, 1, 2].map(|i| times(turn, point)[i] + 2 * shift[i])
            });
            assert_eq!(placed.apply(voxel), centre.map(|doubled| doubled.div_euclid(2)));
            assert_eq!(placed.inverse().apply(placed.apply(voxel)), voxel);
        }
        let far = Placement::new(outer, [i32::MIN, i32::MAX, 0]);
        assert_eq!(
            far.then(placed).then(placed.inverse()).then(far.inverse()),
            Placement::IDENTITY
        );
    }
}

#[test]
fn two_faces_are_sent_where_they_are_told() {
    for (faces, places) in
        pairs(Face::ALL).flat_map(|faces| pairs(Face::ALL).map(move |places| (faces, places)))
    {
        let sends =
            |turn: &Rotation| (turn.position_of(faces.0), turn.position_of(faces.1)) == places;
        let all: Vec<Rotation> = Rotation::ALL.into_iter().filter(sends).collect();
        assert_eq!(
            Rotation::sending((faces.0, places.0), (faces.1, places.1)),
            (all.len() == 1).then(|| all[0])
        );
    }
    for roll in Roll::ALL {
        let turn = Rotation::from(roll);
        let [east, north, _] = roll.direction().normal().map(isize::from);
        assert_eq!((roll.direction(), roll.step()), (turn.position_of(Face::Top), (-north, east)));
        assert_eq!(
            turn,
            Rotation::from_quarter_turns(
                roll.axis(),
                if matches!(roll, Roll::East | Roll::South) { 1 } else { -1 }
            )
        );
    }
    for (frame, up) in [
        (Frame::ZUp, [0, 0, 1]),
        (Frame::YUp, [0, 1, 0]),
        (Frame::YUpLeft, [0, 1, 0]),
        (Frame::Ned, [0, 0, -1]),
    ] {
        assert_eq!(Face::Top.normal_in(frame), up);
        for (face, turn) in
            Face::ALL.into_iter().flat_map(|face| Rotation::ALL.map(|turn| (face, turn)))
        {
            let moved = turn.into_frame(frame).apply(face.normal_in(frame));
            assert_eq!(Face::from_normal_in(moved, frame), Some(turn.position_of(face)));
        }
    }
}

#[test]
fn corners_edges_and_masks_follow_the_matrix() {
    let wide = |vector: [i8; 3]| vector.map(i32::from);
    assert_eq!(Corner::ALL.map(Corner::direction)[3], [1, 1, -1]);
    assert_eq!(
        Edge::ALL.map(|edge| edge.corners().map(Corner::index)).concat(),
        [0, 1, 2, 3, 4, 5, 6, 7, 0, 2, 1, 3, 4, 6, 5, 7, 0, 4, 1, 5, 2, 6, 3, 7]
    );
    let mut rng = model::rng(8);
    for by in Symmetry::ALL {
        for corner in Corner::ALL {
            assert_eq!(wide(corner.turned(by).direction()), times(by, wide(corner.direction())));
        }
        for edge in Edge::ALL {
            assert_eq!(wide(edge.turned(by).direction()), times(by, wide(edge.direction())));
        }
        for mask in (0..64).map(|bits| FaceMask::from_bits(bits).unwrap()) {
            assert!(
                Face::ALL
                    .iter()
                    .all(|&face| mask.turned(by).contains(by.position_of(face))
                        == mask.contains(face))
            );
        }
        for bits in (0..27).map(|bit| 1 << bit).chain((0..50).map(|_| rng.random_range(0..1 << 27)))
        {
            let was_member = |offset: [i8; 3]| {
                let [x, y, z] = times(by.inverse(), wide(offset));
                bits >> (13 + x + 3 * y + 9 * z) & 1 != 0
            };
            assert_eq!(
                NeighbourMask::from_bits(bits).unwrap().turned(by),
                NeighbourMask::from_fn(was_member)
            );
        }
    }
    assert_eq!((FaceMask::from_bits(64), NeighbourMask::from_bits(1 << 27)), (None, None));
}

#[test]
fn a_texture_is_where_its_points_go() {
    // The point at (right, up) of a face's upright texture. Right is up times the normal.
    let point = |face: Face, (right, up): (i32, i32)| {
        let top = match face {
            Face::Top => Face::North,
            Face::Bottom => Face::South,
            _ => Face::Top,
        };
        let [u, n] = [top, face].map(|face| face.normal().map(i32::from));
        [0, 1, 2].map(|i| {
            9 * n[i]
                + up * u[i]
                + right * (u[(i + 1) % 3] * n[(i + 2) % 3] - u[(i + 2) % 3] * n[(i + 1) % 3])
        })
    };
    for (by, face) in Symmetry::ALL.into_iter().flat_map(|by| Face::ALL.map(|face| (by, face))) {
        let turn = TextureTurn::of(face, by);
        let flipped = (if turn.is_flipped { -1 } else { 1 }, 2);
        let turned = (0..turn.quarter_turns).fold(flipped, |(right, up), _| (-up, right));
        assert_eq!(point(turn.position, turned), times(by, point(face, (1, 2))));
    }
}

#[test]
fn the_polycubes_are_counted() {
    for (up_to, counts) in [
        (UpTo::Rotation, &[1, 2, 8, 29, 166, 1023, 6922][..]),
        (UpTo::Mirroring, &[1, 2, 7, 23, 112]),
    ] {
        let mut shapes = BTreeSet::from([Shape::new([[0; 3]]).unwrap()]);
        for &count in counts {
            let mut grown = BTreeSet::new();
            for shape in &shapes {
                let beside = shape.cells().iter().flat_map(|cell| {
                    Face::ALL.map(|face| [0, 1, 2].map(|i| cell[i] + i32::from(face.normal()[i])))
                });
                let free = beside.filter(|cell| !shape.cells().contains(cell));
                grown.extend(
                    free.map(|cell| {
                        Shape::new(shape.cells().iter().copied().chain([cell])).unwrap()
                    }),
                );
            }
            shapes = grown.iter().map(|shape| shape.canonical(up_to)).collect();
            assert_eq!(shapes.len(), count);
        }
    }
    assert_eq!(Shape::new([[i32::MIN, 0, 0], [0, 0, 0]]), None);
    assert_eq!(Shape::new([]).unwrap().orientations(UpTo::Mirroring), [Shape::default()]);
}

#[test]
fn the_soma_pieces_have_688_placements() {
    let pieces = [
        "000 100 010",
        "000 100 200 010",
        "000 100 200 110",
        "000 100 110 210",
        "000 100 110 111",
        "000 100 010 011 ",
        "000 100 010 001",
    ];
    let cell = |digits: &str| [0, 1, 2].map(|i| i32::from(digits.as_bytes()[i] - b'0'));
    let mut placements = 0;
    for piece in pieces.map(|piece| Shape::new(piece.split_whitespace().map(cell)).unwrap()) {
        for (up_to, group) in [(UpTo::Rotation, 24), (UpTo::Mirroring, 48)] {
            assert_eq!(piece.orientations(up_to).len() * piece.symmetries(up_to).len(), group);
        }
        let shifts = |shape: &Shape, axis: usize| {
            3 - shape.cells().iter().map(|cell| cell[axis]).max().unwrap()
        };
        placements += piece
            .orientations(UpTo::Rotation)
            .iter()
            .map(|shape| (0..3).map(|axis| shifts(shape, axis)).product::<i32>())
            .sum::<i32>();
    }
    assert_eq!(placements, 688);
}
