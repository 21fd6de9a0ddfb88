//! The water solver: FLIP particles on a staggered grid, with a global pressure solve.
//!
//! Cell (i, j) holds a density and a pressure at its centre, the x velocity on its left face and the y
//! velocity on its bottom face. Pressure is kept as the change of velocity that it makes across one
//! cell in one substep, so the equations need no constants.

mod boundary;
mod coupling;
mod draft;
mod faces;
mod gather;
mod immersion;
mod multigrid;
mod plane;
mod pressure;
mod scatter;
mod sealed;
mod shore;
mod solver;
mod sort;
mod surface;
mod walls;

use glam::{DVec2, Vec2};
pub(crate) use immersion::padding;

use self::{
    faces::Faces, immersion::Immersion, plane::Layout, pressure::Pressure, scatter::Grid, sort::Sorter,
    surface::Surface, walls::Walls,
};
use super::{Particles, space::Space, tiles::TILE};
use crate::{
    bodies::{Bodies, Rigid},
    profile::{Phase, Stopwatch},
    solids::{SPACINGS_PER_CELL, Solids},
};

/// How many cells the liquid may travel in a substep.
const TRAVEL: f64 = 8.0;

/// Per second: how fast a particle's velocity relaxes to the grid's (the PIC share of FLIP). It stills
/// the motion that is too fine for the grid, and barely touches the rest.
const RELAXATION: f32 = 3.0;

/// Drag on liquid that bears weight, standing in for the walls of a real tank that face the viewer.
/// Without it a pool would slosh for many minutes. Fast liquid is slowed by this share of gravity,
/// which a splash does not notice, and liquid in free fall not at all.
const BED_FRICTION: f32 = 0.035;

/// Below about this share of √(gravity × the world's longer side), that drag falls with the speed.
const CREEP: f32 = 0.15;

/// A body that nothing can slow could squeeze water through a crack at any speed. So while one moves,
/// pressure speeds water up to at most these multiples of √(gravity × the longer side) and of its speed.
const JET: (f64, f64) = (3.0, 6.0);

/// Substeps per second for liquid that moves at `pace`.
pub(super) fn substep_rate(pace: f64, solids: &Solids, gravity: DVec2) -> f64 {
    let cell = solids.cell();
    // The shortest surface wave must not swing through much more than a radian in a substep.
    (1.25 * (gravity.length() / cell).sqrt()).max(pace / (TRAVEL * cell))
}

/// The substep's own constants.
#[derive(Clone, Copy, Default)]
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
    /// The speed beyond which pressure speeds nothing up.
    ceiling: f32,
}

impl Substep {
    fn new(seconds: f64, pace: f32, gravity: DVec2, solids: &Solids, bodies: &Bodies) -> Self {
        let (fall, brisk) = ((gravity * seconds).as_vec2(), (gravity.length() * solids.size.max_element()).sqrt());
        let relentless = bodies.movers().filter(|body| !body.yields()).map(Rigid::top_speed).fold(0.0, f64::max);
        Self {
            seconds: seconds as f32,
            fall,
            flip: libm::expf(-RELAXATION * seconds as f32),
            pace,
            drag: (BED_FRICTION * fall.length() / (pace + CREEP * brisk as f32 + f32::MIN_POSITIVE)).min(0.5),
            ceiling: if relentless > 0.0 { (JET.0 * brisk + JET.1 * relentless) as f32 } else { f32::INFINITY },
        }
    }
}

pub(super) struct Flow {
    gravity: DVec2,
    walls: Walls,
    /// Made when there is first a moving body.
    immersion: Option<Immersion>,
    sorter: Sorter,
    grid: Grid,
    surface: Surface,
    pressure: Pressure,
    faces: Faces,
    /// For each quad, the square of how far a particle can move without meeting a moving body.
    leeway: Vec<f32>,
    substep: Substep,
}

impl Flow {
    pub fn new(solids: &Solids, gravity: DVec2) -> Self {
        let layout = Layout::new(solids.size, solids.cell());
        Self {
            gravity,
            walls: Walls::new(layout, solids, gravity),
            immersion: None,
            sorter: Sorter::new(layout),
            grid: Grid::new(layout),
            surface: Surface::new(layout),
            pressure: Pressure::new(layout),
            faces: Faces::new(layout),
            leeway: vec![f32::INFINITY; layout.cells() / 4],
            substep: Substep::default(),
        }
    }

    pub fn sort(&mut self, water: &mut Particles, space: &mut Space) {
        self.sorter.sort_if_due(water, space);
    }

    /// Finds the new velocities of the grid and of the bodies in the water, given the `pace` of the
    /// liquid, and returns its new pace.
    pub fn solve(
        &mut self,
        water: &Particles,
        solids: &Solids,
        bodies: &mut Bodies,
        seconds: f64,
        pace: f32,
        stopwatch: &mut Stopwatch,
    ) -> f32 {
        let Self { gravity, walls, immersion, grid, surface, pressure, faces, .. } = self;
        let substep = Substep::new(seconds, pace, *gravity, solids, bodies);
        self.substep = substep;
        if walls.revision != solids.revision() {
            (*walls, *immersion) = (Walls::new(grid.layout, solids, *gravity), None);
            pressure.coupling = Default::default();
        }
        stopwatch.lap(Phase::Other);

        grid.take_from(&water.motions);
        stopwatch.lap(Phase::ToGrid);

        if immersion.is_some() || bodies.movers().next().is_some() {
            immersion.get_or_insert_with(|| Immersion::new(grid.layout)).update(walls, grid, bodies, solids);
        }
        stopwatch.lap(Phase::Immersion);

        surface.locate(grid, walls, immersion.as_ref());
        stopwatch.lap(Phase::ToGrid);

        if let Some(immersion) = immersion {
            pressure.coupling.begin(immersion, bodies, solids, surface, &pressure.pressure, *gravity * seconds);
        }
        pressure.project(grid, walls, immersion.as_ref(), surface, substep);
        pressure.coupling.finish(&pressure.pressure, bodies, seconds);
        stopwatch.lap(Phase::Pressure);

        pressure.even_out_density(grid, walls, surface, substep);
        stopwatch.lap(Phase::Density);

        let pace = faces.update(grid, walls, surface, pressure, substep);
        stopwatch.lap(Phase::Faces);
        pace
    }

    /// Moves the particles by what `solve` found. Returns how many were crushed.
    pub fn carry(&mut self, water: &mut Particles, space: &mut Space) -> usize {
        let layout = self.grid.layout;
        let Self { faces, walls, leeway, substep, .. } = self;
        if space.tiles.is_empty() {
            return gather::move_particles::<false>(water, layout, faces, walls, leeway, space, *substep);
        }
        for &quad in &self.grid.active {
            let clearance = space.tiles.clearance(quad % layout.stride / TILE, quad / layout.stride / TILE) as f32;
            leeway[quad / 4] = clearance * clearance;
        }
        gather::move_particles::<true>(water, layout, faces, walls, leeway, space, *substep)
    }
}
