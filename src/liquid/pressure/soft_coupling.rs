//! Two-way coupling: the deformation of soft bodies in the pressure solve. Their mean motion is a rigid body's.
//!
//! With J the facets' areas as the nodes share them, and W a body's mobility, the matrix gains J W Jᵀ. W includes the
//! body's elasticity, so the two are solved as one (Robinson-Mosher, Shinar, Grétarsson, Su and Fedkiw, 2008).
//!
//! An even pressure cannot deform what keeps its area, but the grid's errors would let it. So J acts on each pressure
//! less the mean around the body, and its transpose takes the net flow out of the facets.

use std::ops::Range;

use glam::DVec2;
use smallvec::SmallVec;

use super::{multigrid::Level, pocket_coupling::PocketCoupling};
use crate::{
    bodies::{Bodies, WATER_DENSITY},
    liquid::{grid::plane::Plane, solid::body_raster::BodyRaster},
    soft::{Embedding, MAX_NODES, Mobility},
};

/// The preconditioner knows of the deformation only by an estimate of the diagonal of J W Jᵀ, times this. Several
/// facets share each node, and move together.
const PRECONDITIONER_WEIGHT: f64 = 4.0;

type Nodes = SmallVec<[DVec2; MAX_NODES]>;

struct SoftFacet {
    cell: usize,
    /// The nearest point of the outline.
    embedding: Embedding,
    /// Its area toward the body, in cells and in the body's frame, and the length of that.
    inward: DVec2,
    area: f64,
    is_wet: bool,
    /// Otherwise, the label of the pocket of air that it lies in, if any, and the pressure there.
    pocket: Option<usize>,
    air_pressure: f32,
    /// What is added to a wet cell's diagonal for the preconditioner's sake, and is not in the true matrix.
    preconditioning: f32,
}

#[derive(Default)]
struct SoftBody {
    /// Its place among all bodies.
    index: usize,
    facets: Range<usize>,
    /// One over the area of those.
    per_area: f64,
    mobility: Mobility,
    /// Without any pressure.
    velocities: Vec<DVec2>,
    /// Whether any of them is wet or in a pocket.
    is_pressed: bool,
}

/// Scratch.
#[derive(Default)]
pub(crate) struct SoftCoupling {
    /// Those past the `count` are kept for their memory.
    bodies: Vec<SoftBody>,
    count: usize,
    facets: Vec<SoftFacet>,
    /// Kilograms, of water.
    cell_mass: f64,
}

impl SoftCoupling {
    /// Takes the soft ones of the `raster`'s bodies, once for each substep. A `cell` is so many metres wide.
    pub fn begin(&mut self, raster: Option<&BodyRaster>, bodies: &Bodies, cell: f64) {
        (self.count, self.cell_mass) = (0, WATER_DENSITY * cell * cell);
        self.facets.clear();
        let Some(raster) = raster else { return };
        for immersed in &raster.bodies {
            let (body, first) = (&bodies.all[immersed.index], self.facets.len());
            let Some(soft) = body.soft.as_deref().filter(|soft| soft.is_integrated) else { continue };
            let weight = PRECONDITIONER_WEIGHT * self.cell_mass * soft.mobility.typical;
            self.facets.extend(raster.facets_of(immersed).iter().filter_map(|facet| {
                let point = body.pose.to_local(body.origin + facet.arm.as_dvec2());
                let (nearest, area) = (soft.outline.nearest(point, f64::INFINITY)?, f64::from(facet.area));
                let (embedding, preconditioning) = (soft.embedding(nearest.at), (weight * area * area) as f32);
                let inward = nearest.normal * -area;
                Some(SoftFacet {
                    cell: facet.cell,
                    embedding,
                    inward,
                    area,
                    is_wet: false,
                    pocket: None,
                    air_pressure: 0.0,
                    preconditioning,
                })
            }));
            if self.count == self.bodies.len() {
                self.bodies.push(SoftBody::default());
            }
            let coupled = &mut self.bodies[self.count];
            (coupled.index, coupled.facets, coupled.is_pressed) = (immersed.index, first..self.facets.len(), false);
            coupled.per_area = self.facets[first..].iter().map(|facet| facet.area).sum::<f64>().recip();
            coupled.mobility.copy_from(&soft.mobility);
            coupled.velocities.clone_from(&soft.velocities);
            self.count += 1;
        }
    }

    /// Adds the bodies to the matrix and its right-hand side, for the cells that are now liquid.
    pub fn assemble(&mut self, system: &mut Level, is_liquid: &Plane, pockets: &mut PocketCoupling) {
        let mut nodes = Nodes::new();
        for body in &mut self.bodies[..self.count] {
            let facets = &mut self.facets[body.facets.clone()];
            for facet in &mut *facets {
                facet.is_wet = is_liquid[facet.cell] > 0.0;
                facet.pocket = pockets.label(facet.cell).filter(|_| !facet.is_wet);
                facet.air_pressure = facet.pocket.map_or(0.0, |label| pockets.unknowns[label].pressure);
            }
            body.is_pressed = facets.iter().any(|facet| facet.is_wet || facet.pocket.is_some());
            let is_in_pocket = facets.iter().any(|facet| facet.pocket.is_some());
            if is_in_pocket {
                body.velocities_under(facets, |facet| facet.air_pressure, self.cell_mass, &mut nodes);
            }
            for (facet, outflow) in body.outflows(facets, if is_in_pocket { &nodes } else { &body.velocities }) {
                if facet.is_wet {
                    system.matrix.dirichlet[facet.cell] += facet.preconditioning;
                    system.rhs[facet.cell] -= outflow;
                } else if let Some(label) = facet.pocket {
                    pockets.unknowns[label].residual -= outflow;
                }
            }
        }
    }

