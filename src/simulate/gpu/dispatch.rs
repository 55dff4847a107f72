//! Playing a batch of games in short dispatches, two of which are under way at a time.
//!
//! A desktop resets a device that is busy for two seconds, and a run must hear that it is cancelled. So
//! the legs of a dispatch are doubled or halved until it takes some tens of milliseconds.

use std::ops::Range;
use std::time::{Duration, Instant};

use wgpu::{Buffer, BufferUsages};

use super::buffers::{Download, Pages, binding_limit, buffer, storage};
use super::counters::STATUS_WORDS;
use super::params::{GAME_BYTES, GROUP, Params, Spilled};
use super::pipeline::{self, FIXED_BINDINGS};
use super::program::Program;
use crate::simulate::draw::seed::Key;
use crate::simulate::engines::plan::Plan;
use crate::simulate::engines::workers::count;
use crate::simulate::progress::Reporter;
use crate::simulate::{Error, Gpu};

const SHORT: Duration = Duration::from_millis(20);
const LONG: Duration = Duration::from_millis(80);
const FIRST_LEGS: u32 = 4;
/// A workgroup then makes fewer than 2^32 steps in a dispatch.
const MAX_LEGS: u32 = 1 << 18;
/// Mesa's software driver ends a thread's loops after 65,535 turns in all. A leg takes some hundreds,
/// or with a row at every step some 1,200.
const SOFTWARE_LEGS: [u32; 2] = [128, 32];
/// The most records that one dispatch hands to the host.
const MAX_SPILL: u64 = 1 << 18;
const STATUS_BYTES: u64 = 4 * STATUS_WORDS as u64;
/// The spill's length, up to where its records are aligned.
const SPILL_HEADER: u64 = 8;

/// A compiled program with its buffers.
pub(super) struct Dispatcher {
    pub(super) gpu: Gpu,
    pub(super) counters: Pages,
    pub(super) params: Params,
    pub(super) threads: u32,
    pipeline: wgpu::ComputePipeline,
    bindings: wgpu::BindGroup,
    uniform: Buffer,
    spill: Buffer,
    key: Key,
    max_legs: u32,
}

/// What a dispatch has done.
struct Status {
    /// The threads that have games left, and those of them that played all their legs.
    waiting: u64,
    busy: u64,
    games: u64,
}

