//! Evaluates expressions. A mistake gives `Value::Poison`, which spreads without further complaint,
//! while the other operands are still evaluated for mistakes of their own.

use super::Evaluator;
use crate::limits::work;
use crate::program::{Node, NodeKind, Suffix};
use crate::signatures::{
    COMPARED, CONDITION, Function, INDEXED, INVERTED, NEGATED, Operands, RECEIVER, ROUNDED, Takes,
};
use crate::syntax::ast::Operator;
use crate::value::{FormId, LocationId, Number, ShapeValue, Typed, Value};
use crate::wording::number;

impl Evaluator<'_> {
    pub fn eval(&mut self, node: &Node) -> Value {
        self.budget.work.charge(work::STEP);
        if self.budget.work.is_spent() {
            return Value::Poison;
        }
        match &node.kind {
            NodeKind::Literal(value) => *value,
            NodeKind::Failed(operands) => self.poison_after(operands),
            NodeKind::Local(position) => self.stack[self.frame + position],
            NodeKind::Const(index) => self.constants[*index],
            NodeKind::Imported => self.with_blame(self.state.imported, node.location),
            NodeKind::Layer(position) => self.state.given[*position]
                .1
                .get(self.state.offset)
                .map_or(Value::Poison, |&form| Value::shape(form)),
            NodeKind::Blockstate(index) => self.blockstate(*index, node.location),
            NodeKind::Model(index) => self.with_blame(self.assets.models[*index], node.location),
            NodeKind::BuiltIn(Function::Box, corners) => self.make_box(corners, node.location),
            NodeKind::BuiltIn(Function::Floor, operands) => self
                .typed(&operands[0], ROUNDED)
                .map_or(Value::Poison, |value| Value::number(value.floor())),
            NodeKind::BuiltIn(Function::Min, operands) => self.extremum(operands, f64::min),
            NodeKind::BuiltIn(Function::Max, operands) => self.extremum(operands, f64::max),
            NodeKind::Call(function, arguments) => self.call(*function, arguments, node.location),
            NodeKind::Negate(operand) => self
                .typed(operand, NEGATED)
                .map_or(Value::Poison, |value| Value::number(-value)),
            NodeKind::Not(operand) => self
                .typed(operand, INVERTED)
                .map_or(Value::Poison, |value| Value::Bool(!value)),
            NodeKind::Chain(operands, operators) => self.chain(operands, operators, node.location),
            NodeKind::Suffixes(receiver, suffixes) => self.suffixes(receiver, suffixes),
            NodeKind::List(items) => self.make_list(items),
            NodeKind::If(branches, otherwise) => self.conditional(branches, otherwise.as_deref()),
            NodeKind::Match(matching) => self.matching(matching),
            NodeKind::Block(lets, result) if lets.is_empty() => self.eval(result),
            NodeKind::Block(lets, result) => self.block(lets, result),
        }
    }

    fn blockstate(&mut self, index: usize, location: LocationId) -> Value {
        let Some(rules) = &self.assets.blockstates[index] else {
            return Value::Poison;
        };
        match rules.form(&self.stack, &mut self.store, &mut self.budget.work) {
            _ if self.budget.work.is_spent() => Value::Poison,
            Ok(form) => self.with_blame(Value::shape(form), location),
            Err(message) => {
                self.budget.work.charge(message.len() as u64);
                self.fail(location, |_| message)
            }
        }
    }

    /// Evaluates a node that must be of one type. `None` after a mistake.
    pub fn typed<T: Typed>(&mut self, node: &Node, takes: Takes<T>) -> Option<T> {
        let value = self.eval(node);
        self.check(value, node.location, takes)
    }

    pub fn check<T: Typed>(
        &mut self,
        value: Value,
        location: LocationId,
        takes: Takes<T>,
    ) -> Option<T> {
        let typed = T::of(value);
        if typed.is_none() {
            let found = value.kind()?;
            self.fail(location, |_| takes.0.mismatch(found));
        }
        typed
    }

    fn poison_after(&mut self, operands: &[Node]) -> Value {
        for operand in operands {
            self.eval(operand);
        }
        Value::Poison
    }

    fn extremum(&mut self, operands: &[Node], pick: fn(f64, f64) -> f64) -> Value {
        let numbers = operands.iter().map(|operand| self.typed(operand, COMPARED));
        numbers
            .reduce(|a, b| Some(pick(a?, b?)))
            .flatten()
            .map_or(Value::Poison, Value::number)
    }

    fn suffixes(&mut self, receiver: &Node, suffixes: &[Suffix]) -> Value {
        let mut value = self.eval(receiver);
        let mut location = receiver.location;
        for suffix in suffixes {
            (value, location) = match suffix {
                Suffix::Method(call) => {
                    let shape = self.check(value, location, RECEIVER);
                    (
                        self.method(shape, call).map_or(Value::Poison, Value::Shape),
                        call.location,
                    )
                }
                Suffix::Index(index, brackets) => {
                    let list = self.check(value, location, INDEXED);
                    (self.index(list, index), *brackets)
                }
            };
        }
        value
    }

    fn block(&mut self, lets: &[Node], result: &Node) -> Value {
        let outer = self.stack.len();
        for value in lets {
            let value = self.eval(value);
            self.stack.push(value);
        }
        let result = self.eval(result);
        self.stack.truncate(outer);
        result
    }

    fn conditional(&mut self, branches: &[(Node, Node)], otherwise: Option<&Node>) -> Value {
        for (condition, body) in branches {
            match self.typed(condition, CONDITION) {
                Some(true) => return self.eval(body),
                Some(false) => {}
                None => return Value::Poison,
            }
        }
        otherwise.map_or(Value::shape(FormId::EMPTY), |body| self.eval(body))
    }

    fn call(&mut self, function: usize, arguments: &[Node], location: LocationId) -> Value {
        let arguments: Box<[Value]> = arguments
            .iter()
            .map(|argument| self.eval(argument))
            .collect();
        self.budget
            .work
            .charge(work::LOOKUP + 4 * arguments.len() as u64);
        let mut result = match self.calls[function].get(&arguments) {
            Some(&known) => known,
            None => {
                let outer_frame = std::mem::replace(&mut self.frame, self.stack.len());
                let outer_call = self.outermost_call;
                self.outermost_call = outer_call.or(Some(location));
                self.stack.extend_from_slice(&arguments);
                let result = self.eval(&self.program.definitions[function].body);
                self.stack.truncate(self.frame);
                self.frame = outer_frame;
                self.outermost_call = outer_call;
                self.budget
                    .work
                    .charge(work::LOOKUP * (3 + arguments.len() as u64));
                self.remember(function, arguments, result);
                result
            }
        };
        // A remembered result names the call that first computed it.
        if let Value::Shape(ShapeValue {
            blame: Some(trace), ..
        }) = &mut result
            && trace.call.is_some()
        {
            trace.call = self.outermost_call.or(Some(location));
        }
        result
    }

    /// Forgets everything now and then, since calls that never repeat would fill the memory.
    fn remember(&mut self, function: usize, arguments: Box<[Value]>, result: Value) {
        const MOST_REMEMBERED: usize = 1 << 21;
        self.remembered_values += arguments.len() + 1;
        if self.remembered_values > MOST_REMEMBERED {
            self.calls.fill_with(Default::default);
            self.remembered_values = 0;
        }
        self.calls[function].insert(arguments, result);
    }

    fn chain(&mut self, operands: &[Node], operators: &[Operator], location: LocationId) -> Value {
        let first = self.eval(&operands[0]);
        let operator = operators[0];
        match (operator.signature().0, first) {
            (Operands::Booleans(takes), _) => {
                self.logic(first, operands, operator == Operator::Or, takes)
            }
            (Operands::Alike, _) => self.equality(first, operands, operator == Operator::Equal),
            (Operands::Shapes(takes), _) => {
                self.combine(operator, first, operands, takes, location)
            }
            (Operands::ShapesOrNumbers(takes), Value::Shape(_))
                if !operators.contains(&Operator::Plus) =>
            {
                self.combine(operator, first, operands, takes, location)
            }
            // After a mistake in the first operand, nothing says whether the others should be shapes or
            // numbers, so either is accepted.
            (Operands::ShapesOrNumbers(_), Value::Poison) => self.poison_after(&operands[1..]),
            (Operands::ShapesOrNumbers(_) | Operands::Numbers(_), _) => {
                self.arithmetic(first, operands, operators, location)
            }
        }
    }

    /// Stops at the first operand that is `decisive`.
    fn logic(
        &mut self,
        first: Value,
        operands: &[Node],
        decisive: bool,
        takes: Takes<bool>,
    ) -> Value {
        let mut value = self.check(first, operands[0].location, takes);
        for operand in &operands[1..] {
            if value != Some(!decisive) {
                break;
            }
            value = self.typed(operand, takes);
        }
        value.map_or(Value::Poison, Value::Bool)
    }

    fn arithmetic(
        &mut self,
        first: Value,
        operands: &[Node],
        operators: &[Operator],
        location: LocationId,
    ) -> Value {
        let mut result = first;
        for (operand, &operator) in operands[1..].iter().zip(operators) {
            let right = self.eval(operand);
            let (Value::Number(a), Value::Number(b)) = (result, right) else {
                // If both sides are wrong, one message covers them.
                let (value, location) = match result {
                    Value::Number(_) | Value::Poison => (right, operand.location),
                    _ => (result, operands[0].location),
                };
                self.check(value, location, operator.on_numbers());
                result = Value::Poison;
                continue;
            };
            let holds: fn(f64, f64) -> bool = match operator {
                Operator::Less => |a, b| a < b,
                Operator::LessOrEqual => |a, b| a <= b,
                Operator::Greater => |a, b| a > b,
                Operator::GreaterOrEqual => |a, b| a >= b,
                _ => {
                    result = self.calculate(a, operator, b, location);
                    continue;
                }
            };
            result = self
                .compare(a, b, holds, location)
                .map_or(Value::Poison, Value::Bool);
        }
        result
    }

    fn calculate(
        &mut self,
        left: Number,
        operator: Operator,
        right: Number,
        location: LocationId,
    ) -> Value {
        let (a, b) = (left.value, right.value);
        let value = match operator {
            Operator::Plus => a + b,
            Operator::Minus => a - b,
            Operator::Times => a * b,
            Operator::Remainder => a % b,
            _ => a / b,
        };
        if value.is_finite() {
            let is_of_integers = |own: Number| own.is_unrounded || own.value.fract() == 0.0;
            let is_unrounded =
                value.fract() != 0.0 && is_of_integers(left) && is_of_integers(right);
            return Value::Number(Number {
                value: value + 0.0,
                is_unrounded,
            });
        }
        let advice = if b == 0.0 {
            "keep the divisor from being zero"
        } else {
            "use smaller numbers"
        };
        self.fail(location, |_| {
            format!(
                "`{} {} {}` is not finite; {advice}",
                number(a),
                operator.spelling(),
                number(b)
            )
        })
    }
}
