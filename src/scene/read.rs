//! The keys and types of the stored format. Ranges are `check`'s concern.

use glam::DVec2;

use super::{
    Blast, Body, BodyKind, Color, Drain, Figure, Json, Liquid, Material, Node, Operation, Pin, Push, Recipe, Scene,
    Stir, Tap,
};
use crate::{Error, ErrorKind, Mask, Shape, limits};

/// The newest format that this engine reads.
pub(super) const VERSION: f64 = 1.0;

pub(crate) trait Read: Sized {
    fn read(node: Node) -> Result<Self, Error>;
}

impl Read for f64 {
    fn read(node: Node) -> Result<Self, Error> {
        match *node.value {
            Json::Number(number) if number.is_finite() => Ok(number),
            _ => Err(node.must_be("a finite number")),
        }
    }
}

impl Read for String {
    fn read(node: Node) -> Result<Self, Error> {
        match node.value {
            Json::Text(text) => Ok(text.clone()),
            _ => Err(node.must_be("a string")),
        }
    }
}

impl Read for DVec2 {
    fn read(node: Node) -> Result<Self, Error> {
        match node.value {
            Json::List(items) if items.len() == 2 => Ok(Self::from_slice(&Vec::read(node)?)),
            _ => Err(node.must_be("two numbers, [x, y]")),
        }
    }
}

impl<T: Read> Read for Vec<T> {
    fn read(node: Node) -> Result<Self, Error> {
        let Json::List(items) = node.value else { return Err(node.must_be("a list")) };
        items
            .iter()
            .enumerate()
            .map(|(index, value)| T::read(Node { value, path: node.path.index(index), ..node }))
            .collect()
    }
}

impl Read for Scene {
    fn read(node: Node) -> Result<Self, Error> {
        // First, because a newer format may have keys that this one lacks.
        if let Some(version) = node.child("version")? {
            match *version.value {
                Json::Number(VERSION) => {}
                Json::Number(number) if number > VERSION && number.fract() == 0.0 => {
                    let problem =
                        format!("{} is newer than this Meniscus reads, which is {}", version.value, Figure(VERSION));
                    return Err(Error::of_kind(ErrorKind::NewerVersion, version.path, problem));
                }
                _ => return Err(version.must_be(Figure(VERSION))),
            }
        }
        node.allow_keys(&[
            "version",
            "size",
            "gravity",
            "spacing",
            "field",
            "terrain",
            "liquids",
            "bodies",
            "materials",
            "taps",
            "drains",
            "maxParticles",
            "particles",
            "title",
            "$schema",
        ])?;
        node.optional::<String>("$schema")?;
        let mut scene = Self::new(node.required::<DVec2>("size")?);
        node.update("gravity", &mut scene.gravity)?;
        node.update("spacing", &mut scene.spacing)?;
        scene.field = whole_number(node, "field", 2, limits::FIELD)?.unwrap_or(scene.field);
        scene.max_particles = whole_number(node, "maxParticles", 0, limits::PARTICLES)?.unwrap_or(scene.max_particles);
        scene.title = node.optional("title")?;
        node.update("terrain", &mut scene.terrain)?;
        node.update("bodies", &mut scene.bodies)?;
        node.update("materials", &mut scene.materials)?;
        let node = Node { materials: &Material::names_after(&scene.materials), ..node };
        node.update("liquids", &mut scene.liquids)?;
        node.update("taps", &mut scene.taps)?;
        node.update("particles", &mut scene.particles)?;
        node.update("drains", &mut scene.drains)?;
        Ok(scene)
    }
}

/// The range is for the error alone.
fn whole_number(parent: Node, key: &str, least: usize, most: usize) -> Result<Option<usize>, Error> {
    let Some(node) = parent.child(key)? else { return Ok(None) };
    match *node.value {
        Json::Number(number) if number == f64::from(number as u32) => Ok(Some(number as usize)),
        _ => Err(node.must_be(format_args!("a whole number from {least} to {most}"))),
    }
}

