//! Chambers: hollows beside the claims from which air cannot reach the world's top edge but through those.
//!
//! They are claimed too. So a pocket of air lies whole in one pool, with all the liquid and the bodies that bound it, and
//! whatever air leads out of a pool's claims is open.

use smallvec::SmallVec;

use super::{claims::Claims, sleepers::Sleeper, tile_map::TILE};
use crate::{liquid::air::state::MAX_CHAMBER_CELLS, solids::Solids};

/// What is known of a part that is not claimed.
#[derive(Clone, Copy, Default, PartialEq)]
enum Mark {
    #[default]
    Unknown,
    /// It holds liquid that is asleep, which may seal it.
    Asleep,
    /// The search that is under way has come to it, or one that found a chamber.
    Reached,
    Open,
}

/// Scratch.
#[derive(Default)]
pub(super) struct ChamberSearch {
    marks: Vec<Mark>,
    /// The parts that have any mark. Those of the present search come last.
    marked: Vec<usize>,
    stack: Vec<usize>,
    /// The sleeping parts that it has met.
    shore: Vec<usize>,
}

impl ChamberSearch {
    fn mark(&mut self, part: usize, mark: Mark) {
        self.marks.resize(self.marks.len().max(part + 1), Mark::Unknown);
        self.marks[part] = mark;
        self.marked.push(part);
    }

    fn mark_of(&self, part: usize) -> Mark {
        self.marks.get(part).copied().unwrap_or_default()
    }

    /// Claims each chamber, and the `sleepers` at its shores.
    pub fn claim_all(&mut self, claims: &mut Claims, sleepers: &[Sleeper], solids: &Solids) {
        for (tile, cells) in sleepers.iter().flat_map(Sleeper::tiles) {
            for part in claims.parts_of(tile, solids).filter(|&part| claims.map.parts[part].cells & cells != 0) {
                self.mark(part, Mark::Asleep);
            }
        }
        for index in 0..claims.claimed.len() {
            for next in unclaimed_neighbours(claims, claims.claimed[index], solids) {
                let first = self.marked.len();
                self.shore.clear();
                if self.is_open(next, claims, solids) {
                    self.marked[first..].iter().for_each(|&part| self.marks[part] = Mark::Open);
                } else {
                    self.marked[first..].iter().for_each(|&part| claims.claim_chamber(part));
                    self.shore.iter().for_each(|&part| claims.claim(part));
                }
            }
        }
        self.marked.drain(..).for_each(|part| self.marks[part] = Mark::Unknown);
    }

    /// A depth-first search that goes up wherever it can, so that it leaves open air at once.
    fn is_open(&mut self, start: usize, claims: &mut Claims, solids: &Solids) -> bool {
        let most = self.marked.len() + MAX_CHAMBER_CELLS / (TILE * TILE);
        let mut found = SmallVec::from_elem(start, 1);
        self.stack.clear();
        loop {
            for part in found {
                match self.mark_of(part) {
                    Mark::Open => return true,
                    Mark::Asleep => self.shore.push(part),
                    Mark::Reached => {}
                    Mark::Unknown => {
                        self.mark(part, Mark::Reached);
                        self.stack.push(part);
                    }
                }
            }
            let Some(part) = self.stack.pop() else { return false };
            if claims.map.is_at_top(part, solids) || self.marked.len() > most {
                return true;
            }
            found = unclaimed_neighbours(claims, part, solids);
        }
    }
}

/// Those above come last.
fn unclaimed_neighbours(claims: &mut Claims, part: usize, solids: &Solids) -> SmallVec<[usize; 8]> {
    let mut found = SmallVec::new();
    for (axis, step) in [(1, -1), (0, -1), (0, 1), (1, 1)] {
        let beside = claims.map.beside(part, axis, step).map_or(0..0, |tile| claims.parts_of(tile, solids));
        found.extend(beside.filter(|&next| !claims.is_claimed(next) && claims.map.are_joined(part, next, axis)));
    }
    found
}
