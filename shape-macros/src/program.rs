//! A module with every name resolved: what `resolve` hands to the later stages.

use std::rc::Rc;

use blockshapes_runtime::__private::PropertyNames;
use blockshapes_runtime::Direction;
use proc_macro2::TokenStream;

use crate::diagnostics::Location;
use crate::import::BlockstateRequest;
use crate::limits::output;
use crate::signatures::{Function, Method};
use crate::syntax::ast::{Derives, Import, ImportCall, Interval, Model, Name, Operator};
use crate::value::{LocationId, Symbol, Value};
use crate::wording::{list, number};

/// The variants that need no enum. They are the first symbols, in this order.
pub const DIRECTIONS: [(&str, Direction); 6] = [
    ("North", Direction::North),
    ("East", Direction::East),
    ("South", Direction::South),
    ("West", Direction::West),
    ("Up", Direction::Up),
    ("Down", Direction::Down),
];

pub struct Program {
    pub outer_attributes: TokenStream,
    pub inner_attributes: TokenStream,
    pub visibility: TokenStream,
    pub name: Name,
    /// Units to a block.
    pub unit: f64,
    pub is_unit_given: bool,
    /// How many blocks a finished shape may stick out of its cell.
    pub reach: f64,
    /// For every generated type.
    pub derives: Derives,
    /// The name of the enum of all blocks, if there is to be one.
    pub all_blocks: Option<Name>,
    /// Whether the enums and the blocks' structs are generated.
    pub has_types: bool,
    /// Whether the module belongs to the Minecraft package.
    pub is_built_in: bool,
    /// At least one.
    pub layers: Vec<Name>,
    /// Each layer that has a default, with the shape of the blocks that leave that layer out. The other layers repeat the first.
    pub layer_defaults: Vec<(usize, Node)>,
    pub variants: Variants,
    /// Constants and functions, as declared.
    pub definitions: Vec<Definition>,
    /// Indices of `definitions`, each after those that it uses.
    pub order: Vec<usize>,
    pub blocks: Vec<Block>,
    pub import: Option<Import>,
    pub models: Vec<Model>,
    pub blockstates: Vec<Blockstate>,
    /// The folders of `#![assets]`.
    pub assets: Vec<(String, Location)>,
    pub locations: Vec<Location>,
}

impl Program {
    pub fn location(&self, location: LocationId) -> Location {
        self.locations[location.0 as usize]
    }
}

pub struct Blockstate {
    pub call: ImportCall<BlockstateRequest>,
    /// The layout of the block that the call is in, unless a mistake hid that.
    pub layout: Option<Rc<Layout>>,
}

/// The enums, and the names of all their variants.
#[derive(Default)]
pub struct Variants {
    pub enums: Vec<Enum>,
    pub names: Vec<String>,
}

impl Variants {
    pub fn name(&self, symbol: Symbol) -> &str {
        &self.names[symbol.0 as usize]
    }

    /// The complaint, if `symbol` is compared with a property of an enum that lacks it.
    pub fn check_member(&self, symbol: Symbol, of: u32) -> Option<String> {
        let owner = &self.enums[of as usize];
        (owner.is_complete && owner.sorted_symbols.binary_search(&symbol).is_err()).then(|| {
            let variants = list(
                owner
                    .variants
                    .iter()
                    .map(|variant| variant.name.text.as_str()),
            );
            format!(
                "`{}` is not a variant of `{}`, which has {variants}",
                self.name(symbol),
                owner.name.text
            )
        })
    }

    /// A value as the user would write it.
    pub fn show(&self, value: Value) -> String {
        match value {
            Value::Number(own) => number(own.value),
            Value::Bool(value) => value.to_string(),
            Value::Variant(symbol, _) => self.name(symbol).into(),
            Value::Shape(_) | Value::List(_) | Value::Poison => "_".into(),
        }
    }
}

