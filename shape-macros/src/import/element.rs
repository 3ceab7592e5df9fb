//! The elements of a block model, as boxes. Their coordinates are pixels.

use std::array::from_fn;

use blockshapes_runtime::__private::{TickBox, to_ticks};
use blockshapes_runtime::{Aabb, ShapeError};

use super::Request;
use super::json::Json;
use crate::diagnostics::number;
use crate::limits::work;

const AXES: [&str; 3] = ["x", "y", "z"];

/// What to do with the elements that are no plain boxes. `None` makes them errors.
#[derive(Clone, Copy)]
pub struct Options {
    rotated: Option<Remedy>,
    inverted: Option<Remedy>,
}

#[derive(Clone, Copy, PartialEq)]
enum Remedy {
    Skip,
    /// Use the box around its corners.
    Enclose,
}

impl Options {
    pub fn of(request: &Request) -> Options {
        let remedy = |parameter: &str| match request.argument(parameter) {
            "skip" => Some(Remedy::Skip),
            "enclose" | "flip" => Some(Remedy::Enclose),
            _ => None,
        };
        Options {
            rotated: remedy("rotated"),
            inverted: remedy("inverted"),
        }
    }
}

/// The result of reading an element.
enum Outcome {
    Solid(TickBox),
    Dropped,
    /// It needs an option that was not given, for the reason here.
    Inverted(String),
    Rotated(String),
}

pub fn boxes(elements: &[Json], options: Options, spent: &mut u64) -> Result<Vec<TickBox>, String> {
    let mut boxes = Vec::new();
    let mut inverted = Vec::new();
    let mut rotated = Vec::new();
    for (index, element) in elements.iter().enumerate() {
        *spent += work::LOOKUP * (8 + element.members().map_or(0, <[_]>::len) as u64);
        let label = || match element.optional("name", Json::text) {
            Ok(Some(name)) => format!("element {index} (\"{name}\")"),
            _ => format!("element {index}"),
        };
        match read(element, options).map_err(|cause| format!("{}: {cause}", label()))? {
            Outcome::Solid(solid) => boxes.push(solid),
            Outcome::Dropped => {}
            Outcome::Inverted(how) => inverted.push(format!("{} is inverted {how}", label())),
            Outcome::Rotated(how) => rotated.push(format!("{} is rotated {how}", label())),
        }
    }
    let complaints = [
        complaint(
            &rotated,
            "add `rotated = skip` to leave such elements out, or `rotated = enclose` to use the box around each",
        ),
        complaint(
            &inverted,
            "add `inverted = skip` to leave such elements out, or `inverted = flip` to swap their corners",
        ),
    ];
    let complaints: Vec<String> = complaints.into_iter().flatten().collect();
    if !complaints.is_empty() {
        Err(complaints.join("\n"))
    } else if boxes.is_empty() {
        Err("the model has no volume: each element is flat or skipped; write `empty` if that is meant, or declare a `box(..)`".into())
    } else {
        Ok(boxes)
    }
}

fn complaint(faults: &[String], advice: &str) -> Option<String> {
    let more = if faults.len() > 1 {
        format!(" (and {} more)", faults.len() - 1)
    } else {
        String::new()
    };
    faults
        .first()
        .map(|first| format!("{first}{more}; {advice}"))
}

fn read(element: &Json, options: Options) -> Result<Outcome, String> {
    let from: [f64; 3] = element.required("from", Json::numbers)?;
    let to: [f64; 3] = element.required("to", Json::numbers)?;
    let ticks = |pixels: f64| to_ticks(pixels / 16.0);
    if (0..3).any(|axis| {
        from[axis] == to[axis] || ticks(from[axis]).is_some_and(|low| Some(low) == ticks(to[axis]))
    }) {
        return Ok(Outcome::Dropped);
    }
    let rotation = element.optional("rotation", Rotation::read)?.flatten();
    let slant = rotation.as_ref().and_then(Rotation::slant);
    let inversion = (0..3).find(|&axis| from[axis] > to[axis]);
    if (slant.is_some() && options.rotated == Some(Remedy::Skip))
        || (inversion.is_some() && options.inverted == Some(Remedy::Skip))
    {
        return Ok(Outcome::Dropped);
    }
    if let (Some(axis), None) = (inversion, options.inverted) {
        return Ok(Outcome::Inverted(format!(
            "on the {} axis, from {} to {}",
            AXES[axis],
            number(from[axis]),
            number(to[axis])
        )));
    }
    if let (Some(slant), None) = (slant, options.rotated) {
        return Ok(Outcome::Rotated(slant));
    }
    let corners = (0..8).map(|corner| {
        let point = from_fn(|axis| {
            if corner >> axis & 1 == 0 {
                from[axis]
            } else {
                to[axis]
            }
        });
        let point = rotation
            .as_ref()
            .map_or(point, |rotation| rotation.apply(point))
            .map(|pixels| pixels / 16.0);
        Aabb::new(point, point)
    });
    match TickBox::from_input(corners.reduce(Aabb::union).unwrap_or(Aabb::CELL), 0) {
        Ok(solid) => Ok(Outcome::Solid(solid)),
        Err(ShapeError::Flat { .. }) => Ok(Outcome::Dropped),
        Err(_) => Err("it is outside -1024..=1040 pixels, where every shape must lie".into()),
    }
}

