//! A shape standing somewhere in the world.

use crate::aabb::{add, sub};
use crate::ray::Ray;
use crate::{Aabb, Axis, Hit, Shape};

/// A shape standing in the world. Each query is that of [`Shape`], in world coordinates.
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
        Some(self.shape.bounds()?.translate(self.origin))
    }

    /// See [`Shape::boxes`].
    #[inline]
    pub fn boxes(self) -> impl ExactSizeIterator<Item = Aabb> + Clone {
        self.shape
            .boxes()
            .map(move |part| part.translate(self.origin))
    }

    /// See [`Shape::edges`].
    pub fn edges(self) -> impl Iterator<Item = [[f64; 3]; 2]> + Clone {
        self.shape
            .edges()
            .map(move |ends| ends.map(|end| add(end, self.origin)))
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
        self.shape.contains_point(sub(point.into(), self.origin))
    }

    /// See [`Shape::closest_point`].
    #[must_use]
    pub fn closest_point(self, point: impl Into<[f64; 3]>) -> Option<[f64; 3]> {
        let point = point.into();
        let local = sub(point, self.origin);
        let near = self.shape.closest_point(local)?;
        // A coordinate that did not move must not pick up rounding on its way back.
        let back = |axis: usize| match near[axis] == local[axis] {
            true => point[axis],
            false => near[axis] + self.origin[axis],
        };
        Some([0, 1, 2].map(back))
    }

    /// See [`Shape::sweep`].
    #[inline]
    #[must_use]
    pub fn sweep(self, aabb: Aabb, axis: Axis, delta: f64) -> f64 {
        self.shape.sweep(aabb.relative_to(self.origin), axis, delta)
    }

    /// See [`Shape::raycast`]. The hit names this shape's cell.
    #[inline]
    #[must_use]
    pub fn raycast(self, from: impl Into<[f64; 3]>, to: impl Into<[f64; 3]>) -> Option<Hit> {
        let from = from.into();
        self.cast(Ray::new(from, sub(to.into(), from))?)
    }

    #[inline]
    pub(crate) fn cast(self, ray: Ray) -> Option<Hit> {
        if self.shape.is_empty() {
            return None;
        }
        let from = sub(ray.from, self.origin);
        let hit = self.shape.cast(Ray { from, ..ray })?;
        let point = if hit.inside {
            ray.from
        } else {
            add(hit.point, self.origin)
        };
        Some(Hit {
            point,
            cell: self.cell,
            ..hit
        })
    }
}
