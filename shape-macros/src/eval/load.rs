//! Reads every file that the module names, and turns what the importers find into shapes, rules and rows.

use std::rc::Rc;

use blockshapes_runtime::__private::TickBox;
use rustc_hash::FxHashMap;

use super::bind::{Binder, Properties, Rules};
use super::geometry::describe_limit;
use super::{Row, RowJitter, Store, property_names};
use crate::budget::Budget;
use crate::diagnostics::{Diagnostics, Location, Reported};
use crate::import::{Fault, Files, Request};
use crate::program::{Blockstate, Program};
use crate::syntax::ast::{ImportCall, Model};
use crate::value::{FormId, Value};

/// The results of the program's calls of importers, in the order of the calls.
pub struct Assets {
    pub models: Vec<Value>,
    /// `None` after a mistake.
    pub blockstates: Vec<Option<Rules>>,
}

pub struct Loaded {
    pub assets: Assets,
    /// The imported blocks.
    pub rows: Result<Vec<Row>, Reported>,
    /// The files that were read.
    pub files: Vec<String>,
}

struct Loader<'a> {
    program: &'a Program,
    store: &'a mut Store,
    budget: &'a mut Budget,
    diagnostics: &'a mut Diagnostics,
    files: Files,
}

/// Loads every file that the module names, used or not, so that a wrong path is found like a wrong name.
pub fn load(
    program: &Program,
    store: &mut Store,
    budget: &mut Budget,
    diagnostics: &mut Diagnostics,
) -> Loaded {
    let mut files = Files::new();
    for (folder, location) in &program.assets {
        if let Err(message) = files.add_assets(folder) {
            diagnostics.error(*location, message);
        }
    }
    let mut loader = Loader {
        program,
        store,
        budget,
        diagnostics,
        files,
    };
    let mut known = FxHashMap::default();
    let models = program.models.iter().map(|model| {
        *known
            .entry(&model.request)
            .or_insert_with(|| loader.model(model).map_or(Value::Poison, Value::shape))
    });
    let assets = Assets {
        models: models.collect(),
        blockstates: program
            .blockstates
            .iter()
            .map(|blockstate| loader.rules(blockstate).ok())
            .collect(),
    };
    Loaded {
        assets,
        rows: loader.rows(),
        files: loader.files.into_paths(),
    }
}

impl Loader<'_> {
    fn model(&mut self, call: &Model) -> Result<FormId, Reported> {
        let boxes = self.read(call)?;
        self.unite(&boxes, call, "")
    }

    fn rules(&mut self, Blockstate { call, layout }: &Blockstate) -> Result<Rules, Reported> {
        let file = self.read(call)?;
        let layout = layout
            .as_ref()
            .filter(|layout| layout.is_complete)
            .ok_or(Reported)?;
        let mut models = Vec::new();
        for model in file.models {
            models.push(match model {
                Ok(boxes) => Ok(self.unite(&boxes, call, "")?),
                Err(refusal) => Err(refusal.into()),
            });
        }
        let variants = &self.program.variants;
        let names = property_names(layout, variants, &mut self.budget.work);
        let mut binder = Binder {
            properties: Properties::new(&names, layout, variants, &file.cases),
            models: &models,
            random: call.request.random,
            store: self.store,
            work: &mut self.budget.work,
        };
        let rules = binder.rules(&file.cases);
        self.check_budget(call.location)?;
        rules.map_err(|cause| {
            self.diagnostics
                .error(call.location, format!("`{}`: {cause}", call.request.path()))
        })
    }

    fn rows(&mut self) -> Result<Vec<Row>, Reported> {
        let Some(item) = &self.program.import else {
            return Ok(Vec::new());
        };
        let call = item.call.as_ref().ok_or(Reported)?;
        let table = self.read(call)?;
        let forms = table
            .shapes
            .iter()
            .map(|(id, boxes)| self.unite(boxes, call, &format!(", shape {id}")));
        let forms: Vec<FormId> = forms.collect::<Result<_, _>>()?;
        let rows = table.blocks.into_iter().map(|block| {
            let shapes: Rc<[FormId]> = block
                .shapes
                .iter()
                .map(|shape| shape.map_or(FormId::EMPTY, |index| forms[index]))
                .collect();
            self.budget.output +=
                (2 * shapes.len() * self.program.layers.len() + block.name.len() + 12) as u64;
            let jitter = block.jitter.map(|limits| RowJitter {
                limits,
                layers: None,
            });
            Row {
                key: block.name,
                location: call.location,
                declared: None,
                layers: vec![(0, shapes)],
                jitter,
                properties: block.properties.into(),
                why_unbindable: block.why_unbindable,
                default_offset: block.default_offset,
                numbering: Rc::default(),
            }
        });
        let rows = rows.collect();
        self.check_budget(item.location).map(|()| rows)
    }

    fn read<R: Request>(&mut self, call: &ImportCall<R>) -> Result<R::Output, Reported> {
        self.check_budget(call.location)?;
        let imported = call.request.read(&mut self.files, &mut self.budget.work);
        self.check_budget(call.location)?;
        imported.map_err(|faults| {
            for Fault { argument, message } in faults {
                self.diagnostics.error(call.location_of(argument), message);
            }
            Reported
        })
    }

    /// `within` says where in the file the boxes are.
    fn unite(
        &mut self,
        boxes: &[TickBox],
        call: &ImportCall<impl Request>,
        within: &str,
    ) -> Result<FormId, Reported> {
        self.check_budget(call.location)?;
        self.store
            .union_of_boxes(boxes, &mut self.budget.work)
            .map_err(|error| {
                let message = format!(
                    "`{}`{within}: {}",
                    call.request.path(),
                    describe_limit(error)
                );
                self.diagnostics.error(call.location, message)
            })
    }

    fn check_budget(&mut self, location: Location) -> Result<(), Reported> {
        self.budget
            .has_room(location, self.diagnostics)
            .then_some(())
            .ok_or(Reported)
    }
}
