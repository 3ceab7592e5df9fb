//! Gives every name its meaning, and checks all that can be checked without evaluating.

mod blocks;
mod calls;
mod expr;
mod namespace;
mod order;
mod pattern;
mod properties;

use proc_macro2::Span;

use crate::diagnostics::{Diagnostics, Location};
use crate::limits::MAX_VARIANTS;
use crate::program::{Blockstate, Definition, Program};
use crate::syntax::ast::{self, Expr, Item, Module, Name, Role, Setting};
use crate::value::LocationId;
use crate::wording::number;
use expr::{Body, Scope};
use namespace::{Meaning, Namespace};

const DEFAULT_UNIT: f64 = 16.0;
const DEFAULT_REACH: f64 = 1.0;
const FURTHEST_REACH: f64 = 64.0;

struct Resolver<'a> {
    diagnostics: &'a mut Diagnostics,
    namespace: Namespace,
    layers: Vec<Name>,
    locations: Vec<Location>,
    models: Vec<ast::Model>,
    blockstates: Vec<Blockstate>,
    /// Without a known unit no coordinate means anything, so no box is evaluated.
    unit_is_known: bool,
    /// The body being resolved, and the names that are in scope in it.
    body: Body,
    scope: Scope,
}

pub fn resolve(mut module: Module, diagnostics: &mut Diagnostics) -> Program {
    let unit = setting(&module.unit, DEFAULT_UNIT, diagnostics, |unit| {
        (unit <= 0.0).then(|| format!("the unit must be positive, but it is {}; it is the number of units to a block, such as 16 or 1", number(unit)))
    });
    let reach = setting(&module.reach, DEFAULT_REACH, diagnostics, |reach| {
        (!(0.0..=FURTHEST_REACH).contains(&reach)).then(|| {
            format!(
                "the reach is in blocks and must be from 0 to {FURTHEST_REACH}, but it is {}",
                number(reach)
            )
        })
    });
    let mut resolver = Resolver {
        diagnostics,
        namespace: Namespace::new(),
        layers: Vec::new(),
        locations: Vec::new(),
        models: Vec::new(),
        blockstates: Vec::new(),
        unit_is_known: unit.is_some(),
        body: Body::default(),
        scope: Scope::default(),
    };
    if let (Some(setting), Some(name)) = (module.tables_only, &module.all_blocks) {
        let message = format!(
            "this leaves out the structs that `{}` is made of; remove it, or `#![all_blocks]`",
            name.text
        );
        resolver.diagnostics.error(setting, message);
    }
    let has_types = module.tables_only.is_none() || module.all_blocks.is_some();
    let layer_defaults = resolver.declare_layers(&mut module.items);
    let all_blocks = module.all_blocks.filter(|name| {
        resolver
            .namespace
            .declare(name, Meaning::AllBlocks, resolver.diagnostics)
    });
    let Declared {
        definitions,
        blocks,
        import,
    } = resolver.declare_items(module.items);

    let (mut definitions, bodies): (Vec<Definition>, Vec<Body>) = definitions
        .into_iter()
        .map(|declared| resolver.definition(declared))
        .unzip();
    let (order, depths) = order::sort(&mut definitions, &bodies, resolver.diagnostics);
    if import.is_some() {
        resolver.demand_layer_defaults(&layer_defaults);
    }
    let layer_defaults = resolver.layer_defaults(layer_defaults, &depths);
    let blocks = resolver.blocks(blocks, &depths);
    let all_blocks = all_blocks.filter(|name| {
        if blocks.len() > MAX_VARIANTS {
            let message = format!("an enum has a limit of {MAX_VARIANTS} variants, and the module has {} blocks; remove `#![all_blocks]`", blocks.len());
            resolver.diagnostics.error(name.location, message);
        }
        blocks.len() <= MAX_VARIANTS
    });
    Program {
        outer_attributes: module.outer_attributes,
        inner_attributes: module.inner_attributes,
        visibility: module.visibility,
        name: module.name,
        unit: unit.unwrap_or(DEFAULT_UNIT),
        is_unit_given: module.unit.is_some(),
        reach: reach.unwrap_or(FURTHEST_REACH),
        derives: module.derives,
        all_blocks,
        has_types,
        is_built_in: module.is_minecrafts,
        layers: resolver.layers,
        layer_defaults,
        variants: resolver.namespace.variants,
        definitions,
        order,
        blocks,
        import,
        models: resolver.models,
        blockstates: resolver.blockstates,
        assets: module.assets,
        locations: resolver.locations,
    }
}

