//! A shape standing somewhere in the world.

use core::array::from_fn;

use super::Solid;
use super::point::{closest_point, contains_point};
use crate::aabb::add;
use crate::ticks::moved_in_ticks;
use crate::{Aabb, Axis, EPSILON, Shape};

/// A shape standing in the world. Each query is that of [`Shape`], in world coordinates.
///
/// Each plane is at the `f64` nearest to its exact position, so a plane at 0.9 in cell 1 is at `1.9`.
/// The solid is exactly the union of [`Placed::boxes`].
///
/// ```
/// # use blockshapes::{Aabb, Axis, Shape};
/// let stone = Shape::cube().at([10, 63, 10]);
/// let player = Aabb::from_feet([10.5, 64.5, 10.5], 0.6, 1.8);
/// assert_eq!(stone.sweep(player, Axis::Y, -2.0), -0.5);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Placed<'a> {
    shape: &'a Shape,
    origin: [f64; 3],
    cell: [i32; 3],
}

impl Shape {
    /// This shape, standing in `cell`. [`Table::at`](crate::Table::at) adds a block's jitter too.
    #[inline]
    #[must_use]
    pub fn at(&self, cell: impl Into<[i32; 3]>) -> Placed<'_> {
        let cell @ [x, y, z] = cell.into();
        Placed {
            shape: self,
            origin: [x.into(), y.into(), z.into()],
            cell,
        }
    }
}

impl<'a> Placed<'a> {
    /// The shape, in its own coordinates.
    #[inline]
    #[must_use]
    pub const fn shape(self) -> &'a Shape {
        self.shape
    }

    /// The cell that the shape belongs to.
    #[inline]
    #[must_use]
    pub const fn cell(self) -> [i32; 3] {
        self.cell
    }

    /// Where the shape's own origin is: the corner of its cell, plus any jitter or translation.
    #[inline]
    #[must_use]
    pub const fn origin(self) -> [f64; 3] {
        self.origin
    }

    /// The shape moved by `offset`, as by a piston. It still belongs to the same cell.
    #[inline]
    #[must_use]
    pub fn translate(self, offset: impl Into<[f64; 3]>) -> Placed<'a> {
        let origin = add(self.origin, offset.into());
        Placed { origin, ..self }
    }

    /// See [`Shape::bounds`].
    #[inline]
    #[must_use]
    pub fn bounds(self) -> Option<Aabb> {
        Some(self.aabb(self.shape.bounds()?))
    }

    /// See [`Shape::boxes`].
    #[inline]
    pub fn boxes(self) -> impl ExactSizeIterator<Item = Aabb> + Clone {
        self.shape.boxes().map(move |part| self.aabb(part))
    }

    /// See [`Shape::edges`].
    pub fn edges(self) -> impl Iterator<Item = [[f64; 3]; 2]> + Clone {
        self.shape
            .edges()
            .map(move |ends| ends.map(|end| self.point(end)))
    }

    /// See [`Shape::overlaps`].
    #[inline]
    #[must_use]
    pub fn overlaps(self, aabb: Aabb) -> bool {
        self.shape.overlaps(aabb.relative_to(self.origin))
    }

    /// See [`Shape::contains_point`].
    #[must_use]
    pub fn contains_point(self, point: impl Into<[f64; 3]>) -> bool {
        contains_point(self.boxes(), point.into())
    }

    /// See [`Shape::closest_point`].
    #[must_use]
    pub fn closest_point(self, point: impl Into<[f64; 3]>) -> Option<[f64; 3]> {
        closest_point(self.boxes(), point.into())
    }

    /// See [`Shape::sweep`].
    #[inline]
    #[must_use]
    pub fn sweep(self, aabb: Aabb, axis: Axis, delta: f64) -> f64 {
        self.shape.sweep(aabb.relative_to(self.origin), axis, delta)
    }

    /// Where a plane of the shape is in the world: the `f64` that is nearest to its exact position.
    /// So planes that coincide are equal, whichever cells they belong to.
    #[inline(always)]
    pub(crate) fn plane(self, axis: usize, local: f64) -> f64 {
        if self.shape.stored.is_dyadic() {
            return self.origin[axis] + local;
        }
        moved_in_ticks(local, self.origin[axis])
    }

    #[inline(always)]
    fn point(self, local: [f64; 3]) -> [f64; 3] {
        from_fn(|axis| self.plane(axis, local[axis]))
    }

    #[inline(always)]
    fn aabb(self, local: Aabb) -> Aabb {
        Aabb::new(self.point(local.min), self.point(local.max))
    }

    /// Visits every box that touches `region`, and perhaps others.
    #[inline(always)]
    pub(crate) fn for_each_box_near(self, region: Aabb, mut visit: impl FnMut(Aabb)) {
        // The margin is for the rounding between the two frames.
        let local = region.relative_to(self.origin).inflate(4.0 * EPSILON);
        for part in self.shape.stored.boxes_near(local) {
            visit(self.aabb(part));
        }
    }

    /// Does the shape meet the inside of `region`?
    #[inline(always)]
    pub(crate) fn meets(self, region: Aabb) -> bool {
        let mut found = false;
        self.for_each_box_near(region, |part| found |= part.meets(region));
        found
    }
}

impl Solid for Placed<'_> {
    fn for_each_box(&self, region: Aabb, mut visit: impl FnMut(Aabb, [i32; 3])) {
        self.for_each_box_near(region, |part| visit(part, self.cell));
    }
}
