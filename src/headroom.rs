//! Asks for memory before it is needed. An allocation that fails cannot be undone, so whatever is large is
//! announced here while the world can still be left as it was.

use std::hint::black_box;

use crate::{Error, ErrorKind, scene::Path};

/// Succeeds if `bytes` could be had. They are given back at once, for the real allocations to take.
pub(crate) fn ensure(bytes: u64, path: Path) -> Result<(), Error> {
    let mut trial = Vec::<u8>::new();
    let is_there = usize::try_from(bytes).is_ok_and(|bytes| trial.try_reserve_exact(bytes).is_ok());
    black_box(&trial);
    if is_there { Ok(()) } else { Err(shortage(bytes, path)) }
}

pub(crate) fn shortage(bytes: u64, path: Path) -> Error {
    let problem = format_args!("out of memory: {} MB more is needed; use a wider spacing", bytes.div_ceil(1_000_000));
    Error::of_kind(ErrorKind::OutOfMemory, path, problem)
}
