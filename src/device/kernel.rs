//! Kernels: compute shaders that are put together from files of WGSL.
//!
//! A file declares each buffer that it uses on a line of its own, as `var<storage, read> name: …`, with no group or
//! binding. Those are numbered here, and a [`Context`](super::Context) binds its buffer of that name. So the head of a
//! kernel says what it reads and writes. Its entry point has the name of its file.
//!
//! Of a workgroup's own memory, only atomics are sure to start at zero. Metal would clear the rest with a single thread.
//!
//! A constant that the CPU has too stands once, in Rust, and is listed with the file that uses it.

use wgpu::util::DeviceExt;

/// A kernel that declares a uniform of this name is given a small number with each dispatch.
pub(super) const ARGUMENT: &str = "argument";

/// Arguments are below this.
const ARGUMENTS: u32 = 1024;

/// Bytes: WebGPU's default alignment for the offset of a uniform.
pub(super) const ARGUMENT_STRIDE: u32 = 256;

/// One file.
pub(crate) struct Source {
    pub text: &'static str,
    /// The declarations of the constants that it takes from Rust.
    pub constants: fn() -> String,
}

pub(crate) struct Kernel {
    pub name: &'static str,
    /// Its own file is the last.
    pub sources: &'static [&'static Source],
}

/// `source!("folder/file", [CONSTANT, module::OTHER])`, for a file under `kernels`.
macro_rules! source {
    ($file:expr, [$($($part:ident)::+),*]) => {
        $crate::device::Source {
            text: include_str!(concat!("kernels/", $file, ".wgsl")),
            constants: || {
                let constants: &[(&[&str], &dyn std::fmt::Debug)] = &[$((&[$(stringify!($part)),+], &$($part)::+)),*];
                constants.iter().map(|(path, value)| format!("const {} = {value:?};\n", path[path.len() - 1])).collect()
            },
        }
    };
}

/// `kernel!(folder / name, [LIBRARY, …], [CONSTANT, …])`.
macro_rules! kernel {
    ($folder:ident / $name:ident, [$($library:ident),*], $constants:tt) => {
        $crate::device::Kernel {
            name: stringify!($name),
            sources: &[$(&$library,)* &$crate::device::source!(concat!(stringify!($folder), "/", stringify!($name)), $constants)],
        }
    };
}

pub(crate) use {kernel, source};

/// A compiled kernel.
#[derive(Clone)]
pub(super) struct Pipeline {
    pub pipeline: wgpu::ComputePipeline,
    pub layout: wgpu::BindGroupLayout,
    /// Of its buffers, in the order of their bindings.
    pub names: Vec<&'static str>,
}

impl Pipeline {
    pub fn new(device: &wgpu::Device, kernel: &Kernel) -> Self {
        let (mut text, mut names, mut entries) = (String::new(), Vec::new(), Vec::new());
        for source in kernel.sources {
            text += &(source.constants)();
            for line in source.text.lines() {
                if let Some((name, ty)) = declaration(line) {
                    let binding = names.len() as u32;
                    let ty =
                        wgpu::BindingType::Buffer { ty, has_dynamic_offset: name == ARGUMENT, min_binding_size: None };
                    entries.push(wgpu::BindGroupLayoutEntry {
                        binding,
                        visibility: wgpu::ShaderStages::COMPUTE,
                        ty,
                        count: None,
                    });
                    names.push(name);
                    text += &format!("@group(0) @binding({binding}) ");
                }
                text.extend([line, "\n"]);
            }
        }
        let label = Some(kernel.name);
        let zero_initialize_workgroup_memory =
            text.lines().any(|line| line.starts_with("var<workgroup>") && line.contains("atomic"));
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label,
            source: wgpu::ShaderSource::Wgsl(text.into()),
        });
        let layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label, entries: &entries });
        let groups = wgpu::PipelineLayoutDescriptor { label, bind_group_layouts: &[Some(&layout)], immediate_size: 0 };
        let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label,
            layout: Some(&device.create_pipeline_layout(&groups)),
            module: &module,
            entry_point: label,
            compilation_options: wgpu::PipelineCompilationOptions {
                zero_initialize_workgroup_memory,
                ..Default::default()
            },
            cache: None,
        });
        Self { pipeline, layout, names }
    }
}

/// The name and the kind of the buffer that a line declares.
fn declaration(line: &str) -> Option<(&str, wgpu::BufferBindingType)> {
    let (space, rest) = line.strip_prefix("var<")?.split_once("> ")?;
    let kind = match space {
        "uniform" => wgpu::BufferBindingType::Uniform,
        "storage, read" => wgpu::BufferBindingType::Storage { read_only: true },
        "storage, read_write" => wgpu::BufferBindingType::Storage { read_only: false },
        _ => return None,
    };
    Some((rest.split_once(':')?.0, kind))
}

/// Every argument, each at its own offset. WebGPU has no push constants, and this takes no upload for each dispatch.
pub(super) fn argument_table(device: &wgpu::Device) -> wgpu::Buffer {
    let words: Vec<u32> = (0..ARGUMENTS * ARGUMENT_STRIDE).step_by(4).map(|offset| offset / ARGUMENT_STRIDE).collect();
    let (contents, usage) = (bytemuck::cast_slice(&words), wgpu::BufferUsages::UNIFORM);
    device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: Some(ARGUMENT), contents, usage })
}