/// Right-handed turns about `origin`: first about x, then y, then z.
struct Rotation {
    degrees: [f64; 3],
    origin: [f64; 3],
    rescale: bool,
}

impl Rotation {
    /// `None` for one that turns nothing.
    fn read(json: &Json) -> Result<Option<Rotation>, String> {
        let mut degrees = [0.0; 3];
        for (angle, axis) in degrees.iter_mut().zip(AXES) {
            *angle = json.optional(axis, Json::number)?.unwrap_or(0.0);
        }
        match json.optional("angle", Json::number)? {
            Some(angle) if angle != 0.0 => {
                let name = json.required("axis", Json::text)?;
                let axis = AXES.iter().position(|axis| axis.eq_ignore_ascii_case(name));
                let axis = axis.ok_or_else(|| {
                    format!("\"axis\": expected \"x\", \"y\" or \"z\", found \"{name}\"")
                })?;
                let single = from_fn(|other| if other == axis { angle } else { 0.0 });
                if degrees != [0.0; 3] && degrees != single {
                    return Err(
                        "\"angle\" disagrees with \"x\", \"y\" and \"z\"; keep one spelling".into(),
                    );
                }
                degrees = single;
            }
            Some(_) if degrees != [0.0; 3] => {
                return Err(
                    "\"angle\" disagrees with \"x\", \"y\" and \"z\"; keep one spelling".into(),
                );
            }
            _ => {}
        }
        if degrees.iter().all(|angle| angle % 360.0 == 0.0) {
            return Ok(None);
        }
        let rescale = json.optional("rescale", Json::boolean)?.unwrap_or(false);
        Ok(Some(Rotation {
            degrees,
            origin: json.required("origin", Json::numbers)?,
            rescale,
        }))
    }

    /// Describes a turn that is no multiple of 90 degrees.
    fn slant(&self) -> Option<String> {
        let axis = (0..3).find(|&axis| self.degrees[axis] % 90.0 != 0.0)?;
        Some(format!(
            "by {} degrees about {}",
            number(self.degrees[axis]),
            AXES[axis]
        ))
    }

    fn apply(&self, point: [f64; 3]) -> [f64; 3] {
        let turned = self.turn(from_fn(|axis| {
            (point[axis] - self.origin[axis]) * self.stretch(axis)
        }));
        from_fn(|axis| turned[axis] + self.origin[axis])
    }

    /// `rescale` stretches each axis so that, once turned, it spans as much of the block as before.
    fn stretch(&self, axis: usize) -> f64 {
        let unit = from_fn(|other| if other == axis { 1.0 } else { 0.0 });
        if self.rescale {
            1.0 / self
                .turn(unit)
                .into_iter()
                .map(f64::abs)
                .fold(0.0, f64::max)
        } else {
            1.0
        }
    }

    fn turn(&self, mut vector: [f64; 3]) -> [f64; 3] {
        for (axis, degrees) in self.degrees.into_iter().enumerate() {
            let (sin, cos) = (degrees % 360.0).to_radians().sin_cos();
            let (sin, cos) = if degrees % 90.0 == 0.0 {
                (sin.round(), cos.round())
            } else {
                (sin, cos)
            };
            let u = (axis + 1) % 3;
            let v = (axis + 2) % 3;
            (vector[u], vector[v]) = (
                vector[u] * cos - vector[v] * sin,
                vector[u] * sin + vector[v] * cos,
            );
        }
        vector
    }
}
