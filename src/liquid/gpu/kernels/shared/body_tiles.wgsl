// The bodies' outlines, and the broad phase that finds those near a place.

// In each body's own frame.
var<storage, read> edges: array<vec4f>;
// For each tile, where its list starts in this same buffer, then where the last one ends, and then the lists.
var<storage, read> body_tiles: array<u32>;

fn edge_at(index: u32) -> vec4f {
    return edges[index];
}

fn outline_of(body: u32) -> Outline {
    return Outline(bodies[body].first_edge, bodies[body].edge_count, bodies[body].radius, bodies[body].is_closed);
}

// The places in `body_tiles` from which and up to which a tile's bodies are listed.
fn list_of(tile: vec2i) -> vec2u {
    return vec2(body_tiles[tile_index(tile)], body_tiles[tile_index(tile) + 1u]);
}

// Walks through the lists of the tiles under a path. A body that is in several comes up only in the first.
struct Walk {
    low: vec2i,
    high: vec2i,
    tile: vec2i,
    list: vec2u,
    body: u32,
}

fn candidates_along(start: vec2f, end: vec2f) -> Walk {
    let low = tile_of(cell_of(min(start, end)));
    return Walk(low, tile_of(cell_of(max(start, end))), low, list_of(low), 0u);
}

// Puts the next one in `body`, and returns whether there is one.
fn next(walk: ptr<function, Walk>) -> bool {
    while next_entry(walk) {
        let packed = bodies[(*walk).body].first_tile;
        if all((*walk).tile == max((*walk).low, vec2i(vec2(packed & 0xffffu, packed >> 16u)))) {
            return true;
        }
    }
    return false;
}

fn next_entry(walk: ptr<function, Walk>) -> bool {
    while (*walk).list.x == (*walk).list.y {
        let tile = (*walk).tile;
        if all(tile == (*walk).high) {
            return false;
        }
        (*walk).tile = select(tile + unit(0), vec2((*walk).low.x, tile.y + 1), tile.x == (*walk).high.x);
        (*walk).list = list_of((*walk).tile);
    }
    (*walk).body = body_tiles[(*walk).list.x];
    (*walk).list.x++;
    return true;
}

// Whether a path in a body's own frame stays more than `margin` outside its bounding circle.
fn passes_by(body: u32, start: vec2f, end: vec2f, margin: f32) -> bool {
    return length(offset_from_edge(vec4(start, end), vec2(0.0))) > bodies[body].reach + margin;
}
