//! The list of all joints, and the graph that they make of the bodies.

use std::ops::Range;

use super::{
    joint::{JointId, RigidJoint},
    rigid_body::{BodyId, RigidBody},
};
use crate::{Error, limits};

/// A snapshot holds all but the graph, which is a cache.
#[derive(Default)]
pub(crate) struct Joints {
    /// Oldest first, which is also in order of id. The bodies of each exist.
    pub all: Vec<RigidJoint>,
    /// Those of the present step, in the order in which they broke.
    pub broken: Vec<JointId>,
    pub(super) last_id: u64,
    pub(super) graph: JointGraph,
}

/// An *articulation* is a connected component of it: the joints that dynamic bodies pass forces on between.
#[derive(Default)]
pub(super) struct JointGraph {
    /// Whether the rest, and what each joint and body caches of it, is that of the present lists.
    pub is_current: bool,
    /// The indices of the joints, articulation by articulation. Each is in reverse breadth-first (Cuthill–McKee) order,
    /// which keeps joints that share a body near each other, and so the band of their matrix narrow.
    order: Vec<usize>,
    /// For one dynamic body of each articulation, its run of those. For all other bodies it is empty.
    articulations: Vec<Range<usize>>,
    /// Of all the joints, in order.
    ends: Vec<End>,
}

impl Joints {
    pub(super) fn index_of(&self, id: JointId) -> Result<usize, Error> {
        self.all.binary_search_by_key(&id, |joint| joint.id).map_err(|_| Error::stale("joint", id))
    }

    /// The indices of an articulation's joints, for just one of its bodies.
    pub(super) fn articulation_at(&self, body: usize) -> &[usize] {
        self.graph.articulations.get(body).map_or(&[], |run| &self.graph.order[run.clone()])
    }

    /// The indices of each two bodies that are jointed.
    pub fn pairs(&self, body_count: usize) -> impl Iterator<Item = [usize; 2]> + Clone {
        self.all.iter().map(|joint| joint.bodies).filter(move |pair| pair[0] < body_count)
    }

    pub(super) fn are_jointed(&self, one: usize, other: usize) -> bool {
        let [own, others] = [one, other].map(|body| joints_of(&self.graph.ends, body));
        let fewer = if own.len() < others.len() { own } else { others };
        fewer.iter().any(|end| [[one, other], [other, one]].contains(&self.all[end.joint()].bodies))
    }

    /// Brings the graph up to date, if a body or a joint has come or gone.
    pub fn update_graph(&mut self, bodies: &mut [RigidBody]) {
        let (all, JointGraph { is_current, order, articulations, ends }) = (&mut self.all, &mut self.graph);
        if std::mem::replace(is_current, true) {
            return;
        }
        bodies.iter_mut().for_each(|body| (body.is_jointed, body.has_joint_motor) = (false, false));
        ends.clear();
        for (index, joint) in all.iter_mut().enumerate() {
            let find = |id: BodyId| bodies.partition_point(|body| body.id < id);
            joint.bodies = joint.body_ids().map(|id| id.map_or(bodies.len(), find));
            for end in joint.bodies {
                if let Some(body) = bodies.get_mut(end) {
                    body.is_jointed = true;
                    body.has_joint_motor |= joint.is_driven() && body.is_dynamic();
                    ends.push(End::new(end, index));
                }
            }
        }
        ends.sort_unstable();

        order.clear();
        articulations.clear();
        articulations.resize(if all.is_empty() { 0 } else { bodies.len() }, 0..0);
        let (mut is_listed, mut is_visited) = (vec![false; all.len()], vec![false; articulations.len()]);
        for (root, articulation) in articulations.iter_mut().enumerate() {
            let (first, mut visits) = (order.len(), vec![root]);
            let mut next = 0;
            while let Some(&body) = visits.get(next) {
                next += 1;
                if bodies.get(body).is_some_and(RigidBody::is_dynamic)
                    && !std::mem::replace(&mut is_visited[body], true)
                {
                    for joint in joints_of(ends, body).iter().map(|end| end.joint()) {
                        if !std::mem::replace(&mut is_listed[joint], true) {
                            order.push(joint);
                            visits.extend(all[joint].bodies);
                        }
                    }
                }
            }
            order[first..].reverse();
            *articulation = first..order.len();
        }
    }
}

/// The indices of a body and of one of its joints, in one number that sorts as they do.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct End(u32);

impl End {
    fn new(body: usize, joint: usize) -> Self {
        Self((body * limits::JOINTS + joint) as u32)
    }

    fn joint(self) -> usize {
        self.0 as usize % limits::JOINTS
    }
}

fn joints_of(ends: &[End], body: usize) -> &[End] {
    let from = |body: usize| ends.partition_point(|&end| end < End::new(body, 0));
    &ends[from(body)..from(body + 1)]
}
