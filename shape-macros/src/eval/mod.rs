//! Works out the shape of every constant and of every state.

mod blocks;
mod blockstates;
mod expr;
mod faults;
mod geometry;
mod imports;
mod lists;
mod matching;
mod numbering;
mod overrides;
mod store;

use std::rc::Rc;

use blockshapes_runtime::__private::{Jitter, PropertyNames, TICKS_PER_BLOCK, TickBox, to_ticks};
use rustc_hash::FxHashMap;

use crate::diagnostics::{Diagnostics, Location};
use crate::limits::{Budget, OUT_OF_OUTPUT, OUT_OF_WORK, output, work};
use crate::program::Program;
use crate::value::{FormId, LocationId, Value};
use faults::Faults;
use lists::Lists;
pub use numbering::{Numbering, Place};
pub use store::Store;

/// The results. After any error they are incomplete.
pub struct Evaluated {
    pub store: Store,
    /// For each of the program's definitions, its value if it is a constant.
    pub constants: Vec<Value>,
    /// For each layer, the shape of the rows that do not give it, unless that is their first.
    pub layer_defaults: Vec<Option<FormId>>,
    /// In the order of their state ids.
    pub rows: Vec<Row>,
    /// The files that were read, for cargo to watch.
    pub files: Vec<String>,
}

/// One block of the table, or a run of unused ids.
#[derive(Clone)]
pub struct Row {
    /// Empty for unused ids.
    pub key: String,
    pub location: Location,
    /// The index of the program's block, unless it is just as it was imported.
    pub declared: Option<usize>,
    /// The layers that the block gives, ascending from the first, each with a shape for every state.
    pub layers: Vec<(usize, Rc<[FormId]>)>,
    pub jitter: Option<RowJitter>,
    /// As the table has them, which for an override are the file's if it lists any.
    pub properties: Rc<[PropertyNames]>,
    pub default_offset: u32,
    /// Of the properties that the program's block declares.
    pub numbering: Rc<Numbering>,
}

#[derive(Clone)]
pub struct RowJitter {
    pub limits: Jitter,
    /// Ascending; `None` for all of them.
    pub layers: Option<Rc<[usize]>>,
}

impl Row {
    pub fn state_count(&self) -> u32 {
        self.layers[0].1.len() as u32
    }

    /// Where this layer is in `layers`, if the block gives it.
    pub fn given_index(&self, layer: usize) -> Option<usize> {
        self.layers
            .binary_search_by_key(&layer, |given| given.0)
            .ok()
    }

    pub fn jitter(&self, layer: usize) -> Option<Jitter> {
        let jitter = self.jitter.as_ref()?;
        let applies = jitter
            .layers
            .as_ref()
            .is_none_or(|layers| layers.binary_search(&layer).is_ok());
        applies.then_some(jitter.limits)
    }
}

struct Evaluator<'a> {
    program: &'a Program,
    budget: &'a mut Budget,
    diagnostics: &'a mut Diagnostics,
    store: Store,
    /// Where a finished shape must stay.
    reach: TickBox,
    constants: Vec<Value>,
    /// For each of the program's calls of an importer, its shape.
    models: Vec<Value>,
    /// The same for its blockstate files. `None` after a mistake.
    blockstates: Vec<Option<Rc<blockstates::Rules>>>,
    /// The block being evaluated, whose properties are at the bottom of the stack.
    block: Option<usize>,
    /// Its layers so far, in the order written, and the state that is being worked out.
    given: Vec<(usize, Rc<[FormId]>)>,
    offset: usize,
    imported: Value,
    /// Properties, arguments and `let`s, and where those of the current body start.
    stack: Vec<Value>,
    frame: usize,
    outermost_call: Option<LocationId>,
    /// For each function, its results so far.
    calls: Vec<FxHashMap<Box<[Value]>, Value>>,
    remembered_values: usize,
    lists: Lists,
    faults: Faults,
    /// Set once a spent budget has been reported. Nothing more is evaluated then.
    has_stopped: bool,
}

pub fn evaluate(
    program: &Program,
    budget: &mut Budget,
    diagnostics: &mut Diagnostics,
) -> Evaluated {
    let margin = to_ticks(program.reach).unwrap_or_default();
    let mut evaluator = Evaluator {
        program,
        budget,
        diagnostics,
        store: Store::new(),
        reach: TickBox {
            min: [-margin; 3],
            max: [TICKS_PER_BLOCK + margin; 3],
        },
        constants: vec![Value::Poison; program.definitions.len()],
        models: Vec::new(),
        blockstates: Vec::new(),
        block: None,
        given: Vec::new(),
        offset: 0,
        imported: Value::Poison,
        stack: Vec::new(),
        frame: 0,
        outermost_call: None,
        calls: vec![FxHashMap::default(); program.definitions.len()],
        remembered_values: 0,
        lists: Lists::default(),
        faults: Faults::default(),
        has_stopped: false,
    };
    let mut files = evaluator.open_assets();
    evaluator.charge_for_declarations();
    evaluator.load_models(&mut files);
    evaluator.load_blockstates(&mut files);
    evaluator.evaluate_constants();
    let layer_defaults = evaluator.layer_defaults();
    let imported = evaluator.load_table(&mut files);
    let rows = evaluator.rows(imported);
    evaluator.report_faults();
    Evaluated {
        store: evaluator.store,
        constants: evaluator.constants,
        layer_defaults,
        rows,
        files: files.into_paths(),
    }
}

impl Evaluator<'_> {
    /// What rustc will spend on the generated types and tables, whatever their shapes.
    fn charge_for_declarations(&mut self) {
        let program = self.program;
        let layers = program.layers.iter().map(|layer| (layer, output::ITEM));
        let constants = program
            .definitions
            .iter()
            .filter(|definition| definition.is_const);
        let enums = program.variants.enums.iter().filter(|_| program.has_types);
        let blocks = program.blocks.iter().filter(|_| program.has_types);
        let items = layers
            .chain(constants.map(|constant| (&constant.name, output::ITEM)))
            .chain(enums.map(|item| (&item.name, item.output_size())))
            .chain(blocks.map(|block| (&block.name, block.output_size())));
        let variants = (output::VARIANT + output::ITEM) * program.blocks.len() as u64;
        for (name, cost) in items.chain(program.all_blocks.iter().map(|name| (name, variants))) {
            self.budget.output += cost;
            if !self.is_within_budget(name.location) {
                return;
            }
        }
    }

    fn evaluate_constants(&mut self) {
        let program = self.program;
        for &index in &program.order {
            let definition = &program.definitions[index];
            if definition.is_const && !self.has_stopped {
                let value = self.eval(&definition.body);
                let is_sound = match value {
                    Value::Shape(shape) => {
                        self.check_reach(shape, definition.body.location)
                            && self.check_not_carved_away(shape, &definition.name.text)
                    }
                    _ => true,
                };
                if self.is_within_budget(definition.name.location) && is_sound {
                    self.constants[index] = value;
                }
            }
        }
    }

    /// Reports at `location` if a budget is spent and that has not been reported yet.
    fn is_within_budget(&mut self, location: Location) -> bool {
        let complaint = if self.budget.work > work::LIMIT {
            OUT_OF_WORK
        } else if self.budget.output > output::LIMIT {
            OUT_OF_OUTPUT
        } else {
            return !self.has_stopped;
        };
        if !std::mem::replace(&mut self.has_stopped, true) {
            self.diagnostics.error(location, complaint);
        }
        false
    }
}
