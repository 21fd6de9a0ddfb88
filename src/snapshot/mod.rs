//! The bytes of a snapshot: its header, and how numbers and text are laid down in it. What goes in is each part's own
//! concern, in the files called `snapshot.rs`; `world/snapshot.rs` has their order.

mod header;
mod reader;
mod with_text;
mod writer;

pub(crate) use header::{open, seal};
pub(crate) use reader::{PATH, Reader, all_within, are_equal, damaged, read_checked, require};
pub(crate) use with_text::WithText;
pub(crate) use writer::{Hasher, Length, Writer};
