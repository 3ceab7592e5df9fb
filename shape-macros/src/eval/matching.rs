//! Comparisons, and `match`.

use super::Evaluator;
use crate::limits::work;
use crate::program::{Match, Node, Pattern, Test};
use crate::value::{LocationId, Number, Symbol, Type, Typed, Value};
use crate::wording::number;

impl Evaluator<'_> {
    pub fn equality(&mut self, left: Value, operands: &[Node], wanted: bool) -> Value {
        let left_location = operands[0].location;
        let location = operands[1].location;
        let equal = match (left, self.eval(&operands[1])) {
            (Value::Shape(a), Value::Shape(b)) => Some(a.form == b.form),
            (Value::Number(a), Value::Number(b)) => {
                self.compare(a, b, |a, b| a == b, left_location)
            }
            (Value::Bool(a), Value::Bool(b)) => Some(a == b),
            (Value::Variant(a, a_enum), Value::Variant(b, b_enum)) => match (a_enum, b_enum) {
                (Some(of), None) => self.is_member(b, of, location),
                (None, Some(of)) => self.is_member(a, of, left_location),
                (Some(ours), Some(theirs)) if ours != theirs => {
                    self.share_a_variant(ours, theirs, location)
                }
                _ => true,
            }
            .then_some(a == b),
            (Value::List(_), Value::List(_)) => {
                self.fail(location, |_| {
                    "lists cannot be compared; compare their items, as in `a[0] == b[0]`".into()
                });
                None
            }
            (a, b) => {
                if let (Some(a), Some(b)) = (a.kind(), b.kind()) {
                    self.fail(location, |_| {
                        format!(
                            "this is {b}, and cannot be compared with {a}; write {a} on both sides"
                        )
                    });
                }
                None
            }
        };
        equal.map_or(Value::Poison, |equal| Value::Bool(equal == wanted))
    }

    /// `None` after the mistake of comparing an integer with a quotient that would give the other answer if it were rounded.
    pub fn compare(
        &mut self,
        a: Number,
        b: Number,
        holds: fn(f64, f64) -> bool,
        location: LocationId,
    ) -> Option<bool> {
        let answer = holds(a.value, b.value);
        let (fraction, if_rounded) = match (a.is_unrounded, b.is_unrounded) {
            (true, false) if b.value.fract() == 0.0 => (a.value, holds(a.value.floor(), b.value)),
            (false, true) if a.value.fract() == 0.0 => (b.value, holds(a.value, b.value.floor())),
            _ => return Some(answer),
        };
        if answer != if_rounded {
            self.fail(location, |_| {
                format!(
                    "this compares {} with an integer, since `/` does not round; write `floor(..)` around the quotient, or if the fraction is meant, multiply the other side in place of dividing",
                    number(fraction)
                )
            });
        }
        (answer == if_rounded).then_some(answer)
    }

    fn is_member(&mut self, symbol: Symbol, of: u32, location: LocationId) -> bool {
        self.budget.work.charge(4 * work::STEP);
        let Some(message) = self.program.variants.check_member(symbol, of) else {
            return true;
        };
        self.budget.work.charge(work::MESSAGE);
        self.fail(location, |_| message);
        false
    }

    /// Properties of two enums compare by name, unless they could never be equal.
    fn share_a_variant(&mut self, ours: u32, theirs: u32, location: LocationId) -> bool {
        let [ours, theirs] =
            [ours, theirs].map(|index| &self.program.variants.enums[index as usize]);
        self.budget
            .work
            .charge(4 * work::STEP * ours.variants.len() as u64);
        let shared = ours
            .sorted_symbols
            .iter()
            .any(|symbol| theirs.sorted_symbols.binary_search(symbol).is_ok());
        if !shared {
            let ours = &ours.name.text;
            let theirs = &theirs.name.text;
            self.fail(location, |_| format!("this is a `{theirs}`, which has no variant in common with `{ours}`; compare each with a variant of its own"));
        }
        shared
    }

    pub fn matching(&mut self, matching: &Match) -> Value {
        let subjects: Vec<Value> = matching
            .subjects
            .iter()
            .map(|subject| self.eval(subject))
            .collect();
        self.budget.work.charge(4 * work::STEP);
        if subjects.contains(&Value::Poison) {
            return Value::Poison;
        }
        let mut is_sound = true;
        match self.first_arm(matching, &subjects, &mut is_sound) {
            _ if !is_sound => Value::Poison,
            Some(arm) => match self.stray_fraction(matching, &subjects, arm) {
                None => self.eval(&matching.arms[arm].1),
                Some(fraction) => self.fail(matching.head, |_| {
                    format!(
                        "this `match` gets {}, which falls between its integer patterns, since `/` does not round; write `floor(..)` around the value, or patterns such as `0..1`",
                        number(fraction)
                    )
                }),
            },
            None => self.fail_to_match(matching.head, &subjects),
        }
    }

    /// Every pattern is tried, so that one of the wrong type cannot hide behind an earlier arm.
    fn first_arm(
        &mut self,
        matching: &Match,
        subjects: &[Value],
        is_sound: &mut bool,
    ) -> Option<usize> {
        let mut first = None;
        for (arm, (pattern, _)) in matching.arms.iter().enumerate() {
            if self.matches(pattern, subjects, is_sound) {
                first = first.or(Some(arm));
            }
        }
        first
    }

    /// A fraction that has fallen between two integer patterns, so that it would take another arm if it were rounded down.
    fn stray_fraction(&mut self, matching: &Match, subjects: &[Value], arm: usize) -> Option<f64> {
        let fraction = |&subject: &Value| f64::of(subject).filter(|value| value.fract() != 0.0);
        let first = subjects.iter().find_map(fraction)?;
        let round = |subject: &Value| {
            fraction(subject).map_or(*subject, |value| Value::number(value.floor()))
        };
        let rounded: Vec<Value> = subjects.iter().map(round).collect();
        let other = self.first_arm(matching, &rounded, &mut true)?;
        (other != arm).then_some(first)
    }

    fn matches(&mut self, pattern: &Pattern, subjects: &[Value], is_sound: &mut bool) -> bool {
        self.budget.work.charge(work::STEP);
        let (subject, test, location) = match pattern {
            Pattern::Any => return true,
            Pattern::All(parts) => {
                return parts.iter().fold(true, |all, part| {
                    all & self.matches(part, subjects, is_sound)
                });
            }
            Pattern::Either(choices) => {
                return choices.iter().fold(false, |any, choice| {
                    any | self.matches(choice, subjects, is_sound)
                });
            }
            &Pattern::Test(index, test, location) => (subjects[index], test, location),
        };
        let written = match (test, subject) {
            (Test::Bool(wanted), Value::Bool(value)) => return wanted == value,
            (Test::Numbers(interval), Value::Number(number)) => {
                return interval.contains(number.value);
            }
            (Test::Variant(wanted), Value::Variant(symbol, of)) => {
                *is_sound &= of.is_none_or(|of| self.is_member(wanted, of, location));
                return wanted == symbol;
            }
            (Test::Bool(_), _) => Type::Bool,
            (Test::Numbers(_), _) => Type::Number,
            (Test::Variant(_), _) => Type::Variant,
        };
        // The other arms most likely have the same fault.
        if std::mem::replace(is_sound, false)
            && let Some(found) = subject.kind()
        {
            self.fail(location, |_| format!("this pattern is {written}, but what it is matched against is {found}; make them agree"));
        }
        false
    }
}
