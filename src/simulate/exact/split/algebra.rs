//! How the die lies at each goal, by eliminating cells in the group algebra.
//!
//! The rate from one cell to another is twelve numbers: one for each rotation that a die can make on the
//! way. Two ways in a row multiply by [`convolve`], which takes 144 products where a block of twelve
//! states would take 1,728. Nothing is subtracted and nothing iterates, so any weights and walls take
//! the same time. The start is eliminated last, and what leaks from it is the answer, so no factors are kept.

use super::cells::{ByTurn, Cells, FOLLOWED, turns};
use crate::board::Position;
use crate::board::parity::BY_RANK;
use crate::memory::try_collect;
use crate::simulate::Error;
use crate::simulate::exact::absorbing::matrix;
use crate::simulate::exact::chain::Chain;
use crate::simulate::exact::linear::{
    Cost, FrontalMatrix, Octet, PRODUCTS_PER_WORK, Plan, add_four, add_multiple,
};
use crate::simulate::exact::score::Score;
use crate::simulate::progress::Reporter;
use crate::vectorized::vectorized;

/// The leaks of a row. The first two are no moves, but count the weights of the even and of the odd cells
/// that are landed on. The next is to cells from which no game finishes, and then each goal has one.
const LANDINGS: usize = 0;
const LOST: usize = 2;
const GOALS: usize = 3;
/// Each goal makes every row longer. With more, games are short, and orientations are cheaper as states.
const MAX_GOALS: usize = 64;

pub(crate) struct Finish {
    /// Each goal, and the chance to finish on it in each orientation.
    pub(super) goals: Vec<(Position, ByTurn)>,
    /// It is the mean score if every game finishes.
    pub(super) score: Score,
}

/// Solves a complete chain from whose start a game can finish, unless it is too large.
pub(crate) fn solve(
    chain: &Chain<'_, Cells<'_>>,
    reporter: &mut Reporter<'_>,
) -> Result<Option<Finish>, Error> {
    let has_ended = |node: usize| chain.nodes[node].has_ended;
    let goals = try_collect((0..chain.len()).filter(|&node| has_ended(node)))?;
    if goals.len() > MAX_GOALS {
        return Ok(None);
    }
    let playing = try_collect((0..chain.len()).filter(|&node| !has_ended(node)))?;
    let can_finish = matrix(chain, &playing, reporter)?.can_leave(reporter)?;
    let nodes = try_collect(
        playing.into_iter().zip(can_finish).filter_map(|(node, can)| can.then_some(node)),
    )?;
    let mut is_lost = try_collect((0..chain.len()).map(|node| !has_ended(node)))?;
    nodes.iter().for_each(|&node| is_lost[node] = false);
    let matrix = matrix(chain, &nodes, reporter)?;
    let most = Cost { products: 4.0 * Cost::MOST.products / 144.0, ..Cost::MOST };
    let Some(plan) = Plan::within(&matrix, most, reporter)? else { return Ok(None) };
    let slot = |from: usize, to: usize| {
        turns(chain, nodes[from]).find(|turn| turn.next == nodes[to]).map_or(0, |turn| turn.g)
    };
    let add_leaks = |row: usize, leaks: &mut [f64]| {
        let lands_on = LANDINGS + usize::from(chain.at(nodes[row]).orientation.is_even());
        for turn in turns(chain, nodes[row]) {
            leaks[12 * lands_on + turn.g] += turn.chance * turn.weight;
            leaks[12 * LOST + turn.g] += turn.chance * f64::from(is_lost[turn.next]);
            if let Ok(goal) = goals.binary_search(&turn.next) {
                leaks[12 * (GOALS + goal) + turn.g] += turn.chance;
            }
        }
    };
    let (mut turned, mut leaked) = (Vec::new(), vec![[0.0; 12]; GOALS + goals.len()]);
    plan.for_each_front::<12>(&matrix, slot, leaked.len(), add_leaks, |mut front| {
        turned.clear();
        turned.try_reserve(12 * front.octets_per_row)?;
        turned.resize(12 * front.octets_per_row, Octet::default());
        for pivot in 0..front.pivots {
            vectorized!(eliminate(&mut front, pivot, &mut turned, &mut leaked));
            reporter.add_work(0, (96 * front.rows.len() / PRODUCTS_PER_WORK) as u64)?;
        }
        Ok(())
    })?;
    let points = BY_RANK.map(|class| chain.on.points(class[0]));
    let mut score = Score::default();
    for (weight, points) in leaked[LANDINGS..LOST].as_flattened().iter().zip(points.as_flattened())
    {
        score.add(weight * points, weight * points.abs());
    }
    let cells = goals.iter().map(|&node| chain.end(node).0);
    Ok(Some(Finish { goals: cells.zip(leaked.drain(GOALS..)).collect(), score }))
}

