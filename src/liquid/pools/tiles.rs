//! Finds the pools, on a coarse grid of tiles.
//!
//! Each wet tile, tap and moving body claims the tiles that it could reach within the slice, going around those that are
//! wholly solid. A pool is a connected component of the claimed tiles. Only those are visited, so the cost follows the
//! liquid and not the world.

use std::cmp::Reverse;

use glam::{DVec2, Vec2};
use wide::{f32x4, u32x4};

use crate::{
    geometry::Aabb,
    lanes::round_to_u32,
    liquid::{
        grid::{
            cfl::MaxSpeed,
            layout::{Layout, PARTICLES_PER_CELL},
            plane::Plane,
        },
        particles::list::Motion,
    },
};

/// The side of a tile, in cells: two quads. Every claim reaches at least this far, which is past any stencil.
const TILE: usize = 8;

/// Tiles. The grid begins one cell outside the world.
const GRID_OFFSET: f32 = 1.0 / TILE as f32;

/// The multiple of its present speed that anything is allowed for. A splash or a blow can double it. What outruns even
/// that still collides with every solid, and meets other liquid a slice late.
const SPEED_ALLOWANCE: f64 = 2.0;

/// Metres per second. The limit on speeds is under 2²³ of these.
const SPEED_UNIT: f32 = 1.0 / 4096.0;

/// Labels of tiles that are in no pool, or not yet.
const UNCLAIMED: u32 = u32::MAX;
const CLAIMED: u32 = u32::MAX - 1;

/// Of the particles in a tile. A speed here is the larger component of a velocity, as on the grid.
#[derive(Clone, Copy, Default)]
struct Tally {
    count: u32,
    /// These two are in [`SPEED_UNIT`]s, so that they are the same in any order.
    speed_sum: u64,
    max_speed: u32,
}

impl Tally {
    fn max_speed(self) -> f32 {
        self.max_speed as f32 * SPEED_UNIT
    }
}

/// What is known of a pool from its tiles.
#[derive(Clone, Copy, Default)]
struct Component {
    /// In the order in which they were found.
    number: u32,
    particles: usize,
    /// Leaving out spray: of its fastest particle, and the highest mean of any tile.
    max_speed: f32,
    mean_speed: f32,
}

/// Where the tiles lie.
#[derive(Clone, Copy)]
struct Tiling {
    layout: Layout,
    counts: [usize; 2],
    per_metre: f32x4,
}

impl Tiling {
    /// The column and the row that hold a position inside the world.
    #[inline(always)]
    fn coordinates(self, motion: Motion) -> [usize; 2] {
        let at = bytemuck::cast::<_, f32x4>(motion) * self.per_metre + GRID_OFFSET;
        let [column, row, ..] = round_to_u32(at.floor()).to_array();
        [column as usize, row as usize]
    }

    /// The tiles of four particles at once, and their speeds.
    #[inline(always)]
    fn locate_four(self, motions: [Motion; 4]) -> (u32x4, u32x4) {
        let [x, y, vx, vy] = f32x4::transpose(bytemuck::cast(motions));
        let [column, row] = [x, y].map(|at| round_to_u32((at * self.per_metre + GRID_OFFSET).floor()));
        let speeds = round_to_u32(vx.abs().fast_max(vy.abs()) * SPEED_UNIT.recip());
        (row * u32x4::splat(self.counts[0] as u32) + column, speeds)
    }

    #[inline(always)]
    fn index(self, [column, row]: [usize; 2]) -> usize {
        row * self.counts[0] + column
    }

    fn tiles_in(self, [left, bottom]: [usize; 2], [right, top]: [usize; 2]) -> impl Iterator<Item = usize> {
        (bottom..top + 1).flat_map(move |row| self.index([left, row])..self.index([right, row]) + 1)
    }

    /// A tile and the eight around it.
    fn around(self, tile: usize) -> impl Iterator<Item = usize> {
        let at = [tile % self.counts[0], tile / self.counts[0]];
        self.tiles_in(at.map(|at| at.saturating_sub(1)), [0, 1].map(|axis| (at[axis] + 1).min(self.counts[axis] - 1)))
    }

    /// Whether any cell of a tile has room for liquid.
    fn is_open(self, tile: usize, max_density: &Plane) -> bool {
        let (Layout { stride, rows, .. }, [left, bottom]) =
            (self.layout, [tile % self.counts[0], tile / self.counts[0]]);
        (bottom * TILE..rows)
            .take(TILE)
            .any(|row| (left * TILE..stride).take(TILE).any(|column| max_density[row * stride + column] > 0.0))
    }
}

