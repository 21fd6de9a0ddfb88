//! Joints, whose keys depend on their type.

use glam::DVec2;

use super::{
    Json, Node, Read, Write,
    record::{Presence, Record, keys, record},
};
use crate::{AngularMotor, Distance, Error, Joint, JointKind, LinearMotor, Prismatic, Revolute, Spring, Weld};

keys! {
    Revolute = Revolute::new(DVec2::ZERO);
    Required "anchor" => anchor,
    Written "angle" => angle,
    Optional "limits" => limits,
    Optional "motor" => motor,
}

keys! {
    Prismatic = Prismatic::new(DVec2::ZERO, DVec2::ZERO);
    Required "anchor" => anchor,
    Required "axis" => axis,
    Written "translation" => translation,
    Optional "limits" => limits,
    Optional "motor" => motor,
}

keys! {
    Distance = Distance::new(DVec2::ZERO, DVec2::ZERO);
    Required "anchorA" => anchor_a,
    Required "anchorB" => anchor_b,
    Optional "length" => length,
    Optional "rope" => rope,
    Optional "spring" => spring,
}

keys! {
    Weld = Weld::new(DVec2::ZERO);
    Required "anchor" => anchor,
}

record! {
    AngularMotor = AngularMotor::default();
    Required "speed" => speed,
    Required "torque" => torque,
}

record! {
    LinearMotor = LinearMotor::default();
    Required "speed" => speed,
    Required "force" => force,
}

record! {
    Spring = Spring::default();
    Required "frequency" => frequency,
    Written "damping" => damping,
}

/// Limits.
impl Read for [f64; 2] {
    fn read(node: Node) -> Result<Self, Error> {
        match node.value {
            Json::List(items) if items.len() == 2 => DVec2::read(node).map(Self::from),
            _ => Err(node.must_be("two numbers, [low, high]")),
        }
    }
}

impl Write for [f64; 2] {
    fn write(&self, materials: &[&str]) -> Option<Json> {
        DVec2::from(*self).write(materials)
    }
}

/// The keys of one type, and how to read them.
type JointType = (&'static [&'static str], fn(Node) -> Result<JointKind, Error>);

const TYPES: [(&str, JointType); 4] = [
    ("revolute", (Revolute::KEYS, |node| Revolute::defaults().read_keys(node).map(JointKind::Revolute))),
    ("prismatic", (Prismatic::KEYS, |node| Prismatic::defaults().read_keys(node).map(JointKind::Prismatic))),
    ("distance", (Distance::KEYS, |node| Distance::defaults().read_keys(node).map(JointKind::Distance))),
    ("weld", (Weld::KEYS, |node| Weld::defaults().read_keys(node).map(JointKind::Weld))),
];

/// Its bodies are ids or indices.
impl Read for Joint<u64> {
    fn read(node: Node) -> Result<Self, Error> {
        let (keys, read_kind) = node.child("type")?.ok_or_else(|| node.missing("type"))?.choose(&TYPES)?;
        node.allow_keys(&[&["type", "a", "b"], keys, &["breakForce"]].concat())?;
        let body = |node: Node| match *node.value {
            Json::Number(number) if number == (number as u64) as f64 => Ok(number as u64),
            _ => Err(node.must_be("a body: its id in a call, or its index in a scene")),
        };
        let a = body(node.child("a")?.ok_or_else(|| node.missing("a"))?)?;
        let b = node.child("b")?.filter(|b| *b.value != Json::NULL).map(body).transpose()?;
        Ok(Self { a, b, kind: read_kind(node)?, break_force: node.optional("breakForce")? })
    }
}

impl Write for Joint<u64> {
    fn write(&self, materials: &[&str]) -> Option<Json> {
        let (name, keys) = match &self.kind {
            JointKind::Revolute(kind) => ("revolute", kind.write_keys(materials)),
            JointKind::Prismatic(kind) => ("prismatic", kind.write_keys(materials)),
            JointKind::Distance(kind) => ("distance", kind.write_keys(materials)),
            JointKind::Weld(kind) => ("weld", kind.write_keys(materials)),
        };
        let [a, b] = [Some(self.a), self.b].map(|body| body.map_or(Json::NULL, |body| Json::Number(body as f64)));
        let mut entries = vec![("type".into(), name.write(materials)?), ("a".into(), a), ("b".into(), b)];
        entries.extend(keys);
        entries.extend(self.break_force.map(|force| ("breakForce".into(), Json::Number(force))));
        Some(Json::Object(entries))
    }
}

impl Read for Joint<usize> {
    fn read(node: Node) -> Result<Self, Error> {
        Ok(Joint::<u64>::read(node)?.map(|index| index.try_into().unwrap_or(usize::MAX)))
    }
}

impl Write for Joint<usize> {
    fn write(&self, materials: &[&str]) -> Option<Json> {
        self.map(|index| index as u64).write(materials)
    }
}
