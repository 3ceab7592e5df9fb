//! A blockstate file's cases, bound to the properties of the block that names it.

use std::rc::Rc;

use blockshapes_runtime::__private::{PropertyNames, Transform};
use blockshapes_runtime::Axis;
use rustc_hash::FxHashMap;

use super::geometry::describe_limit;
use super::missing_property::describe_missing;
use super::numbering::loosen;
use super::store::Store;
use crate::budget::Work;
use crate::import::{Case, Cases, Condition, Drawing, Random, Term};
use crate::limits::work;
use crate::program::{Layout, Variants};
use crate::value::{FormId, Value};
use crate::wording::list;

/// The shape of each state.
pub struct Rules {
    variants: Vec<Rule>,
    parts: Option<Vec<Rule>>,
}

struct Rule {
    label: String,
    when: Test,
    outcome: Outcome,
}

enum Outcome {
    /// A shape that does not depend on the state. Nearly all outcomes are of this kind.
    Form(FormId),
    Union(Vec<Outcome>),
    /// A random choice, whose members must have one shape.
    Alike(Vec<Outcome>),
    Rules(Rules),
    /// An error, for any state that would take its shape from here.
    Refused(Rc<str>),
}

enum Test {
    All(Vec<Test>),
    Any(Vec<Test>),
    /// A property by its position, and some terms of which at least one must be true. A term is a value, and
    /// whether the property must equal it or differ from it.
    Is(usize, Vec<(Value, bool)>),
}

type Form = Result<FormId, String>;

impl Rules {
    /// `state` starts with the values of the block's properties. As in Minecraft, the parts serve the states
    /// that no variant covers.
    pub fn form(&self, state: &[Value], store: &mut Store, work: &mut Work) -> Form {
        let mut covering: Option<(&str, FormId)> = None;
        for rule in &self.variants {
            if rule.when.holds(state, work) {
                let form = rule.outcome.form(state, store, work)?;
                let (first, first_form) = *covering.get_or_insert((&rule.label, form));
                if form != first_form {
                    return Err(format!(
                        "{first} and {} both cover this state, and differ in shape; remove one from the file",
                        rule.label
                    ));
                }
            }
        }
        match (covering, &self.parts) {
            (Some((_, form)), _) => Ok(form),
            (None, Some(parts)) => {
                let holding: Vec<&Outcome> = parts.iter().filter(|part| part.when.holds(state, work)).map(|part| &part.outcome).collect();
                let forms = forms_of(holding, state, store, work)?;
                store.union(forms, work).map_err(describe_limit)
            }
            (None, None) => Err("no variant of the file covers this state; add one, remove the value from the block, or write `if .. { .. } else { blockstate(..) }`".into()),
        }
    }
}

fn forms_of<'a>(
    outcomes: impl IntoIterator<Item = &'a Outcome>,
    state: &[Value],
    store: &mut Store,
    work: &mut Work,
) -> Result<Vec<FormId>, String> {
    let mut forms = Vec::new();
    for outcome in outcomes {
        forms.push(outcome.form(state, store, work)?);
    }
    // The charge pays for building the list, and for the caller's sorting of it.
    work.charge(work::LOOKUP * (1 + forms.len() as u64));
    Ok(forms)
}

impl Outcome {
    fn form(&self, state: &[Value], store: &mut Store, work: &mut Work) -> Form {
        work.charge(4 * work::STEP);
        match self {
            _ if work.is_spent() => Ok(FormId::EMPTY),
            Outcome::Form(form) => Ok(*form),
            Outcome::Refused(message) => Err(message.to_string()),
            Outcome::Rules(rules) => rules.form(state, store, work),
            Outcome::Union(members) => {
                let forms = forms_of(members, state, store, work)?;
                store.union(forms, work).map_err(describe_limit)
            }
            Outcome::Alike(members) => match &forms_of(members, state, store, work)?[..] {
                [first, others @ ..] if others.iter().all(|other| other == first) || work.is_spent() => Ok(*first),
                _ => Err("Minecraft picks one of its models at random, and they differ in shape; add `random = first` to take the first, or `random = unite` for them all".into()),
            },
        }
    }
}

impl Test {
    fn holds(&self, state: &[Value], work: &mut Work) -> bool {
        work.charge(4 * work::STEP);
        match self {
            Test::All(tests) => tests.iter().all(|test| test.holds(state, work)),
            Test::Any(tests) => tests.iter().any(|test| test.holds(state, work)),
            Test::Is(property, terms) => {
                work.charge(work::STEP * terms.len() as u64);
                terms
                    .iter()
                    .any(|(value, is_wanted)| (*value == state[*property]) == *is_wanted)
            }
        }
    }
}

/// A block's properties, by the names that a file uses.
pub struct Properties<'a> {
    names: &'a [PropertyNames],
    file: &'a Cases,
    /// For each property, its position, and its values by their loosened names.
    by_name: FxHashMap<&'a str, (usize, FxHashMap<String, Value>)>,
}

