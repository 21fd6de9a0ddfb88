//! Sets up the solve for stress from what each cell holds, and takes its result.
//!
//! The solve starts from the velocities that gravity and the last substep's pressure would give. So at rest
//! it has nothing to do, and the new pressure is only a correction.

use glam::Vec2;
use wide::f32x4;

use super::{
    Substep,
    burden::Burden,
    coupling::Coupling,
    grips::FIXED,
    immersion::Immersion,
    mixture::{Mixture, Traits},
    plane::{Layout, Plane, over_faces},
    scatter::Grid,
    stress::{Problem, Stress, faces_around},
    surface::Surface,
    walls::Walls,
};
use crate::lanes::unit;

/// The least mass, in cells of its own material, that stress can take hold of.
const WISP: f32 = 0.005;

/// How much lighter than its particles a face just outside the liquid is.
const FEATHER: f32 = 100.0;

/// Grains interlock as if they bore this many cells more. It holds those on the surface, which bear nothing.
const INTERLOCK: f32 = 0.35;

/// Tension brings this much viscosity with it, as an Ohnesorge number for one cell, or drops would ring for minutes.
const DAMPING: f32 = 0.6;

/// Sand that bears weight rubs on the walls that face the viewer, by this share of gravity, or by this share
/// of its speed in a substep if that is less. It stills the tremor of a heap whose stress has not converged.
const RUBBING: (f32, f32) = (0.1, 0.3);

/// A liquid is thick if its viscosity reaches across this many cells in a substep.
const THICK: f32 = 0.5;

/// Radians per second: the fastest that a thick liquid spins without any drag.
const TURNING: f32 = 10.0;

/// The grid as the solve finds it.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub grid: &'a Grid,
    pub mixture: &'a Mixture,
    pub walls: &'a Walls,
    pub surface: &'a Surface,
    /// From the last substep.
    pub pressure: &'a Plane,
    pub substep: Substep,
}

pub(super) struct Rheology {
    /// What stress adds to each face of the active quads. It is written as the start that is expected.
    pub change: [Plane; 2],
    /// For each cell, from 0 where it slips along a wall to 1 where it sticks.
    pub grip: Plane,
    problem: Problem,
    pub stress: Stress,
    burden: Burden,
    /// For each cell: its viscosity without the damping, and 1 if it is open.
    clinging: Plane,
    is_open: Plane,
}

impl Rheology {
    pub fn new(layout: Layout) -> Self {
        Self {
            change: Plane::pair(layout),
            grip: Plane::new(layout),
            problem: Problem::new(layout),
            stress: Stress::new(layout),
            burden: Burden::new(layout),
            clinging: Plane::new(layout),
            is_open: Plane::new(layout),
        }
    }

    /// On entry, `change` holds the velocities that the faces would have without any stress. `kinds` are the
    /// materials.
    pub fn solve(
        &mut self,
        setting: Setting,
        kinds: impl Iterator<Item = Traits<f32>> + Clone,
        held: &[(usize, Vec2)],
        immersion: Option<&Immersion>,
        coupling: &mut Coupling,
    ) {
        let Setting { grid, mixture, walls, surface, pressure, substep } = setting;
        let Problem { laws: [law, _], looseness, is_bulk, .. } = &mut self.problem;
        for plane in looseness.iter_mut().chain([
            is_bulk,
            &mut law.viscosity,
            &mut law.strength,
            &mut self.clinging,
            &mut self.is_open,
        ]) {
            plane.clear(&grid.retired);
        }
        let is_soaked = [0.0, 1.0].iter().all(|&grains| kinds.clone().any(|kind| kind.grains == grains));
        if is_soaked {
            self.burden.update(grid.layout, mixture, walls, surface, pressure, substep.fall);
        }
        self.weigh_faces(setting);
        self.hold_faces(held, grid);
        let Problem { grips, start, looseness, .. } = &mut self.problem;
        grips.take(immersion.map(|immersion| (immersion, &*coupling)), pressure, start, looseness);
        self.describe_cells(setting, is_soaked);
        self.describe_corners(setting);
        self.stress.solve(&mut self.problem, &grid.active, &grid.retired, substep);
        self.problem.grips.finish(coupling);
        self.take_result(setting);
    }

