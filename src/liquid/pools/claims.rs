//! Finds the pools.
//!
//! Each wet part of a tile, each tap and each moving body claims the parts that it could reach within the slice. A pool
//! is a connected component of the claimed parts. Only those are visited, so the cost follows the liquid and not the
//! world.

use std::cmp::Reverse;

use glam::DVec2;

use super::{
    bisection::{Cut, Occupancy},
    rest::Speeds,
    tally::{Counter, SPEED_UNIT, Tally},
    tile_map::{TILE, TileMap, cells_within},
};
use crate::{
    geometry::Aabb,
    liquid::{
        grid::{
            cfl::MaxSpeed,
            layout::{Layout, Locator, PARTICLES_PER_CELL},
            rect::Rect,
        },
        particles::motion::Motion,
    },
    solids::Solids,
};

/// The multiple of its present speed that anything is allowed for. A splash or a blow can double it. What outruns even
/// that still collides with every solid, and meets other liquid a slice late.
const SPEED_ALLOWANCE: f64 = 2.0;

/// Tiles: the longest claim. It is as far as the most substeps of a slice follow liquid.
const MAX_REACH: usize = 32;

/// How many parts the map keeps besides those that are in use, about 4 MB. Then it starts afresh.
const SPARE_PARTS: usize = 1 << 16;

/// Fewer particles than this cannot close a ring round a bubble, nor likely a hollow in a wall.
const SPRAY: usize = 12;

const NONE: u32 = u32::MAX;

/// What one search knows of a part.
#[derive(Clone, Copy)]
struct Node {
    tally: Tally,
    /// In a union–find forest of the claimed parts, and else none.
    parent: u32,
    /// Its place among the components, if that has any liquid or tap.
    pool: u32,
    /// Whether its tree has anything that is awake.
    is_active: bool,
    is_chamber: bool,
}

const UNCLAIMED: Node = Node {
    tally: Tally { count: 0, first: 0, speed_sum: 0, max_speed: 0 },
    parent: NONE,
    pool: NONE,
    is_active: false,
    is_chamber: false,
};

/// What is known of a pool from its parts.
#[derive(Clone, Copy, Default)]
pub(super) struct Component {
    /// In the order in which they were found.
    number: u32,
    /// The same for all that one was [cut](super::bisection) into.
    pub whole: u32,
    pub is_cut: bool,
    /// Under an atmosphere: around all its parts, and whether any is of a [chamber](super::chambers).
    tiles: Rect,
    has_chamber: bool,
    /// Its place among all that are awake.
    pub first_particle: Option<u32>,
    /// Of all its particles: their sum, and all but the mean.
    speed_sum: u64,
    speeds: Speeds,
    occupancy: Occupancy,
    /// Leaving out spray: of its fastest particle, and the highest mean of any part.
    max_speed: f32,
    mean_speed: f32,
}

impl Component {
    pub fn max_speed(&self) -> MaxSpeed {
        MaxSpeed::of_particles(self.max_speed, self.mean_speed)
    }

    pub fn speeds(&self) -> Speeds {
        Speeds { mean: self.speed_sum as f32 * SPEED_UNIT / self.occupancy.particles.max(1) as f32, ..self.speeds }
    }

    /// It holds all its particles.
    pub fn cells(&self) -> Rect {
        self.occupancy.tiles.refined(TILE)
    }

    /// They hold all its parts, with a border.
    pub fn claimed_cells(&self) -> Rect {
        self.tiles.refined(TILE).grown(1)
    }

    /// Whether it is only a few drops in the open, which can trap no air.
    pub fn is_spray(&self) -> bool {
        !self.has_chamber && self.occupancy.particles < SPRAY
    }

    fn add(&mut self, tile: [usize; 2], Tally { count, first, speed_sum, max_speed }: Tally) {
        self.first_particle = Some(self.first_particle.map_or(first, |least| least.min(first)));
        self.occupancy.add(tile, count);
        let (mean, fastest) = (speed_sum as f32 * SPEED_UNIT / count as f32, max_speed as f32 * SPEED_UNIT);
        self.speed_sum += speed_sum;
        (self.speeds.in_tile, self.speeds.fastest) = (self.speeds.in_tile.max(mean), self.speeds.fastest.max(fastest));
        // Fewer particles than fill a cell are spray, which flies exactly in a substep of any length.
        if count as f32 >= PARTICLES_PER_CELL {
            self.max_speed = self.max_speed.max(fastest);
            self.mean_speed = self.mean_speed.max(mean);
        }
    }
}

