//! What GJK and EPA report as they work, for whoever wants to watch.

use glam::DVec2;

pub(crate) use super::minkowski::Vertex;

/// One step of a query. Points are in the Minkowski difference B − A.
#[cfg_attr(not(meniscus_js), expect(dead_code, reason = "only the page's inspector reads the steps"))]
pub(crate) enum Step<'a> {
    /// GJK asks for the support point along `direction`, from the `simplex` that it has so far.
    Search { simplex: &'a [Vertex], direction: DVec2, found: Vertex },
    /// It keeps the side nearest to the origin.
    Keep { simplex: &'a [Vertex], nearest: DVec2 },
    /// The last support point came no nearer, so the cores are apart.
    Apart { simplex: &'a [Vertex], nearest: DVec2 },
    /// The triangle holds the origin.
    Enclosed { simplex: &'a [Vertex] },
    /// The origin lies on the simplex, which leaves no direction to search in.
    OnSimplex { simplex: &'a [Vertex] },
    /// EPA asks for the support point behind the side nearest to the origin, which starts at `side`.
    Probe { hull: &'a [Vertex], side: usize, direction: DVec2, found: Vertex },
    /// That point joins the polygon.
    Grow { hull: &'a [Vertex] },
    /// It lay on the side, which is therefore part of the outline.
    Exit { hull: &'a [Vertex], nearest: DVec2 },
}

pub(crate) trait Watcher: FnMut(Step) {}

impl<F: FnMut(Step)> Watcher for F {}
