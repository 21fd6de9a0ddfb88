//! A definition that is stored as an object. One table of its keys serves to read it, to write it, and to list them
//! in an error.

use super::{Json, Node, Write};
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

// Neither is inlined, since a copy for each key would take several kilobytes of the module.
impl Presence {
    /// Overwrites a `field` if `node` has its `key`.
    #[inline(never)]
    pub fn read<T>(
        self,
        node: &Node,
        key: &str,
        field: &mut T,
        read: fn(Node) -> Result<T, Error>,
    ) -> Result<(), Error> {
        match node.child(key)? {
            Some(child) => read(child).map(|value| *field = value),
            None if self == Self::Required => Err(node.missing(key)),
            None => Ok(()),
        }
    }

    /// Adds an entry for a `field`, unless it is to be left out.
    #[inline(never)]
    pub fn write(
        self,
        entries: &mut Vec<(String, Json)>,
        key: &str,
        field: &dyn Write,
        default: &dyn Write,
        materials: &[&str],
    ) {
        let value = field.write(materials);
        if self != Self::Optional || value != default.write(materials) {
            entries.extend(value.map(|value| (key.into(), value)));
        }
    }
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
                $(Presence::$presence.read(&node, $key, &mut self.$field, keys!(@reader $($reader)?))?;)+
                Ok(self)
            }

            fn write_keys(&self, materials: &[&str]) -> Vec<(String, Json)> {
                let (defaults, mut entries) = (Self::defaults(), Vec::new());
                $(Presence::$presence.write(&mut entries, $key, &self.$field, &defaults.$field, materials);)+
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
