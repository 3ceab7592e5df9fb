//! Shapes built at run time.

use alloc::vec::Vec;

use super::Shape;
use crate::form::{Form, MAX_INPUT_BOXES, Transform};
use crate::ticks::TickBox;
use crate::{Aabb, Axis, Direction, ShapeError};

impl Shape {
    /// The union of some boxes, in blocks. They may overlap, and none gives the empty shape.
    ///
    /// A coordinate within 1e-7 blocks of a multiple of 0.01 pixels becomes that multiple. Any other
    /// goes to the nearest of the 14,400,000 ticks in a block.
    ///
    /// # Errors
    ///
    /// If a box is not finite, inverted, flat or outside -64..=65, or the shape is past one of the
    /// limits that [`ShapeError`] lists. An endless iterator is an error too.
    #[doc(alias = "or")]
    pub fn from_boxes(boxes: impl IntoIterator<Item = Aabb>) -> Result<Shape, ShapeError> {
        let numbered = boxes.into_iter().take(MAX_INPUT_BOXES + 1).enumerate();
        let boxes: Result<Vec<TickBox>, ShapeError> = numbered
            .map(|(index, aabb)| TickBox::from_input(aabb, index))
            .collect();
        Ok(Form::union(&boxes?, &mut 0)?.to_shape())
    }

    /// The shape of the points for which `operation(in self, in other)` is true. It may be empty.
    ///
    /// ```
    /// # use blockshapes::Shape;
    /// let nothing = Shape::cube().combine(Shape::cube(), |a, b| a && !b)?;
    /// assert_eq!(&nothing, Shape::empty());
    /// assert_eq!(nothing.bounds(), None);
    /// # Ok::<(), blockshapes::ShapeError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `operation(false, false)` is true, or the result has too many boxes or cells.
    #[doc(alias = "join")]
    pub fn combine(
        &self,
        other: &Shape,
        operation: impl Fn(bool, bool) -> bool,
    ) -> Result<Shape, ShapeError> {
        let [a, b]: [Vec<TickBox>; 2] =
            [self, other].map(|shape| shape.stored.tick_boxes().collect());
        let solid = [0, 1, 2, 3].map(|sum| operation(sum & 1 != 0, sum & 2 != 0));
        Ok(Form::overlay(&[(&a, 1), (&b, 2)], |sum| solid[sum as usize], &mut 0)?.to_shape())
    }

    /// The shape turned about the centre of its cell. 90 degrees takes north to down.
    ///
    /// # Errors
    ///
    /// If the angle is no multiple of 90. Also, for this and every other turn or mirror, if a
    /// shape near the limit of 4,096 boxes needs more of them the new way round.
    pub fn rotate_x(&self, degrees: i32) -> Result<Shape, ShapeError> {
        self.transformed(Transform::rotate(Axis::X, degrees)?)
    }

    /// The shape turned about the centre of its cell. 90 degrees takes north to east.
    ///
    /// # Errors
    ///
    /// As for [`Shape::rotate_x`].
    pub fn rotate_y(&self, degrees: i32) -> Result<Shape, ShapeError> {
        self.transformed(Transform::rotate(Axis::Y, degrees)?)
    }

    /// The shape turned about the centre of its cell. 90 degrees takes up to east.
    ///
    /// # Errors
    ///
    /// As for [`Shape::rotate_x`].
    pub fn rotate_z(&self, degrees: i32) -> Result<Shape, ShapeError> {
        self.transformed(Transform::rotate(Axis::Z, degrees)?)
    }

    /// The shape with west and east exchanged.
    ///
    /// # Errors
    ///
    /// Only near the limit on boxes: see [`Shape::rotate_x`].
    pub fn mirror_x(&self) -> Result<Shape, ShapeError> {
        self.transformed(Transform::Mirror(Axis::X))
    }

    /// The shape with down and up exchanged.
    ///
    /// # Errors
    ///
    /// Only near the limit on boxes: see [`Shape::rotate_x`].
    pub fn mirror_y(&self) -> Result<Shape, ShapeError> {
        self.transformed(Transform::Mirror(Axis::Y))
    }

    /// The shape with north and south exchanged.
    ///
    /// # Errors
    ///
    /// Only near the limit on boxes: see [`Shape::rotate_x`].
    pub fn mirror_z(&self) -> Result<Shape, ShapeError> {
        self.transformed(Transform::Mirror(Axis::Z))
    }

    /// A shape that was drawn facing north, turned toward `direction`. Up is `rotate_x(270)`, and
    /// down is `rotate_x(90)`.
    ///
    /// # Errors
    ///
    /// Only near the limit on boxes: see [`Shape::rotate_x`].
    pub fn facing(&self, direction: Direction) -> Result<Shape, ShapeError> {
        self.transformed(Transform::facing(direction))
    }

    /// The shape moved by `offset` blocks, which is rounded as coordinates are. To stand a shape in
    /// the world, use [`Shape::at`], which allocates nothing and goes anywhere.
    ///
    /// # Errors
    ///
    /// If the offset is not finite, is over 130 blocks, or takes the shape out of -64..=65.
    pub fn translate(&self, offset: impl Into<[f64; 3]>) -> Result<Shape, ShapeError> {
        self.transformed(Transform::translate(offset.into())?)
    }

    fn transformed(&self, transform: Transform) -> Result<Shape, ShapeError> {
        let boxes: Vec<TickBox> = self.stored.tick_boxes().collect();
        Ok(Form::transformed(&boxes, transform, &mut 0)?.to_shape())
    }
}
