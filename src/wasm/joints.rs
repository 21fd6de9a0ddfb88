//! The calls that concern joints.

use wasm_bindgen::prelude::*;

use super::{
    engine::Engine,
    value::{read, read_id},
};
use crate::{BodyId, Error, Joint, JointId};

fn joint_id(value: &JsValue) -> Result<JointId, Error> {
    read_id(value, "joint").map(JointId)
}

fn read_joint(value: &JsValue) -> Result<Joint<BodyId>, Error> {
    Ok(read::<Joint<u64>>(value, "joint")?.map(BodyId))
}

#[wasm_bindgen]
impl Engine {
    /// See [`crate::World::add_joint`].
    pub fn add_joint(&mut self, joint: &JsValue) -> Result<f64, Error> {
        Ok(self.world.add_joint(&read_joint(joint)?)?.0 as f64)
    }

    /// See [`crate::World::set_joint`].
    pub fn set_joint(&mut self, id: &JsValue, joint: &JsValue) -> Result<(), Error> {
        self.world.set_joint(joint_id(id)?, &read_joint(joint)?)
    }

    /// See [`crate::World::remove_joint`].
    pub fn remove_joint(&mut self, id: &JsValue) -> Result<(), Error> {
        self.world.remove_joint(joint_id(id)?)
    }

    /// See [`crate::World::joints`].
    pub fn joints(&self) -> Vec<f64> {
        self.world.joints().map(|id| id.0 as f64).collect()
    }

    /// See [`crate::World::joint`].
    pub fn joint(&self, id: &JsValue) -> Result<JsValue, Error> {
        Ok(self.export(&self.world.joint(joint_id(id)?)?.map(|body| body.0)))
    }

    /// See [`crate::World::broken_joints`].
    pub fn broken_joints(&self) -> Vec<f64> {
        self.world.broken_joints().iter().map(|id| id.0 as f64).collect()
    }
}
