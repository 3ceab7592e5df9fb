//! The one namespace that items share with what is generated, and the names of variants.

use std::collections::BTreeMap;

use blockshapes_runtime::Direction;
use heck::{ToSnakeCase, ToUpperCamelCase};
use proc_macro2::TokenStream;

use crate::diagnostics::{Diagnostics, Location};
use crate::limits::MAX_VARIANTS;
use crate::program::{DIRECTIONS, Enum, Variant, Variants};
use crate::signatures::FUNCTIONS;
use crate::syntax::MODEL;
use crate::syntax::ast::{self, Name};
use crate::value::Symbol;

pub const BUILT_IN_VALUES: [&str; 3] = ["cube", "empty", "imported"];

pub fn built_in_functions<'a>() -> impl Iterator<Item = &'a str> {
    FUNCTIONS
        .iter()
        .map(|function| function.name)
        .chain([MODEL])
}

#[derive(Clone)]
pub enum Meaning {
    Const(usize),
    /// With its parameters, unless those could not be parsed.
    Fn(usize, Option<Vec<String>>),
    Enum(u32),
    Block(usize),
    /// It is counted among the blocks.
    Kind(usize),
    /// The static of the layer with this name.
    Table(String),
    Reach,
    AllBlocks,
}

impl Meaning {
    pub fn noun(&self) -> &'static str {
        match self {
            Meaning::Const(_) => "a constant",
            Meaning::Fn(..) => "a function",
            Meaning::Enum(_) => "an enum",
            Meaning::Block(_) => "a block",
            Meaning::Kind(_) => "a kind",
            Meaning::Table(_) => "a generated table",
            Meaning::Reach => "a generated constant",
            Meaning::AllBlocks => "the enum of all blocks",
        }
    }
}

pub struct Namespace {
    /// `REACH` and the default table are not in the source, so they have no location.
    items: BTreeMap<String, (Meaning, Option<Location>)>,
    symbols: BTreeMap<String, Symbol>,
    layers: BTreeMap<String, usize>,
    pub variants: Variants,
    /// Whether a syntax error may have hidden a variant.
    pub may_lack_variants: bool,
}

impl Namespace {
    pub fn new() -> Namespace {
        let mut namespace = Namespace {
            items: BTreeMap::from([("REACH".into(), (Meaning::Reach, None))]),
            symbols: BTreeMap::new(),
            layers: BTreeMap::new(),
            variants: Variants::default(),
            may_lack_variants: false,
        };
        for (name, _) in DIRECTIONS {
            namespace.intern(name);
        }
        namespace
    }

    pub fn get(&self, name: &str) -> Option<&Meaning> {
        self.items.get(name).map(|(meaning, _)| meaning)
    }

    pub fn location(&self, name: &str) -> Option<Location> {
        self.items.get(name)?.1
    }

    pub fn symbol(&self, name: &str) -> Option<Symbol> {
        self.symbols.get(name).copied()
    }

    pub fn layer(&self, name: &str) -> Option<usize> {
        self.layers.get(name).copied()
    }

    /// The names of the items of one kind.
    pub fn names(&self, is_wanted: fn(&Meaning) -> bool) -> impl Iterator<Item = &str> {
        self.items
            .iter()
            .filter(move |(_, (meaning, _))| is_wanted(meaning))
            .map(|(name, _)| name.as_str())
    }

    /// Returns whether the name was free.
    pub fn declare(
        &mut self,
        name: &Name,
        meaning: Meaning,
        diagnostics: &mut Diagnostics,
    ) -> bool {
        let text = name.text.as_str();
        let is_built_in = match meaning {
            Meaning::Const(_) => BUILT_IN_VALUES.contains(&text),
            Meaning::Fn(..) => {
                built_in_functions().any(|known| known == text)
                    && !FUNCTIONS
                        .iter()
                        .any(|known| known.name == text && known.kind.yields())
            }
            _ => false,
        };
        if is_built_in {
            diagnostics.error(
                name.location,
                format!("`{text}` is built in; choose another name"),
            );
            return false;
        }
        let is_type = matches!(
            meaning,
            Meaning::Enum(_) | Meaning::Block(_) | Meaning::AllBlocks
        );
        if is_type && !check_camel_case(name, meaning.noun(), diagnostics) {
            // Such a type could hide `u8` or the hidden module, so it is known but not generated.
            self.items
                .entry(name.text.clone())
                .or_insert((meaning, Some(name.location)));
            return false;
        }
        let Some((other, first)) = self.items.get(text) else {
            self.items
                .insert(name.text.clone(), (meaning, Some(name.location)));
            return true;
        };
        let message = match (other, &meaning) {
            (Meaning::Table(first), Meaning::Table(second)) if first == second => {
                format!("the layer `{first}` is declared twice; remove one")
            }
            (_, Meaning::Table(layer)) => {
                format!(
                    "the table of the layer `{layer}` would be `{text}`, which is {}; rename the layer",
                    other.noun()
                )
            }
            (Meaning::Table(layer), _) => format!(
                "`{text}` is the generated table of the layer `{layer}`; choose another name"
            ),
            (Meaning::Reach, _) => {
                "`REACH` is generated, to hold the module's shapes; choose another name".into()
            }
            _ => format!(
                "`{text}` is already declared, as {}; rename one of them",
                other.noun()
            ),
        };
        let note = match other {
            Meaning::Table(layer) => format!("the layer `{layer}` is declared here"),
            _ => format!("`{text}` is first declared here"),
        };
        let related = first.map(|first| (first, note));
        diagnostics.report(name.location, message, related);
        false
    }

