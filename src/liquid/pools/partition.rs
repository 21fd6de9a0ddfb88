//! Deals the liquid that is awake out to its pools before a slice, and gathers it again afterwards.

use glam::DVec2;

use super::{
    chambers::ChamberSearch,
    claims::Claims,
    history::History,
    pockets::{claim_for_air, deal_air, gather_air},
    pool::Pool,
    sleepers::{Memory, Sleeper},
    tile_map::TILE,
};
use crate::{
    Material,
    bodies::{Bodies, RigidBody},
    liquid::{
        air::state::Air,
        grid::{layout::Layout, rect::Rect},
        particles::set::{ParticleSet, flowing},
        sources::taps::{Emitter, Mouth},
    },
    solids::Solids,
};

/// Cells: how far from the tiles of its particles a pool takes in a warm start, and the bodies of a pool that was cut.
const MARGIN: usize = 2 * TILE;

/// All that decides where the pools are, besides the particles and the bodies.
#[derive(Clone, Copy)]
pub(crate) struct Surroundings<'a, Taps> {
    pub solids: &'a Solids,
    pub taps: Taps,
    pub gravity: DVec2,
    /// The length of the slice.
    pub seconds: f64,
}

/// Between slices its pools are empty, and keep only their memory.
#[derive(Default)]
pub(crate) struct Partition {
    /// The largest first, so that each finds about the memory that it had in the last slice.
    pools: Vec<Pool>,
    /// How many of those are in use.
    count: usize,
    claims: Option<Claims>,
    chambers: ChamberSearch,
    /// The place among all of each tap and each body that has made a claim, and one of its parts.
    tap_parts: Vec<(usize, usize)>,
    body_parts: Vec<(usize, usize)>,
    heirs: Vec<usize>,
}

impl Partition {
    pub fn pools(&mut self) -> &mut [Pool] {
        &mut self.pools[..self.count]
    }

    /// Takes note that the solids have changed in these `cells`.
    pub fn forget(&mut self, cells: Rect) {
        self.claims.iter_mut().for_each(|claims| claims.map.forget(cells));
    }

    pub fn forget_all(&mut self) {
        self.claims.iter_mut().for_each(|claims| claims.map.forget_all());
    }

    /// Finds the pools that are awake, and changes nothing. Returns the cells of each.
    pub fn survey<'a>(
        &mut self,
        sets: &[ParticleSet],
        (sleepers, air): (&[Sleeper], &Air),
        bodies: &Bodies,
        Surroundings { solids, taps, gravity, seconds }: Surroundings<impl Iterator<Item = &'a Emitter>>,
    ) -> impl Iterator<Item = Rect> {
        self.claims.take_if(|claims| claims.map.is_airtight != air.has_atmosphere());
        let claims = self.claims.get_or_insert_with(|| Claims::new(Layout::of(solids), air.has_atmosphere()));
        claims.begin(flowing(sets).map(|set| set.list.awake()), solids, gravity, seconds);
        self.tap_parts.clear();
        for (index, emitter) in taps.enumerate().filter(|(_, emitter)| emitter.pours_liquid()) {
            let speed = Mouth::new(&emitter.tap, solids.spacing).speed;
            self.tap_parts.push((index, claims.claim_for_tap(emitter.bounds(solids.spacing), speed, solids)));
        }
        self.body_parts.clear();
        for (index, body) in bodies.moving_in_liquid() {
            // No wall stops a kinematic body, so it claims all that it will pass through.
            let bounds = if body.has_finite_mass() { body.bounds() } else { body.bounds_during(seconds) };
            let part = claims.claim_for_body(bounds, body.max_speed(), solids);
            // It may squeeze air where there is no liquid.
            let part =
                part.map(|part| if air.has_atmosphere() && body.is_astir() { claims.make_pool(part) } else { part });
            self.body_parts.extend(part.map(|part| (index, part)));
        }
        // What a joint links moves and sleeps together.
        let part_of = |body: usize| {
            let place = self.body_parts.binary_search_by_key(&body, |&(index, _)| index).ok()?;
            Some(self.body_parts[place].1)
        };
        for [one, other] in bodies.joints.pairs(bodies.all.len()) {
            if let Some((one, other)) = part_of(one).zip(part_of(other)) {
                claims.unite(one, other);
            }
        }
        claim_for_air(claims, air, solids);
        claims.spread(solids);
        if air.has_atmosphere() {
            self.chambers.claim_all(claims, sleepers, solids);
        }
        claims.find_pools();
        let awake = self.body_parts.iter().filter(|&&(index, _)| bodies.all[index].is_astir());
        claims.find_active(awake.map(|&(_, part)| part));
        claims.components.iter().map(|component| component.cells().union(component.claimed_cells()))
    }

    /// Finds the pools, and wakes those that anything may touch. They take all that flows and is awake out of the `sets`,
    /// and inherit the histories.
    pub fn divide<'a>(
        &mut self,
        sets: &mut [ParticleSet],
        (memory, air): (&mut Memory, &mut Air),
        bodies: &mut Bodies,
        surroundings: Surroundings<impl Iterator<Item = &'a Emitter> + Clone>,
    ) {
        let Surroundings { solids, gravity, .. } = surroundings;
        let claims = loop {
            _ = self.survey(sets, (&memory.sleepers, air), bodies, surroundings.clone());
            let Some(claims) = &self.claims else { return };
            let is_touched = |sleeper: &Sleeper| sleeper.tiles().any(|(tile, cells)| claims.is_active(tile, cells));
            if !memory.wake(sets, bodies, solids, is_touched) {
                break claims;
            }
        };

        self.count = claims.components.len();
        self.pools.resize_with(self.pools.len().max(self.count), Pool::default);
        let pools = &mut self.pools[..self.count];
        pools.iter_mut().zip(&claims.components).for_each(|(pool, component)| pool.reset(sets, component));
        let with_pool = |&(index, part): &(usize, usize)| Some((index, claims.pool_of_part(part)?));
        self.tap_parts.iter().filter_map(with_pool).for_each(|(index, pool)| pools[pool].taps.push(index));
        for (index, pool) in self.body_parts.iter().filter_map(with_pool) {
            deal_body(index, &bodies.all[index], pool, pools, claims, solids);
        }
        let cells_of = |pool: usize| claims.components[pool].cells().grown(MARGIN);
        for history in memory.histories.iter_mut().filter(|history| !history.is_empty()) {
            let pool_at = |cell| claims.pool_of_cell(cell).filter(|&pool| cells_of(pool).holds(cell));
            history.find_heirs(&mut self.heirs, (0..pools.len()).map(cells_of), pool_at);
            // The largest heir comes last, and takes it whole if it has nothing yet.
            for (place, &heir) in self.heirs.iter().enumerate().rev() {
                if place == 0 && pools[heir].history.is_empty() {
                    std::mem::swap(&mut pools[heir].history, history);
                } else {
                    pools[heir].history.inherit(history, cells_of(heir));
                }
            }
        }
        deal_particles(sets, pools, claims);
        pools.iter_mut().for_each(|pool| pool.is_dry &= pool.taps.is_empty());
        deal_air(air, pools, claims, bodies, solids);
        for (pool, component) in pools.iter_mut().zip(&claims.components) {
            pool.check_rest(component.speeds(), &bodies.all, solids, gravity);
        }
    }

    /// Gives the `sets` their particles back, and replaces the histories by those of the pools. Those that are `drowsy`
    /// fall asleep with their bodies, unless they were cut from one that is not.
    pub fn unite(
        &mut self,
        sets: &mut [ParticleSet],
        (Memory { histories, sleepers }, air): (&mut Memory, &mut Air),
        bodies: &mut Bodies,
        solids: &Solids,
        mut is_drowsy: impl FnMut(&mut Pool, &Bodies) -> bool,
    ) {
        let count = std::mem::take(&mut self.count);
        let pools = &mut self.pools[..count];
        let restless = &mut self.heirs;
        restless.clear();
        restless.extend(pools.iter_mut().filter_map(|pool| (!is_drowsy(pool, bodies)).then_some(pool.whole)));
        restless.sort_unstable();
        let falls_asleep = |pool: &Pool| restless.binary_search(&pool.whole).is_err();
        pools.iter_mut().for_each(|pool| gather_air(air, falls_asleep(pool), pool));
        for pool in pools.iter_mut().filter(|pool| falls_asleep(pool)) {
            let (runs, history) = (pool.sets.iter().map(|set| set.list.motions()), std::mem::take(&mut pool.history));
            if runs.clone().any(|run| !run.is_empty()) {
                sleepers.push(Sleeper::new(runs, history, Layout::of(solids)));
            }
            bodies.put_to_sleep(&pool.bodies);
            gather_particles(sets, pool);
            flowing_sets(sets).for_each(|(_, set)| set.list.asleep = set.list.len());
        }
        histories.resize_with(self.pools.len(), History::default);
        let pools = &mut self.pools[..count];
        histories[pools.len()..].iter_mut().for_each(History::clear);
        for (pool, history) in pools.iter_mut().zip(histories) {
            std::mem::swap(history, &mut pool.history);
            gather_particles(sets, pool);
        }
    }
}

