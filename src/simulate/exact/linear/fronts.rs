//! The multifrontal plan of an elimination, after Duff and Reid.
//!
//! A front is a small dense matrix: some rows to eliminate, and the later rows that they touch. What is
//! left of it is added into the front of its parent. The plan knows which entries there are, and nothing
//! of their values, so numbers and elements of a group algebra share it.

use super::dissection::{Group, dissect};
use super::matrix::{Matrix, Side};
use super::sums::{Octet, add_multiple};
use crate::memory::{try_collect, try_extend, try_filled, try_push};
use crate::simulate::Error;
use crate::simulate::progress::Reporter;

/// Up to so many multiplications for each row, a band takes less time than finding a better order.
const NARROW_BAND: f64 = 2500.0;
/// The rows of a band that are eliminated in one front.
const BAND_GROUP: usize = 8;

/// The memory and the time that an elimination takes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cost {
    pub(crate) entries: f64,
    pub(crate) products: f64,
}

impl Cost {
    /// The most that any elimination may take: 1 GiB, and some seconds.
    pub(crate) const MOST: Self =
        Self { entries: (1 << 27) as f64, products: (1_u64 << 35) as f64 };

    const fn is_within(self, most: Self) -> bool {
        self.entries <= most.entries && self.products <= most.products
    }

    /// Counts a row that touches so many `later` ones.
    const fn add_row(&mut self, later: usize) {
        self.entries += (2 * later + 1) as f64;
        self.products += (later * later) as f64;
    }
}

/// A rank is a row's place in the order of elimination.
pub(crate) struct Plan {
    /// By rank.
    pub(super) rows: Vec<u32>,
    /// By row.
    ranks: Vec<u32>,
    groups: Vec<Group>,
    /// The ranks of each front in turn, rising, so that those to eliminate come first.
    members: Vec<u32>,
    /// Where each front's members begin, and where the last end.
    starts: Vec<usize>,
    pub(crate) cost: Cost,
}

/// The dense matrix of a front: a row for each member, with an entry for each member and then for each leak.
pub(crate) struct FrontalMatrix<'a> {
    pub(crate) rows: &'a mut [Octet],
    pub(crate) octets_per_row: usize,
    /// How many rows, from the first, to eliminate.
    pub(crate) pivots: usize,
}

impl Plan {
    /// A plan that costs no more than `most`, if one is found. It eliminates row 0 last.
    pub(crate) fn within(
        matrix: &Matrix,
        most: Cost,
        reporter: &mut Reporter<'_>,
    ) -> Result<Option<Self>, Error> {
        matrix.find_columns(reporter)?;
        let (len, band) = (matrix.len(), band_cost(matrix)?);
        // Separators are about as wide as the band. On a square, their fronts take 16 times the cube of that.
        // Walls can make that much less, which is worth finding out before a refusal.
        let width = (band.products / len as f64).sqrt();
        let cubes = if most.products < Cost::MOST.products { 16.0 } else { 2.0 };
        if band.products > NARROW_BAND * len as f64 && cubes * width.powi(3) <= most.products {
            let (rows, groups) = dissect(matrix, reporter)?;
            let most = Cost { products: most.products.min(band.products), ..most };
            if let Some(plan) = Self::new(matrix, rows, groups, most)? {
                return Ok(Some(plan));
            }
        }
        if !band.is_within(most) {
            return Ok(None);
        }
        let groups = (0..len).step_by(BAND_GROUP).map(|first| Group {
            rows: BAND_GROUP.min(len - first),
            children: usize::from(first > 0),
        });
        Self::new(matrix, try_collect((0..len as u32).rev())?, try_collect(groups)?, Cost::MOST)
    }

    fn new(
        matrix: &Matrix,
        rows: Vec<u32>,
        groups: Vec<Group>,
        most: Cost,
    ) -> Result<Option<Self>, Error> {
        let mut ranks = try_filled(0, rows.len())?;
        rows.iter().zip(0..).for_each(|(&row, rank)| ranks[row as usize] = rank);
        let (mut members, mut starts, mut cost) = (Vec::new(), vec![0], Cost::default());
        // Where the later members are, of each front that waits for its parent.
        let mut waiting = Vec::new();
        let (mut front, mut first) = (Vec::new(), 0);
        for group in &groups {
            let end = first + group.rows;
            front.clear();
            for child in waiting.drain(waiting.len() - group.children..) {
                try_extend(&mut front, &members[child])?;
            }
            for (&row, rank) in rows[first..end].iter().zip(first as u32..) {
                try_push(&mut front, rank)?;
                let touched = matrix.neighbours(row as usize).into_iter().flatten();
                let later = touched.map(|&row| ranks[row as usize]).filter(|&r| r >= end as u32);
                later.into_iter().try_for_each(|rank| try_push(&mut front, rank))?;
            }
            front.sort_unstable();
            front.dedup();
            (1..=group.rows).for_each(|done| cost.add_row(front.len() - done));
            if !cost.is_within(most) {
                return Ok(None);
            }
            try_push(&mut waiting, members.len() + group.rows..members.len() + front.len())?;
            try_extend(&mut members, &front)?;
            try_push(&mut starts, members.len())?;
            first = end;
        }
        Ok(Some(Self { rows, ranks, groups, members, starts, cost }))
    }

