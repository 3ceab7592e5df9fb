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
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Type::Shape => "a shape",
            Type::Number => "a number",
            Type::Bool => "a boolean",
            Type::Variant => "an enum variant",
        })
    }
}

/// The complaint when `subject`, such as "a coordinate", is of the wrong type.
pub fn mismatch(subject: &str, expected: Type, found: Type) -> String {
    let advice = match (expected, found) {
        (Type::Shape, Type::Bool) if subject.contains('`') => {
            "; for booleans write `||`, `&&` or `!=`, and for an optional part `if condition { shape }`"
        }
        (Type::Shape, Type::Bool) => "; write `if condition { shape }`",
        (Type::Shape, _) => "; write one such as `box(..)`, `cube` or `empty`",
        (Type::Number | Type::Bool, Type::Shape) if subject.contains('`') => {
            "; shapes combine with `|`, `&`, `-` and `^`"
        }
        (Type::Number, Type::Bool) => "; write `if condition { 1 } else { 0 }`",
        (Type::Number, Type::Variant) => "; pick a number for each variant with `match`",
        (Type::Number, _) => "; an `if` without `else` gives the shape `empty`",
        (Type::Bool, _) => "; compare it with `==` or `!=`",
        (Type::Variant, _) => "; write one such as `North`",
    };
    format!("{subject} must be {expected}, but this is {found}{advice}")
}

/// The name of a variant, as an index into the program's variant names.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Symbol(pub u32);

/// A place in the source, as an index into the program's places.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Site(pub u32);

/// A canonical form, as an index into the evaluator's store. Equal forms have equal ids.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FormId(pub u32);

impl FormId {
    pub const EMPTY: FormId = FormId(0);
    pub const CUBE: FormId = FormId(1);
}

/// Where something happened, and the outermost call that led there.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Origin {
    pub site: Site,
    pub call: Option<Site>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ShapeValue {
    pub form: FormId,
    /// Where the shape was carved down to nothing, or where it went past the reach. Either is an
    /// error only if the finished shape is still so, and by then the place would be lost.
    pub suspect: Option<Origin>,
}

/// A finite number. It is never -0, so that equal numbers have equal bits.
#[derive(Clone, Copy, PartialEq)]
pub struct Finite(pub f64);

impl Eq for Finite {}

impl Hash for Finite {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.to_bits());
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Value {
    Shape(ShapeValue),
    Number(Finite),
    Bool(bool),
    /// One that came from a property knows its enum; one that was written bare does not.
    Variant(Symbol, Option<u32>),
    /// The result of a mistake that has been reported.
    Poison,
}

impl Value {
    pub fn shape(form: FormId) -> Value {
        Value::Shape(ShapeValue {
            form,
            suspect: None,
        })
    }

    pub fn number(value: f64) -> Value {
        Value::Number(Finite(value + 0.0))
    }

    pub fn kind(self) -> Option<Type> {
        match self {
            Value::Shape(_) => Some(Type::Shape),
            Value::Number(_) => Some(Type::Number),
            Value::Bool(_) => Some(Type::Bool),
            Value::Variant(..) => Some(Type::Variant),
            Value::Poison => None,
        }
    }
}
