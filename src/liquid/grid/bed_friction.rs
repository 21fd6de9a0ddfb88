//! Bed friction: a drag on liquid that bears weight. It stands in for the walls of a real tank that face the viewer.
//! Without it a pool would slosh for many minutes; a splash does not notice it.

/// As a share of gravity: the drag on fast liquid.
pub(crate) const BED_FRICTION: f32 = 0.035;

/// As a share of the wave speed, √(gravity × the world's longer side): the speed below which the drag falls with the
/// speed, so that it never turns the flow back.
const LINEAR_DRAG_SPEED: f32 = 0.15;

/// The largest share of its velocity that the drag takes in one substep, however long that is.
const MAX_DRAG: f32 = 0.5;

/// Cells of water. Liquid with less than this above it is falling or at the surface, and feels no drag.
pub(crate) const MIN_LOAD: f32 = 0.1;

/// The share of its velocity that liquid loses in a substep in which gravity adds `gravity_step`.
pub(super) fn drag(gravity_step: f32, max_speed: f32, wave_speed: f32) -> f32 {
    (BED_FRICTION * gravity_step / (max_speed + LINEAR_DRAG_SPEED * wave_speed + f32::MIN_POSITIVE)).min(MAX_DRAG)
}
