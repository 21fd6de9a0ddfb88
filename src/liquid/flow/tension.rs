//! Surface tension, as the step in pressure across a curved surface (Kang, Fedkiw and Liu, 2000).
//!
//! It acts through the same faces and weights as the pressure does, so an even curvature is balanced exactly.
//! The curvature comes from a blurred copy of the liquid, whose surface meets every wall at a right angle.

use glam::{DVec2, Vec2};
use wide::f32x4;

use super::{
    SPACINGS_PER_CELL, Substep,
    mixture::Mixture,
    plane::{Layout, Plane, over_faces},
    scatter::Grid,
    surface::{HALF_FULL, Surface},
    walls::{Walls, flood},
};
use crate::{Properties, lanes::unit};

/// Passes of the blur, which together reach about one and a half cells.
const BLURS: usize = 6;

/// How much the blurred level changes across a cell at the surface.
const BLURRED_SLOPE: f32 = 0.26;

/// The curvature of a ripple that is too fine for the blur, for each cell of its height.
const RIPPLE: f32 = 0.12;

/// The pull on a stray particle, as a curvature for each unit of the blurred level's slope.
const STRAYS: f32 = 2.0;

/// The longest capillary length on Earth that is acted on, in spacings. It takes three times the substeps that gravity does.
const LONGEST: f64 = 8.0;

/// Rows that the blur may spill over, above and below the active quads.
const SPILL: usize = 2;

/// The sharpest curve that counts, per cell.
const SHARPEST: f32 = 1.0;

/// The tension that shows under this gravity. Drops smaller than the capillary length are round, so where
/// that is less than a spacing there are none to see, and the work is saved.
fn felt(properties: &Properties, cell: f64, gravity: DVec2) -> f64 {
    let heaviness = properties.density * (cell / SPACINGS_PER_CELL) * (cell / SPACINGS_PER_CELL);
    let most = if properties.is_granular() { 0.0 } else { heaviness * gravity.length().max(9.81) * LONGEST * LONGEST };
    properties.tension.min(2.0 * (properties.tension - heaviness * gravity.length())).min(most).max(0.0)
}

/// Substeps per second at which the shortest ripple is stable.
pub(super) fn substep_rate(properties: &Properties, cell: f64, gravity: DVec2) -> f64 {
    (felt(properties, cell, gravity) / (properties.density * cell * cell * cell)).sqrt()
}

/// As much of a material's tension as this substep can take.
pub(super) fn bearable(properties: &Properties, cell: f64, substep: Substep) -> f64 {
    let seconds = f64::from(substep.seconds);
    felt(properties, cell, substep.gravity).min(properties.density * cell * cell * cell / (seconds * seconds))
}

pub(super) struct Tension {
    /// For each face of the active quads, the step in pressure from the cell before it to the cell after.
    pub steps: [Plane; 2],
    /// The same for a tension of 1.
    curvatures: [Plane; 2],
    /// The active quads and those around. `level`, `blurred` and `normals` are zero outside them.
    quads: Vec<usize>,
    listed: Vec<bool>,
    level: Plane,
    blurred: Plane,
    normals: [Plane; 2],
    /// Scratch for finding drops. `seen` is all false between calls.
    seen: Vec<bool>,
    drop: Vec<usize>,
    outline: Vec<(usize, usize)>,
}

impl Tension {
    pub fn new(layout: Layout) -> Self {
        Self {
            steps: Plane::pair(layout),
            quads: Vec::new(),
            listed: vec![false; layout.cells() / 4],
            level: Plane::new(layout),
            blurred: Plane::new(layout),
            normals: Plane::pair(layout),
            seen: vec![false; layout.cells()],
            drop: Vec::new(),
            outline: Vec::new(),
            curvatures: Plane::pair(layout),
        }
    }

    pub fn update(&mut self, grid: &Grid, mixture: &Mixture, walls: &Walls, surface: &Surface, substep: Substep) {
        self.list_quads(grid);
        self.blur(walls, surface);
        self.find_normals(walls);
        // The blur is done with, so its scratch takes the curvature.
        for &quad in &self.quads {
            let outward = |axis: usize| self.normals[axis].after(axis, quad) - self.normals[axis].at(quad);
            self.blurred.set(quad, (outward(0) + outward(1)).fast_min(SHARPEST.into()).fast_max((-SHARPEST).into()));
        }
        let half = f32x4::splat(HALF_FULL);
        for (axis, curvatures) in self.curvatures.iter_mut().enumerate() {
            self.steps[axis].clear(&grid.active);
            for &quad in &grid.active {
                let (before, after) = (surface.fullness.before(axis, quad), surface.fullness.at(quad));
                let inward = (after.simd_gt(half) & f32x4::ONE) - (before.simd_gt(half) & f32x4::ONE);
                let crossing = unit((half - before).abs() / (after - before).abs().fast_max(f32x4::splat(1e-6)));
                let there =
                    |plane: &Plane| plane.before(axis, quad) + (plane.at(quad) - plane.before(axis, quad)) * crossing;
                // The blur hides ripples, and a dent would even feel the sharper curve inside it. So the surface
                // is also drawn toward the blurred one.
                let (curvature, bulge) = (there(&self.blurred), (half - there(&self.level)) / BLURRED_SLOPE);
                let curvature = curvature + bulge * (curvature * curvature * 2.0 + RIPPLE);
                curvatures.set(quad, inward * curvature);
            }
        }
        self.weigh_drops(grid.layout, mixture, walls, surface, substep);
    }

