//! The route search beside the `pathfinding` crate, on the same states and transitions.

use criterion::Criterion;
use cuberoll::board::route::{self, Cell, Rules};
use cuberoll::board::{Grid, Position};
use cuberoll::{Die, Face, Roll, Rotation};
use pathfinding::prelude::{bfs, dijkstra};

use crate::group;

/// Row, column and orientation, kept small for the peer's hash table.
type State = (u16, u16, Rotation);

pub fn route(criterion: &mut Criterion) {
    for side in [300, 1000] {
        let board = Grid::new(side, vec![Cell::Free; side * side]).unwrap();
        let (goal, mut rules) = (Position::new(side - 1, side - 1), Rules::default());
        rules.goal = Die::new([1, 2, 3, 4, 5, 6]).rotations_showing(Face::Top, &6);

        let start: State = (0, 0, Rotation::IDENTITY);
        let place = |&(row, column, _): &State| Position::new(row.into(), column.into());
        let successors = |state: &State| {
            let (board, from, orientation) = (&board, place(state), state.2);
            Roll::ALL.into_iter().filter_map(move |roll| {
                let to = board.neighbour(from, roll).filter(|&to| board[to] != Cell::Wall)?;
                Some((to.row as u16, to.column as u16, orientation.roll(roll)))
            })
        };
        let is_goal = |state: &State| place(state) == goal && rules.goal.contains(state.2);
        // Rolling straight to the far corner can end with any face up, so every method finds that length.
        let check = |cost: u64| assert_eq!(cost, 2 * (side as u64 - 1));

        let mut group = group(criterion, &format!("route, {side}x{side}"), side * side);
        group.sample_size(10);
        group.bench_function("pathfinding dijkstra", |b| {
            b.iter(|| {
                check(
                    dijkstra(&start, |state| successors(state).map(|next| (next, 1)), is_goal)
                        .unwrap()
                        .1,
                )
            });
        });
        group.bench_function("pathfinding bfs", |b| {
            b.iter(|| check(bfs(&start, successors, is_goal).unwrap().len() as u64 - 1))
        });
        group.bench_function("cuberoll", |b| {
            b.iter(|| check(route::find(&board, Position::new(0, 0), goal, &rules).unwrap().cost))
        });
    }
}
