//! The WebAssembly boundary: one object, a few verbs, and data in bulk. `www/lib/world.js` gives it its
//! public face.
//!
//! Bulk data goes out as the address of a buffer that the next call may overwrite.

mod bodies;
mod columns;
mod drawing;
mod engine;
mod fish;
#[cfg(feature = "gpu")]
mod gpu;
mod heap;
mod inspect;
mod joints;
mod look;
mod matter;
mod painter;
mod particles;
mod pointers;
mod queries;
#[cfg(feature = "threads")]
mod threads;
mod value;
