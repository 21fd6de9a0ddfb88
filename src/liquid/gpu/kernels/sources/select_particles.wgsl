// Tallies the particles in each selection, and removes those that it takes. It serves drains, removals and sensors.

// 1 if this is the last substep of its slice. Only then does a selection with a quota act.
var<uniform> argument: u32;
var<storage, read_write> unsorted: array<Particle>;
var<storage, read_write> tallies: array<atomic<u32>>;

@compute @workgroup_size(256)
fn select_particles(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= unsorted_count() {
        return;
    }
    let position = unsorted[id.x].position;
    var kind = unsorted[id.x].kind;
    for (var index = 0u; index < selections.count && (kind & IS_GONE) == 0u; index++) {
        if is_selected(index, position, kind) && is_within_quota(index) {
            atomicAdd(&tallies[index * TALLIES + material_of(kind)], 1u);
            if selections.list[index].takes != 0u {
                kind |= IS_GONE;
                unsorted[id.x].kind = kind;
            }
        }
    }
}

fn is_within_quota(index: u32) -> bool {
    let quota = selections.list[index].quota;
    return quota == NO_QUOTA || (argument == 1u && atomicAdd(&tallies[index * TALLIES + MATERIALS], 1u) < quota);
}
