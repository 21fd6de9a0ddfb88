// A particle. `particles` holds them in the order of their cells. What moves, adds or removes any writes `unsorted`, and
// a sort then puts that back.

struct Particle {
    position: vec2f,
    velocity: vec2f,
    id: u32,
    // The index of its material, and the flags below.
    kind: u32,
    // Its tint over MAX_ABSORPTION, as four unorm16.
    dye: vec2u,
}

// It has been removed, and the next sort leaves it out.
const IS_GONE = 0x100u;
// The same, for want of room. The sort counts those.
const IS_CRUSHED = IS_GONE | 0x400u;
// Its cell has more particles than CLUMP, and it is one of the last.
const IS_SURPLUS = 0x200u;

fn material_of(kind: u32) -> u32 {
    return kind & 0xffu;
}

fn tint_of(dye: vec2u) -> vec4f {
    return vec4(unpack2x16unorm(dye.x), unpack2x16unorm(dye.y)) * MAX_ABSORPTION;
}

fn dye_of(tint: vec4f) -> vec2u {
    return vec2(pack2x16unorm(tint.xy / MAX_ABSORPTION), pack2x16unorm(tint.zw / MAX_ABSORPTION));
}

// A cell's run of `particles` is one word: its start, and in the high bits its length, as far as those go.
const RUN_START_BITS = 22u;

fn pack_run(start: u32, count: u32) -> u32 {
    return select(0u, start | (min(count, 0xffffffffu >> RUN_START_BITS) << RUN_START_BITS), count > 0u);
}

fn run_start(run: u32) -> u32 {
    return run & ((1u << RUN_START_BITS) - 1u);
}

fn run_length(run: u32) -> u32 {
    return run >> RUN_START_BITS;
}

// A point in the square from −1 to 1, as in `random.rs`.
fn jitter(seed: u32) -> vec2f {
    var bits = (seed + 1u) * 0x9e3779b9u;
    bits = (bits ^ (bits >> 15u)) * 0x85ebca6bu;
    bits = (bits ^ (bits >> 15u)) * 0x85ebca6bu;
    bits ^= bits >> 16u;
    return vec2f(vec2(bits & 0xffffu, bits >> 16u)) / 32767.5 - 1.0;
}
