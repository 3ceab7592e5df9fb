//! Blocks: their properties, layers and jitter, and what `like` repeats.

use std::collections::BTreeMap;
use std::rc::Rc;

use heck::ToSnakeCase;

use super::Resolver;
use super::expr::{Resolved, Scope};
use super::namespace::Meaning;
use super::order::{self, Depths};
use crate::diagnostics::{Location, Reported};
use crate::limits::MAX_PROPERTIES;
use crate::program::{Block, Domain, Jitter, Layer, Layout, Node, NodeKind, Property};
use crate::signatures::{HITBOX, JITTER_LIMIT, Rule};
use crate::syntax::ast::{self, BlockBody, Expr, ExprKind, Name, Operator, Role};
use crate::syntax::no_facts;
use crate::value::Value;
use crate::wording::list;

/// What one `block` item says, for each of its names.
struct Recipe {
    /// The name after `like`, until it has been looked up.
    like: Option<Name>,
    layout: Rc<Layout>,
    jitter: Option<Rc<Jitter>>,
    first_name: String,
    is_override: bool,
}

impl Resolver<'_> {
    pub fn blocks(&mut self, items: Vec<(ast::Block, Vec<bool>)>, depths: &Depths) -> Vec<Block> {
        let mut recipes = Vec::new();
        let mut headings = Vec::new();
        for (item, owns_names) in items {
            let ast::Block {
                docs,
                derives,
                jitter,
                role,
                names,
                body,
            } = item;
            let is_override = role == Role::Override;
            let jitter = jitter.map(|jitter| Rc::new(self.jitter(jitter, depths)));
            let earlier = self.blockstates.len();
            let (like, layout) = match body {
                BlockBody::Own(layout) => (None, Rc::new(self.layout(layout, is_override, depths))),
                BlockBody::Like(name) => (Some(name), Rc::default()),
            };
            for blockstate in &mut self.blockstates[earlier..] {
                blockstate.layout = Some(Rc::clone(&layout));
            }
            recipes.push(Recipe {
                like,
                layout,
                jitter,
                first_name: names[0].text.clone(),
                is_override,
            });
            let names = if role == Role::Kind {
                Vec::new()
            } else {
                names
            };
            headings.push((docs, derives, names, owns_names));
        }
        (0..recipes.len()).for_each(|index| self.follow_like(index, &mut recipes));

        let mut keys: BTreeMap<String, Location> = BTreeMap::new();
        let mut blocks = Vec::new();
        for (recipe, (docs, derives, names, owns_names)) in recipes.iter().zip(headings) {
            for (name, owns_name) in names.into_iter().zip(owns_names) {
                let key = name.text.to_snake_case();
                if owns_name && let Some(first) = keys.insert(key.clone(), name.location) {
                    let message = format!(
                        "this block and another are both \"{key}\" in the table; rename one"
                    );
                    self.diagnostics.clash(name.location, message, first, &key);
                }
                let layout = recipe.layout.clone();
                let jitter = recipe.jitter.clone();
                blocks.push(Block {
                    docs: docs.clone(),
                    derives: derives.clone(),
                    name,
                    owns_name,
                    key,
                    is_override: recipe.is_override,
                    layout,
                    jitter,
                });
            }
        }
        blocks
    }

    /// An import has only collision shapes, which are wrong for any other layer unless the user says otherwise.
    pub fn demand_layer_defaults(&mut self, defaults: &[(usize, Expr)]) {
        let first = &self.layers[0].text;
        for (layer, Name { text, location }) in self.layers.iter().enumerate().skip(1) {
            if defaults
                .binary_search_by_key(&layer, |default| default.0)
                .is_err()
            {
                let message = format!(
                    "an import has only collision shapes, so `{text}` needs a default for the imported blocks; write `{text} = {first}` to copy them, or a shape, as in `{text} = empty`"
                );
                self.diagnostics.error(*location, message);
            }
        }
    }

    /// A default that is the first layer's name is left out, since a layer with no default repeats the first.
    pub fn layer_defaults(
        &mut self,
        defaults: Vec<(usize, Expr)>,
        depths: &Depths,
    ) -> Vec<(usize, Node)> {
        let first = self.layers[0].text.clone();
        let is_copy = |(layer, default): &(usize, Expr)| {
            *layer != 0 && matches!(&default.kind, ExprKind::Name(name) if *name == first)
        };
        let resolve = |(layer, default): (usize, Expr)| {
            if layer == 0 {
                let message =
                    "every block gives the first layer, so it has no default; remove this";
                self.diagnostics.error(default.location, message);
            }
            self.scope = Scope::default();
            (layer, self.root(default, HITBOX.0, depths))
        };
        defaults
            .into_iter()
            .filter(|default| !is_copy(default))
            .map(resolve)
            .collect()
    }

    /// Follows a chain of `like`s to its end, and gives that layout and jitter to each block on the way.
    fn follow_like(&mut self, start: usize, recipes: &mut [Recipe]) {
        let mut chain: Vec<(usize, Location)> = Vec::new();
        let mut current = start;
        while let Some(name) = recipes[current].like.take() {
            chain.push((current, name.location));
            let Ok(next) = self.block_named(&name) else {
                return;
            };
            let is_followed = recipes[next].like.is_none();
            if is_followed && let Some(at) = chain.iter().position(|&(index, _)| index == next) {
                let names: Vec<&str> = chain[at..]
                    .iter()
                    .take(12)
                    .map(|&(index, _)| recipes[index].first_name.as_str())
                    .collect();
                let message = format!(
                    "`{0}` is like itself: {1} -> {0}; give one of these a shape",
                    names[0],
                    names.join(" -> ")
                );
                self.diagnostics.error(name.location, message);
                return;
            }
            current = next;
        }
        for (index, location) in chain.into_iter().rev() {
            let layout = recipes[current].layout.clone();
            let jitter = recipes[current].jitter.clone();
            if layout.uses_imported && !recipes[index].is_override {
                let message = "that block uses `imported`, which only an `override block` has; give this one a shape of its own";
                self.diagnostics.error(location, message);
                return;
            }
            recipes[index].layout = layout;
            recipes[index].jitter = recipes[index].jitter.take().or(jitter);
            current = index;
        }
    }

    fn block_named(&mut self, name: &Name) -> Resolved<usize> {
        match self.namespace.get(&name.text) {
            Some(&(Meaning::Block(index) | Meaning::Kind(index))) => Ok(index),
            Some(meaning) => {
                let message = format!(
                    "`{}` is {}, not a block; for a shape, write `=` in place of `like`",
                    name.text,
                    meaning.noun()
                );
                Err(self.diagnostics.error(name.location, message))
            }
            None => {
                let blocks = self
                    .namespace
                    .names(|meaning| matches!(meaning, Meaning::Block(_) | Meaning::Kind(_)));
                let advice = "`like` repeats a block that this module declares";
                Err(self
                    .diagnostics
                    .unknown(name.location, "block", &name.text, blocks, advice))
            }
        }
    }

    fn layout(&mut self, syntax: ast::Layout, is_override: bool, depths: &Depths) -> Layout {
        self.scope = Scope::default();
        self.scope.is_block = true;
        self.scope.is_override = is_override;
        self.scope.may_lack_names = !syntax.is_complete;
        let mut layout = Layout {
            is_complete: syntax.is_complete,
            ..Layout::default()
        };
        for ast::Property {
            docs,
            name,
            domain,
            default,
        } in syntax.properties
        {
            let domain = domain
                .ok_or(Reported)
                .and_then(|domain| self.domain_of(domain))
                .unwrap_or(Domain::Unknown);
            let default = default.and_then(|default| self.default_of(default, domain).ok());
            let is_first = self.bind_unique(&name, "property", Some(domain));
            layout.is_complete &= is_first && !matches!(domain, Domain::Unknown);
            if layout.properties.len() == MAX_PROPERTIES {
                self.diagnostics.error(
                    name.location,
                    format!("a block has a limit of {MAX_PROPERTIES} properties; remove some"),
                );
                layout.is_complete = false;
                return layout;
            }
            if is_first {
                layout.properties.push(Property {
                    docs,
                    name,
                    domain,
                    default,
                });
            }
        }
        let mut given = BTreeMap::from([(0, syntax.first.location)]);
        self.layer(Ok(0), syntax.first, &mut layout, depths);
        for (name, body) in syntax.others {
            if self.namespace.layer(&name.text).is_none() && is_no_shape(&body) {
                self.diagnostics
                    .error(name.location.to(body.location), no_facts(&name.text));
                continue;
            }
            let index = self.layer_named(&name).and_then(|index| {
                match given.insert(index, name.location) {
                    Some(first) => {
                        let message = format!(
                            "this block gives the layer `{}` twice; remove one",
                            name.text
                        );
                        Err(self
                            .diagnostics
                            .clash(name.location, message, first, &name.text))
                    }
                    None => Ok(index),
                }
            });
            self.layer(index, body, &mut layout, depths);
        }
        layout
    }

    fn layer(&mut self, index: Resolved<usize>, body: Expr, layout: &mut Layout, depths: &Depths) {
        let body = self.root(body, HITBOX.0, depths);
        let learned = std::mem::take(&mut self.body);
        layout.uses_imported |= learned.uses_imported;
        if let Ok(index) = index {
            let reads: Vec<usize> = learned
                .locals_read
                .range(..layout.properties.len())
                .copied()
                .collect();
            self.scope
                .layers
                .insert(index, (layout.layers.len(), reads.clone()));
            layout.layers.push(Layer { index, body, reads });
        }
    }

    /// Resolves an expression that nothing else uses.
    fn root(&mut self, expr: Expr, rule: Rule, depths: &Depths) -> Node {
        self.body = Default::default();
        let mut node = self.typed(expr, rule);
        if order::depth(&self.body, depths, self.diagnostics).is_none() {
            node.kind = NodeKind::Literal(Value::Poison);
        }
        node
    }

    fn layer_named(&mut self, name: &Name) -> Resolved<usize> {
        match self.namespace.layer(&name.text) {
            Some(index) if index < self.layers.len() => Ok(index),
            Some(_) => Err(Reported),
            None => {
                let layers = self.layers.iter().map(|layer| layer.text.as_str());
                let advice = format!(
                    "the module has {}; if this is a shape, add it to a `layers` item, as in `layers {}, {};`",
                    list(layers.clone()),
                    self.layers[0].text,
                    name.text
                );
                Err(self
                    .diagnostics
                    .unknown(name.location, "layer", &name.text, layers, &advice))
            }
        }
    }

    fn jitter(&mut self, syntax: ast::Jitter, depths: &Depths) -> Jitter {
        self.scope = Scope::default();
        let mut limit = |expr: Expr| self.root(expr, JITTER_LIMIT.0, depths);
        let horizontal = limit(syntax.horizontal);
        let vertical = syntax.vertical.map(limit);
        let layers = syntax.layers.map(|names| {
            if names.is_empty() {
                self.diagnostics.error(
                    syntax.location,
                    "this jitter applies to no layer; name one, or leave `layers` out for all",
                );
            }
            let mut layers: Vec<usize> = names
                .iter()
                .filter_map(|name| self.layer_named(name).ok())
                .collect();
            layers.sort_unstable();
            layers
        });
        Jitter {
            horizontal,
            vertical,
            layers,
        }
    }
}

/// Is the expression plainly a number, a boolean or a list?
fn is_no_shape(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Number(_) | ExprKind::Bool(_) | ExprKind::Negate(_) | ExprKind::List(_) => true,
        ExprKind::Chain(operands, operators) => {
            matches!(
                operators[0],
                Operator::Times | Operator::Divide | Operator::Plus | Operator::Minus
            ) && operands.iter().any(is_no_shape)
        }
        ExprKind::If(branches, _) => branches.iter().all(|(_, body)| is_no_shape(body)),
        ExprKind::Match(_, arms) => {
            !arms.is_empty() && arms.iter().all(|(_, body)| is_no_shape(body))
        }
        ExprKind::Block(_, result) => is_no_shape(result),
        _ => false,
    }
}
