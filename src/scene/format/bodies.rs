//! Bodies, which have either a `shape` or `shapes`.

use super::{
    Json, Node, Read, Write,
    keys::NO_SHAPE,
    record::{Presence, Record, keys, names, record},
};
use crate::{Body, BodyKind, Collides, Error, Pin, Shape};

keys! {
    Body = Body::new(BodyKind::Dynamic, NO_SHAPE);
    Written "kind" => kind,
    Optional "name" => name,
    Written "shape" => shape,
    Optional "shapes" => more_shapes,
    Optional "position" => position,
    Optional "angle" => angle,
    Optional "velocity" => velocity,
    Optional "angularVelocity" => angular_velocity,
    Optional "density" => density,
    Optional "friction" => friction,
    Optional "restitution" => restitution,
    Optional "stiffness" => stiffness,
    Optional "fixedRotation" => fixed_rotation,
    Optional "gravityScale" => gravity_scale,
    Optional "linearDamping" => linear_damping,
    Optional "angularDamping" => angular_damping,
    Optional "collides" => collides,
    Optional "group" => group,
    Optional "pin" => pin,
    Optional "color" => color,
}

impl Read for Body {
    fn read(node: Node) -> Result<Self, Error> {
        let mut body = Self::read_record(node)?;
        match (node.child("shape")?, node.child("shapes")?) {
            (Some(_), None) => {}
            (None, None) => return Err(node.missing("shape")),
            (Some(_), Some(shapes)) => return Err(Error::invalid(shapes.path, "must not be given beside shape")),
            (None, Some(shapes)) if body.more_shapes.is_empty() => return Err(shapes.must_be("one shape or more")),
            (None, Some(_)) => body.shape = body.more_shapes.remove(0),
        }
        Ok(body)
    }
}

impl Write for Body {
    fn write(&self, materials: &[&str]) -> Option<Json> {
        if self.more_shapes.is_empty() {
            return Some(Json::Object(self.write_keys(materials)));
        }
        let shapes: Vec<Shape> = self.shapes().cloned().collect();
        let mut entries = Self { more_shapes: shapes, ..self.clone() }.write_keys(materials);
        entries.retain(|(key, _)| key != "shape");
        Some(Json::Object(entries))
    }
}

record! {
    Pin = Pin::default();
    Optional "point" => point,
    Optional "speed" => speed,
    Optional "torque" => torque,
}

names! {
    BodyKind;
    "static" => Static,
    "kinematic" => Kinematic,
    "dynamic" => Dynamic,
    "soft" => Soft,
}

/// The flags of [`Collides`], as a list names them.
const COLLIDERS: [(&str, usize); 3] = [("liquid", 0), ("bodies", 1), ("terrain", 2)];

impl Read for Collides {
    fn read(node: Node) -> Result<Self, Error> {
        let Json::List(items) = node.value else { return Err(node.must_be("a list")) };
        let mut flags = [false; 3];
        for (index, value) in items.iter().enumerate() {
            flags[Node { value, path: node.path.index(index), ..node }.choose(&COLLIDERS)?] = true;
        }
        let [liquid, bodies, terrain] = flags;
        Ok(Self { liquid, bodies, terrain })
    }
}

impl Write for Collides {
    fn write(&self, materials: &[&str]) -> Option<Json> {
        let flags = [self.liquid, self.bodies, self.terrain];
        let named = COLLIDERS.iter().filter(|&&(_, flag)| flags[flag]);
        Some(Json::List(named.filter_map(|(name, _)| name.write(materials)).collect()))
    }
}
