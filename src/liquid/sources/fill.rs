//! Fills: seeds particles in a shape, wherever there is room.
//!
//! All fills share one lattice, with a site in the middle of every `spacing` square of the world. So
//! shapes that abut leave no seam, and shapes that overlap fill nothing twice.

use std::ops::Range;

use glam::{DVec2, dvec2};

use crate::{
    Error, Liquid,
    geometry::{Aabb, Region},
    limits,
    liquid::{grid::sparse::SparseGrid, particles::set::Particles, solid::colliders::Colliders},
    scene::Path,
    solids::Solids,
    tint::tint,
};

/// Spacings. A site this near to a particle is taken. It is under 1, so that its neighbours on the lattice are not.
pub(crate) const CROWDED: f64 = 0.95;

/// Sites count as this far up and to the right, in spacings, so that those exactly on an outline fall
/// to one side whatever the rounding.
const TIE_BREAK: f64 = 1e-6;

/// Fills each of `liquids` in turn, or none of them if that would pass a limit, or leave more than at `most` so many
/// particles. The `regions` are their shapes.
pub(crate) fn fill(
    (particles, most): (&mut Particles, usize),
    liquids: &[Liquid],
    regions: &[Region],
    colliders: &mut Colliders,
    path: Path,
) -> Result<(), Error> {
    let plan = free_sites(regions, (particles, most), colliders, path)?;
    let mut added = [0; limits::MATERIALS];
    for ((liquid, region), sites) in liquids.iter().zip(regions).zip(&plan) {
        let (index, dyed) = (liquid.material.index(), liquid.color.is_some() || region.has_colors());
        added[index] += sites.count();
        particles.sets[index].list.reserve(added[index], dyed, path)?;
    }
    for ((liquid, region), sites) in liquids.iter().zip(regions).zip(plan) {
        for position in sites.positions(colliders.solids.spacing) {
            let color = liquid.color.or_else(|| region.color(position));
            particles.spawn(liquid.material, position, liquid.velocity, color.map(tint));
        }
    }
    Ok(())
}

/// The sites of one fill, as runs: a row and a range of columns.
#[derive(Default)]
struct Sites(Vec<(usize, Range<usize>)>);

impl Sites {
    fn push(&mut self, column: usize, row: usize) {
        match self.0.last_mut() {
            Some((last_row, columns)) if *last_row == row && columns.end == column => columns.end += 1,
            _ => self.0.push((row, column..column + 1)),
        }
    }

    fn count(&self) -> usize {
        self.0.iter().map(|(_, columns)| columns.len()).sum()
    }

    fn positions(&self, spacing: f64) -> impl Iterator<Item = DVec2> + '_ {
        self.0.iter().flat_map(move |(row, columns)| columns.clone().map(move |column| site(column, *row, spacing)))
    }
}

fn site(column: usize, row: usize, spacing: f64) -> DVec2 {
    (dvec2(column as f64, row as f64) + 0.5) * spacing
}

/// The indices, along `axis`, of the sites in the world from `low` up to `high`.
fn between(low: f64, high: f64, axis: usize, solids: &Solids) -> Range<usize> {
    let first_from = |edge: f64| (edge.min(solids.size[axis]) / solids.spacing - 0.5 - TIE_BREAK).ceil() as usize;
    first_from(low)..first_from(high)
}

