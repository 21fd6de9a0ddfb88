//! The header, by which a snapshot is known for one, and for whole.
//!
//! | Bytes | Hold                                          |
//! | ----- | --------------------------------------------- |
//! | 8     | `MENISCUS`                                    |
//! | 8     | XXH3 of all that follows                      |
//! | 8     | The length of the whole, this header included |
//! | 4     | [`FORMAT_VERSION`]                            |
//! | 4     | [`SOLVER_VERSION`]                            |

use std::cmp::Ordering;

use xxhash_rust::xxh3::xxh3_64;

use super::reader::{PATH, Reader, damaged};
use crate::{Error, ErrorKind, headroom};

const MAGIC: [u8; 8] = *b"MENISCUS";

/// Of the lasting part, which every later release reads. Raise it when that part gains anything, and go on reading the
/// earlier ones. A new key of the scene format needs no change here.
const FORMAT_VERSION: u32 = 3;

/// Of the solvers' part, which is read only if its version is this one. Raise it whenever that part changes in layout
/// or in meaning. Store a snapshot of each version in `tests/fixtures`: the test of the newest fails if the
/// layout changes without it.
const SOLVER_VERSION: u32 = 3;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Header {
    magic: [u8; 8],
    checksum: u64,
    length: u64,
    format_version: u32,
    solver_version: u32,
}

/// Where the bytes that the checksum covers begin.
const CHECKED: usize = std::mem::offset_of!(Header, length);

/// Replaces `out` by a snapshot, whose `content_length` bytes `write` appends.
pub(crate) fn seal(out: &mut Vec<u8>, content_length: usize, write: impl FnOnce(&mut Vec<u8>)) -> Result<(), Error> {
    let length = size_of::<Header>() + content_length;
    out.try_reserve_exact(length.saturating_sub(out.len())).map_err(|_| headroom::shortage(length as u64, PATH))?;
    let (format_version, solver_version) = (FORMAT_VERSION, SOLVER_VERSION);
    let header = Header { magic: MAGIC, checksum: 0, length: length as u64, format_version, solver_version };
    out.clear();
    out.extend(bytemuck::bytes_of(&header));
    write(out);
    let checksum = xxh3_64(&out[CHECKED..]);
    out[MAGIC.len()..CHECKED].copy_from_slice(&checksum.to_le_bytes());
    Ok(())
}

/// The content of a snapshot, the version of its lasting part, and whether this release reads its solvers' part.
pub(crate) fn open(bytes: &[u8]) -> Result<(Reader<'_>, u32, bool), Error> {
    if bytes.is_empty() {
        return Err(Error::invalid(PATH, "must be the bytes that snapshot() gave, got none; were they transferred?"));
    }
    if !bytes.iter().zip(MAGIC).all(|(&byte, expected)| byte == expected) {
        let is_json = bytes.trim_ascii_start().starts_with(b"{");
        let found = if is_json { "JSON text; make a new world from a scene" } else { "bytes of another kind" };
        return Err(Error::invalid(PATH, format_args!("must be the bytes that snapshot() gave, got {found}")));
    }
    let Some((header, content)) = bytes.split_at_checked(size_of::<Header>()) else {
        return Err(Error::invalid(PATH, format_args!("is cut short: it has only {} bytes", bytes.len())));
    };
    let header: Header = bytemuck::pod_read_unaligned(header);
    let (found, expected) = (bytes.len() as u64, header.length);
    match found.cmp(&expected) {
        Ordering::Less => Err(Error::invalid(PATH, format_args!("is cut short: it has {found} of {expected} bytes"))),
        Ordering::Greater => Err(Error::invalid(PATH, format_args!("must be {expected} bytes long, got {found}"))),
        Ordering::Equal if header.checksum != xxh3_64(&bytes[CHECKED..]) => Err(damaged("its checksum does not match")),
        Ordering::Equal if header.format_version > FORMAT_VERSION => {
            let problem =
                format_args!("is of format {}, and this Meniscus reads up to {FORMAT_VERSION}", header.format_version);
            Err(Error::of_kind(ErrorKind::NewerVersion, PATH, problem))
        }
        Ordering::Equal => Ok((Reader(content), header.format_version, header.solver_version == SOLVER_VERSION)),
    }
}
