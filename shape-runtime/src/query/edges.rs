//! The outline of a shape.

use crate::storage::Grid;
use crate::ticks::to_blocks;
use crate::{Axis, Shape};

impl Shape {
    /// The outline that a client draws: each line along which the surface bends, as its two ends,
    /// the lower first. Lines are as long as they can be, and where two boxes join into one flat
    /// surface there is none.
    ///
    /// They are worked out on each call, which takes over a microsecond even for a cube. To draw many blocks, collect
    /// them once for each distinct shape.
    ///
    /// ```
    /// # use blockshapes::Shape;
    /// assert_eq!(Shape::cube().edges().count(), 12);
    /// assert!(Shape::cube().edges().any(|[from, to]| from == [0.0; 3] && to == [0.0, 1.0, 0.0]));
    /// ```
    #[doc(alias = "forAllEdges")]
    pub fn edges(&self) -> impl Iterator<Item = [[f64; 3]; 2]> + Clone {
        let grid = self.stored.grid();
        Axis::ALL.into_iter().flat_map(move |axis| {
            let [across, over] = axis.others().map(|side| grid.size()[side]);
            let lines = (0..=across).flat_map(move |u| (0..=over).map(move |v| [u, v]));
            lines.flat_map(move |line| creases(grid, axis, line))
        })
    }
}

/// The segments of one grid line that are edges.
fn creases(
    grid: Grid<'_>,
    axis: Axis,
    [u, v]: [usize; 2],
) -> impl Iterator<Item = [[f64; 3]; 2]> + Clone {
    let index = move |along: usize, u: usize, v: usize| {
        let mut index = [along; 3];
        index[axis.others()[0]] = u;
        index[axis.others()[1]] = v;
        index
    };
    let bends = move |along: usize| {
        let solid = |du: usize, dv: usize| {
            grid.is_solid(index(along, u.wrapping_sub(du), v.wrapping_sub(dv)))
        };
        let [a, b, c, d] = [solid(0, 0), solid(0, 1), solid(1, 0), solid(1, 1)];
        let flat = (a == b && c == d) || (a == c && b == d);
        !flat
    };
    let point = move |along: usize| {
        let index = index(along, u, v);
        [0, 1, 2].map(|side| to_blocks(grid.planes[side].get(index[side])))
    };
    let length = grid.size()[axis as usize];
    let mut end = 0;
    core::iter::from_fn(move || {
        let start = (end..length).find(|&along| bends(along))?;
        end = (start..length)
            .find(|&along| !bends(along))
            .unwrap_or(length);
        Some([point(start), point(end)])
    })
}
