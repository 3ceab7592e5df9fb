//! Numbers the shapes that the module keeps, each once, and lays out the data of its tables.

use blockshapes_runtime::__private::{Jitter, PackedShapes, jittered_record};
use blockshapes_runtime::Aabb;
use rustc_hash::FxHashMap;

use crate::diagnostics::{Diagnostics, Place};
use crate::eval::{Evaluated, Row, Store};
use crate::limits::{Budget, MAX_SHAPES, OUT_OF_OUTPUT, output};
use crate::program::Program;
use crate::value::{FormId, Value};

pub struct Tables {
    pub shapes: PackedShapes,
    pub shape_count: usize,
    /// For each form in the store, its position in `shapes`.
    indices: Vec<Option<u16>>,
    pub jittered: Vec<u8>,
    /// The states' entries. Layers that are alike share one list.
    pub entry_lists: Vec<Vec<u8>>,
    /// For each layer, its list of entries and its reach.
    pub layers: Vec<(usize, Aabb)>,
    pub reach: Aabb,
}

impl Tables {
    /// The position of a form that the module keeps.
    pub fn index(&self, form: FormId) -> u16 {
        self.indices[form.0 as usize].unwrap_or_default()
    }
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
        jittered: FxHashMap::default(),
        tables: Tables {
            shapes: PackedShapes::default(),
            shape_count: 0,
            indices: vec![None; evaluated.store.len()],
            jittered: Vec::new(),
            entry_lists: Vec::new(),
            layers: Vec::new(),
            reach: Aabb::CELL,
        },
    };
    match interner.fill(program, evaluated) {
        Ok(()) => Some(interner.tables),
        Err((place, message)) => {
            diagnostics.error(place, message);
            None
        }
    }
}

type Refusal = (Place, String);

struct Interner<'a> {
    store: &'a Store,
    budget: &'a mut Budget,
    /// The entry of each jittered record.
    jittered: FxHashMap<[u8; 10], u16>,
    tables: Tables,
}

impl Interner<'_> {
    fn fill(&mut self, program: &Program, evaluated: &Evaluated) -> Result<(), Refusal> {
        for row in &evaluated.rows {
            for &form in row.layers.iter().flat_map(|(_, shapes)| &shapes[..]) {
                self.keep(form, row.place)?;
            }
        }
        for (definition, value) in program.definitions.iter().zip(&evaluated.constants) {
            if let Value::Shape(shape) = value {
                self.keep(shape.form, definition.name.place)?;
            }
        }
        let mut lists: FxHashMap<Vec<u8>, usize> = FxHashMap::default();
        for layer in 0..program.layers.len() {
            let (entries, reach) = self.layer(&evaluated.rows, layer)?;
            let list = *lists.entry(entries).or_insert_with_key(|entries| {
                self.tables.entry_lists.push(entries.clone());
                self.tables.entry_lists.len() - 1
            });
            self.tables.layers.push((list, reach));
            self.tables.reach = self.tables.reach.union(reach);
        }
        Ok(())
    }

    fn keep(&mut self, id: FormId, place: Place) -> Result<(), Refusal> {
        if self.tables.indices[id.0 as usize].is_some() {
            return Ok(());
        }
        self.tables.indices[id.0 as usize] = Some(self.next_entry(place)?);
        let shapes = &mut self.tables.shapes;
        let size = |shapes: &PackedShapes| {
            shapes.pool.len() as u64 + output::VOXEL_WORD * shapes.words.len() as u64
        };
        let before = size(shapes);
        shapes.push(self.store.form(id));
        self.budget.output += output::SHAPE + size(shapes) - before;
        self.tables.shape_count += 1;
        self.tables.reach = self.tables.reach.union(self.bounds(id));
        if self.budget.output > output::LIMIT {
            Err((place, OUT_OF_OUTPUT.into()))
        } else {
            Ok(())
        }
    }

    fn layer(&mut self, rows: &[Row], layer: usize) -> Result<(Vec<u8>, Aabb), Refusal> {
        let mut entries = Vec::new();
        let mut reach = Aabb::CELL;
        let mut is_in_reach = vec![false; self.tables.shape_count];
        for row in rows {
            let jitter = row
                .jitter(layer)
                .filter(|jitter| jitter.horizontal + jitter.vertical > 0.0);
            for &form in row.shapes(layer) {
                let mut entry = self.tables.index(form);
                if let Some(jitter) = jitter.filter(|_| form != FormId::EMPTY) {
                    reach = reach.union(jitter.reach(self.bounds(form)));
                    entry = self.jittered_entry(entry, jitter, row.place)?;
                } else if !std::mem::replace(&mut is_in_reach[usize::from(entry)], true) {
                    reach = reach.union(self.bounds(form));
                }
                entries.extend_from_slice(&entry.to_le_bytes());
            }
        }
        Ok((entries, reach))
    }

    fn jittered_entry(&mut self, shape: u16, jitter: Jitter, place: Place) -> Result<u16, Refusal> {
        let record = jittered_record(shape, jitter);
        if let Some(&entry) = self.jittered.get(&record) {
            return Ok(entry);
        }
        let entry = self.next_entry(place)?;
        self.jittered.insert(record, entry);
        self.tables.jittered.extend_from_slice(&record);
        Ok(entry)
    }

    fn next_entry(&self, place: Place) -> Result<u16, Refusal> {
        let used = self.tables.shape_count + self.jittered.len();
        let message = || {
            format!(
                "the module passes its limit of {MAX_SHAPES} distinct shapes here; use fewer, or split the module"
            )
        };
        if used < MAX_SHAPES {
            Ok(used as u16)
        } else {
            Err((place, message()))
        }
    }

    fn bounds(&self, form: FormId) -> Aabb {
        self.store
            .bounds(form)
            .map_or(Aabb::CELL, |bounds| bounds.to_aabb())
    }
}
