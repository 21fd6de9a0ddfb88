//! The one error type.

use std::fmt;

/// What sort of thing was wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The text is not JSON.
    Syntax,
    /// The scene is in a format that a later release wrote.
    NewerVersion,
    /// A key is unknown or missing, or a value has the wrong type or is out of range.
    Invalid,
    /// There would be more of something than a scene or a world may hold.
    Limit,
    /// The id names nothing in this world.
    StaleId,
    /// The machine has no room for what was asked.
    OutOfMemory,
    /// The GPU engine lacks what was asked, or the machine has no device for it.
    Unsupported,
    /// The GPU has stopped working, and the liquid that was on it is gone.
    DeviceLost,
}

/// Why a scene or a call was refused. It reads `path: problem`.
///
/// ```
/// use meniscus::{ErrorKind, Scene};
///
/// let error = Scene::from_json(r#"{ "size": [4, -1] }"#).unwrap_err();
/// assert_eq!((error.kind(), error.path()), (ErrorKind::Invalid, "size[1]"));
/// assert_eq!(error.to_string(), "size[1]: must be from 0.001 to 100000, got -1");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

/// Boxed, so that a `Result` is little larger than its value.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    path: String,
    problem: String,
}

impl Error {
    /// What sort of thing was wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The argument or the value in it that was wrong, as in `liquids[2].shape.radius`.
    pub fn path(&self) -> &str {
        &self.0.path
    }

    pub(crate) fn of_kind(kind: ErrorKind, path: impl fmt::Display, problem: impl fmt::Display) -> Self {
        Self(Box::new(Details { kind, path: path.to_string(), problem: problem.to_string() }))
    }

    pub(crate) fn invalid(path: impl fmt::Display, problem: impl fmt::Display) -> Self {
        Self::of_kind(ErrorKind::Invalid, path, problem)
    }

    pub(crate) fn limit(path: impl fmt::Display, problem: impl fmt::Display) -> Self {
        Self::of_kind(ErrorKind::Limit, path, problem)
    }

    /// For an id that names no `noun`, such as a body.
    pub(crate) fn stale(noun: &str, id: impl fmt::Display) -> Self {
        Self::of_kind(ErrorKind::StaleId, "id", format_args!("must be a {noun} in this world, got {id}"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.0.path, self.0.problem)
    }
}

impl std::error::Error for Error {}
