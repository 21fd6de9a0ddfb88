//! Turns the two solves into what each face hands to the particles around it.

use wide::f32x4;

use super::{
    Pace, Substep,
    budget::Energy,
    forces::Forces,
    mixture::CLINGING,
    plane::{Layout, Plane, largest, total},
    pressure::Pressure,
    rheology::Setting,
    scatter::Grid,
    surface::Surface,
    tension::Tension,
    walls::Walls,
};

/// The longest shift of positions in one substep, in cells.
const LONGEST_SHIFT: f32 = 1.0;

/// 2 would be a true mirror, which turns particles back where a wall is nearer than half a cell.
const MIRROR: f32 = 1.5;

pub(super) struct Faces {
    /// For each face of the active quads: how far it moves a particle, in metres, and what it adds to
    /// the share of its velocity that the particle keeps.
    pub handouts: [Vec<[f32; 2]>; 2],
}

/// Over the faces in the liquid: the highest speed, how many are near the last substep's, and how many there are.
#[derive(Clone, Copy, Default)]
struct Speeds {
    fastest: f32x4,
    quick: f32x4,
    count: f32x4,
    /// The sums of an [`Energy`].
    mass: f32x4,
    before: f32x4,
    after: f32x4,
}

/// For one axis at a time: the change of velocity, the shift, and 1 where they are known.
pub(super) struct Workings<'a> {
    push: &'a mut Plane,
    shift: &'a mut Plane,
    known: &'a mut Plane,
}

impl<'a> Workings<'a> {
    pub fn new([push, shift, known]: [&'a mut Plane; 3]) -> Self {
        Self { push, shift, known }
    }

    /// Writes the `velocity` that the faces would get if the pressure stayed as it was.
    pub fn forecast(&mut self, setting: Setting, tension: Option<&Tension>, velocity: &mut [Plane; 2]) {
        let Setting { grid, surface, pressure, substep, .. } = setting;
        for (axis, velocity) in velocity.iter_mut().enumerate() {
            self.take_push(axis, grid, surface, pressure, tension, substep);
            for &quad in &grid.active {
                velocity.set(quad, grid.velocity[axis].at(quad) + substep.fall[axis] + self.extended(self.push, quad));
            }
        }
    }

    fn take_push(
        &mut self,
        axis: usize,
        grid: &Grid,
        surface: &Surface,
        pressure: &Plane,
        tension: Option<&Tension>,
        substep: Substep,
    ) {
        // The weight of a tenth of a cell of liquid.
        let least_load = f32x4::splat(0.1 * substep.fall.length());
        for &quad in &grid.active {
            let (reach, before, after) = (surface.reach[axis].at(quad), pressure.before(axis, quad), pressure.at(quad));
            let known = reach.simd_gt(f32x4::ZERO);
            let mut drag =
                (known & (before + after).simd_gt(least_load)) & (grid.velocity[axis].at(quad) * substep.drag);
            if let Some(mixture) = &grid.mixture {
                // The pressure in a falling drop is not its weight, and a thick liquid stops by itself.
                let is_runny =
                    mixture.viscosity(quad).simd_lt(mixture.cells.heft.at(quad) * (CLINGING * substep.seconds));
                drag &= is_runny & (before + after).simd_gt(mixture.cells.tension.at(quad));
            }
            self.push.set(quad, reach * (before - after) - drag);
            self.known.set(quad, known & f32x4::ONE);
        }
        if let Some(tension) = tension {
            for &quad in &grid.active {
                self.push.set(quad, self.push.at(quad) + surface.reach[axis].at(quad) * tension.steps[axis].at(quad));
            }
        }
    }

    fn take_shift(&mut self, axis: usize, grid: &Grid, surface: &Surface, crowding: &Plane) {
        let longest = f32x4::splat(LONGEST_SHIFT);
        for &quad in &grid.active {
            let downhill = surface.reach[axis].at(quad) * (crowding.before(axis, quad) - crowding.at(quad));
            self.shift.set(quad, downhill.fast_min(longest).fast_max(-longest));
        }
    }

    /// A face just outside the liquid takes the mean of its neighbours inside, so that particles
    /// at the surface are held up like those below. Farther out, particles are in free fall.
    #[inline(always)]
    fn extended(&self, plane: &Plane, quad: usize) -> f32x4 {
        let borrowed = (f32x4::ONE - self.known.at(quad)) / self.known.around(quad).fast_max(f32x4::ONE);
        plane.at(quad) + borrowed * plane.around(quad)
    }
}

impl Faces {
    pub fn new(layout: Layout) -> Self {
        Self { handouts: [0, 1].map(|_| vec![[0.0; 2]; layout.cells()]) }
    }

