//! The turn of an element or a group.

use std::array::from_fn;

use super::json::Json;
use crate::wording::number;

pub const AXES: [&str; 3] = ["x", "y", "z"];

/// How much noise an angle may have, in degrees. Editors leave up to about a tenth of this on angles that they
/// have converted.
const NOISE: f64 = 1e-5;

/// The multiple of 90 degrees that an angle is, but for noise.
pub fn right_angle(degrees: f64) -> Option<f64> {
    let nearest = (degrees / 90.0).round() * 90.0;
    ((degrees - nearest).abs() <= NOISE).then_some(nearest)
}

pub fn is_whole_turn(degrees: f64) -> bool {
    right_angle(degrees).is_some_and(|degrees| degrees % 360.0 == 0.0)
}

/// Right-handed turns about `origin`: first about x, then y, then z.
#[derive(Clone, Copy)]
pub struct Rotation {
    degrees: [f64; 3],
    origin: [f64; 3],
    rescale: bool,
}

/// Describes the slant of a box after these turns, made one after another.
pub fn slant(turns: &[Rotation]) -> Option<String> {
    let cause = turns.iter().find_map(Rotation::slant)?;
    let stays_square = |axis: usize| {
        let turned = turns
            .iter()
            .fold(unit(axis), |vector, turn| turn.turn(vector));
        turned
            .iter()
            .filter(|part| part.abs() > 2.0 * NOISE.to_radians())
            .count()
            == 1
    };
    (!(0..3).all(stays_square)).then_some(cause)
}

/// Refuses an object whose angle is `null`. JavaScript writes that for a NaN, so the object was probably meant to turn.
pub fn check_angles(json: &Json) -> Result<(), String> {
    match ["angle"].iter().chain(&AXES).find(|key| json.is_null(key)) {
        Some(key) => Err(format!(
            "\"{key}\" is null, so the turn is lost; write it in degrees, or `\"{key}\": 0` for none"
        )),
        None => Ok(()),
    }
}

fn unit(axis: usize) -> [f64; 3] {
    from_fn(|other| if other == axis { 1.0 } else { 0.0 })
}

impl Rotation {
    /// `None` for one that turns nothing.
    pub fn new(degrees: [f64; 3], origin: [f64; 3], rescale: bool) -> Option<Rotation> {
        turns_anything(degrees).then_some(Rotation {
            degrees: degrees.map(|angle| right_angle(angle).unwrap_or(angle)),
            origin,
            rescale,
        })
    }

    /// Reads a rotation as a Java model writes it. Given both spellings, Minecraft takes `axis` and `angle`.
    pub fn read(json: &Json) -> Result<Option<Rotation>, String> {
        check_angles(json)?;
        let mut degrees = [0.0; 3];
        match json.optional("angle", Json::number)? {
            Some(0.0) => {}
            Some(angle) => {
                let name = json.required("axis", Json::text)?;
                let axis = AXES.iter().position(|axis| axis.eq_ignore_ascii_case(name));
                let axis = axis.ok_or_else(|| {
                    format!("\"axis\": expected \"x\", \"y\" or \"z\", found \"{name}\"")
                })?;
                degrees[axis] = angle;
            }
            None => {
                for (angle, axis) in degrees.iter_mut().zip(AXES) {
                    *angle = json.optional(axis, Json::number)?.unwrap_or(0.0);
                }
            }
        }
        if !turns_anything(degrees) {
            return Ok(None);
        }
        let rescale = json.optional("rescale", Json::boolean)?.unwrap_or(false);
        Ok(Rotation::new(
            degrees,
            json.required("origin", Json::numbers)?,
            rescale,
        ))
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

    pub fn apply(&self, point: [f64; 3]) -> [f64; 3] {
        let turned = self.turn(from_fn(|axis| {
            (point[axis] - self.origin[axis]) * self.stretch(axis)
        }));
        from_fn(|axis| turned[axis] + self.origin[axis])
    }

    /// `rescale` stretches each axis so that, once turned, it spans as much of the block as before.
    fn stretch(&self, axis: usize) -> f64 {
        if self.rescale {
            1.0 / self
                .turn(unit(axis))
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

fn turns_anything(degrees: [f64; 3]) -> bool {
    !degrees.into_iter().all(is_whole_turn)
}
