//! The water solver: FLIP particles on a staggered grid, with a global pressure solve.
//!
//! Cell (i, j) holds a density and a pressure at its centre, the x velocity on its left face and the y
//! velocity on its bottom face. Pressure is kept as the change of velocity that it makes across one
//! cell in one substep, so the equations need no constants.

mod boundary;
mod faces;
mod gather;
mod multigrid;
mod plane;
mod pressure;
mod scatter;
mod solver;
mod sort;
mod surface;
mod walls;

use glam::{DVec2, Vec2};

use self::{
    faces::Faces, plane::Layout, pressure::Pressure, scatter::Grid, sort::Sorter, surface::Surface, walls::Walls,
};
use super::{Particles, Solids};
use crate::{
    limits,
    profile::{Phase, Stopwatch},
};

/// The width of a grid cell. Four particles to a cell is the fewest that leaves no holes.
pub(crate) const SPACINGS_PER_CELL: f64 = 2.0;

/// How many cells the liquid may travel in a substep.
const TRAVEL: f32 = 8.0;

/// Per second: how fast a particle's velocity relaxes to the grid's (the PIC share of FLIP). It stills
/// the motion that is too fine for the grid, and barely touches the rest.
const RELAXATION: f32 = 3.0;

/// Drag on liquid that bears weight, standing in for the walls of a real tank that face the viewer.
/// Without it a pool would slosh for many minutes. Fast liquid is slowed by this share of gravity,
/// which a splash does not notice, and liquid in free fall not at all.
const BED_FRICTION: f32 = 0.035;

/// Below about this share of √(gravity × the world's longer side), that drag falls with the speed.
const CREEP: f32 = 0.15;

/// The substep's own constants.
#[derive(Clone, Copy)]
struct Substep {
    seconds: f32,
    /// What gravity adds to every velocity.
    fall: Vec2,
    /// The share of its own velocity that a particle keeps.
    flip: f32,
    /// The speed of the liquid, in metres per second.
    pace: f32,
    /// The share of its velocity that liquid under pressure loses.
    drag: f32,
}

pub(super) struct Flow {
    layout: Layout,
    gravity: Vec2,
    walls: Walls,
    sorter: Sorter,
    grid: Grid,
    surface: Surface,
    pressure: Pressure,
    faces: Faces,
}

impl Flow {
    pub fn new(solids: &Solids, gravity: DVec2) -> Self {
        let layout = Layout::new(solids.size, SPACINGS_PER_CELL * solids.spacing);
        Self {
            layout,
            gravity: gravity.as_vec2(),
            walls: Walls::new(layout, solids, gravity),
            sorter: Sorter::new(layout),
            grid: Grid::new(layout),
            surface: Surface::new(layout),
            pressure: Pressure::new(layout),
            faces: Faces::new(layout),
        }
    }

    /// Advances one slice of time, given the `pace` of the liquid, and returns its new pace.
    pub fn advance(
        &mut self,
        water: &mut Particles,
        solids: &Solids,
        seconds: f32,
        mut pace: f32,
        stopwatch: &mut Stopwatch,
    ) -> f32 {
        if self.walls.revision != solids.revision() {
            self.walls = Walls::new(self.layout, solids, self.gravity.as_dvec2());
            self.surface = Surface::new(self.layout);
        }
        stopwatch.lap(Phase::Other);

        let cell = self.layout.cell as f32;
        // The shortest surface wave must not swing through much more than a radian in a substep.
        let wave_rate = 1.25 * (self.gravity.length() / cell).sqrt();
        let creep = CREEP * (self.gravity.length() * solids.size.max_element() as f32).sqrt() + f32::MIN_POSITIVE;
        let (mut left, mut allowed) = (seconds, limits::SUBSTEPS_PER_SLICE);
        while left > 0.0 {
            let count = (left * wave_rate.max(pace / (TRAVEL * cell))).ceil().max(1.0).min(allowed);
            let seconds = left / count;
            let fall = self.gravity * seconds;
            let drag = (BED_FRICTION * fall.length() / (pace + creep)).min(0.5);
            let substep = Substep { seconds, fall, flip: libm::expf(-RELAXATION * seconds), pace, drag };
            pace = self.substep(water, solids, substep, stopwatch);
            (left, allowed) = (left - seconds, allowed - 1.0);
        }
        pace
    }

    fn substep(&mut self, water: &mut Particles, solids: &Solids, substep: Substep, stopwatch: &mut Stopwatch) -> f32 {
        let Self { layout, walls, sorter, grid, surface, pressure, faces, .. } = self;

        sorter.sort_if_due(water, solids);
        stopwatch.lap(Phase::Sort);

        grid.take_from(&water.motions);
        surface.locate(grid, walls);
        stopwatch.lap(Phase::ToGrid);

        pressure.project(grid, walls, surface, substep);
        stopwatch.lap(Phase::Pressure);

        pressure.even_out_density(grid, walls, surface, substep);
        stopwatch.lap(Phase::Density);

        let pace = faces.update(grid, walls, surface, pressure, substep);
        stopwatch.lap(Phase::Faces);

        gather::move_particles(&mut water.motions, *layout, faces, walls, solids, substep);
        stopwatch.lap(Phase::ToParticles);
        pace
    }
}
