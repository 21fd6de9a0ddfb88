//! What the GPU engine lacks. It is refused by name.

use std::fmt::Display;

use glam::DVec2;

use super::uniforms::padded_cells;
use crate::{
    Error, ErrorKind, Material, Properties, limits, liquid::grid::layout::Layout, scene::Path,
    solids::SPACINGS_PER_CELL,
};

/// Pascal seconds: twice oil's. A thicker liquid coils and hangs, which takes the CPU's solve for stress.
const MAX_VISCOSITY: f64 = 1.0;

/// ν Δt / Δx² in a whole slice. Viscosity takes six dispatches for each unit of it.
const MAX_DIFFUSION: f64 = 8.0;

pub(crate) fn unsupported(path: impl Display, what: impl Display) -> Error {
    Error::of_kind(ErrorKind::Unsupported, path, format_args!("the GPU engine has no {what}"))
}

/// Refuses a material of this `name` that is not a runny liquid.
pub(crate) fn check_material(
    material: Material,
    name: &str,
    properties: &Properties,
    spacing: f64,
    path: Path,
) -> Result<(), Error> {
    let cell = SPACINGS_PER_CELL * spacing;
    let most = MAX_VISCOSITY.min(MAX_DIFFUSION * properties.density * cell * cell / limits::SLICE);
    if material == Material::Beads {
        Err(unsupported(path, "beads"))
    } else if properties.is_granular() {
        Err(unsupported(path, format_args!("granular materials, and {name:?} has friction")))
    } else if properties.viscosity > most {
        let (most, viscosity) = (most as f32, properties.viscosity);
        Err(unsupported(path, format_args!("viscosity over {most} Pa·s at this spacing, and {name:?} has {viscosity}")))
    } else {
        Ok(())
    }
}

/// Refuses a world whose grid would not fit into buffers of the default size.
pub(crate) fn check_cells(size: DVec2, spacing: f64, path: Path) -> Result<(), Error> {
    let cells: usize = padded_cells(Layout::new(size, SPACINGS_PER_CELL * spacing)).iter().product();
    if cells > limits::GPU_CELLS {
        let most = limits::GPU_CELLS;
        return Err(Error::limit(path, format_args!("must give at most {most} grid cells on the GPU, got {cells}")));
    }
    Ok(())
}
