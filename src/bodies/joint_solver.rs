//! The joint solver: projected Gauss–Seidel with subspace minimisation (Silcowitz, Niebe and Erleben, 2010).
//!
//! Row by row, a chain takes as many iterations as its length times the ratio of its masses. So all the rows of an
//! articulation that are not at a bound are solved at once, from a factorisation of J M⁻¹ Jᵀ + γ, and the impulses go as
//! far toward that solution as their bounds allow. A sweep of Gauss–Seidel then finds which rows leave their bounds.
//!
//! Both steps, and the warm start, only ever lower the energy ½ λᵀ(J M⁻¹ Jᵀ + γ) λ + λᵀ(J v − target), whose minimum is the
//! solution. So joints that cannot be satisfied settle on a compromise.

use std::ops::Range;

use super::{
    constraint::{SolverBody, larger, with_pair},
    joint_rows::{IDLE, Linkage, Role, Row, reaction},
    joints::Joints,
    rigid_body::RigidBody,
    skyline::Skyline,
};

/// The most multiplications for each row that a factorisation may take, which is a band about 45 wide. An articulation
/// that needs more, such as a large net, has the sweeps alone.
const MAX_WORK_PER_ROW: usize = 2000;

/// How often one iteration may solve again, because a row has met its bound or a damper has grown.
const MAX_ROUNDS: usize = 8;

/// A damper grows once it would need to be this many times as strong. It is stable up to 2.
const DAMPER_MARGIN: f64 = 1.25;

/// A joint that is awake.
struct Member {
    /// Its place among all joints.
    joint: usize,
    rows: Range<usize>,
}

/// Where an island's iterations stand: each body's last iteration to be visited in, the present one, and the visits.
pub(super) type Progress<'a> = (&'a mut [usize], usize, &'a mut usize);

#[derive(Default)]
struct Articulation {
    members: Vec<Member>,
    rows: Vec<Row>,
    /// The smallest speed that matters to any of its joints.
    resting_speed: f64,
    is_warm_started: bool,
    /// The rows of the matrix, unless it has to be made again. It has none if it would take too long.
    free: Vec<usize>,
    matrix: Skyline,
    is_factorized: bool,
    is_too_wide: bool,
}

#[derive(Default)]
struct Workspace {
    /// For each body, the first row of the matrix that acts on it.
    first_rows: Vec<usize>,
    /// The change of each free row's impulse.
    step: Vec<f64>,
}

#[derive(Default)]
pub(super) struct JointSolver {
    /// Those past the count are kept for their memory.
    articulations: Vec<Articulation>,
    count: usize,
    workspace: Workspace,
    gravity: f64,
    seconds: f64,
}

impl JointSolver {
    /// Begins a substep, with no articulations yet.
    pub fn reset(&mut self, gravity: f64, seconds: f64) {
        (self.count, self.gravity, self.seconds) = (0, gravity, seconds);
    }

    /// Adds the articulations among the `members` of an island, and returns their run.
    pub fn prepare(&mut self, bodies: &[RigidBody], members: &[usize], joints: &Joints) -> Range<usize> {
        let first = self.count;
        for order in members.iter().map(|&member| joints.articulation_at(member)).filter(|order| !order.is_empty()) {
            self.count += 1;
            self.articulations.resize_with(self.articulations.len().max(self.count), Articulation::default);
            let articulation = &mut self.articulations[self.count - 1];
            let Articulation { members, rows, resting_speed, .. } = articulation;
            members.clear();
            rows.clear();
            *resting_speed = f64::INFINITY;
            for &joint in order {
                let (linkage, start) = (Linkage::new(&joints.all[joint], bodies), rows.len());
                linkage.push_rows(self.seconds, rows);
                members.push(Member { joint, rows: start..rows.len() });
                *resting_speed = resting_speed.min(linkage.resting_speed(self.gravity, self.seconds));
            }
            (articulation.is_warm_started, articulation.is_factorized, articulation.is_too_wide) =
                (false, false, false);
        }
        first..self.count
    }