/// Takes the row `pivot` out of the later ones. If there are none, it writes what has `leaked` from that
/// row in all its visits.
#[inline(always)]
fn eliminate(
    front: &mut FrontalMatrix<'_>,
    pivot: usize,
    turned: &mut [Octet],
    leaked: &mut [ByTurn],
) {
    let octets = front.octets_per_row;
    let len = front.rows.len() / octets;
    let (own, later) = front.rows[pivot * octets..].split_at_mut(octets);
    let own = &entries(own)[..len + leaked.len()];
    let ways_on = own[pivot + 1..len].iter().chain(&own[len + LOST..]);
    let visits = visits(own[pivot], ways_on.flatten().sum());
    if later.is_empty() {
        leaked.iter_mut().zip(&own[len..]).for_each(|(all, &once)| *all = convolve(visits, once));
    }
    // Row `g` has the ways on from the pivot, for a die that came there turned by `g`.
    for (g, row) in turned.chunks_exact_mut(octets).enumerate() {
        let row = entries(row);
        row[pivot] = [0.0; 12];
        for (entry, onward) in row.iter_mut().zip(own).skip(pivot + 1) {
            for (followed, &rate) in FOLLOWED.iter().zip(onward) {
                entry[usize::from(followed[g])] = rate;
            }
        }
    }
    for row in later.chunks_exact_mut(octets) {
        let entering = entries(row)[pivot];
        if entering != [0.0; 12] {
            let rates = convolve(entering, visits);
            for (&rates, four) in rates.as_chunks().0.iter().zip(turned.chunks_exact(4 * octets)) {
                add_four(&mut row[12 * (pivot + 1) / 8..], rates, four);
            }
        }
    }
}

#[inline(always)]
fn entries(row: &mut [Octet]) -> &mut [ByTurn] {
    bytemuck::cast_slice_mut(row).as_chunks_mut().0
}

/// The rates of one way and then another.
#[inline(always)]
fn convolve(first: ByTurn, second: ByTurn) -> ByTurn {
    let mut both = [0.0; 12];
    for (followed, later) in FOLLOWED.iter().zip(second) {
        followed.iter().zip(first).for_each(|(&h, rate)| both[usize::from(h)] += rate * later);
    }
    both
}

/// The visits to a cell in each orientation, if a die comes back by `loops` or leaves at the rate `out`.
///
/// That is the series `1 + L + L² + ...`, summed as `(1 + L)(1 + L²)(1 + L⁴)...` and then scaled to its
/// known total. The chance of `L^k` comes from `out`, since it may differ from 1 by less than a rounding error.
fn visits(loops: ByTurn, out: f64) -> ByTurn {
    let scaled = |rates: ByTurn, total: f64| {
        let sum: f64 = rates.iter().sum();
        rates.map(|rate| rate / sum * total)
    };
    let mut sum = std::array::from_fn(|h| f64::from(h == 0));
    let (mut power, mut decay) = (loops, libm::log1p(out / loops.iter().sum::<f64>()));
    while decay > 0.0 && decay < 40.0 {
        power = scaled(power, libm::exp(-decay));
        let more = convolve(sum, power);
        add_multiple(&mut sum, 1.0, &more);
        power = scaled(power, 1.0);
        (power, decay) = (convolve(power, power), 2.0 * decay);
    }
    scaled(sum, out.recip())
}
