// Particles that the host offers. A kernel screens them, and `admit` then adds those that have room.

struct Candidates {
    count: u32,
    // Whether none is to be added if not all that have room fit within the limit.
    is_all_or_nothing: u32,
    @align(32) list: array<Particle>,
}

var<storage, read_write> candidates: Candidates;

fn give_verdict(index: u32, has_room: bool) {
    if has_room {
        atomicAdd(&population.with_room, 1u);
    } else {
        candidates.list[index].kind |= IS_GONE;
    }
}
