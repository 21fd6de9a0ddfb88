//! The forces that plain water does without: tension, viscosity and friction. They come before the pressure solve.

use glam::Vec2;

use super::{
    Substep,
    coupling::Coupling,
    immersion::Immersion,
    memory::Memory,
    mixture::Traits,
    plane::{Layout, Plane},
    rheology::{Rheology, Setting},
    scatter::Grid,
    surface::Surface,
    tension::Tension,
    workings::Workings,
};

pub(super) struct Forces {
    /// The grid's velocity with these forces added, in the active quads.
    pub velocity: [Plane; 2],
    /// Present while any material's tension is felt.
    pub tension: Option<Tension>,
    pub rheology: Rheology,
    pressure: Memory,
}

impl Forces {
    pub fn new(layout: Layout) -> Self {
        Self {
            velocity: Plane::pair(layout),
            tension: None,
            rheology: Rheology::new(layout),
            pressure: Memory::new(layout),
        }
    }

    pub fn recall_pressure(&mut self, pressure: &mut Plane, grid: &Grid, surface: &Surface, substep: Substep) {
        self.pressure.forget(&grid.retired);
        grid.active
            .iter()
            .for_each(|&quad| pressure.set(quad, self.pressure.recall(quad, surface.liquid.at(quad), substep)));
    }

    /// Call when the faces have had their push from `pressure`.
    pub fn learn_pressure(&mut self, pressure: &mut Plane, grid: &Grid, substep: Substep) {
        self.rheology.stress.hand_over(pressure);
        self.pressure.learn(pressure, &grid.active, substep);
    }

    /// Drops the pressure and the stress that the next substep would start from.
    pub fn forget(&mut self, quads: &[usize]) {
        self.pressure.forget(quads);
        self.rheology.stress.forget(quads);
    }

    /// `kinds` are the materials, and `held` the cells that taps hold up.
    pub fn update(
        &mut self,
        setting: Setting,
        kinds: impl Iterator<Item = Traits<f32>> + Clone,
        mut workings: Workings,
        held: &[(usize, Vec2)],
        immersion: Option<&Immersion>,
        coupling: &mut Coupling,
    ) {
        let Setting { grid, mixture, walls, surface, substep, .. } = setting;
        if kinds.clone().any(|kind| kind.tension > 0.0) {
            self.tension
                .get_or_insert_with(|| Tension::new(grid.layout))
                .update(grid, mixture, walls, surface, substep);
        } else {
            self.tension = None;
        }
        workings.forecast(setting, self.tension.as_ref(), &mut self.rheology.change);
        self.rheology.solve(setting, kinds, held, immersion, coupling);
        if let Some(tension) = &self.tension {
            tension.gather_strays(grid, mixture, surface, &mut self.rheology.change);
        }
        for (axis, velocity) in self.velocity.iter_mut().enumerate() {
            for &quad in &grid.active {
                let pull =
                    self.tension.as_ref().map(|tension| tension.steps[axis].at(quad) * surface.reach[axis].at(quad));
                velocity.set(
                    quad,
                    grid.velocity[axis].at(quad) + self.rheology.change[axis].at(quad) + pull.unwrap_or_default(),
                );
            }
        }
    }
}
