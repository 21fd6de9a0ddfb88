//! Moving bodies, in a colour that tells how heavy they are and with a grain that shows them turn.

use glam::{Vec2, vec2};
use wide::{f32x4, u32x4};

use super::{
    bitmap::Bitmap,
    frame::{Frame, MovingBody},
    projection::Projection,
};
use crate::{
    geometry::Silhouette,
    lanes::{LANES, round_to_u32, saturate},
};

/// The colour of dynamic bodies up to each density, in kg/m³: foam, wood, hardwood, stone and steel.
const COLOUR_BY_DENSITY: [(f64, [f32; 3]); 5] = [
    (250.0, [1.0, 0.88, 0.36]),
    (650.0, [0.90, 0.65, 0.38]),
    (1000.0, [0.80, 0.36, 0.29]),
    (5000.0, [0.62, 0.64, 0.66]),
    (f64::INFINITY, [0.47, 0.53, 0.68]),
];
const KINEMATIC: [f32; 3] = [0.72, 0.58, 1.0];

/// The width of the dark rim, as a share of the picture's longer side. It parts bodies that touch.
const RIM: f32 = 0.0022;

/// The radius of a pin's axle, as a share of the picture's longer side. It still shows on a phone.
const AXLE: f32 = 0.008;

pub(super) fn paint(
    bitmap: &mut Bitmap,
    projection: Projection,
    frame: &Frame,
    body: &MovingBody,
    silhouette: &mut Silhouette,
) {
    let by_density = COLOUR_BY_DENSITY.iter().find(|(most, _)| body.density <= *most).filter(|_| body.is_dynamic != 0);
    let colour = by_density.map_or(KINEMATIC, |&(_, colour)| colour);
    let longer = bitmap.size[0].max(bitmap.size[1]) as f32;
    let pose = projection.outline(frame, body, silhouette);
    let (center, axle) = (projection.point(pose.position).as_vec2(), projection.point(body.pivot.into()).as_vec2());
    let thickness = body.thickness as f32 * projection.per_metre.x;
    // The thinnest plate still shows as a hairline.
    let (swell, rim) = ((0.5 - thickness / 2.0).max(0.0), (RIM * longer).min(thickness / 5.0));
    let across_grain = vec2(pose.rotation.y as f32, pose.rotation.x as f32);
    let per_height = (body.bounding_radius as f32 * projection.per_metre.x).max(1.0).recip();

    let [columns, rows] = silhouette.extent(1.0, bitmap.size);
    for row in rows {
        let distances = silhouette.row(row, columns.start, columns.len().div_ceil(4), rim + 2.0);
        for (column, distance) in columns.clone().step_by(4).zip(distances) {
            if distance.simd_gt(f32x4::ONE).all() {
                continue;
            }
            let from = |point: Vec2| (LANES + (column as f32 - point.x), row as f32 - point.y);

            let (right, down) = from(center);
            let lower_half = saturate(right * across_grain.x + down * across_grain.y + 0.5);
            let mut light =
                (0.95 - 0.07 * down * per_height - 0.09 * lower_half) * (1.0 - 0.38 * saturate(distance + rim + 0.5));
            if body.is_pinned != 0 {
                let (right, down) = from(axle);
                light *= 1.0 - 0.75 * saturate(AXLE * longer - (right * right + down * down).sqrt());
            }
            let [red, green, blue] = colour.map(|channel| round_to_u32(saturate(light * channel) * 255.0));
            bitmap.blend(
                column,
                row,
                red | green << 8u32 | blue << 16u32 | u32x4::splat(0xff00_0000),
                0.5 + swell - distance,
            );
        }
    }
}
