//! Parts the particles of a thick liquid that have been pressed together.
//!
//! A smooth flow squeezes them into files with gaps between, too fine for the grid to see. Eddies break
//! those up in water. In honey they would last, and show as a ragged surface.

use glam::Vec2;

use super::{plane::Layout, walls::Walls};
use crate::liquid::{particles::Motion, space::Space};

/// Particles nearer than this push apart, in spacings.
const NEAR: f32 = 0.85;

/// The share of their overlap by which each moves, and the most that one does, in spacings.
const STEP: (f32, f32) = (0.45, 0.4);

/// How many particles of three cells in a row are looked at. It bounds the work in a crush.
const MOST: usize = 32;

/// `sorted` are the positions of `moved`, in the order of their cells, and `ends` holds the end of each cell's run.
pub(super) fn spread(
    sorted: &[[f32; 2]],
    ends: &[u32],
    moved: &mut [Motion],
    layout: Layout,
    walls: &Walls,
    space: &mut Space,
) {
    let (locator, spacing) = (layout.locator(), space.solids.spacing as f32);
    let near = NEAR * spacing;
    for motion in moved {
        let (position, cell) = (Vec2::from(motion.position), locator.place(*motion).cell);
        let mut push = Vec2::ZERO;
        for middle in [cell - layout.stride, cell, cell + layout.stride] {
            let run = ends[middle.saturating_sub(2)] as usize..ends[middle + 1] as usize;
            for other in sorted[run].iter().take(MOST) {
                let away = position - Vec2::from(*other);
                if away.length_squared() < near * near {
                    push += away.normalize_or_zero() * near - away;
                }
            }
        }
        if push.length_squared() > 1e-3 * near * near {
            let to = (position + (push * STEP.0).clamp_length_max(STEP.1 * spacing)).as_dvec2();
            let is_clear = walls.revision == space.solids.revision()
                && walls.share[cell] > 0.99
                && walls.freedom[cell] > spacing
                && space.tiles.is_empty();
            motion.position = if is_clear { to } else { space.nudge(motion.position(), to) }.as_vec2().into();
        }
    }
}
