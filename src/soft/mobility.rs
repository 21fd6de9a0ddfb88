//! How a soft body gives way within one substep: the map from impulses on its nodes to their velocities.
//!
//! With A the matrix of the implicit step, and P the projection that takes the mean motion out of a velocity, it is
//! P A⁻¹ Pᵀ. That is symmetric, so contacts and the pressure solve use it as they do a rigid body's inverse mass. Pᵀ is
//! inertia relief: what only accelerates the whole body does not deform it.

use glam::DVec2;

use super::block_skyline::BlockSkyline;

#[derive(Clone, Default)]
pub(crate) struct Mobility {
    pub(super) matrix: BlockSkyline,
    /// Where each node is from the centre of mass, and its share of the mass.
    pub(super) nodes: Vec<(DVec2, f64)>,
    /// Their moment of inertia per kilogram.
    pub(super) unit_inertia: f64,
    /// Per kilogram: about how far a unit impulse changes the velocity of one node on the outline.
    pub typical: f64,
}

impl Mobility {
    /// Becomes `other`, in its own memory.
    pub fn copy_from(&mut self, other: &Self) {
        self.matrix.copy_from(&other.matrix);
        self.nodes.clone_from(&other.nodes);
        (self.unit_inertia, self.typical) = (other.unit_inertia, other.typical);
    }

    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// Replaces `impulses` by the velocities that they give.
    pub fn respond(&self, impulses: &mut [DVec2]) {
        let (force, moment) = (self.nodes.iter().zip(&*impulses))
            .fold((DVec2::ZERO, 0.0), |sums, (&(arm, _), &each)| (sums.0 + each, sums.1 + arm.perp_dot(each)));
        let turning = moment / self.unit_inertia;
        for (impulse, &(arm, share)) in impulses.iter_mut().zip(&self.nodes) {
            *impulse -= (force + arm.perp() * turning) * share;
        }
        self.matrix.solve(impulses);
        remove_mean_motion(impulses, self.nodes.iter().copied(), self.unit_inertia);
    }
}

/// P: leaves the `velocities` of these `nodes` with no momentum, and no angular momentum.
pub(super) fn remove_mean_motion(
    velocities: &mut [DVec2],
    nodes: impl Iterator<Item = (DVec2, f64)> + Clone,
    unit_inertia: f64,
) {
    let (mean, moment) = nodes.clone().zip(&*velocities).fold((DVec2::ZERO, 0.0), |sums, ((arm, share), &each)| {
        (sums.0 + each * share, sums.1 + arm.perp_dot(each) * share)
    });
    let spin = moment / unit_inertia;
    velocities.iter_mut().zip(nodes).for_each(|(velocity, (arm, _))| *velocity -= mean + arm.perp() * spin);
}