/// `None` if the setting is at fault.
fn setting(
    setting: &Option<Setting>,
    default: f64,
    diagnostics: &mut Diagnostics,
    complaint: impl Fn(f64) -> Option<String>,
) -> Option<f64> {
    let Some(Setting { value, location }) = *setting else {
        return Some(default);
    };
    value.filter(|&value| {
        complaint(value)
            .map(|message| diagnostics.error(location, message))
            .is_none()
    })
}

/// The items whose bodies are still to be resolved.
#[derive(Default)]
struct Declared {
    definitions: Vec<DeclaredDefinition>,
    /// Each item, with a flag for each of its names that says whether the name was free.
    blocks: Vec<(ast::Block, Vec<bool>)>,
    import: Option<ast::Import>,
}

struct DeclaredDefinition {
    syntax: ast::Definition,
    is_const: bool,
    owns_name: bool,
}

impl Resolver<'_> {
    fn location_id(&mut self, location: Location) -> LocationId {
        self.locations.push(location);
        LocationId(self.locations.len() as u32 - 1)
    }

    /// The layers are declared first, so that a clash with a table's name is blamed on the item. Returns their defaults.
    fn declare_layers(&mut self, items: &mut [Item]) -> Vec<(usize, Expr)> {
        let mut defaults = Vec::new();
        let mut first: Option<Location> = None;
        for item in items {
            let Item::Layers(location, names) = item else {
                continue;
            };
            if let Some(first) = first.replace(*location) {
                let message = "`layers` is given twice; list them all in one".into();
                self.diagnostics.clash(*location, message, first, "layers");
            }
            for (name, default) in names {
                if self
                    .namespace
                    .declare_layer(name, self.layers.len(), self.diagnostics)
                {
                    defaults.extend(default.take().map(|default| (self.layers.len(), default)));
                    self.layers.push(name.clone());
                }
            }
        }
        if self.layers.is_empty() {
            let name = Name {
                text: "collision".into(),
                location: Location::new(Span::call_site(), 0),
            };
            self.namespace.declare_default_layer(&name);
            self.layers.push(name);
        }
        defaults
    }

    fn declare_items(&mut self, items: Vec<Item>) -> Declared {
        let mut declared = Declared::default();
        for item in items {
            let is_const = matches!(item, Item::Const(_));
            match item {
                Item::Layers(..) | Item::Include(_) => {}
                Item::Enum(syntax) => self.namespace.declare_enum(syntax, self.diagnostics),
                Item::Const(syntax) | Item::Fn(syntax) => {
                    let index = declared.definitions.len();
                    let names =
                        |list: &Vec<Name>| list.iter().map(|name| name.text.clone()).collect();
                    let meaning = match is_const {
                        true => Meaning::Const(index),
                        false => Meaning::Fn(index, syntax.parameters.as_ref().map(names)),
                    };
                    let owns_name = self
                        .namespace
                        .declare(&syntax.name, meaning, self.diagnostics);
                    declared.definitions.push(DeclaredDefinition {
                        syntax,
                        is_const,
                        owns_name,
                    });
                }
                Item::Block(syntax) => {
                    let index = declared.blocks.len();
                    let meaning = match syntax.role {
                        Role::Kind => Meaning::Kind(index),
                        Role::Block | Role::Override => Meaning::Block(index),
                    };
                    let declare = |name: &Name| {
                        self.namespace
                            .declare(name, meaning.clone(), self.diagnostics)
                    };
                    let owns_names = syntax.names.iter().map(declare).collect();
                    declared.blocks.push((*syntax, owns_names));
                }
                Item::Import(import) => match &declared.import {
                    Some(first) => {
                        let message = "a module has one `import`, which sets its state ids; give this one a module of its own";
                        self.diagnostics.clash(
                            import.location,
                            message.into(),
                            first.location,
                            "import",
                        );
                    }
                    None => declared.import = Some(import),
                },
            }
        }
        declared
    }

    fn definition(&mut self, declared: DeclaredDefinition) -> (Definition, Body) {
        let DeclaredDefinition {
            syntax,
            is_const,
            owns_name,
        } = declared;
        let parameters = syntax.parameters.unwrap_or_default();
        self.scope = Scope::default();
        for parameter in &parameters {
            self.bind_unique(parameter, "parameter", None);
        }
        let body = self.expr(syntax.body);
        let definition = Definition {
            docs: syntax.docs,
            name: syntax.name,
            is_const,
            owns_name,
            body,
        };
        (definition, std::mem::take(&mut self.body))
    }
}
