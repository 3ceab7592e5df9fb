//! A shape standing somewhere in the world.

use core::array::from_fn;
use core::fmt;

use super::Solid;
use super::point::{closest_point, contains_point};
use crate::math::{add, on_every_axis};
use crate::rounding::Rounding;
use crate::storage::CellKind;
use crate::ticks::moved_in_ticks;
use crate::{Aabb, Axis, EPSILON, Patch, QueryError, Shape};

/// A shape standing in the world. Its queries are the queries of [`Shape`], in world coordinates.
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
#[derive(Clone, Copy)]
pub struct Placed<'a> {
    shape: &'a Shape,
    origin: [f64; 3],
    cell: [i32; 3],
    standing: Standing,
}

#[derive(Clone, Copy)]
enum Standing {
    /// The origin is the corner of the cell.
    AtHome,
    Shifted,
    /// A cube that stands in for one which the world could not supply. No user
    /// ever sees one.
    Faulty(Fault),
}

/// Why a world has no block for a cell. A query takes the cell for a cube, and fails on running into that cube.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fault {
    UnknownState(u32),
    WrongMask,
    StaleMask,
    Misplaced,
    OutOfReach,
    NotLoaded,
}

impl Fault {
    /// Does a query fail as soon as it looks at the cell? The real block may be anywhere, so no cube can stand in for it.
    pub(crate) fn fails_on_sight(self) -> bool {
        matches!(
            self,
            Fault::StaleMask | Fault::Misplaced | Fault::OutOfReach
        )
    }

