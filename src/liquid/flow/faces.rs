//! Turns the two solves into what each face hands to the particles around it.

use wide::f32x4;

use super::{
    Substep,
    budget::Energy,
    forces::Forces,
    plane::{Layout, Plane},
    pressure::Pressure,
    scatter::Grid,
    substep::Speeds,
    surface::Surface,
    walls::Walls,
    workings::Workings,
};

/// 2 would be a true mirror, which turns particles back where a wall is nearer than half a cell.
const MIRROR: f32 = 1.5;

pub(super) struct Faces {
    /// For each face of the active quads: how far it moves a particle, in metres, and what it adds to
    /// the share of its velocity that the particle keeps.
    pub handouts: [Vec<[f32; 2]>; 2],
}

/// The grid, once it has been solved.
#[derive(Clone, Copy)]
pub(super) struct Solved<'a> {
    pub grid: &'a Grid,
    pub walls: &'a Walls,
    pub surface: &'a Surface,
    pub forces: Option<&'a Forces>,
    pub substep: Substep,
}

impl Faces {
    pub fn new(layout: Layout) -> Self {
        Self { handouts: [0, 1].map(|_| vec![[0.0; 2]; layout.cells()]) }
    }

    /// Hands out a `share` of the new velocities, and sums them up.
    pub fn update(&mut self, solved: Solved, pressure: &mut Pressure, share: f32) -> (Speeds, Energy) {
        let Solved { grid, walls, surface, forces, substep } = solved;
        let (mut speeds, mut energy) = (Speeds::new(substep), Energy::default());
        let (mut workings, tension) =
            (Workings::new(pressure.solver.scratch()), forces.and_then(|forces| forces.tension.as_ref()));
        for (axis, handouts) in self.handouts.iter_mut().enumerate() {
            workings.take_push(axis, grid, surface, &pressure.pressure, tension, substep);
            workings.take_shift(axis, grid, surface, &pressure.crowding);
            for &quad in &grid.active {
                let old = grid.velocity[axis].at(quad);
                let (falling, fastest) = (old + substep.fall[axis], old.abs().fast_max(f32x4::splat(substep.ceiling)));
                let new = falling + workings.extended(workings.push, quad);
                let new = forces.map_or(new, |forces| new + forces.rheology.change[axis].at(quad));
                let new = new.fast_min(fastest).fast_max(-fastest) * share;
                let travel = new * substep.seconds + workings.extended(workings.shift, quad) * grid.layout.cell as f32;
                let kick = new - old * substep.flip;
                let pairs: [[f32; 2]; 4] = bytemuck::cast([travel.unpack_lo(kick), travel.unpack_hi(kick)]);
                handouts[quad..quad + 4].copy_from_slice(&pairs);
                speeds.add(new.abs() * walls.open[axis].at(quad), workings.known.at(quad));
                energy.add(grid.face_mass(axis, quad), falling, new);
            }
        }
        self.fill_walls(grid, walls, surface, forces.map(|forces| &forces.rheology.grip), substep);
        (speeds, energy)
    }

    #[inline(always)]
    pub fn add_travel(&mut self, axis: usize, quad: usize, metres: f32x4) {
        self.handouts[axis][quad..quad + 4]
            .iter_mut()
            .zip(metres.to_array())
            .for_each(|([travel, _], more)| *travel += more);
    }

    fn fill_walls(&mut self, grid: &Grid, walls: &Walls, surface: &Surface, grip: Option<&Plane>, substep: Substep) {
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
            // Where the liquid grips, the face runs the other way, so that the wall between them stands still.
            let slip = grip.map_or(1.0, |grip| 1.0 - MIRROR * grip[wall.owner]);
            self.handouts[wall.axis][wall.face] =
                [travel * slip, velocity * slip - grid.velocity[wall.axis][wall.face] * substep.flip];
        }
    }
}
