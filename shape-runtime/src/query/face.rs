//! The sides of a shape, for culling, light and attachment.

use core::fmt;

use crate::storage::{FaceMask, Rectangle, StoredFace, face_layer};
use crate::ticks::{TickBox, to_blocks};
use crate::{Axis, Direction, Shape};

/// The cross-section of a shape just inside one wall of its cell, cut to the cell.
///
/// So a fence post, which passes through the top of its cell, has a top face, and a bottom slab has
/// none. Opposite faces share their coordinates: the top of one block compares directly with the
/// bottom of the next. Faces on different axes never equal, contain or seal each other, even when
/// they are full or empty.
///
/// ```
/// # use blockshapes::{Aabb, Direction::*, Shape, Support};
/// let post = Shape::from_boxes([Aabb::pixels(6.0, 0.0, 6.0, 10.0, 24.0, 10.0)])?;
/// assert!(post.face(Up).supports(Support::Center));
/// assert!(post.face(North).is_empty());
/// assert_eq!(post.face(Up), post.face(Down));
/// assert_ne!(Shape::cube().face(Up), Shape::cube().face(North));
/// # Ok::<(), blockshapes::ShapeError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Face<'a> {
    shape: &'a Shape,
    direction: Direction,
}

/// The area that a face must cover to hold something up. Several boxes may cover it together.
#[doc(alias = "SupportType")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Support {
    /// The whole square, as a ladder or a wall torch needs.
    Full,
    /// Pixels 7 to 9 both ways on the top and bottom, as a standing torch needs. On a side, 7 to 9
    /// wide and 0 to 10 high.
    Center,
    /// The outer ring of 2 pixels on the top and bottom, as a rail needs. On a side, the square.
    Rigid,
}

impl Shape {
    /// The face on one side of the cell.
    #[doc(alias = "getFaceShape")]
    #[inline]
    #[must_use]
    pub const fn face(&self, direction: Direction) -> Face<'_> {
        Face {
            shape: self,
            direction,
        }
    }

    /// Can a mesher skip the face toward `direction`, given the `neighbour` on that side? True if
    /// that face is not empty, and the neighbour's touching face covers it.
    ///
    /// That hides only the patches of the [surface](Shape::surface) that may be culled, and not what
    /// overhangs. Faces know nothing of jitter.
    #[doc(alias = "blockOccludes")]
    #[inline]
    #[must_use]
    pub fn hidden_by(&self, neighbour: &Shape, direction: Direction) -> bool {
        let face = self.face(direction);
        !face.is_empty() & neighbour.face(direction.opposite()).covers(face)
    }
}

/// A bit for each of the 16 x 16 pixels of a face that is wholly covered, and whether no pixel is covered only in part.
pub const fn face_pixels(shape: &Shape, direction: Direction) -> ([u64; 4], bool) {
    (
        shape.stored.face_mask(direction).words(),
        shape.stored.face(direction).is_on_grid(),
    )
}

impl Face<'_> {
    /// Does the shape cover the whole square?
    #[doc(alias = "isFaceFull")]
    #[inline]
    #[must_use]
    pub fn is_full(self) -> bool {
        self.mask().is_full()
    }

    /// Does the shape cover none of the square?
    #[inline]
    #[must_use]
    pub fn is_empty(self) -> bool {
        self.stored().is_empty()
    }

    /// Is all of `other` within this face? Every face contains an empty one on the same axis.
    #[inline]
    #[must_use]
    pub fn contains(self, other: Face<'_>) -> bool {
        self.is_parallel(other) & self.covers(other)
    }

    /// Do the two faces cover the square between them, so that no light passes?
    #[doc(alias = "faceShapeOccludes")]
    #[inline]
    #[must_use]
    pub fn seals(self, other: Face<'_>) -> bool {
        // Only two faces that are off the pixel grid can cover a pixel that neither covers alone.
        let sealed = if self.stored().is_on_grid() | other.stored().is_on_grid() {
            self.mask().union(other.mask()).is_full()
        } else {
            self.seals_off_grid(other)
        };
        self.is_parallel(other) & sealed
    }

    /// Does the face cover the area that this kind of support needs?
    #[doc(alias = "isFaceSturdy")]
    #[inline]
    #[must_use]
    pub fn supports(self, support: Support) -> bool {
        let level = self.direction.axis() == Axis::Y;
        self.mask().contains(match support {
            Support::Center if level => const { FaceMask::rectangle(7..9, 7..9) },
            Support::Center => const { FaceMask::rectangle(7..9, 0..10) },
            Support::Rigid if level => const { FaceMask::rectangle(2..14, 2..14).complement() },
            Support::Rigid | Support::Full => FaceMask::FULL,
        })
    }

    #[inline]
    fn covers(self, other: Face<'_>) -> bool {
        if other.stored().is_on_grid() {
            self.mask().contains(other.mask())
        } else {
            self.covers_off_grid(other)
        }
    }

    fn covers_off_grid(self, other: Face<'_>) -> bool {
        if self.is_empty() || self.is_full() || !self.mask().contains(other.mask()) {
            return self.is_full();
        }
        let ours = face_layer(self.direction);
        let theirs = face_layer(other.direction);
        let mut rectangles = other
            .shape
            .stored
            .tick_boxes()
            .filter(|part| part.intersects_box(theirs));
        rectangles.all(|part| {
            self.shape
                .stored
                .grid()
                .covers(self.project(part.cut_to(theirs), ours))
        })
    }

    fn seals_off_grid(self, other: Face<'_>) -> bool {
        let theirs = other.shape.stored.grid();
        let layer = face_layer(other.direction);
        let mut pieces = self.shape.stored.grid().pieces(face_layer(self.direction));
        pieces.all(|(piece, is_solid)| is_solid || theirs.covers(self.project(piece, layer)))
    }

    /// Moves a part of one layer along the face's axis into another.
    fn project(self, mut part: TickBox, layer: TickBox) -> TickBox {
        let axis = self.direction.axis() as usize;
        (part.min[axis], part.max[axis]) = (layer.min[axis], layer.max[axis]);
        part
    }

    #[inline]
    fn is_parallel(self, other: Face<'_>) -> bool {
        self.direction as u8 / 2 == other.direction as u8 / 2
    }

    #[inline]
    fn stored(self) -> StoredFace {
        self.shape.stored.face(self.direction)
    }

    #[inline]
    fn mask(self) -> FaceMask {
        self.shape.stored.face_mask(self.direction)
    }

    fn rectangles(self) -> impl Iterator<Item = Rectangle> {
        let boxes = self.shape.stored.tick_boxes();
        boxes.filter_map(move |part| Rectangle::of(part, self.direction))
    }
}

impl PartialEq for Face<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.contains(*other) & other.covers(*self)
    }
}

impl Eq for Face<'_> {}

/// Lists the face's rectangles in blocks, each as `[u0, v0, u1, v1]`.
impl fmt::Debug for Face<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Face({:?}) ", self.direction)?;
        let corners = |Rectangle { min, max }| [min[0], min[1], max[0], max[1]].map(to_blocks);
        f.debug_list()
            .entries(self.rectangles().map(corners))
            .finish()
    }
}
