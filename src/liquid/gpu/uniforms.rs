//! What every kernel is told of the world and of the substep. `kernels/shared/grid.wgsl` has the same layouts.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use crate::{
    field::Field,
    limits,
    liquid::{
        grid::{cfl::OUTLIER_SPEED, layout::Layout, substep::Substep},
        material::{drift, grid_units::in_grid_units, viscosity::CAPILLARY_DAMPING},
        particles::set::ParticleSet,
        pressure::{damping::least_load, density, projection::MAX_ITERATIONS, separating_boundary},
        solid::particle_collision::LiquidContact,
    },
    solids::Solids,
};

/// Cells: the side of a tile of the narrow band, which is also that of a workgroup on the grid.
pub(crate) const TILE: usize = 16;

/// Blocks of 2×2 cells: the side of one of the solver's tiles. With its halo, it fills such a workgroup.
pub(super) const SOLVER_TILE: usize = TILE - 2;

/// The same where a workgroup takes two levels, and so needs the halo of both.
pub(super) const DOUBLE_TILE: usize = SOLVER_TILE - 4;

/// Of the multigrid. The longest grid needs 15.
pub(super) const MAX_LEVELS: usize = 16;

/// The iterations of a substep are numbered through both solves. The pressure's begin with the warm start, and the
/// last of each is followed by its residual.
pub(super) const FIRST_DENSITY_ITERATION: usize = MAX_ITERATIONS + 2;
pub(super) const ITERATIONS: usize = FIRST_DENSITY_ITERATION + density::ITERATIONS + 1;

/// A feature: there is more than one material, so each cell has its mixture.
pub(super) const IS_MIXED: u32 = 1;
/// Their densities differ.
pub(super) const DRIFTS: u32 = 2;
/// One has tension enough to show.
pub(super) const HAS_TENSION: u32 = 4;
/// There is liquid enough to fill a compartment to the brim.
pub(super) const MAY_BE_SEALED: u32 = 8;

/// The largest diffusion number of one explicit step of viscosity. A face between two walls has weights that sum to 6.
const MAX_DIFFUSION: f32 = 1.0 / 6.0;

/// One level of the multigrid.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Level {
    pub blocks: [u32; 2],
    /// How many blocks the finer levels have, and how many of the solver's tiles.
    pub first_block: u32,
    pub first_tile: u32,
}

impl Level {
    /// How many squares of so many blocks cover it, across and up.
    pub fn covered_by(self, side: usize) -> [usize; 2] {
        self.blocks.map(|blocks| (blocks as usize).div_ceil(side))
    }

