//! What the host does with the device's reports.

use glam::DVec2;

use super::{
    liquid::GpuLiquid,
    report::{Awaited, SliceNotes},
};
use crate::{
    Error,
    bodies::Bodies,
    device::Arrival,
    liquid::{grid::cfl::MaxSpeed, system::ParticleSystem},
    solids::Solids,
};

impl GpuLiquid {
    /// Sends for a report of all that has been queued, and returns its arrival.
    pub(super) fn send_for_report(&mut self, slice: Option<SliceNotes>) -> Arrival {
        let (awaited, arrival) = Awaited::send_for(&mut self.context, &mut self.particles, slice);
        self.awaited.push_back(awaited);
        arrival
    }

    /// The same after any calls. Once it has arrived, [`Self::take_reports`] leaves the host up to date.
    pub fn finish(&mut self) -> Arrival {
        self.send_for_report(None)
    }

    /// Takes those that have come.
    pub fn take_reports(&mut self, system: &mut ParticleSystem, solids: &Solids, bodies: &Bodies) -> Result<(), Error> {
        while let Some(words) =
            self.awaited.front_mut().map(|awaited| awaited.readback.try_take()).transpose()?.flatten()
        {
            let Some(awaited) = self.awaited.pop_front() else { break };
            let report = awaited.parse(&words);
            self.particles.reported = (report.population(), awaited.offered);
            let Some(slice) = &awaited.slice else {
                self.max_speed.raise(awaited.offered_speed);
                continue;
            };
            self.max_speed = report.max_speed(slice);
            self.traffic.add(&report, slice.substeps, self.world.cell_count());
            self.budget.learn(slice.budget, report.iteration_count());
            self.couplings.hear(report.couplings, &slice.forecasts, slice.seconds, bodies, solids);
            for (&id, tally) in slice.drains.iter().zip(report.tallies) {
                if let Ok(sink) = system.state.drains.get_mut(id) {
                    sink.taken.iter_mut().zip(tally.by_material).for_each(|(taken, more)| *taken += u64::from(more));
                }
            }
        }
        Ok(())
    }

    /// How fast the liquid may be by now: as reported, with all that the host has set going since, and a free fall.
    pub(super) fn estimate_speed(&self, gravity: DVec2) -> MaxSpeed {
        let mut speed = self.max_speed;
        for awaited in &self.awaited {
            speed.raise(awaited.offered_speed);
            let fall = awaited.slice.as_ref().map_or(0.0, |slice| gravity.length() * slice.seconds) as f32;
            speed = MaxSpeed { overall: speed.overall + fall, bulk: speed.bulk + fall };
        }
        speed.raise(self.particles.offered_speed);
        speed
    }
}
