//! The elements of a model, as boxes. Their coordinates are pixels.

use std::array::from_fn;

use blockshapes_runtime::__private::{TickBox, to_ticks};
use blockshapes_runtime::{Aabb, ShapeError};

use super::json::Json;
use super::rotation::{AXES, Rotation, slant};
use super::{ModelRequest, Remedy};
use crate::wording::number;

/// A box that may be turned, in any format.
#[derive(Default)]
pub struct Element {
    pub from: [f64; 3],
    pub to: [f64; 3],
    /// The turns, in the order that they apply.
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

    /// The box around the element's corners, or `None` if that box is flat.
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

/// The elements of one file that fail to be plain boxes for the same reason, and for which the call gives no
/// remedy.
#[derive(Default)]
struct Strays {
    first: Option<String>,
    count: usize,
}

impl Strays {
    fn add(&mut self, describe: impl FnOnce() -> String) {
        self.first.get_or_insert_with(describe);
        self.count += 1;
    }

    fn complaint(self, advice: &str) -> Option<String> {
        Some(match (self.first?, self.count - 1) {
            (first, 0) => format!("{first}; {advice}"),
            (first, more) => format!("{first} (and {more} more); {advice}"),
        })
    }
}

/// The elements of one file so far.
pub struct Solid<'a> {
    request: &'a ModelRequest,
    boxes: Vec<TickBox>,
    rotated: Strays,
    inverted: Strays,
    meshes: Strays,
}

impl Solid<'_> {
    pub fn new(request: &ModelRequest) -> Solid<'_> {
        Solid {
            request,
            boxes: Vec::new(),
            rotated: Strays::default(),
            inverted: Strays::default(),
            meshes: Strays::default(),
        }
    }

    pub fn add(&mut self, element: &Element, label: impl Fn() -> String) -> Result<(), String> {
        let (
            Element { from, to, .. },
            ModelRequest {
                rotated, inverted, ..
            },
        ) = (element, self.request);
        let slant = slant(&element.turns);
        let inversion = (0..3).find(|&axis| from[axis] > to[axis]);
        let is_skipped = (slant.is_some() && *rotated == Some(Remedy::Skip))
            || (inversion.is_some() && *inverted == Some(Remedy::Skip));
        if element.is_flat() || is_skipped {
            return Ok(());
        }
        let (slant, inversion) = (
            slant.filter(|_| rotated.is_none()),
            inversion.filter(|_| inverted.is_none()),
        );
        if let Some(axis) = inversion {
            let [low, high] = [from[axis], to[axis]].map(number);
            self.inverted.add(|| {
                format!(
                    "{} is inverted on the {} axis, from {low} to {high}",
                    label(),
                    AXES[axis]
                )
            });
        }
        if let Some(slant) = &slant {
            self.rotated
                .add(|| format!("{} is rotated {slant}", label()));
        }
        if slant.is_none() && inversion.is_none() {
            self.boxes.extend(
                element
                    .bounds()
                    .map_err(|cause| format!("{}: {cause}", label()))?,
            );
        }
        Ok(())
    }

    /// Notes an element of some `kind` that is not made of boxes.
    pub fn add_mesh(&mut self, kind: &str, label: impl Fn() -> String) {
        if !self.request.skips_meshes {
            self.meshes
                .add(|| format!("{}: it is a {kind}, and a hitbox is made of cubes", label()));
        }
    }

    /// How many elements so far will make `finish` fail.
    pub fn stray_count(&self) -> usize {
        self.rotated.count + self.inverted.count + self.meshes.count
    }

    /// Is there a cube so far, plain or not?
    pub fn has_cubes(&self) -> bool {
        !self.boxes.is_empty() || self.rotated.count + self.inverted.count > 0
    }

    /// There may be no boxes. Skipping is advised only if it would leave some.
    pub fn finish(self) -> Result<Vec<TickBox>, String> {
        let advise = |option: &str, remedy: &str, effect: &str| match self.boxes.is_empty() {
            true => format!("add `{option} = {remedy}` to {effect}"),
            false => format!(
                "add `{option} = skip` to leave such elements out, or `{option} = {remedy}` to {effect}"
            ),
        };
        let for_meshes = match self.has_cubes() {
            true => "add `meshes = skip` to leave such elements out",
            false => {
                "the project has none, so there are no boxes to be had; declare the shape with `box(..)`"
            }
        };
        let complaints = [
            self.rotated
                .complaint(&advise("rotated", "enclose", "use the box around each")),
            self.inverted
                .complaint(&advise("inverted", "flip", "swap their corners")),
            self.meshes.complaint(for_meshes),
        ];
        let complaints: Vec<String> = complaints.into_iter().flatten().collect();
        if complaints.is_empty() {
            Ok(self.boxes)
        } else {
            Err(complaints.join("\n"))
        }
    }
}
