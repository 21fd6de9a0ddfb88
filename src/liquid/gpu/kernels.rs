//! Every kernel, with the files that it includes and the constants that it takes from the CPU's code.

use super::{
    bodies,
    selections::NO_QUOTA,
    uniforms::{
        DOUBLE_TILE, DRIFTS, FIRST_DENSITY_ITERATION, HAS_TENSION, IS_MIXED, ITERATIONS, MAX_LEVELS, MAY_BE_SEALED,
        SOLVER_TILE, TILE,
    },
};
use crate::{
    device::{Kernel, Source, kernel, source},
    limits::{MATERIALS, SHAPES, SPEED},
    liquid::{
        grid::layout::PARTICLES_PER_CELL,
        material::{drift, dye, tension, viscosity},
        pressure::{
            body_coupling, chord, damping, density, free_surface, gradient, multigrid, null_space, pcg, projection,
            separating_boundary,
        },
        solid::{body_collision, body_raster, corner_distances, cut_cells, depenetration, facet, particle_collision},
        sources::{fill, inflow},
        transfer::{advection, extrapolation, particle_to_grid, separation, sorting},
    },
    solids,
    tint::MAX_ABSORPTION,
};

pub(crate) static GRID: Source =
    source!("shared/grid", [TILE, MAX_LEVELS, MATERIALS, SHAPES, SPEED, IS_MIXED, HAS_TENSION, DRIFTS, MAY_BE_SEALED]);
pub(crate) static BAND: Source = source!("shared/band", []);
pub(crate) static CELL: Source = source!("shared/cell", [free_surface::HALF_FULL]);
pub(crate) static PARTICLE: Source = source!("shared/particle", [MAX_ABSORPTION]);
pub(crate) static POPULATION: Source = source!("shared/population", []);
pub(crate) static BLOCKS: Source = source!("shared/blocks", [SOLVER_TILE]);
static MIXTURE: Source = source!("shared/mixture", []);
static FACE_UPDATE: Source = source!("shared/face_update", []);
static CENSUS: Source = source!("shared/census", []);
static CANDIDATES: Source = source!("shared/candidates", []);
static SELECTION: Source = source!("shared/selection", [NO_QUOTA]);
static WORKGROUP_SUM: Source = source!("shared/workgroup_sum", []);
static ACCUMULATOR: Source = source!("shared/accumulator", [ITERATIONS, FIRST_DENSITY_ITERATION, pcg::NEGLIGIBLE]);
static SOLVE: Source = source!("shared/solve", []);
static CONVERGENCE: Source = source!("shared/convergence", [projection::RESIDUAL]);
static TILES: Source = source!("shared/solver_tile", []);
static LAPLACIAN: Source = source!("shared/laplacian", []);
static SEALED: Source = source!("shared/sealed", []);
static COMPRESSION: Source = source!("shared/compression", [null_space::COMPRESSED]);
static STENCIL: Source = source!("shared/stencil", []);
static SMOOTHER: Source = source!(
    "shared/smoother",
    [multigrid::GENTLE_JACOBI_WEIGHT, multigrid::STRONG_JACOBI_WEIGHT, multigrid::OVERCORRECTION]
);
static RESTRICTION: Source = source!("shared/restriction", []);
pub(crate) static OUTLINE: Source = source!("shared/outline", []);
static BODY: Source = source!("shared/body", []);
static BODIES: Source = source!("shared/bodies", []);
static BODY_TILES: Source = source!("shared/body_tiles", []);
static FACET: Source = source!("shared/facet", []);
pub(crate) static FIELD: Source = source!("shared/field", []);
static SOLIDS: Source = source!("shared/solids", [solids::CONTACT_DISTANCE, solids::MAX_TURNS, solids::WEDGED]);
static CONTACT: Source = source!("shared/contact", [particle_collision::RESTITUTION_THRESHOLD, cut_cells::SKIN]);
static RINGS: Source =
    source!("shared/rings", [depenetration::FIRST_RADIUS, depenetration::RADIUS_GROWTH, depenetration::DIRECTIONS]);

