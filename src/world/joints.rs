//! The calls of a world that concern its joints.

use super::state::World;
use crate::{BodyId, Error, Joint, JointId, scene::Path};

const JOINT: Path = Path::Root("joint");

impl World {
    /// Ties two bodies together as they stand, or one to the world. The joint goes with either of its bodies.
    ///
    /// ```
    /// # use meniscus::{Body, BodyKind, Distance, Joint, JointKind, Scene, Shape, World};
    /// let mut world = World::new(&Scene::new([4.0, 4.0]))?;
    /// let bob = world.add_body(&Body::new(BodyKind::Dynamic, Shape::circle([1.0, 3.0], 0.1)))?;
    /// world.add_joint(&Joint::new(bob, None, JointKind::Distance(Distance::new([1.0, 3.0], [2.0, 3.0]))))?;
    /// world.step(0.5)?;
    /// assert!((world.body(bob)?.position.distance([2.0, 3.0].into()) - 1.0).abs() < 1e-3);
    /// # Ok::<(), meniscus::Error>(())
    /// ```
    ///
    /// # Errors
    /// A body's id is stale, neither is dynamic, one is soft, a value is out of range, or the world would hold too many joints.
    pub fn add_joint(&mut self, joint: &Joint<BodyId>) -> Result<JointId, Error> {
        self.bodies.add_joint(joint.map(|body| body.0), JOINT)
    }

    /// Replaces a joint's definition. To change only its motor or its limits, start from what [`World::joint`] gives.
    ///
    /// # Errors
    /// An id is stale, neither body is dynamic, one is soft, or a value is out of range.
    pub fn set_joint(&mut self, id: JointId, joint: &Joint<BodyId>) -> Result<(), Error> {
        self.bodies.set_joint(id, joint.map(|body| body.0), JOINT)
    }

    /// Removes a joint.
    ///
    /// # Errors
    /// The id is stale.
    pub fn remove_joint(&mut self, id: JointId) -> Result<(), Error> {
        self.bodies.remove_joint(id)
    }

    /// The ids of the joints, oldest first.
    pub fn joints(&self) -> impl Iterator<Item = JointId> + '_ {
        self.bodies.joints.all.iter().map(|joint| joint.id)
    }

    /// A joint's definition, with its anchors, its axis and its angle or translation as they now are.
    ///
    /// # Errors
    /// The id is stale.
    pub fn joint(&self, id: JointId) -> Result<Joint<BodyId>, Error> {
        Ok(self.bodies.joint(id)?.map(BodyId))
    }

    /// The joints that broke in the last step, in the order in which they did. Their ids are now stale.
    pub fn broken_joints(&self) -> &[JointId] {
        &self.bodies.joints.broken
    }
}