    /// The next. After the last, it holds the totals.
    pub fn coarser(self) -> Self {
        Self {
            blocks: self.blocks.map(|blocks| blocks.div_ceil(2)),
            first_block: self.first_block + self.blocks[0] * self.blocks[1],
            first_tile: self.first_tile + self.covered_by(SOLVER_TILE).iter().product::<usize>() as u32,
        }
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct FieldLayout {
    /// Columns and rows.
    samples: [u32; 2],
    /// Where they start in their buffer.
    first: u32,
    cell: f32,
    steepness: f32,
    has_terrain: u32,
    padding: [u32; 2],
}

impl FieldLayout {
    pub fn new(field: &Field, first: usize) -> Self {
        let (samples, columns) = field.samples();
        Self {
            samples: [columns as u32, (samples.len() / columns) as u32],
            first: first as u32,
            cell: field.cell() as f32,
            steepness: field.steepness() as f32,
            has_terrain: field.has_terrain().into(),
            padding: [0; 2],
        }
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct WorldUniform {
    size: Vec2,
    /// The CPU's grid, padded to whole tiles.
    cells: [u32; 2],
    cell: f32,
    per_metre: f32,
    spacing: f32,
    pub has_obstacles: u32,
    level_count: u32,
    /// The first that fits into one workgroup. It is never the finest.
    pub first_coarse_level: u32,
    padding: [u32; 2],
    /// The present one, and the one before the last edit.
    pub fields: [FieldLayout; 2],
    levels: [Level; MAX_LEVELS],
}

impl WorldUniform {
    /// With no solids yet.
    pub fn new(solids: &Solids) -> Self {
        let cells = padded_cells(Layout::of(solids)).map(|count| count as u32);
        let mut levels = [Level { blocks: cells.map(|count| count / 2), first_block: 0, first_tile: 0 }; MAX_LEVELS];
        (1..MAX_LEVELS).for_each(|index| levels[index] = levels[index - 1].coarser());
        let wider_than = |side: usize| levels.iter().filter(|level| level.covered_by(side) != [1, 1]).count() as u32;
        Self {
            size: solids.size.as_vec2(),
            cells,
            cell: solids.cell() as f32,
            per_metre: solids.cell().recip() as f32,
            spacing: solids.spacing as f32,
            level_count: wider_than(1) + 1,
            first_coarse_level: wider_than(TILE).max(1),
            levels,
            ..Self::zeroed()
        }
    }

    pub fn cell_count(&self) -> usize {
        (self.cells[0] * self.cells[1]) as usize
    }

    /// Cells in a row.
    pub fn stride(&self) -> usize {
        self.cells[0] as usize
    }

    /// Across and up.
    pub fn tiles(&self) -> [usize; 2] {
        self.cells.map(|count| count as usize / TILE)
    }

    pub fn levels(&self) -> &[Level] {
        &self.levels[..self.level_count as usize]
    }
}

/// Columns and rows.
pub(super) fn padded_cells(layout: Layout) -> [usize; 2] {
    layout.rect().size().map(|count| count.next_multiple_of(TILE))
}

/// The fields of `CellMaterial` and of `LiquidContact` that the kernels use.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Material {
    relative_density: f32,
    viscosity_root: f32,
    tension: f32,
    damping: f32,
    friction: f32,
    slip: f32,
    undamped: f32,
    pinning: f32,
    restitution: f32,
    padding: [u32; 3],
}

impl Material {
    fn new(set: &ParticleSet, solids: &Solids, substep: Substep) -> Self {
        let (in_cell, contact) =
            (in_grid_units(set, solids.cell(), substep), LiquidContact::new(&set.properties, solids, substep));
        Self {
            relative_density: in_cell.relative_density,
            viscosity_root: in_cell.viscosity_root,
            tension: in_cell.tension,
            damping: in_cell.damping,
            friction: contact.friction as f32,
            slip: contact.slip as f32,
            undamped: contact.undamped as f32,
            pinning: contact.pinning as f32,
            restitution: contact.restitution as f32,
            padding: [0; 3],
        }
    }

    /// ν Δt / Δx², with the capillary damping.
    fn diffusion_number(&self, cells_per_speed: f32) -> f32 {
        let damping = CAPILLARY_DAMPING * (self.tension * self.relative_density * cells_per_speed).sqrt();
        (self.viscosity_root * self.viscosity_root * self.viscosity_root + damping) / self.relative_density
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct SubstepUniform {
    gravity_step: Vec2,
    /// A unit vector, or zero.
    down: Vec2,
    pub seconds: f32,
    flip_ratio: f32,
    /// Tiles are stamped with these. A sort stamps those of the band for the next substep.
    number: u32,
    next_number: u32,
    separation_threshold: f32,
    correction_share: f32,
    least_load: f32,
    pub outlier_speed: f32,
    drift_time_scale: f32,
    /// Of the substep, for each step of viscosity.
    diffusion_share: f32,
    /// The index of one that is in the world.
    first_material: u32,
    features: u32,
    materials: [Material; limits::MATERIALS],
}

impl SubstepUniform {
    /// Before any substep. A tile that was never stamped is not in the band of the first, nor retired from it.
    pub fn initial() -> Self {
        Self { number: 1, next_number: 2, ..Self::zeroed() }
    }

    /// That of the next `substep`, in a world that may hold these `sets`' materials.
    pub fn next(&self, substep: Substep, sets: &[&ParticleSet], may_be_sealed: bool, solids: &Solids) -> Self {
        let mut materials = [Material::zeroed(); limits::MATERIALS];
        sets.iter().for_each(|set| materials[set.material.index()] = Material::new(set, solids, substep));
        let present = || materials.iter().filter(|material| material.relative_density > 0.0);
        let features = [
            (sets.len() > 1, IS_MIXED),
            (present().zip(present().skip(1)).any(|(one, next)| one.relative_density != next.relative_density), DRIFTS),
            (present().any(|material| material.tension > 0.0), HAS_TENSION),
            (may_be_sealed, MAY_BE_SEALED),
        ];
        let cells_per_speed = substep.seconds / solids.cell() as f32;
        let diffusion = present().map(|material| material.diffusion_number(cells_per_speed)).fold(0.0, f32::max);
        // They come in pairs, there and back.
        let diffusion_steps = 2.0 * (diffusion / (2.0 * MAX_DIFFUSION)).ceil();
        Self {
            gravity_step: substep.gravity_step,
            down: substep.gravity.normalize_or_zero().as_vec2(),
            seconds: substep.seconds,
            flip_ratio: substep.flip_ratio,
            number: self.next_number,
            next_number: self.next_number.wrapping_add(1),
            separation_threshold: separating_boundary::thresholds(substep).0,
            correction_share: density::correction_share(substep, solids.cell()),
            least_load: least_load(substep).min(f32::MAX),
            outlier_speed: OUTLIER_SPEED * substep.max_speed,
            drift_time_scale: drift::time_scale(substep, solids.cell() as f32),
            diffusion_share: if diffusion_steps > 0.0 { diffusion_steps.recip() } else { 0.0 },
            first_material: sets.first().map_or(0, |set| set.material.index() as u32),
            features: features.into_iter().map(|(is_on, feature)| u32::from(is_on) * feature).sum(),
            materials,
        }
    }

    /// The same, but no cell that is attached to a wall separates from it.
    pub fn without_separation(&self) -> Self {
        Self { separation_threshold: 1e30, ..*self }
    }

    pub fn has(&self, feature: u32) -> bool {
        self.features & feature != 0
    }

    pub fn diffusion_steps(&self) -> usize {
        if self.diffusion_share > 0.0 { self.diffusion_share.recip().round() as usize } else { 0 }
    }
}
