//! Exchange games: one, or many on one board or on a board each.

use std::ops::Range;

use cuberoll::board::exchange::{Batch, BatchError, Game};
use cuberoll::board::{Grid, Position};
use cuberoll::job::{self, Key};
use cuberoll::stream::Streams;
use cuberoll::{Die, Face, Roll, Rolls};
use numpy::{PyArray1, PyReadonlyArray1, PyReadwriteArray1};
use pyo3::prelude::*;

use crate::arrays::{Bytes, PIECE, decode, for_each_piece, slice, slice_mut};
use crate::error::{Error, Result};
use crate::games::{Buffers, GameArrays, Games};
use crate::objects::{Array, array, vector};
use crate::options::{self, Given};
use crate::watch::{Watcher, watch};

/// So many moves take well under a second, even one game at a time.
const MOVES_PER_CHECK: usize = 1 << 26;

/// The boards of games that are played together have at most so many cells, unless one has more.
const CACHED_CELLS: usize = 1 << 20;

#[derive(FromPyObject)]
enum CellArray<'py> {
    Wide(PyReadonlyArray1<'py, i64>),
    Narrow(PyReadonlyArray1<'py, i32>),
}

/// `_convert.Board`.
#[derive(FromPyObject)]
pub struct Board<'py> {
    cells: CellArray<'py>,
    height: usize,
    width: usize,
    start: Given<'py>,
}

/// One board, or one after another. Python has checked that every number fits 32 bits.
#[derive(Clone, Copy)]
struct Boards<'a> {
    wide: &'a [i64],
    narrow: &'a [i32],
    len: usize,
    width: usize,
}

impl Board<'_> {
    fn boards(&self) -> Result<Boards<'_>> {
        let (wide, narrow) = match &self.cells {
            CellArray::Wide(cells) => (slice(cells)?, &[][..]),
            CellArray::Narrow(cells) => (&[][..], slice(cells)?),
        };
        Ok(Boards { wide, narrow, len: self.height * self.width, width: self.width })
    }

    fn start(&self) -> Result<Position> {
        Ok(options::position(Key::Start, &self.start)?.unwrap_or_default())
    }

    pub fn game(&self) -> Result<Game> {
        self.boards()?.game(0, self.start()?)
    }
}

impl Boards<'_> {
    fn is_shared(&self) -> bool {
        self.wide.len() + self.narrow.len() == self.len
    }

    fn copy_cells(&self, games: Range<usize>, cells: &mut Vec<i32>) -> Result<()> {
        let span = if self.is_shared() {
            0..self.len
        } else {
            games.start * self.len..games.end * self.len
        };
        cells.clear();
        cells.try_reserve_exact(span.len())?;
        match self.wide.get(span.clone()) {
            Some(wide) => cells.extend(wide.iter().map(|&number| number as i32)),
            None => cells.extend_from_slice(&self.narrow[span]),
        }
        Ok(())
    }

    fn grid(&self, game: usize) -> Result<Grid<i32>> {
        let mut cells = Vec::new();
        self.copy_cells(game..game + 1, &mut cells)?;
        Ok(Grid::new(self.width, cells)
            .map_err(|error| job::Error::from(error).in_key(Key::Board))?)
    }

    fn game(&self, game: usize, start: Position) -> Result<Game> {
        Ok(job::exchange::new_game(self.grid(game)?, start)?)
    }
}

/// Plays one game of any length.
fn play(
    game: &mut Game,
    codes: &[u8],
    mut tops: Option<&mut Vec<i32>>,
    watcher: &Watcher,
) -> Result<()> {
    let (mut rolls, mut packed) = (Vec::<Roll>::new(), Rolls::new());
    for_each_piece(codes.len(), watcher, |piece| {
        packed.clear();
        packed.extend_from_slice(decode(codes, piece, &mut rolls)?);
        match &mut tops {
            Some(tops) => {
                tops.try_reserve(packed.len())?;
                game.play_recording(&packed, tops);
            }
            None => game.play(&packed),
        }
        Ok(())
    })
}

/// The tops, the position, the six faces and the board.
type Played<'py> = (Array<'py, i32>, (usize, usize), [i32; 6], Array<'py, i64>);

#[pyfunction]
pub fn exchange<'py>(py: Python<'py>, board: Board<'_>, moves: Bytes<'_>) -> Result<Played<'py>> {
    let (mut game, codes, mut tops) = (board.game()?, slice(&moves)?, Vec::new());
    watch(py, |watcher| play(&mut game, codes, Some(&mut tops), watcher))?;
    let cells = array(py, game.board().cells().iter().map(|&number| number.into()))?;
    let (Position { row, column }, faces) =
        (game.position(), Face::ALL.map(|face| game.die()[face]));
    Ok((PyArray1::from_vec(py, tops), (row, column), faces, cells))
}

/// What many games come to.
struct Ends<'a> {
    positions: &'a mut [[i64; 2]],
    /// A run of all games for each face.
    faces: &'a mut [i64],
    tops: Option<Vec<i32>>,
    /// Where each game's tops begin, if they are kept.
    offsets: Vec<i64>,
}

impl Ends<'_> {
    fn set(&mut self, game: usize, position: Position, die: &Die<i32>) {
        self.positions[game] = [position.row as i64, position.column as i64];
        for face in Face::ALL {
            self.faces[face as usize * self.positions.len() + game] = die[face].into();
        }
        self.offsets.extend(self.tops.as_ref().map(|tops| tops.len() as i64));
    }
}

struct Many<'a> {
    boards: Boards<'a>,
    games: Games<'a>,
    start: Position,
    /// A start for each game, in place of `start`. Python has checked them.
    starts: Option<&'a [[i64; 2]]>,
    watcher: &'a Watcher,
}

