//! One picture, queued whole.

use super::{
    covers::Covers,
    kernels::{
        BLUR_SURROUNDINGS, COLOUR_CHART, DRAW_PARTICLES, DRAW_SPRAY, FIND_SHAPES, FOLLOW_DAYLIGHT, MEASURE_LIQUID,
        SPLAT_PARTICLES,
    },
    uniform::{LINES, PACKED_WIDTH, PIXELS_PER_TEXEL, RAY_SPACING, RAYS_PER_WORKGROUP, ShotUniform},
};
use crate::{
    Error, World, capture,
    device::Context,
    liquid::gpu::{GpuLiquid, TILE},
    raster::{Dimensions, LiquidView, Shot, rasterizer::foam_step, texels::TexelGrid},
};

/// Bytes.
const WORD: usize = size_of::<u32>();

/// What a picture needs besides its shot.
pub(crate) struct Settings {
    /// The ids of the bodies that are left out, in rising order.
    pub hidden: Vec<u64>,
    /// How dark a droplet's rim is, from 0 to 1.
    pub ink: f32,
}

/// What has been queued.
pub(crate) struct Painted<Typical> {
    /// The texels of the buffer `packed_fields`, and whether their colours are mixed.
    pub fields: Option<(TexelGrid, bool)>,
    /// The pixels from one row to the next of the buffer `dots`.
    pub dots_stride: Option<usize>,
    /// A future of the root mean square of a chart's readings.
    pub typical: Option<Typical>,
}

#[derive(Default)]
pub(crate) struct Picture {
    /// That of the foam.
    time: Option<f64>,
}

impl Picture {
    /// The `liquid` has caught up with its host's `world`.
    pub fn paint(
        &mut self,
        liquid: &mut GpuLiquid,
        world: &World,
        shot: Shot,
        settings: &Settings,
    ) -> Result<Painted<impl Future<Output = Result<f32, Error>> + use<>>, Error> {
        let (frame, mut painted) =
            (capture::frame(world, None), Painted { fields: None, dots_stride: None, typical: None });
        let is_dotted = matches!(shot.view, LiquidView::Dots);
        let grid = shot.grid(Dimensions { size: world.size(), spacing: world.spacing() });
        let Some(grid) = grid.filter(|_| liquid.particle_bound() > 0) else { return Ok(painted) };

        let mut uniform = ShotUniform::new(liquid, (world, &frame), shot, (!is_dotted).then_some(grid));
        (uniform.elapsed, uniform.ink) = (foam_step(&mut self.time, shot.time), settings.ink);
        let (particles, most) = (liquid.particle_workgroups(), liquid.particle_bound());
        let context = &mut liquid.context;
        context.upload("shot", &[uniform])?;
        if !is_dotted {
            context.reserve("foam", WORD * most.next_power_of_two())?;
            Covers::new((world, &frame), grid, shot.lag, &settings.hidden).send(context)?;
            measure(context, &uniform, grid, particles)?;
            painted.fields = Some((grid, uniform.is_mixed()));
        }
        if let LiquidView::Chart(_) = shot.view {
            painted.fields = Some((grid, false));
            painted.typical = Some(colour_chart(context, &uniform, grid)?);
        } else {
            let stride = uniform.dots_stride as usize;
            context.reserve("dots", WORD * stride * shot.size[1])?;
            context.clear("dots");
            context.run(if is_dotted { &DRAW_PARTICLES } else { &DRAW_SPRAY }, particles);
            painted.dots_stride = Some(stride);
        }
        context.submit();
        Ok(painted)
    }
}

fn tiles_of(grid: TexelGrid) -> [usize; 2] {
    [grid.columns(), grid.rows()].map(|count| count.div_ceil(TILE))
}

/// Makes the fields, from so many workgroups of `particles`.
fn measure(context: &mut Context, uniform: &ShotUniform, grid: TexelGrid, particles: [usize; 2]) -> Result<(), Error> {
    let rays = uniform.ray_count as usize;
    let buffers = [
        ("splats", uniform.splat_planes() * grid.count()),
        ("texels", 4 * grid.count()),
        ("surroundings", 4 * grid.count()),
        ("daylight", rays * (grid.rows().div_ceil(RAY_SPACING) + 1)),
        ("packed_fields", (PIXELS_PER_TEXEL * grid.count()).next_multiple_of(PACKED_WIDTH)),
    ];
    buffers.into_iter().try_for_each(|(name, words)| context.reserve(name, WORD * words))?;
    context.clear("splats");
    context.run(&SPLAT_PARTICLES, particles);
    context.run(&MEASURE_LIQUID, tiles_of(grid));
    for (axis, lines) in [grid.rows(), grid.columns()].into_iter().enumerate() {
        context.run_with(&BLUR_SURROUNDINGS, [lines.div_ceil(LINES), 1], axis);
    }
    context.run(&FOLLOW_DAYLIGHT, [rays.div_ceil(RAYS_PER_WORKGROUP), 1]);
    context.run(&FIND_SHAPES, tiles_of(grid));
    Ok(())
}

/// Gives the fields the colours of a chart, and sends for the root mean square of its readings.
fn colour_chart(
    context: &mut Context,
    uniform: &ShotUniform,
    grid: TexelGrid,
) -> Result<impl Future<Output = Result<f32, Error>> + use<>, Error> {
    let stride = uniform.sample_stride as usize;
    let bytes = size_of::<[f32; 2]>() * grid.columns().div_ceil(stride) * grid.rows().div_ceil(stride);
    context.reserve("chart_samples", bytes)?;
    context.run(&COLOUR_CHART, tiles_of(grid));
    let words = context.read(&[("chart_samples", 0..bytes)]);
    Ok(async {
        let words = words.await?;
        let sum = |lane: usize| bytemuck::cast_slice::<_, [f32; 2]>(&words).iter().map(|pair| pair[lane]).sum::<f32>();
        Ok((sum(0) / sum(1).max(1.0)).sqrt())
    })
}