    /// Applies the warm start of each of these `articulations` that has not had it. Returns how many rows they have.
    pub fn warm_start(&mut self, articulations: Range<usize>, bodies: &mut [SolverBody]) -> usize {
        let mut rows = 0;
        for articulation in &mut self.articulations[articulations] {
            if !std::mem::replace(&mut articulation.is_warm_started, true) {
                articulation.warm_start(bodies, self.seconds);
            }
            rows += articulation.rows.len();
        }
        rows
    }

    /// One iteration of one `articulation`, if any of its bodies is unsettled. Returns the residual that is left.
    pub fn iterate(
        &mut self,
        articulation: usize,
        bodies: &mut [SolverBody],
        (unsettled_until, iteration, visits): Progress,
        tolerance: f64,
    ) -> f64 {
        let articulation = &mut self.articulations[articulation];
        if articulation.bodies().all(|body| unsettled_until[body] < iteration) {
            return 0.0;
        }
        let residual = articulation.solve(bodies, &mut self.workspace, self.seconds, visits);
        for body in articulation.bodies().filter(|&body| bodies[body].inverse_mass.is_positive()) {
            unsettled_until[body] = iteration + usize::from(residual > tolerance);
        }
        residual
    }

    /// Breaks the joint of each articulation that is farthest past its limit, or `all` that are past it. One that breaks
    /// has given the bodies as much as it could bear. Returns whether any did.
    pub fn break_overloaded(&mut self, bodies: &mut [RigidBody], joints: &mut Joints, all: bool) -> bool {
        let (already_broken, seconds) = (joints.broken.len(), self.seconds);
        for Articulation { members, rows, is_factorized, .. } in &mut self.articulations[..self.count] {
            let load = |member: &Member, rows: &[Row]| {
                // Velocities are those of the middles of substeps, so some of an impulse belongs to the last one.
                let joint = &joints.all[member.joint];
                let seconds = seconds.max(seconds.midpoint(joint.last_seconds));
                joint
                    .definition
                    .break_force
                    .map_or(0.0, |limit| reaction(&rows[member.rows.clone()]) / (limit * seconds))
            };
            let worst = members.iter().map(|member| load(member, rows)).fold(0.0, larger);
            for member in members.iter().filter(|_| worst > 1.0) {
                let load = load(member, rows);
                if load < worst && !(all && load > 1.0) {
                    continue;
                }
                for row in &mut rows[member.rows.clone()] {
                    for (side, index) in row.bodies.into_iter().enumerate() {
                        if let Some(body) = bodies.get_mut(index) {
                            let excess = row.axis.on(side) * (row.impulse - row.impulse / load);
                            body.velocity = body.velocity - body.inverse_mass.response(excess);
                        }
                    }
                    (row.role, row.impulse, row.bounds) = (Role::Drive, 0.0, IDLE);
                }
                joints.broken.push(joints.all[member.joint].id);
                *is_factorized = false;
                if !all {
                    break;
                }
            }
        }
        joints.broken.len() > already_broken
    }

    /// Keeps each row's force for the next substep.
    pub fn store_forces(&self, joints: &mut Joints) {
        for Articulation { members, rows, .. } in &self.articulations[..self.count] {
            for member in members {
                let joint = &mut joints.all[member.joint];
                joint.last_seconds = self.seconds;
                for (force, row) in joint.warm_start.iter_mut().zip(&rows[member.rows.clone()]) {
                    *force = Some(row.impulse / self.seconds).filter(|force| force.is_finite()).unwrap_or(0.0);
                }
            }
        }
    }

    /// Turns these `articulations` from velocities to positions. Returns whether any has drifted.
    pub fn aim_at_drift(&mut self, articulations: Range<usize>, bodies: &[RigidBody], joints: &Joints) -> bool {
        let mut has_drift = false;
        for Articulation { members, rows, .. } in &mut self.articulations[articulations] {
            for member in members {
                let linkage = Linkage::new(&joints.all[member.joint], bodies);
                has_drift |= linkage.aim_at_drift(&mut rows[member.rows.clone()], self.gravity, self.seconds);
            }
        }
        has_drift
    }

