//! The part of a contact's rows that acts on the nodes of soft bodies. The rest acts on their mean motion, as on any body.
//!
//! An impulse at one point moves every node, by the body's mobility. That response takes a solve, so it is worked out
//! only for a contact that closes.

use glam::DVec2;

use super::{
    constraint::{ConstraintAxis, SolverBody, accumulate},
    contacts::Contact,
    rigid_body::RigidBody,
};
use crate::soft::{Deformation, Embedding};

/// The most entries of all responses in a substep, which is 64 MB. A contact past that moves only the mean.
const MAX_RESPONSES: usize = 4_000_000;

/// Which velocities a solve works on.
#[derive(Clone, Copy)]
pub(super) enum Velocities {
    Initial,
    Real,
    Pseudo,
}

impl Velocities {
    #[inline(always)]
    fn of(self, soft: &mut Deformation) -> &mut [DVec2] {
        match self {
            Self::Initial => &mut soft.initial_velocities,
            Self::Real => &mut soft.velocities,
            Self::Pseudo => &mut soft.pseudo_velocities,
        }
    }
}

/// One soft body's side of a contact.
#[derive(Clone, Copy)]
struct Side {
    body: usize,
    embedding: Embedding,
    /// The impulses that it gets from a unit one along the normal and along the surface, in its own frame.
    directions: [DVec2; 2],
    /// Where its responses to those start.
    responses: [usize; 2],
}

struct SoftContact {
    sides: [Option<Side>; 2],
    /// For each row that has its responses, the speed that a unit impulse changes by deforming.
    inverse_masses: [Option<f64>; 2],
}

/// Scratch.
#[derive(Default)]
pub(super) struct SoftRows {
    contacts: Vec<SoftContact>,
    responses: Vec<DVec2>,
}

/// One of a soft contact's two rows.
#[derive(Clone, Copy)]
pub(super) struct Row {
    pub contact: usize,
    /// 0 along the normal, and 1 along the surface.
    pub axis: usize,
    pub velocities: Velocities,
}

impl SoftRows {
    pub fn clear(&mut self) {
        self.contacts.clear();
        self.responses.clear();
    }

    /// Returns its index, unless both its bodies are rigid.
    pub fn add(&mut self, contact: &Contact, bodies: &[RigidBody]) -> Option<u32> {
        if contact.on_outlines.iter().all(Option::is_none) {
            return None;
        }
        let sides = [0, 1].map(|side| {
            let (at, body) = (contact.on_outlines[side]?, contact.bodies[side]);
            let normal =
                bodies[body].pose.turn_to_local(contact.manifold_point.normal) * if side == 0 { -1.0 } else { 1.0 };
            let embedding = bodies[body].soft.as_ref()?.embedding(at);
            Some(Side { body, embedding, directions: [normal, normal.perp()], responses: [0; 2] })
        });
        self.contacts.push(SoftContact { sides, inverse_masses: [None; 2] });
        Some(self.contacts.len() as u32 - 1)
    }

    /// What deformation adds to the speed at which the two part.
    #[inline(always)]
    pub fn speed(&self, row: Row, bodies: &mut [RigidBody]) -> f64 {
        let mut speed = 0.0;
        for side in self.contacts[row.contact].sides.iter().flatten() {
            if let Some(soft) = &mut bodies[side.body].soft {
                speed += side.embedding.gather(row.velocities.of(soft)).dot(side.directions[row.axis]);
            }
        }
        speed
    }

    /// Works out its responses, if it has none yet and there is room.
    fn inverse_mass(&mut self, Row { contact, axis, .. }: Row, bodies: &[RigidBody]) -> Option<f64> {
        let SoftContact { sides, inverse_masses } = &mut self.contacts[contact];
        if inverse_masses[axis].is_none() && self.responses.len() < MAX_RESPONSES {
            for side in sides.iter_mut().flatten() {
                let (mobility, start) = (&bodies[side.body].soft.as_ref()?.mobility, self.responses.len());
                self.responses.resize(start + mobility.node_count(), DVec2::ZERO);
                side.embedding.scatter(side.directions[axis], &mut self.responses[start..]);
                mobility.respond(&mut self.responses[start..]);
                side.responses[axis] = start;
            }
            let mut sum = 0.0;
            for pushed in sides.iter().flatten() {
                for moved in sides.iter().flatten().filter(|moved| moved.body == pushed.body) {
                    sum +=
                        moved.embedding.gather(&self.responses[pushed.responses[axis]..]).dot(moved.directions[axis]);
                }
            }
            inverse_masses[axis] = Some(sum.max(0.0));
        }
        inverse_masses[axis]
    }

    pub fn apply(&mut self, row: Row, bodies: &mut [RigidBody], impulse: f64) {
        if impulse == 0.0 || self.inverse_mass(row, bodies).is_none() {
            return;
        }
        for side in self.contacts[row.contact].sides.iter().flatten() {
            if let Some(soft) = &mut bodies[side.body].soft {
                soft.is_touched = true;
                let response = &self.responses[side.responses[row.axis]..];
                row.velocities
                    .of(soft)
                    .iter_mut()
                    .zip(response)
                    .for_each(|(velocity, each)| *velocity += *each * impulse);
            }
        }
    }

    /// As [`ConstraintAxis::solve`], for a row whose rigid part is `axis`. Returns the change of speed.
    pub fn solve(
        &mut self,
        (row, axis): (Row, &ConstraintAxis),
        (bodies, pair): (&mut [RigidBody], &mut [SolverBody; 2]),
        target: f64,
        total: &mut f64,
        [least, most]: [f64; 2],
    ) -> f64 {
        let shortfall = target - axis.speed(pair) - self.speed(row, bodies);
        if shortfall <= 0.0 && *total == least || shortfall >= 0.0 && *total == most {
            return 0.0;
        }
        let inverse_mass = axis.inverse_mass + self.inverse_mass(row, bodies).unwrap_or(0.0);
        let wanted = *total + shortfall / inverse_mass;
        if !wanted.is_finite() {
            return 0.0;
        }
        let change = accumulate(total, wanted, least, most);
        axis.apply(pair, change);
        self.apply(row, bodies, change);
        change.abs() * inverse_mass
    }
}
