//! Reading state back. The checksum has caught any accident by now, but bytes can also be made up. So every value is
//! still held to a range in which the engine can neither panic nor hang.

use std::fmt::Display;

use bytemuck::Pod;

use crate::{
    Error, headroom,
    scene::{Check, Path, Read, from_text},
};

/// What errors call the bytes.
pub(crate) const PATH: Path = Path::Root("snapshot");

pub(crate) fn damaged(what: impl Display) -> Error {
    Error::invalid(PATH, format_args!("is damaged: {what}"))
}

/// `what` is the thing that the `condition` is about.
pub(crate) fn require(condition: bool, what: &str) -> Result<(), Error> {
    if condition { Ok(()) } else { Err(damaged(format_args!("{what} is out of range"))) }
}

/// A definition from its text, which errors call `name`. It may name any of the `materials`.
pub(crate) fn read_checked<T: Read + Check>(text: &str, name: &str, materials: &[&str]) -> Result<T, Error> {
    let value: T = from_text(text, name, materials).map_err(damaged)?;
    value.check(Path::Root(name)).map_err(damaged)?;
    Ok(value)
}

/// Whether every number is within ±`most`, which NaN is not. It has no early exit, so it is vectorised.
pub(crate) fn all_within(numbers: &[f32], most: f32) -> bool {
    numbers.iter().fold(true, |all, number| all & (number.abs() <= most))
}

/// `a == b`, sixteen bytes at a time. In wasm the standard comparison goes byte by byte.
pub(crate) fn are_equal(a: &[u8], b: &[u8]) -> bool {
    let ((a_words, a_rest), (b_words, b_rest)) = (a.as_chunks::<16>(), b.as_chunks::<16>());
    let is_same = |(&a, &b)| u128::from_ne_bytes(a) == u128::from_ne_bytes(b);
    a.len() == b.len() && a_words.iter().zip(b_words).all(is_same) && a_rest == b_rest
}

pub(crate) struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    pub fn bytes(&mut self, count: usize) -> Result<&'a [u8], Error> {
        self.0.split_off(..count).ok_or_else(|| damaged("a length runs past its end"))
    }

    fn pod<T: Pod>(&mut self) -> Result<T, Error> {
        self.bytes(size_of::<T>()).map(bytemuck::pod_read_unaligned)
    }

    pub fn u64(&mut self) -> Result<u64, Error> {
        self.pod()
    }

    pub fn u32(&mut self) -> Result<u32, Error> {
        self.pod()
    }

    /// A length or an index, which must be less than `end`.
    pub fn usize_below(&mut self, end: usize, what: &str) -> Result<usize, Error> {
        let number = self.u32()? as usize;
        require(number < end, what).map(|()| number)
    }

    pub fn bool(&mut self) -> Result<bool, Error> {
        let byte: u8 = self.pod()?;
        require(byte <= 1, "a flag").map(|()| byte == 1)
    }

    /// Numbers that must be finite.
    pub fn f32s<const N: usize>(&mut self, what: &str) -> Result<[f32; N], Error> {
        let numbers: [f32; N] = self.pod()?;
        require(all_within(&numbers, f32::MAX), what).map(|()| numbers)
    }

    /// A value that is made of `f64`s alone, each of which must be within ±`most`.
    pub fn record<T: Pod>(&mut self, most: f64, what: &str) -> Result<T, Error> {
        let value: T = self.pod()?;
        let numbers: &[f64] = bytemuck::cast_slice(std::slice::from_ref(&value));
        require(numbers.iter().all(|number| number.abs() <= most), what).map(|()| value)
    }

    /// A share, from 0 to 1.
    pub fn fraction(&mut self, what: &str) -> Result<f64, Error> {
        let number: f64 = self.record(1.0, what)?;
        require(number >= 0.0, what).map(|()| number)
    }

    pub fn text(&mut self) -> Result<&'a str, Error> {
        let length = self.u32()? as usize;
        str::from_utf8(self.bytes(length)?).map_err(|_| damaged("some text is not UTF-8"))
    }

    /// So many values, which the caller must hold to their range.
    pub fn array<T: Pod>(&mut self, count: usize) -> Result<Vec<T>, Error> {
        let (bytes, mut values) = (self.bytes(count.saturating_mul(size_of::<T>()))?, Vec::new());
        values.try_reserve_exact(count).map_err(|_| headroom::shortage(bytes.len() as u64, PATH))?;
        values.resize(count, T::zeroed());
        bytemuck::cast_slice_mut(&mut values).copy_from_slice(bytes);
        Ok(values)
    }

    /// At `most` so many items. It grows as they are read, so a false length takes no memory.
    pub fn list<T>(
        &mut self,
        most: usize,
        mut read: impl FnMut(&mut Self) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        let count = self.usize_below(most.saturating_add(1), "the length of a list")?;
        (0..count).map(|_| read(self)).collect()
    }

    /// The last id that was given out, which JavaScript must be able to count on from, and a check that each of `ids`
    /// came before the next.
    pub fn last_id(&mut self, ids: impl Iterator<Item = u64>) -> Result<u64, Error> {
        let last = self.u64()?;
        let highest = ids.map(Some).try_fold(0, |earlier, id| id.filter(|&id| id > earlier));
        require(highest.is_some_and(|highest| highest <= last) && last < 1 << 52, "an id").map(|()| last)
    }

    pub fn finish(self) -> Result<(), Error> {
        if self.0.is_empty() { Ok(()) } else { Err(damaged("there are bytes left over")) }
    }
}
