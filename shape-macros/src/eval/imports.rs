//! Turns what the importers read into shapes and rows.

use std::rc::Rc;

use blockshapes_runtime::__private::TickBox;
use rustc_hash::FxHashMap;

use super::geometry::describe_limit;
use super::{Evaluator, Row, RowJitter};
use crate::diagnostics::Reported;
use crate::import::{Fault, Files};
use crate::syntax::ast::ImportCall;
use crate::value::{FormId, Value};

impl Evaluator<'_> {
    pub fn open_assets(&mut self) -> Files {
        let mut files = Files::new();
        for (folder, location) in &self.program.assets {
            if let Err(message) = files.add_assets(folder) {
                self.diagnostics.error(*location, message);
            }
        }
        files
    }

    /// Loads every model, used or not, so that a wrong path is found like a wrong name.
    pub fn load_models(&mut self, files: &mut Files) {
        let mut loaded = FxHashMap::default();
        for model in &self.program.models {
            let value = *loaded
                .entry((model.importer.name, &model.request))
                .or_insert_with(|| {
                    if !self.is_within_budget(model.location) {
                        return Value::Poison;
                    }
                    self.import(model, files)
                        .and_then(|boxes| self.unite(&boxes, model, ""))
                        .map_or(Value::Poison, Value::shape)
                });
            self.models.push(value);
        }
    }

    pub fn import<T>(&mut self, call: &ImportCall<T>, files: &mut Files) -> Result<T, Reported> {
        let imported = (call.importer.read)(&call.request, files, &mut self.budget.work);
        for message in files.take_warnings() {
            self.diagnostics.warn(call.location, message);
        }
        if imported.is_err() && !self.is_within_budget(call.location) {
            return Err(Reported);
        }
        imported.map_err(|faults| {
            faults.into_iter().fold(Reported, |_, fault| {
                self.diagnostics
                    .error(call.location_of(fault.parameter), fault.message)
            })
        })
    }

    pub fn load_table(&mut self, files: &mut Files) -> Result<Vec<Row>, Reported> {
        let Some(item) = &self.program.import else {
            return Ok(Vec::new());
        };
        let call = item.call.as_ref().ok_or(Reported)?;
        let table = self.import(call, files)?;
        for Fault { parameter, message } in table.warnings {
            self.diagnostics.warn(call.location_of(parameter), message);
        }
        let mut forms = Vec::new();
        for (id, boxes) in &table.shapes {
            if !self.is_within_budget(call.location) {
                return Err(Reported);
            }
            forms.push(self.unite(boxes, call, &format!(", shape {id}"))?);
        }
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
                default_offset: block.default_offset,
                numbering: Rc::default(),
            }
        });
        let rows = rows.collect();
        if self.is_within_budget(item.location) {
            Ok(rows)
        } else {
            Err(Reported)
        }
    }

    pub fn unite<T>(
        &mut self,
        boxes: &[TickBox],
        call: &ImportCall<T>,
        within: &str,
    ) -> Result<FormId, Reported> {
        self.store
            .union_of_boxes(boxes, &mut self.budget.work)
            .map_err(|error| {
                self.diagnostics.error(
                    call.location,
                    format!("`{}`{within}: {}", call.path(), describe_limit(error)),
                )
            })
    }

    /// Of the imported shapes that are past the reach, only the furthest is reported.
    pub fn check_imported_reach(&mut self, rows: &[Row]) {
        let imported = rows.iter().filter(|row| row.declared.is_none());
        let past = imported.flat_map(|row| {
            row.layers[0]
                .1
                .iter()
                .filter_map(|&form| Some((&*row, self.overreach(form)?)))
                .collect::<Vec<_>>()
        });
        let extent = |bounds: &TickBox| {
            (0..3)
                .map(|axis| {
                    (self.reach.min[axis] - bounds.min[axis])
                        .max(bounds.max[axis] - self.reach.max[axis])
                })
                .max()
        };
        let call = self
            .program
            .import
            .as_ref()
            .and_then(|import| import.call.as_ref());
        if let (Some((row, bounds)), Some(call)) =
            (past.max_by_key(|(_, bounds)| extent(bounds)), call)
        {
            let message = format!(
                "`{}`: a shape of \"{}\" {}",
                call.path(),
                row.key,
                self.describe_overreach(bounds)
            );
            self.diagnostics.error(call.location, message);
        }
    }
}
