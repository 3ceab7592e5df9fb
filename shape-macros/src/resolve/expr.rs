//! Names within expressions, and the type errors that show without evaluating.

use std::collections::{BTreeMap, BTreeSet};

use super::Resolver;
use super::namespace::{Meaning, built_in_functions};
use crate::diagnostics::{Location, Reported};
use crate::limits::MAX_PROPERTIES;
use crate::program::{Blockstate, Domain, Node, NodeKind, Suffix};
use crate::signatures::{CONDITION, INVERTED, NEGATED, Rule};
use crate::syntax::ast::{Expr, ExprKind, Name, Operator};
use crate::value::{FormId, Type, Value};
use crate::wording::nearest;

pub type Resolved<T> = Result<T, Reported>;

/// What has been learned about one body.
#[derive(Default)]
pub struct Body {
    /// The deepest nesting in the body itself.
    pub depth: usize,
    pub uses: Vec<Use>,
    pub locals_read: BTreeSet<usize>,
    pub uses_imported: bool,
}

/// A mention of a constant, or a call.
pub struct Use {
    pub definition: usize,
    pub depth: usize,
    pub location: Location,
}

#[derive(Default)]
pub struct Scope {
    /// Only properties have a domain.
    locals: Vec<(Option<Name>, Option<Domain>)>,
    /// Each name's positions in `locals`; the last is the one in effect.
    positions: BTreeMap<String, Vec<usize>>,
    /// For each layer that the block has given so far, its position and the properties that it reads.
    pub layers: BTreeMap<usize, (usize, Vec<usize>)>,
    pub is_block: bool,
    pub is_override: bool,
    /// Whether a syntax error may have hidden a property.
    pub may_lack_names: bool,
}

impl Scope {
    fn bind(&mut self, name: Option<Name>, domain: Option<Domain>) {
        if let Some(name) = &name {
            self.positions
                .entry(name.text.clone())
                .or_default()
                .push(self.locals.len());
        }
        self.locals.push((name, domain));
    }

    fn truncate(&mut self, len: usize) {
        for name in self.locals.drain(len..).filter_map(|(name, _)| name) {
            self.positions.entry(name.text).or_default().pop();
        }
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.positions.get(name)?.last().copied()
    }
}

