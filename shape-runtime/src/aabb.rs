//! Axis-aligned boxes, in blocks.

use core::array::from_fn;

use crate::math::{add, cell_of, greater, lesser, on_every_axis, sub};

/// An axis-aligned box, in blocks.
///
/// Any six numbers make an `Aabb`. Each function that takes one says what it does with a box that
/// is inverted or not finite.
///
/// With the feature `serde`, it is `{"min":[0,0,0],"max":[1,1,1]}` in JSON. JSON has no infinity or NaN, so writing
/// one in any text format is an error. A binary format keeps them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Aabb {
    /// The west, bottom, north corner.
    #[cfg_attr(feature = "serde", serde(serialize_with = "write_corner"))]
    pub min: [f64; 3],
    /// The east, top, south corner.
    #[cfg_attr(feature = "serde", serde(serialize_with = "write_corner"))]
    pub max: [f64; 3],
}

/// serde_json would write `null` for a number that is not finite, and then refuse to read its own output.
#[cfg(feature = "serde")]
fn write_corner<S: serde::Serializer>(corner: &[f64; 3], serializer: S) -> Result<S::Ok, S::Error> {
    if serializer.is_human_readable() && !corner.iter().all(|at| at.is_finite()) {
        let message = "a box that is not finite cannot be written as text; give it finite sides, such as 1e30";
        return Err(serde::ser::Error::custom(message));
    }
    serde::Serialize::serialize(corner, serializer)
}

impl Aabb {
    /// One whole cell, from 0 to 1 on each axis.
    pub const CELL: Aabb = Aabb::new([0.0; 3], [1.0; 3]);

    /// A box that contains no other, and intersects none.
    pub(crate) const NOWHERE: Aabb = Aabb::new([f64::INFINITY; 3], [f64::NEG_INFINITY; 3]);

    /// A box from its corners, which are taken as they are and never swapped.
    #[inline]
    #[must_use]
    pub const fn new(min: [f64; 3], max: [f64; 3]) -> Aabb {
        Aabb { min, max }
    }

    /// A box from its corners in pixels, 16 to a block, as `box(..)` takes them in the macro.
    #[must_use]
    pub const fn pixels(x0: f64, y0: f64, z0: f64, x1: f64, y1: f64, z1: f64) -> Aabb {
        Aabb::new(
            [x0 / 16.0, y0 / 16.0, z0 / 16.0],
            [x1 / 16.0, y1 / 16.0, z1 / 16.0],
        )
    }

    /// The box of an entity whose position is the middle of its underside.
    ///
    /// ```
    /// # use blockshapes::Aabb;
    /// let slime = Aabb::from_feet([8.0, 64.0, 8.0], 1.0, 2.0);
    /// assert_eq!(slime, Aabb::new([7.5, 64.0, 7.5], [8.5, 66.0, 8.5]));
    /// assert_eq!(slime.feet(), [8.0, 64.0, 8.0]);
    /// ```
    #[inline]
    #[must_use]
    pub fn from_feet(feet: impl Into<[f64; 3]>, width: f64, height: f64) -> Aabb {
        let [x, y, z] = feet.into();
        let half = width / 2.0;
        Aabb::new([x - half, y, z - half], [x + half, y + height, z + half])
    }

    /// The middle of the underside: the position that [`Aabb::from_feet`] takes.
    #[inline]
    #[must_use]
    pub const fn feet(self) -> [f64; 3] {
        let Aabb { min, max } = self;
        [(min[0] + max[0]) / 2.0, min[1], (min[2] + max[2]) / 2.0]
    }

    /// The box of this size around a point.
    #[doc(alias = "ofSize")]
    #[inline]
    #[must_use]
    pub fn from_center(center: impl Into<[f64; 3]>, size: impl Into<[f64; 3]>) -> Aabb {
        let center = center.into();
        let half = size.into().map(|length| length / 2.0);
        Aabb::new(sub(center, half), add(center, half))
    }

    /// The point halfway between the corners.
    #[doc(alias = "getCenter", alias = "centre")]
    #[inline]
    #[must_use]
    pub fn center(self) -> [f64; 3] {
        from_fn(|axis| self.min[axis].midpoint(self.max[axis]))
    }

    /// The length along each axis. It is negative where the box is inverted.
    #[doc(alias = "getXsize", alias = "extent")]
    #[inline]
    #[must_use]
    pub fn size(self) -> [f64; 3] {
        sub(self.max, self.min)
    }

    /// The box moved by `offset`.
    #[doc(alias = "move")]
    #[inline]
    #[must_use]
    pub fn translate(self, offset: impl Into<[f64; 3]>) -> Aabb {
        let offset = offset.into();
        Aabb::new(add(self.min, offset), add(self.max, offset))
    }

    /// The box grown by `margin` on all six sides. A negative margin shrinks it, and may invert it.
    #[doc(alias = "deflate")]
    #[inline]
    #[must_use]
    pub fn inflate(self, margin: f64) -> Aabb {
        Aabb::new(sub(self.min, [margin; 3]), add(self.max, [margin; 3]))
    }

    /// The smallest box that holds this one both before and after a move by `delta`.
    #[doc(alias = "expandTowards")]
    #[inline]
    #[must_use]
    pub fn expand_towards(self, delta: impl Into<[f64; 3]>) -> Aabb {
        let delta = delta.into();
        Aabb::new(
            from_fn(|axis| self.min[axis] + lesser(0.0, delta[axis])),
            from_fn(|axis| self.max[axis] + greater(0.0, delta[axis])),
        )
    }