pub struct Enum {
    pub docs: TokenStream,
    pub derives: Derives,
    /// Whether the enum is the library's `Direction`, and so is not generated.
    pub is_direction: bool,
    pub name: Name,
    pub variants: Vec<Variant>,
    pub sorted_symbols: Vec<Symbol>,
    /// False if a variant may be missing because of a mistake.
    pub is_complete: bool,
}

impl Enum {
    /// The enum's cost in the output budget.
    pub fn output_size(&self) -> u64 {
        let size = output::BLOCK + output::VARIANT * self.variants.len() as u64;
        if self.is_direction { 0 } else { size }
    }
}

pub struct Variant {
    pub docs: TokenStream,
    pub name: Name,
    pub symbol: Symbol,
    /// The value in the table, such as `inner_left`.
    pub key: String,
}

pub struct Definition {
    pub docs: TokenStream,
    pub name: Name,
    pub is_const: bool,
    /// False for a block whose name was already taken. Such a block is checked, and not generated.
    pub owns_name: bool,
    pub body: Node,
}

pub struct Block {
    pub docs: TokenStream,
    pub derives: Derives,
    pub name: Name,
    pub owns_name: bool,
    /// The name in the table, such as `oak_fence`.
    pub key: String,
    pub is_override: bool,
    /// Shared by the blocks that are declared alike.
    pub layout: Rc<Layout>,
    pub jitter: Option<Rc<Jitter>>,
}

impl Block {
    /// The cost of the block's struct in the output budget.
    pub fn output_size(&self) -> u64 {
        let text = |docs: &TokenStream, name: &Name| {
            output::TEXT * (docs.to_string().len() + name.text.len()) as u64
        };
        let fields = self
            .layout
            .properties
            .iter()
            .map(|property| output::PROPERTY + text(&property.docs, &property.name));
        output::BLOCK + text(&self.docs, &self.name) + fields.sum::<u64>()
    }

    /// A state as the user would write it, such as `Snow { layers: 1 }`.
    pub fn show_state(&self, values: &[Value], variants: &Variants) -> String {
        let fields = self.layout.show_fields(values, variants);
        match fields.is_empty() {
            true => self.name.text.clone(),
            false => format!("{} {{ {fields} }}", self.name.text),
        }
    }
}

#[derive(Default)]
pub struct Layout {
    pub properties: Vec<Property>,
    /// False if a property may be missing because of a mistake.
    pub is_complete: bool,
    /// The layers that the block gives, starting with the first.
    pub layers: Vec<Layer>,
    pub uses_imported: bool,
}

impl Layout {
    /// Stops growing at `u64::MAX`.
    pub fn state_count(&self) -> u64 {
        let sizes = self
            .properties
            .iter()
            .map(|property| u64::from(property.domain.len()));
        sizes.fold(1, u64::saturating_mul)
    }

    /// Such as `half: Top, wet: true`, given the values of the properties.
    pub fn show_fields(&self, values: &[Value], variants: &Variants) -> String {
        let fields: Vec<String> = self
            .properties
            .iter()
            .zip(values)
            .map(|(property, &value)| format!("{}: {}", property.name.text, variants.show(value)))
            .collect();
        fields.join(", ")
    }

    /// The properties and their values, as the table spells them.
    pub fn property_names(&self, variants: &Variants) -> Rc<[PropertyNames]> {
        let names = |Property { name, domain, .. }: &Property| PropertyNames {
            name: name.text.clone(),
            values: (0..domain.len())
                .map(|digit| domain.key(digit, variants))
                .collect(),
        };
        self.properties.iter().map(names).collect()
    }

    /// False if, because of a mistake, nothing at all is known about the block's properties.
    pub fn is_known(&self) -> bool {
        self.is_complete || !self.properties.is_empty()
    }

    pub fn has_integers(&self) -> bool {
        let mut domains = self.properties.iter().map(|property| property.domain);
        domains.any(|domain| matches!(domain, Domain::Integers { .. }))
    }

    /// Is there a property, and has each a default?
    pub fn has_all_defaults(&self) -> bool {
        let mut properties = self.properties.iter();
        properties.len() > 0 && properties.all(|property| property.default.is_some())
    }
}

