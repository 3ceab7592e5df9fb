//! `blockstate(..)`: a file's cases, bound to the properties of the block that names it.

use std::rc::Rc;

use blockshapes_runtime::__private::{PropertyNames, Transform};
use blockshapes_runtime::Axis;
use rustc_hash::FxHashMap;

use super::Evaluator;
use super::geometry::describe_limit;
use super::numbering::loosen;
use super::store::Combination;
use crate::diagnostics::{Reported, list, nearest};
use crate::import::{Case, Choice, Condition, Files, StateRules};
use crate::limits::work;
use crate::program::{Blockstate, Layout};
use crate::syntax::ast::ImportCall;
use crate::value::{FormId, LocationId, Value};

/// A file's cases, each with its shape.
pub struct Rules {
    variants: Vec<Rule>,
    parts: Option<Vec<Rule>>,
}

struct Rule {
    label: String,
    when: Test,
    form: FormId,
}

enum Test {
    All(Vec<Test>),
    Any(Vec<Test>),
    /// A property by its position, the values that it is compared with, and whether it must have one.
    Is(usize, Vec<Value>, bool),
}

/// A block's properties, by the names that a file uses.
struct Bindings<'a> {
    names: &'a [PropertyNames],
    /// For each property, its values by their loosened names.
    values: Vec<FxHashMap<String, Value>>,
}

impl Evaluator<'_> {
    /// Loads every file, used or not.
    pub fn load_blockstates(&mut self, files: &mut Files) {
        for blockstate in &self.program.blockstates {
            let rules = self
                .is_within_budget(blockstate.call.location)
                .then(|| self.rules(blockstate, files).ok());
            self.blockstates.push(rules.flatten().map(Rc::new));
        }
    }

    fn rules(&mut self, blockstate: &Blockstate, files: &mut Files) -> Result<Rules, Reported> {
        let Blockstate { call, layout } = blockstate;
        let file = self.import(call, files)?;
        let layout = layout
            .as_ref()
            .filter(|layout| layout.is_complete)
            .ok_or(Reported)?;
        let mut models = Vec::new();
        for boxes in &file.models {
            if !self.is_within_budget(call.location) {
                return Err(Reported);
            }
            models.push(self.unite(boxes, call, "")?);
        }
        let names = self.property_names(layout);
        let bindings = Bindings::new(&names, layout, self);
        let mut bind = |cases: Vec<Case>| self.bind_cases(cases, &bindings, &models, call);
        Ok(Rules {
            variants: bind(file.variants)?,
            parts: file.parts.map(bind).transpose()?,
        })
    }

    fn bind_cases(
        &mut self,
        cases: Vec<Case>,
        bindings: &Bindings<'_>,
        models: &[FormId],
        call: &ImportCall<StateRules>,
    ) -> Result<Vec<Rule>, Reported> {
        let remedy = call.request.argument("random");
        let mut rules = Vec::new();
        for case in cases {
            if !self.is_within_budget(call.location) {
                return Err(Reported);
            }
            let label = case.label;
            let bound = bindings
                .bind(&case.when)
                .and_then(|when| Ok((when, self.choose(&case.choices, models, remedy)?)));
            let (when, form) = bound.map_err(|cause| {
                let message = format!("`{}`: {label}: {cause}", call.path());
                self.diagnostics.error(call.location, message)
            })?;
            rules.push(Rule { label, when, form });
        }
        Ok(rules)
    }

    /// The one shape of the models that the game picks among at random.
    fn choose(
        &mut self,
        choices: &[Choice],
        models: &[FormId],
        remedy: &str,
    ) -> Result<FormId, String> {
        let mut forms = Vec::new();
        let count = if remedy == "first" { 1 } else { choices.len() };
        for choice in choices.iter().take(count) {
            let mut form = models[choice.model];
            for (axis, quarters) in Axis::ALL
                .into_iter()
                .zip(choice.quarter_turns)
                .filter(|turn| turn.1 != 0)
            {
                if self.budget.work <= work::LIMIT {
                    form = self
                        .store
                        .transform(form, Transform::Turn(axis, quarters), &mut self.budget.work)
                        .map_err(describe_limit)?;
                }
            }
            forms.push(form);
        }
        if remedy.is_empty() && forms.iter().any(|&form| form != forms[0]) {
            return Err("the game picks one of its models at random, and they differ in shape; add `random = first` to take the first, or `random = unite` for them all".into());
        }
        self.union_of(forms)
    }

    fn union_of(&mut self, mut forms: Vec<FormId>) -> Result<FormId, String> {
        forms.sort_unstable();
        forms.dedup();
        match forms[..] {
            [] => Ok(FormId::EMPTY),
            [only] => Ok(only),
            _ => self
                .store
                .combine(Combination::Union, forms, &mut self.budget.work)
                .map_err(describe_limit),
        }
    }

    /// The shape of the state whose properties are at the bottom of the stack. As in the game, the parts
    /// serve the states that no variant covers.
    pub fn blockstate(&mut self, index: usize, location: LocationId) -> Value {
        let Some(rules) = self.blockstates[index].clone() else {
            return Value::Poison;
        };
        let variants = self.holding(&rules.variants);
        let form = match (&variants[..], &rules.parts) {
            ([first, others @ ..], _) => match others.iter().find(|other| other.form != first.form) {
                Some(other) => Err(format!("{} and {} both cover this state, and differ in shape; remove one from the file", first.label, other.label)),
                None => Ok(first.form),
            },
            ([], Some(parts)) => {
                let forms = self.holding(parts).iter().map(|part| part.form).collect();
                self.union_of(forms)
            }
            ([], None) => Err("no variant of the file covers this state; add one, remove the value from the block, or write `if .. { .. } else { blockstate(..) }`".into()),
        };
        match form {
            Ok(form) => self.with_blame(Value::shape(form), location),
            Err(message) => self.fail(location, |_| message),
        }
    }

    fn holding<'r>(&mut self, rules: &'r [Rule]) -> Vec<&'r Rule> {
        rules
            .iter()
            .filter(|rule| rule.when.holds(&self.stack, &mut self.budget.work))
            .collect()
    }
}

