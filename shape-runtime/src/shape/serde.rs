//! A shape is stored as its boxes, so the form does not depend on how a release lays shapes out.

use core::{fmt, iter};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::ticks::clear_of_snapping;
use crate::{Aabb, Shape};

/// A sequence of [`Shape::boxes`]. A plane that reading would take for float noise is written 3e-8 off, so that it comes
/// back as it was.
impl Serialize for Shape {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let lasting = |part: Aabb| {
            Aabb::new(
                part.min.map(clear_of_snapping),
                part.max.map(clear_of_snapping),
            )
        };
        serializer.collect_seq(self.boxes().map(lasting))
    }
}

/// Any sequence of boxes that [`Shape::from_boxes`] accepts. Its error becomes the message, and no more is
/// read after the box that causes one.
impl<'de> Deserialize<'de> for Shape {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Shape, D::Error> {
        deserializer.deserialize_seq(Boxes)
    }
}

struct Boxes;

impl<'de> de::Visitor<'de> for Boxes {
    type Value = Shape;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a sequence of boxes")
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut sequence: A) -> Result<Shape, A::Error> {
        let mut failure = None;
        let shape = Shape::from_boxes(iter::from_fn(|| {
            sequence.next_element::<Aabb>().unwrap_or_else(|error| {
                failure = Some(error);
                None
            })
        }));
        failure.map_or_else(|| shape.map_err(de::Error::custom), Err)
    }
}
