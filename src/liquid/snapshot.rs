//! The liquid in a snapshot. Each part of the state is taken apart field by field, so a new field cannot be forgotten.

use glam::{DVec2, Vec2};
use wide::f32x4;

use super::{
    forces::push::PendingPush,
    grid::{cfl::MaxSpeed, layout::Layout, plane::Plane, quad::QuadList},
    material::warm_start::StressWarmStart,
    particles::{list::ParticleList, set::Particles},
    pressure::energy_limit::EnergyLimiter,
    sources::{
        drains::{Sink, check_total_points},
        id_list::IdList,
        taps::Emitter,
    },
    state::{History, LiquidState, WarmStart},
    system::ParticleSystem,
};
use crate::{
    Error, Push,
    bodies::Bodies,
    headroom, limits,
    scene::to_text,
    snapshot::{PATH, Reader, Writer, all_within, read_checked, require},
    solids::Solids,
};

/// Metres per second, for each component of a particle's velocity: the limit, and room for its rounding.
const MAX_SPEED: f32 = 1.001 * limits::SPEED as f32;

/// For each lane of a tint. Black absorbs 4, and mixing adds nothing but rounding.
const MAX_TINT: f32 = 8.0;

impl LiquidState {
    /// All but the definitions of the materials and the taps, which go with the world's settings.
    pub fn write_lasting(&self, out: &mut impl Writer) {
        let Particles { sets, next_id, crushed_count, max_count: _ } = &self.particles;
        for ParticleList { motions, ids, tints } in sets.iter().map(|set| &set.list) {
            out.usize(motions.len());
            out.bool(!tints.is_empty());
            out.f32s(bytemuck::cast_slice(motions));
            out.bytes(bytemuck::cast_slice(ids));
            out.f32s(bytemuck::cast_slice(tints));
        }
        out.u32(*next_id);
        out.u64(*crushed_count);
        write_ids(&self.taps, out);
        let materials = self.particles.material_names();
        out.list(&self.drains.entries, |out, entry| out.text(entry.value.drain.text(&materials)));
        write_ids(&self.drains, out);
    }

    /// Into a state that has the right materials and taps, and no drains or particles. `size` is the world's. A drain
    /// that is `present` already lends its shape.
    pub fn read_lasting(&mut self, reader: &mut Reader, size: DVec2, present: &Self) -> Result<(), Error> {
        let Particles { sets, next_id, crushed_count, max_count } = &mut self.particles;
        let mut room = *max_count;
        for set in sets {
            let (count, is_dyed) = (reader.usize_below(room + 1, "the count of particles")?, reader.bool()?);
            room -= count;
            let (motions, ids) = (reader.array(count)?, reader.array(count)?);
            set.list = ParticleList { motions, ids, tints: reader.array(if is_dyed { count } else { 0 })? };
            require(are_in_range(&set.list, size.as_vec2()), "a particle")?;
        }
        (*next_id, *crushed_count) = (reader.u32()?, reader.u64()?);
        require(*crushed_count < 1 << 52, "the count of crushed particles")?;
        read_ids(&mut self.taps, reader)?;
        self.read_drains(reader, present)?;
        read_ids(&mut self.drains, reader)
    }

    fn read_drains(&mut self, reader: &mut Reader, present: &Self) -> Result<(), Error> {
        let (materials, present_materials) = (self.particles.material_names(), present.particles.material_names());
        let mut twins = present.drains.values().filter(|sink| {
            sink.drain.material.is_none_or(|only| materials.get(only.index()) == present_materials.get(only.index()))
        });
        for text in reader.list(limits::TAPS_OR_DRAINS, Reader::text)? {
            let sink = match twins.next().filter(|twin| twin.drain.has_text(text, &present_materials)) {
                Some(twin) => twin.renewed(),
                None => Sink::new(&read_checked(text, "drain", &materials)?),
            };
            self.drains.add(sink, PATH)?;
            check_total_points(self.drains.values().map(|sink| &**sink.drain), PATH)?;
        }
        Ok(())
    }

