//! The shares of any closed classes, as visits between two returns.
//!
//! Take one node of a class as its home. The share of each other node is in proportion to its expected
//! visits between two stays at home, and those solve the same system as the visits of a game that
//! finishes there. A home that games seldom come to would make them overflow, so a busy one is chosen.

use crate::memory::{try_collect, try_filled};
use crate::simulate::Error;
use crate::simulate::exact::absorbing::{RAREST_MOVE, TOLERANCE, matrix, solver};
use crate::simulate::exact::chain::Chain;
use crate::simulate::exact::linear::{Cost, Factors, Matrix, Plan, Side, add_multiple};
use crate::simulate::exact::stepping::spread;
use crate::simulate::progress::Reporter;
use crate::simulate::stepper::Stepper;

/// After so many steps from everywhere, games have gathered where a drift takes them.
const STEPS_TO_GATHER: usize = 16;

/// Writes the proportions of the members of each of `classes`, which have two members or more.
pub(super) fn solve<S: Stepper>(
    chain: &Chain<'_, S>,
    classes: &[&[u32]],
    proportions: &mut [f64],
    reporter: &mut Reporter<'_>,
) -> Result<(), Error> {
    let homes = busiest(classes, &gathered(chain, classes, reporter)?)?;
    match between_returns(chain, classes, &homes, proportions, reporter) {
        Err(Error::Inaccurate) => {}
        solved => return solved,
    }
    let better_homes = busiest(classes, &visits_of_a_long_game(chain, classes, reporter)?)?;
    if better_homes == homes {
        return Err(Error::Inaccurate);
    }
    between_returns(chain, classes, &better_homes, proportions, reporter)
}

fn members<'a>(classes: &'a [&[u32]]) -> impl Iterator<Item = usize> + 'a {
    classes.iter().flat_map(|members| members.iter().map(|&node| node as usize))
}

/// The member of each class with the most `visits`.
fn busiest(classes: &[&[u32]], visits: &[f64]) -> Result<Vec<usize>, Error> {
    let busier = |one: usize, other: usize| if visits[other] > visits[one] { other } else { one };
    let busiest = |class: &&[u32]| members(&[class]).fold(class[0] as usize, busier);
    Ok(try_collect(classes.iter().map(busiest))?)
}

/// A quick guess at the shares, which a local trap can mislead.
fn gathered<S: Stepper>(
    chain: &Chain<'_, S>,
    classes: &[&[u32]],
    reporter: &mut Reporter<'_>,
) -> Result<Vec<f64>, Error> {
    let (mut games, mut moved) = (try_filled(0.0, chain.len())?, try_filled(0.0, chain.len())?);
    members(classes).for_each(|node| games[node] = 1.0);
    for _ in 0..STEPS_TO_GATHER {
        moved.fill(0.0);
        spread(chain, chain.chances.width, &games, &mut moved);
        add_multiple(&mut games, 1.0, &moved);
        reporter.add_work(0, chain.work_per_step(chain.len()))?;
    }
    Ok(games)
}

/// A sure guess at the shares: the visits of games that last almost as long as a float can count.
fn visits_of_a_long_game<S: Stepper>(
    chain: &Chain<'_, S>,
    classes: &[&[u32]],
    reporter: &mut Reporter<'_>,
) -> Result<Vec<f64>, Error> {
    let nodes = try_collect(members(classes))?;
    let leaks = try_filled(RAREST_MOVE.powf(0.9), nodes.len())?;
    let leaking = Matrix::new(matrix(chain, &nodes, reporter)?.rows, leaks)?;
    let plan = Plan::within(&leaking, Cost::MOST, reporter)?.ok_or(Error::Inaccurate)?;
    let mut visits = try_filled(1.0, nodes.len())?;
    Factors::new(&leaking, plan, reporter)?.solve(Side::Columns, &mut visits);
    by_node(chain.len(), &nodes, &visits)
}

fn by_node(len: usize, nodes: &[usize], values: &[f64]) -> Result<Vec<f64>, Error> {
    let mut all = try_filled(0.0, len)?;
    nodes.iter().zip(values).for_each(|(&node, &value)| all[node] = value);
    Ok(all)
}

fn between_returns<S: Stepper>(
    chain: &Chain<'_, S>,
    classes: &[&[u32]],
    homes: &[usize],
    proportions: &mut [f64],
    reporter: &mut Reporter<'_>,
) -> Result<(), Error> {
    let away = classes.iter().zip(homes).flat_map(|(members, &home)| {
        members.iter().map(|&node| node as usize).filter(move |&node| node != home)
    });
    let unknowns = try_collect(away)?;
    let mut leaving = try_filled(0.0, chain.len())?;
    let moves = homes.iter().flat_map(|&home| chain.moves(home));
    moves.for_each(|(next, chance)| leaving[next] += chance);
    let mut solver = solver(chain, &unknowns, matrix(chain, &unknowns, reporter)?, reporter)?;

    // An error in the visits counts for as many steps as a game then needs to come home.
    let mut further = solver.system(Side::Rows, |_| 1.0)?;
    solver.refine(&mut further, 0.01, reporter)?;
    let further = by_node(chain.len(), &unknowns, &further.solution)?;
    let longest = further.iter().copied().fold(1.0, f64::max);
    if longest * RAREST_MOVE.powf(0.95) > 1.0 {
        return Err(Error::Inaccurate);
    }
    let round_trip = |&home: &usize| {
        chain.moves(home).fold(1.0, |steps, (next, chance)| steps + chance * further[next])
    };
    let shortest_trip = homes.iter().map(round_trip).fold(f64::INFINITY, f64::min);
    let leverage = longest / shortest_trip;

    let mut visits = solver.system(Side::Columns, |row| leaving[unknowns[row]])?;
    solver.refine(&mut visits, TOLERANCE / leverage, reporter)?;
    let least = |visits: &[f64]| visits.iter().copied().fold(1.0, f64::min) / shortest_trip;
    let noise = shortest_trip * solver.sharpen(&mut visits, leverage, least, reporter)?;
    homes.iter().for_each(|&home| proportions[home] = 1.0);
    for (&node, &visits) in unknowns.iter().zip(&visits.solution) {
        proportions[node] = if visits > noise { visits } else { 0.0 };
    }
    Ok(())
}