/// The free sites of each of `regions`, given the `particles` that are there already.
fn free_sites(
    regions: &[Region],
    (particles, most): (&Particles, usize),
    colliders: &mut Colliders,
    path: Path,
) -> Result<Vec<Sites>, Error> {
    let (solids, mut count) = (colliders.solids, particles.count());
    let ranges = |bounds: Aabb| [0, 1].map(|axis| between(bounds.min[axis], bounds.max[axis], axis, solids));
    let covered: u64 =
        regions.iter().map(|region| ranges(region.bounds())).map(|[x, y]| (x.len() * y.len()) as u64).sum();
    if covered > limits::FILL_SITES {
        let problem =
            format!("must cover at most {} particle places, overlaps included, got {covered}", limits::FILL_SITES);
        return Err(Error::limit(path, problem));
    }
    let all = regions.iter().fold(Aabb::EMPTY, |all, region| all.union(region.bounds()));
    let near = all.grown(3.0 * solids.spacing);
    let present = particles.sets.iter().flat_map(|set| set.list.near(near)).map(|motion| motion.position());
    let mut occupancy = Occupancy::new(ranges(all.grown(2.0 * solids.spacing)), present, solids.spacing);

    let mut plan = Vec::with_capacity(regions.len());
    let mut ends = Vec::new();
    for region in regions {
        let mut sites = Sites::default();
        let bounds = region.bounds();
        let [bounding_columns, rows] = ranges(bounds);
        for row in rows {
            let stencil = match region {
                Region::Form(form, _) => {
                    form.spans((row as f64 + 0.5 + TIE_BREAK) * solids.spacing, &mut ends);
                    None
                }
                Region::Stencil(stencil) => {
                    ends = vec![bounds.min.x, bounds.max.x];
                    Some(stencil)
                }
            };
            let columns = ends.chunks_exact(2).flat_map(|span| between(span[0], span[1], 0, solids));
            let is_inside = |column: usize| {
                stencil.is_none_or(|stencil| {
                    stencil.contains(site(column, row, solids.spacing) + TIE_BREAK * solids.spacing)
                })
            };
            for column in columns.filter(|&column| bounding_columns.contains(&column) && is_inside(column)) {
                if occupancy.claim(column, row) && colliders.admits(site(column, row, solids.spacing)) {
                    count += 1;
                    if count > most {
                        return Err(too_many(most, path));
                    }
                    sites.push(column, row);
                }
            }
        }
        plan.push(sites);
    }
    Ok(plan)
}

pub(crate) fn too_many(most: usize, path: Path) -> Error {
    let advice = if most < limits::PARTICLES { "raise maxParticles" } else { "use a wider spacing" };
    Error::limit(path, format_args!("a world holds at most {most} particles; {advice}"))
}

#[derive(Clone, Copy, PartialEq)]
enum Site {
    Free,
    /// Near a particle that was there before.
    Crowded,
    Claimed,
}

/// The state of the sites in a rectangle.
struct Occupancy {
    columns: Range<usize>,
    rows: Range<usize>,
    sites: SparseGrid<Site>,
}

impl Occupancy {
    fn new([columns, rows]: [Range<usize>; 2], present: impl Iterator<Item = DVec2>, spacing: f64) -> Self {
        let mut occupancy = Self { sites: SparseGrid::new([columns.len(), rows.len()], Site::Free), columns, rows };
        for position in present {
            let below = position / spacing - 0.5;
            for [right, up] in [[0, 0], [1, 0], [0, 1], [1, 1]] {
                let (column, row) = (below.x as usize + right, below.y as usize + up);
                if let Some(index) = occupancy.index(column, row)
                    && site(column, row, spacing).distance(position) < CROWDED * spacing
                {
                    occupancy.sites[index] = Site::Crowded;
                }
            }
        }
        occupancy
    }

    fn index(&self, column: usize, row: usize) -> Option<[usize; 2]> {
        let inside = self.columns.contains(&column) && self.rows.contains(&row);
        inside.then(|| [column - self.columns.start, row - self.rows.start])
    }

    /// Takes a site if it is free. Stirred liquid has pinholes between its particles, which are not.
    fn claim(&mut self, column: usize, row: usize) -> bool {
        let Some(index) = self.index(column, row).filter(|&index| self.sites[index] == Site::Free) else {
            return false;
        };
        let crowded = |right: isize, up: isize| {
            let index = self.index(column.wrapping_add_signed(right), row.wrapping_add_signed(up));
            index.is_some_and(|index| self.sites[index] == Site::Crowded)
        };
        // Three sides are enough, since the fourth may be a wall.
        let sides = [(1, 0), (-1, 0), (0, 1), (0, -1)].into_iter();
        let pinhole = sides.filter(|&(x, y)| crowded(x, y) || crowded(2 * x, 2 * y)).count() >= 3;
        self.sites[index] = Site::Claimed;
        !pinhole
    }
}
