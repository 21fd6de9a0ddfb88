//! One joint: where it is fixed on each of its bodies, and how far they stand from that.

use std::{fmt, sync::Arc};

use glam::DVec2;

use super::{
    body_state::within_limits,
    rigid_body::{BodyId, RigidBody},
    twist::Twist,
};
use crate::{Joint, JointKind, geometry::Pose, limits, snapshot::WithText};

/// The most rows that a joint has in the solver.
pub(super) const MAX_ROWS: usize = 7;

/// Names one joint in one world. Ids are never reused, but for a restore, so a stale one is noticed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct JointId(pub(crate) u64);

impl fmt::Display for JointId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Where a joint is fixed, in its bodies' own frames. Snapshots of every release hold it, so it keeps this layout.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct LocalFrames {
    /// On `b` and on `a`.
    pub anchors: [DVec2; 2],
    /// Of a slider, on `b`: a unit vector.
    pub axis: DVec2,
    /// The angle of `a` less that of `b` at which the joint's own is 0.
    pub reference_angle: f64,
    /// Of a distance joint.
    pub length: f64,
}

/// Pairs have `b` first, so that a constraint's speed is that of `a` relative to it.
#[derive(Clone)]
pub(crate) struct RigidJoint {
    pub id: JointId,
    /// As it was given, with the ids of its bodies. What it says of their places is outdated by the frames.
    pub(super) definition: Arc<WithText<Joint<u64>>>,
    pub(super) frames: LocalFrames,
    /// Newtons: what each of its rows bore in the last substep that it was awake.
    pub(super) warm_start: [f64; MAX_ROWS],
    /// The length of that substep.
    pub(super) last_seconds: f64,
    /// A cache of its bodies' indices. The world is one past the last.
    pub bodies: [usize; 2],
}

/// Where a body stands, or would.
#[derive(Clone, Copy)]
pub(super) struct Stance {
    pose: Pose,
    origin: DVec2,
    angle: f64,
}

impl Stance {
    const WORLD: Self = Self { pose: Pose::IDENTITY, origin: DVec2::ZERO, angle: 0.0 };

    /// Of a body, or else of the world.
    pub fn of(body: Option<&RigidBody>) -> Self {
        body.map_or(Self::WORLD, |body| Self { pose: body.pose, origin: body.origin, angle: body.angle })
    }

    /// The same, if it were moved and turned by `travel`.
    pub fn after(body: &RigidBody, travel: Twist) -> Self {
        Self { pose: body.pose_after(travel), origin: body.origin + travel.linear, angle: body.angle + travel.angular }
    }
}

/// One way in which two bodies can stand relative to each other, in metres, and its row of the Jacobian.
#[derive(Clone, Copy, Default)]
pub(super) struct Coordinate {
    pub value: f64,
    pub direction: DVec2,
    pub levers: [f64; 2],
}

/// A joint's bodies as they stand.
pub(super) struct Measure {
    /// The last is the one that a hinge or a slider leaves free, or how much too long a distance joint is.
    pub coordinates: [Coordinate; 3],
    /// From each body's origin to where the joint acts on it.
    pub arms: [DVec2; 2],
    /// From the anchor on `b` to that on `a`.
    pub offset: DVec2,
}

impl RigidJoint {
    /// From a definition that has passed its checks, for `b` and `a` as they stand.
    pub(super) fn new(id: JointId, joint: Joint<u64>, [b, a]: [Stance; 2]) -> Self {
        let (anchors, axis, angle, length) = match joint.kind {
            JointKind::Revolute(hinge) => ([hinge.anchor; 2], DVec2::X, hinge.angle, 0.0),
            JointKind::Prismatic(slider) => {
                let axis = (slider.axis / slider.axis.abs().max_element()).normalize();
                ([slider.anchor - axis * slider.translation, slider.anchor], axis, 0.0, 0.0)
            }
            JointKind::Distance(link) => {
                let length = link.length.unwrap_or(link.anchor_a.distance(link.anchor_b));
                ([link.anchor_b, link.anchor_a], DVec2::X, 0.0, length)
            }
            JointKind::Weld(weld) => ([weld.anchor; 2], DVec2::X, 0.0, 0.0),
        };
        let frames = LocalFrames {
            anchors: [b.pose.to_local(anchors[0]), a.pose.to_local(anchors[1])],
            axis: Pose { position: DVec2::ZERO, ..b.pose }.to_local(axis),
            reference_angle: a.angle - b.angle - angle,
            length,
        };
        Self::with_frames(id, Arc::new(WithText::new(joint)), frames)
    }

