//! Turns the two solves into what each face hands to the particles around it.

use wide::f32x4;

use super::{
    Substep,
    plane::{Layout, Plane, largest},
    pressure::Pressure,
    scatter::Grid,
    surface::Surface,
    walls::Walls,
};

/// The longest shift of positions in one substep, in cells.
const LONGEST_SHIFT: f32 = 1.0;

pub(super) struct Faces {
    /// For each face of the active quads: how far it moves a particle, in metres, and what it adds to
    /// the share of its velocity that the particle keeps.
    pub handouts: [Vec<[f32; 2]>; 2],
    /// Scratch, for one axis at a time: the change of velocity, the shift, and 1 where they are known.
    push: Plane,
    shift: Plane,
    known: Plane,
}

impl Faces {
    pub fn new(layout: Layout) -> Self {
        let plane = || Plane::new(layout);
        Self { handouts: [0, 1].map(|_| vec![[0.0; 2]; layout.cells()]), push: plane(), shift: plane(), known: plane() }
    }

    /// Returns the highest speed in the liquid.
    pub fn update(
        &mut self,
        grid: &Grid,
        walls: &Walls,
        surface: &Surface,
        pressure: &Pressure,
        substep: Substep,
    ) -> f32 {
        for plane in [&mut self.push, &mut self.shift, &mut self.known] {
            plane.clear(&grid.retired);
        }
        let mut pace: f32 = 0.0;
        for axis in 0..2 {
            self.take_slopes(axis, grid, surface, pressure, substep);
            pace = pace.max(self.hand_out(axis, grid, walls, substep));
        }
        self.fill_walls(grid, walls, surface, substep);
        pace
    }

    fn take_slopes(&mut self, axis: usize, grid: &Grid, surface: &Surface, pressure: &Pressure, substep: Substep) {
        let longest = f32x4::splat(LONGEST_SHIFT);
        // The weight of a tenth of a cell of liquid.
        let least_load = f32x4::splat(0.1 * substep.fall.length());
        for &quad in &grid.active {
            let reach = surface.reach[axis].at(quad);
            let downhill = |plane: &Plane| reach * (plane.before(axis, quad) - plane.at(quad));
            let load = pressure.pressure.before(axis, quad) + pressure.pressure.at(quad);
            let known = reach.simd_gt(f32x4::ZERO);
            let drag = (known & load.simd_gt(least_load)) & (grid.velocity[axis].at(quad) * substep.drag);
            self.push.set(quad, downhill(&pressure.pressure) - drag);
            self.shift.set(quad, downhill(&pressure.crowding).fast_min(longest).fast_max(-longest));
            self.known.set(quad, known & f32x4::ONE);
        }
    }

    /// A face just outside the liquid takes the mean push of its neighbours inside, so that particles
    /// at the surface are held up like those below. Farther out, particles are in free fall.
    fn hand_out(&mut self, axis: usize, grid: &Grid, walls: &Walls, substep: Substep) -> f32 {
        let mut fastest = f32x4::ZERO;
        for &quad in &grid.active {
            let known = self.known.at(quad);
            let borrowed = (f32x4::ONE - known) / self.known.around(quad).fast_max(f32x4::ONE);
            let extended = |plane: &Plane| plane.at(quad) + borrowed * plane.around(quad);

            let old = grid.velocity[axis].at(quad);
            let fastest_allowed = old.abs().fast_max(f32x4::splat(substep.ceiling));
            let new =
                (old + substep.fall[axis] + extended(&self.push)).fast_min(fastest_allowed).fast_max(-fastest_allowed);
            let travel = new * substep.seconds + extended(&self.shift) * grid.layout.cell as f32;
            let kick = new - old * substep.flip;
            let pairs: [[f32; 2]; 4] = bytemuck::cast([travel.unpack_lo(kick), travel.unpack_hi(kick)]);
            self.handouts[axis][quad..quad + 4].copy_from_slice(&pairs);
            fastest = fastest.fast_max(new.abs() * known * walls.open[axis].at(quad));
        }
        largest(fastest)
    }

    fn fill_walls(&mut self, grid: &Grid, walls: &Walls, surface: &Surface, substep: Substep) {
        for wall in walls.faces.iter().filter(|wall| surface.liquid[wall.owner] > 0.0) {
            let other = 1 - wall.axis;
            let terms = [
                (wall.axis, wall.along.0, wall.along.1),
                (other, wall.owner, wall.across[0]),
                (other, wall.owner + grid.layout.steps()[other], wall.across[1]),
            ];
            let (mut travel, mut velocity) = (0.0, 0.0);
            for (axis, face, weight) in terms {
                let [its_travel, its_kick] = self.handouts[axis][face];
                travel += weight * its_travel;
                velocity += weight * (its_kick + grid.velocity[axis][face] * substep.flip);
            }
            self.handouts[wall.axis][wall.face] =
                [travel, velocity - grid.velocity[wall.axis][wall.face] * substep.flip];
        }
    }
}
