//! Scratch that only some pools need.

/// It is made when a pool first needs it, and kept while one that does not has its turn, so that taking turns allocates
/// nothing.
pub(crate) struct OnDemand<T> {
    value: Option<T>,
    is_needed: bool,
}

impl<T> Default for OnDemand<T> {
    fn default() -> Self {
        Self { value: None, is_needed: false }
    }
}

impl<T> OnDemand<T> {
    pub fn need(&mut self, make: impl FnOnce() -> T) -> &mut T {
        self.is_needed = true;
        self.value.get_or_insert_with(make)
    }

    pub fn set_aside(&mut self) {
        self.is_needed = false;
    }

    /// Unless it is set aside.
    #[inline(always)]
    pub fn get(&self) -> Option<&T> {
        self.value.as_ref().filter(|_| self.is_needed)
    }

    pub fn get_mut(&mut self) -> Option<&mut T> {
        self.value.as_mut().filter(|_| self.is_needed)
    }

    /// Even if it is set aside, for clearing it.
    pub fn allocated(&mut self) -> Option<&mut T> {
        self.value.as_mut()
    }
}