    /// Takes the pressures that a solve has found for the `pockets`.
    pub fn take_air_pressure(&mut self, pockets: &PocketCoupling) {
        for facet in &mut self.facets {
            facet.air_pressure = facet.pocket.map_or(0.0, |label| pockets.unknowns[label].solved());
        }
    }

    fn pressed_bodies(&self) -> impl Iterator<Item = (&SoftBody, &[SoftFacet])> {
        self.bodies[..self.count]
            .iter()
            .filter(|body| body.is_pressed)
            .map(|body| (body, &self.facets[body.facets.clone()]))
    }

    /// Turns the preconditioner's matrix times `x`, in `product`, into the true one's. Returns the change in x·product.
    pub fn apply(&self, x: &Plane, product: &mut Plane, pockets: &mut PocketCoupling) -> f32 {
        let (mut nodes, mut change) = (Nodes::new(), 0.0);
        for (body, facets) in self.pressed_bodies() {
            let in_air = |facet: &SoftFacet| facet.pocket.map_or(0.0, |label| pockets.unknowns[label].direction);
            body.impulses(
                facets,
                |facet| if facet.is_wet { x[facet.cell] } else { in_air(facet) },
                self.cell_mass,
                &mut nodes,
            );
            body.mobility.respond(&mut nodes);
            for (facet, outflow) in body.outflows(facets, &nodes) {
                if facet.is_wet {
                    let added = outflow - facet.preconditioning * x[facet.cell];
                    product[facet.cell] += added;
                    change += added * x[facet.cell];
                } else if let Some(label) = facet.pocket {
                    pockets.unknowns[label].product += outflow;
                    change += outflow * pockets.unknowns[label].direction;
                }
            }
        }
        change
    }

    /// Each wet cell, and what was added to its diagonal.
    pub fn preconditioning(&self) -> impl Iterator<Item = (usize, f32)> {
        self.facets.iter().filter(|facet| facet.is_wet).map(|facet| (facet.cell, facet.preconditioning))
    }

    /// Calls `visit` with each cell beside a body, and the flow out of it that the deformation makes.
    pub fn for_each_outflow(&self, pressure: &Plane, mut visit: impl FnMut(usize, f32)) {
        let mut nodes = Nodes::new();
        for body in &self.bodies[..self.count] {
            let facets = &self.facets[body.facets.clone()];
            body.velocities_under(facets, |facet| facet.pressure(pressure), self.cell_mass, &mut nodes);
            body.outflows(facets, &nodes).for_each(|(facet, outflow)| visit(facet.cell, outflow));
        }
    }

    /// Gives the nodes their new velocities, and notes the force on each.
    pub fn apply_pressure_impulses(&self, bodies: &mut Bodies, pressure: &Plane, per_second: f64) {
        let mut nodes = Nodes::new();
        for (body, facets) in self.pressed_bodies() {
            let Some(soft) = &mut bodies.all[body.index].soft else { continue };
            body.impulses(facets, |facet| facet.pressure(pressure), self.cell_mass, &mut nodes);
            soft.liquid_forces.iter_mut().zip(&nodes).for_each(|(force, impulse)| *force += *impulse * per_second);
            body.mobility.respond(&mut nodes);
            soft.velocities.iter_mut().zip(&nodes).for_each(|(velocity, change)| *velocity += *change);
        }
    }
}

impl SoftFacet {
    fn pressure(&self, liquid: &Plane) -> f32 {
        if self.is_wet { liquid[self.cell] } else { self.air_pressure }
    }
}

impl SoftBody {
    /// Those of the nodes, once such a `pressure` has acted.
    fn velocities_under(
        &self,
        facets: &[SoftFacet],
        pressure: impl Fn(&SoftFacet) -> f32,
        cell_mass: f64,
        nodes: &mut Nodes,
    ) {
        self.impulses(facets, pressure, cell_mass, nodes);
        self.mobility.respond(nodes);
        nodes.iter_mut().zip(&self.velocities).for_each(|(change, velocity)| *change += *velocity);
    }

    /// Jᵀp, in newton seconds.
    fn impulses(&self, facets: &[SoftFacet], pressure: impl Fn(&SoftFacet) -> f32, cell_mass: f64, nodes: &mut Nodes) {
        let at = |facet: &SoftFacet| f64::from(pressure(facet));
        let mean = facets.iter().map(|facet| facet.area * at(facet)).sum::<f64>() * self.per_area;
        nodes.clear();
        nodes.resize(self.velocities.len(), DVec2::ZERO);
        let nodes = &mut nodes[..];
        facets.iter().for_each(|facet| facet.embedding.scatter(facet.inward * ((at(facet) - mean) * cell_mass), nodes));
    }

    /// J times the nodes' `velocities`.
    fn outflows<'a>(
        &self,
        facets: &'a [SoftFacet],
        velocities: &'a [DVec2],
    ) -> impl Iterator<Item = (&'a SoftFacet, f32)> {
        let flow = |facet: &SoftFacet| facet.embedding.gather(velocities).dot(facet.inward);
        let mean = facets.iter().map(flow).sum::<f64>() * self.per_area;
        facets.iter().map(move |facet| (facet, (flow(facet) - mean * facet.area) as f32))
    }
}