    pub fn write_solver_state(&self, out: &mut impl Writer) {
        let Self { particles, taps, drains, stirs, pushes, history, warm_start } = self;
        for Emitter { phase, tap: _ } in taps.values() {
            out.record(phase);
        }
        for Sink { remainder, first_material, drain: _, selection: _ } in drains.values() {
            out.record(remainder);
            out.usize(*first_material);
        }
        let materials = particles.material_names();
        out.list(stirs, |out, stir| out.text(&to_text(stir, &materials)));
        out.list(pushes, |out, pending| out.text(&to_text(&pending.push, &materials)));
        write_history(history, out);
        write_warm_start(warm_start.as_ref(), out);
    }

    /// The warm start is returned apart, since it goes into planes that the world may have already.
    pub fn read_solver_state(&mut self, reader: &mut Reader, solids: &Solids) -> Result<StoredWarmStart, Error> {
        for entry in &mut self.taps.entries {
            entry.value.phase = reader.fraction("a tap's phase")?;
        }
        let materials = self.particles.material_names();
        for entry in &mut self.drains.entries {
            entry.value.remainder = reader.fraction("a drain's remainder")?;
            entry.value.first_material = reader.usize_below(materials.len(), "a drain's turn")?;
        }
        self.stirs = reader.list(limits::STIRS, |reader| read_checked(reader.text()?, "stir", &materials))?;
        self.pushes = reader.list(limits::PUSHES, |reader| {
            let push: Push = read_checked(reader.text()?, "push", &materials)?;
            Ok(PendingPush::new(push))
        })?;
        self.history = read_history(reader, Layout::of(solids))?;
        StoredWarmStart::read(reader, Layout::of(solids))
    }
}

fn are_in_range(list: &ParticleList, size: Vec2) -> bool {
    let (least, most) =
        (f32x4::new([0.0, 0.0, -MAX_SPEED, -MAX_SPEED]), f32x4::new([size.x, size.y, MAX_SPEED, MAX_SPEED]));
    let motions: &[f32x4] = bytemuck::cast_slice(&list.motions);
    let all =
        motions.iter().fold(least.simd_le(most), |all, motion| all & motion.simd_ge(least) & motion.simd_le(most));
    all.to_bitmask() == 0b1111 && all_within(bytemuck::cast_slice(&list.tints), MAX_TINT)
}

fn write_ids<T>(list: &IdList<T>, out: &mut impl Writer) {
    list.ids().chain([list.last_id]).for_each(|id| out.u64(id));
}

fn read_ids<T>(list: &mut IdList<T>, reader: &mut Reader) -> Result<(), Error> {
    for entry in &mut list.entries {
        entry.id = reader.u64()?;
    }
    list.last_id = reader.last_id(list.ids())?;
    Ok(())
}

fn write_history(history: &History, out: &mut impl Writer) {
    let History { max_speed, last_seconds, recent_seconds, substep_count, energy_limiter, inflow } = history;
    let (MaxSpeed { overall, bulk }, EnergyLimiter { excess }) = (*max_speed, energy_limiter);
    out.f32s(&[overall, bulk, *last_seconds, *recent_seconds]);
    out.u32(*substep_count);
    out.record(excess);
    out.list(inflow, |out, &(cell, velocity)| {
        out.usize(cell);
        out.f32s(&velocity.to_array());
    });
}

fn read_history(reader: &mut Reader, layout: Layout) -> Result<History, Error> {
    let numbers @ [overall, bulk, last_seconds, recent_seconds] = reader.f32s("the last substep")?;
    require(numbers.iter().all(|&number| number >= 0.0), "the last substep")?;
    Ok(History {
        max_speed: MaxSpeed { overall, bulk },
        last_seconds,
        recent_seconds,
        substep_count: reader.u32()?,
        energy_limiter: EnergyLimiter { excess: reader.record(f64::MAX, "the excess of energy")? },
        inflow: reader.list(usize::MAX, |reader| {
            Ok((reader.usize_below(layout.cells(), "a tap's cell")?, reader.f32s("a tap's velocity")?.into()))
        })?,
    })
}

/// One that is absent is written as one that is empty, since they have the same future.
fn write_warm_start(warm_start: Option<&WarmStart>, out: &mut impl Writer) {
    let Some(WarmStart { quads, pressure, surface, stress }) = warm_start else {
        out.usize(0);
        out.usize(0);
        return out.bool(false);
    };
    out.usize(quads.len());
    quads.iter().for_each(|quad| out.usize(quad.cell()));
    out.list(surface.separated_cells(), |out, &cell| out.usize(cell));
    out.bool(stress.is_some());
    for plane in [pressure, &surface.fill_fraction].into_iter().chain(stress.iter().flat_map(StressWarmStart::planes)) {
        quads.iter().for_each(|quad| out.f32s(plane.at(quad).as_array()));
    }
}