impl Resolver<'_> {
    /// Binds a parameter or a property, and returns whether it is the first of its name.
    pub fn bind_unique(&mut self, name: &Name, noun: &str, domain: Option<Domain>) -> bool {
        let first = self
            .scope
            .find(&name.text)
            .and_then(|at| self.scope.locals[at].0.as_ref());
        if let Some(first) = first {
            let message = format!("the {noun} `{}` is declared twice; rename one", name.text);
            self.diagnostics
                .clash(name.location, message, first.location, &name.text);
            // A function's arguments are counted by position, so even a repeated name needs its slot.
            if domain.is_none() {
                self.scope.bind(None, None);
            }
            return false;
        }
        self.scope.bind(Some(name.clone()), domain);
        true
    }

    pub fn expr(&mut self, expr: Expr) -> Node {
        let Expr {
            kind,
            location,
            depth,
        } = expr;
        self.body.depth = self.body.depth.max(depth);
        let kind = match kind {
            ExprKind::Group(mut members) if members.len() == 1 => {
                return self.expr(members.remove(0));
            }
            kind => self.kind(kind, location, depth),
        };
        Node {
            kind: kind.unwrap_or(NodeKind::Literal(Value::Poison)),
            location: self.location_id(location),
        }
    }

    /// The type is `None` if the expression has a mistake, because then the intended type is unknown.
    fn with_type(&mut self, expr: Expr) -> (Node, Option<Type>) {
        let mistakes = self.diagnostics.len();
        let node = self.expr(expr);
        let found = self
            .evident_type(&node)
            .filter(|_| self.diagnostics.len() == mistakes);
        (node, found)
    }

    /// Resolves an expression that must be of one type.
    pub fn typed(&mut self, expr: Expr, rule: Rule) -> Node {
        let location = expr.location;
        let (mut node, found) = self.with_type(expr);
        if let Some(found) = found.filter(|&found| found != rule.takes) {
            self.diagnostics.error(location, rule.mismatch(found));
            node.kind = NodeKind::Literal(Value::Poison);
        }
        node
    }

    fn kind(&mut self, kind: ExprKind, location: Location, depth: usize) -> Resolved<NodeKind> {
        Ok(match kind {
            ExprKind::Error => return Err(Reported),
            ExprKind::Number(value) => NodeKind::Literal(Value::number(value)),
            ExprKind::Bool(value) => NodeKind::Literal(Value::Bool(value)),
            ExprKind::Name(name) => self.name(&name, location, depth)?,
            ExprKind::Qualified(path) => {
                NodeKind::Literal(Value::Variant(self.qualified(&path[0], &path[1])?, None))
            }
            ExprKind::Call(name, arguments) => self.call(&name, arguments, location, depth)?,
            ExprKind::Model(model) => {
                self.models.push(*model);
                NodeKind::Model(self.models.len() - 1)
            }
            ExprKind::Blockstate(call) if self.scope.is_block => {
                // Which properties the file reads is not known yet.
                self.body
                    .locals_read
                    .extend(0..self.scope.locals.len().min(MAX_PROPERTIES));
                self.blockstates.push(Blockstate {
                    call: *call,
                    layout: None,
                });
                NodeKind::Blockstate(self.blockstates.len() - 1)
            }
            ExprKind::Blockstate(_) => {
                let message = "`blockstate` reads a block's properties, so it belongs in a block or a kind; a function can take its shape as an argument";
                return Err(self.diagnostics.error(location, message));
            }
            ExprKind::Negate(operand) => {
                NodeKind::Negate(Box::new(self.typed(*operand, NEGATED.0)))
            }
            ExprKind::Not(operand) => NodeKind::Not(Box::new(self.typed(*operand, INVERTED.0))),
            ExprKind::Chain(operands, operators) => self.chain(operands, operators)?,
            ExprKind::Suffixes(receiver, suffixes) => self.suffixes(*receiver, suffixes),
            ExprKind::List(items) => {
                NodeKind::List(items.into_iter().map(|item| self.expr(item)).collect())
            }
            ExprKind::If(branches, otherwise) => {
                let branch = |(test, body)| (self.typed(test, CONDITION.0), self.expr(body));
                let branches = branches.into_iter().map(branch).collect();
                NodeKind::If(branches, otherwise.map(|body| Box::new(self.expr(*body))))
            }
            ExprKind::Match(subject, arms) => self.matching(location, *subject, arms)?,
            ExprKind::Block(lets, result) => self.block(lets, *result),
            ExprKind::Group(members) => {
                members
                    .into_iter()
                    .for_each(|member| drop(self.expr(member)));
                let message =
                    "a tuple can only be the subject of a `match`; for a box, write `box(..)`";
                return Err(self.diagnostics.error(location, message));
            }
        })
    }

    fn block(&mut self, lets: Vec<(Option<Name>, Expr)>, result: Expr) -> NodeKind {
        let outer = self.scope.locals.len();
        let mut values = Vec::new();
        for (name, value) in lets {
            values.push(self.expr(value));
            self.scope.bind(name, None);
        }
        let result = self.expr(result);
        self.scope.truncate(outer);
        NodeKind::Block(values, Box::new(result))
    }

    fn name(&mut self, name: &str, location: Location, depth: usize) -> Resolved<NodeKind> {
        if let Some(position) = self.scope.find(name) {
            self.body.locals_read.insert(position);
            return Ok(NodeKind::Local(position));
        }
        let message = match (self.namespace.get(name), self.namespace.symbol(name), name) {
            (Some(Meaning::Const(_)), Some(_), _) => {
                let message = format!("`{name}` is both a constant and a variant; rename the constant");
                let related = self.namespace.location(name).map(|at| (at, "the constant is here".into()));
                return Err(self.diagnostics.report(location, message, related));
            }
            (Some(&Meaning::Const(definition)), ..) => {
                self.body.uses.push(Use { definition, depth, location });
                return Ok(NodeKind::Const(definition));
            }
            (_, Some(symbol), _) => return Ok(NodeKind::Literal(Value::Variant(symbol, None))),
            (.., "cube") => return Ok(NodeKind::Literal(Value::shape(FormId::CUBE))),
            (.., "empty") => return Ok(NodeKind::Literal(Value::shape(FormId::EMPTY))),
            (.., "imported") if self.scope.is_override => {
                self.body.uses_imported = true;
                return Ok(NodeKind::Imported);
            }
            (.., "imported") => "`imported` is only known in an `override block`; a function can take it as an argument".into(),
            _ if self.scope.is_block && self.namespace.layer(name).is_some() => return self.given_layer(name, location),
            (Some(Meaning::Kind(_)), ..) => format!("`{name}` is a kind, not a value; write `block .. like {name};`, or share a `fn`"),
            (Some(Meaning::Fn(..)), ..) => format!("`{name}` is a function; call it, as `{name}(..)`"),
            _ if built_in_functions().any(|known| known == name) => format!("`{name}` is a function; call it, as `{name}(..)`"),
            (Some(Meaning::Block(_)), ..) => {
                format!("`{name}` is a block, not a value; repeat it with `block .. like {name};`, or share a `const`")
            }
            (Some(meaning), ..) => format!("`{name}` is {}, not a value; write a constant, a property or a variant", meaning.noun()),
            (None, ..) => return Err(self.unknown_value(name, location)),
        };
        Err(self.diagnostics.error(location, message))
    }

    /// Within a block, the name of a layer is that state's shape in that layer.
    fn given_layer(&mut self, name: &str, location: Location) -> Resolved<NodeKind> {
        let layer = self
            .namespace
            .layer(name)
            .filter(|&layer| layer < self.layers.len())
            .ok_or(Reported)?;
        let Some((position, reads)) = self.scope.layers.get(&layer) else {
            let message = format!(
                "this block has not given the layer `{name}` yet; a layer can use only those written before it"
            );
            return Err(self.diagnostics.error(location, message));
        };
        self.body.locals_read.extend(reads);
        Ok(NodeKind::Layer(*position))
    }

    /// Guesses what kind of thing is missing from the nearest known name, or else from its case.
    fn unknown_value(&mut self, name: &str, location: Location) -> Reported {
        let is_lower = name.starts_with(char::is_lowercase);
        let is_camel = !is_lower && name.contains(char::is_lowercase);
        if (is_lower && self.scope.may_lack_names) || (is_camel && self.namespace.may_lack_variants)
        {
            return Reported;
        }
        let locals = self
            .scope
            .locals
            .iter()
            .filter_map(|(name, _)| Some(name.as_ref()?.text.as_str()));
        let variants = self.namespace.variants.names.iter().map(String::as_str);
        let constants = self
            .namespace
            .names(|meaning| matches!(meaning, Meaning::Const(_)));
        let candidates = locals
            .chain(variants)
            .chain(constants)
            .chain(["cube", "empty", "true", "false"]);
        let near = if self.diagnostics.is_full() {
            None
        } else {
            nearest(name, candidates)
        };
        let is_property = |near: &str| {
            self.scope
                .find(near)
                .is_some_and(|at| self.scope.locals[at].1.is_some())
        };
        let (what, advice) = match near {
            Some(near) if is_property(near) => ("property", ""),
            Some(near) if self.namespace.symbol(near).is_some() => ("variant", ""),
            Some(near) if self.namespace.get(near).is_some() => ("constant", ""),
            Some(_) => ("name", ""),
            None if is_camel => ("variant", "add it to an `enum`"),
            None if !is_lower => (
                "constant",
                "declare it with `const` in this module, since Rust's own are out of reach",
            ),
            None if self.scope.is_block => {
                ("property", "declare it in braces after the block's name")
            }
            None => ("name", "make it a parameter, or bind it with `let`"),
        };
        self.diagnostics.unknown(location, what, name, near, advice)
    }

    fn chain(&mut self, operands: Vec<Expr>, operators: Vec<Operator>) -> Resolved<NodeKind> {
        let mut nodes = Vec::new();
        // In `cube + cube` the mistake is the operator, so only the first operand is reported.
        let mut is_mistyped = false;
        for (index, operand) in operands.into_iter().enumerate() {
            let operator = operators[index.saturating_sub(1)];
            let is_difference =
                matches!(&operand.kind, ExprKind::Chain(_, inner) if inner[0] == Operator::Minus);
            let location = operand.location;
            let (mut node, found) = self.with_type(operand);
            if let (Some(rule), Some(found)) = (operator.signature().0.rule(), found)
                && rule.takes != found
            {
                if !std::mem::replace(&mut is_mistyped, true) {
                    self.diagnostics.error(location, rule.mismatch(found));
                }
                node.kind = NodeKind::Literal(Value::Poison);
            }
            if index > 0
                && operator == Operator::Union
                && is_difference
                && found.is_none_or(|found| found == Type::Shape)
            {
                let message = "`-` binds tighter than `|`, so in `a | b - c` only `b` is carved; write `(a | b) - c` or `a | (b - c)`";
                self.diagnostics.error(location, message);
                node.kind = NodeKind::Literal(Value::Poison);
            }
            nodes.push(node);
        }

        if let ([left, right], [Operator::Equal | Operator::NotEqual]) =
            (&nodes[..], &operators[..])
        {
            for (property, variant) in [(left, right), (right, left)] {
                if let NodeKind::Literal(Value::Variant(symbol, _)) = variant.kind {
                    self.check_member(
                        property,
                        symbol,
                        self.locations[variant.location.0 as usize],
                    )?;
                }
            }
        }
        Ok(NodeKind::Chain(nodes, operators))
    }

    /// The domain of a node that is a property.
    pub fn domain(&self, node: &Node) -> Option<Domain> {
        match node.kind {
            NodeKind::Local(position) => self.scope.locals[position].1,
            _ => None,
        }
    }

    /// The type of a node, where it does not depend on what a function is called with.
    fn evident_type(&self, node: &Node) -> Option<Type> {
        match &node.kind {
            NodeKind::Literal(value) => value.kind(),
            NodeKind::Imported
            | NodeKind::Layer(_)
            | NodeKind::Model(_)
            | NodeKind::Blockstate(_) => Some(Type::Shape),
            NodeKind::List(_) => Some(Type::List),
            NodeKind::Suffixes(_, suffixes) => {
                matches!(suffixes.last()?, Suffix::Method(_)).then_some(Type::Shape)
            }
            NodeKind::BuiltIn(function, _) => Some(function.gives()),
            NodeKind::Negate(_) => Some(NEGATED.0.takes),
            NodeKind::Not(_) => Some(INVERTED.0.takes),
            NodeKind::Chain(_, operators) => operators[0].signature().1,
            _ => match self.domain(node)? {
                Domain::Bool { .. } => Some(Type::Bool),
                Domain::Integers { .. } => Some(Type::Number),
                Domain::Enum { .. } => Some(Type::Variant),
                Domain::Unknown => None,
            },
        }
    }
}
