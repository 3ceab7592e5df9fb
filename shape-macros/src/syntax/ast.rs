//! The syntax tree. Whatever could not be parsed is in it as `Error`, or as `None`.

use std::collections::BTreeMap;

use proc_macro2::{Ident, Span, TokenStream};

use crate::diagnostics::Location;
use crate::import::{Argument, BlockstateRequest, ModelRequest, TableRequest};

/// An identifier, without any `r#`.
#[derive(Clone)]
pub struct Name {
    pub text: String,
    pub location: Location,
}

impl Name {
    /// The only words that cannot be written as raw identifiers.
    pub fn is_reserved(text: &str) -> bool {
        matches!(text, "_" | "self" | "Self" | "super" | "crate" | "$crate")
    }

    /// The user's own token, or else one with [`Name::span`]. It is always raw, since what is a keyword
    /// depends on the user's edition.
    pub fn ident(&self, is_users: bool) -> Ident {
        Ident::new_raw(
            &self.text,
            if is_users {
                self.location.start
            } else {
                self.span()
            },
        )
    }

    pub fn generated_ident(&self) -> Ident {
        self.ident(false)
    }

    /// Points at the name, but belongs to the expansion, so lints leave it alone.
    pub fn span(&self) -> Span {
        Span::call_site().located_at(self.location.start)
    }
}

/// What one `shapes!` holds.
pub enum Input {
    Module(Box<Module>),
    /// A module whose parts are still to be gathered.
    Includes(Vec<Include>),
    Part(Part),
}

/// Items for a module in another file to include. They are not parsed until they are included.
pub struct Part {
    pub attributes: TokenStream,
    pub name: Name,
    pub items: TokenStream,
}

pub struct Include {
    pub path: TokenStream,
    pub location: Location,
}

/// The traits that are asked for, beyond those that every generated type has.
#[derive(Clone, Default)]
pub struct Derives {
    /// By their spelling.
    pub paths: BTreeMap<String, TokenStream>,
    /// `Default` is ours to implement, so that it agrees with the table.
    pub has_default: bool,
}

pub struct Module {
    /// Outer and inner, as written: doc comments, `cfg` and `allow`.
    pub outer_attributes: TokenStream,
    pub inner_attributes: TokenStream,
    pub visibility: TokenStream,
    pub name: Name,
    pub unit: Option<Setting>,
    pub reach: Option<Setting>,
    pub derives: Derives,
    pub all_blocks: Option<Name>,
    pub tables_only: Option<Location>,
    pub is_minecrafts: bool,
    pub assets: Vec<(String, Location)>,
    pub items: Vec<Item>,
}

/// `#![unit = 1]` or `#![reach = 4]`.
pub struct Setting {
    pub value: Option<f64>,
    pub location: Location,
}

pub enum Item {
    /// Each layer, with its default shape. A layer with no default repeats each block's first layer.
    Layers(Location, Vec<(Name, Option<Expr>)>),
    Enum(Enum),
    Const(Definition),
    Fn(Definition),
    Block(Box<Block>),
    Import(Import),
    /// An include is replaced by the items of its part before the module is resolved.
    Include(Include),
}

pub struct Enum {
    pub docs: TokenStream,
    pub derives: Derives,
    pub name: Name,
    pub variants: Vec<(TokenStream, Name)>,
    pub is_complete: bool,
}

/// A `const`, which has no parameters, or a `fn`.
pub struct Definition {
    pub docs: TokenStream,
    pub name: Name,
    pub parameters: Option<Vec<Name>>,
    pub body: Expr,
}

pub struct Block {
    pub docs: TokenStream,
    pub derives: Derives,
    pub jitter: Option<Jitter>,
    pub role: Role,
    pub names: Vec<Name>,
    pub body: BlockBody,
}

/// The keyword that a block's item starts with.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Block,
    Override,
    /// A kind has no states of its own, and is there for blocks to be `like`.
    Kind,
}

pub enum BlockBody {
    Own(Layout),
    Like(Name),
}

pub struct Layout {
    pub properties: Vec<Property>,
    /// False if a property may be missing because of a syntax error.
    pub is_complete: bool,
    pub first: Expr,
    pub others: Vec<(Name, Expr)>,
}

pub struct Property {
    pub docs: TokenStream,
    pub name: Name,
    pub domain: Option<Domain>,
    pub default: Option<Expr>,
}