    /// What stands in `cell` in place of a block.
    #[cold]
    pub(crate) fn at(self, cell: [i32; 3]) -> Placed<'static> {
        Placed {
            standing: Standing::Faulty(self),
            ..Shape::cube().at(cell)
        }
    }

    /// The error of a query that runs into a cell with this fault.
    pub(crate) fn error(self, cell: [i32; 3]) -> QueryError {
        match self {
            Fault::UnknownState(state) => QueryError::UnknownState { state, cell },
            Fault::WrongMask => QueryError::WrongMask { cell },
            Fault::StaleMask => QueryError::StaleMask { cell },
            Fault::OutOfReach => QueryError::OutOfReach { cell },
            Fault::NotLoaded => QueryError::NotLoaded { cell },
            Fault::Misplaced => QueryError::MisplacedBlock { cell },
        }
    }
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
            standing: Standing::AtHome,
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
        Placed {
            origin,
            standing: Standing::Shifted,
            ..self
        }
    }

    /// See [`Shape::bounds`].
    #[inline]
    #[must_use]
    pub fn bounds(self) -> Option<Aabb> {
        Some(self.aabb(self.shape.bounds()?))
    }

    /// See [`Shape::boxes`].
    #[inline]
    #[expect(
        clippy::implied_bounds_in_impls,
        reason = "rustdoc shows the item type only on `Iterator`"
    )]
    pub fn boxes(self) -> impl Iterator<Item = Aabb> + ExactSizeIterator + Clone {
        self.shape.boxes().map(move |part| self.aabb(part))
    }

    /// See [`Shape::edges`].
    pub fn edges(self) -> impl Iterator<Item = [[f64; 3]; 2]> + Clone {
        self.shape
            .edges()
            .map(move |ends| ends.map(|end| self.point(end)))
    }

    /// See [`Shape::surface`]. If the shape is jittered or translated, no patch can be culled.
    pub fn surface(self) -> impl Iterator<Item = Patch> + Clone {
        let is_at_home = self.origin == self.cell.map(f64::from);
        self.shape.surface().map(move |patch| Patch {
            facing: patch.facing,
            bounds: self.aabb(patch.bounds),
            cull: patch.cull.filter(|_| is_at_home),
        })
    }

    /// See [`Shape::overlaps`]. As a world does with no [setting](crate::World::with_tolerance), this method also allows for the
    /// rounding of `f32` positions, unless the shape is from one of Minecraft's tables.
    #[inline]
    #[must_use]
    pub fn overlaps(self, aabb: Aabb) -> bool {
        let shrunk = self.rounding().shrink(aabb);
        self.shape.overlaps(shrunk.relative_to(self.origin))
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

    /// See [`Shape::sweep`]. A box that is in a face, but too little to [overlap](Placed::overlaps) it, is put back onto
    /// that face if it moves toward it.
    #[inline]
    #[must_use]
    pub fn sweep(self, aabb: Aabb, axis: Axis, delta: f64) -> f64 {
        let local = aabb.relative_to(self.origin);
        if self.rounding() == Rounding::Never
            || delta.abs() < EPSILON
            || !self.shape.overlaps(local)
        {
            return self.shape.sweep(local, axis, delta);
        }
        let shrunk = self.rounding().shrink(aabb).relative_to(self.origin);
        let inset = self.rounding().allowance(aabb)[axis as usize].copysign(delta);
        match self.shape.sweep(shrunk, axis, delta + inset) {
            moved if moved == delta + inset => delta,
            moved => moved - inset,
        }
    }

    #[inline]
    pub(crate) fn rounding(self) -> Rounding {
        Rounding::of_blocks(self.shape.stored.is_minecrafts())
    }

    #[inline]
    pub(crate) fn is_at_home(self) -> bool {
        matches!(self.standing, Standing::AtHome)
    }

    #[inline]
    pub(crate) fn fault(self) -> Option<Fault> {
        match self.standing {
            Standing::Faulty(fault) => Some(fault),
            _ => None,
        }
    }

    /// The block, or the error that it stands in for.
    #[inline]
    pub(crate) fn checked(self) -> Result<Placed<'a>, QueryError> {
        self.fault()
            .map_or(Ok(self), |fault| Err(fault.error(self.cell)))
    }

    /// Where a plane of the shape is in the world: the `f64` that is nearest to its exact position.
    /// So planes that coincide are equal, whichever cells they belong to.
    #[inline]
    pub(crate) fn plane(self, axis: usize, local: f64) -> f64 {
        if self.shape.stored.is_dyadic() {
            return self.origin[axis] + local;
        }
        moved_in_ticks(local, self.origin[axis])
    }

    #[inline]
    fn point(self, local: [f64; 3]) -> [f64; 3] {
        from_fn(|axis| self.plane(axis, local[axis]))
    }

    #[inline]
    fn aabb(self, local: Aabb) -> Aabb {
        if self.shape.stored.is_dyadic() {
            return local.translate(self.origin);
        }
        Aabb::new(self.point(local.min), self.point(local.max))
    }

    /// Visits every box that touches `region`, and perhaps others.
    #[inline]
    pub(crate) fn for_each_box_near(self, region: Aabb, mut visit: impl FnMut(Aabb)) {
        if !self.for_each_of_few_boxes(&mut visit) {
            self.for_each_of_many_boxes(&region.copied_for_slow_path(), &mut visit);
        }
    }

    /// Visits every box, if the boxes are too few to be worth filtering. Returns false, having visited none, if there are more.
    #[inline(always)]
    pub(crate) fn for_each_of_few_boxes(self, visit: &mut impl FnMut(Aabb)) -> bool {
        if let Some(only) = self.shape.stored.only_dyadic_box() {
            visit(only.translate(self.origin));
            return true;
        }
        let Some(boxes) = self.shape.stored.few_dyadic_boxes() else {
            return false;
        };
        boxes.for_each(|part| visit(part.translate(self.origin)));
        true
    }

    /// [`Placed::for_each_box_near`], for a shape whose boxes are worth filtering.
    #[inline(never)]
    pub(crate) fn for_each_of_many_boxes(self, region: &Aabb, visit: &mut impl FnMut(Aabb)) {
        self.shape
            .stored
            .for_each_box_near(self.probe_of(region), |part| visit(self.aabb(part)));
    }

    /// A region in the shape's own frame, with a margin for the rounding between the two frames.
    #[inline]
    fn probe_of(self, region: &Aabb) -> Aabb {
        region.relative_to(self.origin).inflate(4.0 * EPSILON)
    }

    /// Does the shape intersect the interior of `region`?
    #[inline(always)]
    pub(crate) fn intersects_box(self, region: Aabb) -> bool {
        // The shortcut works in the shape's own frame. That agrees with the world's frame only if the planes
        // move without rounding.
        if self.is_at_home() & self.shape.stored.is_dyadic()
            && let Some(intersects) = self
                .shape
                .stored
                .quick_meets(region.relative_to(self.origin))
        {
            return intersects;
        }
        self.intersects_box_exactly(region.copied_for_slow_path())
    }

    /// Whether a query about `cell` may treat the block as empty, as a cube, or as staying within that cell.
    #[inline]
    pub(crate) fn kind_in(self, cell: [i32; 3]) -> CellKind {
        let is_at_home = self.is_at_home() & on_every_axis(|axis| self.cell[axis] == cell[axis]);
        if is_at_home {
            self.shape.stored.cell_kind()
        } else {
            CellKind::Overhanging
        }
    }

    #[inline(never)]
    fn intersects_box_exactly(self, region: Aabb) -> bool {
        let mut found = false;
        if !self.for_each_of_few_boxes(&mut |part| found |= part.intersects_box(region)) {
            self.shape
                .stored
                .for_each_box_near(self.probe_of(&region), |part| {
                    found = found || self.aabb(part).intersects_box(region);
                });
        }
        found
    }
}

impl Solid for Placed<'_> {
    fn for_each_box(&self, region: Aabb, mut visit: impl FnMut(Aabb, [i32; 3])) {
        self.for_each_box_near(region, |part| visit(part, self.cell));
    }
}

impl fmt::Debug for Placed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Placed")
            .field("shape", self.shape)
            .field("origin", &self.origin)
            .field("cell", &self.cell)
            .finish()
    }
}
