//! All that is worked out once about a body's shape, in its own frame, whose origin is its centre of mass.

use glam::DVec2;

use crate::{
    Body,
    field::{TooIntricate, outline_of_form, outline_of_union},
    geometry::{Aabb, BoundingCircle, Form, Nearest, Obstacles, nearest_on_segment, polygon, thickness},
    limits,
    solids::Solids,
};

pub(crate) struct Hull {
    /// One for each of its shapes, unless it is soft.
    pub parts: Vec<Form>,
    /// Unless that is just one: the loops around them all, with the body on their left.
    pub outline: Vec<Vec<DVec2>>,
    pub pieces: Obstacles,
    pub circle: BoundingCircle,
    /// These three are never zero, however small the shape.
    pub area: f64,
    /// The moment of inertia per kilogram: the square of the radius of gyration.
    pub unit_inertia: f64,
    pub thickness: f64,
    /// A point well inside it. The centre of mass of a cup is not.
    pub interior_point: DVec2,
    /// For a convex polygon, the outward normal of each side and how far out that side is.
    sides: Vec<(DVec2, f64)>,
}

impl Hull {
    /// With its centre of mass as the shapes are written. Where they overlap, the mass counts once.
    pub fn new(body: &Body, solids: &Solids) -> Result<(Self, DVec2), TooIntricate> {
        let forms: Vec<Form> = body.shapes().map(|shape| shape.form()).collect();
        let mut outline =
            if forms.len() > 1 { outline_of_union(&forms, limits::BODY_OUTLINE_SIDES)? } else { Vec::new() };
        let centroid = centroid_of(&outline).unwrap_or(body.shape.centroid());
        let parts: Vec<Form> = forms.into_iter().map(|form| form.moved(|point| point - centroid)).collect();
        outline.iter_mut().flatten().for_each(|point| *point -= centroid);

        let pieces: Vec<_> = parts.iter().flat_map(Form::convex_pieces).collect();
        let (circle, (area, second_moment), thickness) = if let [form] = &parts[..] {
            let core = form.core();
            (BoundingCircle::around(&core.core, core.radius), form.moments(), form.thickness())
        } else {
            let sides: Vec<_> = outline.iter().flat_map(|points| polygon::sides(points)).collect();
            (circle_around(&parts), moments_of(&outline), thickness(&sides, 1.0))
        };
        let least = solids.contact_distance() / 10.0;
        // A needle turns as a rod does. With less inertia, a contact at its end would only spin it, and hold nothing.
        let unit_inertia =
            if area > least * least { second_moment / area } else { circle.radius * circle.radius / 3.0 };

        let sides = match (&parts[0], &pieces[..]) {
            (Form::Outline(_), [only]) if polygon::signed_area(&only.core) > 0.0 => polygon::sides(&only.core)
                .filter_map(|(a, b)| (a - b).perp().try_normalize().map(|normal| (normal, normal.dot(a))))
                .collect(),
            _ => Vec::new(),
        };
        let cores = pieces.iter().map(|piece| &piece.core[..]);
        let largest = cores.max_by(|a, b| polygon::signed_area(a).total_cmp(&polygon::signed_area(b)));
        let hull = Self {
            circle,
            area: area.max(least * least),
            unit_inertia: unit_inertia.max(least * least),
            thickness: thickness.max(least),
            interior_point: largest.map_or(DVec2::ZERO, |core| core.iter().sum::<DVec2>() / core.len() as f64),
            sides,
            pieces: Obstacles::new(pieces.into_iter(), solids.tolerance()),
            parts,
            outline,
        };
        Ok((hull, centroid))
    }

    /// That of a soft body at rest, which has an `outline` about its centre of mass and no parts or pieces.
    pub(super) fn of_loops(outline: Vec<Vec<DVec2>>) -> Self {
        let sides: Vec<_> = outline.iter().flat_map(|points| polygon::sides(points)).collect();
        let (area, second_moment) = moments_of(&outline);
        let radius = sides.iter().map(|side| side.0.length()).fold(0.0, f64::max);
        let perimeter: f64 = sides.iter().map(|(from, to)| from.distance(*to)).sum();
        Self {
            circle: BoundingCircle { center: DVec2::ZERO, radius },
            area,
            unit_inertia: second_moment / area,
            // Serifs and the like are not what holds water, or gives way.
            thickness: thickness(&sides, 1.0).max(area / perimeter),
            interior_point: DVec2::ZERO,
            sides: Vec::new(),
            pieces: Obstacles::default(),
            parts: Vec::new(),
            outline,
        }
    }

    /// The loops of its outline, whatever its shapes.
    pub fn loops(&self) -> Vec<Vec<DVec2>> {
        if let [form] = &self.parts[..] { vec![outline_of_form(form)] } else { self.outline.clone() }
    }

    /// The radius of its bounding circle, but never zero.
    pub fn size(&self) -> f64 {
        self.circle.radius.max(self.thickness / 2.0)
    }

    pub fn is_ball(&self) -> bool {
        matches!(self.parts[..], [Form::Rounded { from, to, .. }] if from == to)
    }

    /// For a convex shape, a line that has all of it on one side, and how far `point` is in front of
    /// that line. It is the nearest surface, except off a polygon's corner. This settles most particles
    /// without GJK.
    #[inline(always)]
    pub fn separating_line(&self, point: DVec2) -> Option<Nearest> {
        if let [Form::Rounded { from, to, radius }] = self.parts[..] {
            let (normal, length) = (point - nearest_on_segment(from, to, point)).normalize_and_length();
            return Some(Nearest { distance: length - radius, normal });
        }
        let mut lines = self.sides.iter().map(|&(normal, out)| Nearest { distance: normal.dot(point) - out, normal });
        let first = lines.next()?;
        Some(lines.fold(first, |best, line| if line.distance > best.distance { line } else { best }))
    }
}

/// Of what these `loops` enclose, unless that is nothing. Holes run clockwise.
pub(super) fn centroid_of(loops: &[Vec<DVec2>]) -> Option<DVec2> {
    let weighed = loops.iter().map(|points| (polygon::signed_area(points), points)).filter(|(area, _)| *area != 0.0);
    let (area, moment) = weighed.fold((0.0, DVec2::ZERO), |(sum, moment), (area, points)| {
        (sum + area, moment + polygon::centroid(points) * area)
    });
    Some(moment / area).filter(|centroid| centroid.is_finite())
}

/// Its area, and its second moment about the origin.
fn moments_of(loops: &[Vec<DVec2>]) -> (f64, f64) {
    loops.iter().fold((0.0, 0.0), |sums, points| {
        let (sign, (area, second)) = (polygon::signed_area(points).signum(), Form::Outline(points.clone()).moments());
        (sums.0 + sign * area, sums.1 + sign * second)
    })
}

fn circle_around(parts: &[Form]) -> BoundingCircle {
    let cores: Vec<_> = parts.iter().map(Form::core).collect();
    let center = parts.iter().map(Form::bounds).fold(Aabb::EMPTY, Aabb::union).center();
    let reaches = cores.iter().flat_map(|core| core.core.iter().map(|corner| corner.distance(center) + core.radius));
    BoundingCircle { center, radius: reaches.fold(0.0, f64::max) }
}
