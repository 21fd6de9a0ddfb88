//! The keys and types of the stored format. Ranges are `check`'s concern.

use glam::DVec2;

use super::{Blast, Body, BodyKind, Json, Liquid, Material, Node, Operation, Pin, Scene, Stir};
use crate::{Error, Shape, limits};

/// The newest format that this engine reads.
const VERSION: f64 = 1.0;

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
        items.iter().enumerate().map(|(index, value)| T::read(Node { value, path: node.path.index(index) })).collect()
    }
}

impl Read for Scene {
    fn read(node: Node) -> Result<Self, Error> {
        // First, because a newer format may have keys that this one lacks.
        if let Some(version) = node.child("version")? {
            match *version.value {
                Json::Number(VERSION) => {}
                Json::Number(number) if number > VERSION && number.fract() == 0.0 => {
                    let problem = format!("{} is newer than this Meniscus reads, which is {VERSION}", version.value);
                    return Err(Error::new(version.path, problem));
                }
                _ => return Err(version.must_be(VERSION)),
            }
        }
        node.allow_keys(&["version", "size", "gravity", "spacing", "field", "terrain", "liquids", "bodies"])?;
        let mut scene = Self::new(node.required::<DVec2>("size")?);
        node.update("gravity", &mut scene.gravity)?;
        node.update("spacing", &mut scene.spacing)?;
        if let Some(field) = node.child("field")? {
            scene.field = match *field.value {
                Json::Number(number) if number == f64::from(number as u32) => number as usize,
                _ => return Err(field.must_be(format_args!("a whole number from 2 to {}", limits::FIELD))),
            };
        }
        node.update("terrain", &mut scene.terrain)?;
        node.update("liquids", &mut scene.liquids)?;
        node.update("bodies", &mut scene.bodies)?;
        Ok(scene)
    }
}

#[derive(Clone, Copy)]
enum ShapeType {
    Circle,
    Box,
    Capsule,
    Polygon,
}

impl Read for ShapeType {
    fn read(node: Node) -> Result<Self, Error> {
        node.choose(&[
            ("circle", Self::Circle),
            ("box", Self::Box),
            ("capsule", Self::Capsule),
            ("polygon", Self::Polygon),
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
        node.choose(&Self::NAMED)
    }
}

impl Read for Liquid {
    fn read(node: Node) -> Result<Self, Error> {
        node.allow_keys(&["material", "shape", "velocity"])?;
        let mut liquid = Self::new(node.required("shape")?);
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
