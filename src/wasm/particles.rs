//! The calls that add particles one by one, and change and remove them by id. Their lists come in bulk, as
//! `www/lib/lists.js` has checked and packed them.

use js_sys::{Float64Array, Uint32Array};
use wasm_bindgen::prelude::*;

use super::engine::Engine;
use crate::{
    DVec2, Error, ParticleBatch, ParticleEdit, headroom,
    scene::{Json, Node, Path, Read},
};

/// All but its lists.
impl Read for ParticleBatch {
    fn read(node: Node) -> Result<Self, Error> {
        node.allow_keys(&["positions", "velocities", "material", "color"])?;
        let material = node.optional("material")?.unwrap_or_default();
        Ok(Self { material, color: node.optional("color")?, ..Self::default() })
    }
}

impl Read for ParticleEdit {
    fn read(node: Node) -> Result<Self, Error> {
        node.allow_keys(&["material", "color", "velocity"])?;
        let color = match node.child("color")? {
            Some(color) if *color.value == Json::NULL => Some(None),
            _ => node.optional("color")?.map(Some),
        };
        Ok(Self { material: node.optional("material")?, color, velocity: node.optional("velocity")? })
    }
}

#[wasm_bindgen]
impl Engine {
    /// See [`crate::World::add_particles`]. `rest` has the other keys.
    pub fn add_particles(
        &mut self,
        rest: &JsValue,
        positions: Option<Float64Array>,
        velocities: Option<Float64Array>,
    ) -> Result<Uint32Array, Error> {
        let mut batch: ParticleBatch = self.read(rest, "particles")?;
        batch.positions = pairs(positions.ok_or_else(|| Error::invalid("positions", "is required"))?)?;
        batch.velocities = velocities.map(pairs).transpose()?;
        Ok(self.world.add_particles(&batch)?[..].into())
    }

    /// See [`crate::World::set_particles`].
    pub fn set_particles(&mut self, ids: &Uint32Array, edit: &JsValue) -> Result<usize, Error> {
        self.0.world.set_particles(&copy_ids(ids)?, &self.read(edit, "edit")?)
    }

    /// See [`crate::World::remove_particles`].
    pub fn remove_particles(&mut self, ids: &Uint32Array) -> Result<usize, Error> {
        self.world.remove_particles(&copy_ids(ids)?)
    }
}

fn pairs(numbers: Float64Array) -> Result<Vec<DVec2>, Error> {
    headroom::ensure(numbers.byte_length().into(), Path::Root("particles"))?;
    let mut pairs = vec![DVec2::ZERO; numbers.length() as usize / 2];
    numbers.copy_to(bytemuck::cast_slice_mut(&mut pairs));
    Ok(pairs)
}

fn copy_ids(ids: &Uint32Array) -> Result<Vec<u32>, Error> {
    headroom::ensure(ids.byte_length().into(), Path::Root("ids")).map(|()| ids.to_vec())
}
