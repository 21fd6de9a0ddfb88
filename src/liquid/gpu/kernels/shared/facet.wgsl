// Facets: the entries of the coupling matrix J. It follows `solid/facet.rs`. A workgroup of 256 takes those of one body.

struct Facet {
    // The area toward the body, and its moment. It is zero once the cell is known not to be liquid.
    jacobian: vec3f,
    area: f32,
    cell: vec2i,
    // From the body's origin to the cell's centre.
    arm: vec2f,
    seam_end: f32,
    is_beside_wall: u32,
    // What was added to the cell's diagonal for the preconditioner's sake.
    preconditioning: f32,
}

// What a slice reports of a body that moves. `coupling.rs` explains each field.
struct Coupling {
    gain: vec3f,
    facet_count: atomic<u32>,
    impulse: vec3f,
    wet_facets: f32,
    full_buoyancy: vec3f,
    lift: f32,
    areas: vec4f,
    lead: vec3f,
    beside_walls: f32,
}

var<storage, read_write> facets: array<Facet>;
var<storage, read_write> couplings: array<Coupling>;

// The places in `facets` from which and up to which a body's lie.
fn facets_of(body: u32) -> vec2u {
    return bodies[body].first_facet + vec2(0u, min(atomicLoad(&couplings[body].facet_count), bodies[body].facet_room));
}