impl Dispatcher {
    pub(super) fn new(
        gpu: &Gpu,
        program: &Program,
        counter_words: u32,
        plan: &Plan<'_>,
    ) -> Result<Self, Error> {
        let data_words = program.data.len() as u32;
        let pages = Pages::count(gpu, counter_words) + Pages::count(gpu, data_words);
        if FIXED_BINDINGS as u32 - 1 + pages > gpu.limits.max_storage_buffers_per_shader_stage {
            return Err(Error::DeviceOutOfMemory);
        }
        let threads =
            plan.games.min(gpu.threads().into()).min(binding_limit(gpu) / GAME_BYTES).max(1);
        let capacity = (4 * threads).min(MAX_SPILL).min(binding_limit(gpu) / 64);
        let uniform = buffer(gpu, size_of::<Params>() as u64, BufferUsages::UNIFORM);
        let saved = storage(gpu, threads * GAME_BYTES);
        let spill = storage(gpu, SPILL_HEADER + capacity * size_of::<Spilled>() as u64);
        let (counters, data) = (Pages::new(gpu, counter_words), Pages::new(gpu, data_words));
        data.write(gpu, &program.data)?;
        let pipeline = pipeline::compile(gpu, program, &counters, &data)?;
        let buffers =
            [&uniform, &saved, &spill].into_iter().chain(&counters.buffers).chain(&data.buffers);
        let entries: Vec<_> = (0..)
            .zip(buffers)
            .map(|(binding, buffer)| wgpu::BindGroupEntry {
                binding,
                resource: buffer.as_entire_binding(),
            })
            .collect();
        let layout = &pipeline.get_bind_group_layout(0);
        let bindings = gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout,
            entries: &entries,
        });
        let software_legs = SOFTWARE_LEGS[usize::from(plan.tracking.is_asked())];
        Ok(Self {
            gpu: gpu.clone(),
            counters,
            params: Params { spill_capacity: capacity as u32, ..program.params },
            threads: threads as u32,
            pipeline,
            bindings,
            uniform,
            spill,
            key: Key::new(plan.draw.seed),
            max_legs: if gpu.is_software() { software_legs } else { MAX_LEGS },
        })
    }

    /// Plays `games`, of which there are some and fewer than 2^32 for each thread. `take` gets those that
    /// are spilled.
    pub(super) fn play(
        &self,
        mut params: Params,
        games: Range<u64>,
        reporter: &mut Reporter<'_>,
        mut take: impl FnMut(Spilled) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (all, key) = (count(&games), self.key);
        let threads = all.min(self.threads.into());
        params.threads = threads as u32;
        (params.games_each, params.longer_threads) =
            ((all / threads) as u32, (all % threads) as u32);
        params.first_counter = key.counter(games.start);
        params.counter_stride = key.counter(threads).wrapping_sub(key.counter(0));
        (params.is_first, params.legs) = (1, FIRST_LEGS);

        let size = STATUS_BYTES + self.spill.size();
        let stagings = [(); 2].map(|()| buffer(&self.gpu, size, BufferUsages::MAP_READ));
        let mut current = (self.submit(&params, &stagings[0]), params.legs);
        let mut progress = Progress { steps: params.steps, games: 0, legs: 0, reported: 0 };
        let mut last_done = Instant::now();
        params.is_first = 0;
        for turn in 1.. {
            // A small run is over after one dispatch, and should not wait for a second.
            let submit = |params: &Params| (self.submit(params, &stagings[turn % 2]), params.legs);
            let next = (turn > 1).then(|| submit(&params));
            let (download, legs) = current;
            let status = download.read(&self.gpu, |bytes| self.unpack(bytes, &mut take))?;
            reporter.skip(progress.add(status.games, status.busy * u64::from(legs)));
            reporter.report()?;
            if status.waiting == 0 {
                break;
            }
            match std::mem::replace(&mut last_done, Instant::now()).elapsed() {
                time if time > LONG => params.legs = (legs / 2).max(1),
                // With few threads at work, the time says nothing of a full dispatch.
                time if time < SHORT && 2 * status.busy >= status.waiting => {
                    params.legs = (2 * legs).min(self.max_legs);
                }
                _ => {}
            }
            current = next.unwrap_or_else(|| submit(&params));
        }
        match progress.games == all {
            true => Ok(()),
            false => Err(self.gpu.failed("the driver has dropped games")),
        }
    }

    fn submit<'b>(&self, params: &Params, staging: &'b Buffer) -> Download<'b> {
        let (gpu, status) = (&self.gpu, &self.counters.buffers[0]);
        gpu.queue.write_buffer(&self.uniform, 0, bytemuck::bytes_of(params));
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        encoder.clear_buffer(status, 0, Some(STATUS_BYTES));
        encoder.clear_buffer(&self.spill, 0, Some(SPILL_HEADER));
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.bindings, &[]);
        pass.dispatch_workgroups(params.threads.div_ceil(GROUP), 1, 1);
        drop(pass);
        encoder.copy_buffer_to_buffer(status, 0, staging, 0, STATUS_BYTES);
        encoder.copy_buffer_to_buffer(&self.spill, 0, staging, STATUS_BYTES, self.spill.size());
        Download::submit(gpu, encoder, staging)
    }

    fn unpack(
        &self,
        bytes: &[u8],
        take: &mut impl FnMut(Spilled) -> Result<(), Error>,
    ) -> Result<Status, Error> {
        let (header, records) = bytes.split_at((STATUS_BYTES + SPILL_HEADER) as usize);
        let [_, waiting, busy, games, overflows, cut_loops, spilled]: [u64; 7] =
            bytemuck::pod_read_unaligned(header);
        if cut_loops > 0 {
            return Err(self.gpu.failed("the driver has cut a loop short"));
        }
        if overflows > 0 {
            return Err(Error::ScoreOverflow);
        }
        let records = records.chunks_exact(size_of::<Spilled>()).take(spilled as usize);
        records.map(bytemuck::pod_read_unaligned).try_for_each(take)?;
        Ok(Status { waiting, busy, games })
    }
}

/// The moves that are done, as far as the counts of games and of legs show.
struct Progress {
    steps: u64,
    games: u64,
    legs: u64,
    reported: u128,
}

impl Progress {
    /// Gives how many more moves are done. In the end, each game has counted as all of its steps.
    fn add(&mut self, games: u64, legs: u64) -> u64 {
        (self.games, self.legs) = (self.games + games, self.legs + legs);
        let (steps, legs_per_game) = (u128::from(self.steps), self.steps.div_ceil(32).max(1));
        let by_legs = u128::from(self.legs) * steps / u128::from(legs_per_game);
        let done = by_legs.max(u128::from(self.games) * steps);
        (done - std::mem::replace(&mut self.reported, done)).try_into().unwrap_or(u64::MAX)
    }
}
