//! The shares of time of a die's orientations, from those of the cells.
//!
//! Take one node of a closed class as its root. The round trips from it turn the die by the rotations of
//! some group, and in the long run by each of them equally often. On an open board those are all twelve.
//! In a corridor no round trip turns the die, so it matters how games came into the class.

use super::Located;
use super::cells::{ByTurn, Cells, FOLLOWED, turns};
use super::mixing::{self, Following};
use crate::board::parity::{BY_RANK, rank};
use crate::memory::{try_collect, try_filled, try_push};
use crate::simulate::Error;
use crate::simulate::exact::chain::Chain;
use crate::simulate::exact::linear::add_multiple;
use crate::simulate::exact::long_run::{Classes, Shares};
use crate::simulate::exact::stepping::ALWAYS_LISTED;
use crate::simulate::progress::Reporter;
use crate::simulate::stepper::Stepper;
use crate::simulate::walk::Pose;

/// The mark of a node that no path has reached yet.
const UNSEEN: u8 = u8::MAX;
/// A bit for each of the twelve turns.
const ALL_TURNS: u16 = 0xFFF;

/// A node with a share of the time.
struct Stay {
    at: Pose,
    share: f64,
    class: u32,
    from_root: u8,
}

/// It is `None` if the die's orientations must be states after all.
pub(crate) fn solve(
    mut chain: Chain<'_, Cells<'_>>,
    max_work: u64,
    reporter: &mut Reporter<'_>,
) -> Result<Option<Located>, Error> {
    let shares = Shares::of(&mut chain, reporter)?;
    let (from_root, groups) = round_trips(&chain, &shares.classes, reporter)?;
    let Some(mut at_roots) = entries(&mut chain, &shares, &from_root, &groups, max_work, reporter)?
    else {
        return Ok(None);
    };
    for (chances, &group) in at_roots.iter_mut().zip(&groups) {
        *chances = averaged(chances, group);
    }
    let mut stays = try_collect((0..chain.len()).filter_map(|node| {
        let (share, class) = (shares.of_nodes[node], shares.classes.of_node(node)? as u32);
        (share > 0.0).then(|| Stay { at: chain.at(node), share, class, from_root: from_root[node] })
    }))?;
    // The ends are most of the memory, so nothing else is kept beside them.
    let (outcome, on) = (shares.outcome(&chain), chain.on);
    drop((chain, shares, from_root));
    stays.shrink_to_fit();
    stays.sort_unstable_by_key(|stay| stay.at.place);

    let cells = || stays.chunk_by(|one, other| one.at.place == other.at.place);
    let mut ends = Vec::new();
    ends.try_reserve_exact(12 * cells().count())?;
    for stays in cells() {
        let ((cell, base), mut by_rank) = (on.end(stays[0].at), [0.0; 12]);
        for stay in stays {
            let turned = FOLLOWED[usize::from(stay.from_root)];
            for (h, chance) in turned.into_iter().zip(at_roots[stay.class as usize]) {
                by_rank[rank(BY_RANK[0][usize::from(h)].then(base))] += stay.share * chance;
            }
        }
        let dice = BY_RANK[usize::from(!base.is_even())].into_iter().zip(by_rank);
        ends.extend(
            dice.filter(|&(_, share)| share > 0.0).map(|(die, share)| ((cell, die), share)),
        );
        reporter.add_work(0, 64)?;
    }
    Ok(Some(outcome.with_ends(ends)))
}

/// By node, the turn on one way from its class's root. And by class, a bit for each turn that a round
/// trip from the root can make.
fn round_trips(
    chain: &Chain<'_, Cells<'_>>,
    classes: &Classes,
    reporter: &mut Reporter<'_>,
) -> Result<(Vec<u8>, Vec<u16>), Error> {
    let mut from_root = try_filled(UNSEEN, chain.len())?;
    let (mut groups, mut stack) = (Vec::new(), Vec::new());
    for members in classes.iter() {
        let mut loops = 1;
        from_root[members[0] as usize] = 0;
        try_push(&mut stack, members[0] as usize)?;
        while let Some(node) = stack.pop() {
            for turn in turns(chain, node) {
                let arrival = FOLLOWED[turn.g][usize::from(from_root[node])];
                if from_root[turn.next] == UNSEEN {
                    from_root[turn.next] = arrival;
                    try_push(&mut stack, turn.next)?;
                }
                loops |= 1 << undone(usize::from(arrival), from_root[turn.next]);
            }
            reporter.add_work(0, 32)?;
        }
        try_push(&mut groups, generated(loops))?;
    }
    Ok((from_root, groups))
}

/// The turn that `g` makes into `h`.
fn undone(h: usize, g: u8) -> usize {
    rank(BY_RANK[0][h].then(BY_RANK[0][usize::from(g)].inverse()))
}

fn members(set: u16) -> impl Iterator<Item = usize> + Clone {
    (0..12).filter(move |turn| set >> turn & 1 == 1)
}

/// All products of the turns in `set`.
fn generated(set: u16) -> u16 {
    let products = members(set).flat_map(|g| members(set).map(move |h| FOLLOWED[g][h]));
    let larger = products.fold(set, |all, product| all | 1 << product);
    if larger == set { set } else { generated(larger) }
}

/// The chances after a turn that is any one of `group`.
fn averaged(chances: &ByTurn, group: u16) -> ByTurn {
    let mut after = [0.0; 12];
    for g in members(group) {
        for (&h, chance) in FOLLOWED[g].iter().zip(chances) {
            after[usize::from(h)] += chance / f64::from(group.count_ones());
        }
    }
    after
}

/// By class, how the die of a game that enters it would lie at the root, as far as that matters.
fn entries(
    chain: &mut Chain<'_, Cells<'_>>,
    shares: &Shares,
    from_root: &[u8],
    groups: &[u16],
    max_work: u64,
    reporter: &mut Reporter<'_>,
) -> Result<Option<Vec<ByTurn>>, Error> {
    let classes = &shares.classes;
    if classes.of_node(0).is_some() || groups.iter().all(|&group| group == ALL_TURNS) {
        return Ok(Some(try_filled(std::array::from_fn(|h| f64::from(h == 0)), groups.len())?));
    }
    // On a small board, the orientations are cheap as states, and a rare one then keeps its digits.
    if 12 * chain.len() <= ALWAYS_LISTED {
        return Ok(None);
    }
    let stops = try_collect((0..chain.len()).map(|node| classes.of_node(node).is_some()))?;
    let following = Following::until(&stops, max_work);
    let Some(unmixed) = mixing::follow(chain, &following, reporter)? else { return Ok(None) };
    let mut at_roots = try_filled([1.0 / 12.0; 12], groups.len())?;
    for (node, chances) in unmixed.ends {
        let Some(class) = classes.of_node(node).filter(|&class| shares.entered[class] > 0.0) else {
            continue;
        };
        let mean = chances.iter().sum::<f64>() / 12.0;
        let excess = FOLLOWED[usize::from(from_root[node])]
            .map(|h| (chances[usize::from(h)] - mean) / shares.entered[class]);
        add_multiple(&mut at_roots[class], 1.0, &excess);
    }
    Ok(Some(at_roots))
}
