//! What the picture's kernels are told. `kernels/shared/shot.wgsl` has the same layouts.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use wide::f32x4;

use crate::{
    Material, World, limits,
    liquid::gpu::GpuLiquid,
    raster::{
        Chart, Dimensions, Finish, Frame, LiquidView, Quantity, Shot, blur, daylight, dots, liquid_fields, projection,
        texels::TexelGrid,
    },
};

/// Of the image that the fields are packed into. Its rows hold whole texels, and are as aligned as a copy needs.
pub(crate) const PACKED_WIDTH: usize = 1920;
pub(super) const PIXELS_PER_TEXEL: usize = 5;

/// Pixels. WebGPU copies only rows that start at multiples of 256 bytes.
const ROW_ALIGNMENT: usize = 64;

/// Texels between the rays of daylight, and between the samples along each. The CPU's shadows spread as far in 100 rows.
pub(super) const RAY_SPACING: usize = 4;
pub(super) const RAYS_PER_WORKGROUP: usize = 64;

/// Rows or columns in one workgroup of the blur.
pub(super) const LINES: usize = 8;

/// About how many readings of a chart come back to the host, for the range of its legend.
const CHART_SAMPLES: usize = 4096;

/// The views that a kernel has to tell from the others.
pub(super) const LIT_VIEW: u32 = 1;
pub(super) const PRESSURE_VIEW: u32 = 2;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Projection {
    /// The point of the world at place zero.
    anchor: Vec2,
    size: [u32; 2],
    per_metre: f32,
    padding: [u32; 3],
}

impl Projection {
    fn new(projection::Projection { anchor, per_metre, .. }: projection::Projection, size: [usize; 2]) -> Self {
        Self { anchor, size: size.map(|side| side as u32), per_metre, padding: [0; 3] }
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Style {
    finish: Finish,
    foaminess: f32,
    is_uncoloured: u32,
    padding: [u32; 2],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct ShotUniform {
    /// Onto the fields, and onto the image of the dots.
    texels: Projection,
    pixels: Projection,
    /// Seconds: how long before the last step the picture is, and how long after the last picture.
    lag: f32,
    pub elapsed: f32,
    /// The inverse of the speed that looks fast.
    per_speed: f32,
    /// These three are in texels: a particle's area, the reach of "far around", and the light that liquid takes in one.
    area: f32,
    far_reach: f32,
    absorption: f32,
    view: u32,
    is_best: u32,
    /// The reading at the end of a chart's legend.
    range: f32,
    pascals_per_unit: f32,
    /// Texels between those whose readings come back.
    pub sample_stride: u32,
    /// How dark a droplet's rim is, from 0 to 1.
    pub ink: f32,
    /// A bit for each that any particle may be of.
    materials: u32,
    has_dye: u32,
    pub ray_count: u32,
    /// Pixels from one row of the dots' image to the next.
    pub dots_stride: u32,
    blur: f32x4,
    dye_blur: f32x4,
    /// The colours of a chart, or of the particles' speeds.
    ramp: [f32x4; 5],
    styles: [Style; limits::MATERIALS],
}

impl ShotUniform {
    /// `frame` is that of the host's `world`. Without a `grid`, it serves only the dots.
    pub fn new(liquid: &GpuLiquid, (world, frame): (&World, &Frame), shot: Shot, grid: Option<TexelGrid>) -> Self {
        let dimensions = Dimensions { size: world.size(), spacing: world.spacing() };
        let mut uniform = Self {
            pixels: Projection::new(shot.projection(), shot.size),
            lag: shot.lag,
            per_speed: dimensions.reference_speed().recip(),
            is_best: shot.has_sharp_dye.into(),
            pascals_per_unit: liquid.pascals_per_unit(&world.solids),
            has_dye: liquid.may_hold_dye().into(),
            dots_stride: shot.size[0].next_multiple_of(ROW_ALIGNMENT) as u32,
            blur: weights(blur::BINOMIAL),
            dye_blur: weights(if shot.has_sharp_dye { blur::PEAKED } else { blur::BINOMIAL }),
            ramp: dots::RAMP,
            ..Self::zeroed()
        };
        for (index, (own, particles)) in uniform.styles.iter_mut().zip(&frame.materials).enumerate() {
            let (finish, is_uncoloured) = (particles.style.finish, particles.style.is_uncoloured as u32);
            *own = Style { finish, foaminess: finish.foaminess(), is_uncoloured, padding: [0; 2] };
            uniform.materials |= u32::from(liquid.may_hold(Material::from_index(index))) << index;
        }
        match shot.view {
            LiquidView::Lit => uniform.view = LIT_VIEW,
            LiquidView::Chart(Chart { quantity, range }) => {
                uniform.view = if matches!(quantity, Quantity::Pressure) { PRESSURE_VIEW } else { 0 };
                (uniform.range, uniform.ramp) = (range, *Chart::ramp(quantity));
            }
            LiquidView::Flat | LiquidView::Dots => {}
        }
        grid.map_or(uniform, |grid| uniform.with_grid(dimensions, grid))
    }

    fn with_grid(self, world: Dimensions, grid: TexelGrid) -> Self {
        let (columns, rows) = (grid.columns(), grid.rows());
        let width = columns as f32 + daylight::LEAN * rows as f32;
        Self {
            texels: Projection::new(grid.projection(self.lag), [columns, rows]),
            area: (world.spacing / grid.texel).powi(2) as f32,
            far_reach: liquid_fields::far_reach(world, grid),
            absorption: daylight::absorption(grid, world.unit()),
            sample_stride: (grid.count() / CHART_SAMPLES).isqrt() as u32 + 1,
            // The spline reaches past the rays at either side.
            ray_count: (width / RAY_SPACING as f32) as u32 + 4,
            ..self
        }
    }

    /// Whether the liquid has several materials or any dye.
    pub fn is_mixed(&self) -> bool {
        self.materials.count_ones() > 1 || self.has_dye != 0
    }

    /// As `kernels/shared/splats.wgsl` lays them out.
    pub fn splat_planes(&self) -> usize {
        let materials = self.materials.count_ones();
        (2 + 2 * self.has_dye + if materials > 1 { materials.div_ceil(2) } else { 0 }) as usize
    }
}

fn weights([middle, inner, outer]: blur::Kernel) -> f32x4 {
    f32x4::new([middle, inner, outer, 0.0])
}
