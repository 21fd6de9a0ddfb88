//! The store of all bodies, and the calls that act on one.

use std::sync::Arc;

use glam::DVec2;

use super::{
    contact_solver::ContactSolver,
    contacts::{ContactForce, Contacts},
    cost::{Cost, check_total},
    events::{ContactEvents, Touching},
    islands::Islands,
    joints::Joints,
    rigid_body::{BodyId, RigidBody, Target},
    twist::Twist,
};
use crate::{
    Blast, Body, BodyKind, Error, Pin,
    geometry::Convex,
    scene::{PIN_AND_FIXED_ROTATION, Path},
    solids::Solids,
};

/// Working memory, which means nothing between substeps.
#[derive(Default)]
pub(super) struct Scratch {
    pub contacts: Contacts,
    pub islands: Islands,
    pub solver: ContactSolver,
    pub warm_start: Vec<ContactForce>,
    pub touching: Vec<Touching>,
}

/// A snapshot holds all but the costs, which are a cache, and what means nothing between steps.
#[derive(Default)]
pub(crate) struct Bodies {
    /// Oldest first, which is also in order of id.
    pub all: Vec<RigidBody>,
    pub joints: Joints,
    pub events: ContactEvents,
    /// How often in the present step a limit left a pair untested.
    pub skipped_pairs: u32,
    /// How much of the present step has been taken.
    pub(super) seconds_stepped: f64,
    pub(super) last_id: u64,
    /// What each contact bore in the last substep that it was awake, in order of key.
    pub(super) warm_start: Vec<ContactForce>,
    pub(super) costs: Vec<Cost>,
    pub(super) scratch: Scratch,
}

impl Bodies {
    /// Bodies in order of id that have passed their own checks, if they are within the limits together.
    pub(super) fn from_list(all: Vec<RigidBody>, last_id: u64, solids: &Solids, path: Path) -> Result<Self, Error> {
        let costs: Vec<Cost> = all.iter().map(|body| Cost::of(body, solids)).collect();
        check_total(costs.iter().copied(), path)?;
        Ok(Self { all, last_id, costs, ..Self::default() })
    }

    /// Becomes `other`, but keeps its scratch.
    pub fn replace(&mut self, other: Self) {
        *self = Self { scratch: std::mem::take(&mut self.scratch), ..other };
    }

    /// Places a body that has passed its own checks, if there is room within the limits.
    pub fn add(&mut self, body: &Body, solids: &Solids, path: Path) -> Result<BodyId, Error> {
        let with = |cost: Cost| self.costs.iter().copied().chain([cost]);
        // First without its cover, since a hull is slow to make.
        check_total(with(Cost { points: body.point_count(), cover: 0.0, is_too_large: false }), path)?;
        let rigid = RigidBody::new(BodyId(self.last_id + 1), body, solids, path)?;
        let cost = Cost::of(&rigid, solids);
        check_total(with(cost), path)?;
        self.last_id += 1;
        self.all.push(rigid);
        self.costs.push(cost);
        self.joints.graph.is_current &= self.joints.all.is_empty();
        self.wake_around(self.all.len() - 1);
        Ok(BodyId(self.last_id))
    }

    pub fn remove(&mut self, id: BodyId) -> Result<BodyKind, Error> {
        let index = self.index_of(id)?;
        self.wake_around(index);
        self.wake_jointed_to(id);
        self.joints.graph.is_current &= self.joints.all.is_empty();
        self.joints.all.retain(|joint| !joint.body_ids().contains(&Some(id)));
        self.costs.remove(index);
        Ok(self.all.remove(index).kind)
    }

    pub fn get(&self, id: BodyId) -> Result<&RigidBody, Error> {
        Ok(&self.all[self.index_of(id)?])
    }

    pub(super) fn find(&self, id: BodyId) -> Option<&RigidBody> {
        self.all.binary_search_by_key(&id, |body| body.id).ok().map(|index| &self.all[index])
    }

    pub fn get_mut(&mut self, id: BodyId) -> Result<&mut RigidBody, Error> {
        self.index_of(id).map(|index| &mut self.all[index])
    }

    /// All but the static bodies.
    pub fn moving(&self) -> impl Iterator<Item = &RigidBody> {
        self.all.iter().filter(|body| body.moves())
    }

    /// Those of them that the liquid meets, with their indices.
    pub fn moving_in_liquid(&self) -> impl Iterator<Item = (usize, &RigidBody)> {
        self.all.iter().enumerate().filter(|(_, body)| body.moves() && body.collides.liquid)
    }

    /// Of the static bodies that the liquid meets.
    pub fn static_pieces(&self) -> impl Iterator<Item = &Convex> {
        self.all.iter().filter(|body| !body.moves() && body.collides.liquid).flat_map(|body| &body.pieces)
    }

    /// Whether the static ones are those of `other`, with the very same hulls, where those stand.
    pub fn has_same_static_bodies(&self, other: &Self) -> bool {
        let outline = |body: &RigidBody| (!body.moves()).then_some((body.id, Arc::as_ptr(&body.hull), body.pose));
        self.all.iter().filter_map(outline).eq(other.all.iter().filter_map(outline))
    }