/// Scratch, but for its map. Nothing that it finds depends on the order of the parts in that.
pub(super) struct Claims {
    pub map: TileMap,
    locator: Locator,
    counter: Counter,
    /// One for each part of the map.
    nodes: Vec<Node>,
    /// The parts that hold liquid, a tap's mouth or air that is awake, as they were found. Each pool has one.
    wet: Vec<usize>,
    /// Those of the taps and the air.
    mouths: Vec<usize>,
    /// Where each claim starts, and how many tiles it reaches.
    starts: Vec<(usize, usize)>,
    pub claimed: Vec<usize>,
    /// The largest first.
    pub components: Vec<Component>,
    places: Vec<u32>,
    /// The length of the slice, and what gravity adds to a speed in it.
    seconds: f64,
    gravity_step: f64,
}

impl Claims {
    pub fn new(layout: Layout, has_air: bool) -> Self {
        let (counter, nodes, wet, mouths, starts, claimed, components, places) = Default::default();
        let (map, locator) = (TileMap::new(layout, has_air), layout.locator());
        Self {
            map,
            locator,
            counter,
            nodes,
            wet,
            mouths,
            starts,
            claimed,
            components,
            places,
            seconds: 0.0,
            gravity_step: 0.0,
        }
    }

    /// Starts afresh, with the claims of these `lists` of particles for a slice of `seconds`.
    pub fn begin<'a>(
        &mut self,
        lists: impl Iterator<Item = &'a [Motion]>,
        solids: &Solids,
        gravity: DVec2,
        seconds: f64,
    ) {
        if self.map.parts.len() > SPARE_PARTS + 2 * self.claimed.len() {
            self.map.forget_all();
        }
        self.claimed.drain(..).for_each(|part| self.nodes[part] = UNCLAIMED);
        (self.seconds, self.gravity_step) = (seconds, gravity.length() * seconds);
        self.wet.clear();
        self.mouths.clear();
        let (Self { map, counter, nodes, wet, .. }, mut before) = (&mut *self, 0);
        for particles in lists {
            counter.count(particles, before, map, solids, |part, more| {
                nodes.resize(nodes.len().max(part + 1), UNCLAIMED);
                let tally = &mut nodes[part].tally;
                if tally.count == 0 {
                    tally.first = more.first;
                    wet.push(part);
                }
                (tally.count, tally.speed_sum) = (tally.count + more.count, tally.speed_sum + more.speed_sum);
                tally.max_speed = tally.max_speed.max(more.max_speed);
            });
            before += particles.len();
        }
        nodes.resize(nodes.len().max(map.parts.len()), UNCLAIMED);
        for index in 0..self.wet.len() {
            let (part, wet) = (self.map.parts[self.wet[index]], self.wet[index]);
            let reach = self.reach((self.nodes[wet].tally.max_speed as f32 * SPEED_UNIT).into());
            if part.is_closed {
                // A crack may lead into any part around.
                self.claim_cells(Rect::between(part.tile(), part.tile()).refined(TILE).grown(1), reach, solids);
            } else {
                self.starts.push((wet, reach));
            }
        }
    }

    #[inline(always)]
    pub fn parts_of(&mut self, tile: [usize; 2], solids: &Solids) -> std::ops::Range<usize> {
        let parts = self.map.parts_of(tile, solids);
        if self.nodes.len() < parts.end {
            self.nodes.resize(self.map.parts.len(), UNCLAIMED);
        }
        parts
    }

    /// How many tiles beyond its own something that has this speed may come to. It is past any stencil.
    fn reach(&self, speed: f64) -> usize {
        let travel = SPEED_ALLOWANCE * (speed + self.gravity_step) * self.seconds;
        1 + ((travel / (TILE as f64 * self.map.layout.cell)) as usize).min(MAX_REACH)
    }

    /// Adds the claim of a body within `bounds` that has this `speed`, unless it cannot come into the world. Returns one
    /// of its parts.
    pub fn claim_for_body(&mut self, bounds: Aabb, speed: f64, solids: &Solids) -> Option<usize> {
        let reach = self.reach(speed);
        let swept = bounds.grown((reach * TILE) as f64 * self.map.layout.cell);
        let cells = Layout::cells_under(bounds, solids);
        swept.overlaps(Aabb { min: DVec2::ZERO, max: solids.size }).then(|| self.claim_cells(cells, reach, solids))
    }

    /// The same for a tap's mouth, which makes a pool even where there is no liquid yet.
    pub fn claim_for_tap(&mut self, bounds: Aabb, speed: f64, solids: &Solids) -> usize {
        let part = self.claim_cells(Layout::cells_under(bounds, solids), self.reach(speed), solids);
        self.make_pool(part)
    }

    /// The same for `cells` whose air must be looked at. They keep a pool from being cut, if they are many.
    pub fn claim_for_air(&mut self, cells: Rect, solids: &Solids) -> usize {
        let part = self.claim_cells(cells, 1, solids);
        self.nodes[part].is_chamber |= cells.area() > 1;
        self.make_pool(part)
    }

    /// Has the claim that starts at this part be a pool, even without liquid.
    pub fn make_pool(&mut self, part: usize) -> usize {
        self.wet.push(part);
        self.mouths.push(part);
        part
    }

    /// Makes one claim from all the parts that have any of these `cells`, and returns the first.
    fn claim_cells(&mut self, cells: Rect, reach: usize, solids: &Solids) -> usize {
        let mut first = None;
        for tile in cells.coarsened(TILE).intersection(self.map.tiles).iter() {
            let parts = self.parts_of(tile, solids);
            let within = if parts.len() == 1 { u64::MAX } else { cells_within(tile, cells) };
            for part in parts {
                if self.map.parts[part].cells & within != 0 {
                    self.starts.push((part, reach));
                    self.unite(*first.get_or_insert(part), part);
                }
            }
        }
        first.expect("every cell of the world is in a part")
    }

    /// The root of a part's tree, which halves the path to it.
    fn root(&mut self, mut part: usize) -> usize {
        while ![NONE, part as u32].contains(&self.nodes[part].parent) {
            let parent = self.nodes[part].parent as usize;
            if self.nodes[parent].parent != NONE {
                self.nodes[part].parent = self.nodes[parent].parent;
            }
            part = parent;
        }
        part
    }

    pub fn unite(&mut self, one: usize, other: usize) {
        let (one, other) = (self.root(one), self.root(other));
        self.nodes[other].parent = one as u32;
    }

    /// Finds the [`Self::components`], once the claims have [spread](Self::spread).
    pub fn find_pools(&mut self) {
        for index in 0..self.claimed.len() {
            let part = self.claimed[index];
            for axis in 0..2 {
                for next in self.map.beside(part, axis, 1).map_or(0..0, |tile| self.map.known_parts_of(tile)) {
                    if self.is_claimed(next) && self.map.are_joined(part, next, axis) {
                        self.unite(part, next);
                    }
                }
            }
        }
        self.label();
        self.cut_sprawling();
        self.components.sort_unstable_by_key(|each| (Reverse(each.occupancy.particles), each.number));
        self.places.resize(self.components.len(), 0);
        self.components.iter().zip(0..).for_each(|(each, place)| self.places[each.number as usize] = place);
        for &part in &self.claimed {
            let pool = &mut self.nodes[part].pool;
            *pool = self.places.get(*pool as usize).map_or(NONE, |&place| place);
        }
    }

    pub fn is_claimed(&self, part: usize) -> bool {
        self.nodes[part].pool != NONE
    }

    pub fn claim_chamber(&mut self, part: usize) {
        self.claim(part);
        self.nodes[part].is_chamber = true;
    }

    pub fn claim(&mut self, part: usize) {
        if std::mem::replace(&mut self.nodes[part].pool, 0) == NONE {
            self.claimed.push(part);
        }
    }

    /// A breadth-first search from all the claims at once. The longest start first, so a part is reached first by the one
    /// that will go farthest from there, and is visited only once. A round goes across and then up, which makes a square.
    pub fn spread(&mut self, solids: &Solids) {
        self.starts.sort_unstable_by_key(|&(_, reach)| reach);
        let mut spread = 0;
        for reach in (1..=self.starts.last().map_or(0, |&(_, reach)| reach)).rev() {
            while let Some((part, _)) = self.starts.pop_if(|start| start.1 == reach) {
                self.claim(part);
            }
            let first = std::mem::replace(&mut spread, self.claimed.len());
            for axis in 0..2 {
                for index in first..self.claimed.len() {
                    let part = self.claimed[index];
                    for tile in [-1, 1].map(|step| self.map.beside(part, axis, step)).into_iter().flatten() {
                        for next in self.parts_of(tile, solids) {
                            if !self.is_claimed(next) && self.map.are_joined(part, next, axis) {
                                self.claim(next);
                            }
                        }
                    }
                }
            }
        }
    }

    /// Numbers the trees that have a wet part, and gives each claimed part the number of its own.
    fn label(&mut self) {
        self.claimed.iter().for_each(|&part| self.nodes[part].pool = NONE);
        self.components.clear();
        for index in 0..self.wet.len() {
            let (root, number) = (self.root(self.wet[index]), self.components.len() as u32);
            if self.nodes[root].pool == NONE {
                self.nodes[root].pool = number;
                self.components.push(Component { number, whole: number, ..Component::default() });
            }
        }
        for index in 0..self.claimed.len() {
            let root = self.root(self.claimed[index]);
            self.nodes[self.claimed[index]].pool = self.nodes[root].pool;
        }
        self.sum_up();
    }

    fn sum_up(&mut self) {
        for each @ &mut Component { number, whole, is_cut, .. } in &mut self.components {
            *each = Component { number, whole, is_cut, ..Component::default() };
        }
        for &part in &self.mouths {
            self.components[self.nodes[part].pool as usize].occupancy.add(self.map.parts[part].tile(), 0);
        }
        for &part in &self.claimed {
            let (Node { tally, pool, is_chamber, .. }, tile) = (self.nodes[part], self.map.parts[part].tile());
            if let Some(each) = self.components.get_mut(pool as usize).filter(|_| self.map.is_airtight) {
                (each.tiles, each.has_chamber) =
                    (each.tiles.union(Rect::between(tile, tile)), each.has_chamber || is_chamber);
            }
            if tally.count > 0 {
                self.components[pool as usize].add(tile, tally);
            }
        }
    }

    fn cut_sprawling(&mut self) {
        let mut next = 0;
        while let Some(&component) = self.components.get(next) {
            let own = self.claimed.iter().filter(|&&part| self.nodes[part].pool == component.number);
            let counts = own.map(|&part| (self.map.parts[part].tile(), self.nodes[part].tally.count));
            let Some(cut) = Cut::find(component.occupancy, component.has_chamber, counts) else {
                next += 1;
                continue;
            };
            let number = self.components.len() as u32;
            for &part in &self.claimed {
                if self.nodes[part].pool == component.number && cut.is_before(self.map.parts[part].tile()) {
                    self.nodes[part].pool = number;
                }
            }
            self.components[next].is_cut = true;
            self.components.push(Component { number, is_cut: true, ..component });
            self.sum_up();
        }
    }

    /// Marks the trees that have a pool, or one of the `parts` of the bodies that are awake.
    pub fn find_active(&mut self, parts: impl Iterator<Item = usize>) {
        for part in parts {
            let root = self.root(part);
            self.nodes[root].is_active = true;
        }
        for index in 0..self.claimed.len() {
            let (part, root) = (self.claimed[index], self.root(self.claimed[index]));
            self.nodes[part].is_active = self.nodes[root].is_active || self.nodes[part].pool != NONE;
        }
    }

    /// Whether any of these `cells` of a `tile` lies in such a tree.
    pub fn is_active(&self, tile: [usize; 2], cells: u64) -> bool {
        self.map.known_parts_of(tile).any(|part| self.nodes[part].is_active && self.map.parts[part].cells & cells != 0)
    }

    #[inline(always)]
    pub fn pool_of_part(&self, part: usize) -> Option<usize> {
        Some(self.nodes[part].pool).filter(|&pool| pool != NONE).map(|pool| pool as usize)
    }

    #[inline(always)]
    pub fn pool_of_cell(&self, cell: [usize; 2]) -> Option<usize> {
        self.pool_of_part(self.map.part_at(cell)?)
    }

    #[inline(always)]
    pub fn pool_of_particle(&self, particle: Motion) -> Option<usize> {
        self.pool_of_cell(self.locator.cell_of(particle))
    }
}