    /// Turns them from positions to a rebound, which they are to pass on without giving way.
    pub fn keep_speeds(&mut self, articulations: Range<usize>, bodies: &[SolverBody]) {
        for row in self.articulations[articulations].iter_mut().flat_map(|each| &mut each.rows) {
            let speed = row.axis.speed(&row.bodies.map(|body| bodies[body]));
            // A limit's target still lets its gap close.
            row.target = if let Role::Limit { .. } = row.role { row.target.min(speed).min(0.0) } else { speed };
            row.impulse = 0.0;
        }
    }

    /// One iteration for either of those.
    pub fn solve_once(&mut self, articulations: Range<usize>, bodies: &mut [SolverBody]) {
        for articulation in &mut self.articulations[articulations] {
            articulation.solve(bodies, &mut self.workspace, self.seconds, &mut 0);
        }
    }
}

impl Articulation {
    /// With repeats.
    fn bodies(&self) -> impl Iterator<Item = usize> {
        self.members.iter().flat_map(|member| self.rows[member.rows.start].bodies)
    }

    /// Applies the share of the last substep's impulses that leaves the least energy. That is all of them under a
    /// steady load, and next to none after a blow.
    fn warm_start(&mut self, bodies: &mut [SolverBody], seconds: f64) {
        self.strengthen_dampers(seconds);
        let Self { rows, .. } = self;
        let slope = |bodies: &[SolverBody], rows: &[Row]| {
            rows.iter().map(|row| -row.impulse * shortfall(row, bodies)).sum::<f64>()
        };
        let softness: f64 = rows.iter().map(|row| row.compliance * row.impulse * row.impulse).sum();
        let at_none = slope(bodies, rows) - softness;
        rows.iter().for_each(|row| apply(row, bodies, row.impulse));
        let at_all = slope(bodies, rows);
        if at_all > 0.0 {
            let excess = if at_none < 0.0 { at_all / (at_all - at_none) } else { 1.0 };
            for row in rows {
                apply(row, bodies, -excess * row.impulse);
                row.impulse -= excess * row.impulse;
            }
        }
    }

    /// Returns the residual of its last sweep.
    fn solve(&mut self, bodies: &mut [SolverBody], workspace: &mut Workspace, seconds: f64, visits: &mut usize) -> f64 {
        let mut residual = 0.0;
        for _ in 0..MAX_ROUNDS {
            *visits += self.rows.len();
            let is_blocked = !self.is_too_wide && self.minimize_in_subspace(bodies, workspace);
            let has_grown = self.strengthen_dampers(seconds);
            residual = self.sweep(bodies) / self.resting_speed;
            if !is_blocked && !has_grown && self.has_matrix_of_free_rows() {
                break;
            }
        }
        residual
    }

    fn has_matrix_of_free_rows(&self) -> bool {
        let free = (0..self.rows.len()).filter(|&index| self.rows[index].is_free());
        self.is_too_wide || self.is_factorized && free.eq(self.free.iter().copied())
    }

    /// Returns whether a bound stopped it short.
    fn minimize_in_subspace(
        &mut self,
        bodies: &mut [SolverBody],
        Workspace { first_rows, step }: &mut Workspace,
    ) -> bool {
        if !self.has_matrix_of_free_rows() {
            self.factorize(bodies, first_rows);
        }
        let Self { rows, free, matrix, .. } = self;
        step.clear();
        step.extend(free.iter().map(|&index| shortfall(&rows[index], bodies)));
        matrix.solve(step);
        let room = |row: &Row, change: f64| (row.bounds[usize::from(change > 0.0)] - row.impulse) / change;
        let rooms = free
            .iter()
            .zip(&*step)
            .filter(|(_, change)| **change != 0.0)
            .map(|(&index, &change)| room(&rows[index], change));
        let share = rooms.fold(1.0, |least, room| if room < least { room } else { least });
        for (&index, &change) in free.iter().zip(&*step) {
            let row = &mut rows[index];
            let is_blocked = change != 0.0 && room(row, change) <= share;
            row.impulse = if is_blocked { row.bounds[usize::from(change > 0.0)] } else { row.impulse + share * change };
            apply(row, bodies, share * change);
        }
        share < 1.0
    }

