//! The keys of the stored format and of the calls' arguments, in the order in which they are written.

use glam::DVec2;

use super::{
    Json, Node, Read, Write,
    record::{Presence, Record, keys, names, record},
};
use crate::{
    AirPocket, Blast, Drain, Error, ErrorKind, Liquid, Look, Material, Push, Recipe, Scene, School, Shading, Shape,
    Stir, Tap, Theme, limits, scene::Figure,
};

/// The newest format that this engine reads.
const VERSION: f64 = 1.0;

/// Stands in the defaults for a shape that is required.
pub(super) const NO_SHAPE: Shape = Shape::Circle { center: DVec2::ZERO, radius: 0.0 };

keys! {
    Scene = Scene::new(DVec2::ZERO);
    Optional "title" => title,
    Required "size" => size,
    Written "gravity" => gravity,
    Written "spacing" => spacing,
    Written "field" => field by |node: Node| node.whole_number(2, limits::FIELD),
    Optional "maxParticles" => max_particles by |node: Node| node.whole_number(0, limits::PARTICLES),
    Optional "atmosphere" => atmosphere,
    Optional "look" => look,
    Optional "materials" => materials,
    Optional "reactions" => reactions,
    Optional "terrain" => terrain,
    Optional "bodies" => bodies,
    Optional "joints" => joints,
    Optional "taps" => taps,
    Optional "drains" => drains,
    Optional "liquids" => liquids,
    Optional "air" => air,
    Optional "fish" => fish,
    Optional "particles" => particles,
}

record! {
    Look = Look::default();
    Optional "theme" => theme,
    Optional "shading" => shading,
    Optional "backdrop" => backdrop,
    Optional "terrain" => terrain,
}

record! {
    AirPocket = AirPocket::new(DVec2::ZERO, 0.0);
    Required "point" => point,
    Required "pressure" => pressure,
}

record! {
    Recipe = Recipe::default();
    Required "name" => name,
    Optional "density" => density,
    Optional "viscosity" => viscosity,
    Optional "friction" => friction,
    Optional "tension" => tension,
    Optional "restitution" => restitution,
    Optional "damping" => damping,
    Optional "color" => color,
}

record! {
    Tap = Tap::new(DVec2::ZERO, 0.0);
    Required "position" => position,
    Required "rate" => rate,
    Written "direction" => direction,
    Optional "width" => width,
    Written "material" => material,
    Optional "color" => color,
}

record! {
    Drain = Drain::new(NO_SHAPE);
    Required "shape" => shape,
    Optional "rate" => rate,
    Optional "material" => material,
}

record! {
    Liquid = Liquid::new(NO_SHAPE);
    Written "material" => material,
    Required "shape" => shape,
    Optional "velocity" => velocity,
    Optional "color" => color,
}

record! {
    School = School::new(NO_SHAPE, 0);
    Required "shape" => shape,
    Required "count" => count by |node: Node| node.whole_number(0, limits::FISH),
}

record! {
    Stir = Stir::new(DVec2::ZERO, DVec2::ZERO, 0.0);
    Required "position" => position,
    Required "velocity" => velocity,
    Required "radius" => radius,
    Optional "from" => from,
    Optional "rate" => rate,
}

record! {
    Blast = Blast::new(DVec2::ZERO, 0.0, 0.0);
    Required "position" => position,
    Required "radius" => radius,
    Required "speed" => speed,
}

keys! {
    Push = Push::force(NO_SHAPE, DVec2::ZERO);
    Required "shape" => shape,
    Written "force" => force,
    Optional "acceleration" => acceleration,
    Optional "material" => material,
}

impl Read for Push {
    fn read(node: Node) -> Result<Self, Error> {
        let push = Self::read_record(node)?;
        if node.child("force")?.or(node.child("acceleration")?).is_none() {
            return Err(Error::invalid(node.path, "must have a force or an acceleration"));
        }
        Ok(push)
    }
}

impl Write for Push {
    fn write(&self, materials: &[&str]) -> Option<Json> {
        Some(Json::Object(self.write_keys(materials)))
    }
}

impl Read for Scene {
    fn read(node: Node) -> Result<Self, Error> {
        // First, because a newer format may have keys that this one lacks.
        node.child("version")?.map_or(Ok(()), check_version)?;
        node.allow_keys(&[&["version"], Self::KEYS, &["$schema"]].concat())?;
        node.optional::<String>("$schema")?;
        // The default spacing depends on the size, and any key may name one of the materials.
        let defaults = Self::new(node.required::<DVec2>("size")?);
        let recipes: Vec<Recipe> = node.optional("materials")?.unwrap_or_default();
        defaults.read_keys(Node { materials: &Material::names_after(&recipes), ..node })
    }
}

impl Write for Scene {
    fn write(&self, _: &[&str]) -> Option<Json> {
        let mut entries = vec![("version".into(), Json::Number(VERSION))];
        entries.extend(self.write_keys(&Material::names_after(&self.materials)));
        Some(Json::Object(entries))
    }
}

fn check_version(version: Node) -> Result<(), Error> {
    match *version.value {
        Json::Number(VERSION) => Ok(()),
        Json::Number(number) if number > VERSION && number.fract() == 0.0 => {
            let problem = format!("{} is newer than this Meniscus reads, which is {}", version.value, Figure(VERSION));
            Err(Error::of_kind(ErrorKind::NewerVersion, version.path, problem))
        }
        _ => Err(version.must_be(Figure(VERSION))),
    }
}

names! {
    Theme;
    "tiles" => Tiles,
    "cavern" => Cavern,
    "dusk" => Dusk,
    "meadow" => Meadow,
    "paper" => Paper,
    "neon" => Neon,
}

names! {
    Shading;
    "lit" => Lit,
    "flat" => Flat,
}
