//! A JSON value that keeps what a good error needs: repeated keys, and numbers that are not finite.

use std::{borrow::Cow, cell::Cell, fmt};

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};

use super::syntax;
use crate::{
    Error, limits,
    scene::{Figure, path::Excerpt},
};

#[derive(Debug)]
pub(crate) enum Json {
    Bool(bool),
    Number(f64),
    Text(String),
    List(Vec<Json>),
    Object(Vec<(String, Json)>),
    /// Anything else, as it should be named in an error: `null`, `a function`.
    Other(Cow<'static, str>),
}

impl Json {
    pub const NULL: Self = Self::Other(Cow::Borrowed("null"));

    pub fn parse(text: &str) -> Result<Self, Error> {
        Self::check_length(text.len())?;
        // Editors on Windows begin a file with a byte order mark.
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let mut source = serde_json::Deserializer::from_str(text);
        let value = Builder { count: &Cell::new(0), depth: 0 }.deserialize(&mut source);
        value
            .and_then(|value| source.end().map(|()| value))
            .map_err(|error| if error.is_data() { Error::limit("scene", error) } else { syntax::explain(text, &error) })
    }

    pub fn check_length(bytes: usize) -> Result<(), Error> {
        if bytes <= limits::SCENE_BYTES {
            return Ok(());
        }
        Err(Error::limit("scene", format_args!("must be at most {} bytes of text, got {bytes}", limits::SCENE_BYTES)))
    }

    /// Refuses a tree that has grown to `count` values or `depth` levels.
    pub fn check_growth(count: usize, depth: usize) -> Result<(), String> {
        if count > limits::SCENE_VALUES {
            Err(format!("must hold at most {} values", limits::SCENE_VALUES))
        } else if depth > limits::NESTING {
            Err(format!("must be nested at most {} deep", limits::NESTING))
        } else {
            Ok(())
        }
    }
}

/// Numbers are compared by their bits, so that a −0 is not taken for a default of 0 and left out.
impl PartialEq for Json {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Number(a), Self::Number(b)) => a.to_bits() == b.to_bits(),
            (Self::Bool(a), Self::Bool(b)) => a == b,
            (Self::Text(a), Self::Text(b)) => a == b,
            (Self::Other(a), Self::Other(b)) => a == b,
            (Self::List(a), Self::List(b)) => a == b,
            (Self::Object(a), Self::Object(b)) => a == b,
            _ => false,
        }
    }
}

impl serde::Serialize for Json {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            // Without a ".0", unless it is −0.
            Self::Number(number) if number.to_bits() == f64::from(*number as u32).to_bits() => {
                out.serialize_u32(*number as u32)
            }
            Self::Number(number) => out.serialize_f64(*number),
            Self::Bool(value) => out.serialize_bool(*value),
            Self::Text(text) => out.serialize_str(text),
            Self::List(items) => out.collect_seq(items),
            Self::Object(entries) => out.collect_map(entries.iter().map(|(key, value)| (key, value))),
            Self::Other(_) => out.serialize_unit(),
        }
    }
}

/// How a value is named after "got".
impl fmt::Display for Json {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(value) => value.fmt(f),
            Self::Number(number) => Figure(*number).fmt(f),
            Self::Text(text) => write!(f, "\"{}\"", Excerpt(text)),
            Self::List(items) => write!(f, "a list of {}", items.len()),
            Self::Object(_) => f.write_str("an object"),
            Self::Other(name) => f.write_str(name),
        }
    }
}

#[derive(Clone, Copy)]
struct Builder<'a> {
    count: &'a Cell<usize>,
    depth: usize,
}

impl<'de> DeserializeSeed<'de> for Builder<'_> {
    type Value = Json;

    fn deserialize<D: de::Deserializer<'de>>(self, source: D) -> Result<Json, D::Error> {
        self.count.set(self.count.get() + 1);
        Json::check_growth(self.count.get(), self.depth).map_err(de::Error::custom)?;
        source.deserialize_any(Self { depth: self.depth + 1, ..self })
    }
}

impl<'de> Visitor<'de> for Builder<'_> {
    type Value = Json;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Result<Json, E> {
        Ok(Json::NULL)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Json, E> {
        Ok(Json::Bool(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Json, E> {
        Ok(Json::Number(value as f64))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Json, E> {
        Ok(Json::Number(value as f64))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Json, E> {
        Ok(Json::Number(value))
    }

    fn visit_str<E>(self, value: &str) -> Result<Json, E> {
        Ok(Json::Text(value.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut source: A) -> Result<Json, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = source.next_element_seed(self)? {
            items.push(item);
        }
        Ok(Json::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut source: A) -> Result<Json, A::Error> {
        let mut entries = Vec::new();
        while let Some(key) = source.next_key()? {
            entries.push((key, source.next_value_seed(self)?));
        }
        Ok(Json::Object(entries))
    }
}
