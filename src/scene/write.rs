//! The way back from definitions to the stored format. What `read` makes of the result is the same again.

use glam::DVec2;

use super::{Color, Drain, Json, Material, Recipe, Tap};
use crate::Shape;

pub(crate) trait Write {
    /// `materials` are the world's names for them. Nothing stands for a key that is left out.
    fn write(&self, materials: &[&str]) -> Option<Json>;
}

fn object(materials: &[&str], entries: &[(&str, &dyn Write)]) -> Option<Json> {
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
            Self::Box { center, size, angle } => {
                let angle = Some(*angle).filter(|&angle| angle != 0.0);
                object(materials, &[("type", &"box"), ("center", center), ("size", size), ("angle", &angle)])
            }
            Self::Capsule { from, to, radius } => {
                object(materials, &[("type", &"capsule"), ("from", from), ("to", to), ("radius", radius)])
            }
            Self::Polygon { points } => object(materials, &[("type", &"polygon"), ("points", points)]),
        }
    }
}

impl Write for Recipe {
    fn write(&self, materials: &[&str]) -> Option<Json> {
        object(
            materials,
            &[
                ("name", &self.name.as_str()),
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
