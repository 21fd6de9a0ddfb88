//! Drains at work.

use super::{Liquids, Selection, Stock, fittings::Fitting};
use crate::Drain;

/// A drain, with its shape ready to be tested.
pub(crate) struct Outlet {
    pub drain: Drain,
    selection: Selection,
    /// The index of the material that it last took first.
    first: usize,
}

impl Outlet {
    pub fn new(drain: &Drain) -> Self {
        Self { drain: drain.clone(), selection: Selection::new(&drain.shape, drain.material), first: 0 }
    }
}

impl Liquids {
    pub fn drain(&mut self, spacing: f64, seconds: f64) {
        for Fitting { definition: outlet, owed, .. } in &mut self.drains.all {
            let due = outlet.drain.rate.map(|rate| *owed + rate * seconds / (spacing * spacing));
            *owed = due.map_or(0.0, f64::fract);
            // The materials take turns to go first.
            let mut after = (1..=self.stocks.len()).map(|step| (outlet.first + step) % self.stocks.len());
            let first = after.find(|&index| self.stocks[index].particles.len() > 0).unwrap_or(0);
            let (most, (later, sooner)) = (due.map_or(usize::MAX, |due| due as usize), self.stocks.split_at_mut(first));
            let taken = take(sooner, outlet, most);
            if taken + take(later, outlet, most - taken) > 0 {
                outlet.first = first;
            }
        }
    }

    /// Takes at once all that `drain` would, whatever its rate, and returns how many particles that was.
    pub fn remove(&mut self, drain: &Drain) -> usize {
        take(&mut self.stocks, &Outlet::new(drain), usize::MAX)
    }
}

fn take(stocks: &mut [Stock], outlet: &Outlet, most: usize) -> usize {
    let mut taken = 0;
    for stock in stocks.iter_mut().filter(|stock| outlet.selection.admits(stock.material)) {
        for index in (0..stock.particles.len()).rev() {
            if taken < most && outlet.selection.holds(&stock.particles.motions[index]) {
                stock.particles.swap_remove(index);
                taken += 1;
            }
        }
    }
    taken
}