/// With their places among all, even if they are empty.
fn flowing_sets(sets: &mut [ParticleSet]) -> impl Iterator<Item = (usize, &mut ParticleSet)> {
    sets.iter_mut().enumerate().filter(|(_, set)| set.material != Material::Beads)
}

/// Gives a body to the `pool` that its claim lies in. If that was cut, all its parts take the bodies' substeps, and those
/// that are near take the body.
fn deal_body(index: usize, body: &RigidBody, pool: usize, pools: &mut [Pool], claims: &Claims, solids: &Solids) {
    if !claims.components[pool].is_cut {
        pools[pool].meets_bodies = true;
        return pools[pool].bodies.push(index);
    }
    let (whole, near) = (pools[pool].whole, Layout::cells_under(body.bounds(), solids).grown(MARGIN));
    for (pool, component) in pools.iter_mut().zip(&claims.components).filter(|(pool, _)| pool.whole == whole) {
        pool.meets_bodies = true;
        pool.bodies.extend(component.cells().overlaps(near).then_some(index));
    }
}

/// The largest pool takes the world's own lists if it can, so its particles are not copied. Each pool's stay in their
/// order.
fn deal_particles(sets: &mut [ParticleSet], pools: &mut [Pool], claims: &Claims) {
    let Some((largest, others)) = pools.split_first_mut() else { return };
    // Spray is mostly at the end of a list, where the last slice left it.
    let mut in_largest =
        claims.components[1..].iter().filter_map(|each| each.first_particle).min().map(|at| at as usize);
    for (index, ParticleSet { list, .. }) in flowing_sets(sets) {
        if let Some(count) = &mut in_largest {
            let skipped = list.awake().len().min(*count);
            *count -= skipped;
            list.retain_from(list.asleep + skipped, |id, motion, tint| {
                let other = claims.pool_of_particle(motion).and_then(|pool| pool.checked_sub(1));
                other.map(|other| others[other].sets[index].list.push_motion(id, motion, tint)).is_none()
            });
        }
        largest.sets[index].list.take_awake(list);
    }
}

fn gather_particles(sets: &mut [ParticleSet], pool: &mut Pool) {
    flowing_sets(sets).for_each(|(index, set)| set.list.take_awake(&mut pool.sets[index].list));
}
