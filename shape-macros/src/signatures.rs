//! The type rules of the language: what each operator, function and method takes and gives.
//!
//! `resolve` applies them where a type shows without evaluating, and `eval` applies them to values.

use std::marker::PhantomData;

use blockshapes_runtime::Axis;

use crate::syntax::ast::Operator;
use crate::value::{ListId, ShapeValue, Symbol, Type, Typed};

/// A position in an expression that takes one type.
#[derive(Clone, Copy)]
pub struct Rule {
    pub takes: Type,
    role: Role,
}

/// How a message names the position.
#[derive(Clone, Copy)]
enum Role {
    Named(&'static str),
    Prefixed(char),
    Operand(Operator),
}

/// A rule whose type corresponds to the Rust type `T`, so that `eval` gets a `T` and nothing else.
pub struct Takes<T>(pub Rule, PhantomData<T>);

impl<T> Clone for Takes<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Takes<T> {}

const fn takes<T: Typed>(role: Role) -> Takes<T> {
    let takes = T::TYPE;
    Takes(Rule { takes, role }, PhantomData)
}

pub const HITBOX: Takes<ShapeValue> = takes(Role::Named("a block's hitbox"));
pub const JITTER_LIMIT: Takes<f64> = takes(Role::Named("a jitter limit"));
pub const CONDITION: Takes<bool> = takes(Role::Named("a condition"));
pub const NEGATED: Takes<f64> = takes(Role::Prefixed('-'));
pub const INVERTED: Takes<bool> = takes(Role::Prefixed('!'));
pub const RECEIVER: Takes<ShapeValue> = takes(Role::Named("what a method is called on"));
pub const COORDINATE: Takes<f64> = takes(Role::Named("a coordinate"));
pub const COMPARED: Takes<f64> = takes(Role::Named("what is compared"));
pub const ANGLE: Takes<f64> = takes(Role::Named("an angle"));
pub const OFFSET: Takes<f64> = takes(Role::Named("an offset"));
pub const ROUNDED: Takes<f64> = takes(Role::Named("what is rounded"));
pub const INDEXED: Takes<ListId> = takes(Role::Named("what is indexed"));
pub const INDEX: Takes<f64> = takes(Role::Named("an index"));
pub const DIRECTION: Takes<Symbol> = takes(Role::Named("a direction"));

/// What an operator takes on both sides.
#[derive(Clone, Copy)]
pub enum Operands {
    Booleans(Takes<bool>),
    Shapes(Takes<ShapeValue>),
    Numbers(Takes<f64>),
    /// Both sides must have the type of the first operand.
    ShapesOrNumbers(Takes<ShapeValue>),
    /// Any type, so long as both sides have the same one.
    Alike,
}

impl Operator {
    /// The types that the operator takes, and the type that it gives if that never varies.
    pub fn signature(self) -> (Operands, Option<Type>) {
        use Operator::*;
        let role = Role::Operand(self);
        match self {
            Or | And => (Operands::Booleans(takes(role)), Some(Type::Bool)),
            Equal | NotEqual => (Operands::Alike, Some(Type::Bool)),
            Less | LessOrEqual | Greater | GreaterOrEqual => {
                (Operands::Numbers(self.on_numbers()), Some(Type::Bool))
            }
            Union | Xor | Intersection => (Operands::Shapes(takes(role)), Some(Type::Shape)),
            Plus | Times | Divide | Remainder => {
                (Operands::Numbers(self.on_numbers()), Some(Type::Number))
            }
            Minus => {
                let shapes = takes(Role::Named("what is taken from a shape"));
                (Operands::ShapesOrNumbers(shapes), None)
            }
        }
    }

    /// The rule for the operator's operands in arithmetic.
    pub fn on_numbers(self) -> Takes<f64> {
        takes(Role::Operand(self))
    }
}

impl Operands {
    /// `None` if more than one type will do.
    pub fn rule(self) -> Option<Rule> {
        match self {
            Operands::Booleans(Takes(rule, _))
            | Operands::Shapes(Takes(rule, _))
            | Operands::Numbers(Takes(rule, _)) => Some(rule),
            Operands::ShapesOrNumbers(_) | Operands::Alike => None,
        }
    }
}

/// A built-in function or method.
pub struct Signature<K> {
    pub name: &'static str,
    pub kind: K,
    pub parameters: &'static [&'static str],
    /// Whether the function takes any number of further arguments.
    pub is_variadic: bool,
    /// The rule for each of the arguments.
    pub rule: Rule,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Function {
    Box,
    Floor,
    Max,
    Min,
}

impl Function {
    /// Whether the user may declare a function of the same name, which is then called in its place. The
    /// manual allows that for `floor`, which is also a natural name for a shape.
    pub fn yields(self) -> bool {
        self == Function::Floor
    }