pub struct Layer {
    pub index: usize,
    pub body: Node,
    /// The properties that the body reads, ascending. No other can change the shape.
    pub reads: Vec<usize>,
}

pub struct Property {
    pub docs: TokenStream,
    pub name: Name,
    pub domain: Domain,
    /// The position of the default among the property's values, if a default was given.
    pub default: Option<u32>,
}

#[derive(Clone, Copy)]
pub enum Domain {
    /// `first` is the value that is numbered first, if the block gives an order. Otherwise `true` comes first.
    Bool {
        first: Option<bool>,
    },
    Integers {
        first: u8,
        last: u8,
    },
    Enum {
        index: u32,
        len: u32,
    },
    /// After a mistake.
    Unknown,
}

impl Domain {
    /// Never 0.
    pub fn len(self) -> u32 {
        match self {
            Domain::Bool { .. } => 2,
            Domain::Integers { first, last } => u32::from(last - first) + 1,
            Domain::Enum { len, .. } => len,
            Domain::Unknown => 1,
        }
    }

    /// Saved state ids depend on this order, so it never changes.
    pub fn value(self, digit: u32, variants: &Variants) -> Value {
        match self {
            Domain::Bool { first } => Value::Bool((digit == 0) == first.unwrap_or(true)),
            Domain::Integers { first, .. } => Value::number(f64::from(first as u32 + digit)),
            Domain::Enum { index, .. } => Value::Variant(
                variants.enums[index as usize].variants[digit as usize].symbol,
                Some(index),
            ),
            Domain::Unknown => Value::Poison,
        }
    }

    /// A value as the table spells it. Saved descriptions depend on this spelling, so it never changes.
    fn key(self, digit: u32, variants: &Variants) -> String {
        match self {
            Domain::Enum { index, .. } => variants.enums[index as usize].variants[digit as usize]
                .key
                .clone(),
            Domain::Integers { first, .. } => (u32::from(first) + digit).to_string(),
            _ => variants.show(self.value(digit, variants)),
        }
    }
}

pub struct Jitter {
    pub horizontal: Node,
    pub vertical: Option<Node>,
    /// The layers that have the jitter, or `None` for every layer.
    pub layers: Option<Vec<usize>>,
}

pub struct Node {
    pub kind: NodeKind,
    pub location: LocationId,
}

pub enum NodeKind {
    Literal(Value),
    /// A call that is at fault, with the operands that may have faults of their own.
    Failed(Vec<Node>),
    /// A property, parameter or `let`, by its position among the names in scope.
    Local(usize),
    Const(usize),
    Imported,
    /// The shape of the same state in a layer, by that layer's position among the layers that the block gives.
    Layer(usize),
    Model(usize),
    Blockstate(usize),
    BuiltIn(Function, Vec<Node>),
    Call(usize, Vec<Node>),
    Negate(Box<Node>),
    Not(Box<Node>),
    Chain(Vec<Node>, Vec<Operator>),
    Suffixes(Box<Node>, Vec<Suffix>),
    List(Vec<Node>),
    If(Vec<(Node, Node)>, Option<Box<Node>>),
    Match(Box<Match>),
    Block(Vec<Node>, Box<Node>),
}

pub enum Suffix {
    Method(MethodCall),
    /// With the location of the brackets.
    Index(Node, LocationId),
}

pub struct MethodCall {
    pub method: Method,
    pub arguments: Vec<Node>,
    pub location: LocationId,
}

pub struct Match {
    /// One, or the members of a tuple.
    pub subjects: Vec<Node>,
    /// Where a missing arm is reported.
    pub head: LocationId,
    pub arms: Vec<(Pattern, Node)>,
}

pub enum Pattern {
    Any,
    /// A test of the subject with this index.
    Test(usize, Test, LocationId),
    All(Vec<Pattern>),
    Either(Vec<Pattern>),
}

#[derive(Clone, Copy)]
pub enum Test {
    Bool(bool),
    Variant(Symbol),
    Numbers(Interval),
}
