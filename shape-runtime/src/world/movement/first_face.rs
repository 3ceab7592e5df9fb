//! Where a moving box first runs into one of the cubes of a window.

use core::hint::select_unpredictable as select;

use crate::Axis;
use crate::world::cells::{CellRange, ones};
use crate::world::mask::Layer;
use crate::world::window::{LargeWindow, SmallWindow, Window};

pub(in crate::world) trait FirstFace: Window {
    /// The plane at which `cells` would run into a cube, if they moved along `axis`. If they would run into none, it
    /// is some plane beyond the window.
    fn first_face(&self, cells: CellRange, axis: Axis, positive: bool) -> i32;
}

impl FirstFace for SmallWindow {
    #[inline(always)]
    fn first_face(&self, cells: CellRange, axis: Axis, positive: bool) -> i32 {
        let [u, v] = axis.others();
        let axis = axis as usize;
        let level = self.brick.overlap_on_axis(cells, u) & self.brick.overlap_on_axis(cells, v);
        let ahead = select(
            positive,
            !self.brick.below(axis, cells.end[axis]),
            self.brick.below(axis, cells.first[axis]),
        );
        self.brick
            .outer_plane(self.cubes & level & ahead, axis, positive)
    }
}

impl FirstFace for LargeWindow {
    #[inline(always)]
    fn first_face(&self, cells: CellRange, axis: Axis, positive: bool) -> i32 {
        let columns = Layer::of_columns(self.span(cells, 0));
        let rows = self.span(cells, 2);
        let slices: u32 = match axis {
            Axis::X => (flattened(self, cells) & Layer::of_rows(rows))
                .columns()
                .into(),
            Axis::Y => ones(self.layers.into())
                .map(|y| u32::from((self.layer(y) & columns).rows() & rows != 0) << y)
                .sum(),
            Axis::Z => (flattened(self, cells) & columns).rows().into(),
        };
        let axis = axis as usize;
        let from = |plane: i32| u32::MAX.wrapping_shl((plane - self.first[axis]) as u32);
        let low = (slices & from(cells.end[axis])).trailing_zeros() as i32;
        let high = (u64::from(slices & !from(cells.first[axis])) << 32 | 1).ilog2() as i32 - 31;
        self.first[axis] + select(positive, low, high)
    }
}

/// The layers of the window that `cells` span, laid over one another.
#[inline]
fn flattened(window: &LargeWindow, cells: CellRange) -> Layer {
    let layers = ones((window.layers & window.span(cells, 1)).into());
    layers.fold(Layer::EMPTY, |all, y| all | window.layer(y))
}

#[cfg(test)]
mod tests {
    use core::array::from_fn;

    use fastrand::Rng;

    use super::*;
    use crate::world::reach::Area;
    use crate::{Shape, ShapeMap};

    fn check<W: FirstFace>(random: &mut Rng) {
        let side = W::SIDE as i32;
        let first: [i32; 3] = from_fn(|_| random.i32(-20..20));
        let all = CellRange {
            first,
            end: first.map(|at| at + side),
        };
        let mut map = ShapeMap::new();
        for cell in all
            .cells()
            .filter(|_| random.i32(..) % (2 * side * side) == 0)
        {
            map.set(Shape::cube().at(cell));
        }
        let area = Area::of_cells(all);
        let mut window = W::at(first);
        window.fill(&&map, &area, |_| unreachable!("there are only cubes"));

        let low = first.map(|at| at + random.i32(0..side));
        let body = CellRange {
            first: low,
            end: from_fn(|axis| random.i32(low[axis] + 1..=all.end[axis])),
        };
        for (axis, positive) in Axis::ALL
            .into_iter()
            .flat_map(|axis| [(axis, true), (axis, false)])
        {
            let index = axis as usize;
            let mut ahead = body;
            [ahead.first[index], ahead.end[index]] = match positive {
                true => [body.end[index], all.end[index]],
                false => [all.first[index], body.first[index]],
            };
            let planes = ahead
                .cells()
                .filter(|&cell| map.get(cell).shape().is_cube())
                .map(|cell| cell[index]);
            let found = window.first_face(body, axis, positive);
            match if positive {
                planes.min()
            } else {
                planes.max().map(|at| at + 1)
            } {
                Some(plane) => assert_eq!(found, plane),
                None if positive => assert!(found > all.end[index]),
                None => assert!(found < all.first[index]),
            }
        }
    }

    #[test]
    fn it_is_the_nearest_face_that_a_plain_loop_finds() {
        let random = &mut Rng::with_seed(1);
        (0..500).for_each(|_| check::<SmallWindow>(random));
        (0..100).for_each(|_| check::<LargeWindow>(random));
    }
}