    fn weigh_faces(&mut self, Setting { grid, mixture, walls, surface, .. }: Setting) {
        for axis in 0..2 {
            for &quad in &grid.active {
                let is_free = walls.open[axis].at(quad).simd_ge(f32x4::splat(0.5));
                // A face of the liquid has the mobility that the pressure solve gives it.
                let (reach, mass) = (surface.reach[axis].at(quad), grid.face_mass(axis, quad));
                // The mass of a face just outside is counted in its neighbours. It also borrows their push, which
                // must not come back to them as stress.
                let is_beside = surface.reach[axis].around(quad).simd_gt(f32x4::ZERO);
                let outside = mass.simd_gt(mixture.face_heft(axis, quad) * WISP)
                    & (is_beside.select(FEATHER.into(), f32x4::ONE) / mass);
                let mobility = is_free & reach.simd_gt(f32x4::ZERO).select(reach, outside);
                self.problem.mobility[axis].set(quad, mobility);
                self.problem.looseness[axis].set(quad, is_free.select(mobility, FIXED.into()));
                self.problem.start[axis].set(quad, is_free & self.change[axis].at(quad));
            }
        }
    }

    fn hold_faces(&mut self, held: &[(usize, Vec2)], grid: &Grid) {
        let Problem { mobility, looseness, start, .. } = &mut self.problem;
        for (axis, step) in grid.layout.steps().into_iter().enumerate() {
            for (face, velocity) in
                held.iter().flat_map(|&(cell, velocity)| [(cell, velocity), (cell + step, velocity)])
            {
                if looseness[axis][face] > FIXED {
                    (mobility[axis][face], looseness[axis][face], start[axis][face]) =
                        (0.0, 2.0 * FIXED, velocity[axis]);
                }
            }
        }
    }

    fn describe_cells(
        &mut self,
        Setting { grid, mixture, walls, surface, pressure, substep }: Setting,
        is_soaked: bool,
    ) {
        let cells_per_speed = substep.seconds / grid.layout.cell as f32;
        for &quad in &grid.active {
            let (cells, fullness) = (&mixture.cells, unit(surface.fullness.at(quad)));
            let (heft, viscosity, jamming) = (cells.heft.at(quad), mixture.viscosity(quad), mixture.jamming(quad));
            let damping = (cells.tension.at(quad) * heft * cells_per_speed).sqrt() * DAMPING;
            let mut load = pressure.at(quad).fast_max(f32x4::ZERO);
            if is_soaked {
                load = load.fast_min(self.burden.most.at(quad));
            }
            let support = (pressure.at(quad) + pressure.around(quad)).fast_max(f32x4::ZERO) * 3.0;
            load += support.fast_min(heft * unit(2.0 * fullness - 0.5) * (INTERLOCK * substep.fall.length()));
            let friction = cells.friction.at(quad) / cells.grains.at(quad).fast_max(f32x4::splat(0.1));
            self.clinging.set(quad, viscosity * fullness);
            self.problem.laws[0].viscosity.set(quad, (viscosity + damping) * fullness);
            self.problem.laws[0].strength.set(quad, friction * jamming * load);
            self.is_open.set(quad, over_faces(&walls.open, quad).simd_gt(f32x4::ZERO) & f32x4::ONE);
            let is_clear = over_faces(&walls.open, quad).simd_gt(f32x4::splat(3.99));
            let is_thick = viscosity.simd_gt(heft * THICK) & jamming.simd_eq(f32x4::ZERO);
            self.problem.is_bulk.set(quad, is_clear & is_thick & surface.liquid.at(quad));
            // Viscosity grips once it reaches across a cell in a few sixtieths of a second.
            let sticking = viscosity / (viscosity + heft * (5.0 * substep.seconds) + 1e-20);
            self.grip.set(quad, sticking.fast_max(jamming * unit(friction * 2.0)));
        }
    }