#[derive(Clone, Copy)]
enum ShapeType {
    Circle,
    Box,
    Capsule,
    Polygon,
    Mask,
}

impl Read for ShapeType {
    fn read(node: Node) -> Result<Self, Error> {
        node.choose(&[
            ("circle", Self::Circle),
            ("box", Self::Box),
            ("capsule", Self::Capsule),
            ("polygon", Self::Polygon),
            ("mask", Self::Mask),
        ])
    }
}

impl Read for Shape {
    fn read(node: Node) -> Result<Self, Error> {
        Ok(match node.required("type")? {
            ShapeType::Circle => {
                node.allow_keys(&["type", "center", "radius"])?;
                Self::Circle { center: node.required("center")?, radius: node.required("radius")? }
            }
            ShapeType::Box => {
                node.allow_keys(&["type", "center", "size", "angle"])?;
                let (center, size) = (node.required("center")?, node.required("size")?);
                Self::Box { center, size, angle: node.optional("angle")?.unwrap_or(0.0) }
            }
            ShapeType::Capsule => {
                node.allow_keys(&["type", "from", "to", "radius"])?;
                Self::Capsule {
                    from: node.required("from")?,
                    to: node.required("to")?,
                    radius: node.required("radius")?,
                }
            }
            ShapeType::Mask => {
                node.allow_keys(&["type", "center", "size", "angle", "cover", "colors"])?;
                let (center, size, angle) =
                    (node.required("center")?, node.required("size")?, node.optional("angle")?.unwrap_or(0.0));
                Self::Mask(Mask {
                    center,
                    size,
                    angle,
                    cover: node.required("cover")?,
                    colors: node.optional("colors")?,
                })
            }
            ShapeType::Polygon => {
                node.allow_keys(&["type", "points"])?;
                Self::Polygon { points: node.required("points")? }
            }
        })
    }
}

#[derive(Clone, Copy)]
struct OperationType(fn(Shape) -> Operation);

impl Read for OperationType {
    fn read(node: Node) -> Result<Self, Error> {
        node.choose(&[("add", Self(Operation::Add)), ("cut", Self(Operation::Cut))])
    }
}

impl Read for Operation {
    fn read(node: Node) -> Result<Self, Error> {
        node.allow_keys(&["op", "shape"])?;
        let OperationType(operation) = node.required("op")?;
        Ok(operation(node.required("shape")?))
    }
}

impl Read for Material {
    fn read(node: Node) -> Result<Self, Error> {
        let choices = node.materials.iter().enumerate().map(|(index, &name)| (name, Self::from_index(index)));
        node.choose(&choices.collect::<Vec<_>>())
    }
}

impl Read for Color {
    fn read(node: Node) -> Result<Self, Error> {
        let text = if let Json::Text(text) = node.value { text.strip_prefix('#') } else { None };
        let digits: Option<Vec<u32>> =
            text.and_then(|text| text.chars().take(7).map(|digit| digit.to_digit(16)).collect());
        match digits.as_deref() {
            Some(&[red, green, blue]) => Ok([red, green, blue].map(|digit| 17 * digit as u8)),
            Some(digits @ [_, _, _, _, _, _]) => Ok([0, 2, 4].map(|at| (16 * digits[at] + digits[at + 1]) as u8)),
            _ => Err(node.must_be("a colour such as \"#ff8800\" or \"#f80\"")),
        }
    }
}

impl Read for Recipe {
    fn read(node: Node) -> Result<Self, Error> {
        node.allow_keys(&["name", "density", "viscosity", "friction", "tension", "restitution", "color"])?;
        Ok(Self {
            name: node.required("name")?,
            density: node.optional("density")?,
            viscosity: node.optional("viscosity")?,
            friction: node.optional("friction")?,
            tension: node.optional("tension")?,
            restitution: node.optional("restitution")?,
            color: node.optional("color")?,
        })
    }
}

