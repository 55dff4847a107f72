//! Counting the steps that end on each place.

use std::collections::HashMap;

use hashbrown::DefaultHashBuilder;

use crate::memory::try_zeroed;
use crate::simd::games::GAMES;
use crate::simulate::Error;

/// Two bytes for each place, so that more of them stay in the cache and many threads can have their own.
pub(crate) struct VisitTally {
    /// The low bits of each count. After the places comes one more count for each idle lane.
    counts: Vec<u16>,
    /// How often a count has wrapped. An entry takes 65,536 steps, so there are few.
    wraps: HashMap<u32, u64, DefaultHashBuilder>,
}

impl VisitTally {
    pub(crate) fn new(places: usize) -> Result<Self, Error> {
        Ok(Self { counts: try_zeroed(places + GAMES)?, wraps: HashMap::default() })
    }

    /// The first of [`GAMES`] places whose counts are dropped.
    pub(crate) const fn spare(&self) -> u32 {
        (self.counts.len() - GAMES) as u32
    }

    #[inline(always)]
    pub(crate) fn add_each(&mut self, places: &[u32]) {
        let (counts, wraps) = (&mut self.counts[..], &mut self.wraps);
        let mut add = |place: u32| {
            let count = &mut counts[place as usize];
            *count = count.wrapping_add(1);
            if *count == 0 {
                wrap(wraps, place);
            }
        };
        // Eight at a time, which the compiler writes out in full. They are read before any count is
        // written, since some processors hold a load back until they know where all earlier stores go.
        let (groups, rest) = places.as_chunks::<8>();
        for &group in groups {
            for place in group {
                add(place);
            }
        }
        rest.iter().copied().for_each(add);
    }

    /// Each place that was visited, with some of its count. A place may come twice.
    pub(crate) fn counts(&self) -> impl Iterator<Item = (u32, u64)> {
        let low = (0..).zip(&self.counts).filter(|&(_, &count)| count > 0);
        let high = self.wraps.iter().map(|(&place, &wraps)| (place, wraps << u16::BITS));
        let all = low.map(|(place, &count)| (place, count.into())).chain(high);
        all.filter(|&(place, _)| place < self.spare())
    }
}

#[cold]
fn wrap(wraps: &mut HashMap<u32, u64, DefaultHashBuilder>, place: u32) {
    *wraps.entry(place).or_default() += 1;
}
