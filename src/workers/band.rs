//! One thread's share of an array.

use std::ops::{Index, IndexMut};

/// A run of an array, which is indexed as the whole of that is.
pub(crate) struct Band<'a, T> {
    pub first: usize,
    pub items: &'a mut [T],
}

impl<'a, T> Band<'a, T> {
    pub fn new(items: &'a mut [T]) -> Self {
        Self { first: 0, items }
    }

    /// Gives away what it has before `end`.
    pub fn take_until(&mut self, end: usize) -> Self {
        let length = end.saturating_sub(self.first).min(self.items.len());
        let (first, items);
        (items, self.items) = std::mem::take(&mut self.items).split_at_mut(length);
        (first, self.first) = (self.first, self.first + length);
        Self { first, items }
    }
}

impl<T> Index<usize> for Band<'_, T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: usize) -> &T {
        &self.items[index.wrapping_sub(self.first)]
    }
}

impl<T> IndexMut<usize> for Band<'_, T> {
    #[inline(always)]
    fn index_mut(&mut self, index: usize) -> &mut T {
        &mut self.items[index.wrapping_sub(self.first)]
    }
}