pub(super) static COUNT_PARTICLES: Kernel = kernel!(particles / count_particles, [GRID, PARTICLE, CENSUS], []);
pub(super) static ALLOT_RUNS: Kernel = kernel!(particles / allot_runs, [GRID, PARTICLE, CENSUS], []);
pub(super) static PLACE_PARTICLES: Kernel =
    kernel!(particles / place_particles, [GRID, PARTICLE, CENSUS], [separation::CLUMP]);
pub(super) static COPY_PARTICLES: Kernel = kernel!(particles / copy_particles, [PARTICLE, POPULATION], []);

pub(super) static PARTICLE_TO_GRID: Kernel = kernel!(
    transfer / particle_to_grid,
    [GRID, BAND, CELL, PARTICLE, FACE_UPDATE],
    [PARTICLES_PER_CELL, particle_to_grid::NEIGHBOUR_WEIGHT]
);
pub(super) static FILL_GHOST_FACES: Kernel = kernel!(
    transfer / fill_ghost_faces,
    [GRID, BAND, CELL, MIXTURE],
    [extrapolation::ALONG_WALL, extrapolation::NO_SLIP_MIRROR, viscosity::NO_SLIP_RATE]
);
pub(super) static ADVECT: Kernel = kernel!(
    transfer / advect,
    [GRID, PARTICLE, POPULATION, FACE_UPDATE, OUTLINE, BODY, BODIES, BODY_TILES, FIELD, SOLIDS, CONTACT],
    [
        advection::THIN_WALL_DISTANCE,
        corner_distances::MAX_DISTANCE,
        particle_collision::MAX_VELOCITY_OVER_TRAVEL,
        particle_collision::REBOUND,
        particle_collision::VELOCITY_ALLOWANCE,
        separation::JITTER,
        sorting::SORT_INTERVAL
    ]
);

pub(super) static DISPLACE_BODIES: Kernel = kernel!(solid / displace_bodies, [GRID, BODY, FACET], [bodies::MAX_LEAD]);
pub(super) static RASTERIZE_BODIES: Kernel = kernel!(
    solid / rasterize_bodies,
    [GRID, CELL, OUTLINE, BODY, BODIES, BODY_TILES, FACET],
    [
        body_raster::BESIDE_WALL,
        body_raster::INFLUENCE,
        body_raster::MIN_GAP_FRACTION,
        body_raster::PACKING_MARGIN,
        body_raster::UNCUT,
        cut_cells::MIN_FACE_FRACTION
    ]
);
pub(super) static COLLIDE_WITH_BODIES: Kernel = kernel!(
    solid / collide_with_bodies,
    [GRID, PARTICLE, POPULATION, OUTLINE, BODY, BODIES, BODY_TILES, FIELD, SOLIDS, CONTACT, RINGS],
    [body_collision::MAX_ROUNDS, depenetration::MAX_RADIUS_IF_SQUEEZED]
);
pub(super) static DEPENETRATE: Kernel = kernel!(
    solid / depenetrate,
    [GRID, PARTICLE, POPULATION, OUTLINE, BODY, BODIES, BODY_TILES, FIELD, SOLIDS, RINGS],
    [depenetration::BAND_DEPTH, depenetration::MAX_RADIUS_IF_COVERED]
);

pub(super) static FIND_FREE_SURFACE: Kernel = kernel!(
    pressure / find_free_surface,
    [GRID, BAND, CELL, MIXTURE, BLOCKS, SEALED, COMPRESSION],
    [
        cut_cells::BOUNDARY_FACE_FRACTION,
        free_surface::CREVICE_VOLUME,
        free_surface::OFF_LEVEL_WEIGHT,
        free_surface::PINHOLE_FILL,
        separating_boundary::OVERFULL
    ]
);
pub(super) static CLOSE_GAPS: Kernel = kernel!(
    pressure / close_gaps,
    [GRID, BAND, CELL, BODY, BODIES, FACET, WORKGROUP_SUM],
    [body_raster::SUBMERGED, facet::MAX_SEAM_OFFSET, facet::MIN_SEAM_ENDS, facet::MIN_SEAM_LENGTH]
);
pub(super) static CLASSIFY_CELLS: Kernel =
    kernel!(pressure / classify_cells, [GRID, BAND, CELL, MIXTURE, BLOCKS], [free_surface::MIN_OVER_HALF]);
