//! Calls of functions and methods.

use blockshapes_runtime::Axis;

use super::Resolver;
use super::expr::{Resolved, Use};
use super::namespace::{BUILT_IN_FUNCTIONS, Meaning};
use crate::diagnostics::{Place, Reported, choices, count, list};
use crate::program::{Method, MethodCall, Node, NodeKind};
use crate::syntax::ast::{self, Expr, Name};
use crate::value::Type;

const METHODS: [(&str, Method, &[&str]); 8] = [
    ("facing", Method::Facing, &["direction"]),
    ("mirror_x", Method::Mirror(Axis::X), &[]),
    ("mirror_y", Method::Mirror(Axis::Y), &[]),
    ("mirror_z", Method::Mirror(Axis::Z), &[]),
    ("rotate_x", Method::Rotate(Axis::X), &["degrees"]),
    ("rotate_y", Method::Rotate(Axis::Y), &["degrees"]),
    ("rotate_z", Method::Rotate(Axis::Z), &["degrees"]),
    ("translate", Method::Translate, &["x", "y", "z"]),
];

impl Resolver<'_> {
    pub fn call(
        &mut self,
        name: &Name,
        arguments: Vec<Expr>,
        place: Place,
        depth: usize,
    ) -> Resolved<NodeKind> {
        let text = name.text.as_str();
        match text {
            "box" => {
                let corners = self.numbers(arguments, "a coordinate");
                self.check_arity(
                    text,
                    &["x0", "y0", "z0", "x1", "y1", "z1"],
                    corners.len(),
                    place,
                )?;
                return if self.unit_is_known {
                    Ok(NodeKind::Box(corners))
                } else {
                    Err(Reported)
                };
            }
            "min" | "max" => {
                let numbers = self.numbers(arguments, "what is compared");
                if numbers.len() < 2 {
                    self.check_arity(text, &["a", "b"], numbers.len(), place)?;
                }
                return Ok(if text == "min" {
                    NodeKind::Min(numbers)
                } else {
                    NodeKind::Max(numbers)
                });
            }
            _ => {}
        }
        let arguments: Vec<Node> = arguments
            .into_iter()
            .map(|argument| self.expr(argument))
            .collect();
        Ok(match self.function(name, arguments.len(), place) {
            Ok(definition) => {
                self.body.uses.push(Use {
                    definition,
                    depth,
                    place: name.place,
                });
                NodeKind::Call(definition, arguments)
            }
            Err(Reported) => NodeKind::Failed(arguments),
        })
    }

    /// The index of the user's function that takes `given` arguments.
    fn function(&mut self, name: &Name, given: usize, call: Place) -> Resolved<usize> {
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
            None if METHODS.iter().any(|method| method.0 == text) => {
                format!("`{text}` is a method; write `shape.{text}(..)`")
            }
            None => {
                let functions = self
                    .namespace
                    .names(|meaning| matches!(meaning, Meaning::Fn(..)));
                let candidates = BUILT_IN_FUNCTIONS.into_iter().chain(functions);
                return Err(self.diagnostics.unknown(
                    name.place,
                    "function",
                    text,
                    candidates,
                    "declare it with `fn`",
                ));
            }
        };
        Err(self.diagnostics.error(name.place, message))
    }

    pub fn methods(&mut self, receiver: Expr, calls: Vec<ast::MethodCall>) -> NodeKind {
        let receiver = self.typed(receiver, Type::Shape, "what a method is called on");
        let calls: Vec<Resolved<MethodCall>> =
            calls.into_iter().map(|call| self.method(call)).collect();
        match calls.into_iter().collect() {
            Ok(calls) => NodeKind::Methods(Box::new(receiver), calls),
            Err(Reported) => NodeKind::Failed(vec![receiver]),
        }
    }

    fn method(&mut self, call: ast::MethodCall) -> Resolved<MethodCall> {
        let ast::MethodCall {
            name,
            arguments,
            place,
        } = call;
        let Some(&(text, method, parameters)) = METHODS.iter().find(|method| method.0 == name.text)
        else {
            arguments
                .into_iter()
                .flatten()
                .for_each(|argument| drop(self.expr(argument)));
            let names = METHODS.map(|method| method.0);
            // Guessing an axis would send people the wrong way two times in three.
            let axes: Vec<&str> = names
                .into_iter()
                .filter(|full| {
                    full.strip_suffix(['x', 'y', 'z']) == Some(&format!("{}_", name.text))
                })
                .collect();
            return Err(match axes.is_empty() {
                true => self.diagnostics.unknown(
                    name.place,
                    "method",
                    &name.text,
                    names,
                    &format!("shapes have {}", list(names)),
                ),
                false => self.diagnostics.unknown(
                    name.place,
                    "method",
                    &name.text,
                    [],
                    &format!("did you mean {}?", choices(axes)),
                ),
            });
        };
        let arguments = arguments.ok_or(Reported)?;
        let arguments = match method {
            Method::Facing => arguments
                .into_iter()
                .map(|argument| self.typed(argument, Type::Variant, "a direction"))
                .collect(),
            Method::Rotate(_) => self.numbers(arguments, "an angle"),
            Method::Mirror(_) | Method::Translate => self.numbers(arguments, "an offset"),
        };
        self.check_arity(text, parameters, arguments.len(), place)?;
        if matches!(method, Method::Translate) && !self.unit_is_known {
            return Err(Reported);
        }
        Ok(MethodCall {
            method,
            arguments,
            site: self.site(place),
        })
    }

    fn numbers(&mut self, arguments: Vec<Expr>, subject: &str) -> Vec<Node> {
        arguments
            .into_iter()
            .map(|argument| self.typed(argument, Type::Number, subject))
            .collect()
    }

    fn check_arity(
        &mut self,
        name: &str,
        parameters: &[&str],
        given: usize,
        place: Place,
    ) -> Resolved<()> {
        match parameters.len() == given {
            true => Ok(()),
            false => Err(self
                .diagnostics
                .error(place, wrong_arity(name, parameters, given))),
        }
    }
}

fn wrong_arity(name: &str, parameters: &[&str], given: usize) -> String {
    let (takes, verb) = (
        count(parameters.len(), "argument"),
        if given == 1 { "is" } else { "are" },
    );
    format!(
        "`{name}` takes {takes}, but {given} {verb} given; write `{name}({})`",
        parameters.join(", ")
    )
}
