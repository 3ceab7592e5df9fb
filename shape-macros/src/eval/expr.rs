//! Evaluates expressions. A mistake gives `Value::Poison`, which spreads without further complaint,
//! while the other operands are still evaluated for mistakes of their own.

use super::Evaluator;
use super::store::Combination;
use crate::diagnostics::number;
use crate::limits::work;
use crate::program::{Node, NodeKind};
use crate::syntax::ast::Operator;
use crate::value::{FormId, ShapeValue, Site, Type, Value, mismatch};

impl Evaluator<'_> {
    pub fn eval(&mut self, node: &Node) -> Value {
        self.budget.work += work::STEP;
        if self.budget.work > work::LIMIT {
            return Value::Poison;
        }
        match &node.kind {
            NodeKind::Literal(value) => *value,
            NodeKind::Failed(operands) => self.poison_after(operands),
            NodeKind::Local(position) => self.stack[self.frame + position],
            NodeKind::Const(index) => self.constants[*index],
            NodeKind::Imported => self.with_suspicion(self.imported, node.site),
            NodeKind::Model(index) => self.with_suspicion(self.models[*index], node.site),
            NodeKind::Box(corners) => self.make_box(corners, node.site),
            NodeKind::Min(operands) => self.extremum(operands, f64::min),
            NodeKind::Max(operands) => self.extremum(operands, f64::max),
            NodeKind::Call(function, arguments) => self.call(*function, arguments, node.site),
            NodeKind::Negate(operand) => self
                .number(operand, "the operand of `-`")
                .map_or(Value::Poison, |value| Value::number(-value)),
            NodeKind::Not(operand) => self
                .boolean(operand, "the operand of `!`")
                .map_or(Value::Poison, |value| Value::Bool(!value)),
            NodeKind::Chain(operands, operators) => self.chain(operands, operators, node.site),
            NodeKind::Methods(receiver, calls) => self.methods(receiver, calls),
            NodeKind::If(branches, otherwise) => self.conditional(branches, otherwise.as_deref()),
            NodeKind::Match(matching) => self.matching(matching),
            NodeKind::Block(lets, result) if lets.is_empty() => self.eval(result),
            NodeKind::Block(lets, result) => self.block(lets, result),
        }
    }

    pub fn number(&mut self, node: &Node, subject: &str) -> Option<f64> {
        match self.eval(node) {
            Value::Number(value) => Some(value.0),
            other => self.mistyped(other, node.site, Type::Number, subject),
        }
    }

    pub fn shape(&mut self, node: &Node, subject: &str) -> Option<ShapeValue> {
        match self.eval(node) {
            Value::Shape(shape) => Some(shape),
            other => self.mistyped(other, node.site, Type::Shape, subject),
        }
    }

    fn boolean(&mut self, node: &Node, subject: &str) -> Option<bool> {
        match self.eval(node) {
            Value::Bool(value) => Some(value),
            other => self.mistyped(other, node.site, Type::Bool, subject),
        }
    }

    pub fn mistyped<T>(
        &mut self,
        value: Value,
        site: Site,
        expected: Type,
        subject: &str,
    ) -> Option<T> {
        let found = value.kind()?;
        self.fail(site, |_| mismatch(subject, expected, found));
        None
    }

    fn poison_after(&mut self, operands: &[Node]) -> Value {
        for operand in operands {
            self.eval(operand);
        }
        Value::Poison
    }

    fn extremum(&mut self, operands: &[Node], pick: fn(f64, f64) -> f64) -> Value {
        let numbers = operands
            .iter()
            .map(|operand| self.number(operand, "what is compared"));
        numbers
            .reduce(|a, b| Some(pick(a?, b?)))
            .flatten()
            .map_or(Value::Poison, Value::number)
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
            match self.boolean(condition, "a condition") {
                Some(true) => return self.eval(body),
                Some(false) => {}
                None => return Value::Poison,
            }
        }
        otherwise.map_or(Value::shape(FormId::EMPTY), |body| self.eval(body))
    }

    fn call(&mut self, function: usize, arguments: &[Node], site: Site) -> Value {
        let arguments: Box<[Value]> = arguments
            .iter()
            .map(|argument| self.eval(argument))
            .collect();
        self.budget.work += work::LOOKUP + 4 * arguments.len() as u64;
        let mut result = match self.calls[function].get(&arguments) {
            Some(&known) => known,
            None => {
                let outer = (self.frame, self.outermost_call);
                (self.frame, self.outermost_call) = (self.stack.len(), outer.1.or(Some(site)));
                self.stack.extend_from_slice(&arguments);
                let result = self.eval(&self.program.definitions[function].body);
                self.stack.truncate(self.frame);
                (self.frame, self.outermost_call) = outer;
                self.budget.work += work::LOOKUP * (3 + arguments.len() as u64);
                self.remember(function, arguments, result);
                result
            }
        };
        // A remembered result names the call that first computed it.
        if let Value::Shape(ShapeValue {
            suspect: Some(origin),
            ..
        }) = &mut result
            && origin.call.is_some()
        {
            origin.call = self.outermost_call.or(Some(site));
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

    fn chain(&mut self, operands: &[Node], operators: &[Operator], site: Site) -> Value {
        let first = self.eval(&operands[0]);
        let combination = match (operators[0], first) {
            (Operator::Or, _) => return self.logic(first, operands, true, "an operand of `||`"),
            (Operator::And, _) => return self.logic(first, operands, false, "an operand of `&&`"),
            (Operator::Equal, _) => return self.equality(first, operands, true),
            (Operator::NotEqual, _) => return self.equality(first, operands, false),
            (Operator::Union, _) => Combination::Union,
            (Operator::Xor, _) => Combination::Xor,
            (Operator::Intersection, _) => Combination::Intersection,
            (Operator::Minus, Value::Shape(_)) if !operators.contains(&Operator::Plus) => {
                Combination::Difference
            }
            // With nothing to say whether these are shapes or numbers, neither can be held against them.
            (Operator::Minus, Value::Poison) => return self.poison_after(&operands[1..]),
            _ => return self.arithmetic(first, operands, operators, site),
        };
        self.combine(combination, first, operands, site)
    }

    /// Stops at the first operand that is `decisive`.
    fn logic(&mut self, first: Value, operands: &[Node], decisive: bool, subject: &str) -> Value {
        let mut value = match first {
            Value::Bool(value) => Some(value),
            other => self.mistyped(other, operands[0].site, Type::Bool, subject),
        };
        for operand in &operands[1..] {
            if value != Some(!decisive) {
                break;
            }
            value = self.boolean(operand, subject);
        }
        value.map_or(Value::Poison, Value::Bool)
    }

    fn arithmetic(
        &mut self,
        first: Value,
        operands: &[Node],
        operators: &[Operator],
        site: Site,
    ) -> Value {
        let mut result = first;
        for (operand, &operator) in operands[1..].iter().zip(operators) {
            let right = self.eval(operand);
            let (Value::Number(a), Value::Number(b)) = (result, right) else {
                for (value, site) in [(result, operands[0].site), (right, operand.site)] {
                    if let Some(found) = value.kind().filter(|&found| found != Type::Number) {
                        self.fail(site, |_| {
                            mismatch(
                                &format!("an operand of `{}`", operator.spelling()),
                                Type::Number,
                                found,
                            )
                        });
                        break;
                    }
                }
                result = Value::Poison;
                continue;
            };
            let (a, b) = (a.0, b.0);
            result = match operator {
                Operator::Less => Value::Bool(a < b),
                Operator::LessOrEqual => Value::Bool(a <= b),
                Operator::Greater => Value::Bool(a > b),
                Operator::GreaterOrEqual => Value::Bool(a >= b),
                Operator::Plus => Value::number(a + b),
                Operator::Minus => Value::number(a - b),
                Operator::Times => Value::number(a * b),
                _ => Value::number(a / b),
            };
            if matches!(result, Value::Number(value) if !value.0.is_finite()) {
                let advice = if b == 0.0 {
                    "keep the divisor from being zero"
                } else {
                    "use smaller numbers"
                };
                result = self.fail(site, |_| {
                    format!(
                        "`{} {} {}` is not finite; {advice}",
                        number(a),
                        operator.spelling(),
                        number(b)
                    )
                });
            }
        }
        result
    }
}
