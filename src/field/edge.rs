//! The pieces that outlines are made of: straight segments and short arcs.

use glam::DVec2;

use crate::geometry::{Aabb, Form, Region, along_segment, nearest_on_segment, polygon};

/// It ends the halving of an arc that is too small for its coordinates.
const MAX_CHORDS: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Edge {
    from: DVec2,
    to: DVec2,
    /// The circle of an arc, which runs anticlockwise for at most a quarter turn.
    arc: Option<Circle>,
}

#[derive(Clone, Copy, PartialEq)]
struct Circle {
    center: DVec2,
    radius: f64,
}

impl Edge {
    /// Appends the outline of `region` to `edges`.
    pub fn outline(region: &Region, edges: &mut Vec<Self>) {
        let straight = |(from, to): (DVec2, DVec2)| (from != to).then_some(Self { from, to, arc: None });
        match *region {
            Region::Stencil(ref stencil) => stencil.for_each_side(|from, to| edges.extend(straight((from, to)))),
            Region::Form(Form::Outline(ref points), _) => edges.extend(polygon::sides(points).filter_map(straight)),
            Region::Form(Form::Rounded { from, to, radius }, _) => {
                let ahead = (to - from).normalize_or(DVec2::X) * radius;
                for (center, other, tip) in [(to, from, ahead), (from, to, -ahead)] {
                    let arc = Some(Circle { center, radius });
                    edges.push(Self { from: center - tip.perp(), to: center + tip, arc });
                    edges.push(Self { from: center + tip, to: center + tip.perp(), arc });
                    edges.extend(straight((center + tip.perp(), other + tip.perp())));
                }
            }
        }
    }

    /// Points along it from end to end, with the side that its [probe](Self::probe)'s normal points to on their left.
    /// An arc is cut into chords of at most `max_chord` radii.
    pub fn flatten(self, max_chord: f64) -> Vec<DVec2> {
        let Some(Circle { center, radius }) = self.arc else { return vec![self.from, self.to] };
        let mut points = vec![self.to, self.from];
        while points[0].distance(points[1]) > max_chord * radius && points.len() <= MAX_CHORDS {
            let middle = |ends: &[DVec2]| center + (ends[0].midpoint(ends[1]) - center).normalize_or_zero() * radius;
            points = points.windows(2).flat_map(|ends| [ends[0], middle(ends)]).chain([self.from]).collect();
        }
        points
    }

    /// Its ends, and the centre and radius of its arc. A straight one has a radius of 0.
    pub fn to_numbers(self) -> [f64; 7] {
        let Circle { center, radius } = self.arc.unwrap_or(Circle { center: DVec2::ZERO, radius: 0.0 });
        [self.from.x, self.from.y, self.to.x, self.to.y, center.x, center.y, radius]
    }

    pub fn from_numbers([from_x, from_y, to_x, to_y, x, y, radius]: [f64; 7]) -> Self {
        let arc = (radius > 0.0).then_some(Circle { center: DVec2::new(x, y), radius });
        Self { from: DVec2::new(from_x, from_y), to: DVec2::new(to_x, to_y), arc }
    }