    /// The members of each front, and how many of them it eliminates.
    pub(super) fn fronts(&self) -> impl DoubleEndedIterator<Item = (&[u32], usize)> {
        let members = self.starts.windows(2).map(|ends| &self.members[ends[0]..ends[1]]);
        members.zip(self.groups.iter().map(|group| group.rows))
    }

    /// Assembles each front in turn, for `eliminate` to work on in place.
    ///
    /// An entry has `SIZE` numbers, and the rate between two rows goes to the one that `slot` names.
    /// `add_leaks` adds a row's own rates to its so many `leaks`.
    pub(crate) fn for_each_front<const SIZE: usize>(
        &self,
        matrix: &Matrix,
        slot: impl Fn(usize, usize) -> usize,
        leaks: usize,
        add_leaks: impl Fn(usize, &mut [f64]),
        mut eliminate: impl FnMut(FrontalMatrix<'_>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        // For each rank, its place in the present front.
        let mut places = try_filled(0, self.rows.len())?;
        // The later members of each front that waits for its parent, and what is left of their rows.
        let (mut waiting, mut left_over) = (Vec::<&[u32]>::new(), Vec::new());
        let (mut rows, mut runs) = (Vec::<Octet>::new(), Vec::new());
        for ((members, pivots), group) in self.fronts().zip(&self.groups) {
            members.iter().zip(0_u32..).for_each(|(&rank, place)| places[rank as usize] = place);
            let place = |rank: u32| places[rank as usize] as usize;
            let used = SIZE * (members.len() + leaks);
            let stride = used.next_multiple_of(8);
            rows.clear();
            rows.try_reserve(members.len() * stride / 8)?;
            rows.resize(members.len() * stride / 8, Octet::default());
            let dense: &mut [f64] = bytemuck::cast_slice_mut(&mut rows);

            for (here, &rank) in members[..pivots].iter().enumerate() {
                let row = self.rows[rank as usize] as usize;
                for (to, rate) in matrix.rows.row(row).filter(|&(to, _)| self.ranks[to] > rank) {
                    dense[here * stride + SIZE * place(self.ranks[to]) + slot(row, to)] += rate;
                }
                let entering = matrix.rates(Side::Columns).row(row);
                for (from, rate) in entering.filter(|&(from, _)| self.ranks[from] > rank) {
                    dense[place(self.ranks[from]) * stride + SIZE * here + slot(from, row)] += rate;
                }
                add_leaks(row, &mut dense[here * stride..][SIZE * members.len()..used]);
            }
            for child in waiting.drain(waiting.len() - group.children..).rev() {
                runs.clear();
                let neighbours = child.chunk_by(|&one, &next| place(one) + 1 == place(next));
                runs.extend(neighbours.map(|run| (SIZE * place(run[0]), SIZE * run.len())));
                runs.push((SIZE * members.len(), SIZE * leaks));
                let start = left_over.len() - child.len() * SIZE * (child.len() + leaks);
                let mut rates = &left_over[start..];
                for &rank in child {
                    for &(column, len) in &runs {
                        add_multiple(
                            &mut dense[place(rank) * stride + column..],
                            1.0,
                            &rates[..len],
                        );
                        rates = &rates[len..];
                    }
                }
                left_over.truncate(start);
            }
            eliminate(FrontalMatrix { rows: &mut rows, octets_per_row: stride / 8, pivots })?;
            for row in bytemuck::cast_slice::<_, f64>(&rows).chunks_exact(stride).skip(pivots) {
                try_extend(&mut left_over, &row[SIZE * pivots..used])?;
            }
            try_push(&mut waiting, &members[pivots..])?;
        }
        Ok(())
    }
}

/// The cost of eliminating from the last row to the first. Rows are in breadth-first order, so a front
/// then holds about one level.
fn band_cost(matrix: &Matrix) -> Result<Cost, Error> {
    // For each row, how many earlier ones join the front when it is eliminated.
    let mut joining = try_filled(0_u32, matrix.len())?;
    for row in 0..matrix.len() {
        let last = matrix.neighbours(row).into_iter().flatten().fold(row as u32, |a, &b| a.max(b));
        joining[last as usize] += 1;
    }
    let (mut cost, mut width) = (Cost::default(), 0);
    for &count in joining.iter().rev() {
        width = width + count as usize - 1;
        cost.add_row(width);
    }
    Ok(cost)
}
