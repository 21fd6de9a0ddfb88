//! How one soft body is deformed, and its part of a substep.

use std::{ops::Range, sync::Arc};

use glam::DVec2;

use super::{
    elasticity::{Material, Step, corner_sides},
    lattice::{Embedding, Lattice},
    mobility::{Mobility, remove_mean_motion},
    outline::{Outline, OutlinePoint, longest},
    quadratic::first_root,
};
use crate::{
    Error, limits,
    snapshot::{Reader, Writer, require},
};

/// The least share of its area that a corner of an element keeps through one substep.
const MIN_AREA_KEPT: f64 = 0.25;

/// As a share of its area at rest: the least that it ever has.
const MIN_AREA: f64 = 1e-4;

/// In its sides at rest: the most by which a side of an element changes in one substep.
const MAX_SIDE_CHANGE: f64 = 0.7;

/// In the same: the longest that a side gets.
const MAX_SIDE: f64 = 16.0;

/// In shear moduli: the most stress that spin causes. That stretches it to about twice its length. Real jelly would tear.
const MAX_SPIN_STRESS: f64 = 20.0;

/// In sides of an element: the radius of the patch that takes a push at a point.
const PATCH_RADIUS: f64 = 1.5;

/// Newtons, for a force in a snapshot. Its cube is still finite.
const MAX_FORCE: f64 = 1e100;

/// Every list has one entry for each node, in the body's own frame. A snapshot holds the first four.
#[derive(Clone)]
pub(crate) struct Deformation {
    positions: Vec<DVec2>,
    /// Besides the mean motion.
    pub velocities: Vec<DVec2>,
    /// Newtons: the liquid's in the last substep, and those that last through the next step.
    pub liquid_forces: Vec<DVec2>,
    applied_forces: Vec<DVec2>,

    pub lattice: Arc<Lattice>,
    material: Material,
    /// It follows from the positions.
    pub outline: Outline,
    /// So does the moment of inertia per kilogram, now and at rest.
    unit_inertia: f64,
    rest_inertia: f64,

    /// Scratch: whether it takes part in this substep. If not, the rest is stale.
    pub is_integrated: bool,
    pub mobility: Mobility,
    /// Whether a contact has pushed on it.
    pub is_touched: bool,
    /// The velocities before this substep's forces.
    pub initial_velocities: Vec<DVec2>,
    /// What the liquid would add to the velocities, if it pushed as it last did.
    predicted_push: Vec<DVec2>,
    /// Twice the energy that its elasticity and its wobble could give to something else in this substep.
    pub twice_free_energy: f64,
    /// Velocities that last for this substep only, and take it out of its overlaps.
    pub pseudo_velocities: Vec<DVec2>,
}

impl Deformation {
    /// At rest, with a Young's modulus of `stiffness`.
    pub fn new(lattice: Lattice, stiffness: f64, mass: f64) -> Self {
        let zeros = vec![DVec2::ZERO; lattice.nodes.len()];
        let mut deformation = Self {
            positions: lattice.nodes.clone(),
            velocities: zeros.clone(),
            liquid_forces: zeros.clone(),
            applied_forces: zeros.clone(),
            lattice: Arc::new(lattice),
            material: Material::new(stiffness, mass),
            outline: Outline::default(),
            unit_inertia: 0.0,
            rest_inertia: 0.0,
            is_integrated: false,
            is_touched: false,
            mobility: Mobility::default(),
            initial_velocities: zeros.clone(),
            predicted_push: zeros.clone(),
            twice_free_energy: 0.0,
            pseudo_velocities: zeros,
        };
        deformation.measure(false);
        deformation.rest_inertia = deformation.unit_inertia;
        deformation
    }

    fn measure(&mut self, has_moved: bool) {
        self.outline.place(&self.lattice, &self.positions, has_moved);
        self.unit_inertia =
            with_mass_shares(&self.positions, &self.lattice).map(|(at, share)| at.length_squared() * share).sum();
    }

