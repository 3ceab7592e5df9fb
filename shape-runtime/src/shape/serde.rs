//! A shape is stored as its boxes, so the form does not depend on how a release lays shapes out.

use alloc::vec::Vec;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{Aabb, Shape};

/// A sequence of [`Shape::boxes`].
impl Serialize for Shape {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.boxes())
    }
}

/// Any sequence of boxes that [`Shape::from_boxes`] accepts. Its error becomes the message.
impl<'de> Deserialize<'de> for Shape {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Shape, D::Error> {
        Shape::from_boxes(Vec::<Aabb>::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}
