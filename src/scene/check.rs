//! The range of every value. What passes here is safe to build: nothing later can overflow or run away.

use glam::{DVec2, Vec2};

use super::{
    AirPocket, Blast, Body, BodyKind, Drain, Figure, Liquid, Material, Operation, Path, Pin, Push, Reaction, Recipe,
    Scene, School, Stir, Swarm, Tap,
    ranges::{
        at_most, direction, each_axis, finite, length, magnitude, not_negative, number_in, positive, refuse,
        within_reach,
    },
};
use crate::{
    Error, Mask, Pixels, Shape,
    geometry::{FULL_COVER, polygon},
    limits,
};

pub(crate) const PIN_AND_FIXED_ROTATION: &str = "is not for a body with fixedRotation, which could never move";

pub(crate) trait Check {
    fn check(&self, path: Path) -> Result<(), Error>;
}

/// The totals come first, because checking a polygon costs the square of its points.
fn list<T: Check>(items: &[T], most: usize, points: impl Fn(&T) -> usize, path: Path) -> Result<(), Error> {
    at_most(items.len(), most, "entries", path)?;
    at_most(items.iter().map(points).sum(), limits::TOTAL_POINTS, "points in all", path)?;
    each(items, most, path)
}

impl Check for Scene {
    fn check(&self, path: Path) -> Result<(), Error> {
        each_axis(self.size, path.key("size"), |side, path| {
            number_in(side, limits::LEAST_SIDE, limits::MOST_SIDE, path)
        })?;
        magnitude(self.gravity, limits::GRAVITY, "m/s²", path.key("gravity"))?;
        spacing(self.spacing, self.size, path.key("spacing"))?;
        check_field(self.field, self.size, path.key("field"))?;
        check_terrain(&self.terrain)?;
        list(&self.liquids, limits::SHAPES, |liquid| liquid.shape.point_count(), path.key("liquids"))?;
        list(&self.bodies, limits::SHAPES, Body::point_count, path.key("bodies"))?;
        joints(self, path.key("joints"))?;
        number_in(self.max_particles as f64, 0.0, limits::PARTICLES as f64, path.key("maxParticles"))?;
        each(&self.materials, limits::MATERIALS, path.key("materials"))?;
        each(&self.taps, limits::TAPS_OR_DRAINS, path.key("taps"))?;
        list(&self.drains, limits::TAPS_OR_DRAINS, |drain| drain.shape.point_count(), path.key("drains"))?;
        list(&self.fish, limits::FISH, |school| school.shape.point_count(), path.key("fish"))?;
        air(self, path)?;

        at_most(self.title.as_ref().map_or(0, String::len), limits::NAME_BYTES, "bytes", path.key("title"))?;
        particle_lists(self, path.key("particles"))?;

        let count = Material::names_after(&self.materials).len();
        check_reactions(&self.reactions, count, path.key("reactions"))?;
        all_known(self.liquids.iter().map(|liquid| Some(liquid.material)), count, path.key("liquids"))?;
        all_known(self.particles.iter().map(|list| Some(list.material)), count, path.key("particles"))?;
        all_known(self.taps.iter().map(|tap| Some(tap.material)), count, path.key("taps"))?;
        all_known(self.drains.iter().map(|drain| drain.material), count, path.key("drains"))
    }
}

pub(crate) fn check_terrain(operations: &[Operation]) -> Result<(), Error> {
    list(operations, limits::SHAPES, |operation| operation.parts().0.point_count(), Path::Root("scene").key("terrain"))
}

/// In a world of so many `materials`.
pub(crate) fn check_reactions(reactions: &[Reaction], materials: usize, path: Path) -> Result<(), Error> {
    each(reactions, limits::REACTIONS, path)?;
    reactions.iter().enumerate().try_for_each(|(index, reaction)| {
        let mut named = reaction.between.map(Some).into_iter().chain(reaction.products);
        named.try_for_each(|material| known(material, materials, path.index(index)))
    })
}

impl Check for AirPocket {
    fn check(&self, path: Path) -> Result<(), Error> {
        within_reach(self.point, path.key("point"))?;
        number_in(self.pressure, 0.0, limits::PRESSURE, path.key("pressure"))
    }
}

fn air(scene: &Scene, path: Path) -> Result<(), Error> {
    number_in(scene.atmosphere, 0.0, limits::PRESSURE, path.key("atmosphere"))?;
    if scene.atmosphere == 0.0 && !scene.air.is_empty() {
        return Err(Error::invalid(path.key("air"), "needs an atmosphere above 0, such as 101325"));
    }
    each(&scene.air, limits::AIR_POCKETS, path.key("air"))
}