    /// Its moment of inertia over that at rest.
    pub fn inertia_ratio(&self) -> f64 {
        self.unit_inertia / self.rest_inertia
    }

    /// No node is faster.
    pub fn max_speed(&self) -> f64 {
        longest(self.velocities.iter().copied())
    }

    pub fn twice_kinetic_energy(&self) -> f64 {
        let squares =
            with_mass_shares(&self.velocities, &self.lattice).map(|(each, share)| each.length_squared() * share);
        self.material.mass * squares.sum::<f64>()
    }

    /// Metres per second, of a shear wave.
    pub fn wave_speed(&self, density: f64) -> f64 {
        (self.material.shear_modulus / density).sqrt()
    }

    /// The runs of the outline's edges that close.
    pub fn loops(&self) -> &[Range<usize>] {
        &self.lattice.loops
    }

    pub fn embedding(&self, at: OutlinePoint) -> Embedding {
        let (edge, share) = (&self.lattice.edges[at.edge as usize], f64::from(at.share));
        let weights =
            [0, 1, 2, 3].map(|node| edge.start.weights[node] * (1.0 - share) + edge.end_weights[node] * share);
        Embedding { weights, ..edge.start }
    }

    /// A point a little under the surface at the start of an `edge`.
    pub fn probe(&self, edge: usize) -> DVec2 {
        self.lattice.edges[edge].probe.gather(&self.positions)
    }

    /// How far that would go in so many `seconds`.
    pub fn probe_travel(&self, edge: usize, seconds: f64) -> DVec2 {
        let probe = &self.lattice.edges[edge].probe;
        (probe.gather(&self.velocities) + probe.gather(&self.pseudo_velocities)) * seconds
    }

    pub fn next_edge(&self, edge: usize) -> usize {
        self.lattice.edges[edge].next
    }

    /// Whether two edges lie in elements that share a node. Those cannot pass through each other.
    pub fn are_neighbours(&self, one: usize, other: usize) -> bool {
        let [one, other] = [one, other].map(|edge| self.lattice.edges[edge].start.nodes);
        one.iter().any(|node| other.contains(node))
    }

    /// What a push at `point` gives each node per kilogram of it, as a multiple of what it gives the whole body.
    fn patch<'a>(positions: &'a [DVec2], lattice: &'a Lattice, point: DVec2) -> impl Iterator<Item = f64> + use<'a> {
        let weight = move |at: DVec2| {
            let spread = 1.0 + at.distance_squared(point) / (PATCH_RADIUS * PATCH_RADIUS * lattice.element_area);
            (spread * spread).recip()
        };
        let total: f64 = with_mass_shares(positions, lattice).map(|(at, share)| weight(at) * share).sum();
        positions.iter().map(move |&at| weight(at) / total)
    }

    /// The part of an `impulse` at a `point` that deforms it.
    pub fn apply_impulse(&mut self, impulse: DVec2, point: DVec2) {
        for (velocity, gain) in self.velocities.iter_mut().zip(Self::patch(&self.positions, &self.lattice, point)) {
            *velocity += impulse * (gain / self.material.mass);
        }
        remove_mean_motion(&mut self.velocities, with_mass_shares(&self.positions, &self.lattice), self.unit_inertia);
        self.limit_speed();
    }

    /// The same for a `force`, which lasts until [`Self::clear_forces`].
    pub fn apply_force(&mut self, force: DVec2, point: DVec2) {
        let gains = Self::patch(&self.positions, &self.lattice, point).zip(&self.lattice.mass_shares);
        self.applied_forces.iter_mut().zip(gains).for_each(|(sum, (gain, share))| *sum += force * (gain * share));
    }

    pub fn clear_forces(&mut self) {
        self.applied_forces.fill(DVec2::ZERO);
    }

