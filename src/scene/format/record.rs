//! A definition that is stored as an object. One table of its keys serves to read it, to write it, and to list them
//! in an error.

use super::{Json, Node};
use crate::Error;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Presence {
    /// It must be given.
    Required,
    /// It may be left out, but is always written.
    Written,
    /// It may be left out, and is not written while it has its default.
    Optional,
}

pub(super) trait Record: Sized {
    const KEYS: &[&str];

    /// What each key is unless it is given.
    fn defaults() -> Self;

    /// Overwrites the fields whose keys `node` has.
    fn read_keys(self, node: Node) -> Result<Self, Error>;

    fn write_keys(&self, materials: &[&str]) -> Vec<(String, Json)>;

    fn read_record(node: Node) -> Result<Self, Error> {
        node.allow_keys(Self::KEYS)?;
        Self::defaults().read_keys(node)
    }
}

/// Implements [`Record`] from the defaults and a line for each key: its [`Presence`], its name, its field, and
/// optionally a function that reads it in place of the field's own `Read`.
macro_rules! keys {
    (@reader) => { Read::read };
    (@reader $reader:expr) => { $reader };
    ($type:ty = $defaults:expr; $($presence:ident $key:literal => $field:ident $(by $reader:expr)?,)+) => {
        impl Record for $type {
            const KEYS: &[&str] = &[$($key),+];

            fn defaults() -> Self {
                $defaults
            }

            fn read_keys(mut self, node: Node) -> Result<Self, Error> {
                $(match node.child($key)? {
                    Some(child) => self.$field = keys!(@reader $($reader)?)(child)?,
                    None if Presence::$presence == Presence::Required => return Err(node.missing($key)),
                    None => {}
                })+
                Ok(self)
            }

            fn write_keys(&self, materials: &[&str]) -> Vec<(String, Json)> {
                let (defaults, mut entries) = (Self::defaults(), Vec::new());
                $(let value = self.$field.write(materials);
                if Presence::$presence != Presence::Optional || value != defaults.$field.write(materials) {
                    entries.extend(value.map(|value| ($key.into(), value)));
                })+
                entries
            }
        }
    };
}

/// [`keys`], and the `Read` and `Write` of a definition that needs nothing more.
macro_rules! record {
    ($type:ty = $($table:tt)+) => {
        keys!($type = $($table)+);

        impl Read for $type {
            fn read(node: Node) -> Result<Self, Error> {
                Self::read_record(node)
            }
        }

        impl Write for $type {
            fn write(&self, materials: &[&str]) -> Option<Json> {
                Some(Json::Object(self.write_keys(materials)))
            }
        }
    };
}

/// The `Read` and `Write` of an enum that is stored as text, from a line for each variant.
macro_rules! names {
    ($type:ty; $($name:literal => $variant:ident,)+) => {
        impl Read for $type {
            fn read(node: Node) -> Result<Self, Error> {
                node.choose(&[$(($name, Self::$variant)),+])
            }
        }

        impl Write for $type {
            fn write(&self, materials: &[&str]) -> Option<Json> {
                match self {
                    $(Self::$variant => $name,)+
                }
                .write(materials)
            }
        }
    };
}

pub(super) use {keys, names, record};