impl Many<'_> {
    fn start(&self, game: usize) -> Position {
        self.starts.map_or(self.start, |starts| {
            Position::new(starts[game][0] as usize, starts[game][1] as usize)
        })
    }

    /// Gives `play` the games and their moves, in groups of at most so many. A game that is too long
    /// to go without a check is played here instead.
    fn for_each_group(
        &self,
        (most_games, most_moves): (usize, usize),
        ends: &mut Ends<'_>,
        mut play: impl FnMut(Range<usize>, Streams<'_>, &mut Ends<'_>) -> Result<()>,
    ) -> Result<()> {
        let mut buffers = Buffers::default();
        for group in self.games.groups(most_games, most_moves) {
            self.watcher.check()?;
            if self.games.moves(&group).len() > MOVES_PER_CHECK {
                self.play_long(group.start, ends)?;
            } else {
                play(group.clone(), self.games.decode(&group, &mut buffers)?, ends)?;
            }
        }
        Ok(())
    }

    fn play_long(&self, number: usize, ends: &mut Ends<'_>) -> Result<()> {
        let mut game = self.boards.game(number, self.start(number))?;
        let codes = &self.games.codes[self.games.moves(&(number..number + 1))];
        play(&mut game, codes, ends.tops.as_mut(), self.watcher)?;
        ends.set(number, game.position(), game.die());
        Ok(())
    }

    /// Games from one board and start, which the library may play in lock step.
    fn play_together(&self, ends: &mut Ends<'_>) -> Result<()> {
        // A group that is this large fills the lanes, and repays the copies of the board.
        let most_moves = (64 * self.games.codes.len() / self.games.count.max(1))
            .max(64 * self.boards.len)
            .clamp(1 << 20, MOVES_PER_CHECK);
        let origin = self.boards.game(0, self.start)?;
        self.for_each_group((PIECE, most_moves), ends, |group, streams, ends| {
            let streams: Vec<&[Roll]> = streams.iter().collect();
            for (game, (position, die)) in group.zip(origin.ends_after(&streams)?) {
                ends.set(game, position, &die);
            }
            Ok(())
        })
    }

    /// Games on a board each, which the library may play in lock step too.
    fn play_apart(&self, ends: &mut Ends<'_>) -> Result<()> {
        let (batch, mut cells) = (Batch::new(self.boards.grid(0)?), Vec::new());
        let most_games = (CACHED_CELLS / self.boards.len).clamp(1, 64);
        self.for_each_group((most_games, MOVES_PER_CHECK), ends, |group, streams, ends| {
            self.boards.copy_cells(group.clone(), &mut cells)?;
            let starts = group.clone().map(|game| self.start(game));
            let games: Vec<_> = starts.zip(streams.iter()).collect();
            let mut game = group.start;
            let take = |position, die| {
                ends.set(game, position, &die);
                game += 1;
            };
            batch.play_each(&mut cells, &games, take).map_err(refusal)
        })
    }

    fn play_in_turn(&self, ends: &mut Ends<'_>) -> Result<()> {
        let (mut batch, mut cells) = (Batch::new(self.boards.grid(0)?), Vec::new());
        let most_games = if self.boards.is_shared() {
            PIECE
        } else {
            (MOVES_PER_CHECK / self.boards.len).clamp(1, PIECE)
        };
        self.for_each_group((most_games, PIECE), ends, |group, streams, ends| {
            for (moves, game) in streams.iter().zip(group) {
                if !self.boards.is_shared() {
                    self.boards.copy_cells(game..game + 1, &mut cells)?;
                    batch.set_board(&cells).map_err(refusal)?;
                }
                let (position, die) =
                    batch.play(self.start(game), moves, ends.tops.as_mut()).map_err(refusal)?;
                ends.set(game, position, &die);
            }
            Ok(())
        })
    }
}

fn refusal(error: BatchError) -> Error {
    match error {
        BatchError::OutOfMemory(error) => error.into(),
        BatchError::Grid(error) => job::Error::from(error).in_key(Key::Start).into(),
        _ => Error::value(error),
    }
}

/// Fills `out` with the row and the column of each game, and then a run of all games for each face.
/// It gives the tops and their offsets, if they are wanted.
#[pyfunction]
pub fn exchange_ends<'py>(
    board: Board<'_>,
    starts: Option<PyReadonlyArray1<'_, i64>>,
    games: GameArrays<'_>,
    with_tops: bool,
    mut out: PyReadwriteArray1<'py, i64>,
) -> Result<Option<(Array<'py, i32>, Array<'py, i64>)>> {
    let (py, boards, start, games) = (out.py(), board.boards()?, board.start()?, games.games()?);
    let starts = starts.as_ref().map(slice).transpose()?.map(|starts| starts.as_chunks().0);
    let (positions, faces) = slice_mut(&mut out)?.split_at_mut(2 * games.count);
    let mut ends = Ends {
        positions: positions.as_chunks_mut().0,
        faces,
        tops: with_tops.then(Vec::new),
        offsets: vector(1, [0])?,
    };
    if with_tops {
        ends.offsets.try_reserve_exact(games.count)?;
    }
    watch(py, |watcher| {
        let many = Many { boards, games, start, starts, watcher };
        let is_alike = boards.is_shared() && starts.is_none() && !with_tops;
        if games.count == 0 && !boards.is_shared() {
            Ok(())
        } else if is_alike && (games.count == 0 || games.codes.len() >= 8 * boards.len) {
            many.play_together(&mut ends)
        } else if !boards.is_shared() && !with_tops {
            many.play_apart(&mut ends)
        } else {
            many.play_in_turn(&mut ends)
        }
    })?;
    Ok(ends.tops.map(|tops| (PyArray1::from_vec(py, tops), PyArray1::from_vec(py, ends.offsets))))
}
