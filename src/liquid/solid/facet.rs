//! Facets: the entries of the coupling matrix J, and seepage into the seams that the grid closes.

use glam::Vec2;
use wide::f32x4;

/// Cells. With less open face than this at the ends of a seam, no water can seep into it.
pub(crate) const MIN_SEAM_ENDS: f32 = 0.1;

/// Cells. A shorter seam is only the rounding of a closed outline's areas.
pub(crate) const MIN_SEAM_LENGTH: f32 = 1e-3;

/// In standard deviations of where a seam's ends lie. A load farther outside them would need great forces.
pub(crate) const MAX_SEAM_OFFSET: f32 = 4.0;

/// One body as one cell sees it.
#[derive(Clone, Copy)]
pub(crate) struct Facet {
    pub cell: usize,
    /// The area toward the body along x and y, in cells, and its moment about the body's origin. The last lane is
    /// zero. Times the body's velocity, it is the flow out of the cell.
    pub jacobian: f32x4,
    /// From the body's origin to the cell's centre, in metres.
    pub arm: Vec2,
    /// The length of the area.
    pub area: f32,
    pub is_beside_wall: bool,
    /// How much of the cell's four faces is the body's.
    pub(super) covered: f32,
    /// How much the cell is open and yet beside some other solid.
    pub(super) seam_end: f32,
}

impl Facet {
    pub fn ends_seam(&self) -> bool {
        self.seam_end > 0.0
    }
}

/// A facet in a seam, where a body lies against a wall or another body, or at the end of one.
#[derive(Clone, Copy)]
pub(crate) struct SeamFacet {
    pub cell: usize,
    /// In cells.
    pub area: f32,
    /// The direction of that, toward the body.
    pub normal: Vec2,
    pub is_beside_wall: bool,
    /// Whether its cell has no open face. If it has one, the seam ends there.
    pub is_closed: bool,
}

impl SeamFacet {
    /// Of a facet that has had no seepage added to it.
    pub(super) fn new(&Facet { cell, jacobian, area, is_beside_wall, .. }: &Facet, is_closed: bool) -> Self {
        Self { cell, area, normal: Vec2::from_slice(jacobian.as_array()) / area, is_beside_wall, is_closed }
    }
}

/// No water gets into a seam on the grid, so a cork on the floor would never rise. Real water seeps in.
/// So the area of the seam is handed to the cells at its ends, whose pressure then acts on it. They share
/// it like two people carrying a plank, which is exact when the pressure changes evenly along the seam.
pub(super) fn seep_into_seam(facets: &mut [Facet], cell: f32) {
    let ends: f32 = facets.iter().map(|facet| facet.seam_end).sum();
    if ends < MIN_SEAM_ENDS {
        return;
    }
    let exposed: f32x4 = facets.iter().map(|facet| facet.jacobian).sum();
    let [x, y, moment, _] = exposed.to_array();
    let (normal, length) = Vec2::new(x, y).normalize_and_length();
    if length < MIN_SEAM_LENGTH {
        return;
    }
    let along = |facet: &Facet| facet.arm.perp_dot(normal);
    let mean = facets.iter().map(|facet| facet.seam_end * along(facet)).sum::<f32>() / ends;
    let variance =
        facets.iter().map(|facet| facet.seam_end * (along(facet) - mean) * (along(facet) - mean)).sum::<f32>() / ends;
    let most = MAX_SEAM_OFFSET * variance.sqrt();
    // Ends that lie together cannot balance anything.
    let tilt = (moment / length - mean).clamp(-most, most) / (variance + cell * cell);
    for facet in facets {
        facet.jacobian -= exposed * (facet.seam_end / ends * (1.0 + tilt * (along(facet) - mean)));
    }
}
