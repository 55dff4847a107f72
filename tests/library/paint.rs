//! The path finder, against trying every path.

use cuberoll::board::paint::{self, DEFAULT_BUDGET, Mark, Obstacle, PaintError};
use cuberoll::board::{Grid, Position};
use cuberoll::{Die, Roll};
use rand::RngExt;

use crate::model::{self, USUAL, neighbour};

fn drawing(rows: &str) -> Grid<Mark> {
    cuberoll::text::read_drawing(rows.replace('/', "\n").as_bytes(), &mut Vec::new())
        .unwrap()
        .grid()
        .clone()
}

type Place = (usize, usize);

/// Appends every path that goes on from `rolls` and covers the `left` cells.
fn every_path(
    cells: &mut Vec<Vec<Mark>>,
    at: Place,
    left: usize,
    rolls: &mut Vec<Roll>,
    paths: &mut Vec<Vec<Roll>>,
) {
    for roll in Roll::ALL {
        let Some(next) = neighbour(at, roll, (cells.len(), cells[0].len())) else { continue };
        rolls.push(roll);
        match cells[next.0][next.1] {
            Mark::End if left == 0 => paths.push(rolls.clone()),
            Mark::Path => {
                cells[next.0][next.1] = Mark::Blank;
                every_path(cells, next, left - 1, rolls, paths);
                cells[next.0][next.1] = Mark::Path;
            }
            _ => {}
        }
        rolls.pop();
    }
}

/// A walk that avoids itself, from its start, which is returned too.
fn random_walk(seed: u64, size: Place, tries: usize) -> (Vec<Vec<Mark>>, Place) {
    let mut rng = model::rng(seed);
    let mut cells = vec![vec![Mark::Blank; size.1]; size.0];
    let start = (rng.random_range(0..size.0), rng.random_range(0..size.1));
    let mut at = start;
    cells[at.0][at.1] = Mark::Start;
    for roll in Roll::ALL.into_iter().chain(model::random_rolls(tries, seed)) {
        if let Some(next) =
            neighbour(at, roll, size).filter(|next| cells[next.0][next.1] == Mark::Blank)
        {
            (at, cells[next.0][next.1]) = (next, Mark::Path);
        }
    }
    cells[at.0][at.1] = Mark::End;
    (cells, start)
}

#[test]
fn verdicts_match_brute_force() {
    let mut verdicts = [0; 3];
    for seed in 0..6000 {
        let mut rng = model::rng(!seed);
        let size = (rng.random_range(1..=5), rng.random_range(2..=6));
        let (mut cells, start) = random_walk(seed, size, 80);
        let filling = [0.0, 0.1, 0.8][seed as usize % 3];
        cells
            .iter_mut()
            .flatten()
            .filter(|mark| **mark == Mark::Blank && rng.random_bool(filling))
            .for_each(|mark| *mark = Mark::Path);
        let grid = Grid::from_rows(cells.clone()).unwrap();
        let (left, mut paths) =
            (grid.cells().iter().filter(|&&mark| mark == Mark::Path).count(), Vec::new());
        every_path(&mut cells, start, left, &mut Vec::new(), &mut paths);
        verdicts[paths.len().min(2)] += 1;

        let places = |rolls: &[Roll]| {
            rolls.iter().fold(start, |at, &roll| neighbour(at, roll, size).unwrap())
        };
        match (paint::find_path(&grid, DEFAULT_BUDGET), &paths[..]) {
            (Err(PaintError::NoPath(_, at)), []) => {
                assert_ne!(grid[at], Mark::Blank, "seed {seed}")
            }
            (Ok(path), [rolls]) => {
                assert!(path.rolls().iter().eq(rolls.iter().copied()), "seed {seed}");
                let mut want = vec![vec![None; size.1]; size.0];
                for done in (0..=rolls.len()).map(|len| &rolls[..len]) {
                    want[places(done).0][places(done).1] = Some(USUAL.roll_all(done).bottom);
                }
                assert_eq!(
                    paint::stamp(&grid, &path, Die::new(USUAL.faces())).cells(),
                    want.concat()
                );
            }
            (Err(PaintError::Ambiguous(at)), [_, _, ..]) => {
                // The paths are sorted, so any two that part at a cell have neighbours that do.
                let mut partings = paths.windows(2).map(|two| {
                    &two[0][..two[0].iter().zip(&two[1]).take_while(|(a, b)| a == b).count()]
                });
                assert!(
                    partings.any(|shared| places(shared) == (at.row, at.column)),
                    "seed {seed}"
                );
            }
            (verdict, _) => panic!("seed {seed}: {verdict:?}, but there are {} paths", paths.len()),
        }
    }
    assert!(verdicts.iter().all(|&count| count > 500), "{verdicts:?}");
}