    pub(super) fn with_frames(id: JointId, definition: Arc<WithText<Joint<u64>>>, frames: LocalFrames) -> Self {
        Self { id, definition, frames, warm_start: [0.0; MAX_ROWS], last_seconds: 0.0, bodies: [0; 2] }
    }

    /// `b` and `a`.
    pub fn body_ids(&self) -> [Option<BodyId>; 2] {
        [self.definition.b.map(BodyId), Some(BodyId(self.definition.a))]
    }

    /// Whether its motor has a speed.
    pub(super) fn is_driven(&self) -> bool {
        match self.definition.kind {
            JointKind::Revolute(hinge) => hinge.motor.is_some_and(|motor| motor.speed != 0.0),
            JointKind::Prismatic(slider) => slider.motor.is_some_and(|motor| motor.speed != 0.0),
            _ => false,
        }
    }

    /// What would make it again as it now is. The anchor is where `b` has it, so one on the world never wanders.
    pub(super) fn to_definition(&self, stances @ [b, a]: [Stance; 2]) -> Joint<u64> {
        let [on_b, on_a] = self.anchors(stances);
        let mut joint = **self.definition;
        match &mut joint.kind {
            JointKind::Revolute(hinge) => {
                (hinge.anchor, hinge.angle) = (within_limits(on_b), a.angle - b.angle - self.frames.reference_angle);
            }
            JointKind::Prismatic(slider) => {
                slider.axis = b.pose.rotation.rotate(self.frames.axis);
                slider.translation = (on_a - on_b).dot(slider.axis).clamp(-limits::COORDINATE, limits::COORDINATE);
                slider.anchor = within_limits(on_b + slider.axis * slider.translation);
            }
            JointKind::Distance(link) => {
                (link.anchor_a, link.anchor_b) = (within_limits(on_a), within_limits(on_b));
                link.length = Some(self.frames.length);
            }
            JointKind::Weld(weld) => weld.anchor = within_limits(on_b),
        }
        joint
    }

    fn anchors(&self, stances: [Stance; 2]) -> [DVec2; 2] {
        [0, 1].map(|side| stances[side].pose.to_world(self.frames.anchors[side]))
    }

    /// An angle counts as its arc at this `radius`.
    pub(super) fn measure(&self, stances @ [b, a]: [Stance; 2], radius: f64) -> Measure {
        let [on_b, on_a] = self.anchors(stances);
        let (offset, kind) = (on_a - on_b, &self.definition.kind);
        // A slider's line turns with `b`, as if its anchor there were wherever `a` has got to.
        let arms = [if let JointKind::Prismatic(_) = kind { on_a } else { on_b } - b.origin, on_a - a.origin];
        let along = |direction: DVec2| Coordinate {
            value: offset.dot(direction),
            direction,
            levers: arms.map(|arm| arm.perp_dot(direction)),
        };
        let angle = a.angle - b.angle - self.frames.reference_angle;
        let turn = Coordinate { value: angle * radius, direction: DVec2::ZERO, levers: [radius; 2] };
        let coordinates = match kind {
            JointKind::Revolute(_) | JointKind::Weld(_) => [along(DVec2::X), along(DVec2::Y), turn],
            JointKind::Prismatic(_) => {
                let axis = b.pose.rotation.rotate(self.frames.axis);
                [along(axis.perp()), turn, along(axis)]
            }
            JointKind::Distance(_) => {
                let taut = along(offset.normalize_or(DVec2::Y));
                let stretch = Coordinate { value: taut.value - self.frames.length, ..taut };
                [along(taut.direction.perp()), Coordinate::default(), stretch]
            }
        };
        Measure { coordinates, arms, offset }
    }
}

/// Whether two definitions fix a joint of one type in one place on the same bodies.
pub(super) fn are_fixed_alike(one: &Joint<u64>, other: &Joint<u64>) -> bool {
    (one.a, one.b) == (other.a, other.b)
        && match (one.kind, other.kind) {
            (JointKind::Revolute(a), JointKind::Revolute(b)) => (a.anchor, a.angle) == (b.anchor, b.angle),
            (JointKind::Prismatic(a), JointKind::Prismatic(b)) => {
                (a.anchor, a.axis, a.translation) == (b.anchor, b.axis, b.translation)
            }
            (JointKind::Distance(a), JointKind::Distance(b)) => (a.anchor_a, a.anchor_b) == (b.anchor_a, b.anchor_b),
            (JointKind::Weld(a), JointKind::Weld(b)) => a == b,
            _ => false,
        }
}