impl Read for Tap {
    fn read(node: Node) -> Result<Self, Error> {
        node.allow_keys(&["position", "rate", "direction", "width", "material", "color"])?;
        let mut tap = Self::new(node.required::<DVec2>("position")?, node.required("rate")?);
        (tap.width, tap.color) = (node.optional("width")?, node.optional("color")?);
        node.update("direction", &mut tap.direction)?;
        node.update("material", &mut tap.material)?;
        Ok(tap)
    }
}

impl Read for Drain {
    fn read(node: Node) -> Result<Self, Error> {
        node.allow_keys(&["shape", "rate", "material"])?;
        Ok(Self { shape: node.required("shape")?, rate: node.optional("rate")?, material: node.optional("material")? })
    }
}

impl Read for Liquid {
    fn read(node: Node) -> Result<Self, Error> {
        node.allow_keys(&["material", "shape", "velocity", "color"])?;
        let mut liquid = Self::new(node.required("shape")?);
        liquid.color = node.optional("color")?;
        node.update("material", &mut liquid.material)?;
        node.update("velocity", &mut liquid.velocity)?;
        Ok(liquid)
    }
}

impl Read for BodyKind {
    fn read(node: Node) -> Result<Self, Error> {
        node.choose(&[("static", Self::Static), ("kinematic", Self::Kinematic), ("dynamic", Self::Dynamic)])
    }
}

impl Read for Body {
    fn read(node: Node) -> Result<Self, Error> {
        node.allow_keys(&[
            "kind",
            "shape",
            "name",
            "position",
            "angle",
            "velocity",
            "angularVelocity",
            "density",
            "friction",
            "restitution",
            "pin",
        ])?;
        let mut body = Self::new(node.optional("kind")?.unwrap_or(BodyKind::Dynamic), node.required("shape")?);
        (body.name, body.position, body.pin) =
            (node.optional("name")?, node.optional("position")?, node.optional("pin")?);
        node.update("angle", &mut body.angle)?;
        node.update("velocity", &mut body.velocity)?;
        node.update("angularVelocity", &mut body.angular_velocity)?;
        node.update("density", &mut body.density)?;
        node.update("friction", &mut body.friction)?;
        node.update("restitution", &mut body.restitution)?;
        Ok(body)
    }
}

impl Read for Stir {
    fn read(node: Node) -> Result<Self, Error> {
        node.allow_keys(&["position", "velocity", "radius", "from", "rate"])?;
        let (position, velocity): (DVec2, DVec2) = (node.required("position")?, node.required("velocity")?);
        let mut stir = Self { from: node.optional("from")?, ..Self::new(position, velocity, node.required("radius")?) };
        node.update("rate", &mut stir.rate)?;
        Ok(stir)
    }
}

impl Read for Pin {
    fn read(node: Node) -> Result<Self, Error> {
        node.allow_keys(&["point", "speed", "torque"])?;
        Ok(Self { point: node.optional("point")?, speed: node.optional("speed")?, torque: node.optional("torque")? })
    }
}

impl Read for Blast {
    fn read(node: Node) -> Result<Self, Error> {
        node.allow_keys(&["position", "radius", "speed"])?;
        Ok(Self {
            position: node.required("position")?,
            radius: node.required("radius")?,
            speed: node.required("speed")?,
        })
    }
}

impl Read for Push {
    fn read(node: Node) -> Result<Self, Error> {
        node.allow_keys(&["shape", "force", "acceleration", "material"])?;
        let (shape, material) = (node.required("shape")?, node.optional("material")?);
        let (force, acceleration): (Option<DVec2>, _) = (node.optional("force")?, node.optional("acceleration")?);
        if force.or(acceleration).is_none() {
            return Err(Error::invalid(node.path, "must have a force or an acceleration"));
        }
        Ok(Self { shape, force: force.unwrap_or_default(), acceleration: acceleration.unwrap_or_default(), material })
    }
}
