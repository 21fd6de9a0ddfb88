//! Particle separation: parts particles that have run together, on a scale too fine for the grid to see.

use glam::Vec2;

use crate::{
    liquid::{
        grid::layout::Layout,
        particles::{list::ParticleList, motion::Motion},
        solid::{colliders::Colliders, cut_cells::CutCells},
    },
    random::jitter,
};

/// A cell with more particles than this, half again the usual, may hold some that have run together.
pub(crate) const CLUMP: u32 = 6;

/// Spacings: how far those are jittered, which is as far apart as they should be. The grid cannot part them, since it
/// moves them all alike.
pub(crate) const JITTER: f64 = 1.0;

/// Spacings. Particles nearer than this push apart. It is under 1, so that a lattice at rest is left alone.
const MIN_DISTANCE: f32 = 0.85;

/// The share of their overlap by which each of two moves. It is under a half, so that they do not overshoot.
const RELAXATION: f32 = 0.45;

/// Spacings: the most that one moves, which keeps it from passing a neighbour.
const MAX_MOVE: f32 = 0.4;

/// As a share of the square of the least distance: a push that is too slight to be worth a collision test.
const NEGLIGIBLE_PUSH: f32 = 1e-3;

/// How many particles of three cells in a row are looked at, where twelve are usual. It bounds the work in a crush.
const MAX_NEIGHBOURS: usize = 32;

/// A cell with a larger volume fraction than this is clear of the world's edges.
const CLEAR_VOLUME_FRACTION: f32 = 0.99;

/// Jitters the particles past the first few in each cell, and adds all to the `counts` of their cells. The `seed` should
/// differ from one call to the next.
pub(super) fn jitter_clumps(
    particles: &mut ParticleList,
    counts: &mut [u32],
    layout: Layout,
    colliders: &mut Colliders,
    seed: u32,
) {
    let locator = layout.locator();
    let (motions, ids) = particles.motions_and_ids();
    for (motion, id) in motions.iter_mut().zip(ids) {
        if counts[locator.locate(*motion).cell] >= CLUMP {
            let to = motion.position() + jitter(id ^ seed.rotate_left(16)) * JITTER * colliders.solids.spacing;
            *motion = Motion::new(colliders.nudge(motion.position(), to), motion.velocity());
        }
        counts[locator.locate(*motion).cell] += 1;
    }
}

/// Pushes apart the particles of a viscous liquid. A smooth flow squeezes them into files with gaps between. Eddies break
/// those up in water; in honey they would last, and show as a ragged surface.
///
/// `sorted` are the positions of `moved`, in the order of their cells, and `ends` holds the end of each cell's run.
pub(super) fn separate(
    sorted: &[[f32; 2]],
    ends: &[u32],
    moved: &mut [Motion],
    layout: Layout,
    cut_cells: &CutCells,
    colliders: &mut Colliders,
) {
    let (locator, spacing) = (layout.locator(), colliders.solids.spacing as f32);
    let near = MIN_DISTANCE * spacing;
    for motion in moved {
        let (position, cell) = (Vec2::from(motion.position), locator.locate(*motion).cell);
        let mut push = Vec2::ZERO;
        for middle in [cell - layout.stride, cell, cell + layout.stride] {
            let run = ends[middle.saturating_sub(2)] as usize..ends[middle + 1] as usize;
            for other in sorted[run].iter().take(MAX_NEIGHBOURS) {
                let away = position - Vec2::from(*other);
                if away.length_squared() < near * near {
                    push += away.normalize_or_zero() * near - away;
                }
            }
        }
        if push.length_squared() > NEGLIGIBLE_PUSH * near * near {
            let to = (position + (push * RELAXATION).clamp_length_max(MAX_MOVE * spacing)).as_dvec2();
            let is_clear = cut_cells.volume_fraction[cell] > CLEAR_VOLUME_FRACTION
                && cut_cells.clearance[cell] > spacing
                && colliders.tiles.is_empty();
            motion.position = if is_clear { to } else { colliders.nudge(motion.position(), to) }.as_vec2().into();
        }
    }
}
