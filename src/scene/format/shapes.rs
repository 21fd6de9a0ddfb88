//! Shapes and terrain operations, whose keys depend on a tag.

use super::{Json, Node, Read, Write, write::object};
use crate::{Error, Mask, Operation, Shape};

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

impl Write for Shape {
    fn write(&self, materials: &[&str]) -> Option<Json> {
        match self {
            Self::Circle { center, radius } => {
                object(materials, &[("type", &"circle"), ("center", center), ("radius", radius)])
            }
            Self::Box { center, size, angle } => object(
                materials,
                &[("type", &"box"), ("center", center), ("size", size), ("angle", &if_turned(*angle))],
            ),
            Self::Capsule { from, to, radius } => {
                object(materials, &[("type", &"capsule"), ("from", from), ("to", to), ("radius", radius)])
            }
            Self::Mask(Mask { center, size, angle, cover, colors }) => object(
                materials,
                &[
                    ("type", &"mask"),
                    ("center", center),
                    ("size", size),
                    ("angle", &if_turned(*angle)),
                    ("cover", cover),
                    ("colors", colors),
                ],
            ),
            Self::Polygon { points } => object(materials, &[("type", &"polygon"), ("points", points)]),
        }
    }
}

fn if_turned(angle: f64) -> Option<f64> {
    (angle.to_bits() != 0).then_some(angle)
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

impl Write for Operation {
    fn write(&self, materials: &[&str]) -> Option<Json> {
        let (shape, adds) = self.parts();
        object(materials, &[("op", &if adds { "add" } else { "cut" }), ("shape", shape)])
    }
}