    pub fn declare_layer(
        &mut self,
        name: &Name,
        index: usize,
        diagnostics: &mut Diagnostics,
    ) -> bool {
        let table = Name {
            text: name.text.to_uppercase(),
            location: name.location,
        };
        let is_free = match syn::parse_str::<syn::Ident>(&table.text) {
            Ok(_) => self.declare(&table, Meaning::Table(name.text.clone()), diagnostics),
            Err(_) => {
                diagnostics.error(
                    name.location,
                    "this name has no upper-case form for its table; choose another",
                );
                false
            }
        };
        self.layers
            .entry(name.text.clone())
            .or_insert(if is_free { index } else { usize::MAX });
        is_free
    }

    pub fn declare_default_layer(&mut self, name: &Name) {
        self.items.insert(
            name.text.to_uppercase(),
            (Meaning::Table(name.text.clone()), None),
        );
        self.layers.insert(name.text.clone(), 0);
    }

    pub fn declare_enum(&mut self, syntax: ast::Enum, diagnostics: &mut Diagnostics) {
        let ast::Enum {
            docs,
            derives,
            name,
            variants: mut written,
            mut is_complete,
        } = syntax;
        if let Some((_, excess)) = written.get(MAX_VARIANTS) {
            diagnostics.error(
                excess.location,
                format!(
                    "an enum has a limit of {MAX_VARIANTS} variants; split it into two properties"
                ),
            );
            written.truncate(MAX_VARIANTS);
            is_complete = false;
        }
        self.may_lack_variants |= !is_complete;
        if written.is_empty() && is_complete {
            let message = format!(
                "`{}` has no variants, so a block with it would have no states; add one",
                name.text
            );
            diagnostics.error(name.location, message);
        }
        let mut seen: BTreeMap<Symbol, Location> = BTreeMap::new();
        let mut variants = Vec::new();
        for (docs, name) in written {
            check_camel_case(&name, "a variant", diagnostics);
            let symbol = self.intern(&name.text);
            if let Some(&first) = seen.get(&symbol) {
                let message = format!("the variant `{}` is declared twice; remove one", name.text);
                diagnostics.clash(name.location, message, first, &name.text);
            } else {
                seen.insert(symbol, name.location);
                let key = name.text.to_snake_case();
                variants.push(Variant {
                    docs,
                    name,
                    symbol,
                    key,
                });
            }
        }
        keep_keys_apart(&mut variants);
        if self.declare(
            &name,
            Meaning::Enum(self.variants.enums.len() as u32),
            diagnostics,
        ) {
            let sorted_symbols = seen.into_keys().collect();
            self.variants.enums.push(Enum {
                docs,
                derives,
                is_direction: false,
                name,
                variants,
                sorted_symbols,
                is_complete,
            });
        } else if let Some((Meaning::Enum(index), Some(location))) = self.items.get_mut(&name.text)
            && location.order == name.location.order
        {
            *index = u32::MAX;
        }
    }

    /// The index of the library's `Direction`. It is declared where it is first used, and only if the
    /// module has no item of that name.
    pub fn direction(&mut self, used: &Name) -> u32 {
        let variant = |direction: Direction| {
            let text = format!("{direction:?}");
            Variant {
                docs: TokenStream::new(),
                symbol: self.intern(&text),
                key: text.to_lowercase(),
                name: Name { text, ..*used },
            }
        };
        let variants = Direction::ALL.map(variant);
        let index = self.variants.enums.len() as u32;
        self.variants.enums.push(Enum {
            docs: TokenStream::new(),
            derives: ast::Derives::default(),
            is_direction: true,
            name: used.clone(),
            sorted_symbols: (0..variants.len() as u32).map(Symbol).collect(),
            variants: variants.into(),
            is_complete: true,
        });
        self.items
            .insert(used.text.clone(), (Meaning::Enum(index), None));
        index
    }

    /// `None` for an enum that was refused.
    pub fn enumeration(&self, index: u32) -> Option<&Enum> {
        self.variants.enums.get(index as usize)
    }

    fn intern(&mut self, name: &str) -> Symbol {
        let names = &mut self.variants.names;
        *self.symbols.entry(name.into()).or_insert_with(|| {
            names.push(name.into());
            Symbol(names.len() as u32 - 1)
        })
    }
}

/// Variants that would be one value in the table, such as `Tnt` and `TNT`, keep their own spelling there.
fn keep_keys_apart(variants: &mut [Variant]) {
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    for variant in variants.iter() {
        *counts.entry(variant.key.clone()).or_default() += 1;
    }
    for variant in variants {
        if variant.key.is_empty() || counts[&variant.key] > 1 {
            variant.key.clone_from(&variant.name.text);
        }
    }
}

fn check_camel_case(name: &Name, noun: &str, diagnostics: &mut Diagnostics) -> bool {
    let is_camel = !name.text.starts_with(char::is_lowercase) && !name.text.contains('_');
    if !is_camel {
        let message = format!(
            "the name of {noun} is UpperCamelCase; write `{}`",
            name.text.to_upper_camel_case()
        );
        diagnostics.error(name.location, message);
    }
    is_camel
}