fn joints(scene: &Scene, path: Path) -> Result<(), Error> {
    at_most(scene.joints.len(), limits::JOINTS, "entries", path)?;
    for (place, joint) in scene.joints.iter().enumerate() {
        let (path, count) = (path.index(place), scene.bodies.len());
        for (key, index) in [("a", Some(joint.a)), ("b", joint.b)] {
            if let Some(index) = index.filter(|&index| index >= count) {
                let problem = format_args!("must be the index of a body, of which there are {count}, got {index}");
                return Err(Error::invalid(path.key(key), problem));
            }
        }
        joint.map(|index| index as u64).check(path)?;
    }
    Ok(())
}

fn particle_lists(scene: &Scene, path: Path) -> Result<(), Error> {
    at_most(scene.particles.len(), limits::SHAPES, "entries", path)?;
    at_most(scene.particles.iter().map(|list| list.positions.len()).sum(), scene.max_particles, "particles", path)?;
    scene
        .particles
        .iter()
        .enumerate()
        .try_for_each(|(index, list)| particle_list(list, scene.size, path.index(index)))?;
    let mut ids: Vec<u32> = scene.particles.iter().flat_map(|list| list.ids.iter().copied()).collect();
    ids.sort_unstable();
    match ids.windows(2).find(|pair| pair[0] == pair[1]) {
        Some(pair) => Err(Error::invalid(path, format_args!("must have each id once, got {} twice", pair[0]))),
        None => Ok(()),
    }
}

/// `size` is the world's.
fn particle_list(list: &Swarm, size: DVec2, path: Path) -> Result<(), Error> {
    let count = list.positions.len();
    for (key, length) in [("velocities", list.velocities.len()), ("ids", list.ids.len()), ("dyes", list.dyes.len())] {
        if length != 0 && length != count {
            return Err(Error::invalid(
                path.key(key),
                format_args!("must have {count} entries like positions, got {length}"),
            ));
        }
    }
    for (index, position) in list.positions.iter().enumerate() {
        (0..2).try_for_each(|axis| {
            number_in(position[axis].into(), 0.0, size[axis], path.key("positions").index(index).index(axis))
        })?;
    }
    let speed = |(index, velocity): (usize, &Vec2)| {
        magnitude(velocity.as_dvec2(), limits::SPEED, "m/s", path.key("velocities").index(index))
    };
    list.velocities.iter().enumerate().try_for_each(speed)
}

fn each<T: Check>(items: &[T], most: usize, path: Path) -> Result<(), Error> {
    at_most(items.len(), most, "entries", path)?;
    items.iter().enumerate().try_for_each(|(index, item)| item.check(path.index(index)))
}

fn all_known(materials: impl Iterator<Item = Option<Material>>, count: usize, path: Path) -> Result<(), Error> {
    materials.enumerate().try_for_each(|(index, material)| known(material, count, path.index(index)))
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
            ("density", self.density, (limits::LEAST_LIQUID_DENSITY, limits::MOST_LIQUID_DENSITY)),
            ("viscosity", self.viscosity, (0.0, limits::VISCOSITY)),
            ("friction", self.friction, (0.0, limits::GRAIN_FRICTION)),
            ("tension", self.tension, (0.0, limits::TENSION)),
            ("restitution", self.restitution, (0.0, 1.0)),
            ("damping", self.damping, (0.0, limits::DAMPING)),
        ];
        ranges
            .into_iter()
            .try_for_each(|(key, value, (least, most))| number_in(value.unwrap_or(least), least, most, path.key(key)))
    }
}

impl Check for Reaction {
    fn check(&self, path: Path) -> Result<(), Error> {
        if let Some(side) = self.between.iter().position(|&material| material == Material::Beads) {
            return Err(Error::invalid(
                path.key("between").index(side),
                "must not be beads, which touch no other particle",
            ));
        }
        if self.between[0] == self.between[1] && self.products[0] != self.products[1] {
            return Err(Error::invalid(
                path.key("become"),
                "must be the same twice, for a material that reacts with itself",
            ));
        }
        number_in(self.rate, 0.0, limits::RATE, path.key("rate"))
    }
}

impl Check for Tap {
    fn check(&self, path: Path) -> Result<(), Error> {
        within_reach(self.position, path.key("position"))?;
        number_in(self.rate, 0.0, limits::RATE, path.key("rate"))?;
        direction(self.direction, path.key("direction"))?;
        length(self.width.unwrap_or(1.0), path.key("width"))
    }
}

