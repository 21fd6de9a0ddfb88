//! The joints in a snapshot.

use std::sync::Arc;

use super::{
    joint::{JointId, LocalFrames, RigidJoint},
    joints::Joints,
    snapshot::{MAX_COORDINATE, MAX_NUMBER},
    store::Bodies,
};
use crate::{
    Error, limits,
    snapshot::{PATH, Reader, WithText, Writer, damaged, read_checked, require},
};

/// What the lasting part holds of the joints: for each its id, its definition as JSON text, and its frames.
#[derive(Default)]
pub(crate) struct StoredJoints<'a> {
    all: Vec<(JointId, &'a str, LocalFrames)>,
    last_id: u64,
}

impl Joints {
    pub fn write_lasting(&self, out: &mut impl Writer) {
        out.list(&self.all, |out, joint| {
            out.u64(joint.id.0);
            out.text(joint.definition.text(&[]));
            out.record(&joint.frames);
        });
        out.u64(self.last_id);
    }

    pub fn write_solver_state(&self, out: &mut impl Writer) {
        let Self { all, broken, last_id: _, graph: _ } = self;
        for joint in all {
            out.record(&joint.warm_start);
            out.record(&joint.last_seconds);
        }
        out.list(broken, |out, id| out.u64(id.0));
    }

    pub fn read_solver_state(&mut self, reader: &mut Reader) -> Result<(), Error> {
        for joint in &mut self.all {
            joint.warm_start = reader.record(MAX_NUMBER, "a joint's force")?;
            joint.last_seconds = reader.fraction("a joint's last substep")?;
        }
        self.broken = reader.list(limits::JOINTS, |reader| reader.u64().map(JointId))?;
        Ok(())
    }
}

impl<'a> StoredJoints<'a> {
    pub fn read(reader: &mut Reader<'a>) -> Result<Self, Error> {
        let all = reader.list(limits::JOINTS, |reader| {
            let (id, definition) = (JointId(reader.u64()?), reader.text()?);
            let frames: LocalFrames = reader.record(f64::MAX, "a joint's place")?;
            let is_near = frames.anchors.iter().all(|anchor| anchor.abs().max_element() <= MAX_COORDINATE);
            let is_sound = (frames.axis.length_squared() - 1.0).abs() < 1e-9
                && (0.0..=limits::COORDINATE).contains(&frames.length);
            require(is_near && is_sound, "a joint's place").map(|()| (id, definition, frames))
        })?;
        let last_id = reader.last_id(all.iter().map(|(id, ..)| id.0))?;
        Ok(Self { all, last_id })
    }

    /// Ties the `bodies` with them. A joint that is among the `present` ones lends its definition.
    pub fn attach(self, bodies: &mut Bodies, present: &Joints) -> Result<(), Error> {
        for (id, text, frames) in self.all {
            let twin = present.index_of(id).ok().map(|index| &present.all[index].definition);
            let definition = match twin.filter(|twin| twin.has_text(text, &[])) {
                Some(twin) => twin.clone(),
                None => Arc::new(WithText::new(read_checked(text, "joint", &[])?)),
            };
            bodies.check_joint(&definition, PATH).map_err(damaged)?;
            bodies.joints.all.push(RigidJoint::with_frames(id, definition, frames));
        }
        bodies.joints.last_id = self.last_id;
        bodies.update_joint_graph();
        Ok(())
    }
}
