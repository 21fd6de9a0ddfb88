//! The range of every value. What passes here is safe to build: nothing later can overflow or run away.

use glam::DVec2;

use super::{
    Blast, Body, BodyKind, Drain, Figure, Liquid, Material, Operation, Path, Pin, Push, Recipe, Scene, Stir, Tap,
};
use crate::{
    Error, Mask, Pixels, Shape,
    geometry::{FULL_COVER, polygon},
    limits,
};

pub(crate) trait Check {
    fn check(&self, path: Path) -> Result<(), Error>;
}

fn refuse(path: Path, must: std::fmt::Arguments, got: f64) -> Result<(), Error> {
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

fn not_negative(value: f64, path: Path) -> Result<(), Error> {
    if value < 0.0 { refuse(path, format_args!("0 or more"), value) } else { finite(value, path) }
}

fn positive(value: f64, most: f64, path: Path) -> Result<(), Error> {
    if value > most {
        refuse(path, format_args!("at most {}", Figure(most)), value)
    } else if value > 0.0 {
        Ok(())
    } else {
        refuse(path, format_args!("greater than 0"), value)
    }
}

fn length(value: f64, path: Path) -> Result<(), Error> {
    positive(value, limits::COORDINATE, path)
}

fn each_axis(pair: DVec2, path: Path, check: impl Fn(f64, Path) -> Result<(), Error>) -> Result<(), Error> {
    (0..2).try_for_each(|axis| check(pair[axis], path.index(axis)))
}

pub(crate) fn within_reach(point: DVec2, path: Path) -> Result<(), Error> {
    each_axis(point, path, |value, path| number_in(value, -limits::COORDINATE, limits::COORDINATE, path))
}

/// Lets through the rounding of a vector that was scaled to exactly `most`.
pub(crate) fn magnitude(vector: DVec2, most: f64, unit: &str, path: Path) -> Result<(), Error> {
    each_axis(vector, path, finite)?;
    let magnitude = libm::hypot(vector.x, vector.y);
    if magnitude <= most * (1.0 + 1e-6) {
        Ok(())
    } else {
        refuse(path, format_args!("at most {} {unit}", Figure(most)), magnitude)
    }
}

fn at_most(count: usize, most: usize, what: &str, path: Path) -> Result<(), Error> {
    if count <= most {
        Ok(())
    } else {
        Err(Error::limit(path, format_args!("must have at most {most} {what}, got {count}")))
    }
}

/// The totals come first, because checking a polygon costs the square of its points.
fn list<T: Check>(items: &[T], shape: impl Fn(&T) -> &Shape, path: Path) -> Result<(), Error> {
    at_most(items.len(), limits::SHAPES, "entries", path)?;
    at_most(items.iter().map(|item| shape(item).point_count()).sum(), limits::TOTAL_POINTS, "points in all", path)?;
    each(items, limits::SHAPES, path)
}

impl Check for Scene {
    fn check(&self, path: Path) -> Result<(), Error> {
        each_axis(self.size, path.key("size"), |side, path| {
            number_in(side, limits::LEAST_SIDE, limits::MOST_SIDE, path)
        })?;
        magnitude(self.gravity, limits::GRAVITY, "m/s²", path.key("gravity"))?;
        spacing(self.spacing, self.size, path.key("spacing"))?;
        number_in(self.field as f64, 2.0, limits::FIELD as f64, path.key("field"))?;
        list(&self.terrain, |operation| operation.parts().0, path.key("terrain"))?;
        list(&self.liquids, |liquid| &liquid.shape, path.key("liquids"))?;
        list(&self.bodies, |body| &body.shape, path.key("bodies"))?;
        number_in(self.max_particles as f64, 0.0, limits::PARTICLES as f64, path.key("maxParticles"))?;
        each(&self.materials, limits::MATERIALS, path.key("materials"))?;
        each(&self.taps, limits::TAPS_OR_DRAINS, path.key("taps"))?;
        at_most(self.drains.len(), limits::TAPS_OR_DRAINS, "entries", path.key("drains"))?;
        list(&self.drains, |drain| &drain.shape, path.key("drains"))?;

        at_most(self.title.as_ref().map_or(0, String::len), limits::NAME_BYTES, "bytes", path.key("title"))?;
        swarms(self, path.key("particles"))?;

        let count = Material::names_after(&self.materials).len();
        let all_known = |key, materials: &mut dyn Iterator<Item = Option<Material>>| {
            materials.enumerate().try_for_each(|(index, material)| known(material, count, path.key(key).index(index)))
        };
        all_known("liquids", &mut self.liquids.iter().map(|liquid| Some(liquid.material)))?;
        all_known("particles", &mut self.particles.iter().map(|swarm| Some(swarm.material)))?;
        all_known("taps", &mut self.taps.iter().map(|tap| Some(tap.material)))?;
        all_known("drains", &mut self.drains.iter().map(|drain| drain.material))
    }
}

fn swarms(scene: &Scene, path: Path) -> Result<(), Error> {
    at_most(scene.particles.len(), limits::SHAPES, "entries", path)?;
    at_most(scene.particles.iter().map(|swarm| swarm.positions.len()).sum(), scene.max_particles, "particles", path)?;
    scene.particles.iter().enumerate().try_for_each(|(index, swarm)| swarm.check(scene.size, path.index(index)))?;
    let mut ids: Vec<u32> = scene.particles.iter().flat_map(|swarm| swarm.ids.iter().copied()).collect();
    ids.sort_unstable();
    match ids.windows(2).find(|pair| pair[0] == pair[1]) {
        Some(pair) => Err(Error::invalid(path, format_args!("must have each id once, got {} twice", pair[0]))),
        None => Ok(()),
    }
}

fn each<T: Check>(items: &[T], most: usize, path: Path) -> Result<(), Error> {
    at_most(items.len(), most, "entries", path)?;
    items.iter().enumerate().try_for_each(|(index, item)| item.check(path.index(index)))
}

/// Refuses a material that is not among the first `count`. `owner` is the path to what has it.
pub(crate) fn known(material: Option<Material>, count: usize, owner: Path) -> Result<(), Error> {
    match material {
        Some(unknown @ Material::Custom(own)) if unknown.index() >= count => {
            Err(Error::invalid(owner.key("material"), format_args!("must have a recipe, but Custom({own}) has none")))
        }
        _ => Ok(()),
    }
}

impl Check for Recipe {
    fn check(&self, path: Path) -> Result<(), Error> {
        if self.name.is_empty() {
            return Err(Error::invalid(path.key("name"), "must not be empty"));
        }
        at_most(self.name.len(), limits::NAME_BYTES, "bytes", path.key("name"))?;
        let ranges = [
            ("density", self.density, limits::LIQUID_DENSITY),
            ("viscosity", self.viscosity, (0.0, limits::VISCOSITY)),
            ("friction", self.friction, (0.0, limits::GRAIN_FRICTION)),
            ("tension", self.tension, (0.0, limits::TENSION)),
            ("restitution", self.restitution, (0.0, 1.0)),
        ];
        ranges
            .into_iter()
            .try_for_each(|(key, value, (least, most))| number_in(value.unwrap_or(least), least, most, path.key(key)))
    }
}

impl Check for Tap {
    fn check(&self, path: Path) -> Result<(), Error> {
        within_reach(self.position, path.key("position"))?;
        number_in(self.rate, 0.0, limits::RATE, path.key("rate"))?;
        each_axis(self.direction, path.key("direction"), finite)?;
        if self.direction == DVec2::ZERO {
            return Err(Error::invalid(path.key("direction"), "must point somewhere, got [0, 0]"));
        }
        length(self.width.unwrap_or(1.0), path.key("width"))
    }
}

impl Check for Drain {
    fn check(&self, path: Path) -> Result<(), Error> {
        self.shape.check(path.key("shape"))?;
        number_in(self.rate.unwrap_or(0.0), 0.0, limits::RATE, path.key("rate"))
    }
}

fn spacing(spacing: f64, size: DVec2, path: Path) -> Result<(), Error> {
    positive(spacing, size.max_element(), path)?;
    let by_side = (size.max_element() / limits::SPACINGS_ACROSS, limits::SPACINGS_ACROSS, "spacings along a side");
    let by_area = ((size.element_product() / limits::FLOW_CELLS).sqrt() / 2.0, limits::FLOW_CELLS, "grid cells");
    let (least, limit, what) = if by_side.0 > by_area.0 { by_side } else { by_area };
    if spacing >= least * (1.0 - 1e-9) {
        return Ok(());
    }
    // Rounded up to three digits.
    let scale = std::iter::successors(Some(1.0), |scale| Some(10.0 * scale))
        .find(|scale| least * scale >= 100.0)
        .unwrap_or(1.0);
    let least = (least * scale).ceil() / scale;
    refuse(
        path,
        format_args!("at least {} in a world of this size (the limit is {} {what})", Figure(least), Figure(limit)),
        spacing,
    )
}

impl Check for Shape {
    fn check(&self, path: Path) -> Result<(), Error> {
        match self {
            Self::Circle { center, radius } => {
                within_reach(*center, path.key("center"))?;
                length(*radius, path.key("radius"))
            }
            Self::Box { center, size, angle } | Self::Mask(Mask { center, size, angle, .. }) => {
                within_reach(*center, path.key("center"))?;
                each_axis(*size, path.key("size"), length)?;
                finite(*angle, path.key("angle"))?;
                if let Self::Mask(mask) = self { pictures(mask, path) } else { Ok(()) }
            }
            Self::Capsule { from, to, radius } => {
                within_reach(*from, path.key("from"))?;
                within_reach(*to, path.key("to"))?;
                length(*radius, path.key("radius"))
            }
            Self::Polygon { points } => outline(points, path.key("points")),
        }
    }
}

/// Checks a shape for a use that a mask cannot have.
pub(crate) fn outline_only(shape: &Shape, path: Path) -> Result<(), Error> {
    if matches!(shape, Shape::Mask(_)) {
        return Err(Error::invalid(
            path.key("type"),
            "must not be \"mask\" here; a mask is for terrain, fills and drains",
        ));
    }
    shape.check(path)
}

fn pictures(mask: &Mask, path: Path) -> Result<(), Error> {
    fn picture<T: Copy>(pixels: &Pixels<T>, path: Path) -> Result<(), Error> {
        if !pixels.is_whole() {
            return Err(Error::invalid(path, "must have one or more whole rows"));
        }
        at_most(pixels.size().max_element() as usize, limits::MASK_SIDE, "pixels along a side", path)
    }
    picture(&mask.cover, path.key("cover"))?;
    mask.cover
        .values
        .iter()
        .try_for_each(|&cover| number_in(cover.into(), 0.0, FULL_COVER.into(), path.key("cover")))?;
    at_most(mask.side_count(), 4 * limits::TOTAL_POINTS, "sides in its outline", path.key("cover"))?;
    mask.colors.iter().try_for_each(|colors| picture(colors, path.key("colors")))
}

fn outline(points: &[DVec2], path: Path) -> Result<(), Error> {
    if points.len() < 3 {
        return Err(Error::invalid(path, format_args!("must have at least 3 points, got {}", points.len())));
    }
    at_most(points.len(), limits::POLYGON_POINTS, "points", path)?;
    points.iter().enumerate().try_for_each(|(index, point)| within_reach(*point, path.index(index)))?;
    let spread = points.iter().map(|point| point.distance_squared(points[0])).fold(0.0, f64::max);
    let in_line = polygon::sides(points).all(|(a, b)| (a - points[0]).perp_dot(b - points[0]).abs() <= 1e-14 * spread);
    if let Some((a, b)) = polygon::self_contact(points).filter(|_| !in_line) {
        return Err(Error::invalid(
            path,
            format_args!("must not cross itself, but the sides from points {a} and {b} meet"),
        ));
    }
    if in_line || !polygon::centroid(points).is_finite() {
        return Err(Error::invalid(path, "must enclose an area, but all lie on one line"));
    }
    Ok(())
}

impl Check for Operation {
    fn check(&self, path: Path) -> Result<(), Error> {
        self.parts().0.check(path.key("shape"))
    }
}

impl Check for Liquid {
    fn check(&self, path: Path) -> Result<(), Error> {
        self.shape.check(path.key("shape"))?;
        magnitude(self.velocity, limits::SPEED, "m/s", path.key("velocity"))
    }
}

impl Check for Body {
    fn check(&self, path: Path) -> Result<(), Error> {
        outline_only(&self.shape, path.key("shape"))?;
        at_most(self.name.as_ref().map_or(0, String::len), limits::NAME_BYTES, "bytes", path.key("name"))?;
        within_reach(self.position.unwrap_or_default(), path.key("position"))?;
        finite(self.angle, path.key("angle"))?;
        magnitude(self.velocity, limits::SPEED, "m/s", path.key("velocity"))?;
        number_in(self.angular_velocity, -limits::SPIN, limits::SPIN, path.key("angularVelocity"))?;
        positive(self.density, limits::DENSITY, path.key("density"))?;
        not_negative(self.friction, path.key("friction"))?;
        number_in(self.restitution, 0.0, 1.0, path.key("restitution"))?;
        match self.pin {
            Some(_) if self.kind != BodyKind::Dynamic => {
                Err(Error::invalid(path.key("pin"), "is only for a dynamic body"))
            }
            Some(pin) => pin.check(path.key("pin")),
            None => Ok(()),
        }
    }
}

impl Check for Pin {
    fn check(&self, path: Path) -> Result<(), Error> {
        within_reach(self.point.unwrap_or_default(), path.key("point"))?;
        number_in(self.speed.unwrap_or(0.0), -limits::SPIN, limits::SPIN, path.key("speed"))?;
        if self.torque.is_some() && self.speed.is_none() {
            return Err(Error::invalid(path.key("speed"), "is required with a torque; 0 makes a brake"));
        }
        not_negative(self.torque.unwrap_or(0.0), path.key("torque"))
    }
}

impl Check for Blast {
    fn check(&self, path: Path) -> Result<(), Error> {
        within_reach(self.position, path.key("position"))?;
        length(self.radius, path.key("radius"))?;
        number_in(self.speed, 0.0, limits::SPEED, path.key("speed"))
    }
}

impl Check for Stir {
    fn check(&self, path: Path) -> Result<(), Error> {
        within_reach(self.position, path.key("position"))?;
        within_reach(self.from.unwrap_or_default(), path.key("from"))?;
        // Any finite velocity will do, since a pointer can jump. It is capped when it is applied.
        each_axis(self.velocity, path.key("velocity"), finite)?;
        length(self.radius, path.key("radius"))?;
        not_negative(self.rate, path.key("rate"))
    }
}

impl Check for Push {
    fn check(&self, path: Path) -> Result<(), Error> {
        self.shape.check(path.key("shape"))?;
        magnitude(self.force, limits::FORCE, "N", path.key("force"))?;
        magnitude(self.acceleration, limits::GRAVITY, "m/s²", path.key("acceleration"))
    }
}
