//! The calls that concern materials, reactions, taps and drains.

use wasm_bindgen::prelude::*;

use super::{
    engine::Engine,
    value::{export, list, loops, object, read, read_at, read_id, read_with},
};
use crate::{
    Drain, DrainId, Error, Material, Reaction, Recipe, TapId,
    scene::{Node, Path, Read, Write},
};

/// The argument of `removeLiquid`.
pub(super) struct Removal(pub Drain);

impl Read for Removal {
    fn read(node: Node) -> Result<Self, Error> {
        node.allow_keys(&["shape", "material"])?;
        Drain::read(node).map(Self)
    }
}

impl Engine {
    /// Reads an argument that may name one of the world's materials.
    pub(super) fn read<T: Read>(&self, value: &JsValue, name: &str) -> Result<T, Error> {
        read_with(value, name, &self.world.material_names())
    }

    pub(super) fn export(&self, value: &impl Write) -> JsValue {
        value.write(&self.world.material_names()).as_ref().map_or(JsValue::UNDEFINED, export)
    }

    fn by_material(&self, amounts: Vec<f64>) -> JsValue {
        object(self.world.material_names().into_iter().zip(amounts.into_iter().map(JsValue::from)))
    }
}

#[wasm_bindgen]
impl Engine {
    /// See [`crate::World::fill`].
    pub fn add_liquid(&mut self, liquid: &JsValue) -> Result<usize, Error> {
        self.0.world.fill(&self.read(liquid, "liquid")?)
    }

    /// See [`crate::World::remove_liquid`].
    pub fn remove_liquid(&mut self, liquid: &JsValue) -> Result<usize, Error> {
        let Removal(drain) = self.read(liquid, "liquid")?;
        self.world.remove_liquid(&drain.shape, drain.material)
    }

    /// See [`crate::World::push_liquid`].
    pub fn push_liquid(&mut self, push: &JsValue) -> Result<(), Error> {
        self.0.world.push_liquid(&self.read(push, "push")?)
    }

    /// See [`crate::World::measure`]. The amounts are keyed by name.
    pub fn measure(&self, shape: &JsValue) -> Result<JsValue, Error> {
        Ok(self.by_material(self.world.measure(&read(shape, "shape")?)?))
    }

    /// See [`crate::World::outlines`].
    pub fn outlines(&self, material: &JsValue) -> Result<JsValue, Error> {
        let material = if material.is_undefined() { None } else { Some(self.read(material, "material")?) };
        self.world.outlines(material).map(loops)
    }

    /// See [`crate::World::material_names`].
    pub fn material_names(&self) -> JsValue {
        self.export(&self.world.material_names())
    }

    /// See [`crate::World::set_material`].
    pub fn set_material(&mut self, material: &JsValue) -> Result<usize, Error> {
        Ok(self.world.set_material(&read(material, "material")?)?.index())
    }

    /// See [`crate::World::material`].
    pub fn material(&self, name: &JsValue) -> Result<JsValue, Error> {
        let material: Material = self.read(name, "name")?;
        Ok(self.export(&Recipe::of(self.world.material_names()[material.index()], self.world.material(material)?)))
    }

    /// See [`crate::World::reactions`].
    pub fn reactions(&self) -> JsValue {
        list(self.world.reactions().iter().map(|reaction| self.export(reaction)))
    }

    /// See [`crate::World::set_reactions`].
    pub fn set_reactions(&mut self, reactions: &JsValue) -> Result<(), Error> {
        let (name, materials) = ("reactions", self.world.material_names());
        let reactions: Vec<Reaction> = read_at(reactions, name, Path::Root("").key(name), &materials)?;
        self.world.set_reactions(&reactions)
    }

    /// See [`crate::World::add_tap`].
    pub fn add_tap(&mut self, tap: &JsValue) -> Result<f64, Error> {
        Ok(self.0.world.add_tap(&self.read(tap, "tap")?)?.0 as f64)
    }

    /// See [`crate::World::set_tap`].
    pub fn set_tap(&mut self, id: &JsValue, tap: &JsValue) -> Result<(), Error> {
        self.0.world.set_tap(TapId(read_id(id, "tap")?), &self.read(tap, "tap")?)
    }

    /// See [`crate::World::remove_tap`].
    pub fn remove_tap(&mut self, id: &JsValue) -> Result<(), Error> {
        self.world.remove_tap(TapId(read_id(id, "tap")?))
    }

    /// See [`crate::World::taps`].
    pub fn taps(&self) -> Vec<f64> {
        self.world.taps().map(|id| id.0 as f64).collect()
    }

    /// See [`crate::World::tap`].
    pub fn tap(&self, id: &JsValue) -> Result<JsValue, Error> {
        Ok(self.export(self.world.tap(TapId(read_id(id, "tap")?))?))
    }

    /// See [`crate::World::add_drain`].
    pub fn add_drain(&mut self, drain: &JsValue) -> Result<f64, Error> {
        Ok(self.0.world.add_drain(&self.read(drain, "drain")?)?.0 as f64)
    }

    /// See [`crate::World::set_drain`].
    pub fn set_drain(&mut self, id: &JsValue, drain: &JsValue) -> Result<(), Error> {
        self.0.world.set_drain(DrainId(read_id(id, "drain")?), &self.read(drain, "drain")?)
    }

    /// See [`crate::World::remove_drain`].
    pub fn remove_drain(&mut self, id: &JsValue) -> Result<(), Error> {
        self.world.remove_drain(DrainId(read_id(id, "drain")?))
    }

    /// See [`crate::World::drains`].
    pub fn drains(&self) -> Vec<f64> {
        self.world.drains().map(|id| id.0 as f64).collect()
    }

    /// See [`crate::World::drain`].
    pub fn drain(&self, id: &JsValue) -> Result<JsValue, Error> {
        Ok(self.export(self.world.drain(DrainId(read_id(id, "drain")?))?))
    }

    /// See [`crate::World::drained`]. The amounts are keyed by name.
    pub fn drained(&self, id: &JsValue) -> Result<JsValue, Error> {
        Ok(self.by_material(self.world.drained(DrainId(read_id(id, "drain")?))?))
    }
}
