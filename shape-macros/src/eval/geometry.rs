//! The expressions that make shapes, and the checks on a finished one.

use blockshapes_runtime::__private::{
    MAX_BOXES, MAX_CELLS, MAX_INPUT_BOXES, TICKS_PER_BLOCK, Tick, TickBox, Transform, to_blocks,
};
use blockshapes_runtime::{Aabb, ShapeError};

use super::Evaluator;
use super::store::Combination;
use crate::limits::work;
use crate::program::{DIRECTIONS, MethodCall, Node};
use crate::signatures::{ANGLE, COORDINATE, DIRECTION, Method, Motion, OFFSET, Takes};
use crate::syntax::ast::Operator;
use crate::value::{FormId, LocationId, LocationTrace, ShapeValue, Value};
use crate::wording::{choices, number};

const AXES: [char; 3] = ['x', 'y', 'z'];

impl Evaluator<'_> {
    pub fn make_box(&mut self, corners: &[Node], location: LocationId) -> Value {
        let mut written = [0.0; 6];
        let mut is_sound = true;
        for (slot, corner) in written.iter_mut().zip(corners) {
            match self.typed(corner, COORDINATE) {
                Some(value) => *slot = value,
                None => is_sound = false,
            }
        }
        if !is_sound {
            return Value::Poison;
        }
        self.budget.work.charge(work::LOOKUP);
        self.box_sizes.note(written, location);
        let [x0, y0, z0, x1, y1, z1] = written.map(|value| value / self.program.unit);
        let built = TickBox::from_input(Aabb::new([x0, y0, z0], [x1, y1, z1]), 0)
            .and_then(|only| self.store.union_of_boxes(&[only], &mut self.budget.work));
        match built {
            Ok(form) => self.with_blame(Value::shape(form), location),
            Err(error) => self.fail(location, |this| this.describe_bad_box(error, written)),
        }
    }

    fn describe_bad_box(&self, error: ShapeError, written: [f64; 6]) -> String {
        let unit = self.program.unit;
        let ends = |axis: usize| (AXES[axis], number(written[axis]), number(written[axis + 3]));
        match error {
            ShapeError::Inverted { axis, .. } => {
                let (axis, low, high) = ends(axis as usize);
                format!(
                    "this box is inverted on the {axis} axis: {axis}0 = {low} is greater than {axis}1 = {high}; write the low corner first, as `box(x0, y0, z0, x1, y1, z1)`"
                )
            }
            ShapeError::Flat { axis, .. }
                if written[axis as usize] == written[axis as usize + 3] =>
            {
                let (axis, low, _) = ends(axis as usize);
                format!(
                    "this box is flat on the {axis} axis: {axis}0 and {axis}1 are both {low}; give it some thickness, or write `empty`"
                )
            }
            ShapeError::Flat { axis, .. } => {
                let (axis, low, high) = ends(axis as usize);
                let safe = number(unit / 1e6);
                format!(
                    "this box is thinner than a tick on the {axis} axis: {axis}0 = {low} and {axis}1 = {high} round to the same plane; make it at least {safe} thick"
                )
            }
            _ => {
                let range = -64.0 * unit..=65.0 * unit;
                let at = written
                    .iter()
                    .position(|value| !range.contains(value))
                    .unwrap_or(0);
                let low = number(*range.start());
                let high = number(*range.end());
                let name = format!("{}{}", AXES[at % 3], at / 3);
                format!(
                    "this box is past any reach: {name} = {}, and a block is {}; keep coordinates within {low}..={high}",
                    number(written[at]),
                    number(unit)
                )
            }
        }
    }

    pub fn combine(
        &mut self,
        operator: Operator,
        first: Value,
        operands: &[Node],
        takes: Takes<ShapeValue>,
        location: LocationId,
    ) -> Value {
        let combination = match operator {
            Operator::Union => Combination::Union,
            Operator::Intersection => Combination::Intersection,
            Operator::Xor => Combination::Xor,
            _ => Combination::Difference,
        };
        let mut shapes = Vec::with_capacity(operands.len());
        shapes.extend(self.check(first, operands[0].location, takes));
        for operand in &operands[1..] {
            shapes.extend(self.typed(operand, takes));
        }
        self.budget
            .work
            .charge(4 * work::STEP * operands.len() as u64);
        if shapes.len() < operands.len() || self.budget.work.is_spent() {
            return Value::Poison;
        }
        let forms: Vec<FormId> = shapes.iter().map(|shape| shape.form).collect();
        let built = match combination {
            Combination::Union => self.store.union(forms, &mut self.budget.work),
            _ => self
                .store
                .combine(combination, forms, &mut self.budget.work),
        };
        let form = match built {
            Ok(form) => form,
            Err(error) => return self.fail(location, |_| describe_limit(error)),
        };
        let is_empty = |shape: &ShapeValue| shape.form == FormId::EMPTY;
        let is_carved = form == FormId::EMPTY
            && match combination {
                Combination::Union => false,
                Combination::Intersection => !shapes.iter().any(is_empty),
                Combination::Difference => !is_empty(&shapes[0]),
                Combination::Xor => !shapes.iter().all(is_empty),
            };
        let blame = if is_carved {
            Some(self.trace(location))
        } else {
            self.blame(form, &shapes, location)
        };
        Value::Shape(ShapeValue { form, blame })
    }

    /// `shape` is `None` after a mistake. The arguments may still have mistakes of their own.
    pub fn method(&mut self, shape: Option<ShapeValue>, call: &MethodCall) -> Option<ShapeValue> {
        self.budget.work.charge(work::STEP);
        let built = match call.method {
            Method::Bounds => {
                let bounds = self.store.bounds(shape?.form);
                self.store
                    .union_of_boxes(bounds.as_slice(), &mut self.budget.work)
            }
            Method::Move(motion) => {
                let transform = self.transform(motion, call)?;
                let form = shape.filter(|_| !self.budget.work.is_spent())?.form;
                transform.and_then(|transform| {
                    self.store.transform(form, transform, &mut self.budget.work)
                })
            }
        };
        let form = built
            .map_err(|error| self.fail(call.location, |_| describe_limit(error)))
            .ok()?;
        let blame = self.blame(form, &[shape?], call.location);
        Some(ShapeValue { form, blame })
    }

    fn transform(
        &mut self,
        motion: Motion,
        call: &MethodCall,
    ) -> Option<Result<Transform, ShapeError>> {
        match motion {
            Motion::Mirror(axis) => Some(Ok(Transform::Mirror(axis))),
            Motion::Translate => {
                let [x, y, z] = [0, 1, 2].map(|axis| self.typed(&call.arguments[axis], OFFSET));
                Some(Transform::translate(
                    [x?, y?, z?].map(|offset| offset / self.program.unit),
                ))
            }
            Motion::Rotate(axis) => {
                let degrees = self.typed(&call.arguments[0], ANGLE)?;
                if degrees % 90.0 != 0.0 {
                    let message = || {
                        format!(
                            "{} degrees is not a multiple of 90, and a hitbox is aligned with the axes; write 90, 180 or 270",
                            number(degrees)
                        )
                    };
                    self.fail(call.arguments[0].location, |_| message());
                    return None;
                }
                Some(Transform::rotate(axis, (degrees % 360.0) as i32))
            }
            Motion::Facing => {
                let argument = &call.arguments[0];
                let symbol = self.typed(argument, DIRECTION)?;
                let direction = DIRECTIONS.get(symbol.0 as usize);
                if direction.is_none() {
                    let name = self.program.variants.name(symbol);
                    self.fail(argument.location, |_| {
                        format!(
                            "`{name}` is not a direction; `facing` takes {}",
                            choices(DIRECTIONS.map(|known| known.0))
                        )
                    });
                }
                Some(Ok(Transform::facing(direction?.1)))
            }
        }
    }

    /// Marks a shape that is made at `location`, if it is past the reach.
    pub fn with_blame(&self, value: Value, location: LocationId) -> Value {
        match value {
            Value::Shape(ShapeValue { form, .. }) => Value::Shape(ShapeValue {
                form,
                blame: self.blame(form, &[], location),
            }),
            other => other,
        }
    }

    /// Remembers where to report an error, in case `form` ends up as a finished shape that is empty or past the
    /// reach.
    fn blame(
        &self,
        form: FormId,
        operands: &[ShapeValue],
        location: LocationId,
    ) -> Option<LocationTrace> {
        let inherited = || {
            let alike =
                |shape: &&ShapeValue| (shape.form == FormId::EMPTY) == (form == FormId::EMPTY);
            operands.iter().filter(alike).find_map(|shape| shape.blame)
        };
        match self.store.bounds(form) {
            None => inherited(),
            Some(bounds) if self.reach.contains_box(bounds) => None,
            Some(_) => inherited().or(Some(self.trace(location))),
        }
    }

    /// Checks that a finished shape is within the reach.
    pub fn check_reach(&mut self, shape: ShapeValue, location: LocationId) -> bool {
        let Some(bounds) = self.overreach(shape.form) else {
            return true;
        };
        let trace = shape.blame.unwrap_or(self.trace(location));
        self.fail_at(trace, true, |this| {
            format!("the finished shape {}", this.describe_overreach(bounds))
        });
        false
    }

    /// The bounds of a shape that is past the reach.
    pub fn overreach(&self, form: FormId) -> Option<TickBox> {
        self.store
            .bounds(form)
            .filter(|&bounds| !self.reach.contains_box(bounds))
    }

    pub fn describe_overreach(&self, bounds: TickBox) -> String {
        let unit = self.program.unit;
        let reach = self.program.reach;
        let excess = |ticks: Tick| (-ticks).max(ticks - TICKS_PER_BLOCK);
        let planes = (0..3).flat_map(|axis| [(axis, bounds.min[axis]), (axis, bounds.max[axis])]);
        let (axis, plane) = planes
            .rev()
            .max_by_key(|&(_, plane)| excess(plane))
            .unwrap_or_default();
        let written = to_blocks(plane) * unit;
        let advice =
            if unit < 16.0 && (-16.0..=32.0).contains(&written) && written.abs() >= 4.0 * unit {
                format!(
                    "these look like pixels, so remove `#![unit = {}]` or convert them",
                    number(unit)
                )
            } else {
                format!(
                    "if that is meant, add `#![reach = {}]` to the module",
                    to_blocks(excess(plane)).ceil()
                )
            };
        let low = number(-reach * unit);
        let high = number((1.0 + reach) * unit);
        format!(
            "sticks out to {} = {}, past the reach of {low}..={high}; {advice}",
            AXES[axis],
            number(written)
        )
    }

    /// Checks a constant, or a block that is empty in every state.
    pub fn check_not_carved_away(&mut self, shape: ShapeValue, name: &str) -> bool {
        let Some(trace) = shape.blame.filter(|_| shape.form == FormId::EMPTY) else {
            return true;
        };
        self.fail_at(trace, false, |_| format!("this leaves nothing, so `{name}` comes out empty; check the operands, or write `empty` if that is meant"));
        false
    }
}

/// Why an operation on sound shapes failed.
pub fn describe_limit(error: ShapeError) -> String {
    match error {
        ShapeError::TooManyBoxes => {
            format!("this shape has too many boxes: the limit is {MAX_BOXES}, merged from at most {MAX_INPUT_BOXES}; simplify it")
        }
        ShapeError::TooManyCells => {
            format!("this shape has too many cells: the planes of its boxes cut space into more than the limit of {MAX_CELLS}; use fewer boxes, or line them up")
        }
        _ => "this moves the shape out of -64..=65 blocks, where every shape must lie; use a smaller offset".into(),
    }
}
