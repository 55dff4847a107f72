//! Streams of rolls on the endless floor.

use std::hint::black_box;

use criterion::Criterion;
use cube_rotations::luts;
use cuberoll::nalgebra::Matrix3;
use cuberoll::tables::TRANSITIONS;
use cuberoll::{Die, Face, Roll, Rolls, Rotation, stream};
use rand::Rng;

use crate::model::{self, Swapper, USUAL, random_rolls, shown};
use crate::{MILLION, group, peers};

#[inline(never)]
pub fn by_swapping(rolls: &[Roll]) -> Swapper<u8> {
    black_box(USUAL).roll_all(rolls)
}

#[inline(never)]
pub fn by_table(rolls: &[Roll]) -> Rotation {
    rolls
        .iter()
        .fold(Rotation::IDENTITY, |now, &roll| TRANSITIONS[usize::from(now.index())][roll as usize])
}

/// The product in any representation, given its value for each roll.
#[inline(never)]
fn by_product<S, G: Copy>(
    rolls: &[Roll],
    start: S,
    generators: &[G; 4],
    apply: impl Fn(G, S) -> S,
) -> S {
    rolls.iter().fold(start, |now, &roll| apply(generators[roll as usize], now))
}

/// The limit for any kernel: looking at each byte once, with the widest loads there are.
fn plain_read(bytes: &[u8]) -> u64 {
    let words = bytes.as_chunks::<8>().0;
    fearless_simd::dispatch!(fearless_simd::Level::new(), _simd => words.iter().fold(0, |all, &word| all ^ u64::from_le_bytes(word)))
}

pub fn net_rotation(criterion: &mut Criterion) {
    let straight =
        random_rolls(MILLION / 1000, 2).into_iter().flat_map(|roll| [roll; 1000]).collect();
    let pattern =
        [Roll::East, Roll::North, Roll::North, Roll::West, Roll::South].repeat(MILLION / 5);
    let generators = Roll::ALL.map(Rotation::from);
    let (matrices, grid_rotations) =
        (generators.map(Matrix3::<i32>::from), generators.map(peers::all_is_cubes));
    let (point, turns) =
        (peers::surface_point(Rotation::IDENTITY), generators.map(peers::cube_rotations));
    for (name, rolls) in
        [("random", random_rolls(MILLION, 1)), ("straight", straight), ("pattern", pattern)]
    {
        let (rolls, packed) = (&rolls[..], Rolls::from(&rolls[..]));
        let nalgebra =
            || by_product(black_box(rolls), Matrix3::identity(), &matrices, |roll, now| roll * now);
        let all_is_cubes = || {
            by_product(black_box(rolls), Default::default(), &grid_rotations, |roll, now| {
                roll * now
            })
        };
        let computed = || by_product(black_box(rolls), point, &turns, |roll, now| roll * now);
        let tabled = || {
            by_product(
                black_box(rolls),
                luts::CubeSurfacePoint::<true>(point),
                &turns,
                |roll, now| roll * now,
            )
        };

        let want = packed.net_rotation();
        assert_eq!(by_swapping(rolls), shown(want));
        assert_eq!(
            [by_table(rolls), stream::net_rotation(rolls), nalgebra().try_into().unwrap()],
            [want; 3]
        );
        assert_eq!(
            (all_is_cubes(), [computed(), tabled().0]),
            (peers::all_is_cubes(want), [peers::surface_point(want); 2])
        );

        let mut group = group(criterion, &format!("net rotation, {name}"), MILLION);
        group.bench_function("field swapping", |b| b.iter(|| by_swapping(black_box(rolls))));
        group.bench_function("nalgebra", |b| b.iter(nalgebra));
        group.bench_function("cube-rotations", |b| b.iter(computed));
        group.bench_function("all-is-cubes", |b| b.iter(all_is_cubes));
        group.bench_function("cube-rotations tables", |b| b.iter(tabled));
        group.bench_function("plain 24x4 table", |b| b.iter(|| by_table(black_box(rolls))));
        group.bench_function("cuberoll, byte a roll", |b| {
            b.iter(|| stream::net_rotation(black_box(rolls)))
        });
        group.bench_function("cuberoll, packed", |b| b.iter(|| black_box(&packed).net_rotation()));
        if name == "random" {
            group.bench_function("plain read", |b| {
                b.iter(|| plain_read(black_box(packed.as_packed())))
            });
        }
    }
}

