// Takes the particles that each compartment holds from its room, so that a tap stops when that is full.

// For each cell, its compartment, counted from 1.
var<storage, read> compartments: array<u32>;
var<storage, read> runs: array<u32>;
var<storage, read_write> rooms: array<atomic<i32>>;

// Most tiles lie in one compartment, and make one subtraction for it.
var<workgroup> highest: atomic<u32>;
var<workgroup> in_highest: atomic<i32>;

@compute @workgroup_size(TILE, TILE)
fn fill_compartments(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    let count = i32(run_length(runs[index_of(vec2i(id.xy))]));
    let compartment = select(0u, compartments[index_of(vec2i(id.xy))], count > 0);
    if compartment > 0u {
        atomicMax(&highest, compartment);
    }
    workgroupBarrier();
    if compartment > 0u {
        if compartment == atomicLoad(&highest) {
            atomicAdd(&in_highest, count);
        } else {
            atomicSub(&rooms[compartment], count);
        }
    }
    workgroupBarrier();
    if thread == 0u && atomicLoad(&highest) > 0u {
        atomicSub(&rooms[atomicLoad(&highest)], atomicLoad(&in_highest));
    }
}
