//! Where a body is: its bounds, its outlines, and its surface as points and paths meet it.

use glam::DVec2;

use super::rigid_body::RigidBody;
use crate::geometry::{Aabb, Convex, Hit, Nearest};

impl RigidBody {
    /// Holds all the places where `piece`, one of its own, was during the last substep.
    pub fn swept_bounds(&self, piece: &Convex) -> Aabb {
        let (now, back) = (piece.bounds(), self.previous_pose.position - self.pose.position);
        let turn = self.pose.rotation.distance(self.previous_pose.rotation)
            * (self.hull.circle.center.length() + self.hull.circle.radius);
        now.union(Aabb { min: now.min + back, max: now.max + back }).grown(turn)
    }

    /// The same for the whole of a soft body.
    pub fn swept_outline(&self) -> Option<Aabb> {
        let outline = &self.soft.as_ref()?.outline;
        let before = outline.previous_edges.iter().map(|edge| self.previous_pose.to_world(edge[0]));
        let bow = outline.radius * self.pose.rotation.distance_squared(self.previous_pose.rotation) / 4.0;
        Some(Aabb::around(before).union(self.bounds()).grown(bow))
    }

    pub fn bounds(&self) -> Aabb {
        if let Some(soft) = &self.soft {
            return Aabb::around(soft.outline.edges.iter().map(|edge| self.pose.to_world(edge[0])));
        }
        self.pieces.iter().fold(Aabb::EMPTY, |all, piece| all.union(piece.bounds()))
    }

    /// Holds all the places that it will be in for so many `seconds`, if nothing changes its velocity.
    pub fn bounds_during(&self, seconds: f64) -> Aabb {
        let (extent, travel) = (self.max_extent(), self.velocity.linear * seconds);
        let turned = self.bounds().grown(self.velocity.angular.abs() * seconds * extent);
        let around = Aabb::around([self.origin]).grown(extent);
        let (min, max) = (turned.min.max(around.min), turned.max.min(around.max));
        Aabb { min: min.min(min + travel), max: max.max(max + travel) }
    }

    /// Its nearest surface within `reach` of `point`.
    pub fn nearest(&self, point: DVec2, reach: f64) -> Option<Nearest> {
        let nearest = self.nearest_in_frame(self.pose.to_local(point), reach)?;
        Some(Nearest { normal: self.pose.rotation.rotate(nearest.normal), ..nearest })
    }

    /// The same in its own frame.
    pub fn nearest_in_frame(&self, point: DVec2, reach: f64) -> Option<Nearest> {
        let Some(soft) = &self.soft else { return self.hull.pieces.nearest(point, reach) };
        soft.outline.nearest(point, reach).map(|found| Nearest { distance: found.distance, normal: found.normal })
    }

    /// Where the path `from`–`to` first comes within `margin` of it, as it stands now.
    pub fn sweep(&self, from: DVec2, to: DVec2, margin: f64) -> Option<Hit> {
        let (from, to) = (self.pose.to_local(from), self.pose.to_local(to));
        let hit = match &self.soft {
            Some(soft) => soft.outline.sweep(from, to, margin),
            None => self.hull.pieces.sweep(from, to, margin),
        }?;
        Some(Hit { normal: self.pose.rotation.rotate(hit.normal), ..hit })
    }

    /// Closed loops in world coordinates, with the body on their left.
    pub fn outlines(&self) -> Vec<Vec<DVec2>> {
        let mut loops = self.soft.as_ref().map_or_else(
            || self.hull.loops(),
            |soft| {
                soft.loops()
                    .iter()
                    .map(|run| soft.outline.edges[run.clone()].iter().map(|edge| edge[0]).collect())
                    .collect()
            },
        );
        loops.iter_mut().flatten().for_each(|point| *point = self.pose.to_world(*point));
        loops
    }
}
