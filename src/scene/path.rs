//! How an error names the value that it is about.

use std::fmt;

/// Characters of a user's text that a message shows, so that it stays on one line.
const EXCERPT_LENGTH: usize = 40;

/// The way to a value, as in `liquids[2].shape`.
#[derive(Clone, Copy)]
pub(crate) enum Path<'a> {
    /// The whole scene or argument. Its name is left out of the paths to its keys.
    Root(&'a str),
    Key(&'a Path<'a>, &'a str),
    Index(&'a Path<'a>, usize),
}

impl<'a> Path<'a> {
    pub fn key(&'a self, key: &'a str) -> Self {
        Self::Key(self, key)
    }

    pub fn index(&'a self, index: usize) -> Self {
        Self::Index(self, index)
    }
}

impl fmt::Display for Path<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Root(name) | Self::Key(Self::Root(_), name) => Excerpt(name).fmt(f),
            Self::Key(parent, key) => write!(f, "{parent}.{}", Excerpt(key)),
            Self::Index(parent, index) => write!(f, "{parent}[{index}]"),
        }
    }
}

/// The start of a user's text, on one line.
pub(super) struct Excerpt<'a>(pub &'a str);

impl fmt::Display for Excerpt<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown: String =
            self.0.chars().take(EXCERPT_LENGTH).map(|c| if c.is_control() { '\u{fffd}' } else { c }).collect();
        write!(f, "{shown}{}", if self.0.chars().nth(EXCERPT_LENGTH).is_some() { "…" } else { "" })
    }
}
