//! Hands the shapes that the module keeps, each once, and its rows to the runtime's table packer.

use blockshapes_runtime::__private::{BlockNames, PackedTables, TablePacker, TooManyShapes};
use blockshapes_runtime::ShapeId;
use rustc_hash::FxHashMap;

use crate::budget::Budget;
use crate::diagnostics::{Diagnostics, Location};
use crate::eval::{Evaluated, Row, Store};
use crate::limits::{OUT_OF_OUTPUT, output};
use crate::program::Program;
use crate::value::{FormId, Value};

pub struct Tables {
    pub packed: PackedTables,
    /// For each form that the module keeps.
    pub shape_ids: FxHashMap<FormId, ShapeId>,
}

/// `None` if there is any error, from this stage or an earlier one.
pub fn intern(
    program: &Program,
    evaluated: &Evaluated,
    budget: &mut Budget,
    diagnostics: &mut Diagnostics,
) -> Option<Tables> {
    if !diagnostics.is_empty() {
        return None;
    }
    let mut interner = Interner {
        store: &evaluated.store,
        budget,
        packer: TablePacker::new(program.layers.len()),
        shape_ids: FxHashMap::default(),
    };
    if let Err((location, message)) = interner.fill(program, evaluated) {
        diagnostics.error(location, message);
        return None;
    }
    Some(Tables {
        packed: interner.packer.finish(),
        shape_ids: interner.shape_ids,
    })
}

type Refusal = (Location, String);

struct Interner<'a> {
    store: &'a Store,
    budget: &'a mut Budget,
    packer: TablePacker,
    shape_ids: FxHashMap<FormId, ShapeId>,
}

impl Interner<'_> {
    fn fill(&mut self, program: &Program, evaluated: &Evaluated) -> Result<(), Refusal> {
        for row in &evaluated.rows {
            self.add_row(row, &evaluated.layer_defaults)?;
        }
        for (definition, value) in program.definitions.iter().zip(&evaluated.constants) {
            if let Value::Shape(shape) = value {
                self.keep(shape.form, definition.name.location)?;
            }
        }
        Ok(())
    }

    fn add_row(&mut self, row: &Row, defaults: &[Option<FormId>]) -> Result<(), Refusal> {
        let mut given = Vec::new();
        for (_, forms) in &row.layers {
            let mut ids = Vec::with_capacity(forms.len());
            for run in forms.chunk_by(|a, b| a.0 == b.0) {
                ids.resize(ids.len() + run.len(), self.keep(run[0], row.location)?);
            }
            given.push(ids);
        }
        let mut sources = Vec::new();
        for (layer, default) in defaults.iter().enumerate() {
            sources.push(match (row.given_index(layer), *default) {
                (None, Some(form)) => {
                    given.push(vec![
                        self.keep(form, row.location)?;
                        row.state_count() as usize
                    ]);
                    given.len() - 1
                }
                (own, _) => own.unwrap_or(0),
            });
        }
        let in_layer = |layer: usize| (&given[sources[layer]][..], row.jitter(layer));
        let names = BlockNames {
            name: &row.key,
            state_count: row.state_count(),
            properties: &row.properties,
            default_offset: row.default_offset,
        };
        self.packer
            .add_block(names, in_layer)
            .map_err(|TooManyShapes| too_many_shapes(row.location))
    }

    fn keep(&mut self, form: FormId, location: Location) -> Result<ShapeId, Refusal> {
        if let Some(&id) = self.shape_ids.get(&form) {
            return Ok(id);
        }
        let before = self.output_size();
        let id = self
            .packer
            .add_shape(self.store.form(form))
            .map_err(|TooManyShapes| too_many_shapes(location))?;
        self.shape_ids.insert(form, id);
        self.budget.output += output::SHAPE + self.output_size() - before;
        if self.budget.output > output::LIMIT {
            return Err((location, OUT_OF_OUTPUT.into()));
        }
        Ok(id)
    }

    fn output_size(&self) -> u64 {
        let shapes = self.packer.shapes();
        shapes.pool.len() as u64 + output::VOXEL_WORD * shapes.words.len() as u64
    }
}

fn too_many_shapes(location: Location) -> Refusal {
    let limit = TablePacker::MAX_SHAPES;
    let message = format!(
        "the module passes its limit of {limit} distinct shapes here; use fewer, or split the module"
    );
    (location, message)
}
