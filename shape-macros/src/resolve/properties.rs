//! The values that a property takes, and its default.

use super::Resolver;
use super::expr::Resolved;
use crate::diagnostics::Reported;
use crate::program::{Domain, NodeKind};
use crate::syntax::ast::{self, Expr};
use crate::value::Value;
use crate::wording::{choices, number};

impl Resolver<'_> {
    pub fn domain_of(&mut self, domain: ast::Domain) -> Resolved<Domain> {
        match domain {
            ast::Domain::Named(name) if name.text == "bool" => Ok(Domain::Bool { first: None }),
            ast::Domain::Booleans(first) => Ok(Domain::Bool { first: Some(first) }),
            ast::Domain::Named(name) => {
                let index = self.enum_named(&name, &["bool", "Direction"])?;
                Ok(Domain::Enum {
                    index,
                    len: self.namespace.variants.enums[index as usize].variants.len() as u32,
                })
            }
            ast::Domain::Integers(first, last, location) if first > last => {
                let message = "this range is empty, so the block would have no states; write `lowest..=highest`";
                Err(self.diagnostics.error(location, message))
            }
            ast::Domain::Integers(first, last, location) if first < 0.0 || last > 255.0 => {
                let beyond = if first < 0.0 {
                    format!("starts at {}", number(first))
                } else if last.is_infinite() {
                    "has no end".into()
                } else {
                    format!("goes up to {}", number(last))
                };
                let message = format!(
                    "an integer property is a `u8`, but this range {beyond}; keep it within `0..=255`"
                );
                Err(self.diagnostics.error(location, message))
            }
            ast::Domain::Integers(first, last, _) => Ok(Domain::Integers {
                first: first as u8,
                last: last as u8,
            }),
        }
    }

    /// The position of a default among the values of its property.
    pub fn default_of(&mut self, default: Expr, domain: Domain) -> Resolved<u32> {
        let location = default.location;
        let written = match (self.expr(default).kind, domain) {
            (NodeKind::Literal(Value::Poison), _) | (_, Domain::Unknown) => return Err(Reported),
            (NodeKind::Literal(value), _) => Some(value),
            _ => None,
        };
        let variants = &self.namespace.variants;
        let is_written = |&digit: &u32| match (domain.value(digit, variants), written) {
            (Value::Variant(own, _), Some(Value::Variant(symbol, _))) => own == symbol,
            (own, _) => Some(own) == written,
        };
        if let Some(digit) = (0..domain.len()).find(is_written) {
            return Ok(digit);
        }
        let values = match domain {
            Domain::Integers { first, last } => format!("an integer from {first} to {last}"),
            Domain::Enum { index, .. } => {
                let owner = &variants.enums[index as usize];
                if !owner.is_complete {
                    return Err(Reported);
                }
                choices(
                    owner
                        .variants
                        .iter()
                        .map(|variant| variant.name.text.as_str()),
                )
            }
            _ => "`true` or `false`".into(),
        };
        Err(self.diagnostics.error(
            location,
            format!("a default is one of the property's own values; write {values}"),
        ))
    }
}
