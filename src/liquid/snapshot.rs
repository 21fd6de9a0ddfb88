//! The liquid in a snapshot. Each part of the state is taken apart field by field, so a new field cannot be forgotten.

use glam::{DVec2, Vec2};
use wide::f32x4;

use super::{
    fish::flock::Flock,
    forces::push::PendingPush,
    grid::{layout::Layout, rect::WorldCell},
    particles::{
        list::ParticleList,
        set::{ParticleSet, Particles},
    },
    pools::{
        history::History,
        sleepers::{Memory, Sleeper},
        warm_start::{StressQuad, WarmQuad, WarmStart},
    },
    pressure::energy_limit::EnergyLimiter,
    sources::{
        drains::{Sink, check_total_points},
        id_list::IdList,
        taps::Emitter,
    },
    state::LiquidState,
    system::ParticleSystem,
};
use crate::{
    Error, Push,
    bodies::Bodies,
    limits,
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
        let Particles { sets, next_id, crushed_count, max_count: _, recipes: _ } = &self.particles;
        for list in sets.iter().map(|set| &set.list) {
            let (motions, ParticleList { ids, tints, .. }) = (list.motions(), list);
            let runs = list.runs();
            out.usize(list.count());
            out.bool(!tints.is_empty());
            runs.iter().for_each(|run| out.f32s(bytemuck::cast_slice(&motions[run.clone()])));
            runs.iter().for_each(|run| out.bytes(bytemuck::cast_slice(&ids[run.clone()])));
            runs.into_iter().filter_map(|run| tints.get(run)).for_each(|run| out.f32s(bytemuck::cast_slice(run)));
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
        let Particles { sets, next_id, crushed_count, max_count, recipes: _ } = &mut self.particles;
        let mut room = *max_count;
        for set in sets {
            let (count, is_dyed) = (reader.usize_below(room + 1, "the count of particles")?, reader.bool()?);
            room -= count;
            let (motions, ids) = (reader.array(count)?, reader.array(count)?);
            set.list = ParticleList::from_arrays(motions, ids, reader.array(if is_dyed { count } else { 0 })?);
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

    pub fn write_fish(&self, out: &mut impl Writer) {
        let Flock { boids, seconds } = &self.fish;
        out.usize(boids.len());
        out.f32s(bytemuck::cast_slice(boids));
        out.record(seconds);
    }

    /// `size` is the world's.
    pub fn read_fish(&mut self, reader: &mut Reader, size: DVec2) -> Result<(), Error> {
        for _ in 0..reader.usize_below(limits::FISH + 1, "the count of fish")? {
            let numbers @ [x, y, ..] = reader.f32s::<8>("a fish")?;
            let is_inside = Vec2::new(x, y).min(size.as_vec2() - Vec2::new(x, y)).min_element() >= 0.0;
            require(is_inside && all_within(&numbers[2..], MAX_SPEED), "a fish")?;
            self.fish.boids.push(bytemuck::cast(numbers));
        }
        self.fish.seconds = reader.record(f64::MAX, "the fishes' clock")?;
        Ok(())
    }

    /// For each drain, how many particles of each material it has taken.
    pub fn write_drained(&self, out: &mut impl Writer) {
        for sink in self.drains.values() {
            out.bytes(bytemuck::cast_slice(&sink.taken[..self.particles.sets.len()]));
        }
    }

    pub fn read_drained(&mut self, reader: &mut Reader) -> Result<(), Error> {
        for entry in &mut self.drains.entries {
            for count in &mut entry.value.taken[..self.particles.sets.len()] {
                *count = reader.u64()?;
                require(*count < 1 << 52, "the count of drained particles")?;
            }
        }
        Ok(())
    }

    pub fn write_solver_state(&self, out: &mut impl Writer) {
        let Self {
            particles,
            taps,
            drains,
            stirs,
            pushes,
            pools: Memory { histories, sleepers },
            fish: _,
            reactions,
            air,
        } = self;
        out.u32(reactions.clock);
        for Emitter { phase, tap: _ } in taps.values() {
            out.record(phase);
        }
        for Sink { remainder, first_material, taken: _, drain: _, selection: _ } in drains.values() {
            out.record(remainder);
            out.usize(*first_material);
        }
        let materials = particles.material_names();
        out.list(stirs, |out, stir| out.text(&to_text(stir, &materials)));
        out.list(pushes, |out, pending| out.text(&to_text(&pending.push, &materials)));
        let histories = histories.iter().filter(|history| !history.is_empty());
        out.usize(histories.clone().count());
        histories.for_each(|history| write_history(history, out));
        out.list(sleepers, |out, Sleeper { counts, history, .. }| {
            out.list(counts, |out, &count| out.usize(count));
            write_history(history, out);
        });
        air.write_solver_state(out);
    }

    pub fn read_solver_state(&mut self, reader: &mut Reader, solids: &Solids) -> Result<(), Error> {
        self.reactions.clock = reader.u32()?;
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
        let world = Layout::of(solids);
        self.pools.histories = reader.list(usize::MAX, |reader| read_history(reader, world))?;
        self.pools.sleepers = reader.list(usize::MAX, |reader| self.read_sleeper(reader, world))?;
        self.air.read_solver_state(reader, world)
    }

    /// Puts the next particles of each list to sleep.
    fn read_sleeper(&mut self, reader: &mut Reader, world: Layout) -> Result<Sleeper, Error> {
        let (sets, what) = (&mut self.particles.sets, "the count of a sleeping pool");
        let counts = reader.list(sets.len(), |reader| reader.usize_below(limits::PARTICLES + 1, what))?;
        let fits = |(set, &count): (&ParticleSet, &usize)| count == 0 || set.flows() && count <= set.list.awake().len();
        require(sets.iter().zip(&counts).all(fits), what)?;
        let runs = sets.iter().zip(&counts).map(|(set, &count)| &set.list.awake()[..count]);
        let sleeper = Sleeper::new(runs, read_history(reader, world)?, world);
        sets.iter_mut().zip(counts).for_each(|(set, count)| set.list.asleep += count);
        Ok(sleeper)
    }
}

fn are_in_range(list: &ParticleList, size: Vec2) -> bool {
    let (least, most) =
        (f32x4::new([0.0, 0.0, -MAX_SPEED, -MAX_SPEED]), f32x4::new([size.x, size.y, MAX_SPEED, MAX_SPEED]));
    let motions: &[f32x4] = bytemuck::cast_slice(list.motions());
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
    let History { last_seconds, recent_seconds, rest_seconds, substep_count, energy_limiter, inflow, warm_start } =
        history;
    let (EnergyLimiter { excess }, WarmStart { quads, stresses, separated_cells, joins: _ }) =
        (energy_limiter, warm_start);
    out.f32s(&[*last_seconds, *recent_seconds, *rest_seconds]);
    out.u32(*substep_count);
    out.record(excess);
    out.list(inflow, |out, &(cell, velocity)| {
        write_cell(out, &cell);
        out.f32s(&velocity.to_array());
    });
    out.list(quads, |out, &WarmQuad { cell, solid_lanes, pressure, fill_fraction }| {
        write_cell(out, &cell);
        out.u32(solid_lanes);
        out.f32s([pressure, fill_fraction].as_flattened());
    });
    out.list(stresses, |out, StressQuad { cell, planes }| {
        write_cell(out, cell);
        out.f32s(planes.as_flattened());
    });
    out.list(separated_cells, write_cell);
}

fn write_cell(out: &mut impl Writer, cell: &WorldCell) {
    out.bytes(bytemuck::bytes_of(cell));
}

fn read_cell(reader: &mut Reader, world: Layout) -> Result<WorldCell, Error> {
    let cell = bytemuck::cast(reader.u32()?);
    require(world.find(cell).is_some(), "a cell").map(|()| cell)
}

fn read_history(reader: &mut Reader, layout: Layout) -> Result<History, Error> {
    let numbers @ [last_seconds, recent_seconds, rest_seconds] = reader.f32s("the last substep")?;
    require(numbers.iter().all(|&number| number >= 0.0), "the last substep")?;
    let history = History {
        last_seconds,
        recent_seconds,
        rest_seconds,
        substep_count: reader.u32()?,
        energy_limiter: EnergyLimiter { excess: reader.record(f64::MAX, "the excess of energy")? },
        inflow: reader
            .list(usize::MAX, |reader| Ok((read_cell(reader, layout)?, reader.f32s("a tap's velocity")?.into())))?,
        warm_start: read_warm_start(reader, layout)?,
    };
    require(!history.is_empty(), "a pool")?;
    Ok(history)
}

fn read_warm_start(reader: &mut Reader, layout: Layout) -> Result<WarmStart, Error> {
    let count = |reader: &mut Reader| reader.usize_below(layout.cells() / 4 + 1, "the count of quads");
    let quads: Vec<WarmQuad> = count(reader).and_then(|count| reader.array(count))?;
    let stresses: Vec<StressQuad> = count(reader).and_then(|count| reader.array(count))?;
    let is_sound = |cell: WorldCell, values: &[[f32; 4]]| {
        cell.column.is_multiple_of(4) && layout.find(cell).is_some() && all_within(values.as_flattened(), f32::MAX)
    };
    require(quads.iter().all(|quad| is_sound(quad.cell, &[quad.pressure, quad.fill_fraction])), "a warm start")?;
    require(quads.is_sorted_by_key(|quad| quad.cell), "a warm start")?;
    require(stresses.iter().all(|quad| is_sound(quad.cell, &quad.planes)), "a warm start")?;
    let separated_cells = reader.list(usize::MAX, |reader| read_cell(reader, layout))?;
    Ok(WarmStart { quads, stresses, separated_cells, joins: Vec::new() })
}

impl ParticleSystem {
    /// Takes on a state that has been read, in a world that has taken on the rest. If that world `keeps_grid`, with its
    /// size and spacing, the cost follows the liquid and not the grid.
    pub fn restore(&mut self, state: LiquidState, solids: &Solids, bodies: &Bodies, keeps_grid: bool) {
        self.state = state;
        if !keeps_grid {
            self.caches = Default::default();
        }
        self.caches.check(solids);
        self.caches.has_windows = false;
        if self.state.has_particles_or_fish() {
            self.caches.body_tiles.update(bodies, solids);
        }
    }
}