    /// A corner takes the mean of the open cells around it. The damping does not act on solids.
    fn describe_corners(&mut self, Setting { grid, walls, surface, .. }: Setting) {
        let Problem { laws: [center, corner], .. } = &mut self.problem;
        let touches_solid = |kind: usize, quad: usize| {
            let [a, b, c, d] = faces_around(&walls.open, kind, quad);
            a.fast_min(b).fast_min(c.fast_min(d)).simd_lt(f32x4::splat(0.5))
        };
        for &quad in &grid.active {
            let per_cell = f32x4::ONE / self.is_open.at_cells(quad).fast_max(f32x4::ONE);
            // The face in the solid stands for its surface, which is nearer than a cell.
            let gap = (walls.share.at_cells(quad) * 0.33 - 0.16).fast_max(f32x4::splat(0.25)).fast_min(f32x4::ONE);
            let viscosity =
                touches_solid(1, quad).select(self.clinging.at_cells(quad) / gap, center.viscosity.at_cells(quad));
            corner.viscosity.set(quad, viscosity * per_cell);
            corner.strength.set(quad, center.strength.at_cells(quad) * per_cell);
        }
        for &quad in &grid.active {
            // With no pressure to keep its volume, a wisp that is stretched one way would swell the other.
            let is_whole = unit(5.0 * surface.fullness.at(quad) - 1.5);
            center
                .viscosity
                .set(quad, is_whole * touches_solid(0, quad).select(self.clinging.at(quad), center.viscosity.at(quad)));
        }
    }

    fn take_result(&mut self, Setting { grid, mixture, walls, surface, pressure, substep }: Setting) {
        let most = f32x4::splat(RUBBING.0 * substep.fall.length());
        let turning = TURNING * grid.layout.cell as f32;
        let share = RUBBING.1 * (60.0 * substep.seconds).min(1.0);
        for axis in 0..2 {
            for &quad in &grid.active {
                let is_free = walls.open[axis].at(quad).simd_ge(f32x4::splat(0.5));
                let (velocity, reach) = (&self.stress.velocity[axis], &surface.reach[axis]);
                // The outermost particles are too few to bear on one another. Grains ride on those beneath, and
                // a thick liquid strays from them no faster than it could be turning.
                let ((beneath, count), velocity) = (mean_where(velocity, reach, quad), velocity.at(quad));
                let stray = (f32x4::ONE - mixture.jamming(quad)) * turning;
                let held = beneath + (velocity - beneath).fast_min(stray).fast_max(-stray);
                let rides = (is_free & reach.at(quad).simd_eq(f32x4::ZERO)) & (unit(count) * self.grip.at(quad));
                let velocity = velocity + (held - velocity) * rides;
                let taken = is_free.select(f32x4::ONE, self.grip.at(quad).fast_max(self.grip.before(axis, quad)));
                let most = most.fast_min(pressure.at(quad).fast_max(pressure.before(axis, quad))).fast_max(f32x4::ZERO);
                let rubbed = is_free & ((velocity * share).fast_min(most).fast_max(-most) * mixture.jamming(quad));
                self.change[axis].set(quad, (velocity - self.change[axis].at(quad)) * taken - rubbed);
            }
        }
    }
}

/// The mean of the four neighbours whose `weights` are not zero, and how many those are.
#[inline(always)]
fn mean_where(values: &Plane, weights: &Plane, quad: usize) -> (f32x4, f32x4) {
    let neighbours =
        |plane: &Plane| [plane.before(0, quad), plane.after(0, quad), plane.before(1, quad), plane.after(1, quad)];
    let (mut sum, mut count) = (f32x4::ZERO, f32x4::ZERO);
    for (value, weight) in neighbours(values).into_iter().zip(neighbours(weights)) {
        let counts = weight.simd_gt(f32x4::ZERO);
        (sum, count) = (sum + (counts & value), count + (counts & f32x4::ONE));
    }
    (sum / count.fast_max(f32x4::ONE), count)
}