/// A warm start that has been read and checked.
pub(crate) struct StoredWarmStart {
    quads: QuadList,
    separated_cells: Vec<usize>,
    has_stress: bool,
    /// Those quads of each plane in turn.
    values: Vec<f32x4>,
}

impl StoredWarmStart {
    fn read(reader: &mut Reader, layout: Layout) -> Result<Self, Error> {
        let (count, mut quads) =
            (reader.usize_below(layout.cells() / 4 + 1, "the count of quads")?, QuadList::new(layout));
        for cell in reader.array::<u32>(count)? {
            require(cell.is_multiple_of(4) && (cell as usize) < layout.cells(), "a quad")?;
            quads.push(cell as usize);
        }
        let separated_cells = reader.list(usize::MAX, |reader| reader.usize_below(layout.cells(), "a cell"))?;
        let has_stress = reader.bool()?;
        let values: Vec<f32x4> = reader.array(count * Self::plane_count(has_stress))?;
        require(all_within(bytemuck::cast_slice(&values), f32::MAX), "a warm start")?;
        Ok(Self { quads, separated_cells, has_stress, values })
    }

    fn plane_count(has_stress: bool) -> usize {
        2 + if has_stress { StressWarmStart::PLANES } else { 0 }
    }

    fn is_empty(&self) -> bool {
        self.quads.is_empty() && self.separated_cells.is_empty() && !self.has_stress
    }

    fn copy_into(&self, warm: &mut WarmStart, layout: Layout) {
        warm.stress.take_if(|_| !self.has_stress);
        if self.has_stress {
            warm.stress.get_or_insert_with(|| StressWarmStart::new(layout));
        }
        let (WarmStart { quads, pressure, surface, stress }, mut values) = (warm, self.values.iter());
        surface.set_separated_cells(&self.separated_cells);
        let stresses = stress.iter_mut().flat_map(StressWarmStart::planes_mut);
        for plane in [pressure, &mut surface.fill_fraction].into_iter().chain(stresses) {
            plane.clear(quads);
            self.quads.iter().zip(&mut values).for_each(|(quad, &lanes)| plane.set(quad, lanes));
        }
        quads.copy_from(&self.quads);
    }
}

impl ParticleSystem {
    /// Finds the memory for [`Self::restore`].
    pub fn reserve_to_restore(&self, stored: &StoredWarmStart, solids: &Solids, keeps_grid: bool) -> Result<(), Error> {
        let present = self.state.warm_start.as_ref().filter(|_| keeps_grid);
        let needed = if stored.is_empty() { 0 } else { 1 + StoredWarmStart::plane_count(stored.has_stress) };
        let there = present.map_or(0, |warm| 1 + StoredWarmStart::plane_count(warm.stress.is_some()));
        headroom::ensure(needed.saturating_sub(there) as u64 * Plane::bytes(Layout::of(solids)), PATH)
    }

    /// Takes on a state that has been read, in a world that has taken on the rest. If that world `keeps_grid`, with its
    /// size and spacing, the cost follows the liquid and not the grid.
    pub fn restore(
        &mut self,
        state: LiquidState,
        stored: &StoredWarmStart,
        solids: &Solids,
        bodies: &Bodies,
        keeps_grid: bool,
    ) {
        let (old, layout) = (std::mem::replace(&mut self.state, state), Layout::of(solids));
        if keeps_grid {
            self.state.warm_start = old.warm_start;
            self.scratch.solver.iter_mut().for_each(|scratch| scratch.reset());
            self.caches.solid_grid.iter_mut().for_each(|grid| grid.erase_bodies());
        } else {
            (self.caches, self.scratch) = Default::default();
        }
        if self.state.warm_start.is_some() || !stored.is_empty() {
            stored.copy_into(self.state.warm_start.get_or_insert_with(|| WarmStart::new(layout)), layout);
        }
        if self.state.particles.count() > 0 {
            self.caches.body_tiles.update(bodies, solids);
        }
    }
}