impl<'a> Properties<'a> {
    pub fn new(
        names: &'a [PropertyNames],
        layout: &Layout,
        variants: &Variants,
        file: &'a Cases,
    ) -> Properties<'a> {
        let by_name = names.iter().zip(&layout.properties).enumerate().map(
            |(position, (names, property))| {
                let value = |(name, digit): (&String, u32)| {
                    (loosen(name), property.domain.value(digit, variants))
                };
                (
                    names.name.as_str(),
                    (position, names.values.iter().zip(0..).map(value).collect()),
                )
            },
        );
        Properties {
            names,
            file,
            by_name: by_name.collect(),
        }
    }

    fn test(&self, condition: &Condition) -> Result<Test, String> {
        let each = |conditions: &[Condition]| {
            conditions
                .iter()
                .map(|inner| self.test(inner))
                .collect::<Result<_, _>>()
        };
        match condition {
            Condition::All(conditions) => each(conditions).map(Test::All),
            Condition::Any(conditions) => each(conditions).map(Test::Any),
            Condition::Is { property, terms } => {
                let found = self.by_name.get(property.as_str());
                let (position, values) =
                    found.ok_or_else(|| describe_missing(property, self.names, self.file))?;
                let bind = |Term { value, is_negated }: &Term| {
                    let bound = values.get(&loosen(value)).ok_or_else(|| {
                        let own = list(self.names[*position].values.iter().map(String::as_str));
                        format!("the file has `{property}={value}`, but here `{property}` has only {own}; add that value")
                    })?;
                    Ok((*bound, !is_negated))
                };
                Ok(Test::Is(
                    *position,
                    terms.iter().map(bind).collect::<Result<_, String>>()?,
                ))
            }
        }
    }
}

pub struct Binder<'a> {
    pub properties: Properties<'a>,
    /// The shape of each of the file's models, or the error for a state that uses the model.
    pub models: &'a [Result<FormId, Rc<str>>],
    pub random: Option<Random>,
    pub store: &'a mut Store,
    pub work: &'a mut Work,
}

impl Binder<'_> {
    pub fn rules(&mut self, cases: &Cases) -> Result<Rules, String> {
        let mut each = |cases: &[Case]| {
            cases
                .iter()
                .map(|case| self.rule(case))
                .collect::<Result<_, _>>()
        };
        Ok(Rules {
            variants: each(&cases.variants)?,
            parts: cases.parts.as_deref().map(each).transpose()?,
        })
    }

    fn rule(
        &mut self,
        Case {
            label,
            when,
            drawing,
        }: &Case,
    ) -> Result<Rule, String> {
        let blame = |cause: String| format!("{label}: {cause}");
        let when = self.properties.test(when).map_err(blame)?;
        let outcome = self.outcome(drawing).map_err(blame)?;
        Ok(Rule {
            label: label.clone(),
            when,
            outcome,
        })
    }

    fn outcome(&mut self, drawing: &Drawing) -> Result<Outcome, String> {
        self.work.check()?;
        match (drawing, self.random) {
            (&Drawing::Model(model, quarter_turns), _) => match &self.models[model] {
                Ok(form) => self.turned(*form, quarter_turns).map(Outcome::Form),
                Err(refusal) => Ok(Outcome::Refused(Rc::clone(refusal))),
            },
            (Drawing::Cases(cases), _) => self.rules(cases).map(Outcome::Rules),
            (Drawing::OneOf(choices), Some(Random::First)) => self.outcome(&choices[0]),
            (Drawing::OneOf(choices), None) => self.joined(choices, Outcome::Alike),
            (Drawing::OneOf(members), Some(Random::Unite)) | (Drawing::AllOf(members), _) => {
                self.joined(members, Outcome::Union)
            }
        }
    }

    /// Joins the members. The result is worked out now, unless it depends on the state.
    fn joined(
        &mut self,
        members: &[Drawing],
        join: fn(Vec<Outcome>) -> Outcome,
    ) -> Result<Outcome, String> {
        let members: Vec<Outcome> = members
            .iter()
            .map(|member| self.outcome(member))
            .collect::<Result<_, _>>()?;
        match members
            .iter()
            .all(|member| matches!(member, Outcome::Form(_)))
        {
            true => join(members)
                .form(&[], self.store, self.work)
                .map(Outcome::Form),
            false => Ok(join(members)),
        }
    }

    fn turned(&mut self, form: FormId, quarter_turns: [u8; 3]) -> Form {
        let mut turns = Axis::ALL
            .into_iter()
            .zip(quarter_turns)
            .filter(|turn| turn.1 != 0);
        let turned = turns.try_fold(form, |form, (axis, quarters)| {
            self.store
                .transform(form, Transform::Turn(axis, quarters), self.work)
        });
        turned.map_err(describe_limit)
    }
}