    pub fn gives(self) -> Type {
        match self {
            Function::Box => Type::Shape,
            Function::Floor | Function::Max | Function::Min => Type::Number,
        }
    }
}

/// Each is called on a shape, and gives one.
#[derive(Clone, Copy)]
pub enum Method {
    Bounds,
    Move(Motion),
}

#[derive(Clone, Copy)]
pub enum Motion {
    Rotate(Axis),
    Mirror(Axis),
    Translate,
    Facing,
}

const CORNERS: [&str; 6] = ["x0", "y0", "z0", "x1", "y1", "z1"];

pub const FUNCTIONS: [Signature<Function>; 4] = [
    signature("box", Function::Box, &CORNERS, COORDINATE),
    signature("floor", Function::Floor, &["number"], ROUNDED),
    signature("max", Function::Max, &["a", "b"], COMPARED).variadic(),
    signature("min", Function::Min, &["a", "b"], COMPARED).variadic(),
];

pub const METHODS: [Signature<Method>; 9] = [
    signature("bounds", Method::Bounds, &[], OFFSET),
    signature(
        "facing",
        Method::Move(Motion::Facing),
        &["direction"],
        DIRECTION,
    ),
    signature(
        "mirror_x",
        Method::Move(Motion::Mirror(Axis::X)),
        &[],
        OFFSET,
    ),
    signature(
        "mirror_y",
        Method::Move(Motion::Mirror(Axis::Y)),
        &[],
        OFFSET,
    ),
    signature(
        "mirror_z",
        Method::Move(Motion::Mirror(Axis::Z)),
        &[],
        OFFSET,
    ),
    signature(
        "rotate_x",
        Method::Move(Motion::Rotate(Axis::X)),
        &["degrees"],
        ANGLE,
    ),
    signature(
        "rotate_y",
        Method::Move(Motion::Rotate(Axis::Y)),
        &["degrees"],
        ANGLE,
    ),
    signature(
        "rotate_z",
        Method::Move(Motion::Rotate(Axis::Z)),
        &["degrees"],
        ANGLE,
    ),
    signature(
        "translate",
        Method::Move(Motion::Translate),
        &["x", "y", "z"],
        OFFSET,
    ),
];

const fn signature<K, T>(
    name: &'static str,
    kind: K,
    parameters: &'static [&'static str],
    takes: Takes<T>,
) -> Signature<K> {
    Signature {
        name,
        kind,
        parameters,
        is_variadic: false,
        rule: takes.0,
    }
}

impl<K> Signature<K> {
    const fn variadic(mut self) -> Self {
        self.is_variadic = true;
        self
    }

    pub fn accepts(&self, argument_count: usize) -> bool {
        argument_count == self.parameters.len()
            || (self.is_variadic && argument_count > self.parameters.len())
    }
}

impl Rule {
    /// The complaint when the position holds another type.
    pub fn mismatch(self, found: Type) -> String {
        let (subject, is_operand) = match self.role {
            Role::Named(name) => (name.into(), false),
            Role::Prefixed(sign) => (format!("the operand of `{sign}`"), true),
            Role::Operand(operator) => (format!("an operand of `{}`", operator.spelling()), true),
        };
        let advice = match (self.takes, found) {
            (Type::List, _) => "write one such as `[2, 4, 6]`",
            (_, Type::List) => "pick one of its items, as in `list[0]`",
            (Type::Shape, Type::Bool) if is_operand => {
                "for booleans write `||`, `&&` or `!=`, and for an optional part `if condition { shape }`"
            }
            (Type::Shape, Type::Bool) => "write `if condition { shape }`",
            (Type::Shape, _) => "write one such as `box(..)`, `cube` or `empty`",
            (Type::Number | Type::Bool, Type::Shape) if is_operand => {
                "shapes combine with `|`, `&`, `-` and `^`"
            }
            (Type::Number, Type::Bool) => "write `if condition { 1 } else { 0 }`",
            (Type::Number, Type::Variant) => "pick a number for each variant with `match`",
            (Type::Number, _) => "an `if` without `else` gives the shape `empty`",
            (Type::Bool, _) => "compare it with `==` or `!=`",
            (Type::Variant, _) => "write one such as `North`",
        };
        let takes = self.takes;
        format!("{subject} must be {takes}, but this is {found}; {advice}")
    }
}
