//! Boolean questions about two shapes.

use crate::ticks::{Tick, TickBox, to_ticks};
use crate::{Aabb, Shape};

/// A merged row of two grids costs about as much as this many box pairs.
const PAIRS_PER_ROW: usize = 4;

impl Shape {
    /// Do the shapes share some volume? Shapes that only touch do not.
    #[inline]
    #[must_use]
    pub fn intersects(&self, other: &Shape) -> bool {
        let verdict = self.stored.occupancy().intersects(other.stored.occupancy());
        verdict.or_decide(|| self.intersects_moved(other, [0; 3]))
    }

    /// Is every point of `other` in this shape? Every shape contains the empty one.
    #[inline]
    #[must_use]
    pub fn contains(&self, other: &Shape) -> bool {
        let mut verdict = self.stored.occupancy().contains(other.stored.occupancy());
        verdict.surely |= core::ptr::eq(self, other);
        verdict.or_decide(|| self.contains_in_place(other))
    }

    /// Is `predicate(in self, in other)` true of some point?
    ///
    /// The predicate is called only to find its truth table. The compiler works that out, so each of the 16
    /// possible predicates becomes the least work that decides it. If the predicate is true outside both
    /// shapes, the answer is always yes.
    ///
    /// ```
    /// # use blockshapes::{Aabb, Shape};
    /// let slab = Shape::from_boxes([Aabb::new([0.0; 3], [1.0, 0.5, 1.0])])?;
    /// assert!(Shape::cube().any(&slab, |cube, slab| cube && !slab));
    /// assert!(!Shape::cube().any(&slab, |cube, slab| slab && !cube));
    /// # Ok::<(), blockshapes::ShapeError>(())
    /// ```
    #[doc(alias = "joinIsNotEmpty")]
    #[inline]
    #[must_use]
    pub fn any(&self, other: &Shape, predicate: impl Fn(bool, bool) -> bool) -> bool {
        self.decide(other, predicate, |question| match question {
            Question::Both => self.intersects(other),
            Question::OnlyFirst => !other.contains(self),
            Question::OnlySecond => !self.contains(other),
            Question::OnlyOne => self != other,
        })
    }

    /// [`Shape::any`], with `other` moved by `offset` blocks.
    ///
    /// The offset is rounded as coordinates are. One that is NaN or infinite puts the shapes apart.
    #[inline]
    #[must_use]
    pub fn any_at(
        &self,
        other: &Shape,
        offset: impl Into<[f64; 3]>,
        predicate: impl Fn(bool, bool) -> bool,
    ) -> bool {
        let offset = offset.into();
        self.decide(other, predicate, |question| {
            let offset = offset.map(|blocks| to_ticks(blocks).unwrap_or(Tick::from(u32::MAX)));
            match question {
                Question::Both => self.intersects_moved(other, offset),
                Question::OnlyFirst => !other.contains_moved(self, offset.map(|ticks| -ticks)),
                Question::OnlySecond => !self.contains_moved(other, offset),
                Question::OnlyOne => !self.stored.grid().equals_moved(other.stored.grid(), offset),
            }
        })
    }

    #[inline]
    fn decide(
        &self,
        other: &Shape,
        predicate: impl Fn(bool, bool) -> bool,
        ask: impl FnOnce(Question) -> bool,
    ) -> bool {
        if predicate(false, false) {
            return true;
        }
        match (
            predicate(true, false),
            predicate(false, true),
            predicate(true, true),
        ) {
            (false, false, false) => false,
            (true, false, true) => !self.is_empty(),
            (false, true, true) => !other.is_empty(),
            (true, true, true) => !self.is_empty() | !other.is_empty(),
            (false, false, true) => ask(Question::Both),
            (true, false, false) => ask(Question::OnlyFirst),
            (false, true, false) => ask(Question::OnlySecond),
            (true, true, false) => ask(Question::OnlyOne),
        }
    }

    fn intersects_moved(&self, other: &Shape, offset: [Tick; 3]) -> bool {
        if other.is_empty()
            || !self
                .stored
                .bounds()
                .intersects_box(moved(other.stored.bounds(), offset))
        {
            return false;
        }
        if self.has_fewer_rows_than_pairs(other) {
            return self
                .stored
                .grid()
                .has_cell_under(other.stored.grid(), offset, true);
        }
        if offset == [0; 3]
            && let Some(answer) = self.stored.quick_meets_shape(&other.stored)
        {
            return answer;
        }
        other
            .boxes()
            .any(|part| self.intersects_box(moved(part, offset)))
    }

    #[inline(never)]
    fn contains_in_place(&self, other: &Shape) -> bool {
        self.contains_moved(other, [0; 3])
    }

    #[inline]
    fn contains_moved(&self, other: &Shape, offset: [Tick; 3]) -> bool {
        if other.is_empty()
            || !self
                .stored
                .bounds()
                .contains_box(moved(other.stored.bounds(), offset))
        {
            return other.is_empty();
        }
        if self.stored.box_count() == 1 {
            return true;
        }
        if self.has_fewer_rows_than_pairs(other) {
            return !self
                .stored
                .grid()
                .has_cell_under(other.stored.grid(), offset, false);
        }
        // Both lists are in the order of the grid, so the box that contains the next one usually follows the
        // one that contained the last.
        let mut start = 0;
        for part in other.boxes().map(|part| moved(part, offset)) {
            match self.stored.holder(part, start) {
                Some(index) => start = index + 1,
                None if self.covers_jointly(part) => {}
                None => return false,
            }
        }
        true
    }

    /// Our boxes are disjoint, so they cover a box exactly when the volumes that they share with it add up to
    /// its own.
    #[inline(never)]
    fn covers_jointly(&self, part: Aabb) -> bool {
        let ticks = TickBox::from_stored(part);
        let mut shares = 0;
        self.stored.for_each_box_near(part, |ours| {
            shares += TickBox::from_stored(ours).shared_volume(ticks)
        });
        shares == ticks.volume()
    }

    #[inline]
    fn has_fewer_rows_than_pairs(&self, other: &Shape) -> bool {
        let merged = |axis: usize| self.stored.plane_count(axis) + other.stored.plane_count(axis);
        merged(0) * merged(1) * PAIRS_PER_ROW < self.stored.box_count() * other.stored.box_count()
    }
}

/// Moves a stored box in ticks, so that planes which come to coincide are equal as `f64`s too.
#[inline(always)]
fn moved(part: Aabb, offset: [Tick; 3]) -> Aabb {
    match offset {
        [0, 0, 0] => part,
        _ => TickBox::from_stored(part).translate(offset).to_aabb(),
    }
}

/// The four predicates that depend on where the shapes are: is some point in...
enum Question {
    Both,
    OnlyFirst,
    OnlySecond,
    OnlyOne,
}