pub(super) static ASSEMBLE: Kernel =
    kernel!(pressure / assemble, [GRID, BAND, CELL, BLOCKS, LAPLACIAN], [chord::MAX_AREA_CHANGE]);
pub(super) static SURVEY_COMPARTMENTS: Kernel =
    kernel!(pressure / survey_compartments, [GRID, BAND, CELL, BLOCKS, SEALED], []);
pub(super) static REMOVE_NULL_SPACE: Kernel =
    kernel!(pressure / remove_null_space, [GRID, BAND, CELL, BLOCKS, SEALED, COMPRESSION], []);
pub(super) static COUPLE_BODIES: Kernel = kernel!(
    pressure / couple_bodies,
    [GRID, CELL, MIXTURE, BLOCKS, BODY, BODIES, FACET, WORKGROUP_SUM],
    [
        body_coupling::COMPLIANCE,
        body_coupling::MAX_DEPTH,
        body_coupling::PRECONDITIONER_WEIGHT,
        free_surface::WETNESS_OFFSET,
        free_surface::WETNESS_SLOPE
    ]
);
pub(super) static COARSEN: Kernel = kernel!(pressure / coarsen, [GRID, BAND, BLOCKS, ACCUMULATOR, SOLVE], []);
pub(super) static BEGIN_SOLVE: Kernel =
    kernel!(pressure / begin_solve, [GRID, BLOCKS, TILES, ACCUMULATOR, WORKGROUP_SUM], []);
pub(super) static RESTRICT_RESIDUAL: Kernel = kernel!(
    pressure / restrict_residual,
    [GRID, BLOCKS, TILES, ACCUMULATOR, SOLVE, CONVERGENCE, STENCIL, SMOOTHER, RESTRICTION],
    []
);
pub(super) static RESTRICT_TWICE: Kernel = kernel!(
    pressure / restrict_twice,
    [GRID, BLOCKS, TILES, ACCUMULATOR, SOLVE, CONVERGENCE, STENCIL, SMOOTHER, RESTRICTION],
    [DOUBLE_TILE]
);
pub(super) static CYCLE_COARSE_LEVELS: Kernel =
    kernel!(pressure / cycle_coarse_levels, [GRID, BLOCKS, ACCUMULATOR, SOLVE, CONVERGENCE, STENCIL, SMOOTHER], []);
pub(super) static PROLONG_CORRECTION: Kernel = kernel!(
    pressure / prolong_correction,
    [GRID, BLOCKS, TILES, ACCUMULATOR, SOLVE, CONVERGENCE, STENCIL, SMOOTHER, WORKGROUP_SUM],
    []
);
pub(super) static APPLY_MATRIX: Kernel =
    kernel!(pressure / apply_matrix, [GRID, BLOCKS, TILES, ACCUMULATOR, SOLVE, STENCIL, WORKGROUP_SUM], []);
pub(super) static APPLY_BODIES: Kernel =
    kernel!(pressure / apply_bodies, [GRID, BLOCKS, ACCUMULATOR, SOLVE, BODY, BODIES, FACET, WORKGROUP_SUM], []);
pub(super) static LINE_SEARCH: Kernel =
    kernel!(pressure / line_search, [GRID, BLOCKS, TILES, ACCUMULATOR, SOLVE, WORKGROUP_SUM], [pcg::MAX_STEP]);
