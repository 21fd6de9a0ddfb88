//! Surface tension, as the Young–Laplace jump in pressure across a curved surface (Kang, Fedkiw and Liu, 2000).
//!
//! It acts through the same faces and weights as the pressure does, so an even curvature is balanced exactly. The
//! curvature is the divergence of the normal of a smoothed level set, whose contact angle with every wall is 90°.

use glam::{DVec2, Vec2};
use wide::f32x4;

use super::fields::Fields;
use crate::{
    Properties,
    lanes::{clamp_magnitude, saturate},
    liquid::{
        grid::{
            flood_fill::FloodFill,
            layout::Layout,
            mac_grid::MacGrid,
            plane::{Plane, sum_of_faces},
            quad::{QuadList, QuadSet},
            substep::Substep,
        },
        pressure::free_surface::{FreeSurface, HALF_FULL},
        solid::cut_cells::CutCells,
    },
    solids::SPACINGS_PER_CELL,
};

/// Metres per second squared.
const EARTH_GRAVITY: f64 = 9.81;

/// Spacings: the longest capillary length on Earth that is acted on. It takes three times the substeps that gravity does.
const MAX_CAPILLARY_LENGTH: f64 = 8.0;

/// The level set is the fill fraction, steepened by this, so that the grain of the particles does not show inside.
pub(crate) const STEEPENING: f32 = 1.5;

/// Steps of diffusion that smooth it, which together reach about one and a half cells.
pub(crate) const SMOOTHING_PASSES: usize = 6;

/// The diffusion number of each. At 0.25 a checkerboard would never fade.
pub(crate) const SMOOTHING: f32 = 0.2;

/// How much the smoothed level set changes across a cell at the surface.
pub(crate) const SMOOTHED_SLOPE: f32 = 0.26;

/// Rows that the smoothing may spill over, above and below the active quads.
const SPILL_ROWS: usize = 2;

/// Per cell: the sharpest curvature that counts. The grid can show no smaller radius than a cell.
pub(crate) const MAX_CURVATURE: f32 = 1.0;

/// Per cell: the curvature of a ripple that is too fine for the smoothed level set, for each cell of its height.
pub(crate) const RIPPLE_CURVATURE: f32 = 0.12;

/// A circle that lies a distance d inside another is sharper by κ²d. This is twice that, so that it is made up for and
/// the dent is pushed back as well.
pub(crate) const BULGE_GAIN: f32 = 2.0;

/// Per cell, squared. Where the level set is flatter than about a hundredth of its slope at the surface, its normal is
/// noise, and fades out.
pub(crate) const FLAT_SLOPE_SQUARED: f32 = 1e-5;

/// The pull on a stray particle, as a curvature for each unit of the smoothed level set's slope.
pub(crate) const STRAY_PULL: f32 = 2.0;

/// That pull fades as the fill fractions on a face's two sides add up, and is gone at one over this.
pub(crate) const STRAY_FADE: f32 = 2.5;

/// Cells. The curvature of a smaller drop is mostly error, which would make it hop about, so its tension fades with it.
const RESOLVED_DROP: f32 = 12.0;

/// A face that is less open than this touches a solid.
const UNCUT_FACE: f32 = 0.99;

/// The tension that shows under this gravity. Drops smaller than the capillary length are round, so where that is less
/// than a spacing there are none to see, and the work is saved.
fn resolved_tension(properties: &Properties, cell: f64, gravity: DVec2) -> f64 {
    let particle_mass = properties.density * (cell / SPACINGS_PER_CELL) * (cell / SPACINGS_PER_CELL);
    let most = particle_mass * gravity.length().max(EARTH_GRAVITY) * MAX_CAPILLARY_LENGTH * MAX_CAPILLARY_LENGTH;
    let most = if properties.is_granular() { 0.0 } else { most };
    properties.tension.min(2.0 * (properties.tension - particle_mass * gravity.length())).min(most).max(0.0)
}

/// The capillary limit on the time step: the substeps per second at which the shortest ripple is stable.
pub(crate) fn substep_rate(properties: &Properties, cell: f64, gravity: DVec2) -> f64 {
    (resolved_tension(properties, cell, gravity) / (properties.density * cell * cell * cell)).sqrt()
}

/// As much of a material's tension as is stable in this substep.
pub(super) fn stable_tension(properties: &Properties, cell: f64, substep: Substep) -> f64 {
    let seconds = f64::from(substep.seconds);
    let most = properties.density * cell * cell * cell / (seconds * seconds);
    resolved_tension(properties, cell, substep.gravity).min(most)
}

