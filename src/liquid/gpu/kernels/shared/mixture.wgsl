// The materials' mean in each cell. While there is only one, the plane is absent.

var<storage, read> mixtures: array<CellMaterial>;

fn material_at(cell: vec2i) -> CellMaterial {
    if has(IS_MIXED) {
        return mixtures[index_of(cell)];
    }
    return substep.materials[substep.first_material].in_cell;
}

fn viscosity_of(material: CellMaterial) -> f32 {
    return material.viscosity_root * material.viscosity_root * material.viscosity_root;
}

// The relative density on the face before a cell. That of a tile which has never been in the band is zero.
fn face_density(axis: i32, cell: vec2i) -> f32 {
    return max(0.5 * (material_at(cell - unit(axis)).relative_density + material_at(cell).relative_density), 1e-3);
}
