// The exponential blur of `raster/blur.rs` along one axis, which is the argument: a recursive filter there and back.
//
// Each line is cut into segments. The filter is linear, so a segment leaves `kept × before + added` of what comes into
// it. A thread finds those two for its own, works out from the others' what comes in, and then runs the filter.

var<uniform> argument: u32;
var<storage, read_write> surroundings: array<vec4f>;

const SEGMENTS = 32;

struct Response {
    kept: vec4f,
    added: vec4f,
}

var<workgroup> responses: array<array<Response, SEGMENTS>, LINES>;

@compute @workgroup_size(LINES, SEGMENTS)
fn blur_surroundings(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_id) thread: vec3u) {
    let along = unit(i32(argument));
    let start = (1 - along) * i32(id.x);
    let count = select(0, dot(along, shot.texels.size), has_texel(start));
    let span = (count + SEGMENTS - 1) / SEGMENTS;
    let segment = i32(thread.y);
    let ends = min(vec2(segment, segment + 1) * span, vec2(count));
    let reach = vec2(NEAR_REACH, shot.far_reach).xxyy;
    let decay = reach / (reach + 1.0);

    for (var way = 1; way >= -1; way -= 2) {
        let first = select(ends.y - 1, ends.x, way > 0);
        // The line's own first texel has nothing before it.
        let edge = select(count - 1, 0, way > 0);
        var own = Response(vec4(1.0), vec4(0.0));
        for (var taken = 0; taken < ends.y - ends.x; taken++) {
            let at = first + way * taken;
            let kept = decay * f32(at != edge);
            let value = surroundings[texel_index(start + along * at)];
            own = Response(own.kept * kept, own.added * kept + value * (1.0 - kept));
        }
        responses[thread.x][segment] = own;
        workgroupBarrier();
        var last = vec4(0.0);
        for (var other = select(SEGMENTS - 1, 0, way > 0); other != segment; other += way) {
            last = last * responses[thread.x][other].kept + responses[thread.x][other].added;
        }
        workgroupBarrier();
        for (var taken = 0; taken < ends.y - ends.x; taken++) {
            let at = first + way * taken;
            let kept = decay * f32(at != edge);
            last = last * kept + surroundings[texel_index(start + along * at)] * (1.0 - kept);
            surroundings[texel_index(start + along * at)] = last;
        }
    }
}