    /// Whether the same ones have a colour as in `other`, and the same colour.
    pub fn has_same_colors(&self, other: &Self) -> bool {
        let color = |body: &RigidBody| body.definition.color.map(|color| (body.id, color));
        self.all.iter().filter_map(color).eq(other.all.iter().filter_map(color))
    }

    /// A pinned body takes only the spin, and one whose motor nothing can slow takes neither.
    pub fn set_velocity(&mut self, id: BodyId, linear: DVec2, angular: f64) -> Result<(), Error> {
        let body =
            self.of_kind(id, &[BodyKind::Kinematic, BodyKind::Dynamic, BodyKind::Soft], "a kinematic or dynamic")?;
        body.target = None;
        if !body.is_pinned {
            body.set_velocity(Twist { linear, angular });
        } else if body.has_finite_mass() {
            body.velocity.angular = angular;
        }
        if body.velocity != Twist::default() {
            body.wake();
        }
        Ok(())
    }

    pub fn set_pose(&mut self, id: BodyId, position: DVec2, angle: f64, solids: &Solids) -> Result<BodyKind, Error> {
        let index = self.index_of(id)?;
        let mut moved = self.all[index].clone();
        moved.place(position, angle);
        let cost = Cost::of(&moved, solids);
        let costs = self.costs.iter().enumerate().map(|(each, &old)| if each == index { cost } else { old });
        check_total(costs, Path::Root("position"))?;
        self.wake_around(index);
        (self.all[index], self.costs[index]) = (moved, cost);
        self.wake_around(index);
        self.wake_jointed_to(id);
        Ok(self.all[index].kind)
    }

    pub fn set_target(&mut self, id: BodyId, position: DVec2, angle: f64) -> Result<(), Error> {
        self.of_kind(id, &[BodyKind::Kinematic], "a kinematic")
            .map(|body| body.target = Some(Target { position, angle }))
    }

    pub fn set_pin(&mut self, id: BodyId, pin: Option<Pin>) -> Result<(), Error> {
        let body = self.of_kind(id, &[BodyKind::Dynamic], "a dynamic")?;
        if pin.is_some() && body.definition.fixed_rotation {
            return Err(Error::invalid("pin", PIN_AND_FIXED_ROTATION));
        }
        body.set_pin(pin);
        self.index_of(id).map(|index| self.wake_around(index))
    }

    pub fn apply_impulse(&mut self, id: BodyId, impulse: DVec2, point: Option<DVec2>) -> Result<(), Error> {
        let body = self.dynamic(id)?;
        body.apply_impulse(impulse, point.unwrap_or(body.pose.position));
        point.into_iter().for_each(|point| body.dent(impulse, point));
        Ok(())
    }

    pub fn apply_force(&mut self, id: BodyId, force: DVec2, point: Option<DVec2>) -> Result<(), Error> {
        let body = self.dynamic(id)?;
        body.force =
            body.force + Twist::of_impulse(force, point.map_or(DVec2::ZERO, |point| point - body.pose.position));
        if let Some((soft, point)) = body.soft.as_mut().zip(point) {
            soft.apply_force(body.pose.turn_to_local(force), body.pose.to_local(point));
        }
        Ok(())
    }

    /// Each body is struck where it is nearest to the blast, so it may tumble.
    pub fn blast(&mut self, blast: &Blast) {
        for body in self.all.iter_mut().filter(|body| body.has_finite_mass()) {
            if let Some(nearest) = body.nearest(blast.position, blast.radius) {
                let away = (body.pose.position - blast.position).normalize_or(DVec2::Y);
                let point = blast.position - nearest.normal * nearest.distance.max(0.0);
                let impulse = away * body.mass() * blast.speed_at(nearest.distance);
                body.apply_impulse(impulse, point);
                body.dent(impulse, point);
            }
        }
    }

    fn dynamic(&mut self, id: BodyId) -> Result<&mut RigidBody, Error> {
        self.of_kind(id, &[BodyKind::Dynamic, BodyKind::Soft], "a dynamic")
    }

    fn of_kind(&mut self, id: BodyId, kinds: &[BodyKind], wanted: &str) -> Result<&mut RigidBody, Error> {
        let body = self.get_mut(id)?;
        if kinds.contains(&body.kind) {
            return Ok(body);
        }
        let found = match body.kind {
            BodyKind::Static => "static",
            BodyKind::Kinematic => "kinematic",
            BodyKind::Dynamic => "dynamic",
            BodyKind::Soft => "soft",
        };
        Err(Error::invalid("id", format_args!("must be {wanted} body, but {id} is {found}")))
    }

    fn index_of(&self, id: BodyId) -> Result<usize, Error> {
        let found = self.all.binary_search_by_key(&id, |body| body.id);
        found.map_err(|_| Error::stale("body", id))
    }
}
