//! A row for each game, in order and in constant memory.

use std::io::Write;
use std::ops::{ControlFlow, Range};

use super::played_on::PlayedOn;
use super::{Control, Experiment};
use crate::automaton::StateNumber;
use crate::board::Position;
use crate::job::{Error, Key, Named, csv};
use crate::simulate::{ExchangeEnd, Record};
use crate::{Face, Rotation};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Column {
    Game,
    Steps,
    Finished,
    Row,
    Column,
    Orientation,
    Top,
    State,
    Score,
}

impl Named for Column {
    const NAMES: &[(Self, &str, &str)] = &[
        (Self::Game, "game", ""),
        (Self::Steps, "steps", ""),
        (Self::Finished, "finished", ""),
        (Self::Row, "row", ""),
        (Self::Column, "column", ""),
        (Self::Orientation, "orientation", ""),
        (Self::Top, "top", ""),
        (Self::State, "state", ""),
        (Self::Score, "score", ""),
    ];
}

/// How a game ended, whatever it was played on. What does not apply is 0.
#[derive(Clone, Copy, Debug, Default)]
struct End {
    position: Position,
    orientation: Rotation,
    /// A board's number, or else a face of the die.
    top: i32,
    state: StateNumber,
}

/// So many games are handed over at a time, which stay in the first cache.
const PIECE: usize = 256;

impl Column {
    /// Appends this column of `records` to `cells`. A `u64` keeps its bits.
    #[inline(always)]
    fn extend<E: Copy>(self, cells: &mut Vec<i64>, records: &[Record<E>], end: impl Fn(E) -> End) {
        let (games, ends) = (records.iter(), records.iter().map(|record| end(record.end)));
        match self {
            Self::Game => cells.extend(games.map(|record| record.game.cast_signed())),
            Self::Steps => cells.extend(games.map(|record| record.steps.cast_signed())),
            Self::Finished => cells.extend(games.map(|record| i64::from(record.finished))),
            Self::Row => cells.extend(ends.map(|end| end.position.row as i64)),
            Self::Column => cells.extend(ends.map(|end| end.position.column as i64)),
            Self::Orientation => cells.extend(ends.map(|end| i64::from(end.orientation.index()))),
            Self::Top => cells.extend(ends.map(|end| i64::from(end.top))),
            Self::State => cells.extend(ends.map(|end| end.state.index() as i64)),
            Self::Score => cells.extend(games.map(|record| record.score)),
        }
    }
}

/// The cells of some games in each of an experiment's columns. If it has [`Experiment::labels`], a
/// top is a subscript of their faces.
pub type Cells = [(Column, Vec<i64>)];

impl Experiment {
    pub fn columns(&self) -> Vec<Column> {
        let is_rule = matches!(self.on, PlayedOn::Table(..));
        let has = |column: &Column| match column {
            Column::Game | Column::Steps => true,
            Column::Finished => self.asked().length,
            Column::Row | Column::Column => {
                self.maze().is_some() || matches!(self.on, PlayedOn::Board(_))
            }
            Column::Orientation | Column::Top => !is_rule,
            Column::State => is_rule,
            Column::Score => self.asked().score,
        };
        Column::all().filter(has).collect()
    }

    /// Plays `games`, and gives `take` their cells, some games at a time.
    pub fn for_each_batch(
        &self,
        games: Range<u64>,
        control: Control<'_>,
        mut take: impl FnMut(&Cells) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.options.refuse_the_way(Key::EACH)?;
        let mut taken = Ok(());
        let mut buffer = ColumnBuffer {
            cells: self.columns().into_iter().map(|column| (column, Vec::new())).collect(),
            take: |cells: &Cells| {
                taken = take(cells);
                if taken.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            },
        };
        let played = match &self.on {
            PlayedOn::Walk(walk, _) => {
                self.play(&**walk, control).for_each_batch(games, |records| {
                    buffer.pass(records, |(position, orientation)| {
                        let top = orientation.face_at(Face::Top) as i32;
                        End { position, orientation, top, ..End::default() }
                    })
                })
            }
            PlayedOn::Board(origin) => {
                self.play_on_board(origin, control).for_each_batch(games, |records| {
                    buffer.pass(records, |ExchangeEnd { position, orientation, top }| End {
                        position,
                        orientation,
                        top,
                        ..End::default()
                    })
                })
            }
            PlayedOn::Table(table, policy) => self
                .play_on_table(table, policy.as_ref(), control)
                .for_each_batch(games, |records| {
                    buffer.pass(records, |state| End { state, ..End::default() })
                }),
        };
        taken.and_then(|()| played.map_err(|error| control.device.explain(error)))
    }

    pub fn write_csv(
        &self,
        games: Range<u64>,
        control: Control<'_>,
        out: &mut impl Write,
    ) -> Result<(), Error> {
        let names: Vec<&str> = self.columns().into_iter().map(Column::name).collect();
        writeln!(out, "{}", names.join(","))?;
        let labels =
            self.labels().map(|die| die.faces().map(|label| csv::quoted(&csv::as_text(label))));
        let mut digits = itoa::Buffer::new();
        let mut line = Vec::new();
        self.for_each_batch(games, control, |columns| {
            for game in 0..columns[0].1.len() {
                line.clear();
                for (column, cells) in columns {
                    let cell = match (column, &labels) {
                        (Column::Top, Some(labels)) => &labels[cells[game] as usize],
                        (Column::Game | Column::Steps, _) => {
                            digits.format(cells[game].cast_unsigned())
                        }
                        _ => digits.format(cells[game]),
                    };
                    line.extend_from_slice(cell.as_bytes());
                    line.push(b',');
                }
                line.pop();
                line.push(b'\n');
                out.write_all(&line)?;
            }
            Ok(())
        })
    }
}

/// Turns records into columns.
struct ColumnBuffer<F> {
    cells: Vec<(Column, Vec<i64>)>,
    take: F,
}

impl<F: FnMut(&Cells) -> ControlFlow<()>> ColumnBuffer<F> {
    fn pass<E: Copy>(&mut self, records: &[Record<E>], end: impl Fn(E) -> End) -> ControlFlow<()> {
        records.chunks(PIECE).try_for_each(|piece| {
            for (column, cells) in &mut self.cells {
                cells.clear();
                column.extend(cells, piece, &end);
            }
            (self.take)(&self.cells)
        })
    }
}
