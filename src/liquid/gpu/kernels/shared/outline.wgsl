// A shape as a run of edges: closed loops of them, or one with a radius around it. Whoever includes this defines
// `edge_at`, which gives the two ends of one.

struct Outline {
    first_edge: u32,
    edge_count: u32,
    radius: f32,
    is_closed: u32,
}

struct Nearest {
    // Negative inside.
    distance: f32,
    normal: vec2f,
}

// Where a path first meets something, as a share of the way.
struct Hit {
    share: f32,
    normal: vec2f,
}

const NO_HIT = Hit(2.0, vec2(0.0));

fn is_hit(hit: Hit) -> bool {
    return hit.share <= 1.0;
}

fn earlier(one: Hit, other: Hit) -> Hit {
    if other.share < one.share {
        return other;
    }
    return one;
}

fn nearest_on_outline(outline: Outline, point: vec2f) -> Nearest {
    var offset = vec2(1e15);
    var along = vec2(1.0, 0.0);
    var is_inside = false;
    for (var index = 0u; index < outline.edge_count; index++) {
        let edge = edge_at(outline.first_edge + index);
        let away = offset_from_edge(edge, point);
        if dot(away, away) < dot(offset, offset) {
            offset = away;
            along = edge.zw - edge.xy;
        }
        let is_left = dot(perp(edge.zw - edge.xy), point - edge.xy) > 0.0;
        is_inside = is_inside != ((edge.y > point.y) != (edge.w > point.y) && is_left == (edge.w > edge.y));
    }
    let side = select(1.0, -1.0, is_inside && outline.is_closed != 0u);
    // Loops have the inside on their left.
    let outward = normalize_or(-perp(along), vec2(0.0, 1.0));
    return Nearest(side * length(offset) - outline.radius, normalize_or(side * offset, outward));
}

fn sweep_circle(center: vec2f, radius: f32, start: vec2f, path: vec2f) -> Hit {
    let square = dot(path, path);
    let nearest = dot(center - start, path) / square;
    let miss = start + path * nearest - center;
    let inside = radius * radius - dot(miss, miss);
    if nearest <= 0.0 || inside <= 0.0 {
        return NO_HIT;
    }
    let share = max(nearest - sqrt(inside / square), 0.0);
    return Hit(share, normalize_or(start + path * share - center, -normalize(path)));
}

// Where a path comes within `radius` of an edge. One that starts there may leave, but not go deeper.
fn sweep_edge(edge: vec4f, radius: f32, start: vec2f, path: vec2f) -> Hit {
    let away = offset_from_edge(edge, start);
    let gap = length(away) - radius;
    if gap > length(path) || dot(path, away) >= 0.0 {
        return NO_HIT;
    }
    if gap <= 0.0 {
        return Hit(0.0, normalize_or(away, -normalize(path)));
    }
    let along = edge.zw - edge.xy;
    var normal = normalize_or(perp(along), vec2(0.0));
    normal *= sign(dot(normal, start - edge.xy));
    let height = dot(normal, start - edge.xy) - radius;
    let closing = -dot(normal, path);
    if height >= 0.0 && closing > height {
        let place = dot(start + path * (height / closing) - edge.xy, along);
        if place >= 0.0 && place <= dot(along, along) {
            return Hit(height / closing, normal);
        }
    }
    return earlier(sweep_circle(edge.xy, radius, start, path), sweep_circle(edge.zw, radius, start, path));
}

fn sweep_outline(outline: Outline, start: vec2f, end: vec2f, margin: f32) -> Hit {
    var first = NO_HIT;
    for (var index = 0u; index < outline.edge_count; index++) {
        first = earlier(first, sweep_edge(edge_at(outline.first_edge + index), outline.radius + margin, start, end - start));
    }
    return first;
}
