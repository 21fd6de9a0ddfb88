//! Reading: a JSON value that knows where it is, so that every error can name its path.

use std::fmt;

use super::Json;
use crate::{
    Error,
    scene::path::{Excerpt, Path},
};

/// Gives a value its type. Ranges are `check`'s concern.
pub(crate) trait Read: Sized {
    fn read(node: Node) -> Result<Self, Error>;
}

#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    pub value: &'a Json,
    pub path: Path<'a>,
    /// The names that a material may have here, in index order.
    pub materials: &'a [&'a str],
}

impl<'a> Node<'a> {
    pub fn root(value: &'a Json, name: &'a str) -> Self {
        Self { value, path: Path::Root(name), materials: &[] }
    }

    /// The error for a value that is not what it `must` be.
    pub fn must_be(&self, must: impl fmt::Display) -> Error {
        Error::invalid(self.path, format_args!("must be {must}, got {}", self.value))
    }

    fn entries(&self) -> Result<&'a [(String, Json)], Error> {
        match self.value {
            Json::Object(entries) => Ok(entries),
            _ => Err(self.must_be("an object")),
        }
    }

    /// Refuses any key but `known`, and a key that comes twice.
    pub fn allow_keys(&self, known: &[&str]) -> Result<(), Error> {
        let entries = self.entries()?;
        for (index, (key, _)) in entries.iter().enumerate() {
            if !known.contains(&key.as_str()) {
                return Err(Error::invalid(
                    self.path.key(key),
                    format_args!("unknown key; the keys are {}", known.join(", ")),
                ));
            }
            if entries[..index].iter().any(|(earlier, _)| earlier == key) {
                return Err(Error::invalid(self.path.key(key), "must be given once, got it twice"));
            }
        }
        Ok(())
    }

    pub fn child(&'a self, key: &'a str) -> Result<Option<Node<'a>>, Error> {
        let entry = self.entries()?.iter().find(|(name, _)| name == key);
        Ok(entry.map(|(_, value)| Node { value, path: self.path.key(key), ..*self }))
    }

    pub fn optional<T: Read>(&self, key: &str) -> Result<Option<T>, Error> {
        self.child(key)?.map(T::read).transpose()
    }

    pub fn required<T: Read>(&self, key: &str) -> Result<T, Error> {
        self.optional(key)?.ok_or_else(|| self.missing(key))
    }

    pub fn missing(&self, key: &str) -> Error {
        Error::invalid(self.path.key(key), "is required")
    }

    /// A whole number. The range is for the error alone.
    pub fn whole_number(&self, least: usize, most: usize) -> Result<usize, Error> {
        match *self.value {
            Json::Number(number) if number == f64::from(number as u32) => Ok(number as usize),
            _ => Err(self.must_be(format_args!("a whole number from {least} to {most}"))),
        }
    }

    /// The meaning of this value, which must be one of the names in `choices`.
    pub fn choose<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T, Error> {
        self.index_among(choices.len(), &|index| choices[index].0).map(|index| choices[index].1)
    }

    /// The place of this value among so many names. It is not generic, so that the module holds it once.
    #[inline(never)]
    fn index_among<'n>(&self, count: usize, name: &dyn Fn(usize) -> &'n str) -> Result<usize, Error> {
        (0..count).find(|&index| matches!(self.value, Json::Text(text) if text == name(index))).ok_or_else(|| {
            let names: Vec<String> = (0..count).map(|index| format!("\"{}\"", Excerpt(name(index)))).collect();
            self.must_be(names.join(" or "))
        })
    }
}
