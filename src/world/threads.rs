//! The threads that a world's steps are shared among.

#[cfg(feature = "threads")]
use std::sync::Arc;

#[cfg(feature = "threads")]
use crate::workers::Team;

/// It is no part of a world's state, since any number of threads gives the same bits.
#[derive(Default)]
pub(crate) struct Threads {
    #[cfg(feature = "threads")]
    pub team: Option<Arc<Team>>,
}

#[cfg(not(feature = "threads"))]
impl Threads {
    pub fn count(&self) -> usize {
        1
    }

    pub fn share<T>(&self, work: impl FnOnce() -> T) -> T {
        work()
    }
}

#[cfg(feature = "threads")]
impl Threads {
    pub fn count(&self) -> usize {
        self.team.as_deref().map_or(1, Team::size)
    }

    pub fn share<T>(&self, work: impl FnOnce() -> T) -> T {
        Team::with(self.team.clone(), work)
    }

    /// So many with the caller's, or none if the system refuses any.
    #[cfg(not(meniscus_js))]
    pub fn spawn(count: usize) -> Self {
        let team = Team::new(count);
        let threads = Self { team: Some(team.clone()) };
        let spawn = |index: usize| {
            let team = team.clone();
            std::thread::Builder::new().name(format!("meniscus {index}")).spawn(move || team.serve(index)).is_ok()
        };
        if (1..count).all(spawn) { threads } else { Self::default() }
    }
}

/// The npm package's worlds share one team, which lasts as long as its module.
#[cfg(all(feature = "threads", not(meniscus_js)))]
impl Drop for Threads {
    fn drop(&mut self) {
        self.team.iter().for_each(|team| team.dismiss());
    }
}
