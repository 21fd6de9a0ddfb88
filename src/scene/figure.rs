//! Numbers in messages.

use std::fmt;

/// A number as JavaScript would print it.
pub(crate) struct Figure(pub f64);

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            f64::INFINITY => f.write_str("Infinity"),
            f64::NEG_INFINITY => f.write_str("-Infinity"),
            0.0 => f.write_str("0"),
            number if (1e-6..1e21).contains(&number.abs()) => write!(f, "{number}"),
            number if number.abs() > 1.0 => f.write_str(&format!("{number:e}").replace('e', "e+")),
            number => write!(f, "{number:e}"),
        }
    }
}
