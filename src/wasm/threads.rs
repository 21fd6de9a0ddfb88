//! The one team of a module that has shared memory. `www/lib/threads/` starts its workers.

use std::sync::{Arc, OnceLock};

use wasm_bindgen::prelude::*;

use crate::{World, workers::Team};

static TEAM: OnceLock<Arc<Team>> = OnceLock::new();

pub(super) fn with_team(mut world: World) -> World {
    world.threads.team = TEAM.get().cloned();
    world
}

/// Has every later world share its steps among so many threads. Returns the address of a 32-bit flag, which must be set
/// if a worker dies.
#[wasm_bindgen]
pub fn form_team(size: usize) -> *mut u32 {
    TEAM.get_or_init(|| Team::new(size)).over_flag()
}

/// Works as the thread of this `index`, from 1 up. It returns only if the team is over.
#[wasm_bindgen]
pub fn serve_team(index: usize) {
    TEAM.get().into_iter().for_each(|team| team.serve(index));
}
