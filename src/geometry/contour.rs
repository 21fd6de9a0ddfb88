//! Marching squares, by walking along one contour of a grid of values. What is above zero is inside.

/// A column and a row.
pub(crate) type Node = [usize; 2];

/// A node that is inside, and the way to a neighbour that is not.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Crossing {
    pub inside: Node,
    /// Quarter turns anticlockwise from the left.
    pub way: usize,
}

impl Crossing {
    pub const LEFT: usize = 0;
    pub const RIGHT: usize = 2;

    pub fn outside(self) -> Node {
        beside(self.inside, self.way)
    }

    /// Walks from here until it is back, with the inside on its left. `visit` is given each crossing, and the share of the
    /// way to its outer node at which the value is zero. The outermost nodes must be outside, and may be −∞.
    pub fn trace(self, value: &dyn Fn(Node) -> f64, visit: &mut dyn FnMut(Self, f64)) {
        let (mut at, mut inner, mut outer) = (self, value(self.inside), value(self.outside()));
        loop {
            visit(at, inner / (inner - outer));
            let Self { inside, way } = at;
            let (ahead, diagonal) = (beside(inside, way + 1), beside(at.outside(), way + 1));
            let (at_ahead, at_diagonal) = (value(ahead), value(diagonal));
            // At a saddle, the two corners that are inside join if the bilinear function joins them: the asymptotic decider.
            (at, inner, outer) = if at_diagonal > 0.0 && (at_ahead > 0.0 || inner * at_diagonal > outer * at_ahead) {
                (Self { inside: diagonal, way: (way + 3) % 4 }, at_diagonal, outer)
            } else if at_ahead > 0.0 {
                (Self { inside: ahead, way }, at_ahead, at_diagonal)
            } else {
                (Self { inside, way: (way + 1) % 4 }, inner, at_ahead)
            };
            if at == self {
                return;
            }
        }
    }
}

fn beside([column, row]: Node, way: usize) -> Node {
    let [right, up] = [[-1, 0], [0, -1], [1, 0], [0, 1]][way % 4];
    [column.wrapping_add_signed(right), row.wrapping_add_signed(up)]
}
