//! What the page's inspectors show: traces of the engine's own code. None of it is public in the package.

use glam::DVec2;
use js_sys::Float64Array;
use wasm_bindgen::prelude::*;

use super::{
    engine::Engine,
    queries::{collision, read_point},
    value::{list, object, pair, read_named},
};
use crate::{
    Error,
    bodies::Contacts,
    collide::collide_watched,
    geometry::trace::{Step, Vertex},
    liquid::Flight,
};

/// `collide`, with every step that GJK and EPA took: `{ steps, result }`.
#[wasm_bindgen]
pub fn trace_collide(a: &JsValue, b: &JsValue) -> Result<JsValue, Error> {
    let mut steps = Vec::new();
    let result =
        collide_watched(&read_named(a, "a")?, &read_named(b, "b")?, &mut |step: Step| steps.push(describe(step)))?;
    Ok(object([("steps", list(steps)), ("result", collision(result))]))
}

fn describe(step: Step) -> JsValue {
    let vertex = |vertex: &Vertex| object([("point", pair(vertex.point)), ("onA", pair(vertex.on_a))]);
    let (kind, corners, more) = match step {
        Step::Search { simplex, direction, found } => {
            ("search", simplex, vec![("direction", pair(direction)), ("found", vertex(&found))])
        }
        Step::Keep { simplex, nearest } => ("keep", simplex, vec![("nearest", pair(nearest))]),
        Step::Apart { simplex, nearest } => ("apart", simplex, vec![("nearest", pair(nearest))]),
        Step::Enclosed { simplex } => ("enclosed", simplex, vec![]),
        Step::OnSimplex { simplex } => ("onSimplex", simplex, vec![]),
        Step::Probe { hull, side, direction, found } => {
            ("probe", hull, vec![("side", side.into()), ("direction", pair(direction)), ("found", vertex(&found))])
        }
        Step::Grow { hull } => ("grow", hull, vec![]),
        Step::Exit { hull, nearest } => ("exit", hull, vec![("nearest", pair(nearest))]),
    };
    object(
        [("kind", kind.into()), ("corners", list(corners.iter().map(|corner| pair(corner.point))))]
            .into_iter()
            .chain(more),
    )
}

/// The most pairs that a survey lists, each of which the page draws as a line. A heap in one spot has millions.
const MAX_SURVEYED_PAIRS: usize = 1 << 18;

#[wasm_bindgen]
impl Engine {
    /// Measures the terrain again with this many samples along the longer side.
    pub fn set_field_resolution(&mut self, samples: usize) -> Result<(), Error> {
        self.world.set_field_resolution(samples)
    }

    /// The four samples that the distance at a point is blended from: `{ at, value, weight }` each.
    pub fn field_stencil(&self, point: &JsValue) -> Result<JsValue, Error> {
        let samples = self.world.solids.field.stencil(read_point(point)?);
        Ok(list(
            samples.map(|(at, value, weight)| {
                object([("at", pair(at)), ("value", value.into()), ("weight", weight.into())])
            }),
        ))
    }

    /// The step of a weightless bead that sets out from `from` for `to`: `{ contacts, end }`. Nothing if
    /// no particle could be at `from`.
    pub fn trace_step(&self, from: &JsValue, to: &JsValue) -> Result<JsValue, Error> {
        let (from, to, solids) = (read_point(from)?, read_point(to)?, &self.world.solids);
        if !solids.admits(from) {
            return Ok(JsValue::UNDEFINED);
        }
        let mut contacts = Vec::new();
        let properties = self.world.material(crate::Material::Beads)?;
        let end = Flight { solids, gravity: DVec2::ZERO, seconds: 1.0, properties }.fly(
            from,
            &mut (to - from),
            |point, normal| {
                contacts.push(object([("point", pair(point)), ("normal", pair(normal))]));
            },
        );
        Ok(object([("contacts", list(contacts)), ("end", pair(end))]))
    }

    /// How deep each body lies in another or in the ground, as a share of its thickness. The oldest comes first.
    pub fn overlaps(&self) -> Vec<f64> {
        let bodies = &self.world.bodies.all;
        let found = Contacts::of_all(bodies, &self.world.bodies.joints, &self.world.solids, 0.0);
        let mut depths = vec![0.0; bodies.len()];
        for contact in &found.points {
            for index in contact.bodies.into_iter().filter(|&index| index < bodies.len()) {
                depths[index] = (-contact.manifold_point.separation / bodies[index].hull.thickness).max(depths[index]);
            }
        }
        depths
    }

    /// Runs the broad and narrow phases on the bodies as they stand, for a step of `seconds`.
    ///
    /// The result has `circles` (x, y and radius for each body, oldest first), `pairs` (two indices for each
    /// two circles that overlap) and `contacts` (two indices, the point and the normal). The ground's index is one
    /// past the last body's.
    pub fn survey(&self, seconds: f64) -> JsValue {
        let (bodies, mut pairs) = (&self.world.bodies.all, Vec::new());
        let found = Contacts::of_all(bodies, &self.world.bodies.joints, &self.world.solids, seconds);
        found.broad.for_each_pair_of_circles(bodies, |a, b| {
            if pairs.len() < 2 * MAX_SURVEYED_PAIRS {
                pairs.extend([a as f64, b as f64]);
            }
        });
        let numbers = |numbers: Vec<f64>| JsValue::from(Float64Array::from(&numbers[..]));
        let circles = found.broad.circles.iter().flat_map(|circle| [circle.center.x, circle.center.y, circle.radius]);
        let touching = found.points.iter().filter(|contact| contact.is_touching()).flat_map(|contact| {
            let (point, normal) = (contact.manifold_point.point, contact.manifold_point.normal);
            [contact.bodies[0] as f64, contact.bodies[1] as f64, point.x, point.y, normal.x, normal.y]
        });
        object([
            ("circles", numbers(circles.collect())),
            ("pairs", numbers(pairs)),
            ("contacts", numbers(touching.collect())),
        ])
    }
}