pub fn trace(criterion: &mut Criterion) {
    let rolls = random_rolls(MILLION, 3);
    let (packed, die) = (Rolls::from(&rolls[..]), Die::new(USUAL.faces()));
    let (mut after_each, mut tops, mut want) =
        (vec![Rotation::IDENTITY; MILLION], vec![0; MILLION], vec![0; MILLION]);
    // The baseline keeps only the top label, which is less to store than a whole orientation.
    let swapping = |tops: &mut [u8]| black_box(USUAL).roll_showing(&rolls, |i, top| tops[i] = top);
    let with_labels = |after_each: &mut [Rotation], tops: &mut [u8]| {
        packed.trace_into(Rotation::IDENTITY, after_each);
        stream::labels_into(&die, Face::Top, after_each, tops);
    };
    let labels = Rotation::ALL.map(|rotation| die.rotated(rotation)[Face::Top]);
    let tabled = |tops: &mut [u8]| {
        let mut now = Rotation::IDENTITY;
        for (top, &roll) in tops.iter_mut().zip(&rolls) {
            now = now.roll(roll);
            *top = labels[usize::from(now.index())];
        }
    };
    swapping(&mut want);
    tabled(&mut tops);
    assert!(tops == want);
    tops.fill(0);
    with_labels(&mut after_each, &mut tops);
    assert!(tops == want);

    let mut group = group(criterion, "trace", MILLION);
    group.bench_function("field swapping", |b| b.iter(|| swapping(black_box(&mut want))));
    group.bench_function("plain 24x4 table", |b| b.iter(|| tabled(black_box(&mut want))));
    group.bench_function("cuberoll, without labels", |b| {
        b.iter(|| packed.trace_into(Rotation::IDENTITY, black_box(&mut after_each)))
    });
    group.bench_function("cuberoll", |b| {
        b.iter(|| with_labels(&mut after_each, black_box(&mut tops)))
    });
}

pub fn many_dice(criterion: &mut Criterion) {
    let rolls = random_rolls(MILLION, 4);
    let (mut dice, mut orientations) = (vec![USUAL; MILLION], vec![Rotation::IDENTITY; MILLION]);
    let swapping = |dice: &mut [Swapper<u8>]| {
        dice.iter_mut().zip(&rolls).for_each(|(die, &roll)| *die = die.roll(roll))
    };
    swapping(&mut dice);
    stream::roll_each(&mut orientations, &rolls);
    stream::rotate_all(&mut orientations, Roll::North.into());
    assert!(
        orientations.iter().copied().map(shown).eq(dice.iter().map(|die| die.roll(Roll::North)))
    );

    let mut one_each = group(criterion, "many dice, one roll each", MILLION);
    one_each.bench_function("field swapping", |b| b.iter(|| swapping(black_box(&mut dice))));
    one_each.bench_function("plain 24x4 table", |b| {
        b.iter(|| {
            black_box(&mut orientations)
                .iter_mut()
                .zip(&rolls)
                .for_each(|(now, &roll)| *now = now.roll(roll))
        })
    });
    one_each.bench_function("cuberoll", |b| {
        b.iter(|| stream::roll_each(black_box(&mut orientations), &rolls))
    });
    one_each.finish();

    let mut one_for_all = group(criterion, "many dice, one roll for all", MILLION);
    let roll = black_box(Roll::North);
    one_for_all.bench_function("plain 24x4 table", |b| {
        b.iter(|| black_box(&mut orientations).iter_mut().for_each(|now| *now = now.roll(roll)))
    });
    one_for_all.bench_function("cuberoll", |b| {
        b.iter(|| stream::rotate_all(black_box(&mut orientations), roll.into()))
    });
}

pub fn lengths(criterion: &mut Criterion) {
    for len in [16, 100, 1000, 10_000, 100_000] {
        let rolls = random_rolls(len, 5);
        let packed = Rolls::from(&rolls[..]);
        assert_eq!([packed.net_rotation(), stream::net_rotation(&rolls)], [by_table(&rolls); 2]);
        let mut group = group(criterion, &format!("{len} rolls"), len);
        group.bench_function("plain 24x4 table", |b| b.iter(|| by_table(black_box(&rolls))));
        group.bench_function("cuberoll, byte a roll", |b| {
            b.iter(|| stream::net_rotation(black_box(&rolls)))
        });
        group.bench_function("cuberoll, packed", |b| b.iter(|| black_box(&packed).net_rotation()));
    }
    for power in [22, 23, 27, 30] {
        // Built on first use, so that a filtered run does not wait for a billion rolls.
        let packed = std::cell::LazyCell::new(|| {
            let mut bytes = vec![0; 1 << (power - 2)];
            model::rng(6).fill_bytes(&mut bytes);
            let packed = Rolls::from_packed(bytes, 1 << power).unwrap();
            assert_eq!(
                [packed.net_rotation(), packed.par_net_rotation()],
                [packed.iter().fold(Rotation::IDENTITY, Rotation::roll); 2]
            );
            packed
        });
        let mut group = group(criterion, &format!("2^{power} rolls"), 1 << power);
        let mut race = |name: &str, method: fn(&Rolls) -> u64| {
            group.bench_function(name, |b| {
                let packed = &*packed;
                b.iter(|| method(black_box(packed)));
            });
        };
        race("plain read", |packed| plain_read(packed.as_packed()));
        race("cuberoll, packed", |packed| packed.net_rotation().index().into());
        race("cuberoll, all threads", |packed| packed.par_net_rotation().index().into());
    }
}