    pub fn bounds(&self) -> Aabb {
        Aabb::around([self.from, self.to]).union(self.arc.map_or(Aabb::EMPTY, |Circle { center, radius }| {
            let extremes = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y].map(|axis| center + axis * radius);
            Aabb::around(extremes.into_iter().filter(|&point| self.faces(center, point)))
        }))
    }

    /// Boxes that hold it together: so many if it is straight, and else one.
    pub fn bounds_in_pieces(self, pieces: usize) -> impl Iterator<Item = Aabb> {
        let pieces = if self.arc.is_some() { 1 } else { pieces };
        let at = move |piece: usize| self.from.lerp(self.to, piece as f64 / pieces as f64);
        (0..pieces).map(move |piece| if pieces == 1 { self.bounds() } else { Aabb::around([at(piece), at(piece + 1)]) })
    }

    /// Whether `point` is on the side that the normal of its [probe](Self::probe) points to. There is no answer unless it
    /// is clear of the edge and abreast of it, both by a `margin`.
    pub fn is_in_front(&self, point: DVec2, margin: f64) -> Option<bool> {
        let (ahead, past_ends) = match self.arc {
            None => {
                let along = (self.to - self.from).normalize_or_zero();
                (along.perp_dot(point - self.from), along.dot(point - self.from).min(along.dot(self.to - point)))
            }
            Some(Circle { center, radius }) => {
                let away = (point - center).normalize_or_zero();
                (
                    point.distance(center) - radius,
                    (self.from - center).perp_dot(away).min(away.perp_dot(self.to - center)),
                )
            }
        };
        (ahead.abs().min(past_ends) > margin).then_some(ahead > 0.0)
    }

    /// Whether `point` lies in the wedge that this arc spans from `center`.
    fn faces(&self, center: DVec2, point: DVec2) -> bool {
        let (from, to, point) = (self.from - center, self.to - center, point - center);
        from.perp_dot(point) >= 0.0 && point.perp_dot(to) >= 0.0 && point.dot(from + to) > 0.0
    }

    pub fn distance(&self, point: DVec2) -> f64 {
        match self.arc {
            None => nearest_on_segment(self.from, self.to, point).distance(point),
            Some(Circle { center, radius }) if self.faces(center, point) => (point.distance(center) - radius).abs(),
            Some(_) => point.distance_squared(self.from).min(point.distance_squared(self.to)).sqrt(),
        }
    }

    /// A point part of the way along, and a unit normal there. It is off centre, away from the
    /// places where symmetric shapes touch.
    pub fn probe(&self) -> (DVec2, DVec2) {
        let on_chord = self.from.lerp(self.to, 0.4371);
        match self.arc {
            None => (on_chord, (self.to - self.from).perp().normalize_or(DVec2::Y)),
            Some(Circle { center, radius }) => {
                let normal = (on_chord - center).normalize_or(DVec2::Y);
                (center + normal * radius, normal)
            }
        }
    }

    /// The points where `other` crosses, touches, joins or leaves this edge, to within `tolerance`.
    pub fn intersections(&self, other: &Self, tolerance: f64) -> impl Iterator<Item = DVec2> {
        let [first, second] = match (self.arc, other.arc) {
            (None, None) => {
                let (along, across) = (self.to - self.from, other.to - other.from);
                [self.from + along * ((other.from - self.from).perp_dot(across) / along.perp_dot(across)); 2]
            }
            (Some(circle), None) => circle.intersect_line(other.from, other.to - other.from),
            (None, Some(circle)) => circle.intersect_line(self.from, self.to - self.from),
            (Some(a), Some(b)) => {
                // Two circles meet on their radical line.
                let apart = b.center - a.center;
                let share = 0.5 + (a.radius - b.radius) * (a.radius + b.radius) / (2.0 * apart.length_squared());
                a.intersect_line(a.center + apart * share, apart.perp())
            }
        };
        // Parallel lines and concentric circles give points that are not finite.
        let on_both =
            move |point: &DVec2| point.is_finite() && self.distance(*point).max(other.distance(*point)) <= tolerance;
        [first, second, other.from, other.to].into_iter().filter(on_both)
    }

    /// The parts between `cuts`, which are points on the edge. Parts within `tolerance` are joined to the next.
    pub fn split(&self, cuts: &mut Vec<DVec2>, tolerance: f64) -> impl Iterator<Item = Self> {
        let along = |point: &DVec2| along_segment(self.from, self.to, *point);
        cuts.retain(|cut| cut.distance(self.from).min(cut.distance(self.to)) > tolerance);
        cuts.sort_by(|a, b| along(a).total_cmp(&along(b)));
        cuts.dedup_by(|a, b| a.distance(*b) <= tolerance);
        cuts.insert(0, self.from);
        cuts.push(self.to);
        cuts.windows(2).map(|ends| Self { from: ends[0], to: ends[1], arc: self.arc })
    }
}

impl Circle {
    /// Where the line meets the circle. A line that misses gives its nearest point, so that a tangent
    /// is found whichever way the rounding falls.
    fn intersect_line(self, through: DVec2, direction: DVec2) -> [DVec2; 2] {
        let direction = direction / direction.length();
        let foot = through + direction * (self.center - through).dot(direction);
        let half_chord = (self.radius * self.radius - foot.distance_squared(self.center)).max(0.0).sqrt();
        [foot - direction * half_chord, foot + direction * half_chord]
    }
}
