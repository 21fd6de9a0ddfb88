//! The values that keys have: numbers, text, vectors, lists, colours and the names of materials.

use glam::DVec2;

use super::{Json, Node, Read, Write};
use crate::{Color, Error, Material};

impl Read for bool {
    fn read(node: Node) -> Result<Self, Error> {
        match *node.value {
            Json::Bool(value) => Ok(value),
            _ => Err(node.must_be("true or false")),
        }
    }
}

impl Write for bool {
    fn write(&self, _: &[&str]) -> Option<Json> {
        Some(Json::Bool(*self))
    }
}

impl Read for f64 {
    fn read(node: Node) -> Result<Self, Error> {
        match *node.value {
            Json::Number(number) if number.is_finite() => Ok(number),
            _ => Err(node.must_be("a finite number")),
        }
    }
}

impl Write for f64 {
    fn write(&self, _: &[&str]) -> Option<Json> {
        Some(Json::Number(*self))
    }
}

impl Write for usize {
    fn write(&self, _: &[&str]) -> Option<Json> {
        Some(Json::Number(*self as f64))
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

impl Read for DVec2 {
    fn read(node: Node) -> Result<Self, Error> {
        match node.value {
            Json::List(items) if items.len() == 2 => Ok(Self::from_slice(&Vec::read(node)?)),
            _ => Err(node.must_be("two numbers, [x, y]")),
        }
    }
}

impl Write for DVec2 {
    fn write(&self, materials: &[&str]) -> Option<Json> {
        vec![self.x, self.y].write(materials)
    }
}

/// The value of a key that may be left out. `null` does not stand for that.
impl<T: Read> Read for Option<T> {
    fn read(node: Node) -> Result<Self, Error> {
        T::read(node).map(Some)
    }
}

impl<T: Write> Write for Option<T> {
    fn write(&self, materials: &[&str]) -> Option<Json> {
        self.as_ref()?.write(materials)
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

impl<T: Write> Write for Vec<T> {
    fn write(&self, materials: &[&str]) -> Option<Json> {
        (!self.is_empty()).then(|| Json::List(self.iter().filter_map(|item| item.write(materials)).collect()))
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

impl Write for Color {
    fn write(&self, _: &[&str]) -> Option<Json> {
        Some(Json::Text(format!("#{:06x}", u32::from_be_bytes([0, self[0], self[1], self[2]]))))
    }
}

impl Read for Material {
    fn read(node: Node) -> Result<Self, Error> {
        let choices = node.materials.iter().enumerate().map(|(index, &name)| (name, Self::from_index(index)));
        node.choose(&choices.collect::<Vec<_>>())
    }
}

impl Write for Material {
    fn write(&self, materials: &[&str]) -> Option<Json> {
        materials.get(self.index())?.write(materials)
    }
}
