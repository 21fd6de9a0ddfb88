//! The ranges that a number, a vector or a count may be held to, and how a value outside one is refused.

use glam::DVec2;

use super::{Figure, Path};
use crate::{Error, limits};

/// The share by which a vector may pass its limit, so that one that was scaled to it in `f32` is let through.
const LENGTH_ROUNDING: f64 = 1e-6;

pub(super) fn refuse(path: Path, must: std::fmt::Arguments, got: f64) -> Result<(), Error> {
    Err(Error::invalid(path, format_args!("must be {must}, got {}", Figure(got))))
}

pub(crate) fn number_in(value: f64, least: f64, most: f64, path: Path) -> Result<(), Error> {
    if (least..=most).contains(&value) {
        return Ok(());
    }
    refuse(path, format_args!("from {} to {}", Figure(least), Figure(most)), value)
}

pub(crate) fn finite(value: f64, path: Path) -> Result<(), Error> {
    if value.is_finite() { Ok(()) } else { refuse(path, format_args!("a finite number"), value) }
}

pub(super) fn not_negative(value: f64, path: Path) -> Result<(), Error> {
    if value < 0.0 { refuse(path, format_args!("0 or more"), value) } else { finite(value, path) }
}

pub(super) fn positive(value: f64, most: f64, path: Path) -> Result<(), Error> {
    if value > most {
        refuse(path, format_args!("at most {}", Figure(most)), value)
    } else if value > 0.0 {
        Ok(())
    } else {
        refuse(path, format_args!("greater than 0"), value)
    }
}

pub(super) fn length(value: f64, path: Path) -> Result<(), Error> {
    positive(value, limits::COORDINATE, path)
}

pub(super) fn each_axis(pair: DVec2, path: Path, check: impl Fn(f64, Path) -> Result<(), Error>) -> Result<(), Error> {
    (0..2).try_for_each(|axis| check(pair[axis], path.index(axis)))
}

pub(crate) fn within_reach(point: DVec2, path: Path) -> Result<(), Error> {
    each_axis(point, path, |value, path| number_in(value, -limits::COORDINATE, limits::COORDINATE, path))
}

/// A vector of any length but 0.
pub(super) fn direction(vector: DVec2, path: Path) -> Result<(), Error> {
    each_axis(vector, path, finite)?;
    if vector == DVec2::ZERO { Err(Error::invalid(path, "must point somewhere, got [0, 0]")) } else { Ok(()) }
}

pub(crate) fn magnitude(vector: DVec2, most: f64, unit: &str, path: Path) -> Result<(), Error> {
    each_axis(vector, path, finite)?;
    let magnitude = libm::hypot(vector.x, vector.y);
    if magnitude <= most * (1.0 + LENGTH_ROUNDING) {
        return Ok(());
    }
    // No speed or acceleration in metres is likely to pass its limit, but one in pixels soon does.
    let advice = if unit.starts_with("m/s") {
        "; if that is in pixels, divide it and every length by the pixels per metre"
    } else {
        ""
    };
    Err(Error::invalid(
        path,
        format_args!("must be at most {} {unit}, got {}{advice}", Figure(most), Figure(magnitude)),
    ))
}

pub(crate) fn at_most(count: usize, most: usize, what: &str, path: Path) -> Result<(), Error> {
    if count <= most {
        Ok(())
    } else {
        Err(Error::limit(path, format_args!("must have at most {most} {what}, got {count}")))
    }
}
