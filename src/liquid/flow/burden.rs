//! The pressure that sand's grains put on one another, which is what gives it friction.
//!
//! Under a liquid that is only the part which the liquid does not carry. It is summed along the cheapest
//! way in from the liquid: at each step, the change in pressure less the change that the liquid would have.

use glam::Vec2;

use super::{
    mixture::Mixture,
    plane::{Layout, Plane},
    surface::Surface,
    walls::Walls,
};

/// A cell with less than this share of grains is liquid.
const SWIMMING: f32 = 0.4;

pub(super) struct Burden {
    /// For each liquid cell, the most that its grains can bear.
    pub most: Plane,
    /// The heft of the liquid that it was reached from.
    around: Plane,
    grainy: Vec<usize>,
}

impl Burden {
    pub fn new(layout: Layout) -> Self {
        Self { most: Plane::new(layout), around: Plane::new(layout), grainy: Vec::new() }
    }

    /// `fall` is what gravity adds in this substep.
    pub fn update(
        &mut self,
        layout: Layout,
        mixture: &Mixture,
        walls: &Walls,
        surface: &Surface,
        pressure: &Plane,
        fall: Vec2,
    ) {
        let Self { most, around, grainy } = self;
        grainy.clear();
        for cell in surface.wet.iter().flat_map(|&quad| quad..quad + 4).filter(|&cell| surface.liquid[cell] > 0.0) {
            let is_grainy = mixture.cells.grains[cell] >= SWIMMING;
            (most[cell], around[cell]) = if is_grainy { (f32::MAX, 0.0) } else { (0.0, mixture.cells.heft[cell]) };
            grainy.extend(is_grainy.then_some(cell));
        }
        let mut reach = |cell: usize, axis: usize, from: usize| {
            if surface.liquid[from] > 0.0 && walls.open[axis][cell.max(from)] > 0.0 && most[from] < most[cell] {
                let deeper = if cell > from { fall[axis] } else { -fall[axis] };
                let borne = most[from] + (pressure[cell] - pressure[from] - around[from] * deeper).abs();
                if borne < most[cell] {
                    (most[cell], around[cell]) = (borne, around[from]);
                }
            }
        };
        let steps = layout.steps();
        grainy.iter().for_each(|&cell| (0..2).for_each(|axis| reach(cell, axis, cell - steps[axis])));
        grainy.iter().rev().for_each(|&cell| (0..2).for_each(|axis| reach(cell, axis, cell + steps[axis])));
    }
}