    pub fn scale_velocities(&mut self, factor: f64) {
        self.velocities.iter_mut().for_each(|velocity| *velocity *= factor);
    }

    /// Holds it to the speed limit.
    pub fn limit_speed(&mut self) {
        let speed = self.max_speed();
        if !self.velocities.iter().all(|velocity| velocity.is_finite()) {
            self.velocities.fill(DVec2::ZERO);
        } else if speed > limits::SPEED {
            self.scale_velocities(limits::SPEED / speed);
        }
    }

    /// It takes no part in a substep until it is integrated.
    pub fn begin_substep(&mut self) {
        if std::mem::take(&mut self.is_integrated) {
            self.outline.previous_edges.clone_from(&self.outline.edges);
        }
    }

    /// Applies its elasticity, the forces on it, and the liquid's last push, for so many `seconds` at this `spin`.
    pub fn integrate_velocities(&mut self, spin: f64, seconds: f64) {
        let Self { positions, velocities, lattice, material, mobility, predicted_push, .. } = self;
        let impulses = &mut self.pseudo_velocities;
        let area = lattice.element_area * lattice.elements.len() as f64;
        let centrifugal =
            (material.mass * spin * spin).min(MAX_SPIN_STRESS * material.shear_modulus * area / self.rest_inertia);
        for ((impulse, force), (at, share)) in
            impulses.iter_mut().zip(&self.applied_forces).zip(with_mass_shares(positions, lattice))
        {
            *impulse = (*force + at * (centrifugal * share)) * seconds;
        }
        Step { lattice, material: *material, positions, velocities, seconds }.assemble(mobility, impulses);
        mobility.nodes.clear();
        mobility.nodes.extend(with_mass_shares(positions, lattice));
        mobility.unit_inertia = self.unit_inertia;

        self.initial_velocities.copy_from_slice(velocities);
        velocities.copy_from_slice(impulses);
        mobility.respond(velocities);
        self.twice_free_energy = velocities.iter().zip(&*impulses).map(|(a, b)| a.dot(*b)).sum::<f64>().max(0.0);
        impulses.fill(DVec2::ZERO);
        predicted_push.iter_mut().zip(&self.liquid_forces).for_each(|(push, force)| *push = *force * seconds);
        if predicted_push.iter().any(|&push| push != DVec2::ZERO) {
            mobility.respond(predicted_push);
            velocities.iter_mut().zip(&*predicted_push).for_each(|(velocity, push)| *velocity += *push);
        }
        (self.is_integrated, self.is_touched) = (true, false);
    }

    /// Takes the liquid's last push away again, for the pressure solve to find the true one.
    pub fn withdraw_prediction(&mut self) {
        if self.is_integrated {
            self.velocities.iter_mut().zip(&self.predicted_push).for_each(|(velocity, push)| *velocity -= *push);
        }
        self.liquid_forces.fill(DVec2::ZERO);
    }

    /// The share of its move in so many `seconds` that it can make with no element turning inside out, or nearly. Any
    /// less is safe too. It is 1 but in a crush or a violent blow.
    pub fn safe_share(&self, seconds: f64) -> f64 {
        let (lattice, mut share) = (&*self.lattice, 1.0f64);
        for element in &lattice.elements {
            let [sides, rates, more] = [&self.positions, &self.velocities, &self.pseudo_velocities]
                .map(|values| corner_sides(element, values));
            for (corner, [ahead, behind]) in sides.into_iter().enumerate() {
                let [to_ahead, to_behind] = [0, 1].map(|side| (rates[corner][side] + more[corner][side]) * seconds);
                let (area, change) = (ahead.perp_dot(behind), to_ahead.length_squared());
                if !change.is_finite() {
                    return 0.0;
                }
                if change > MAX_SIDE_CHANGE * MAX_SIDE_CHANGE * lattice.element_area {
                    share = share.min(MAX_SIDE_CHANGE * lattice.side / change.sqrt());
                }
                let most = ahead.length_squared().max(MAX_SIDE * MAX_SIDE * lattice.element_area);
                if (ahead + to_ahead).length_squared() > most {
                    return 0.0;
                }
                // The area is a quadratic in the share.
                let room = (area - (MIN_AREA_KEPT * area).max(MIN_AREA * lattice.element_area)).max(0.0);
                let (slope, curve) =
                    (ahead.perp_dot(to_behind) + to_ahead.perp_dot(behind), to_ahead.perp_dot(to_behind));
                if room + slope.min(0.0) + curve.min(0.0) < 0.0 && slope * slope >= 4.0 * curve * room {
                    share = share.min(first_root(room, slope, curve));
                }
            }
        }
        share
    }