    /// Hands out a `share` of the new velocities. Returns the pace of the liquid and its energy.
    pub fn update(
        &mut self,
        (grid, walls, surface): (&Grid, &Walls, &Surface),
        pressure: &mut Pressure,
        forces: Option<&Forces>,
        substep: Substep,
        share: f32,
    ) -> (Pace, Energy) {
        let (mut speeds, mut workings) = (Speeds::default(), Workings::new(pressure.solver.scratch()));
        for axis in 0..2 {
            workings.take_push(
                axis,
                grid,
                surface,
                &pressure.pressure,
                forces.and_then(|forces| forces.tension.as_ref()),
                substep,
            );
            workings.take_shift(axis, grid, surface, &pressure.crowding);
            let stress = forces.map(|forces| &forces.rheology.change[axis]);
            speeds = self.hand_out(axis, (grid, walls), &workings, stress, (substep, share), speeds);
        }
        self.fill_walls(grid, walls, surface, forces.map(|forces| &forces.rheology.grip), substep);
        let (fastest, (slack, few)) = (largest(speeds.fastest), Pace::STRAYS);
        let are_few = total(speeds.quick) < few * total(speeds.count);
        let general = if are_few { (slack * fastest.max(substep.pace)).min(fastest) } else { fastest };
        let energy = Energy { mass: total(speeds.mass), before: total(speeds.before), after: total(speeds.after) };
        (Pace { fastest, general }, energy)
    }

    #[inline(always)]
    pub fn add_travel(&mut self, axis: usize, quad: usize, metres: f32x4) {
        self.handouts[axis][quad..quad + 4]
            .iter_mut()
            .zip(metres.to_array())
            .for_each(|([travel, _], more)| *travel += more);
    }

    fn hand_out(
        &mut self,
        axis: usize,
        (grid, walls): (&Grid, &Walls),
        workings: &Workings,
        stress: Option<&Plane>,
        (substep, share): (Substep, f32),
        mut speeds: Speeds,
    ) -> Speeds {
        let quick = f32x4::splat(Pace::STRAYS.0 * substep.pace);
        for &quad in &grid.active {
            let old = grid.velocity[axis].at(quad);
            let fastest_allowed = old.abs().fast_max(f32x4::splat(substep.ceiling));
            let new = old + substep.fall[axis] + workings.extended(workings.push, quad);
            let new = stress.map_or(new, |change| new + change.at(quad));
            let new = new.fast_min(fastest_allowed).fast_max(-fastest_allowed) * share;
            let travel = new * substep.seconds + workings.extended(workings.shift, quad) * grid.layout.cell as f32;
            let kick = new - old * substep.flip;
            let pairs: [[f32; 2]; 4] = bytemuck::cast([travel.unpack_lo(kick), travel.unpack_hi(kick)]);
            self.handouts[axis][quad..quad + 4].copy_from_slice(&pairs);
            let speed = new.abs() * workings.known.at(quad) * walls.open[axis].at(quad);
            speeds.fastest = speeds.fastest.fast_max(speed);
            speeds.quick += speed.simd_gt(quick) & f32x4::ONE;
            speeds.count += workings.known.at(quad);
            let (mass, falling) = (grid.face_mass(axis, quad), old + substep.fall[axis]);
            speeds.mass += mass;
            speeds.before += mass * falling * falling;
            speeds.after += mass * new * new;
        }
        speeds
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
