//! Every kernel of the picture, with the files that it includes and the constants that it takes from the CPU's.

use super::uniform::{LINES, LIT_VIEW, PIXELS_PER_TEXEL, PRESSURE_VIEW, RAY_SPACING, RAYS_PER_WORKGROUP};
use crate::{
    device::{Kernel, Source, kernel, source},
    liquid::gpu::{BLOCKS, CELL, FIELD, GRID, OUTLINE, PARTICLE, PARTICLES_PER_CELL, POPULATION},
    raster::{daylight, dots, liquid_fields, open_space, rasterizer, spray, texels},
    tint::HAZE,
};

static SHOT: Source = source!("shared/shot", [HAZE, LIT_VIEW, PRESSURE_VIEW, liquid_fields::MAX_LEVEL]);
static SPLATS: Source = source!("shared/splats", []);
static FOAM: Source = source!("shared/foam", []);
static TEXEL: Source = source!("shared/texel", [PIXELS_PER_TEXEL, liquid_fields::SURFACE]);
static COVERS: Source = source!("shared/covers", [open_space::BODY_SOFTNESS]);
static RAYS: Source = source!("shared/rays", [RAY_SPACING, daylight::LEAN]);
static DOTS: Source = source!("shared/dots", [dots::LEAST_RADIUS, dots::MOST_REACH, dots::MOST_TRAIL]);

pub(super) static SPLAT_PARTICLES: Kernel =
    kernel!(fields / splat_particles, [GRID, PARTICLE, POPULATION, SHOT, SPLATS, FOAM], []);
pub(super) static COVER_BODIES: Kernel = kernel!(
    fields / cover_bodies,
    [GRID, PARTICLE, OUTLINE, SHOT, COVERS],
    [liquid_fields::LEVEL_SLOPE, liquid_fields::UNDERLAP]
);
pub(super) static MEASURE_LIQUID: Kernel =
    kernel!(fields / measure_liquid, [GRID, PARTICLE, OUTLINE, FIELD, SHOT, SPLATS, COVERS, TEXEL], []);
pub(super) static BLUR_SURROUNDINGS: Kernel =
    kernel!(fields / blur_surroundings, [GRID, PARTICLE, SHOT], [LINES, liquid_fields::NEAR_REACH]);
pub(super) static FOLLOW_DAYLIGHT: Kernel = kernel!(
    fields / follow_daylight,
    [GRID, CELL, PARTICLE, SHOT, RAYS],
    [PARTICLES_PER_CELL, RAYS_PER_WORKGROUP, daylight::OVERHEAD, texels::BORDER]
);
pub(super) static FIND_SHAPES: Kernel = kernel!(
    fields / find_shapes,
    [GRID, PARTICLE, SHOT, COVERS, TEXEL, RAYS],
    [liquid_fields::MENISCUS, liquid_fields::THIN_GAIN]
);
pub(super) static COLOUR_CHART: Kernel =
    kernel!(fields / colour_chart, [GRID, CELL, BLOCKS, PARTICLE, SHOT, TEXEL], []);

pub(super) static DRAW_SPRAY: Kernel = kernel!(
    dots / draw_spray,
    [GRID, PARTICLE, POPULATION, SHOT, FOAM, TEXEL, DOTS],
    [spray::DROPLET_LEVEL, spray::EXPOSURE, spray::FOAM_LIFE, spray::LONE_LEVEL, spray::PARTICLES_PER_BUBBLE]
);
pub(super) static DRAW_PARTICLES: Kernel =
    kernel!(dots / draw_particles, [GRID, PARTICLE, POPULATION, SHOT, DOTS], [rasterizer::DOT_RADIUS]);
