//! The closed classes of a chain: sets of nodes that all lead to each other, and to no others.
//!
//! They are the strongly connected components that no move leaves, which Tarjan's search finds.

use crate::memory::{try_extend, try_filled, try_push};
use crate::simulate::Error;
use crate::simulate::exact::chain::Chain;
use crate::simulate::progress::Reporter;
use crate::simulate::stepper::Stepper;

/// The class of a node that games leave for good.
const TRANSIENT: u32 = u32::MAX;
/// The marks of a node that the search has not met, and of one whose component is known.
const UNSEEN: u32 = 0;
const DONE: u32 = u32::MAX;

pub(crate) struct Classes {
    /// By node.
    classes: Vec<u32>,
    /// Class after class, each in rising order.
    members: Vec<u32>,
    /// Where each class's members begin, and where the last end.
    starts: Vec<u32>,
}

/// A node on the path of the search.
struct Frame {
    node: u32,
    /// How many of its moves have been followed.
    moves: u32,
    /// The least mark of a waiting node that it is known to lead to.
    lowest: u32,
}

impl Classes {
    /// The classes of a complete chain.
    pub(super) fn of<S: Stepper>(
        chain: &Chain<'_, S>,
        reporter: &mut Reporter<'_>,
    ) -> Result<Self, Error> {
        let classes = try_filled(TRANSIENT, chain.len())?;
        let mut found = Self { classes, members: Vec::new(), starts: vec![0] };
        // For a node that waits for its component, one more than its place among those.
        let mut marks = try_filled(UNSEEN, chain.len())?;
        marks[0] = 1;
        let (mut waiting, mut path) = (vec![0], vec![Frame { node: 0, moves: 0, lowest: 1 }]);
        while let Some(frame) = path.last_mut() {
            reporter.add_work(0, 8)?;
            if let Some(&next) = chain.targets(frame.node as usize).get(frame.moves as usize) {
                frame.moves += 1;
                if marks[next as usize] == UNSEEN {
                    try_push(&mut waiting, next)?;
                    marks[next as usize] = waiting.len() as u32;
                    try_push(
                        &mut path,
                        Frame { node: next, moves: 0, lowest: waiting.len() as u32 },
                    )?;
                } else {
                    frame.lowest = frame.lowest.min(marks[next as usize]);
                }
                continue;
            }
            let Frame { node, lowest, .. } = *frame;
            path.pop();
            if lowest == marks[node as usize] {
                let component = &mut waiting[lowest as usize - 1..];
                let mut targets = component.iter().flat_map(|&node| chain.targets(node as usize));
                if targets.all(|&next| marks[next as usize] != DONE) {
                    found.add(component)?;
                }
                waiting.drain(lowest as usize - 1..).for_each(|node| marks[node as usize] = DONE);
            } else if let Some(parent) = path.last_mut() {
                parent.lowest = parent.lowest.min(lowest);
            }
        }
        Ok(found)
    }

    fn add(&mut self, members: &mut [u32]) -> Result<(), Error> {
        members.sort_unstable();
        let class = self.len() as u32;
        members.iter().for_each(|&node| self.classes[node as usize] = class);
        try_extend(&mut self.members, members)?;
        Ok(try_push(&mut self.starts, self.members.len() as u32)?)
    }

    pub(crate) const fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// The class of `node`, unless games leave it for good.
    pub(crate) fn of_node(&self, node: usize) -> Option<usize> {
        Some(self.classes[node]).filter(|&class| class != TRANSIENT).map(|class| class as usize)
    }

    /// The members of each class in turn.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &[u32]> {
        self.starts.windows(2).map(|ends| &self.members[ends[0] as usize..ends[1] as usize])
    }
}
