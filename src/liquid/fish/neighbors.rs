//! The neighbour grid, and the three rules of a flock: separation, alignment and cohesion.

use glam::{UVec2, Vec2};
use wide::f32x4;

use super::{
    boid::{Boid, CRUISING_SPEED, capped},
    senses::cells_between,
    spatial_hash::SpatialHash,
};
use crate::lanes::horizontal_sum;

/// Lengths: how far a fish sees others. It is also the side of a cell.
const SIGHT: f32 = 3.5;

/// Lengths: how near it lets another come before it moves away.
const PERSONAL_SPACE: f32 = 1.5;

/// Only the first so many fish in a cell are seen, which bounds the cost of a crowd. A school has about half as many.
const CELL_CAPACITY: usize = 16;

/// The weights of the rules, beside 1 for holding its course. Separation's is for each neighbour that touches it.
const SEPARATION: f32 = 2.0;
const ALIGNMENT: f32 = 1.5;
/// This one is for each length to the middle of its neighbours.
const COHESION: f32 = 0.35;

/// The share of its weight that a neighbour has from behind. So the leaders can turn, and the rest follow.
const REAR_WEIGHT: f32 = 0.3;

/// The most that all the neighbours together weigh, so that a crowd does not push a fish ashore.
const MAX_WEIGHT: f32 = 2.0;

#[derive(Clone, Copy, Default)]
struct Cell {
    count: usize,
    /// For each four fish, the x and y of their positions in lengths, and of how they swim. Lanes that are left hold
    /// zeros, which no fish can see.
    fours: [[[f32; 4]; 4]; CELL_CAPACITY / 4],
}

/// Scratch.
#[derive(Default)]
pub(super) struct Neighbors {
    occupied: SpatialHash,
    /// By their numbers in that.
    cells: Vec<Cell>,
}

/// Where a fish is, in lengths, and its cell. The grid begins one cell outside the world, so that each fish has a cell on
/// every side, and is out of sight of the origin.
fn locate(boid: &Boid, length: f32) -> (Vec2, UVec2) {
    let position = boid.position() / length + SIGHT;
    (position, (position / SIGHT).as_uvec2())
}

impl Neighbors {
    /// Lists the `boids`, which are of this `length`, as they now are.
    pub fn update(&mut self, boids: &[Boid], length: f32) {
        self.occupied.reset(boids.len());
        self.cells.clear();
        for boid in boids {
            let (position, cell) = locate(boid, length);
            let number = self.occupied.insert(cell);
            if number == self.cells.len() {
                self.cells.push(Cell::default());
            }
            let cell = &mut self.cells[number];
            if let Some(four) = cell.fours.get_mut(cell.count / 4) {
                let numbers = [position.x, position.y, boid.swim.x, boid.swim.y];
                four.iter_mut().zip(numbers).for_each(|(lanes, number)| lanes[cell.count % 4] = number);
                cell.count += 1;
            }
        }
    }

    /// The way that they draw one of those.
    #[inline(never)] // Alone, its loop keeps all that it needs in registers.
    pub fn steer(&self, boid: &Boid, length: f32) -> Vec2 {
        let ((position, own), swim) = (locate(boid, length), boid.swim);
        let [mut away_x, mut away_y, mut along_x, mut along_y, mut weights] = [f32x4::ZERO; 5];
        for cell in cells_between(own - 1, own + 1).filter_map(|cell| self.cells.get(self.occupied.find(cell))) {
            for four in cell.fours.iter().take(cell.count.div_ceil(4)) {
                let [x, y, swim_x, swim_y]: [f32x4; 4] = bytemuck::cast(*four);
                let (x, y) = (x - position.x, y - position.y);
                let square = x * x + y * y;
                let (is_other, is_behind) =
                    (square.simd_gt(f32x4::ZERO), (x * swim.x + y * swim.y).simd_lt(f32x4::ZERO));
                let nearness = (1.0 - square * (SIGHT * SIGHT).recip()).fast_max(f32x4::ZERO) & is_other;
                let weight = is_behind.select(nearness * REAR_WEIGHT, nearness);
                along_x += ((swim_x - swim.x) * (ALIGNMENT / CRUISING_SPEED) + x * COHESION) * weight;
                along_y += ((swim_y - swim.y) * (ALIGNMENT / CRUISING_SPEED) + y * COHESION) * weight;
                weights += weight;
                let crowding = (1.0 / square.sqrt() - PERSONAL_SPACE.recip()).fast_max(f32x4::ZERO) & is_other;
                (away_x, away_y) = (away_x - x * crowding, away_y - y * crowding);
            }
        }
        let sum = |x: f32x4, y: f32x4| Vec2::new(horizontal_sum(x), horizontal_sum(y));
        let mean = sum(along_x, along_y) / horizontal_sum(weights).max(f32::MIN_POSITIVE);
        capped(sum(away_x, away_y) * SEPARATION + mean, MAX_WEIGHT)
    }
}
