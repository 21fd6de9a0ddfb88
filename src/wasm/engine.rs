//! The object that JavaScript holds for a world, and the calls on the world as a whole.

use std::ops::{Deref, DerefMut};

use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use super::value::{pair, read, read_scene};
use crate::{DVec2, Error, World, headroom, pointer::Pointers, scene::Path, snapshot};

/// The most that a particle takes on its way into a scene: as numbers, as bytes and as text.
const SAVING_BYTES: u64 = 72;

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}

/// A world, and what the pointers hold in it.
pub struct State {
    pub(super) world: World,
    pub(super) pointers: Pointers,
}

/// What JavaScript holds. The state is boxed so that [`salvage`] can reach it.
#[wasm_bindgen]
pub struct Engine(pub(super) Box<State>);

impl Deref for Engine {
    type Target = State;

    fn deref(&self) -> &State {
        &self.0
    }
}

impl DerefMut for Engine {
    fn deref_mut(&mut self) -> &mut State {
        &mut self.0
    }
}

/// Frees the state of an engine whose call ran out of memory, and so ended in a trap. That call still holds the engine, so `free` cannot.
///
/// # Safety
/// `address` is from [`Engine::address`], and nothing uses or frees that engine again.
#[wasm_bindgen]
pub unsafe fn salvage(address: *mut State) {
    // SAFETY: it came from a box, and by the caller's promise this is its only owner. The trap is in a failed
    // allocation, where lists are still as they were. It runs no destructor, so what the call held may leak.
    drop(unsafe { Box::from_raw(address) });
}

#[wasm_bindgen]
impl Engine {
    /// From an object or JSON text.
    #[wasm_bindgen(constructor)]
    pub fn new(scene: &JsValue) -> Result<Engine, Error> {
        let scene = read_scene(scene)?;
        let world = World::new(&scene)?;
        #[cfg(feature = "threads")]
        let world = super::threads::with_team(world);
        Ok(Self(Box::new(State { world, pointers: Pointers::default() })))
    }

    /// See [`World::thread_count`].
    pub fn thread_count(&self) -> usize {
        self.world.thread_count()
    }

    /// Whether a step would change nothing.
    pub fn is_asleep(&self) -> bool {
        self.world.is_asleep() && self.pointers.is_idle()
    }

    /// For [`salvage`].
    pub fn address(&mut self) -> *mut State {
        &raw mut *self.0
    }

    /// See [`World::step`].
    pub fn step(&mut self, seconds: &JsValue) -> Result<(), Error> {
        let State { world, pointers } = &mut **self;
        pointers.step(world, read(seconds, "seconds")?)
    }

    /// See [`World::stir`].
    pub fn stir(&mut self, stir: &JsValue) -> Result<(), Error> {
        self.world.stir(read(stir, "stir")?)
    }

    /// See [`World::blast`].
    pub fn blast(&mut self, blast: &JsValue) -> Result<(), Error> {
        self.world.blast(read(blast, "blast")?)
    }

    /// See [`World::to_scene`].
    pub fn to_scene(&self, with_particles: bool) -> Result<JsValue, Error> {
        let particles = if with_particles { self.world.particle_count() as u64 } else { 0 };
        headroom::ensure(SAVING_BYTES * particles, Path::Root("scene"))?;
        Ok(self.export(&if with_particles { self.world.to_scene() } else { self.world.to_empty_scene() }))
    }

    /// See [`World::edit_terrain`].
    pub fn edit_terrain(&mut self, edit: &JsValue) -> Result<(), Error> {
        self.world.edit_terrain(&read(edit, "edit")?)
    }

    /// See [`World::gravity`].
    pub fn gravity(&self) -> JsValue {
        pair(self.world.gravity())
    }

    /// See [`World::set_gravity`].
    pub fn set_gravity(&mut self, gravity: &JsValue) -> Result<(), Error> {
        self.world.set_gravity(read::<DVec2>(gravity, "gravity")?)
    }

    /// See [`World::particle_count`].
    pub fn particle_count(&self) -> usize {
        self.world.particle_count()
    }

    /// See [`World::crushed_count`].
    pub fn crushed_count(&self) -> usize {
        self.world.crushed_count()
    }

    /// See [`World::snapshot`]. The bytes go to the start of `out` if they fit, and else into a new array.
    pub fn snapshot(&self, out: Option<Uint8Array>) -> Result<Uint8Array, Error> {
        let bytes = self.world.snapshot()?;
        let length = bytes.len() as u32;
        let array = out
            .filter(|out| out.length() >= length)
            .map_or_else(|| Uint8Array::new_with_length(length), |out| out.subarray(0, length));
        array.copy_from(&bytes);
        Ok(array)
    }

    /// See [`World::restore`]. The pointers let go, since ids and materials may now mean others.
    pub fn restore(&mut self, bytes: &Uint8Array) -> Result<(), Error> {
        headroom::ensure(bytes.length().into(), snapshot::PATH)?;
        self.world.restore(&bytes.to_vec())?;
        self.pointers = Pointers::default();
        Ok(())
    }

    /// See [`World::state_hash`].
    pub fn state_hash(&self) -> u64 {
        self.world.state_hash()
    }
}
