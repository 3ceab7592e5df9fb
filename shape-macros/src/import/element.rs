//! The elements of a model, as boxes. Their coordinates are pixels.

use std::array::from_fn;

use blockshapes_runtime::__private::{TickBox, to_ticks};
use blockshapes_runtime::{Aabb, ShapeError};

use super::Request;
use super::json::Json;
use super::rotation::{AXES, Rotation, slant};
use crate::diagnostics::number;

/// A box that may be turned, in any format.
#[derive(Default)]
pub struct Element {
    pub from: [f64; 3],
    pub to: [f64; 3],
    /// In the order that they apply.
    pub turns: Vec<Rotation>,
    /// Added at the end.
    pub shift: [f64; 3],
}

impl Element {
    pub fn is_flat(&self) -> bool {
        let ticks = |pixels: f64| to_ticks(pixels / 16.0);
        let is_flat = |(&from, to): (&f64, f64)| {
            from == to || ticks(from).is_some_and(|low| Some(low) == ticks(to))
        };
        self.from.iter().zip(self.to).any(is_flat)
    }

    /// The box around its corners, unless that is flat.
    fn bounds(&self) -> Result<Option<TickBox>, String> {
        let corners = (0..8).map(|corner| {
            let point = from_fn(|axis| [self.from, self.to][corner >> axis & 1][axis]);
            let point = self
                .turns
                .iter()
                .fold(point, |point, turn| turn.apply(point));
            let point: [f64; 3] = from_fn(|axis| (point[axis] + self.shift[axis]) / 16.0);
            Aabb::new(point, point)
        });
        match TickBox::from_input(corners.reduce(Aabb::union).unwrap_or(Aabb::CELL), 0) {
            Ok(solid) => Ok(Some(solid)),
            Err(ShapeError::Flat { .. }) => Ok(None),
            Err(_) => Err("it is outside -1024..=1040 pixels, where every shape must lie".into()),
        }
    }
}

/// How messages name an element.
pub fn label(index: usize, element: &Json) -> String {
    match element.optional("name", Json::text) {
        Ok(Some(name)) => format!("element {index} (\"{name}\")"),
        _ => format!("element {index}"),
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Remedy {
    Skip,
    /// Use the box around its corners.
    Enclose,
}

/// The elements of one file so far, and what to do with those that are no plain boxes.
pub struct Solid {
    /// `None` makes such elements errors.
    if_rotated: Option<Remedy>,
    if_inverted: Option<Remedy>,
    boxes: Vec<TickBox>,
    rotated: Vec<String>,
    inverted: Vec<String>,
}

impl Solid {
    pub fn new(request: &Request) -> Solid {
        let remedy = |parameter: &str| match request.argument(parameter) {
            "skip" => Some(Remedy::Skip),
            "enclose" | "flip" => Some(Remedy::Enclose),
            _ => None,
        };
        Solid {
            if_rotated: remedy("rotated"),
            if_inverted: remedy("inverted"),
            boxes: Vec::new(),
            rotated: Vec::new(),
            inverted: Vec::new(),
        }
    }

    pub fn add(&mut self, element: &Element, label: impl Fn() -> String) -> Result<(), String> {
        let Element { from, to, .. } = *element;
        let slant = slant(&element.turns);
        let inversion = (0..3).find(|&axis| from[axis] > to[axis]);
        let is_skipped = (slant.is_some() && self.if_rotated == Some(Remedy::Skip))
            || (inversion.is_some() && self.if_inverted == Some(Remedy::Skip));
        if element.is_flat() || is_skipped {
            return Ok(());
        }
        if let (Some(axis), None) = (inversion, self.if_inverted) {
            let [low, high] = [from[axis], to[axis]].map(number);
            self.inverted.push(format!(
                "{} is inverted on the {} axis, from {low} to {high}",
                label(),
                AXES[axis]
            ));
        } else if let (Some(slant), None) = (slant, self.if_rotated) {
            self.rotated.push(format!("{} is rotated {slant}", label()));
        } else {
            self.boxes.extend(
                element
                    .bounds()
                    .map_err(|cause| format!("{}: {cause}", label()))?,
            );
        }
        Ok(())
    }

    /// There may be no boxes.
    pub fn finish(self) -> Result<Vec<TickBox>, String> {
        let complaints = [
            complaint(
                &self.rotated,
                "add `rotated = skip` to leave such elements out, or `rotated = enclose` to use the box around each",
            ),
            complaint(
                &self.inverted,
                "add `inverted = skip` to leave such elements out, or `inverted = flip` to swap their corners",
            ),
        ];
        let complaints: Vec<String> = complaints.into_iter().flatten().collect();
        if complaints.is_empty() {
            Ok(self.boxes)
        } else {
            Err(complaints.join("\n"))
        }
    }
}

fn complaint(faults: &[String], advice: &str) -> Option<String> {
    match faults {
        [] => None,
        [only] => Some(format!("{only}; {advice}")),
        [first, rest @ ..] => Some(format!("{first} (and {} more); {advice}", rest.len())),
    }
}
