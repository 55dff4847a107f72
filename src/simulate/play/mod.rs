//! The options of random play, and the questions that it answers about each kind of game.

mod automaton;
mod exact;
mod exchange;
mod options;
mod rule;
mod walk;

pub use options::RandomPlay;
