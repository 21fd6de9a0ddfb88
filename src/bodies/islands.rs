//! Islands: the groups of dynamic bodies that are jointed, or may touch one another in a substep.
//!
//! They are the connected components of the broad phase's candidates and the joints. The ground and the static and
//! kinematic bodies pass nothing on, so they join no islands together. Each island is solved by itself, and sleeps and
//! wakes as one.

use std::ops::Range;

use super::rigid_body::RigidBody;

pub(super) struct Island {
    /// Its run of [`Islands::members`].
    pub members: Range<usize>,
    /// Its run of the contacts, once it is known to be awake.
    pub contacts: Option<Range<usize>>,
    /// And then its run of the joint solver's articulations.
    pub articulations: Range<usize>,
}

#[derive(Default)]
pub(super) struct Islands {
    /// Empty until a substep needs them.
    pub all: Vec<Island>,
    /// The indices of the dynamic bodies, island by island and oldest first.
    pub members: Vec<usize>,
    /// A union–find forest. An island's root is its oldest body.
    parents: Vec<usize>,
    /// For each root, the size of its island, and then where its next member goes.
    places: Vec<usize>,
}

impl Islands {
    pub fn build(&mut self, bodies: &[RigidBody], pairs: impl Iterator<Item = [usize; 2]>) {
        self.parents.clear();
        self.parents.extend(0..bodies.len());
        for pair in pairs.filter(|&[a, b]| bodies[a].is_dynamic() && bodies[b].is_dynamic()) {
            let (a, b) = (self.root(pair[0]), self.root(pair[1]));
            self.parents[a.max(b)] = a.min(b);
        }
        // A parent is older than its child, so it already points at the root.
        (0..bodies.len()).for_each(|body| self.parents[body] = self.parents[self.parents[body]]);

        // A counting sort by root, which leaves each island's members in order.
        let dynamic = || (0..bodies.len()).filter(|&body| bodies[body].is_dynamic());
        self.places.clear();
        self.places.resize(bodies.len(), 0);
        dynamic().for_each(|body| self.places[self.parents[body]] += 1);
        self.all.clear();
        let mut end = 0;
        for place in self.places.iter_mut().filter(|size| **size > 0) {
            self.all.push(Island { members: end..end + *place, contacts: None, articulations: 0..0 });
            (*place, end) = (end, end + *place);
        }
        self.members.resize(end, 0);
        for body in dynamic() {
            let place = &mut self.places[self.parents[body]];
            self.members[*place] = body;
            *place += 1;
        }
    }

    /// The members, and the runs of contacts and of articulations, of each island that is awake.
    pub fn awake(&self) -> impl Iterator<Item = (&[usize], Range<usize>, Range<usize>)> {
        self.all.iter().filter_map(|island| {
            Some((&self.members[island.members.clone()], island.contacts.clone()?, island.articulations.clone()))
        })
    }

    /// With path halving.
    fn root(&mut self, mut body: usize) -> usize {
        while self.parents[body] != body {
            self.parents[body] = self.parents[self.parents[body]];
            body = self.parents[body];
        }
        body
    }
}
