//! The parts of a question, and what each front calls them.

/// Who asks, which decides how a message names an option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Front {
    Program,
    Batch,
    Python,
}

/// A part of a question that a message names: an option of the program, a key of a job, or a
/// keyword in Python.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key(pub(super) &'static str);

impl Key {
    pub const JOB: Self = Self("job");
    pub const MOVES: Self = Self("moves");
    pub const DIE: Self = Self("die");
    pub const BOARD: Self = Self("board");
    pub const START: Self = Self("start");
    pub const GRID: Self = Self("grid");
    pub const BUDGET: Self = Self("budget");
    pub const FROM: Self = Self("from");
    pub const TO: Self = Self("to");
    pub const GOAL: Self = Self("goal");
    pub const NEVER: Self = Self("never");
    pub const CELLS: Self = Self("cells");
    pub const COST: Self = Self("cost");
    pub const SUM: Self = Self("sum");
    pub const MAZE: Self = Self("maze");
    pub const UNTIL: Self = Self("until");
    pub const SCORE: Self = Self("score");
    pub const EXACT: Self = Self("exact");
    pub const GAMES: Self = Self("games");
    pub const STEPS: Self = Self("steps");
    pub const BLOCKED: Self = Self("blocked");
    pub const NO_REVERSE: Self = Self("no_reverse");
    pub const VISITS: Self = Self("visits");
    pub const EVERY: Self = Self("every");
    pub const EACH: Self = Self("each");
    pub const REPLAY: Self = Self("replay");
    pub const SHARD: Self = Self("shard");
    pub const DEVICE: Self = Self("device");
    pub const PRECISION: Self = Self("precision");
    pub const RESUME: Self = Self("resume");
    pub const SVG: Self = Self("svg");
    pub const SNAP: Self = Self("snap");
    pub const FRAME: Self = Self("frame");
}

impl Front {
    pub fn spell(self, key: Key) -> String {
        self.spell_name(key.0)
    }

    pub(super) fn spell_name(self, name: &str) -> String {
        match (self, name) {
            (Self::Program, _) => format!("--{}", name.replace('_', "-")),
            // `from` is a keyword of the language.
            (Self::Python, "from") => "`start`".into(),
            (Self::Python, "to") => "`end`".into(),
            (Self::Batch, "maze") => "`grid`".into(),
            _ => format!("`{name}`"),
        }
    }
}