    /// Moves the nodes for so many `seconds`. The frame then turns to where the shape at rest fits them best, and this
    /// returns by what angle.
    pub fn integrate_positions(&mut self, seconds: f64) -> f64 {
        let mut fit = DVec2::ZERO;
        for (node, (rest, share)) in with_mass_shares(&self.lattice.nodes, &self.lattice).enumerate() {
            if seconds > 0.0 {
                self.positions[node] += (self.velocities[node] + self.pseudo_velocities[node]) * seconds;
            }
            fit += DVec2::new(rest.dot(self.positions[node]), rest.perp_dot(self.positions[node])) * share;
        }
        let back = (fit * DVec2::new(1.0, -1.0)).normalize_or(DVec2::X);
        for list in [&mut self.positions, &mut self.velocities, &mut self.liquid_forces, &mut self.applied_forces] {
            list.iter_mut().for_each(|each| *each = back.rotate(*each));
        }
        self.measure(true);
        remove_mean_motion(&mut self.velocities, with_mass_shares(&self.positions, &self.lattice), self.unit_inertia);
        libm::atan2(-back.y, back.x)
    }

    #[rustfmt::skip]
    pub fn write(&self, out: &mut impl Writer) {
        let Self {
            positions, velocities, liquid_forces, applied_forces, lattice: _, material: _, outline: _, unit_inertia: _,
            rest_inertia: _, is_integrated: _, mobility: _, predicted_push: _, twice_free_energy: _, pseudo_velocities: _,
            initial_velocities: _, is_touched: _,
        } = self;
        for list in [positions, velocities, liquid_forces, applied_forces] {
            out.f64s(bytemuck::cast_slice(list));
        }
    }

    /// What [`Self::write`] wrote for the same lattice.
    pub fn read(&mut self, reader: &mut Reader) -> Result<(), Error> {
        const WHAT: &str = "a soft body's shape";
        let lattice = &*self.lattice;
        let farthest = 2.0 * MAX_SIDE * lattice.side * lattice.nodes.len() as f64;
        let lists = [&mut self.positions, &mut self.velocities, &mut self.liquid_forces, &mut self.applied_forces];
        for (list, most) in lists.into_iter().zip([farthest, 4.0 * limits::SPEED, MAX_FORCE, MAX_FORCE]) {
            list.iter_mut().try_for_each(|each| reader.record(most, WHAT).map(|read| *each = read))?;
        }
        let mut corners = lattice.elements.iter().flat_map(|element| corner_sides(element, &self.positions));
        let is_sound = |[ahead, behind]: [DVec2; 2]| {
            ahead.perp_dot(behind) > MIN_AREA / 2.0 * lattice.element_area
                && ahead.length() < 2.0 * MAX_SIDE * lattice.side
        };
        require(corners.all(is_sound), WHAT)?;
        self.is_integrated = false;
        self.measure(false);
        Ok(())
    }
}

/// Each node's value, with its share of the mass.
fn with_mass_shares<'a>(values: &'a [DVec2], lattice: &'a Lattice) -> impl Iterator<Item = (DVec2, f64)> + Clone {
    values.iter().copied().zip(lattice.mass_shares.iter().copied())
}
