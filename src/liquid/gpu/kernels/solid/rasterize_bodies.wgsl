// Cuts the moving bodies into the face fractions, and lists their facets. It follows `solid/body_raster.rs`.

var<uniform> slips: array<vec3f, SHAPES>;
var<storage, read> uncovered: array<vec2u>;
var<storage, read_write> grid: array<Cell>;

// What is left of a cell as one body after another takes its share.
struct Cut {
    open: vec4f,
    volumes: vec2f,
}

@compute @workgroup_size(TILE, TILE)
fn rasterize_bodies(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) tile: vec3u) {
    let list = list_of(vec2i(tile.xy));
    if list.x == list.y || bodies[body_tiles[list.x]].moves == 0u {
        return;
    }
    let cell = vec2i(id.xy);
    let right = uncovered[index_of(cell + unit(0))];
    let above = uncovered[index_of(cell + unit(1))];
    let own = uncovered[index_of(cell)];
    let whole = Cut(vec4(unpack2x16unorm(own.x), unpack2x16unorm(right.x).x, unpack2x16unorm(above.x).y), unpack2x16unorm(own.y));
    let volumes = vec4(whole.volumes.xx, unpack2x16unorm(right.y).x, unpack2x16unorm(above.y).x);
    let least = select(vec4(MIN_FACE_FRACTION), vec4(MIN_GAP_FRACTION), volumes < vec4(BESIDE_WALL));

    // Only an open cell has facets, and that is known after the first pass.
    var left = whole;
    var openness = 0.0;
    for (var passes = 0; passes < 2; passes++) {
        left = whole;
        for (var place = list.x; place < list.y && bodies[body_tiles[place]].moves != 0u; place++) {
            let before = left.open;
            left = cover(body_tiles[place], cell, left, whole, least);
            if passes == 1 {
                add_facet(body_tiles[place], cell, before - left.open, openness, whole.volumes.x < BESIDE_WALL);
            }
        }
        openness = total(left.open);
        if openness == 0.0 || all(left.open == whole.open) {
            break;
        }
    }
    grid[index_of(cell)].face_fractions = pack2x16unorm(left.open.xy);
    grid[index_of(cell)].volumes = pack2x16unorm(left.volumes);
}

// How deep in a body a cell's centre is, with its thickening, in cells.
fn depth_in(body: u32, cell: vec2i) -> f32 {
    let local = to_local(bodies[body].previous_pose, center_of(cell));
    return (bodies[body].thickening - nearest_on_outline(outline_of(body), local).distance) * world.per_metre;
}

// The share of a tent kernel, one cell in radius, that lies within a `depth`.
fn tent_integral(depth: vec2f) -> vec2f {
    let x = clamp(depth, vec2(-1.0), vec2(1.0));
    return 0.5 + x * (1.0 - 0.5 * abs(x));
}

fn cover(body: u32, cell: vec2i, before: Cut, whole: Cut, least: vec4f) -> Cut {
    let depth = depth_in(body, cell);
    if depth < -INFLUENCE {
        return before;
    }
    var face_depths = vec4(depth);
    for (var side = 0; side < 4 && depth < INFLUENCE; side++) {
        face_depths = with_side(face_depths, side, 0.5 * (depth + max(depth_in(body, neighbour(cell, side)), -INFLUENCE)));
    }
    let left = before.open - saturate(face_depths + 0.5) * whole.open;
    let open = select(left, vec4(0.0), (left < before.open) & (left < least));
    return Cut(open, saturate(before.volumes - whole.volumes * tent_integral(depth - vec2(0.0, PACKING_MARGIN))));
}

fn add_facet(index: u32, cell: vec2i, covered: vec4f, openness: f32, is_beside_wall: bool) {
    let area = covered.zw - covered.xy;
    if all(area == vec2(0.0)) {
        return;
    }
    let body = bodies[index];
    let arm = center_of(cell) - body.origin;
    // All pressure on a disc acts through its middle.
    let lever = select(arm, body.previous_pose.position - body.origin, body.is_ball != 0u);
    let jacobian = vec3(area, dot(perp(lever), area));
    let seam_end = openness * saturate(UNCUT - openness - total(covered));
    let place = atomicAdd(&couplings[index].facet_count, 1u);
    if place < body.facet_room {
        facets[body.first_facet + place] = Facet(jacobian, length(area), cell, arm, seam_end, u32(is_beside_wall), 0.0);
    }
    // Until the cells are classified, this holds the flow out of the cell that bodies make.
    if grid[index_of(cell)].density > 0.0 {
        grid[index_of(cell)].coefficient.x += dot(jacobian, body.solve_velocity + slips[body.slot] - body.absorbed);
    }
}
