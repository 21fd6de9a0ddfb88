//! A definition that keeps its JSON text.

use std::{ops::Deref, sync::OnceLock};

use super::reader::are_equal;
use crate::scene::{Write, to_text};

/// Snapshots hold definitions as text in the scene format, which every later release reads. Those that are large or many
/// seldom change, so their text is written once. A restore that finds the same text keeps all that was made from it.
pub(crate) struct WithText<T> {
    value: T,
    text: OnceLock<String>,
}

impl<T: Write> WithText<T> {
    pub fn new(value: T) -> Self {
        Self { value, text: OnceLock::new() }
    }

    /// The name of any of the `materials` that it has must be the same in every call.
    pub fn text(&self, materials: &[&str]) -> &str {
        self.text.get_or_init(|| to_text(&self.value, materials))
    }

    pub fn has_text(&self, text: &str, materials: &[&str]) -> bool {
        are_equal(self.text(materials).as_bytes(), text.as_bytes())
    }

    pub fn get_mut(&mut self) -> &mut T {
        self.text.take();
        &mut self.value
    }
}

impl<T> Deref for WithText<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}
