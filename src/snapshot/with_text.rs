//! A definition that keeps its JSON text.

use std::{ops::Deref, sync::OnceLock};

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

    pub fn text(&self) -> &str {
        self.text.get_or_init(|| to_text(&self.value, &[]))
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
