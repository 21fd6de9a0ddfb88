//! The way back from definitions to the stored format. What `read` makes of the result is the same again.

use glam::DVec2;

use super::{Body, BodyKind, Color, Drain, Json, Liquid, Material, Operation, Pin, Recipe, Scene, Tap, read::VERSION};
use crate::{Mask, Shape, limits};

pub(crate) trait Write {
    /// `materials` are the world's names for them. Nothing stands for a key that is left out.
    fn write(&self, materials: &[&str]) -> Option<Json>;
}

/// Leaves out a value that is the default.
fn unless<T: PartialEq>(value: T, default: T) -> Option<T> {
    (value != default).then_some(value)
}

pub(super) fn object(materials: &[&str], entries: &[(&str, &dyn Write)]) -> Option<Json> {
    let entries = entries.iter().filter_map(|(key, value)| Some(((*key).into(), value.write(materials)?)));
    Some(Json::Object(entries.collect()))
}

impl<T: Write> Write for Option<T> {
    fn write(&self, materials: &[&str]) -> Option<Json> {
        self.as_ref()?.write(materials)
    }
}

impl<T: Write> Write for Vec<T> {
    fn write(&self, materials: &[&str]) -> Option<Json> {
        (!self.is_empty()).then(|| Json::List(self.iter().filter_map(|item| item.write(materials)).collect()))
    }
}

impl Write for f64 {
    fn write(&self, _: &[&str]) -> Option<Json> {
        Some(Json::Number(*self))
    }
}

impl Write for &str {
    fn write(&self, _: &[&str]) -> Option<Json> {
        Some(Json::Text((*self).into()))
    }
}

impl Write for String {
    fn write(&self, _: &[&str]) -> Option<Json> {
        Some(Json::Text(self.clone()))
    }
}

impl Write for DVec2 {
    fn write(&self, materials: &[&str]) -> Option<Json> {
        vec![self.x, self.y].write(materials)
    }
}

impl Write for Color {
    fn write(&self, _: &[&str]) -> Option<Json> {
        Some(Json::Text(format!("#{:06x}", u32::from_be_bytes([0, self[0], self[1], self[2]]))))
    }
}

impl Write for Material {
    fn write(&self, materials: &[&str]) -> Option<Json> {
        materials.get(self.index())?.write(materials)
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
                &[("type", &"box"), ("center", center), ("size", size), ("angle", &unless(*angle, 0.0))],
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
                    ("angle", &unless(*angle, 0.0)),
                    ("cover", cover),
                    ("colors", colors),
                ],
            ),
            Self::Polygon { points } => object(materials, &[("type", &"polygon"), ("points", points)]),
        }
    }
}

impl Write for Recipe {
    fn write(&self, materials: &[&str]) -> Option<Json> {
        object(
            materials,
            &[
                ("name", &self.name),
                ("density", &self.density),
                ("viscosity", &self.viscosity),
                ("friction", &self.friction),
                ("tension", &self.tension),
                ("restitution", &self.restitution),
                ("color", &self.color),
            ],
        )
    }
}

impl Write for Tap {
    fn write(&self, materials: &[&str]) -> Option<Json> {
        object(
            materials,
            &[
                ("position", &self.position),
                ("rate", &self.rate),
                ("direction", &self.direction),
                ("width", &self.width),
                ("material", &self.material),
                ("color", &self.color),
            ],
        )
    }
}

impl Write for Drain {
    fn write(&self, materials: &[&str]) -> Option<Json> {
        object(materials, &[("shape", &self.shape), ("rate", &self.rate), ("material", &self.material)])
    }
}

impl Write for Operation {
    fn write(&self, materials: &[&str]) -> Option<Json> {
        let (shape, adds) = self.parts();
        object(materials, &[("op", &if adds { "add" } else { "cut" }), ("shape", shape)])
    }
}

impl Write for Liquid {
    fn write(&self, materials: &[&str]) -> Option<Json> {
        object(
            materials,
            &[
                ("material", &self.material),
                ("shape", &self.shape),
                ("velocity", &unless(self.velocity, DVec2::ZERO)),
                ("color", &self.color),
            ],
        )
    }
}

impl Write for Pin {
    fn write(&self, materials: &[&str]) -> Option<Json> {
        object(materials, &[("point", &self.point), ("speed", &self.speed), ("torque", &self.torque)])
    }
}

impl Write for Body {
    fn write(&self, materials: &[&str]) -> Option<Json> {
        let kind = match self.kind {
            BodyKind::Static => "static",
            BodyKind::Kinematic => "kinematic",
            BodyKind::Dynamic => "dynamic",
        };
        let plain = Self::new(self.kind, Shape::circle(DVec2::ZERO, 1.0));
        object(
            materials,
            &[
                ("kind", &kind),
                ("name", &self.name),
                ("shape", &self.shape),
                ("position", &self.position),
                ("angle", &unless(self.angle, plain.angle)),
                ("velocity", &unless(self.velocity, plain.velocity)),
                ("angularVelocity", &unless(self.angular_velocity, plain.angular_velocity)),
                ("density", &unless(self.density, plain.density)),
                ("friction", &unless(self.friction, plain.friction)),
                ("restitution", &unless(self.restitution, plain.restitution)),
                ("pin", &self.pin),
            ],
        )
    }
}

impl Write for Scene {
    fn write(&self, _: &[&str]) -> Option<Json> {
        object(
            &Material::names_after(&self.materials),
            &[
                ("version", &VERSION),
                ("title", &self.title),
                ("size", &self.size),
                ("gravity", &self.gravity),
                ("spacing", &self.spacing),
                ("field", &(self.field as f64)),
                ("maxParticles", &unless(self.max_particles as f64, limits::PARTICLES as f64)),
                ("materials", &self.materials),
                ("terrain", &self.terrain),
                ("bodies", &self.bodies),
                ("taps", &self.taps),
                ("drains", &self.drains),
                ("liquids", &self.liquids),
                ("particles", &self.particles),
            ],
        )
    }
}
