//! Calls of functions and methods, and indexing.

use super::Resolver;
use super::expr::{Resolved, Use};
use super::namespace::{Meaning, built_in_functions};
use crate::diagnostics::{Location, Reported};
use crate::program::{MethodCall, Node, NodeKind, Suffix};
use crate::signatures::{
    FUNCTIONS, Function, INDEX, INDEXED, METHODS, Method, Motion, RECEIVER, Signature,
};
use crate::syntax::BLOCKSTATE;
use crate::syntax::ast::{self, Expr, Name};
use crate::wording::{choices, count, list};

impl Resolver<'_> {
    pub fn call(
        &mut self,
        name: &Name,
        arguments: Vec<Expr>,
        location: Location,
        depth: usize,
    ) -> Resolved<NodeKind> {
        let is_users = matches!(self.namespace.get(&name.text), Some(Meaning::Fn(..)));
        if !is_users && let Some(signature) = FUNCTIONS.iter().find(|known| known.name == name.text)
        {
            let arguments = self.arguments(signature, arguments, location)?;
            if signature.kind == Function::Box && !self.unit_is_known {
                return Err(Reported);
            }
            return Ok(NodeKind::BuiltIn(signature.kind, arguments));
        }
        let arguments: Vec<Node> = arguments
            .into_iter()
            .map(|argument| self.expr(argument))
            .collect();
        Ok(match self.function(name, arguments.len(), location) {
            Ok(definition) => {
                self.body.uses.push(Use {
                    definition,
                    depth,
                    location: name.location,
                });
                NodeKind::Call(definition, arguments)
            }
            Err(Reported) => NodeKind::Failed(arguments),
        })
    }

    /// The index of the user's function that takes `given` arguments.
    fn function(&mut self, name: &Name, given: usize, call: Location) -> Resolved<usize> {
        let text = name.text.as_str();
        let message = match self.namespace.get(text) {
            Some(Meaning::Fn(_, None)) => return Err(Reported),
            Some(Meaning::Fn(definition, Some(parameters))) if parameters.len() == given => {
                return Ok(*definition);
            }
            Some(Meaning::Fn(_, Some(parameters))) => {
                let shown = parameters
                    .iter()
                    .take_while(|_| !self.diagnostics.is_full());
                let shown: Vec<&str> = shown.map(String::as_str).collect();
                return Err(self
                    .diagnostics
                    .error(call, wrong_arity(text, &shown, given)));
            }
            Some(Meaning::Const(_)) => {
                format!("`{text}` is a constant, not a function; write it without brackets")
            }
            Some(meaning) => format!(
                "`{text}` is {}, not a function; only a `fn` can be called",
                meaning.noun()
            ),
            None if self.scope.find(text).is_some() || matches!(text, "cube" | "empty") => {
                format!("`{text}` is a value, not a function; write it without brackets")
            }
            None if text == BLOCKSTATE => format!(
                "`{text}` takes the path of a file; write `{text}(\"assets/mod/blockstates/name.json\")`"
            ),
            None if METHODS.iter().any(|method| method.name == text) => {
                format!("`{text}` is a method; write `shape.{text}(..)`")
            }
            None => {
                let functions = self
                    .namespace
                    .names(|meaning| matches!(meaning, Meaning::Fn(..)));
                let candidates = built_in_functions().chain(functions).chain([BLOCKSTATE]);
                return Err(self.diagnostics.unknown(
                    name.location,
                    "function",
                    text,
                    candidates,
                    "declare it with `fn`",
                ));
            }
        };
        Err(self.diagnostics.error(name.location, message))
    }

    pub fn suffixes(&mut self, receiver: Expr, suffixes: Vec<ast::Suffix>) -> NodeKind {
        let is_indexed = matches!(suffixes[0], ast::Suffix::Index(..));
        let receiver = self.typed(receiver, if is_indexed { INDEXED.0 } else { RECEIVER.0 });
        let resolve = |suffix: ast::Suffix| match suffix {
            ast::Suffix::Method(call) => self.method(call).map(Suffix::Method),
            ast::Suffix::Index(index, location) => Ok(Suffix::Index(
                self.typed(index, INDEX.0),
                self.location_id(location),
            )),
        };
        let suffixes: Vec<Resolved<Suffix>> = suffixes.into_iter().map(resolve).collect();
        match suffixes.into_iter().collect() {
            Ok(suffixes) => NodeKind::Suffixes(Box::new(receiver), suffixes),
            Err(Reported) => NodeKind::Failed(vec![receiver]),
        }
    }

    fn method(&mut self, call: ast::MethodCall) -> Resolved<MethodCall> {
        let ast::MethodCall {
            name,
            arguments,
            location,
        } = call;
        let Some(signature) = METHODS.iter().find(|method| method.name == name.text) else {
            arguments
                .into_iter()
                .flatten()
                .for_each(|argument| drop(self.expr(argument)));
            let names = METHODS.map(|method| method.name);
            // Guessing an axis would send people the wrong way two times in three.
            let axes: Vec<&str> = names
                .into_iter()
                .filter(|full| {
                    full.strip_suffix(['x', 'y', 'z']) == Some(&format!("{}_", name.text))
                })
                .collect();
            return Err(match axes.is_empty() {
                true => self.diagnostics.unknown(
                    name.location,
                    "method",
                    &name.text,
                    names,
                    &format!("shapes have {}", list(names)),
                ),
                false => self.diagnostics.unknown(
                    name.location,
                    "method",
                    &name.text,
                    [],
                    &format!("did you mean {}?", choices(axes)),
                ),
            });
        };
        let arguments = self.arguments(signature, arguments.ok_or(Reported)?, location)?;
        let method = signature.kind;
        if matches!(method, Method::Move(Motion::Translate)) && !self.unit_is_known {
            return Err(Reported);
        }
        Ok(MethodCall {
            method,
            arguments,
            location: self.location_id(location),
        })
    }

    /// Checks the types and the number of the arguments of something built in.
    fn arguments<K>(
        &mut self,
        signature: &Signature<K>,
        arguments: Vec<Expr>,
        call: Location,
    ) -> Resolved<Vec<Node>> {
        let arguments: Vec<Node> = arguments
            .into_iter()
            .map(|argument| self.typed(argument, signature.rule))
            .collect();
        if signature.accepts(arguments.len()) {
            return Ok(arguments);
        }
        let message = wrong_arity(signature.name, signature.parameters, arguments.len());
        Err(self.diagnostics.error(call, message))
    }
}

fn wrong_arity(name: &str, parameters: &[&str], given: usize) -> String {
    let takes = count(parameters.len(), "argument");
    let verb = if given == 1 { "is" } else { "are" };
    format!(
        "`{name}` takes {takes}, but {given} {verb} given; write `{name}({})`",
        parameters.join(", ")
    )
}
