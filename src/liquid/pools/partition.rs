//! Deals the world's liquid out to its pools before a slice, and gathers it again afterwards.

use glam::DVec2;

use super::{history::History, pool::Pool, tiles::Tiles};
use crate::{
    Material,
    bodies::Bodies,
    liquid::{
        grid::layout::Layout,
        particles::set::{ParticleSet, flowing},
        solid::cut_cells::CutCells,
        sources::taps::{Emitter, Mouth},
    },
    solids::Solids,
};

/// All that decides where the pools are, besides the particles.
pub(crate) struct Surroundings<'a, Taps> {
    pub solids: &'a Solids,
    pub cut_cells: &'a CutCells,
    pub bodies: &'a Bodies,
    pub taps: Taps,
    pub gravity: DVec2,
}

/// Scratch. Between slices its pools are empty, and keep only their memory.
#[derive(Default)]
pub(crate) struct Partition {
    /// The largest first, so that each finds about the memory that it had in the last slice.
    pools: Vec<Pool>,
    /// How many of those are in use.
    count: usize,
    tiles: Option<Tiles>,
    /// The place among all of each tap and each body that has made a claim, and one of its tiles.
    tap_tiles: Vec<(usize, usize)>,
    body_tiles: Vec<(usize, usize)>,
}

impl Partition {
    pub fn pools(&mut self) -> &mut [Pool] {
        &mut self.pools[..self.count]
    }

    /// Finds the pools for a slice of `seconds`. They take all that flows out of the `sets`, and inherit the `histories`.
    pub fn divide<'a>(
        &mut self,
        sets: &mut [ParticleSet],
        histories: &[History],
        surroundings: Surroundings<impl Iterator<Item = &'a Emitter>>,
        seconds: f64,
    ) {
        let Surroundings { solids, cut_cells, bodies, taps, gravity } = surroundings;
        let tiles = self.tiles.get_or_insert_with(|| Tiles::new(Layout::of(solids), solids.size));
        tiles.begin(flowing(sets).map(|set| &set.list.motions[..]), gravity, seconds);
        self.tap_tiles.extend(taps.enumerate().filter(|(_, emitter)| emitter.pours_liquid()).map(
            |(index, emitter)| {
                (
                    index,
                    tiles.claim_for_tap(emitter.bounds(solids.spacing), Mouth::new(&emitter.tap, solids.spacing).speed),
                )
            },
        ));
        let moving = bodies.all.iter().enumerate().filter(|(_, body)| body.moves());
        self.body_tiles
            .extend(moving.filter_map(|(index, body)| Some((index, tiles.claim(body.bounds(), body.max_speed())?))));

        let speeds = tiles.find_pools(&cut_cells.max_density);
        self.count = speeds.len();
        self.pools.resize_with(self.pools.len().max(self.count), Pool::default);
        let pools = &mut self.pools[..self.count];
        for (pool, max_speed) in pools.iter_mut().zip(speeds) {
            pool.reset(sets);
            pool.max_speed = max_speed;
        }
        let with_pool = |(index, tile): (usize, usize)| Some((index, tiles.pool_of_tile(tile)?));
        self.tap_tiles.drain(..).filter_map(with_pool).for_each(|(index, pool)| pools[pool].taps.push(index));
        self.body_tiles.drain(..).filter_map(with_pool).for_each(|(index, pool)| pools[pool].bodies.push(index));
        histories.iter().for_each(|history| history.bequeath(pools, |cell| tiles.pool_of_cell(cell)));
        deal_particles(sets, pools, tiles);
    }

    /// Gives the `sets` their particles back, and replaces the `histories` by those of the pools.
    pub fn unite(&mut self, sets: &mut [ParticleSet], histories: &mut Vec<History>) {
        let pools = &mut self.pools[..std::mem::take(&mut self.count)];
        histories.resize_with(histories.len().max(pools.len()), History::default);
        histories[pools.len()..].iter_mut().for_each(History::clear);
        for (place, (pool, history)) in pools.iter_mut().zip(histories).enumerate() {
            std::mem::swap(history, &mut pool.history);
            for (set, own) in sets.iter_mut().zip(&mut pool.sets).filter(|(set, _)| set.material != Material::Beads) {
                if place == 0 {
                    std::mem::swap(&mut set.list, &mut own.list);
                } else {
                    set.list.append(&mut own.list);
                }
            }
        }
    }
}

/// The largest pool takes the world's own lists, so its particles are not copied. Each pool's stay in their order.
fn deal_particles(sets: &mut [ParticleSet], pools: &mut [Pool], tiles: &Tiles) {
    let Some((largest, others)) = pools.split_first_mut() else { return };
    for (index, set) in sets.iter_mut().enumerate().filter(|(_, set)| set.material != Material::Beads) {
        if !others.is_empty() {
            set.list.retain(|id, &mut motion, tint| {
                let other = tiles.pool_of_particle(motion).checked_sub(1);
                other.map(|other| others[other].sets[index].list.push_motion(id, motion, tint)).is_none()
            });
        }
        std::mem::swap(&mut set.list, &mut largest.sets[index].list);
    }
}
