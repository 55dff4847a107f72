//! A row for each game, in order and in constant memory.

use std::io::Write;
use std::ops::{ControlFlow, Range};

use super::{Experiment, Field, Progress};
use crate::automaton::StateNumber;
use crate::board::Position;
use crate::group::{Face, Rotation};
use crate::job::{Error, Labels, Named, csv};
use crate::simulate::{ExchangeEnd, Record};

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

/// One game. What it has no column for is 0.
#[derive(Clone, Copy, Debug)]
pub struct Row(Record<End>);

#[derive(Clone, Copy, Debug, Default)]
struct End {
    position: Position,
    orientation: Rotation,
    /// A board's number, or else a face of the die.
    top: i32,
    state: StateNumber,
}

impl Row {
    /// If the experiment has [`Experiment::labels`], the top is a subscript of their faces.
    #[inline(always)]
    pub fn get(&self, column: Column) -> i128 {
        let Record { game, steps, finished, score, end } = self.0;
        match column {
            Column::Game => game.into(),
            Column::Steps => steps.into(),
            Column::Finished => finished.into(),
            Column::Row => end.position.row as i128,
            Column::Column => end.position.column as i128,
            Column::Orientation => end.orientation.index().into(),
            Column::Top => end.top.into(),
            Column::State => end.state.index() as i128,
            Column::Score => score.into(),
        }
    }
}

impl Experiment {
    pub fn columns(&self) -> Vec<Column> {
        let is_rule = matches!(self.field, Field::Rule(_));
        let has = |column: &Column| match column {
            Column::Game | Column::Steps => true,
            Column::Finished => self.can_finish(),
            Column::Row | Column::Column => {
                self.maze().is_some() || matches!(self.field, Field::Board(_))
            }
            Column::Orientation | Column::Top => !is_rule,
            Column::State => is_rule,
            Column::Score => self.is_scored(),
        };
        Column::all().filter(has).collect()
    }

    /// The die, if the games' tops are its faces.
    pub fn labels(&self) -> Option<&Labels> {
        matches!(self.field, Field::Walk(_)).then(|| self.die())
    }

    /// Plays `games` on the current rayon pool, and gives `take` their rows, some at a time.
    pub fn for_each_batch(
        &self,
        games: Range<u64>,
        progress: Progress<'_>,
        take: impl FnMut(&[Row]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut sink = Sink { rows: Vec::new(), take, failure: None };
        let played = match &self.field {
            Field::Walk(walk) => {
                let end = |state: StateNumber| {
                    let pose = walk.pose(state);
                    let top = pose.orientation.face_at(Face::Top) as i32;
                    End { position: pose.position(), orientation: pose.orientation, top, state }
                };
                self.play(&walk.table)
                    .with_progress(progress)
                    .for_each_batch(games, |records| sink.add(records, end))
            }
            Field::Board(origin) => {
                let end = |ExchangeEnd { position, orientation, top }| End {
                    position,
                    orientation,
                    top,
                    ..End::default()
                };
                self.play_board(origin)
                    .with_progress(progress)
                    .for_each_batch(games, |records| sink.add(records, end))
            }
            Field::Rule(table) => {
                let end = |state: StateNumber| End { state, ..End::default() };
                self.play(&**table)
                    .with_progress(progress)
                    .for_each_batch(games, |records| sink.add(records, end))
            }
        };
        sink.failure.map_or_else(|| Ok(played?), Err)
    }

    pub fn write_csv(
        &self,
        games: Range<u64>,
        progress: Progress<'_>,
        out: &mut impl Write,
    ) -> Result<(), Error> {
        let columns = self.columns();
        let names: Vec<&str> = columns.iter().map(|column| column.name()).collect();
        writeln!(out, "{}", names.join(","))?;
        let labels =
            self.labels().map(|die| die.faces().map(|label| csv::quoted(&csv::as_text(label))));
        let mut digits = itoa::Buffer::new();
        let mut line = Vec::new();
        self.for_each_batch(games, progress, |rows| {
            for row in rows {
                line.clear();
                for &column in &columns {
                    let cell = match (&labels, row.get(column)) {
                        (Some(labels), face) if column == Column::Top => &labels[face as usize],
                        (_, negative @ ..0) => digits.format(negative as i64),
                        (_, number) => digits.format(number as u64),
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

/// Turns records into rows, and keeps the error of whoever takes them.
struct Sink<F> {
    rows: Vec<Row>,
    take: F,
    failure: Option<Error>,
}

impl<F: FnMut(&[Row]) -> Result<(), Error>> Sink<F> {
    /// Few enough rows to stay in the first cache.
    const PIECE: usize = 256;

    fn add<E: Copy>(
        &mut self,
        records: &[Record<E>],
        describe: impl Fn(E) -> End,
    ) -> ControlFlow<()> {
        let row = |&Record { game, steps, finished, score, end }: &Record<E>| {
            Row(Record { game, steps, finished, score, end: describe(end) })
        };
        let taken = records.chunks(Self::PIECE).try_for_each(|piece| {
            self.rows.clear();
            self.rows.extend(piece.iter().map(row));
            (self.take)(&self.rows)
        });
        self.failure = taken.err();
        if self.failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
