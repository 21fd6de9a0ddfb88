// Turns away the sites of a fill that are near a particle, or are pinholes between some. It follows `sources/fill.rs`.

var<storage, read> particles: array<Particle>;
var<storage, read> runs: array<u32>;

@compute @workgroup_size(256)
fn screen_fill(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= candidates.count {
        return;
    }
    let site = candidates.list[id.x].position;
    var crowded_sides = 0;
    for (var side = 0; side < 4; side++) {
        let step = vec2f(unit(side % 2) * (side / 2 * 2 - 1)) * world.spacing;
        crowded_sides += i32(is_crowded(site + step) || is_crowded(site + 2.0 * step));
    }
    // Three sides are enough, since the fourth may be a wall.
    give_verdict(id.x, crowded_sides < 3 && !is_crowded(site));
}

fn is_crowded(site: vec2f) -> bool {
    let reach = CROWDED * world.spacing;
    let first = cell_of(site - reach);
    for (var near = 0; near < 4; near++) {
        let run = runs[index_of(first + vec2(near % 2, near / 2))];
        for (var index = run_start(run); index < run_start(run) + run_length(run); index++) {
            if distance(particles[index].position, site) < reach {
                return true;
            }
        }
    }
    return false;
}
