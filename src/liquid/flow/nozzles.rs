//! Taps as the grid sees them: where one may put a particle, and what it holds up.
//!
//! Under a runny liquid a tap may put a few too many. The density solve then lifts the surface to make room,
//! which takes no pressure. Where there is no surface to lift, or sand or honey presses back, it is blocked.

use glam::{DVec2, Vec2};

use super::{Flow, SPACINGS_PER_CELL, basins::Basins, plane::Plane, scatter::Grid};
use crate::{bodies::Bodies, liquid::particles::Motion, solids::Solids};

/// The fullness at which a cell takes no more, where its liquid gives way and where it does not.
const BRIM: (f32, f32) = (1.9, 0.8);

/// The most particles for one cell in one substep.
const BURST: f32 = 1.5 * (SPACINGS_PER_CELL * SPACINGS_PER_CELL) as f32;

/// The grip from which a material does not give way.
const STUBBORN: f32 = 0.7;

/// How far a thick stream is held after it leaves, in cells.
const HELD: [f64; 3] = [0.3, 1.0, 1.7];

pub(super) struct Nozzles {
    /// The cells whose liquid is to move at a tap's velocity in the next substep. A thread of honey hangs from them.
    pub held: Vec<(usize, Vec2)>,
    /// The particles that each cell has been given since the last substep, and those cells.
    poured: Plane,
    cells: Vec<usize>,
    basins: Basins,
}

impl Nozzles {
    pub fn is_used(&self) -> bool {
        self.held.len() + self.cells.len() > 0
    }

    /// Call when the grid is new.
    pub fn reset(&mut self, grid: &Grid, bodies: &Bodies, solids: &Solids) {
        self.held.clear();
        self.cells.drain(..).for_each(|cell| self.poured[cell] = 0.0);
        let inside = bodies.movers().filter(|body| body.yields()).map(|body| {
            let heart = body.pose.to_world(body.hull.heart).clamp(DVec2::ZERO, solids.size);
            (cell_at(grid, heart), (body.hull.area / (solids.cell() * solids.cell())) as f32)
        });
        self.basins.measure(grid, inside);
    }
}

fn cell_at(grid: &Grid, place: DVec2) -> usize {
    grid.layout.locator().place(Motion::new(place, DVec2::ZERO)).cell
}

impl Flow {
    /// Call before `claim` and `hold`.
    pub(in crate::liquid) fn open_taps(&mut self, solids: &Solids, bodies: &Bodies) {
        if self.nozzles.as_ref().is_none_or(|nozzles| nozzles.basins.revision != solids.revision()) {
            if self.immersion.is_some() || self.walls.revision != solids.revision() {
                self.remake_walls(solids);
            }
            let (poured, basins) = (Plane::new(self.grid.layout), Basins::new(self.grid.layout, &self.walls));
            self.nozzles
                .insert(Nozzles { held: Vec::new(), poured, cells: Vec::new(), basins })
                .reset(&self.grid, bodies, solids);
        }
    }

    /// Takes a place in the world for a new particle, unless the liquid there has no room to give.
    pub(in crate::liquid) fn claim(&mut self, place: DVec2, speed: f64) -> bool {
        let cell = cell_at(&self.grid, place);
        let brim = if self.presses_back(cell, speed) { BRIM.1 } else { BRIM.0 };
        let Some(nozzles) = &mut self.nozzles else { return false };
        let has_room = !self.pressure.sealed.holds(cell)
            && self.grid.density[cell] <= brim * self.walls.room[cell]
            && nozzles.poured[cell] < BURST
            && nozzles.basins.claim(cell);
        if has_room {
            nozzles.poured[cell] += 1.0;
            nozzles.cells.push(cell);
        }
        has_room
    }

    /// Holds up the stream that leaves `start` at `velocity`, in a world of this `size`. It never pushes it.
    pub(in crate::liquid) fn hold(&mut self, start: DVec2, velocity: DVec2, size: DVec2) {
        let way = velocity.normalize_or_zero() * self.grid.layout.cell;
        let cells = HELD.map(|along| cell_at(&self.grid, (start + way * along).clamp(DVec2::ZERO, size)));
        if cells.iter().all(|&cell| !self.presses_back(cell, velocity.length()) && !self.pressure.sealed.holds(cell))
            && let Some(nozzles) = &mut self.nozzles
            && nozzles.basins.has_room(cells[0])
        {
            nozzles.held.extend(cells.map(|cell| (cell, velocity.as_vec2())));
        }
    }

    fn presses_back(&self, cell: usize, speed: f64) -> bool {
        let (Some(forces), Some(mixture)) = (&self.forces, &self.grid.mixture) else { return false };
        let slight = mixture.cells.heft[cell] * (2.0 * self.substep.fall.length() + speed as f32);
        forces.rheology.grip[cell] > STUBBORN && self.pressure.pressure[cell] > slight
    }
}
