//! A table or a walk as the shaders take it: data, parameters, and the constants that specialise them.

use std::ops::Range;

use bytemuck::Zeroable;

use super::params::Params;
use crate::automaton::StateNumber;
use crate::automaton::table::Table;
use crate::board::Position;
use crate::group::{Face, Roll, Rotation};
use crate::simulate::draw::moves::Thresholds;
use crate::simulate::draw::policy::Limits;
use crate::simulate::draw::seed::Key;
use crate::simulate::engines::plan::Plan;
use crate::simulate::engines::table::multistep::{MultiStep, SPANS};
use crate::simulate::stepper::Stepper;
use crate::simulate::walk::{FINISH, OPEN, Pose, TOPS, Walk};
use crate::simulate::{Error, Gpu, Policy};

/// The slots of a workgroup's cache for ends, lengths and scores, and the bytes of each.
const SLOTS: u32 = 3 * 256;
const SLOT_BYTES: u32 = 8;
/// The further slots of a run that needs them only for its progress.
const FEW_SLOTS: u32 = 16;
const THRESHOLD_BYTES: u32 = 256;

/// What the shaders can play on.
pub(crate) trait OnGpu: Stepper<End: Ord + std::hash::Hash> {
    /// The keys that the ends of one place take.
    const KEYS_PER_PLACE: u32;

    /// The end at a row or a place, with one of its keys.
    fn end_at(&self, place: u32, key: u32) -> Self::End;
}

impl OnGpu for Table {
    const KEYS_PER_PLACE: u32 = 1;

    fn end_at(&self, state: u32, _key: u32) -> StateNumber {
        StateNumber(state)
    }
}

impl OnGpu for Walk {
    const KEYS_PER_PLACE: u32 = 24;

    fn end_at(&self, place: u32, key: u32) -> (Position, Rotation) {
        let orientation = Rotation::from_index_saturating(key as u8);
        self.end(Pose { place, orientation, ..self.start() })
    }
}

pub(super) struct Program {
    /// The shader that makes the moves.
    pub(super) stepper: &'static str,
    /// WGSL that declares the constants.
    pub(super) constants: String,
    pub(super) data: Vec<u32>,
    pub(super) params: Params,
    /// The places on which games can end.
    pub(super) places: Range<u64>,
    pub(super) has_losses: bool,
}

impl Program {
    pub(super) fn of_table(
        gpu: &Gpu,
        table: &Table,
        policy: Option<&Policy>,
        plan: &Plan<'_>,
    ) -> Result<Self, Error> {
        let mut program =
            Self::new(include_str!("shaders/table.wgsl"), table, plan, policy.is_some())?;
        let small = match policy.is_some() || plan.tracking.is_asked() {
            true => None,
            false => small_table(gpu, table)?,
        };
        let (span, entries) = small.unwrap_or((0, vec![0]));
        program.declare("SPAN", format!("{span}u"));
        program.add_small_table(gpu, plan, entries)?;
        program.declare("HAS_DIE", false);
        program.params.start = table.start.row() as u32;
        program.params.states = table.goals.len() as u32;
        program.params.width = table.width as u32;
        program.params.moves_at = program.append(table.edges.iter().map(|edge| edge.bits()))?;
        program.params.gains_at =
            program.append(bytemuck::cast_slice(&table.scores).iter().copied())?;
        if let Some(Limits { limits, stride, .. }) = policy.map(Limits::new).transpose()? {
            program.params.limits_at =
                program.append(limits.into_iter().map(i32::cast_unsigned))?;
            program.params.limits_stride = stride as u32;
        }
        program.places = 0..table.goals.len() as u64;
        program.has_losses = table.scores.iter().any(|&score| score < 0);
        Ok(program)
    }

    pub(super) fn of_walk(gpu: &Gpu, walk: &Walk, plan: &Plan<'_>) -> Result<Self, Error> {
        let mut program = Self::new(include_str!("shaders/walk.wgsl"), walk, plan, false)?;
        program.declare("SPAN", "0u");
        program.add_small_table(gpu, plan, dice_table(walk))?;
        program.declare("HAS_DIE", true);
        program.declare("HAS_BYTE_POINTS", walk.points.iter().all(|&p| i8::try_from(p).is_ok()));
        program.declare("HAS_MULTIPLIERS", !walk.multipliers.is_empty());
        program.params.start = walk.start;
        program.params.start_tops = walk.start().tops.into();
        let tile = |&tile: &u8| u32::from((tile | walk.anywhere) & (TOPS | FINISH)) << 8;
        program.params.moves_at = program.append(walk.tiles.iter().map(tile))?;
        program.params.gains_at = program.append(walk.multipliers.iter().copied())?;
        let (start, reach) = (u64::from(walk.start), plan.steps.saturating_mul(walk.stride.into()));
        let last = start.saturating_add(reach).min(walk.tiles.len() as u64 - 1);
        program.places = start.saturating_sub(reach)..last + 1;
        program.has_losses = walk.points.iter().any(|&points| points < 0);
        Ok(program)
    }

