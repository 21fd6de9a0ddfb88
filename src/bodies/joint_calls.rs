//! The calls that add, change and remove joints.

use super::{
    joint::{JointId, LocalFrames, RigidJoint, Stance, are_fixed_alike},
    rigid_body::{BodyId, RigidBody},
    store::Bodies,
};
use crate::{
    Error, ErrorKind, Joint, limits,
    scene::{Check, Path},
};

impl Bodies {
    /// Its bodies are named by id.
    pub fn add_joint(&mut self, joint: Joint<u64>, path: Path) -> Result<JointId, Error> {
        let id = JointId(self.joints.last_id + 1);
        let joint = RigidJoint::new(id, joint, self.check_joint(&joint, path)?);
        if self.joints.all.len() == limits::JOINTS {
            return Err(Error::limit(path, format_args!("a world holds at most {} joints", limits::JOINTS)));
        }
        self.wake_ends(joint.body_ids());
        self.joints.all.push(joint);
        (self.joints.last_id, self.joints.graph.is_current) = (id.0, false);
        Ok(id)
    }

    /// One that is given the place that it reports stays fixed just as it was, so no drift is baked in.
    pub fn set_joint(&mut self, id: JointId, joint: Joint<u64>, path: Path) -> Result<(), Error> {
        let index = self.joints.index_of(id)?;
        let (mut new, old) = (RigidJoint::new(id, joint, self.check_joint(&joint, path)?), &self.joints.all[index]);
        if are_fixed_alike(&self.definition_of(old), &joint) {
            new.frames = LocalFrames { length: new.frames.length, ..old.frames };
            (new.warm_start, new.last_seconds) = (old.warm_start, old.last_seconds);
        }
        let (old_ends, new_ends) = (old.body_ids(), new.body_ids());
        self.joints.graph.is_current &= old_ends == new_ends && old.is_driven() == new.is_driven();
        self.joints.all[index] = RigidJoint { bodies: old.bodies, ..new };
        self.wake_ends(old_ends);
        self.wake_ends(new_ends);
        Ok(())
    }

    pub fn remove_joint(&mut self, id: JointId) -> Result<(), Error> {
        let joint = self.joints.all.remove(self.joints.index_of(id)?);
        self.joints.graph.is_current = false;
        self.wake_ends(joint.body_ids());
        Ok(())
    }

    /// What would make it again as it now is, with the ids of its bodies.
    pub fn joint(&self, id: JointId) -> Result<Joint<u64>, Error> {
        Ok(self.definition_of(&self.joints.all[self.joints.index_of(id)?]))
    }

    /// The same for all, with the indices of their bodies.
    pub fn joints_by_index(&self) -> Vec<Joint<usize>> {
        let index = |id: u64| self.all.partition_point(|body| body.id.0 < id);
        self.joints.all.iter().map(|joint| self.definition_of(joint).map(index)).collect()
    }

    pub fn definition_of(&self, joint: &RigidJoint) -> Joint<u64> {
        joint.to_definition(joint.body_ids().map(|id| Stance::of(id.and_then(|id| self.find(id)))))
    }

    /// Wakes the bodies that are jointed to one which is about to jump or to go.
    pub(super) fn wake_jointed_to(&mut self, id: BodyId) {
        for index in 0..self.joints.all.len() {
            let ends = self.joints.all[index].body_ids();
            if ends.contains(&Some(id)) {
                self.wake_ends(ends);
            }
        }
    }

    fn wake_ends(&mut self, ends: [Option<BodyId>; 2]) {
        ends.into_iter().flatten().for_each(|id| _ = self.get_mut(id).map(RigidBody::wake));
    }

    /// Returns how `b` and `a` stand.
    pub(super) fn check_joint(&self, joint: &Joint<u64>, path: Path) -> Result<[Stance; 2], Error> {
        let find = |key: &str, id: u64| {
            let problem = format_args!("must be a body in this world, got {id}");
            self.find(BodyId(id)).ok_or_else(|| Error::of_kind(ErrorKind::StaleId, path.key(key), problem))
        };
        joint.check(path)?;
        let (a, b) = (find("a", joint.a)?, joint.b.map(|id| find("b", id)).transpose()?);
        if let Some((key, _)) =
            [("a", Some(a)), ("b", b)].iter().find(|(_, body)| body.is_some_and(|body| body.soft.is_some()))
        {
            return Err(Error::invalid(path.key(key), "must not be a soft body; joints hold only rigid ones"));
        }
        if !a.is_dynamic() && !b.is_some_and(RigidBody::is_dynamic) {
            return Err(Error::invalid(path.key("a"), "must be a dynamic body, unless b is one"));
        }
        Ok([b, Some(a)].map(Stance::of))
    }
}
