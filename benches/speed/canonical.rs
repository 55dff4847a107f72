//! Canonical forms of shapes, arrays and masks.

use std::cmp::Ordering;
use std::collections::HashSet;

use criterion::Criterion;
use cuberoll::voxel::{self, NeighbourMask, Shape, UpTo};
use cuberoll::{Face, Rotation, Symmetry, SymmetrySet};
use rand::RngExt;

use crate::model;
use crate::race::Race;

pub fn shapes(criterion: &mut Criterion) {
    lists_of_cells(criterion);
    large_arrays(criterion);
}

fn lists_of_cells(criterion: &mut Criterion) {
    for (len, side) in [(5, 3), (40, 5), (2000, 20)] {
        let job = format!("The canonical form of a shape of {len} cells");
        let count = 20_000 / len;
        let mut race = Race::<Vec<Vec<[i32; 3]>>>::new(criterion, &job, count);
        let mut rng = model::rng(11);
        let mut shape =
            || Shape::new((0..len).map(|_| [(); 3].map(|()| rng.random_range(0..side))));
        let shapes: Vec<Shape> = (0..count).map(|_| shape().unwrap()).collect();
        let by_loop = |shape: &Shape| {
            let (mut least, mut cells) = (shape.cells().to_vec(), shape.cells().to_vec());
            for turn in &Rotation::ALL[1..] {
                cells.iter_mut().zip(shape.cells()).for_each(|(to, &cell)| *to = turn.apply(cell));
                let corner =
                    [0, 1, 2].map(|axis| cells.iter().map(|cell| cell[axis]).min().unwrap());
                cells
                    .iter_mut()
                    .for_each(|cell| *cell = [0, 1, 2].map(|axis| cell[axis] - corner[axis]));
                cells.sort_unstable();
                if cells < least {
                    std::mem::swap(&mut cells, &mut least);
                }
            }
            least
        };
        let cuberoll = |shape: &Shape| shape.canonical(UpTo::Rotation).cells().to_vec();
        race.method("loop over 24 turns", || shapes.iter().map(by_loop).collect())
            .method("cuberoll", || shapes.iter().map(cuberoll).collect());
    }
}

/// Turned copies of these arrays agree for millions of cells. Those of noise differ at once.
fn large_arrays(criterion: &mut Criterion) {
    const SIDE: usize = 200;
    let array = |value: fn([usize; 3]) -> bool| -> Vec<u8> {
        let cells = (0..SIDE.pow(3)).map(|at| [at / SIDE / SIDE, at / SIDE % SIDE, at % SIDE]);
        cells.map(|cell| u8::from(value(cell))).collect()
    };
    let noise: Vec<u8> = model::rng(12).random_iter().take(SIDE.pow(3)).collect();
    let (mut form, mut other_form) = (noise.clone(), noise.clone());
    let canonical = |item: &[u8], form: &mut [u8]| {
        let mut turn = [Symmetry::IDENTITY];
        voxel::canonical_into(item, [SIDE; 3], UpTo::Rotation, form, &mut turn).unwrap();
        turn[0]
    };
    let symmetries = |item: &[u8]| {
        let (side, mut turns) = ((item, [SIDE; 3]), [SymmetrySet::EMPTY]);
        voxel::turns_onto_into(side, side, UpTo::Rotation, &mut turns).unwrap();
        turns[0]
    };
    let compare = |item: &[u8], turns: [Symmetry; 2]| {
        let steps = turns.map(|turn| turn.apply([SIDE * SIDE, SIDE, 1].map(|step| step as isize)));
        let along = |first: [isize; 2], axis: usize| {
            (0..SIDE as isize).map(move |i| [0, 1].map(|copy| first[copy] + i * steps[copy][axis]))
        };
        let first =
            steps.map(|steps| steps.iter().map(|step| -step.min(&0) * (SIDE as isize - 1)).sum());
        let mut rows = along(first, 0).flat_map(|plane| along(plane, 1));
        let order = |[a, b]: [isize; 2]| item[a as usize].cmp(&item[b as usize]);
        rows.find_map(|row| along(row, 2).map(order).find(|order| order.is_ne()))
            .unwrap_or(Ordering::Equal)
    };
    let arrays =
        [("blank", array(|_| false)), ("nearly blank", array(|cell| cell == [90, 105, 120]))];
    for (kind, item) in &arrays {
        let turns = || UpTo::Rotation.turns().iter().copied();
        Race::new(criterion, &format!("The canonical form of a {kind} array of 200^3"), item.len())
            .method("loop over 24 turns", || {
                turns().min_by(|&a, &b| compare(item, [a, b])).unwrap()
            })
            .method("cuberoll", || canonical(item, &mut form))
            .for_scale("noise", || canonical(&noise, &mut other_form));
        let keeps = |turn: &Symmetry| compare(item, [*turn, Symmetry::IDENTITY]).is_eq();
        Race::new(criterion, &format!("The symmetries of a {kind} array of 200^3"), item.len())
            .method("loop over 24 turns", || turns().filter(keeps).collect())
            .method("cuberoll", || symmetries(item))
            .for_scale("noise", || symmetries(&noise));
    }
}

