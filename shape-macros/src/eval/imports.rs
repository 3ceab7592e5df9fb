//! Turns what the importers read into shapes and rows.

use std::rc::Rc;

use blockshapes_runtime::__private::TickBox;
use rustc_hash::FxHashMap;

use super::geometry::describe_limit;
use super::{Evaluator, Row, RowJitter};
use crate::diagnostics::Reported;
use crate::import::{self, Files};
use crate::syntax::ast::Path;
use crate::value::{FormId, Value};

impl Evaluator<'_> {
    /// Loads every model, used or not, so that a wrong path is found like a wrong name.
    pub fn load_models(&mut self, files: &mut Files) {
        let mut loaded = FxHashMap::default();
        for model in &self.program.models {
            let value = *loaded
                .entry((&model.path.text, model.rotated, model.inverted))
                .or_insert_with(|| {
                    if !self.is_within_budget(model.path.place) {
                        return Value::Poison;
                    }
                    let boxes = import::model(model, files, &mut self.budget.work);
                    let boxes =
                        boxes.map_err(|message| self.diagnostics.error(model.path.place, message));
                    boxes
                        .and_then(|boxes| self.unite(&boxes, &model.path, ""))
                        .map_or(Value::Poison, Value::shape)
                });
            self.models.push(value);
        }
    }

    pub fn load_table(&mut self, files: &mut Files) -> Result<Vec<Row>, Reported> {
        let Some(item) = &self.program.import else {
            return Ok(Vec::new());
        };
        let paths @ [shapes_file, _] = item.paths.as_ref().ok_or(Reported)?;
        let table =
            import::minecraft_data(paths, files, &mut self.budget.work).map_err(|faults| {
                faults.into_iter().fold(Reported, |_, (place, message)| {
                    self.diagnostics.error(place, message)
                })
            })?;
        let mut forms = Vec::new();
        for (id, boxes) in &table.shapes {
            if !self.is_within_budget(shapes_file.place) {
                return Err(Reported);
            }
            forms.push(self.unite(boxes, shapes_file, &format!(", shape {id}"))?);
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
                place: shapes_file.place,
                declared: None,
                layers: vec![(0, shapes)],
                jitter,
            }
        });
        let rows = rows.collect();
        if self.is_within_budget(item.place) {
            Ok(rows)
        } else {
            Err(Reported)
        }
    }

    fn unite(&mut self, boxes: &[TickBox], file: &Path, within: &str) -> Result<FormId, Reported> {
        self.store
            .union_of_boxes(boxes, &mut self.budget.work)
            .map_err(|error| {
                self.diagnostics.error(
                    file.place,
                    format!("`{}`{within}: {}", file.text, describe_limit(error)),
                )
            })
    }

    /// One error stands for all the imported shapes that are past the reach: that of the furthest.
    pub fn check_imported_reach(&mut self, rows: &[Row]) {
        let imported = rows.iter().filter(|row| row.declared.is_none());
        let past = imported.flat_map(|row| {
            row.shapes(0)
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
        let file = self
            .program
            .import
            .as_ref()
            .and_then(|import| import.paths.as_ref());
        if let (Some((row, bounds)), Some([file, _])) =
            (past.max_by_key(|(_, bounds)| extent(bounds)), file)
        {
            let message = format!(
                "`{}`: a shape of \"{}\" {}",
                file.text,
                row.key,
                self.describe_overreach(bounds)
            );
            self.diagnostics.error(file.place, message);
        }
    }
}
