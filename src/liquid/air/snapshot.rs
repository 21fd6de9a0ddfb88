//! The air in the solvers' part of a snapshot. The lasting part has it as a scene does.

use super::{
    pockets::{Pocket, Run},
    state::{Air, MAX_CHAMBER_CELLS, MAX_EDITS},
};
use crate::{
    Error, limits,
    liquid::grid::{layout::Layout, rect::Rect},
    snapshot::{Reader, Writer, require},
};

const POCKET: &str = "a pocket of air";

impl Air {
    pub fn write_solver_state(&self, out: &mut impl Writer) {
        let Self { atmosphere: _, pockets, seeds, edits } = self;
        if !self.has_atmosphere() {
            return;
        }
        out.usize(seeds.len());
        out.list(edits, |out, Rect { start, end }| start.iter().chain(end).for_each(|&at| out.usize(at)));
        out.usize(pockets.len());
        for (Pocket { pressure, volume, rest_seconds }, runs) in pockets.iter() {
            out.f64s(&[pressure, volume]);
            out.bool(rest_seconds.is_some());
            out.f32s(&[rest_seconds.unwrap_or(0.0)]);
            out.usize(runs.len());
            out.bytes(bytemuck::cast_slice(runs));
        }
    }

    /// Into air that was made from the snapshot's settings, where the pockets follow the seeds.
    pub fn read_solver_state(&mut self, reader: &mut Reader, world: Layout) -> Result<(), Error> {
        if !self.has_atmosphere() {
            return Ok(());
        }
        self.seeds.truncate(reader.usize_below(self.seeds.len() + 1, POCKET)?);
        self.edits = reader.list(MAX_EDITS, |reader| {
            let mut corner = || Ok::<_, Error>([reader.u32()? as usize, reader.u32()? as usize]);
            let edit = Rect { start: corner()?, end: corner()? };
            let is_sound = world.rect().covers(edit) && (1..=MAX_CHAMBER_CELLS).contains(&edit.area());
            require(is_sound, "an edit of the air").map(|()| edit)
        })?;
        for _ in 0..reader.usize_below(world.cells(), POCKET)? {
            let [pressure, volume] = reader.record(limits::PRESSURE, POCKET)?;
            let (is_awake, [rest_seconds]) = (reader.bool()?, reader.f32s(POCKET)?);
            let runs: Vec<Run> = reader.usize_below(world.cells(), POCKET).and_then(|count| reader.array(count))?;
            let is_placed = |run: &Run| run.start < run.end && world.rect().covers(run.rect());
            require(pressure >= 0.0 && volume > 0.0 && !runs.is_empty() && runs.iter().all(is_placed), POCKET)?;
            self.pockets.push(Pocket { pressure, volume, rest_seconds: is_awake.then_some(rest_seconds) }, runs);
        }
        Ok(())
    }
}
