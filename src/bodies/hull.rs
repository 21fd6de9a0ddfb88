//! All that is worked out once about a body's shape, in its own frame, whose origin is its centre of mass.

use glam::DVec2;

use crate::{
    Shape,
    geometry::{BoundingCircle, Form, Nearest, Obstacles, nearest_on_segment, polygon},
    solids::Solids,
};

pub(crate) struct Hull {
    pub form: Form,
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
    pub fn new(shape: &Shape, solids: &Solids) -> Self {
        let centroid = shape.centroid();
        let form = shape.form().moved(|point| point - centroid);
        let (pieces, core, (area, second_moment)) = (form.convex_pieces(), form.core(), form.moments());
        let least = solids.contact_distance() / 10.0;
        let circle = BoundingCircle::around(&core.core, core.radius);
        // A needle turns as a rod does. With less inertia, a contact at its end would only spin it, and hold nothing.
        let unit_inertia =
            if area > least * least { second_moment / area } else { circle.radius * circle.radius / 3.0 };

        let sides = match (&form, &pieces[..]) {
            (Form::Outline(_), [only]) if polygon::signed_area(&only.core) > 0.0 => polygon::sides(&only.core)
                .filter_map(|(a, b)| (a - b).perp().try_normalize().map(|normal| (normal, normal.dot(a))))
                .collect(),
            _ => Vec::new(),
        };
        let cores = pieces.iter().map(|piece| &piece.core[..]);
        let largest = cores.max_by(|a, b| polygon::signed_area(a).total_cmp(&polygon::signed_area(b)));
        Self {
            circle,
            area: area.max(least * least),
            unit_inertia: unit_inertia.max(least * least),
            thickness: form.thickness().max(least),
            interior_point: largest.map_or(DVec2::ZERO, |core| core.iter().sum::<DVec2>() / core.len() as f64),
            sides,
            pieces: Obstacles::new(pieces.into_iter(), solids.tolerance()),
            form,
        }
    }

    /// The radius of its bounding circle, but never zero.
    pub fn size(&self) -> f64 {
        self.circle.radius.max(self.thickness / 2.0)
    }

    pub fn is_ball(&self) -> bool {
        matches!(self.form, Form::Rounded { from, to, .. } if from == to)
    }

    /// For a convex shape, a line that has all of it on one side, and how far `point` is in front of
    /// that line. It is the nearest surface, except off a polygon's corner. This settles most particles
    /// without GJK.
    #[inline(always)]
    pub fn separating_line(&self, point: DVec2) -> Option<Nearest> {
        if let Form::Rounded { from, to, radius } = self.form {
            let (normal, length) = (point - nearest_on_segment(from, to, point)).normalize_and_length();
            return Some(Nearest { distance: length - radius, normal });
        }
        let mut lines = self.sides.iter().map(|&(normal, out)| Nearest { distance: normal.dot(point) - out, normal });
        let first = lines.next()?;
        Some(lines.fold(first, |best, line| if line.distance > best.distance { line } else { best }))
    }
}