    fn factorize(&mut self, bodies: &[SolverBody], first_rows: &mut Vec<usize>) {
        let Self { rows, free, matrix, .. } = self;
        free.clear();
        free.extend((0..rows.len()).filter(|&index| rows[index].is_free()));
        first_rows.resize(bodies.len(), 0);
        for (place, &index) in free.iter().enumerate().rev() {
            rows[index].bodies.into_iter().for_each(|body| first_rows[body] = place);
        }
        matrix.clear();
        let mut work = 0;
        for (place, &index) in free.iter().enumerate() {
            let row = &rows[index];
            let first_of = |body: usize| if bodies[body].inverse_mass.is_positive() { first_rows[body] } else { place };
            let first = first_of(row.bodies[0]).min(first_of(row.bodies[1]));
            work += (place - first) * (place - first);
            if work > MAX_WORK_PER_ROW * free.len() {
                self.is_too_wide = true;
                matrix.clear();
                return free.clear();
            }
            let responses = [0, 1].map(|side| bodies[row.bodies[side]].inverse_mass.response(row.axis.on(side)));
            let coupling = |&other: &usize| {
                let (other, mut sum) = (&rows[other], 0.0);
                for (side, its_side) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                    if row.bodies[side] == other.bodies[its_side] {
                        sum += responses[side].dot(other.axis.on(its_side));
                    }
                }
                sum
            };
            let diagonal = row.axis.inverse_mass + row.compliance;
            matrix.push_row(free[first..place].iter().map(coupling).chain([diagonal]), row.compliance);
        }
        self.is_factorized = true;
    }

    /// Returns the largest change of a row's speed.
    fn sweep(&mut self, bodies: &mut [SolverBody]) -> f64 {
        let mut largest = 0.0;
        for row in self.rows.iter_mut().filter(|row| row.bounds != IDLE) {
            let wanted = row.impulse + shortfall(row, bodies) / (row.axis.inverse_mass + row.compliance);
            let allowed = -larger(-larger(wanted, row.bounds[0]), -row.bounds[1]);
            let change = allowed - std::mem::replace(&mut row.impulse, allowed);
            apply(row, bodies, change);
            largest = larger(largest, change.abs() * row.axis.inverse_mass);
        }
        largest
    }

    /// Gives each damper the mass h² F / r that its joint's force now calls for, less the mass that is there. Such a joint
    /// turns otherwise than it did, so it gives up its estimate of curvature. Returns whether any has grown.
    fn strengthen_dampers(&mut self, seconds: f64) -> bool {
        let mut has_grown = false;
        for member in &self.members {
            let rows = &mut self.rows[member.rows.clone()];
            let (pull, mut is_damped) = (reaction(rows) * seconds, false);
            for row in rows.iter_mut() {
                let Role::Damper { length, swung_mass } = row.role else { continue };
                let (own, present) = (
                    row.axis.effective_mass + swung_mass,
                    if row.bounds == IDLE { 0.0 } else { row.compliance.recip() },
                );
                let pull = pull.min((own + row.max_damper_mass()) * length);
                if row.axis.effective_mass > 0.0 && pull > DAMPER_MARGIN * (own + present) * length {
                    row.damp_with(pull / length - own);
                    is_damped = true;
                }
            }
            if is_damped {
                rows.iter_mut().for_each(|row| row.target -= std::mem::take(&mut row.curvature));
                (has_grown, self.is_factorized) = (true, false);
            }
        }
        has_grown
    }
}

/// By how much a row's speed falls short: target − J v − γ λ.
#[inline(always)]
fn shortfall(row: &Row, bodies: &[SolverBody]) -> f64 {
    row.target - row.axis.speed(&row.bodies.map(|body| bodies[body])) - row.compliance * row.impulse
}

#[inline(always)]
fn apply(row: &Row, bodies: &mut [SolverBody], impulse: f64) {
    with_pair(bodies, row.bodies, |pair| row.axis.apply(pair, impulse));
}