impl Test {
    fn holds(&self, state: &[Value], spent: &mut u64) -> bool {
        *spent += 4 * work::STEP;
        match self {
            Test::All(tests) => tests.iter().all(|test| test.holds(state, spent)),
            Test::Any(tests) => tests.iter().any(|test| test.holds(state, spent)),
            Test::Is(property, values, is_wanted) => {
                *spent += work::STEP * values.len() as u64;
                values.contains(&state[*property]) == *is_wanted
            }
        }
    }
}

impl<'a> Bindings<'a> {
    fn new(names: &'a [PropertyNames], layout: &Layout, evaluator: &Evaluator<'_>) -> Bindings<'a> {
        let values = names
            .iter()
            .zip(&layout.properties)
            .map(|(names, property)| {
                let value = |(name, digit): (&String, u32)| {
                    (
                        loosen(name),
                        property.domain.value(digit, &evaluator.program.variants),
                    )
                };
                names.values.iter().zip(0..).map(value).collect()
            });
        Bindings {
            names,
            values: values.collect(),
        }
    }

    fn bind(&self, condition: &Condition) -> Result<Test, String> {
        let each = |conditions: &[Condition]| {
            conditions
                .iter()
                .map(|inner| self.bind(inner))
                .collect::<Result<_, _>>()
        };
        match condition {
            Condition::All(conditions) => each(conditions).map(Test::All),
            Condition::Any(conditions) => each(conditions).map(Test::Any),
            Condition::Is {
                property,
                values,
                is_negated,
            } => {
                let position = self.position(property, &values[0])?;
                let find = |value: &String| {
                    self.values[position].get(&loosen(value)).copied().ok_or_else(|| {
                        let own = list(self.names[position].values.iter().map(String::as_str));
                        format!("the file has `{property}={value}`, but here `{property}` has only {own}; add that value")
                    })
                };
                Ok(Test::Is(
                    position,
                    values.iter().map(find).collect::<Result<_, _>>()?,
                    !is_negated,
                ))
            }
        }
    }

    /// `example` is one of the property's values.
    fn position(&self, property: &str, example: &str) -> Result<usize, String> {
        let mut names = self.names.iter().map(|own| own.name.as_str());
        let near = nearest(property, names.clone());
        names.position(|own| own == property).ok_or_else(|| {
            let values = match example {
                "true" | "false" => "bool".into(),
                _ if example.parse::<u8>().is_ok() => "0..=N".into(),
                _ => heck::AsUpperCamelCase(property).to_string(),
            };
            match near {
                Some(near) => format!("the file reads the property `{property}`, which the block lacks; rename `{near}` to that"),
                None => format!("the file reads the property `{property}`, which the block lacks; declare it, as in `{{ {property}: {values} }}`"),
            }
        })
    }
}
