//! The allocator: the standard one, with a count of its calls and a note of any refusal.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
};

use wasm_bindgen::prelude::*;

struct Counting;

#[global_allocator]
static HEAP: Counting = Counting;

static CALLS: AtomicUsize = AtomicUsize::new(0);
static WAS_REFUSED: AtomicBool = AtomicBool::new(false);

fn note(block: *mut u8) -> *mut u8 {
    CALLS.fetch_add(1, Relaxed);
    WAS_REFUSED.store(block.is_null(), Relaxed);
    block
}

// SAFETY: every call is passed on to `System` unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are those that `System` needs.
        note(unsafe { System.alloc(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as above.
        note(unsafe { System.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }
}

/// How many allocations there have been.
#[wasm_bindgen]
pub fn heap_calls() -> usize {
    CALLS.load(Relaxed)
}

/// Whether the last of them failed.
#[wasm_bindgen]
pub fn heap_is_spent() -> bool {
    WAS_REFUSED.load(Relaxed)
}
