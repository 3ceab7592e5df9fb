//! What expressions evaluate to.

use std::fmt;
use std::hash::{Hash, Hasher};

/// The kinds of value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Type {
    Shape,
    Number,
    Bool,
    Variant,
    List,
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Type::Shape => "a shape",
            Type::Number => "a number",
            Type::Bool => "a boolean",
            Type::Variant => "an enum variant",
            Type::List => "a list",
        })
    }
}

/// The name of a variant, as an index into the program's variant names.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Symbol(pub u32);

/// A location in the source, as an index into the program's locations.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LocationId(pub u32);

/// A canonical form, as an index into the evaluator's store. Equal forms have equal ids.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FormId(pub u32);

impl FormId {
    pub const EMPTY: FormId = FormId(0);
    pub const CUBE: FormId = FormId(1);
}

/// A list that is not empty, as an index into the evaluator's lists.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ListId(pub u32);

/// The location where something happened, and the location of the outermost call that led there.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct LocationTrace {
    pub location: LocationId,
    pub call: Option<LocationId>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ShapeValue {
    pub form: FormId,
    /// Where the shape was carved down to nothing, or where it went past the reach. Either is an
    /// error only if the finished shape is still so, and by then the location would be lost.
    pub blame: Option<LocationTrace>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Number {
    /// Finite, and never -0, so that equal numbers have equal bits.
    pub value: f64,
    /// Whether the number is a fraction that comes from dividing two integers, which Rust and Java would have rounded.
    pub is_unrounded: bool,
}

impl Eq for Number {}

impl Hash for Number {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.value.to_bits());
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Value {
    Shape(ShapeValue),
    Number(Number),
    Bool(bool),
    /// A variant that came from a property knows its enum; one that was written bare does not.
    Variant(Symbol, Option<u32>),
    List(ListId),
    /// The result of a mistake that has been reported.
    Poison,
}

impl Value {
    pub fn shape(form: FormId) -> Value {
        Value::Shape(ShapeValue { form, blame: None })
    }

    pub fn number(value: f64) -> Value {
        Value::Number(Number {
            value: value + 0.0,
            is_unrounded: false,
        })
    }

    pub fn kind(self) -> Option<Type> {
        match self {
            Value::Shape(_) => Some(Type::Shape),
            Value::Number(_) => Some(Type::Number),
            Value::Bool(_) => Some(Type::Bool),
            Value::Variant(..) => Some(Type::Variant),
            Value::List(_) => Some(Type::List),
            Value::Poison => None,
        }
    }
}

/// The Rust type that holds the values of one [`Type`].
pub trait Typed: Sized {
    const TYPE: Type;

    /// `None` for a value of another type.
    fn of(value: Value) -> Option<Self>;
}

impl Typed for ShapeValue {
    const TYPE: Type = Type::Shape;

    fn of(value: Value) -> Option<Self> {
        match value {
            Value::Shape(shape) => Some(shape),
            _ => None,
        }
    }
}

impl Typed for f64 {
    const TYPE: Type = Type::Number;

    fn of(value: Value) -> Option<Self> {
        match value {
            Value::Number(number) => Some(number.value),
            _ => None,
        }
    }
}

impl Typed for bool {
    const TYPE: Type = Type::Bool;

    fn of(value: Value) -> Option<Self> {
        match value {
            Value::Bool(value) => Some(value),
            _ => None,
        }
    }
}

impl Typed for Symbol {
    const TYPE: Type = Type::Variant;

    fn of(value: Value) -> Option<Self> {
        match value {
            Value::Variant(symbol, _) => Some(symbol),
            _ => None,
        }
    }
}

impl Typed for ListId {
    const TYPE: Type = Type::List;

    fn of(value: Value) -> Option<Self> {
        match value {
            Value::List(list) => Some(list),
            _ => None,
        }
    }
}