pub(super) static APPLY_PRESSURE_IMPULSES: Kernel =
    kernel!(pressure / apply_pressure_impulses, [GRID, BLOCKS, BODY, BODIES, FACET, WORKGROUP_SUM], []);
pub(super) static FIND_DENSITY_ERROR: Kernel = kernel!(
    pressure / find_density_error,
    [GRID, BAND, CELL, BLOCKS, LAPLACIAN, SEALED, COMPRESSION, ACCUMULATOR, WORKGROUP_SUM],
    [density::MAX_EXCESS, density::SUBMERSION_SLOPE, density::SURFACE_FILL]
);
pub(super) static UPDATE_VELOCITY: Kernel = kernel!(
    pressure / update_velocity,
    [GRID, BAND, CELL, MIXTURE, BLOCKS, FACE_UPDATE],
    [damping::MAX_LAPLACE_LOAD, gradient::MAX_SHIFT]
);
pub(super) static PROBE_CELLS: Kernel = kernel!(pressure / probe_cells, [GRID, CELL, BLOCKS], []);

pub(super) static DIFFUSE_VELOCITY: Kernel =
    kernel!(material / diffuse_velocity, [GRID, BAND, CELL, MIXTURE], [viscosity::CAPILLARY_DAMPING]);
pub(super) static SMOOTH_LEVEL_SET: Kernel =
    kernel!(material / smooth_level_set, [GRID, BAND, CELL], [tension::SMOOTHING, tension::STEEPENING]);
pub(super) static FIND_PRESSURE_JUMP: Kernel = kernel!(
    material / find_pressure_jump,
    [GRID, BAND, CELL, MIXTURE],
    [
        tension::BULGE_GAIN,
        tension::FLAT_SLOPE_SQUARED,
        tension::MAX_CURVATURE,
        tension::RIPPLE_CURVATURE,
        tension::SMOOTHED_SLOPE,
        tension::STRAY_FADE,
        tension::STRAY_PULL
    ]
);
pub(super) static DRIFT: Kernel = kernel!(
    material / drift,
    [GRID, CELL, MIXTURE, BLOCKS, PARTICLE, POPULATION, FACE_UPDATE],
    [
        drift::EDGE_DRIFT,
        drift::FULL_EXCESS,
        drift::HINDRANCE_SLOPE,
        drift::LONE_DROP_GAIN,
        drift::MAX_DRIFT,
        drift::VISCOUS_DRAG
    ]
);
pub(super) static DIFFUSE_DYE: Kernel =
    kernel!(material / diffuse_dye, [GRID, PARTICLE], [dye::MIXING, dye::RESTING_SPREAD]);

pub(super) static SCREEN_FILL: Kernel =
    kernel!(sources / screen_fill, [GRID, PARTICLE, CENSUS, CANDIDATES], [fill::CROWDED]);
pub(super) static FILL_COMPARTMENTS: Kernel = kernel!(sources / fill_compartments, [GRID, PARTICLE], []);
pub(super) static SCREEN_INFLOW: Kernel =
    kernel!(sources / screen_inflow, [GRID, CELL, PARTICLE, CENSUS, CANDIDATES], [inflow::MAX_DENSITY]);
pub(super) static ADMIT: Kernel = kernel!(sources / admit, [PARTICLE, CANDIDATES], []);
pub(super) static SELECT_PARTICLES: Kernel =
    kernel!(sources / select_particles, [GRID, PARTICLE, CENSUS, OUTLINE, SELECTION], []);

pub(super) static APPLY_STIRS: Kernel = kernel!(forces / apply_stirs, [GRID, PARTICLE, POPULATION], []);
pub(super) static APPLY_PUSHES: Kernel =
    kernel!(forces / apply_pushes, [GRID, PARTICLE, POPULATION, OUTLINE, SELECTION], []);
pub(super) static APPLY_BLAST: Kernel =
    kernel!(forces / apply_blast, [GRID, PARTICLE, POPULATION, OUTLINE, BODY, BODIES, BODY_TILES, FIELD, SOLIDS], []);
