//! The share of its time that a game spends on each node, if it goes on for ever.
//!
//! Every game ends up in one of the closed [`Classes`], and a node where games finish is such a class. A
//! node's share is the chance to enter its class, times its share within it. That also holds where games
//! go round in a cycle, so that the chance to be on a node has no limit.

mod balance;
mod classes;
mod returns;

use balance::Balance;
pub(super) use classes::Classes;

use super::absorbing::{Exits, RAREST_MOVE, TOLERANCE, matrix, solver};
use super::chain::Chain;
use super::linear::{Side, sum};
use super::result::{Exact, Found};
use crate::memory::{try_collect, try_filled, try_push};
use crate::simulate::Error;
use crate::simulate::progress::Reporter;
use crate::simulate::stepper::Stepper;

pub(super) struct Shares {
    pub(super) classes: Classes,
    /// By class, the chance that a game enters it.
    pub(super) entered: Vec<f64>,
    /// By node.
    pub(super) of_nodes: Vec<f64>,
}

pub(super) fn solve<S: Stepper>(
    chain: &mut Chain<'_, S>,
    reporter: &mut Reporter<'_>,
) -> Result<Found<S>, Error> {
    let shares = Shares::of(chain, reporter)?;
    Ok(shares.outcome(chain).with_ends(chain.ends(&shares.of_nodes)?))
}

impl Shares {
    pub(super) fn of<S: Stepper>(
        chain: &mut Chain<'_, S>,
        reporter: &mut Reporter<'_>,
    ) -> Result<Self, Error> {
        chain.complete(reporter)?;
        if chain.chances.rarest() < RAREST_MOVE {
            return Err(Error::Inaccurate);
        }
        let classes = Classes::of(chain, reporter)?;
        let entered = chances_to_enter(chain, &classes, reporter)?;
        let mut of_nodes = proportions(chain, &classes, reporter)?;
        for (members, chance) in classes.iter().zip(&entered) {
            let total = sum(members.iter().map(|&node| of_nodes[node as usize]));
            for &node in members {
                of_nodes[node as usize] = of_nodes[node as usize] / total * chance;
            }
        }
        Ok(Self { classes, entered, of_nodes })
    }

    /// The outcome, as yet without its ends.
    pub(super) fn outcome<S: Stepper>(&self, chain: &Chain<'_, S>) -> Exact<()> {
        let chance = |has_ended: bool| {
            let classes = self.classes.iter().zip(&self.entered);
            let such =
                classes.filter(|(all, _)| chain.nodes[all[0] as usize].has_ended == has_ended);
            sum(such.map(|(_, &chance)| chance))
        };
        let (finished, unfinished) = (chance(true), chance(false));
        let total = finished + unfinished;
        Exact { finished: finished / total, unfinished: unfinished / total, ..Exact::endless() }
    }
}

fn chances_to_enter<S: Stepper>(
    chain: &Chain<'_, S>,
    classes: &Classes,
    reporter: &mut Reporter<'_>,
) -> Result<Vec<f64>, Error> {
    if classes.len() == 1 {
        return Ok(vec![1.0]);
    }
    let transient = try_collect((0..chain.len()).filter(|&node| classes.of_node(node).is_none()))?;
    let mut solver = solver(chain, &transient, matrix(chain, &transient, reporter)?, reporter)?;
    let mut visits = solver.system(Side::Columns, |row| f64::from(row == 0))?;
    solver.refine(&mut visits, TOLERANCE, reporter)?;
    let exits = Exits::new(chain, &transient, |node| classes.of_node(node))?;
    exits.chances(classes.len(), &mut solver, &mut visits, reporter)
}

/// By node, a number that within each class is in proportion to the share.
fn proportions<S: Stepper>(
    chain: &Chain<'_, S>,
    classes: &Classes,
    reporter: &mut Reporter<'_>,
) -> Result<Vec<f64>, Error> {
    let mut proportions = try_filled(0.0, chain.len())?;
    let (mut balance, mut irreversible) = (Balance::new(chain.len())?, Vec::new());
    for members in classes.iter() {
        if !balance.solve(chain, members, &mut proportions, reporter)? {
            try_push(&mut irreversible, members)?;
        }
    }
    drop(balance);
    if !irreversible.is_empty() {
        returns::solve(chain, &irreversible, &mut proportions, reporter)?;
    }
    Ok(proportions)
}