/// Scratch, and the result of one substep.
pub(crate) struct SurfaceTension {
    /// For each face of the active quads, the jump in pressure from the cell before it to the cell after.
    pub pressure_jump: [Plane; 2],
    /// The same for a tension of 1.
    face_curvature: [Plane; 2],
    /// The active quads and those around. The next three are zero outside them.
    quads: QuadSet,
    level_set: Plane,
    spare: Plane,
    normals: [Plane; 2],
    /// It finds the drops, and has visited nothing between calls.
    flood: FloodFill,
    /// The axis and index of each face on one drop's surface.
    surface_faces: Vec<(usize, usize)>,
}

impl SurfaceTension {
    pub fn new(layout: Layout) -> Self {
        Self {
            pressure_jump: Plane::pair(layout),
            face_curvature: Plane::pair(layout),
            quads: QuadSet::new(layout),
            level_set: Plane::new(layout),
            spare: Plane::new(layout),
            normals: Plane::pair(layout),
            flood: FloodFill::new(layout),
            surface_faces: Vec::new(),
        }
    }

    /// Zeroes all that is read from a neighbour.
    pub(super) fn clear(&mut self, quads: &QuadList) {
        self.face_curvature.iter_mut().for_each(|plane| plane.clear(quads));
    }

    pub(super) fn update(&mut self, fields: Fields) {
        self.list_quads(fields.grid);
        self.smooth_level_set(fields.surface, fields.cut_cells);
        self.find_normals(fields.cut_cells);
        self.find_curvature(fields.surface, fields.grid);
        self.find_pressure_jump(fields);
    }

    /// Adds to `change` a pull on stray particles near the surface, which the jump in pressure does not reach.
    pub(super) fn attract_strays(
        &self,
        change: &mut [Plane; 2],
        Fields { grid, materials, surface, cells, .. }: Fields,
    ) {
        let fill = &surface.fill_fraction;
        for (axis, change) in change.iter_mut().enumerate() {
            for quad in &grid.active {
                let emptiness = saturate(1.0 - (fill.before(axis, quad) + fill.at(quad)) * STRAY_FADE);
                let is_outside = cells.face_coefficient[axis].at(quad).simd_eq(f32x4::ZERO)
                    & self.normals[axis].at(quad).simd_ne(f32x4::ZERO);
                let inward = self.level_set.at(quad) - self.level_set.before(axis, quad);
                // The solve for stress is over, so a viscous liquid must hold them back here.
                let resistance = materials.face_density(axis, quad) + materials.viscosity(quad);
                let pull = inward * emptiness * materials.tension.at(quad) / resistance;
                change.set(quad, change.at(quad) + (is_outside & (pull * STRAY_PULL)));
            }
        }
    }

    fn list_quads(&mut self, grid: &MacGrid) {
        for plane in self.normals.iter_mut().chain([&mut self.level_set, &mut self.spare]) {
            plane.clear(&self.quads);
        }
        self.quads.clear();
        let stride = grid.layout.stride;
        for cell in grid.active.iter().map(|quad| quad.cell()) {
            let column = (0..=2 * SPILL_ROWS).map(|row| (cell + row * stride).wrapping_sub(SPILL_ROWS * stride));
            [cell.wrapping_sub(4), cell + 4].into_iter().chain(column).for_each(|near| self.quads.insert(near));
        }
    }

    fn smooth_level_set(&mut self, surface: &FreeSurface, cut_cells: &CutCells) {
        for quad in &self.quads {
            self.level_set.set(quad, saturate((surface.fill_fraction.at(quad) - HALF_FULL) * STEEPENING + 0.5));
        }
        let open = &cut_cells.face_fraction;
        for _ in 0..SMOOTHING_PASSES {
            for quad in &self.quads {
                let own = self.level_set.at(quad);
                let laplacian = self.level_set.weighted_neighbour_sum(open, quad) - own * sum_of_faces(open, quad);
                self.spare.set(quad, own + laplacian * SMOOTHING);
            }
            std::mem::swap(&mut self.level_set, &mut self.spare);
        }
    }

