//! Writing state: into bytes, into a hash, or only to count the bytes.

use bytemuck::Pod;
use xxhash_rust::xxh3::Xxh3Default;

/// Numbers are written as they lie in memory, which is little-endian wherever the engine runs.
pub(crate) trait Writer: Sized {
    fn bytes(&mut self, bytes: &[u8]);

    fn f32s(&mut self, numbers: &[f32]) {
        self.bytes(bytemuck::cast_slice(numbers));
    }

    fn f64s(&mut self, numbers: &[f64]) {
        self.bytes(bytemuck::cast_slice(numbers));
    }

    /// A value that is made of `f64`s alone.
    fn record(&mut self, value: &impl Pod) {
        self.f64s(bytemuck::cast_slice(std::slice::from_ref(value)));
    }

    fn u64(&mut self, number: u64) {
        self.bytes(&number.to_le_bytes());
    }

    fn u32(&mut self, number: u32) {
        self.bytes(&number.to_le_bytes());
    }

    /// A length or an index. The limits keep those within 32 bits.
    fn usize(&mut self, number: usize) {
        self.u32(number as u32);
    }

    fn bool(&mut self, value: bool) {
        self.bytes(&[value.into()]);
    }

    fn text(&mut self, text: &str) {
        self.usize(text.len());
        self.bytes(text.as_bytes());
    }

    fn list<T>(&mut self, items: &[T], mut write: impl FnMut(&mut Self, &T)) {
        self.usize(items.len());
        items.iter().for_each(|item| write(self, item));
    }
}

impl Writer for Vec<u8> {
    #[inline]
    fn bytes(&mut self, bytes: &[u8]) {
        self.extend_from_slice(bytes);
    }
}

/// Counts the bytes.
#[derive(Default)]
pub(crate) struct Length(pub usize);

impl Writer for Length {
    #[inline]
    fn bytes(&mut self, bytes: &[u8]) {
        self.0 += bytes.len();
    }
}

/// XXH3 of the bytes, with −0 taken as 0. Machines differ in which of those two is the lesser, and nothing depends on it.
#[derive(Default)]
pub(crate) struct Hasher(Xxh3Default);

impl Hasher {
    /// Numbers that are tidied at a time, on the stack.
    const BATCH: usize = 64;

    pub fn finish(&self) -> u64 {
        self.0.digest()
    }

    fn floats<T: Pod + Default + std::ops::Add<Output = T>>(&mut self, numbers: &[T]) {
        let mut tidied = [T::default(); Self::BATCH];
        for batch in numbers.chunks(Self::BATCH) {
            tidied.iter_mut().zip(batch).for_each(|(tidied, &number)| *tidied = number + T::default());
            self.bytes(bytemuck::cast_slice(&tidied[..batch.len()]));
        }
    }
}

impl Writer for Hasher {
    #[inline(never)] // The hash's inner loop is large, and there are many callers.
    fn bytes(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    fn f32s(&mut self, numbers: &[f32]) {
        self.floats(numbers);
    }

    fn f64s(&mut self, numbers: &[f64]) {
        self.floats(numbers);
    }
}
