//! `tour`: rolls over every cell of a maze, exactly once.

use std::io::{self, Write};

use super::json::{List, Object, pair};
use super::{CellMeaning, Error, Fault, Key, Progress, Puzzle};
use crate::board::Path;
use crate::board::route::Rules;
use crate::board::tour::{Search, TourError};
use crate::text::Maze;

/// Is there a tour of a maze, and how many are there?
#[derive(Clone, Debug)]
pub struct Question<'a> {
    pub puzzle: Puzzle<'a>,
    pub count: bool,
    pub budget: u64,
}

/// That a board has no tour is an answer too, and not a fault of the question.
#[derive(Debug)]
pub struct Answer {
    /// The error is the proof's cause.
    pub tour: Result<Path, TourError>,
    /// How many there are, if that was asked.
    pub tours: Option<u64>,
}

impl Question<'_> {
    /// Whether the options suit the die, which is known before any maze is read.
    pub fn check(&self) -> Result<(), Error> {
        self.rules().map(drop)
    }

    fn rules(&self) -> Result<Rules, Error> {
        let Puzzle { die, maze, goal, never } = &self.puzzle;
        if maze.cells == Some(CellMeaning::Weights) {
            return Err(Error::from(Fault::WeightsInTour).in_key(Key::Cells));
        }
        let mut rules = self.puzzle.rules()?;
        let mut binding_last = never.clone();
        binding_last.retain(|condition| !goal.contains(condition));
        rules.never_last = Some(maze.rules(die, &binding_last)?.never);
        Ok(rules)
    }

    pub fn answer(&self, maze: &Maze, progress: Progress<'_>) -> Result<Answer, Error> {
        let rules = self.rules()?;
        let in_grid = |error: Error| error.in_key(Key::Grid);
        let start = self.puzzle.maze.start(maze, "match-before or match-after").map_err(in_grid)?;
        let mut search =
            Search::new(&maze.grid, start, &rules).with_budget(self.budget).with_progress(progress);
        if self.puzzle.maze.to.is_some() || !maze.goals.is_empty() {
            search = search.with_end(self.puzzle.maze.goal(maze).map_err(in_grid)?);
        }
        let found = if self.count { search.count() } else { search.find().map(|tour| (tour, 1)) };
        let (tour, tours) = match found {
            Ok((tour, tours)) => (Ok(tour), tours),
            Err(proof @ TourError::NoTour(_)) => (Err(proof), 0),
            Err(error) => return Err(error.into()),
        };
        Ok(Answer { tour, tours: self.count.then_some(tours) })
    }
}

impl Answer {
    pub fn write_json<W: Write>(&self, object: Object<'_, W>) -> io::Result<()> {
        let tour = self.tour.as_ref().ok();
        let cells = tour.map(|tour| List(tour.poses().map(|(position, _)| pair(position))));
        object
            .field("moves", tour.map(Path::rolls))?
            .field("cells", cells)?
            .optional("tours", self.tours)?
            .end()
    }
}