    /// On each open face, the part of the outward unit normal that crosses it.
    fn find_normals(&mut self, cut_cells: &CutCells) {
        let Self { quads, level_set: level, spare: slope, normals, .. } = self;
        for axis in 0..2 {
            let (other, open) = (1 - axis, &cut_cells.face_fraction);
            for quad in &*quads {
                let falls = open[other].at(quad) * (level.before(other, quad) - level.at(quad))
                    + open[other].after(other, quad) * (level.at(quad) - level.after(other, quad));
                slope.set(quad, falls * 0.5);
            }
            for quad in &*quads {
                let across = level.before(axis, quad) - level.at(quad);
                let along = (slope.before(axis, quad) + slope.at(quad)) * 0.5;
                let normal = across / (across * across + along * along + FLAT_SLOPE_SQUARED).sqrt();
                normals[axis].set(quad, normal * open[axis].at(quad));
            }
        }
    }

    /// On each face that the surface crosses, its curvature there, signed by which side is liquid.
    fn find_curvature(&mut self, surface: &FreeSurface, grid: &MacGrid) {
        let Self { quads, level_set, spare: at_centers, normals, face_curvature, .. } = self;
        for quad in &*quads {
            let outward = |axis: usize| normals[axis].after(axis, quad) - normals[axis].at(quad);
            at_centers.set(quad, clamp_magnitude(outward(0) + outward(1), MAX_CURVATURE.into()));
        }
        let half = f32x4::splat(HALF_FULL);
        for (axis, face_curvature) in face_curvature.iter_mut().enumerate() {
            for quad in &grid.active {
                let (before, after) = (surface.fill_fraction.before(axis, quad), surface.fill_fraction.at(quad));
                let inward = (after.simd_gt(half) & f32x4::ONE) - (before.simd_gt(half) & f32x4::ONE);
                let crossing = saturate((half - before).abs() / (after - before).abs().fast_max(f32x4::splat(1e-6)));
                let there =
                    |plane: &Plane| plane.before(axis, quad) + (plane.at(quad) - plane.before(axis, quad)) * crossing;
                // The smoothing hides ripples, and a dent would even feel the sharper curve inside it. So the surface
                // is also drawn toward the smoothed one.
                let (curvature, bulge) = (there(at_centers), (half - there(level_set)) / SMOOTHED_SLOPE);
                let curvature = curvature + bulge * (curvature * curvature * BULGE_GAIN + RIPPLE_CURVATURE);
                face_curvature.set(quad, inward * curvature);
            }
        }
    }

    /// Turns the curvatures into jumps, a drop at a time.
    ///
    /// A drop of several materials has one tension, the mean along its surface: one that varied would need a Marangoni
    /// force along the surface too, and without that it would do work for ever. Tension cannot move a drop that touches
    /// nothing, but the errors in its curvature would. So their sum is taken off again, evenly.
    fn find_pressure_jump(&mut self, Fields { grid, materials, cut_cells, surface, cells, substep, .. }: Fields) {
        let Self { pressure_jump, face_curvature, flood, surface_faces, .. } = self;
        pressure_jump.iter_mut().for_each(|plane| plane.clear(&grid.active));
        let (is_full, open) = (|cell: usize| surface.is_full(cell), &cut_cells.face_fraction);
        for start in cells.quads.cells().filter(|&cell| is_full(cell)) {
            if flood.visited[start] {
                continue;
            }
            flood.fill(open, start, is_full);
            surface_faces.clear();
            let (mut net_curvature, mut face_counts, mut is_free) = (Vec2::ZERO, Vec2::ZERO, true);
            let (mut roots, mut lightest) = (0.0, f32::MAX);
            for &cell in &flood.region {
                for (axis, step) in grid.layout.steps().into_iter().enumerate() {
                    for (face, beyond) in [(cell, cell - step), (cell + step, cell + step)] {
                        is_free &= is_full(beyond) || open[axis][face] > UNCUT_FACE;
                        if !is_full(beyond) && open[axis][face] > 0.0 {
                            surface_faces.push((axis, face));
                            net_curvature[axis] += face_curvature[axis][face];
                            face_counts[axis] += 1.0;
                            roots += materials.tension[cell].sqrt();
                            lightest = lightest.min(materials.relative_density[cell]);
                        }
                    }
                }
            }
            let root = roots / surface_faces.len().max(1) as f32;
            let resolved = (flood.region.len() as f32 / RESOLVED_DROP).min(1.0);
            let tension = (root * root).min(lightest * grid.layout.cell as f32 / substep.seconds) * resolved;
            let error = if is_free { net_curvature / face_counts } else { Vec2::ZERO };
            for &(axis, face) in surface_faces.iter() {
                pressure_jump[axis][face] = (face_curvature[axis][face] - error[axis]) * tension;
            }
        }
        grid.active.iter().for_each(|quad| flood.visited[quad.cells()].fill(false));
    }
}