    /// The smallest box that holds both boxes. Use it to join the reach of two tables.
    #[doc(alias = "minmax")]
    #[must_use]
    pub const fn union(self, other: Aabb) -> Aabb {
        let mut both = self;
        let mut axis = 0;
        while axis < 3 {
            both.min[axis] = lesser(other.min[axis], self.min[axis]);
            both.max[axis] = greater(other.max[axis], self.max[axis]);
            axis += 1;
        }
        both
    }

    /// Do the boxes share some volume? There is no tolerance here, and a box that is flat,
    /// inverted or has a NaN intersects nothing.
    ///
    /// ```
    /// # use blockshapes::Aabb;
    /// assert!(Aabb::CELL.intersects(Aabb::CELL.translate([0.5, 0.0, 0.0])));
    /// assert!(!Aabb::CELL.intersects(Aabb::CELL.translate([1.0, 0.0, 0.0]))); // they only touch
    /// ```
    #[inline]
    #[must_use]
    pub fn intersects(self, other: Aabb) -> bool {
        self.has_volume() & other.has_volume() & self.intersects_box(other)
    }

    /// The box that both share, if they [intersect](Aabb::intersects).
    #[doc(alias = "intersect")]
    #[inline]
    #[must_use]
    pub fn intersection(self, other: Aabb) -> Option<Aabb> {
        self.intersects(other).then(|| {
            Aabb::new(
                from_fn(|axis| greater(self.min[axis], other.min[axis])),
                from_fn(|axis| lesser(self.max[axis], other.max[axis])),
            )
        })
    }

    /// Is all of `other` in this box? Their sides may coincide. If either is inverted or has a NaN,
    /// the answer is no.
    #[inline]
    #[must_use]
    pub fn contains(self, other: Aabb) -> bool {
        other.is_ordered() & self.contains_box(other)
    }

    /// Is the point in the box? Its low sides count and its high ones do not, so a point is in exactly
    /// one of two boxes that touch there.
    #[inline]
    #[must_use]
    pub fn contains_point(self, point: impl Into<[f64; 3]>) -> bool {
        let point = point.into();
        on_every_axis(|axis| (self.min[axis]..self.max[axis]).contains(&point[axis]))
    }

    /// The cells that the box reaches into, with x varying fastest and y slowest.
    ///
    /// A box that ends on a cell's wall does not reach into it. One that is flat is in the cell that
    /// has its points. One that is inverted, has a NaN, or goes beyond the range of `i32`, has none.
    ///
    /// ```
    /// # use blockshapes::Aabb;
    /// let player = Aabb::from_feet([0.5, 0.0, 0.5], 0.6, 1.8);
    /// assert!(player.cells().eq([[0, 0, 0], [0, 1, 0]]));
    /// ```
    pub fn cells(self) -> impl Iterator<Item = [i32; 3]> + Clone {
        const ALL_CELLS: Aabb = Aabb::new([i32::MIN as f64; 3], [i32::MAX as f64; 3]);
        let along = move |axis: usize| {
            let last = greater(self.max[axis].next_down(), self.min[axis]);
            cell_of(self.min[axis])..=cell_of(last)
        };
        let layers = ALL_CELLS
            .contains(self)
            .then(|| along(1))
            .into_iter()
            .flatten();
        layers.flat_map(move |y| along(2).flat_map(move |z| along(0).map(move |x| [x, y, z])))
    }

    #[inline]
    pub(crate) fn of_cell([x, y, z]: [i32; 3]) -> Aabb {
        Aabb::CELL.translate([x.into(), y.into(), z.into()])
    }

    /// [`Aabb::intersects`], for boxes known to be in order.
    #[inline]
    pub(crate) fn intersects_box(self, other: Aabb) -> bool {
        on_every_axis(|axis| {
            (self.min[axis] < other.max[axis]) & (other.min[axis] < self.max[axis])
        })
    }

    #[inline]
    pub(crate) fn contains_box(self, inner: Aabb) -> bool {
        on_every_axis(|axis| {
            (self.min[axis] <= inner.min[axis]) & (inner.max[axis] <= self.max[axis])
        })
    }

    #[inline]
    pub(crate) fn has_volume(self) -> bool {
        on_every_axis(|axis| self.min[axis] < self.max[axis])
    }

    /// A copy of the box. Passing the original to a slow path would keep the original in memory on the fast path too. That adds
    /// few instructions, but they stall.
    #[inline(always)]
    pub(crate) fn copied_for_slow_path(self) -> Aabb {
        let Aabb { min, max } = self;
        Aabb::new([min[0], min[1], min[2]], [max[0], max[1], max[2]])
    }

    /// Is the box neither inverted nor NaN? A flat or an infinite box passes.
    #[inline]
    pub(crate) fn is_ordered(self) -> bool {
        on_every_axis(|axis| self.min[axis] <= self.max[axis])
    }

    /// The box with its sides swapped on each axis where it is inverted.
    #[inline]
    pub(crate) fn in_order(self) -> Aabb {
        Aabb::new(self.min, self.min).union(Aabb::new(self.max, self.max))
    }

    /// The box as seen from `origin`.
    #[inline]
    pub(crate) fn relative_to(self, origin: [f64; 3]) -> Aabb {
        Aabb::new(sub(self.min, origin), sub(self.max, origin))
    }
}
