//! A picture in the stored format: a list of strings, one for each row, with hexadecimal digits for each pixel.

use super::{Json, Node, Read, Write};
use crate::{Color, Error, Pixels, limits};

pub(crate) trait Pixel: Sized {
    const DIGITS: usize;
    /// What a row must be made of.
    const RULE: &str;

    fn parse(digits: &[u8]) -> Option<Self>;
    fn print(&self, row: &mut String);
}

fn number(digits: &[u8]) -> Option<u32> {
    digits.iter().try_fold(0, |number, &digit| Some(16 * number + char::from(digit).to_digit(16)?))
}

fn print(number: u32, digits: u32, row: &mut String) {
    row.extend((0..digits).rev().filter_map(|place| char::from_digit(number >> (4 * place) & 15, 16)));
}

impl Pixel for u8 {
    const DIGITS: usize = 1;
    const RULE: &str = "one hexadecimal digit for each pixel";

    fn parse(digits: &[u8]) -> Option<Self> {
        number(digits).map(|cover| cover as u8)
    }

    fn print(&self, row: &mut String) {
        print((*self).into(), 1, row);
    }
}

impl Pixel for Option<Color> {
    const DIGITS: usize = 6;
    const RULE: &str = "six hexadecimal digits or six dashes for each pixel";

    fn parse(digits: &[u8]) -> Option<Self> {
        if digits == b"------" {
            return Some(None);
        }
        number(digits).map(u32::to_be_bytes).map(|[_, red, green, blue]| Some([red, green, blue]))
    }

    fn print(&self, row: &mut String) {
        match *self {
            Some([red, green, blue]) => print(u32::from_be_bytes([0, red, green, blue]), 6, row),
            None => row.push_str("------"),
        }
    }
}

impl<T: Pixel> Read for Pixels<T> {
    fn read(node: Node) -> Result<Self, Error> {
        let rows = match node.value {
            Json::List(rows) if (1..=limits::MASK_SIDE).contains(&rows.len()) => rows,
            _ => return Err(node.must_be(format_args!("a list of 1 to {} strings", limits::MASK_SIDE))),
        };
        let mut pixels = Self { columns: 0, values: Vec::new() };
        for (index, value) in rows.iter().enumerate() {
            let row = Node { value, path: node.path.index(index), ..node };
            let Json::Text(text) = value else { return Err(row.must_be("a string")) };
            let wrong = |problem: std::fmt::Arguments| Error::invalid(row.path, problem);
            let count = text.len().div_ceil(T::DIGITS);
            if !(1..=limits::MASK_SIDE).contains(&count) {
                return Err(wrong(format_args!("must have 1 to {} pixels, got {count}", limits::MASK_SIDE)));
            }
            for (column, digits) in text.as_bytes().chunks(T::DIGITS).enumerate() {
                let pixel = T::parse(digits).filter(|_| digits.len() == T::DIGITS);
                pixels.values.push(
                    pixel.ok_or_else(|| wrong(format_args!("must have {}, but pixel {column} has not", T::RULE)))?,
                );
            }
            if index > 0 && count != pixels.columns {
                return Err(wrong(format_args!("must have {} pixels like the first row, got {count}", pixels.columns)));
            }
            pixels.columns = count;
        }
        Ok(pixels)
    }
}

impl<T: Pixel> Write for Pixels<T> {
    fn write(&self, _: &[&str]) -> Option<Json> {
        let rows = self.values.chunks(self.columns.max(1)).map(|pixels| {
            let mut row = String::new();
            pixels.iter().for_each(|pixel| pixel.print(&mut row));
            Json::Text(row)
        });
        Some(Json::List(rows.collect()))
    }
}
