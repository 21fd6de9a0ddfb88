//! Deals the air out to the pools before a slice, and gathers it again. What no pool is dealt stays as it is.

use super::{claims::Claims, pool::Pool};
use crate::{
    bodies::Bodies,
    liquid::{
        air::{
            pockets::first_cell,
            state::{Air, seed_cell},
        },
        grid::rect::Rect,
    },
    solids::Solids,
};

/// Makes a pool wherever air is awake. A pocket that an edit touches is in the pool of that edit.
pub(super) fn claim_for_air(claims: &mut Claims, air: &Air, solids: &Solids) {
    let claim_cell = |claims: &mut Claims, cell| claims.claim_for_air(Rect::between(cell, cell), solids);
    for &edit in &air.edits {
        let part = claims.claim_for_air(edit, solids);
        for (_, runs) in air.pockets.iter().filter(|(_, runs)| runs.iter().any(|run| run.rect().overlaps(edit))) {
            let own = claim_cell(claims, first_cell(runs));
            claims.unite(part, own);
        }
    }
    let awake =
        air.pockets.iter().filter(|(pocket, _)| pocket.rest_seconds.is_some()).map(|(_, runs)| first_cell(runs));
    for cell in awake.chain(air.seeds.iter().map(|seed| seed_cell(seed, solids))) {
        claim_cell(claims, cell);
    }
}

/// The pools must have their bodies and their histories.
pub(super) fn deal_air(air: &mut Air, pools: &mut [Pool], claims: &Claims, bodies: &mut Bodies, solids: &Solids) {
    if !air.has_atmosphere() {
        return;
    }
    for edit in air.edits.drain(..) {
        claims.pool_of_cell(edit.start).into_iter().for_each(|pool| pools[pool].air.edits.push(edit));
    }
    for seed in air.seeds.drain(..) {
        claims.pool_of_cell(seed_cell(&seed, solids)).into_iter().for_each(|pool| pools[pool].air.seeds.push(seed));
    }
    air.pockets.retain(|pocket, runs| {
        let pool = claims.pool_of_cell(first_cell(runs));
        pool.map(|pool| pools[pool].air.pockets.push(pocket, runs.iter().copied())).is_none()
    });
    for (pool, component) in pools.iter_mut().zip(&claims.components) {
        let Air { atmosphere, pockets, seeds, edits } = &mut pool.air;
        *atmosphere = air.atmosphere;
        if pockets.len() + seeds.len() + pool.bodies.len() > 0 || !component.is_spray() {
            pool.air_cells = component.claimed_cells();
        }
        if !edits.is_empty() {
            pool.history.rest_seconds = 0.0;
        } else if pool.is_dry {
            // With no liquid it has no history.
            let rests = pockets.iter().map(|(pocket, _)| pocket.rest_seconds.unwrap_or(0.0));
            pool.history.rest_seconds = rests.reduce(f32::min).unwrap_or(0.0);
        }
        bodies.wake_wet(&pool.bodies);
    }
}

pub(super) fn gather_air(air: &mut Air, falls_asleep: bool, pool: &mut Pool) {
    for (mut pocket, runs) in pool.air.pockets.iter() {
        pocket.rest_seconds = (!falls_asleep).then_some(pool.history.rest_seconds);
        air.pockets.push(pocket, runs.iter().copied());
    }
    pool.air.pockets.clear();
    pool.air.edits.clear();
    air.seeds.append(&mut pool.air.seeds);
}
