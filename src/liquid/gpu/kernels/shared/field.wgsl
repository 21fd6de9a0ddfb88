// The signed distance field, read bilinearly, and the backtracking of a path to its first contact with that. It follows
// `field/sdf.rs` and `field/sweep.rs`.

// Those of the present field, and then those of the one before the last edit.
var<storage, read> field_samples: array<f32>;

const PRESENT = 0u;
const EARLIER = 1u;

// The function between four samples: base + slope·s + twist s.x s.y, with s in cells from the lowest of them.
struct Patch {
    base: f32,
    slope: vec2f,
    twist: f32,
}

// In these coordinates, samples lie on whole numbers.
fn in_field(field: FieldLayout, point: vec2f) -> vec2f {
    return clamp(point / field.cell, vec2(0.0), vec2f(field.samples)) - 0.5;
}

fn corner_at(field: FieldLayout, at: vec2f) -> vec2i {
    return clamp(vec2i(at), vec2(0), field.samples - 2);
}

fn patch_at(field: FieldLayout, corner: vec2i) -> Patch {
    let below = field.first + u32(corner.y * field.samples.x + corner.x);
    let above = below + u32(field.samples.x);
    let base = field_samples[below];
    let slope = vec2(field_samples[below + 1u], field_samples[above]) - base;
    return Patch(base, slope, (field_samples[above + 1u] - field_samples[above]) - slope.x);
}

fn patch_value(piece: Patch, s: vec2f) -> f32 {
    return piece.base + dot(piece.slope, s) + piece.twist * s.x * s.y;
}

fn patch_gradient(piece: Patch, s: vec2f) -> vec2f {
    return piece.slope + piece.twist * s.yx;
}

fn nearest_terrain(which: u32, point: vec2f) -> Nearest {
    let field = world.fields[which];
    let at = in_field(field, point);
    let corner = corner_at(field, at);
    let piece = patch_at(field, corner);
    return Nearest(patch_value(piece, at - vec2f(corner)), normalize_or(patch_gradient(piece, at - vec2f(corner)), vec2(0.0, 1.0)));
}

// Where the field along a path first falls to `margin`. One that starts below that may leave, but not go deeper. Along
// the path each patch is a quadratic, so the contact is exact.
fn sweep_terrain(which: u32, start: vec2f, end: vec2f, margin: f32) -> Hit {
    let field = world.fields[which];
    let origin = in_field(field, start);
    let path = in_field(field, end) - origin;
    let room = nearest_terrain(which, start).distance;
    if field.has_terrain == 0u || room - margin > length(path) * field.cell * field.steepness {
        return NO_HIT;
    }
    let level = min(margin, room);
    let way = vec2i(sign(path));
    var corner = corner_at(field, origin);
    var share = 0.0;
    for (var left = field.samples.x + field.samples.y; left > 0 && share < 1.0; left--) {
        // The outer patches reach to the world's edge.
        let has_next = (way != vec2(0)) & (corner + way >= vec2(0)) & (corner + way <= field.samples - 2);
        let border = vec2f(corner + max(way, vec2(0)));
        let exits = select(vec2(1.0), (border - origin) / select(vec2(1.0), path, has_next), has_next);
        let exit = min(min(exits.x, exits.y), 1.0);

        let piece = patch_at(field, corner);
        let s = origin - vec2f(corner) + path * share;
        let a = piece.twist * path.x * path.y;
        let b = dot(patch_gradient(piece, s), path);
        let c = max(patch_value(piece, s) - level, 0.0);
        let discriminant = b * b - 4.0 * a * c;
        // The first root at which it falls, in the form that keeps its digits.
        if discriminant >= 0.0 && (b < 0.0 || a < 0.0) {
            let root = sqrt(discriminant);
            let further = select((b + root) / max(-2.0 * a, 1e-30), 2.0 * c / max(root - b, 1e-30), b < 0.0);
            if share + further <= exit {
                return Hit(share + further, normalize_or(patch_gradient(piece, s + path * further), -normalize(path)));
            }
        }
        corner += way * select(unit(1), unit(0), exits.x <= exits.y);
        share = max(share, exit);
    }
    return NO_HIT;
}
