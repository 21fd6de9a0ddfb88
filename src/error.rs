//! The one error type.

use std::fmt;

/// Why a scene or a call was refused. It reads `path: problem`, as in
/// `liquids[2].shape.radius: must be greater than 0, got -1`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    message: String,
}

impl Error {
    pub(crate) fn new(place: impl fmt::Display, problem: impl fmt::Display) -> Self {
        Self { message: format!("{place}: {problem}") }
    }

    /// For an id that names no `noun`, such as a body.
    pub(crate) fn stale(noun: &str, id: impl fmt::Display) -> Self {
        Self::new("id", format_args!("must be a {noun} in this world, got {id}"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
