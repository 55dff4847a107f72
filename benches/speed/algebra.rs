//! Single operations beside the peers, and turning an array beside copying it.

use std::hint::black_box;

use all_is_cubes_base::math::{GridRotation, GridVector};
use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion};
use cube_rotations::luts::{divide_rotations_luts, multiply_rotations_luts};
use cuberoll::Rotation;
use cuberoll::nalgebra::{Matrix3, Vector3};
use rand::RngExt;

use crate::{group, model, peers};

/// Too many for a branch predictor to learn, and few enough to stay in cache.
const COUNT: usize = 1 << 15;

/// Times `operation` on every input, having checked its results against `want`.
fn race<I: Copy, O: Copy + PartialEq>(
    group: &mut BenchmarkGroup<'_, WallTime>,
    name: &str,
    cases: impl Iterator<Item = (I, O)>,
    operation: impl Fn(I) -> O,
) {
    let (inputs, mut outputs): (Vec<I>, Vec<O>) = cases.unzip();
    assert!(inputs.iter().zip(&outputs).all(|(&input, &want)| operation(input) == want), "{name}");
    group.bench_function(name, |b| {
        b.iter(|| {
            black_box(&mut outputs)
                .iter_mut()
                .zip(black_box(&inputs))
                .for_each(|(output, &input)| *output = operation(input))
        });
    });
}

pub fn operations(criterion: &mut Criterion) {
    let mut rng = model::rng(9);
    let cases: Vec<(Rotation, Rotation, [i32; 3])> = (0..COUNT)
        .map(|_| (rng.random(), rng.random(), [0; 3].map(|_| rng.random_range(-99..99))))
        .collect();
    let (grid_rotations, turns) =
        (Rotation::ALL.map(peers::all_is_cubes), Rotation::ALL.map(peers::cube_rotations));
    let grid = |rotation: Rotation| grid_rotations[usize::from(rotation.index())];
    let turn = |rotation: Rotation| turns[usize::from(rotation.index())];
    let cases = || cases.iter().copied();

    let mut product = group(criterion, "product", COUNT);
    race(
        &mut product,
        "all-is-cubes",
        cases().map(|(a, b, _)| ((grid(a), grid(b)), grid(a * b))),
        |(a, b)| a * b,
    );
    race(
        &mut product,
        "cube-rotations tables",
        cases().map(|(a, b, _)| ((turn(a), turn(b)), turn(a * b))),
        |(a, b)| multiply_rotations_luts::<true>(a, b),
    );
    race(&mut product, "cuberoll", cases().map(|(a, b, _)| ((a, b), a * b)), |(a, b)| a * b);
    product.finish();

    let (mut inverse, identity) = (group(criterion, "inverse", COUNT), turn(Rotation::IDENTITY));
    race(
        &mut inverse,
        "all-is-cubes",
        cases().map(|(a, ..)| (grid(a), grid(a.inverse()))),
        GridRotation::inverse,
    );
    race(
        &mut inverse,
        "cube-rotations tables",
        cases().map(|(a, ..)| (turn(a), turn(a.inverse()))),
        |a| divide_rotations_luts::<true>(identity, a),
    );
    race(&mut inverse, "cuberoll", cases().map(|(a, ..)| (a, a.inverse())), Rotation::inverse);
    inverse.finish();

    let mut vector = group(criterion, "turn a vector", COUNT);
    race(
        &mut vector,
        "all-is-cubes",
        cases().map(|(a, _, v)| ((grid(a), GridVector::from(v)), a.apply(v).into())),
        |(a, v)| a.transform_vector(v),
    );
    race(
        &mut vector,
        "nalgebra",
        cases().map(|(a, _, v)| ((Matrix3::<i32>::from(a), Vector3::from(v)), a.apply(v).into())),
        |(a, v)| a * v,
    );
    race(&mut vector, "cuberoll", cases().map(|(a, _, v)| ((a, v), a.apply(v))), |(a, v)| {
        a.apply(v)
    });
}

pub fn array(criterion: &mut Criterion) {
    const SIZE: [usize; 3] = [256; 3];
    let offset = |[x, y, z]: [usize; 3]| x + 256 * (y + 256 * z);
    let source: Vec<u8> = model::rng(10).random_iter().take(1 << 24).collect();
    let mut target = vec![0; source.len()];
    let mut group = group(criterion, "turn a 256^3 array", source.len());
    group.sample_size(20).measurement_time(std::time::Duration::from_millis(600));
    group.bench_function("plain copy", |b| {
        b.iter(|| black_box(&mut target).copy_from_slice(&source))
    });
    for rotation in Rotation::ALL {
        rotation.apply_to_array(&source, SIZE, &mut target).unwrap();
        let mut cells = (0..256).map(|i| [i, i * 7 % 256, i * 29 % 256]);
        assert!(cells.all(|cell| target[offset(rotation.apply_to_cell(cell, SIZE).unwrap())]
            == source[offset(cell)]));
        group.bench_function(format!("rotation {}", rotation.index()), |b| {
            b.iter(|| rotation.apply_to_array(&source, SIZE, black_box(&mut target)))
        });
    }
}