    /// Adds to `change` a pull on stray particles near the surface, which the step in pressure does not reach.
    pub fn gather_strays(&self, grid: &Grid, mixture: &Mixture, surface: &Surface, change: &mut [Plane; 2]) {
        for (axis, change) in change.iter_mut().enumerate() {
            for &quad in &grid.active {
                let emptiness = unit(1.0 - (surface.fullness.before(axis, quad) + surface.fullness.at(quad)) * 2.5);
                let is_outside = surface.reach[axis].at(quad).simd_eq(f32x4::ZERO)
                    & self.normals[axis].at(quad).simd_ne(f32x4::ZERO);
                let inward = self.level.at(quad) - self.level.before(axis, quad);
                let pull = inward * emptiness * mixture.cells.tension.at(quad) / mixture.face_heft(axis, quad) * STRAYS;
                change.set(quad, change.at(quad) + (is_outside & pull));
            }
        }
    }

    fn list_quads(&mut self, grid: &Grid) {
        for plane in self.normals.iter_mut().chain([&mut self.level, &mut self.blurred]) {
            plane.clear(&self.quads);
        }
        self.quads.drain(..).for_each(|quad| self.listed[quad / 4] = false);
        let stride = grid.layout.stride;
        for &quad in &grid.active {
            for near in [quad.wrapping_sub(4), quad + 4]
                .into_iter()
                .chain((0..=2 * SPILL).map(|row| (quad + row * stride).wrapping_sub(SPILL * stride)))
            {
                if self.listed.get_mut(near / 4).is_some_and(|listed| !std::mem::replace(listed, true)) {
                    self.quads.push(near);
                }
            }
        }
    }

    fn blur(&mut self, walls: &Walls, surface: &Surface) {
        for &quad in &self.quads {
            // Steepened, so that the grain of the particles does not show inside the liquid.
            self.level.set(quad, unit((surface.fullness.at(quad) - HALF_FULL) * 1.5 + 0.5));
        }
        for _ in 0..BLURS {
            for &quad in &self.quads {
                let own = self.level.at(quad);
                let inflow = self.level.around_through(&walls.open, quad) - own * over_faces(&walls.open, quad);
                self.blurred.set(quad, own + inflow * 0.2);
            }
            std::mem::swap(&mut self.level, &mut self.blurred);
        }
    }

    /// On each open face, the part of the outward unit normal that crosses it.
    fn find_normals(&mut self, walls: &Walls) {
        for axis in 0..2 {
            let other = 1 - axis;
            for &quad in &self.quads {
                let (level, open) = (&self.level, &walls.open[other]);
                let falls = open.at(quad) * (level.before(other, quad) - level.at(quad))
                    + open.after(other, quad) * (level.at(quad) - level.after(other, quad));
                self.blurred.set(quad, falls * 0.5);
            }
            for &quad in &self.quads {
                let across = self.level.before(axis, quad) - self.level.at(quad);
                let along = (self.blurred.before(axis, quad) + self.blurred.at(quad)) * 0.5;
                let normal = across / (across * across + along * along + 1e-5).sqrt();
                self.normals[axis].set(quad, normal * walls.open[axis].at(quad));
            }
        }
    }

    /// Turns the curvatures into steps, a drop at a time.
    ///
    /// A drop of several materials has one tension, the mean along its outline: one that varied would need a
    /// force along the surface too, and without that it would do work for ever. Tension cannot move a drop that
    /// touches nothing, but the errors in its curvature would. So their sum is taken off again, evenly.
    fn weigh_drops(&mut self, layout: Layout, mixture: &Mixture, walls: &Walls, surface: &Surface, substep: Substep) {
        let Self { steps, curvatures, seen, drop, outline, .. } = self;
        let is_wet = |cell: usize| surface.fullness[cell] > HALF_FULL;
        for start in surface.wet.iter().flat_map(|&quad| quad..quad + 4).filter(|&cell| is_wet(cell)) {
            if seen[start] {
                continue;
            }
            flood(layout, &walls.open, start, seen, drop, is_wet, |_| true);
            outline.clear();
            let (mut error, mut faces, mut is_free) = (Vec2::ZERO, Vec2::ZERO, true);
            let (mut roots, mut lightest) = (0.0, f32::MAX);
            for &cell in drop.iter() {
                for (axis, step) in layout.steps().into_iter().enumerate() {
                    for (face, beyond) in [(cell, cell - step), (cell + step, cell + step)] {
                        is_free &= is_wet(beyond) || walls.open[axis][face] > 0.99;
                        if !is_wet(beyond) && walls.open[axis][face] > 0.0 {
                            outline.push((axis, face));
                            (error[axis], faces[axis]) = (error[axis] + curvatures[axis][face], faces[axis] + 1.0);
                            roots += mixture.cells.tension[cell].sqrt();
                            lightest = lightest.min(mixture.cells.heft[cell]);
                        }
                    }
                }
            }
            let root = roots / outline.len().max(1) as f32;
            let tension = (root * root).min(lightest * layout.cell as f32 / substep.seconds);
            let error = if is_free { error / faces } else { Vec2::ZERO };
            outline
                .iter()
                .for_each(|&(axis, face)| steps[axis][face] = (curvatures[axis][face] - error[axis]) * tension);
        }
        seen.fill(false);
    }
}