pub enum Domain {
    /// `bool` or an enum.
    Named(Name),
    /// `[false, true]` or `[true, false]`. The field is the first of the two values.
    Booleans(bool),
    /// The first and last values.
    Integers(f64, f64, Location),
}

pub struct Jitter {
    pub location: Location,
    pub horizontal: Expr,
    pub vertical: Option<Expr>,
    pub layers: Option<Vec<Name>>,
}

pub struct Import {
    pub location: Location,
    pub call: Option<ImportCall<TableRequest>>,
}

/// A request to an importer, and where it was written.
pub struct ImportCall<R> {
    pub request: R,
    /// The location of the path of the file that holds the shapes.
    pub location: Location,
    pub argument_locations: Vec<(Argument, Location)>,
}

impl<R> ImportCall<R> {
    /// Where an argument is written. For an argument that was not given, where the path is.
    pub fn location_of(&self, argument: Argument) -> Location {
        let mut given = self.argument_locations.iter();
        given
            .find(|own| own.0 == argument)
            .map_or(self.location, |own| own.1)
    }
}

/// A call that gives the boxes of a shape.
pub type Model = ImportCall<ModelRequest>;

pub struct Expr {
    pub kind: ExprKind,
    pub location: Location,
    /// How deeply the expression is nested within its item.
    pub depth: usize,
}

/// Chains of operators, suffixes, `let`s and `else if`s are lists, so that the tree stays shallow.
pub enum ExprKind {
    Error,
    Number(f64),
    Bool(bool),
    Name(String),
    /// `Facing::North`
    Qualified(Box<[Name; 2]>),
    Call(Box<Name>, Vec<Expr>),
    Model(Box<Model>),
    Blockstate(Box<ImportCall<BlockstateRequest>>),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    /// Operands, and between them operators of one precedence.
    Chain(Vec<Expr>, Vec<Operator>),
    Suffixes(Box<Expr>, Vec<Suffix>),
    List(Vec<Expr>),
    If(Vec<(Expr, Expr)>, Option<Box<Expr>>),
    Match(Box<Expr>, Vec<(Pattern, Expr)>),
    Block(Vec<(Option<Name>, Expr)>, Box<Expr>),
    /// Parentheses around one expression, or a tuple of any other number.
    Group(Vec<Expr>),
}

pub enum Suffix {
    Method(MethodCall),
    /// With the location of the brackets.
    Index(Expr, Location),
}

pub struct MethodCall {
    pub name: Name,
    pub arguments: Option<Vec<Expr>>,
    pub location: Location,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Operator {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Union,
    Xor,
    Intersection,
    Plus,
    Minus,
    Times,
    Divide,
    Remainder,
}

impl Operator {
    pub const COMPARISON: u8 = 2;

    /// Each operator with its spelling and its precedence, which is Rust's.
    pub const ALL: [(Operator, &str, u8); 16] = [
        (Operator::Or, "||", 0),
        (Operator::And, "&&", 1),
        (Operator::Equal, "==", Operator::COMPARISON),
        (Operator::NotEqual, "!=", Operator::COMPARISON),
        (Operator::Less, "<", Operator::COMPARISON),
        (Operator::LessOrEqual, "<=", Operator::COMPARISON),
        (Operator::Greater, ">", Operator::COMPARISON),
        (Operator::GreaterOrEqual, ">=", Operator::COMPARISON),
        (Operator::Union, "|", 3),
        (Operator::Xor, "^", 4),
        (Operator::Intersection, "&", 5),
        (Operator::Plus, "+", 6),
        (Operator::Minus, "-", 6),
        (Operator::Times, "*", 7),
        (Operator::Divide, "/", 7),
        (Operator::Remainder, "%", 7),
    ];

    pub fn spelling(self) -> &'static str {
        Operator::ALL[self as usize].1
    }
}

pub struct Pattern {
    pub kind: PatternKind,
    pub location: Location,
}

pub enum PatternKind {
    Any,
    Bool(bool),
    /// The enum, if it is named, and the variant.
    Variant(Option<Name>, Name),
    Numbers(Interval),
    Tuple(Vec<Pattern>),
    Either(Vec<Pattern>),
}

/// An integer or a range. A missing end is infinite.
#[derive(Clone, Copy)]
pub struct Interval {
    pub start: f64,
    pub end: f64,
    pub is_inclusive: bool,
}

impl Interval {
    pub fn contains(self, value: f64) -> bool {
        self.start <= value && (value < self.end || (self.is_inclusive && value == self.end))
    }
}