    fn new(
        stepper: &'static str,
        on: &impl Stepper,
        plan: &Plan<'_>,
        has_policy: bool,
    ) -> Result<Self, Error> {
        let (draw, tracking, largest) = (&plan.draw, &plan.tracking, on.largest_score());
        let params = Params {
            key: Key::new(draw.seed).counter(0),
            steps: plan.steps,
            every: tracking.series.map_or(0, |(every, _)| every),
            ..Params::zeroed()
        };
        let (constants, data) = (String::new(), Vec::new());
        let mut program =
            Self { stepper, constants, data, params, places: 0..0, has_losses: false };
        let mut rows: [Thresholds; 16] = Default::default();
        let kind = match draw.thresholds() {
            _ if has_policy => "BY_POLICY",
            _ if draw.redraws() => {
                rows = draw.redrawn_thresholds();
                "BY_BLOCKED_ROLLS"
            }
            Some(table) => {
                rows[..4].copy_from_slice(&table.after);
                rows[4] = table.first;
                program.params.thresholds[..3].copy_from_slice(&table.first);
                if draw.never_reverses { "BY_LAST_MOVE" } else { "WEIGHTED" }
            }
            None => "UNIFORM",
        };
        program.append(rows.map(|[a, b, c]| [a, b, c, 0]).as_flattened().iter().copied())?;
        program.declare("DRAW", kind);
        program.declare("CAN_END", on.may_end());
        program.declare("IS_SCORED", largest > 0);
        program.declare("WIDE_SCORES", largest.saturating_mul(plan.steps) > i32::MAX as u64);
        program.declare("SCORES_EACH_STEP", largest >= 1 << 26 || tracking.series.is_some());
        program.declare("COUNTS_VISITS", tracking.counts_visits);
        program.declare("HAS_SERIES", tracking.series.is_some());
        Ok(program)
    }

    fn declare(&mut self, name: &str, value: impl std::fmt::Display) {
        self.constants += &format!("const {name} = {value};\n");
    }

    /// Adds to the data, and gives where the `words` begin.
    fn append(&mut self, words: impl ExactSizeIterator<Item = u32>) -> Result<u32, Error> {
        let first = self.data.len();
        u32::try_from(first + words.len()).map_err(|_| Error::DeviceOutOfMemory)?;
        self.data.try_reserve_exact(words.len())?;
        self.data.extend(words);
        Ok(first as u32)
    }

    /// Visits and a series get what the table leaves of a workgroup's memory, up to a point.
    fn add_small_table(
        &mut self,
        gpu: &Gpu,
        plan: &Plan<'_>,
        entries: Vec<u32>,
    ) -> Result<(), Error> {
        let spare = room_for_table(gpu).saturating_sub(4 * entries.len() as u32) / SLOT_BYTES;
        let wanted = if plan.tracking.is_asked() { 2048 } else { 0 };
        let slots: u32 = 1 << spare.min(wanted).max(FEW_SLOTS).ilog2();
        self.declare("OTHER_SLOTS", format!("{slots}u"));
        self.declare("SMALL_LEN", format!("{}u", entries.len()));
        self.append(entries.into_iter()).map(drop)
    }
}

/// In bytes. More than 32 KiB in all would leave too few workgroups on a core at a time.
fn room_for_table(gpu: &Gpu) -> u32 {
    let all = gpu.limits.max_compute_workgroup_storage_size.min(32 << 10);
    all.saturating_sub((SLOTS + FEW_SLOTS) * SLOT_BYTES + THRESHOLD_BYTES)
}

/// The most moves a look-up that fit a workgroup's memory, and their entries.
fn small_table(gpu: &Gpu, table: &Table) -> Result<Option<(usize, Vec<u32>)>, Error> {
    for span in SPANS {
        if (4 * table.len()) << (2 * span) <= room_for_table(gpu) as usize
            && let Some(multistep) = MultiStep::new(table, span)?
        {
            let entry = |&entry: &i32| {
                let at = table.at(entry as usize & 0xFFFF);
                entry as u32 & !0xFFFF
                    | u32::from(at.has_ended()) << 15
                    | (at.row() << (2 * span)) as u32
            };
            return Ok(Some((span, multistep.entries.iter().map(entry).collect())));
        }
    }
    Ok(None)
}

/// The small table of `walk.wgsl`.
fn dice_table(walk: &Walk) -> Vec<u32> {
    let entry = |before: Rotation, roll: Roll| {
        let after = before.roll(roll);
        let flags = walk.flags[after.slot()];
        let shown = if walk.matches_before { walk.flags[before.slot()] } else { flags };
        let to_enter = if flags & OPEN == 0 { 0 } else { shown & TOPS };
        let points = walk.points[after.slot()] as u8;
        u32::from_le_bytes([4 * after.index(), to_enter | flags & FINISH, flags & TOPS, points])
    };
    let rolls =
        Rotation::ALL.into_iter().flat_map(|before| Roll::ALL.map(|roll| entry(before, roll)));
    let tops = Rotation::ALL.map(|orientation| orientation.face_at(Face::Top) as u32);
    rolls.chain(walk.points.map(i32::cast_unsigned)).chain(tops).chain(walk.offsets()).collect()
}
