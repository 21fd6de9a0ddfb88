//! Particle to grid for material properties: each cell gets their mean by volume.
//!
//! The commonest material is the background, so only the particles of the others are scattered.

use wide::f32x4;

use crate::{
    lanes::saturate,
    liquid::{
        grid::{
            cell_material::CellMaterial,
            layout::{Layout, PARTICLES_PER_CELL},
            mac_grid::MacGrid,
            plane::Plane,
        },
        particles::motion::Motion,
    },
};

/// The weight of a cell's neighbours in its mixture. It is so small that it matters only if the cell is empty.
const NEIGHBOUR_WEIGHT: f32 = 1e-3;

/// As a share of the background's value. Less than this is what rounding leaves where the background is taken out.
const ROUNDING: f32 = 1e-4;

/// Sets the grid's `materials`, whose density must be that of these `lists`. `volume` is scratch, which must be zero
/// outside the active quads and is left so.
pub(crate) fn materials_to_grid<'a>(
    lists: impl Iterator<Item = (&'a [Motion], CellMaterial<f32>)> + Clone,
    grid: &mut MacGrid,
    volume: &mut Plane,
) {
    let commonest = lists.clone().enumerate().max_by_key(|(_, (particles, _))| particles.len());
    grid.damping = commonest.map_or(0.0, |(_, (_, material))| material.damping);
    let is_mixed = lists.clone().any(|(_, material)| !material.is_plain_water() || material.damping != grid.damping);
    let Some((commonest, (_, background))) = commonest.filter(|_| is_mixed) else {
        grid.materials.set_aside();
        return;
    };
    let values = |mut material: CellMaterial<f32>| material.each_mut().map(|value| *value);
    let (background, layout) = (values(background), grid.layout);
    let mut planes = grid.materials.need(|| CellMaterial::new(layout)).each_mut();
    planes.iter_mut().zip(background).for_each(|(plane, value)| plane.fill(&grid.active, value));

    for (_, (particles, material)) in lists.enumerate().filter(|&(index, _)| index != commonest) {
        volume.clear(&grid.active);
        scatter_volume(particles, layout, volume);
        let own = values(material);
        for quad in &grid.active {
            let smoothed = |plane: &Plane| plane.at(quad) + NEIGHBOUR_WEIGHT * plane.neighbour_sum(quad);
            let volume = smoothed(volume);
            if volume.simd_gt(f32x4::ZERO).any() {
                let fraction = saturate(volume / smoothed(&grid.density).fast_max(f32x4::splat(1e-20)));
                for (index, plane) in planes.iter_mut().enumerate() {
                    let mixed = plane.at(quad) + fraction * (own[index] - background[index]);
                    plane.set(quad, mixed & mixed.simd_gt(f32x4::splat(ROUNDING * background[index])));
                }
            }
        }
    }
}

fn scatter_volume(particles: &[Motion], layout: Layout, volume: &mut Plane) {
    let locator = layout.locator();
    for &particle in particles {
        let at = locator.locate(particle);
        let [_, _, x, y] = at.offsets.to_array();
        let weights = f32x4::new([1.0 - x, x, 1.0 - x, x]) * f32x4::new([1.0 - y, 1.0 - y, y, y]);
        volume.add_square(at.center, weights * PARTICLES_PER_CELL.recip());
    }
}