#[test]
fn each_fault_is_named_with_its_cell() {
    let at = Position::new;
    for (rows, want) in [
        ("##E", PaintError::NoStart),
        ("S##", PaintError::NoEnd),
        ("S#S/..E", PaintError::SecondStart(at(0, 2))),
        ("SEE", PaintError::SecondEnd(at(0, 2))),
        ("S#E/.../.#.", PaintError::NoPath(Obstacle::Unreachable, at(2, 1))),
        ("S.E", PaintError::NoPath(Obstacle::Unreachable, at(0, 2))),
        ("S#E/.#.", PaintError::NoPath(Obstacle::Bottleneck, at(0, 1))),
        ("S#/#E", PaintError::NoPath(Obstacle::Colours, at(1, 1))),
        ("S##/###/##E", PaintError::Ambiguous(at(0, 0))),
    ] {
        assert_eq!(paint::find_path(&drawing(rows), DEFAULT_BUDGET), Err(want), "{rows}");
    }
}

fn block(height: usize, width: usize, start: usize, end: usize) -> Grid<Mark> {
    let mut cells = vec![Mark::Path; height * width];
    (cells[start], cells[end]) = (Mark::Start, Mark::End);
    Grid::new(width, cells).unwrap()
}

#[test]
fn the_budget_is_for_guesses_only() {
    assert_eq!(paint::find_path(&block(1, 300_000, 0, 299_999), 0).unwrap().rolls().len(), 299_999);
    assert!(matches!(
        paint::find_path(&block(9, 9, 0, 80), 10),
        Err(PaintError::OutOfBudget(10, _))
    ));
}

#[test]
fn dense_drawings_are_decided_on_a_small_budget() {
    for (start, end) in [(0, 10_200), (100, 10_100), (5100, 2)] {
        assert!(matches!(
            paint::find_path(&block(101, 101, start, end), 1_000_000),
            Err(PaintError::Ambiguous(_))
        ));
    }
    // Three rows with the start on the wrong colour and left of the end: a known impossible case.
    assert!(matches!(
        paint::find_path(&block(3, 300, 11, 200), 1_000_000),
        Err(PaintError::NoPath(..))
    ));
}

/// Holes make the search fail and start over many times, which must not lose a path.
#[test]
fn a_verdict_does_not_depend_on_the_way_the_drawing_faces() {
    for seed in 0..300 {
        let mut rng = model::rng(seed);
        let mut cells =
            block(24, 24, rng.random_range(0..288), rng.random_range(288..576)).cells().to_vec();
        for colour in [0, 1].repeat(7) {
            let (row, column) = (rng.random_range(0..24), rng.random_range(0..12));
            let cell = &mut cells[24 * row + 2 * column + (row + colour) % 2];
            *cell = if *cell == Mark::Path { Mark::Blank } else { *cell };
        }
        let reversed = cells.iter().rev().copied().collect();
        let [one, other] = [cells, reversed].map(|cells| {
            match paint::find_path(&Grid::new(24, cells).unwrap(), DEFAULT_BUDGET) {
                Err(PaintError::NoPath(..)) => 0,
                Err(PaintError::Ambiguous(_)) => 2,
                other => panic!("seed {seed}: {other:?}"),
            }
        });
        assert_eq!(one, other, "seed {seed}");
    }
}

#[test]
fn the_matching_counts_against_the_budget() {
    // Pillars make each augmenting path long. Unbounded, this takes minutes.
    let mut cells = block(1500, 1500, 750 * 1501, 750 * 1501 + 1).cells().to_vec();
    for row in (4..1496).step_by(4) {
        (cells[1500 * row + 4], cells[1500 * row + 1495]) = (Mark::Blank, Mark::Blank);
    }
    let verdict = paint::find_path(&Grid::new(1500, cells).unwrap(), 0);
    assert!(matches!(verdict, Err(PaintError::OutOfBudget(0, _))), "{verdict:?}");
}