impl Check for Drain {
    fn check(&self, path: Path) -> Result<(), Error> {
        self.shape.check(path.key("shape"))?;
        number_in(self.rate.unwrap_or(0.0), 0.0, limits::RATE, path.key("rate"))
    }
}

/// So many `samples` along the longer side of a world of this `size`.
pub(crate) fn check_field(samples: usize, size: DVec2, path: Path) -> Result<(), Error> {
    number_in(samples as f64, 2.0, limits::FIELD as f64, path)?;
    let most = (limits::FIELD_SAMPLES as f64 * size.max_element() / size.min_element()).sqrt().floor();
    if samples as f64 <= most {
        return Ok(());
    }
    let limit = Figure(limits::FIELD_SAMPLES as f64);
    refuse(
        path,
        format_args!("at most {} in a world of this shape (the limit is {limit} samples)", Figure(most)),
        samples as f64,
    )
}

fn spacing(spacing: f64, size: DVec2, path: Path) -> Result<(), Error> {
    positive(spacing, size.max_element(), path)?;
    let by_side = (size.max_element() / limits::SPACINGS_ACROSS, limits::SPACINGS_ACROSS, "spacings along a side");
    let by_area = ((size.element_product() / limits::GRID_CELLS).sqrt() / 2.0, limits::GRID_CELLS, "grid cells");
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
            "must not be \"mask\" here; a mask is for terrain, fills and drains, or the one shape of a soft body",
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

impl Check for School {
    fn check(&self, path: Path) -> Result<(), Error> {
        self.shape.check(path.key("shape"))?;
        number_in(self.count as f64, 0.0, limits::FISH as f64, path.key("count"))
    }
}

impl Check for Body {
    fn check(&self, path: Path) -> Result<(), Error> {
        let is_soft = self.kind == BodyKind::Soft;
        if self.more_shapes.is_empty() && is_soft {
            self.shape.check(path.key("shape"))?;
        } else if self.more_shapes.is_empty() {
            outline_only(&self.shape, path.key("shape"))?;
        } else {
            let path = path.key("shapes");
            at_most(1 + self.more_shapes.len(), limits::BODY_SHAPES, "entries", path)?;
            at_most(self.point_count(), limits::POLYGON_POINTS, "points in all", path)?;
            self.shapes().enumerate().try_for_each(|(index, shape)| outline_only(shape, path.index(index)))?;
        }
        at_most(self.group.as_ref().map_or(0, String::len), limits::NAME_BYTES, "bytes", path.key("group"))?;
        number_in(self.gravity_scale, -limits::GRAVITY_SCALE, limits::GRAVITY_SCALE, path.key("gravityScale"))?;
        number_in(self.linear_damping, 0.0, limits::DAMPING, path.key("linearDamping"))?;
        number_in(self.angular_damping, 0.0, limits::DAMPING, path.key("angularDamping"))?;
        at_most(self.name.as_ref().map_or(0, String::len), limits::NAME_BYTES, "bytes", path.key("name"))?;
        within_reach(self.position.unwrap_or_default(), path.key("position"))?;
        finite(self.angle, path.key("angle"))?;
        magnitude(self.velocity, limits::SPEED, "m/s", path.key("velocity"))?;
        number_in(self.angular_velocity, -limits::SPIN, limits::SPIN, path.key("angularVelocity"))?;
        positive(self.density, limits::DENSITY, path.key("density"))?;
        not_negative(self.friction, path.key("friction"))?;
        number_in(self.restitution, 0.0, 1.0, path.key("restitution"))?;
        match self.stiffness {
            Some(_) if !is_soft => return Err(Error::invalid(path.key("stiffness"), "is only for a soft body")),
            Some(pascals) => {
                number_in(pascals, limits::LEAST_STIFFNESS, limits::MOST_STIFFNESS, path.key("stiffness"))?
            }
            None => {}
        }
        if is_soft && self.fixed_rotation {
            return Err(Error::invalid(path.key("fixedRotation"), "is not for a soft body"));
        }
        match self.pin {
            Some(_) if self.kind != BodyKind::Dynamic => {
                Err(Error::invalid(path.key("pin"), "is only for a dynamic body"))
            }
            Some(_) if self.fixed_rotation => Err(Error::invalid(path.key("pin"), PIN_AND_FIXED_ROTATION)),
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
