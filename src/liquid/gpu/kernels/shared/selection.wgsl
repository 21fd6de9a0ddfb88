// The particles in a shape, of one material or of all. `selections.rs` explains each field.

struct Selection {
    outline: Outline,
    low: vec2f,
    high: vec2f,
    gain: vec2f,
    impulse: vec2f,
    materials: u32,
    quota: u32,
    @size(8) takes: u32,
}

struct Selections {
    @size(16) count: u32,
    list: array<Selection>,
}

var<storage, read> selections: Selections;
var<storage, read> selection_edges: array<vec4f>;

// Each selection has a tally for each material, and then one of the particles that have asked for a share of its quota.
const TALLIES = MATERIALS + 1u;

fn edge_at(index: u32) -> vec4f {
    return selection_edges[index];
}

fn is_selected(index: u32, position: vec2f, kind: u32) -> bool {
    let selection = selections.list[index];
    return all(position >= selection.low) && all(position <= selection.high)
        && ((selection.materials >> material_of(kind)) & 1u) != 0u
        && nearest_on_outline(selection.outline, position).distance <= 0.0;
}