pub fn masks(criterion: &mut Criterion) {
    const COUNT: usize = 100_000;
    let mut rng = model::rng(13);
    let masks: Vec<_> = (0..COUNT).map(|_| NeighbourMask::from_fn(|_| rng.random())).collect();
    let images = |bits: usize| {
        let mask = NeighbourMask::from_bits(bits as u32 % (1 << 27)).unwrap();
        Rotation::ALL.map(|turn| mask.turned(turn).bits().cast_signed())
    };
    let tables: [Vec<[i32; 24]>; 3] =
        [0, 9, 18].map(|shift| (0..512).map(|bits| images(bits << shift)).collect());
    let by_tables = |mask: &NeighbourMask| {
        let [a, b, c] = [0, 1, 2].map(|i| &tables[i][(mask.bits() as usize >> (9 * i)) % 512]);
        (0..24).map(|turn| a[turn] | b[turn] | c[turn]).fold(i32::MAX, i32::min).cast_unsigned()
    };
    let one_by_one = |mask: &NeighbourMask| Rotation::ALL.map(|turn| mask.turned(turn).bits());
    Race::<Vec<u32>>::new(criterion, "The canonical form of a mask of 27 bits", COUNT)
        .method("tables, a turn at a time", || {
            masks.iter().flat_map(|mask| one_by_one(mask).into_iter().min()).collect()
        })
        .method("tables of all 24 turns", || masks.iter().map(by_tables).collect())
        .method("cuberoll", || {
            masks.iter().map(|mask| mask.canonical(UpTo::Rotation).bits()).collect()
        });
}

/// Each cell that touches `cells` and is not among them, once for each face that it touches.
fn beside(cells: &[[i32; 3]]) -> impl Iterator<Item = [i32; 3]> {
    let step =
        |cell: &[i32; 3], face: Face| [0, 1, 2].map(|i| cell[i] + i32::from(face.normal()[i]));
    let touching = cells.iter().flat_map(move |cell| Face::ALL.map(|face| step(cell, face)));
    touching.filter(|cell| !cells.contains(cell))
}

pub fn polycubes(criterion: &mut Criterion) {
    const CELLS: usize = 8;
    // Four bits for each coordinate, and only the turns that sort the bounding box.
    let least = |cells: &[[i32; 3]]| {
        let low = [0, 1, 2].map(|i| cells.iter().map(|cell| cell[i]).min().unwrap());
        let far = [0, 1, 2].map(|i| cells.iter().map(|cell| cell[i] - low[i]).max().unwrap());
        let mut best = [u16::MAX; CELLS];
        for turn in
            Rotation::ALL.into_iter().filter(|turn| turn.apply(far).map(i32::abs).is_sorted())
        {
            let (weights, mut keys) = (turn.inverse().apply([256, 16, 1]), [u16::MAX; CELLS]);
            let key = |cell: &[i32; 3], i: usize| {
                weights[i] * (cell[i] - low[i]) - weights[i].min(0) * far[i]
            };
            keys.iter_mut()
                .zip(cells)
                .for_each(|(to, c)| *to = (key(c, 0) + key(c, 1) + key(c, 2)) as u16);
            keys[..cells.len()].sort_unstable();
            best = best.min(keys);
        }
        best
    };
    let by_keys = || {
        let mut shapes = HashSet::from([least(&[[0; 3]])]);
        for len in 1..CELLS {
            for keys in std::mem::take(&mut shapes) {
                let known = keys.map(|key| [8, 4, 0].map(|shift| i32::from(key >> shift & 15)));
                let mut cells = known;
                for cell in beside(&known[..len]) {
                    cells[len] = cell;
                    shapes.insert(least(&cells[..=len]));
                }
            }
        }
        shapes.len()
    };
    let cuberoll = || {
        let mut shapes = HashSet::from([Shape::new([[0; 3]]).unwrap()]);
        for _ in 1..CELLS {
            for shape in std::mem::take(&mut shapes) {
                for cell in beside(shape.cells()) {
                    let grown = Shape::new(shape.cells().iter().copied().chain([cell])).unwrap();
                    shapes.insert(grown.canonical(UpTo::Rotation));
                }
            }
        }
        shapes.len()
    };
    Race::new(criterion, "Count the polycubes of eight cells", 6922)
        .method("packed keys, sorted box", by_keys)
        .method("cuberoll", cuberoll);
}
