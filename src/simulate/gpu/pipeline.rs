//! Putting a shader together from its files, and compiling it.

use wgpu::{BindGroupLayoutEntry, BufferBindingType, ComputePipeline};

use super::buffers::Pages;
use super::params::GROUP;
use super::program::Program;
use crate::simulate::{Error, Gpu};

const SHARED: &str = concat!(
    include_str!("shaders/game.wgsl"),
    include_str!("shaders/draw.wgsl"),
    include_str!("shaders/tally.wgsl"),
    include_str!("shaders/play.wgsl"),
);
/// The parameters, the saved games and the spill. The pages of the counters and of the data follow.
pub(super) const FIXED_BINDINGS: usize = 3;

pub(super) fn compile(
    gpu: &Gpu,
    program: &Program,
    counters: &Pages,
    data: &Pages,
) -> Result<ComputePipeline, Error> {
    let first_data = FIXED_BINDINGS + counters.buffers.len();
    let (counter_pages, add) = counters.wgsl(
        FIXED_BINDINGS,
        |page| format!("var<storage, read_write> counters_{page}: array<atomic<u32>>"),
        |page, index| format!("atomicAdd(&counters_{page}[{index}], amount)"),
    );
    let (data_pages, load) = data.wgsl(
        first_data,
        |page| format!("var<storage> data_{page}: array<u32>"),
        |page, index| format!("data_{page}[{index}]"),
    );
    let wide = match gpu.has_wide_integers {
        true => include_str!("shaders/wide_native.wgsl"),
        false => include_str!("shaders/wide_pairs.wgsl"),
    };
    let Program { constants, stepper, .. } = program;
    let source = format!(
        "const GROUP = {GROUP}u;\n{constants}{counter_pages}{data_pages}\
        fn add_to_word(index: u32, amount: u32) -> u32 {{ {add} }}\n\
        fn data(index: u32) -> u32 {{ {load} }}\n\
        {wide}{stepper}{SHARED}"
    );
    let bindings = (0..first_data + data.buffers.len()).map(|binding| {
        let ty = match binding {
            0 => BufferBindingType::Uniform,
            _ => BufferBindingType::Storage { read_only: binding >= first_data },
        };
        BindGroupLayoutEntry {
            binding: binding as u32,
            visibility: wgpu::ShaderStages::COMPUTE,
            ty: wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None },
            count: None,
        }
    });
    gpu.pipeline(source, |source| build(&gpu.device, source, &bindings.collect::<Vec<_>>()))
}

fn build(device: &wgpu::Device, source: &str, entries: &[BindGroupLayoutEntry]) -> ComputePipeline {
    let source = wgpu::ShaderSource::Wgsl(source.into());
    let module = device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    let group =
        device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries });
    let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        bind_group_layouts: &[Some(&group)],
        ..Default::default()
    });
    device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: Some(&layout),
        module: &module,
        entry_point: None,
        // The shader fills its workgroup memory with all threads, where wgpu may do so with one.
        compilation_options: wgpu::PipelineCompilationOptions {
            zero_initialize_workgroup_memory: false,
            ..Default::default()
        },
        cache: None,
    })
}
