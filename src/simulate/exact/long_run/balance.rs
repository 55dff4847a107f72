//! The shares of a reversible class, in linear time.
//!
//! A class is reversible if as many games go from any node to a neighbour as come back:
//! `share(i) P(i, j) = share(j) P(j, i)`. So the first move to each node gives its share, and every other
//! move tests the assumption. Under a drift the shares soon leave the range of a float, so each has an
//! exponent of its own.

use crate::memory::{try_filled, try_push};
use crate::simulate::Error;
use crate::simulate::exact::chain::Chain;
use crate::simulate::progress::Reporter;
use crate::simulate::stepper::Stepper;

/// Two ways to a node may differ by so much of its share. That allows for the rounding on long paths.
const IMBALANCE: f64 = 1e-11;

/// `fraction * 2^exponent`.
#[derive(Clone, Copy, Default)]
struct Scaled {
    fraction: f64,
    exponent: i64,
}

impl Scaled {
    fn times(self, factor: f64) -> Self {
        let (fraction, more) = libm::frexp(self.fraction * factor);
        Self { fraction, exponent: self.exponent + i64::from(more) }
    }

    fn over(self, other: Self) -> f64 {
        let exponent = (self.exponent - other.exponent).clamp(-2000, 2000);
        libm::ldexp(self.fraction / other.fraction, exponent as i32)
    }
}

pub(super) struct Balance {
    /// By node. It is 0 until the node is met.
    weights: Vec<Scaled>,
    queue: Vec<u32>,
}

impl Balance {
    pub(super) fn new(nodes: usize) -> Result<Self, Error> {
        Ok(Self { weights: try_filled(Scaled::default(), nodes)?, queue: Vec::new() })
    }

    /// Gives whether the class of these `members` is reversible, and if so writes their proportions.
    pub(super) fn solve<S: Stepper>(
        &mut self,
        chain: &Chain<'_, S>,
        members: &[u32],
        proportions: &mut [f64],
        reporter: &mut Reporter<'_>,
    ) -> Result<bool, Error> {
        let Self { weights, queue } = self;
        let rate = |from: usize, to: usize| -> f64 {
            chain.moves(from).map(|(next, chance)| chance * f64::from(next == to)).sum()
        };
        let mut heaviest = Scaled { fraction: 0.5, exponent: 0 };
        weights[members[0] as usize] = heaviest;
        queue.clear();
        try_push(queue, members[0])?;
        for place in 0..members.len() {
            let node = queue[place] as usize;
            for (next, _) in chain.moves(node).filter(|&(next, _)| next != node) {
                let back = rate(next, node);
                if back == 0.0 {
                    return Ok(false);
                }
                let weight = weights[node].times(rate(node, next) / back);
                if weights[next].fraction == 0.0 {
                    weights[next] = weight;
                    heaviest = if weight.exponent > heaviest.exponent { weight } else { heaviest };
                    try_push(queue, next as u32)?;
                } else if (weight.over(weights[next]) - 1.0).abs() > IMBALANCE {
                    return Ok(false);
                }
            }
            reporter.add_work(0, 4 * chain.chances.width.pow(2) as u64)?;
        }
        for &node in members {
            proportions[node as usize] = weights[node as usize].over(heaviest);
        }
        Ok(true)
    }
}
