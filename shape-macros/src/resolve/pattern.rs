//! `match`, and the variants that are named in its patterns and in comparisons.

use super::Resolver;
use super::expr::Resolved;
use super::namespace::Meaning;
use crate::diagnostics::{Location, Reported};
use crate::program::{Domain, Match, Node, NodeKind, Pattern, Test};
use crate::syntax::ast::{self, Expr, ExprKind, Name, PatternKind};
use crate::value::Symbol;
use crate::wording::{choices, count, list};

impl Resolver<'_> {
    pub fn matching(
        &mut self,
        location: Location,
        subject: Expr,
        arms: Vec<(ast::Pattern, Expr)>,
    ) -> Resolved<NodeKind> {
        let head = self.location_id(location.to(subject.location));
        let subjects: Vec<Node> = tuple_members(subject)
            .into_iter()
            .map(|member| self.expr(member))
            .collect();
        let whole = (subjects.len() == 1).then_some(0);
        let arms: Vec<Resolved<(Pattern, Node)>> = arms
            .into_iter()
            .map(|(pattern, body)| {
                let pattern = self.pattern(pattern, &subjects, whole);
                let body = self.expr(body);
                Ok((pattern?, body))
            })
            .collect();
        let arms = arms.into_iter().collect::<Resolved<_>>()?;
        Ok(NodeKind::Match(Box::new(Match {
            subjects,
            head,
            arms,
        })))
    }

    /// `member` is the subject that the pattern stands for, or `None` for the whole tuple.
    fn pattern(
        &mut self,
        pattern: ast::Pattern,
        subjects: &[Node],
        member: Option<usize>,
    ) -> Resolved<Pattern> {
        let location = pattern.location;
        let (test, index) = match (pattern.kind, member) {
            (PatternKind::Any, _) => return Ok(Pattern::Any),
            (PatternKind::Either(choices), _) => {
                return self
                    .patterns(choices, subjects, |_| member)
                    .map(Pattern::Either);
            }
            (PatternKind::Tuple(parts), None) if parts.len() == subjects.len() => {
                return self.patterns(parts, subjects, Some).map(Pattern::All);
            }
            (_, None) => {
                let message = format!(
                    "the subject is a tuple of {}; write a pattern for each, in parentheses",
                    count(subjects.len(), "value")
                );
                return Err(self.diagnostics.error(location, message));
            }
            (PatternKind::Tuple(_), Some(_)) => {
                let message = "this pattern is a tuple, but it stands for one value; for a choice, write `A | B`";
                return Err(self.diagnostics.error(location, message));
            }
            (PatternKind::Bool(value), Some(index)) => (Test::Bool(value), index),
            (PatternKind::Numbers(interval), Some(index)) => (Test::Numbers(interval), index),
            (PatternKind::Variant(owner, name), Some(index)) => {
                let symbol = match owner {
                    Some(owner) => self.qualified(&owner, &name)?,
                    None => self.bare_variant(&name, &subjects[index])?,
                };
                self.check_member(&subjects[index], symbol, location)?;
                (Test::Variant(symbol), index)
            }
        };
        Ok(Pattern::Test(index, test, self.location_id(location)))
    }

    fn patterns(
        &mut self,
        patterns: Vec<ast::Pattern>,
        subjects: &[Node],
        member: impl Fn(usize) -> Option<usize>,
    ) -> Resolved<Vec<Pattern>> {
        let numbered = patterns.into_iter().enumerate();
        let all: Vec<_> = numbered
            .map(|(index, pattern)| self.pattern(pattern, subjects, member(index)))
            .collect();
        all.into_iter().collect()
    }

    fn bare_variant(&mut self, name: &Name, subject: &Node) -> Resolved<Symbol> {
        if let Some(symbol) = self.namespace.symbol(&name.text) {
            return Ok(symbol);
        }
        if self.namespace.may_lack_variants {
            return Err(Reported);
        }
        let variants = &self.namespace.variants;
        let advice = "patterns never bind or name a constant; write a variant, a literal or `_`";
        Err(match self.domain(subject) {
            Some(Domain::Enum { index, .. }) => {
                let own = variants.enums[index as usize]
                    .variants
                    .iter()
                    .map(|variant| variant.name.text.as_str());
                let advice = format!("write {}", choices(own.clone().chain(["_"])));
                self.diagnostics
                    .unknown(name.location, "variant", &name.text, own, &advice)
            }
            _ => self.diagnostics.unknown(
                name.location,
                "variant",
                &name.text,
                variants.names.iter().map(String::as_str),
                advice,
            ),
        })
    }

    /// `Facing::North`.
    pub fn qualified(&mut self, owner: &Name, name: &Name) -> Resolved<Symbol> {
        let index = self.enum_named(owner, &[])?;
        let owner = &self.namespace.variants.enums[index as usize];
        let symbol = self.namespace.symbol(&name.text);
        symbol
            .filter(|symbol| owner.sorted_symbols.binary_search(symbol).is_ok())
            .ok_or_else(|| {
                let own = owner
                    .variants
                    .iter()
                    .map(|variant| variant.name.text.as_str());
                let advice = format!("`{}` has {}", owner.name.text, list(own.clone()));
                match owner.is_complete {
                    true => {
                        self.diagnostics
                            .unknown(name.location, "variant", &name.text, own, &advice)
                    }
                    false => Reported,
                }
            })
    }

    /// The index of an enum that has variants. `also` are the other names that would do.
    pub fn enum_named(&mut self, name: &Name, also: &[&'static str]) -> Resolved<u32> {
        let text = &name.text;
        match self.namespace.get(text) {
            Some(&Meaning::Enum(index)) => {
                let usable = self
                    .namespace
                    .enumeration(index)
                    .filter(|found| !found.variants.is_empty());
                usable.map(|_| index).ok_or(Reported)
            }
            Some(meaning) => {
                let message = format!(
                    "`{text}` is {}, not an enum; name one that this module declares",
                    meaning.noun()
                );
                Err(self.diagnostics.error(name.location, message))
            }
            None if text == "Direction" => Ok(self.namespace.direction(name)),
            None => {
                let enums = self
                    .namespace
                    .names(|meaning| matches!(meaning, Meaning::Enum(_)));
                let advice = match text.starts_with(char::is_lowercase) {
                    true => {
                        "a property is a `bool`, an enum of this module, or a range such as `0..=7`"
                            .into()
                    }
                    false => format!("declare it in this module, as `enum {text} {{ .. }}`"),
                };
                Err(self.diagnostics.unknown(
                    name.location,
                    "enum",
                    text,
                    enums.chain(also.iter().copied()),
                    &advice,
                ))
            }
        }
    }

    /// If `subject` is a property, checks that its enum has the variant.
    pub fn check_member(
        &mut self,
        subject: &Node,
        symbol: Symbol,
        location: Location,
    ) -> Resolved<()> {
        let Some(Domain::Enum { index, .. }) = self.domain(subject) else {
            return Ok(());
        };
        match self.namespace.variants.check_member(symbol, index) {
            Some(message) => Err(self.diagnostics.error(location, message)),
            None => Ok(()),
        }
    }
}

/// The members of a tuple, however many parentheses are around it, or else the expression alone.
fn tuple_members(subject: Expr) -> Vec<Expr> {
    match subject.kind {
        ExprKind::Group(mut members) if members.len() == 1 => tuple_members(members.remove(0)),
        ExprKind::Group(members) if !members.is_empty() => members,
        _ => vec![subject],
    }
}
