//! One pool, during one slice.

use glam::DVec2;

use super::history::History;
use crate::liquid::{
    grid::{cfl::MaxSpeed, substep::Substep},
    material::tension,
    particles::{
        list::Motion,
        set::{ParticleSet, flowing},
    },
};

#[derive(Default)]
pub(crate) struct Pool {
    /// One for each of the world's, with the particles that are in this pool.
    pub sets: Vec<ParticleSet>,
    /// The places among all bodies of the moving ones that it may meet, in order.
    pub bodies: Vec<usize>,
    /// The same of the taps that pour into it.
    pub taps: Vec<usize>,
    pub max_speed: MaxSpeed,
    pub history: History,
    /// The substep that it is taking.
    pub substep: Substep,
    /// For each set, its particles as they were before that moved them. It is kept up only while any body moves.
    pub starts: Vec<Vec<Motion>>,
}

impl Pool {
    /// Leaves it empty, with the materials of these `sets`. It must have no particles.
    pub(super) fn reset(&mut self, sets: &[ParticleSet]) {
        self.sets.truncate(sets.len());
        self.sets.iter_mut().zip(sets).for_each(|(own, set)| own.properties = set.properties);
        self.sets.extend(sets[self.sets.len()..].iter().map(|set| ParticleSet::new(set.material, set.properties)));
        self.starts.resize_with(sets.len(), Vec::new);
        self.bodies.clear();
        self.taps.clear();
        self.history.clear();
    }

    /// Substeps per second that it needs, with cells of this side.
    pub fn substep_rate(&self, cell: f64, gravity: DVec2) -> f64 {
        let capillary = flowing(&self.sets).map(|set| tension::substep_rate(&set.properties, cell, gravity));
        capillary.fold(self.max_speed.substep_rate(cell, gravity), f64::max)
    }
}

impl AsMut<History> for Pool {
    fn as_mut(&mut self) -> &mut History {
        &mut self.history
    }
}