/// Scratch.
pub(crate) struct Tiles {
    tiling: Tiling,
    size: DVec2,
    tallies: Vec<Tally>,
    /// For each tile, its component.
    labels: Vec<u32>,
    /// The tiles that hold liquid or a tap's mouth. Each pool has one.
    wet: Vec<usize>,
    /// Where each claim starts, and how many tiles it reaches.
    claims: Vec<(usize, usize)>,
    claimed: Vec<usize>,
    unvisited: Vec<usize>,
    /// The largest first.
    components: Vec<Component>,
    /// The length of the slice, and what gravity adds to a speed in it.
    seconds: f64,
    gravity_step: f64,
}

impl Tiles {
    pub fn new(layout: Layout, size: DVec2) -> Self {
        let counts = [layout.stride, layout.rows].map(|cells| cells.div_ceil(TILE));
        Self {
            tiling: Tiling { layout, counts, per_metre: f32x4::splat((TILE as f64 * layout.cell).recip() as f32) },
            size,
            tallies: vec![Tally::default(); counts[0] * counts[1]],
            labels: vec![UNCLAIMED; counts[0] * counts[1]],
            wet: Vec::new(),
            claims: Vec::new(),
            claimed: Vec::new(),
            unvisited: Vec::new(),
            components: Vec::new(),
            seconds: 0.0,
            gravity_step: 0.0,
        }
    }

    /// Starts afresh, with the claims of these `lists` of particles for a slice of `seconds`.
    pub fn begin<'a>(&mut self, lists: impl Iterator<Item = &'a [Motion]>, gravity: DVec2, seconds: f64) {
        self.claimed.drain(..).for_each(|tile| self.labels[tile] = UNCLAIMED);
        (self.seconds, self.gravity_step) = (seconds, gravity.length() * seconds);
        self.wet.clear();
        lists.for_each(|particles| self.tally(particles));
        self.claims.clear();
        for &tile in &self.wet {
            self.claims.push((tile, self.reach(self.tallies[tile].max_speed().into())));
        }
    }

    #[inline(never)] // Alone, its loop keeps all that it needs in registers.
    fn tally(&mut self, particles: &[Motion]) {
        let (tiling, tallies, wet) = (self.tiling, &mut self.tallies[..], &mut self.wet);
        let mut add = |tile: u32, count: u32, speed_sum: u32, max_speed: u32| {
            let tally = &mut tallies[tile as usize];
            if tally.count == 0 {
                push_rarely(wet, tile as usize);
            }
            tally.count += count;
            tally.speed_sum += u64::from(speed_sum);
            tally.max_speed = tally.max_speed.max(max_speed);
        };
        let (fours, rest) = particles.as_chunks();
        for &four in fours {
            let (tiles, speeds) = tiling.locate_four(four);
            let (first, [a, b, c, d]) = (tiles.to_array()[0], speeds.to_array());
            // Neighbours in the list mostly share a tile.
            if tiles == u32x4::splat(first) {
                add(first, 4, a + b + c + d, a.max(b).max(c.max(d)));
            } else {
                (0..4).for_each(|lane| add(tiles.to_array()[lane], 1, [a, b, c, d][lane], [a, b, c, d][lane]));
            }
        }
        for &particle in rest {
            let (tiles, speeds) = tiling.locate_four([particle; 4]);
            add(tiles.to_array()[0], 1, speeds.to_array()[0], speeds.to_array()[0]);
        }
    }

    /// How many tiles beyond its own something that has this speed may come to.
    fn reach(&self, speed: f64) -> usize {
        let travel = SPEED_ALLOWANCE * (speed + self.gravity_step) * self.seconds;
        let [columns, rows] = self.tiling.counts;
        1 + ((travel / (TILE as f64 * self.tiling.layout.cell)) as usize).min(columns * rows)
    }

    /// The column and the row of the tile that is nearest to a point.
    fn nearest(&self, point: DVec2) -> [usize; 2] {
        let position: Vec2 = point.clamp(DVec2::ZERO, self.size).as_vec2();
        self.tiling.coordinates(Motion { position: position.into(), ..Motion::default() })
    }

    /// Adds the claim of something within `bounds` that has this `speed`, unless it cannot come into the world. Returns
    /// one of its tiles.
    pub fn claim(&mut self, bounds: Aabb, speed: f64) -> Option<usize> {
        let reach = self.reach(speed);
        let swept = bounds.grown(reach as f64 * TILE as f64 * self.tiling.layout.cell);
        swept.overlaps(Aabb { min: DVec2::ZERO, max: self.size }).then(|| self.claim_nearest(bounds, reach))
    }

    /// The same for a tap's mouth, which makes a pool even where there is no liquid yet.
    pub fn claim_for_tap(&mut self, bounds: Aabb, speed: f64) -> usize {
        let tile = self.claim_nearest(bounds, self.reach(speed));
        self.wet.push(tile);
        tile
    }

    fn claim_nearest(&mut self, bounds: Aabb, reach: usize) -> usize {
        let (low, high) = (self.nearest(bounds.min), self.nearest(bounds.max));
        self.claims.extend(self.tiling.tiles_in(low, high).map(|tile| (tile, reach)));
        self.tiling.index(low)
    }

    /// Settles the claims. Returns the speed of each pool, the one with the most particles first.
    pub fn find_pools(&mut self, max_density: &Plane) -> impl ExactSizeIterator<Item = MaxSpeed> {
        self.spread_claims(max_density);
        self.label_components();
        self.components.iter().map(|each| MaxSpeed::of_particles(each.max_speed, each.mean_speed))
    }

    /// A breadth-first search from all the claims at once. The longest start first, so a tile is reached first by the one
    /// that will go farthest from there, and is visited only once.
    fn spread_claims(&mut self, max_density: &Plane) {
        let Self { tiling, labels, claims, claimed, .. } = self;
        claims.sort_unstable_by_key(|&(_, reach)| reach);
        let (mut left, mut spread) = (0, 0);
        while let Some(reach) = claims.last().map(|&(_, reach)| reach).max(Some(left)).filter(|&reach| reach > 0) {
            while let Some((tile, _)) = claims.pop_if(|claim| claim.1 == reach) {
                if std::mem::replace(&mut labels[tile], CLAIMED) == UNCLAIMED {
                    claimed.push(tile);
                }
            }
            for index in std::mem::replace(&mut spread, claimed.len())..spread {
                for tile in tiling.around(claimed[index]) {
                    if labels[tile] == UNCLAIMED && tiling.is_open(tile, max_density) {
                        labels[tile] = CLAIMED;
                        claimed.push(tile);
                    }
                }
            }
            left = if spread < claimed.len() { reach - 1 } else { 0 };
        }
    }

    /// Labels each tile with its place among the components, and uses up the tallies.
    fn label_components(&mut self) {
        let Self { tiling, tallies, labels, wet, claimed, unvisited, components, .. } = self;
        components.clear();
        for &start in &*wet {
            if labels[start] != CLAIMED {
                continue;
            }
            let mut component = Component { number: components.len() as u32, ..Component::default() };
            labels[start] = component.number;
            unvisited.push(start);
            while let Some(tile) = unvisited.pop() {
                component.add(std::mem::take(&mut tallies[tile]));
                for next in tiling.around(tile) {
                    if labels[next] == CLAIMED {
                        labels[next] = component.number;
                        unvisited.push(next);
                    }
                }
            }
            components.push(component);
        }
        components.sort_unstable_by_key(|each| (Reverse(each.particles), each.number));
        let places = unvisited;
        places.resize(components.len(), 0);
        components.iter().enumerate().for_each(|(place, each)| places[each.number as usize] = place);
        for &tile in &*claimed {
            labels[tile] = places.get(labels[tile] as usize).map_or(CLAIMED, |&place| place as u32);
        }
        places.clear();
    }

    pub fn pool_of_tile(&self, tile: usize) -> Option<usize> {
        Some(self.labels[tile]).filter(|&label| label < CLAIMED).map(|label| label as usize)
    }

    pub fn pool_of_cell(&self, cell: usize) -> Option<usize> {
        self.pool_of_tile(self.tiling.index(self.tiling.layout.coordinates(cell).map(|cells| cells / TILE)))
    }

    /// It must have been among the lists.
    #[inline(always)]
    pub fn pool_of_particle(&self, particle: Motion) -> usize {
        self.labels[self.tiling.index(self.tiling.coordinates(particle))] as usize
    }
}

/// Out of line, it leaves the registers to the loop that calls it.
#[cold]
#[inline(never)]
fn push_rarely(list: &mut Vec<usize>, item: usize) {
    list.push(item);
}

impl Component {
    fn add(&mut self, tally: Tally) {
        self.particles += tally.count as usize;
        // Fewer particles than fill a cell are spray, which flies exactly in a substep of any length.
        if tally.count as f32 >= PARTICLES_PER_CELL {
            self.max_speed = self.max_speed.max(tally.max_speed());
            self.mean_speed = self.mean_speed.max(tally.speed_sum as f32 * SPEED_UNIT / tally.count as f32);
        }
    }
}
