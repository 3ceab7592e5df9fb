//! Works out the shape of every constant and of every state.

mod bind;
mod blocks;
mod expr;
mod faults;
mod geometry;
mod lists;
mod load;
mod matching;
mod missing_property;
mod numbering;
mod overrides;
mod specks;
mod store;

use std::rc::Rc;

use blockshapes_runtime::__private::{Jitter, PropertyNames, TICKS_PER_BLOCK, TickBox, to_ticks};
use rustc_hash::FxHashMap;

use crate::budget::{Budget, Work};
use crate::diagnostics::{Diagnostics, Location};
use crate::limits::{output, work};
use crate::program::{Layout, Program, Variants};
use crate::value::{FormId, LocationId, Value};
use faults::Faults;
use lists::Lists;
use load::{Assets, Loaded};
pub use numbering::{Numbering, Place};
use specks::BoxSizes;
pub use store::Store;

/// The results of evaluation. After any error they are incomplete.
pub struct Evaluated {
    pub store: Store,
    /// For each of the program's definitions, its value if it is a constant.
    pub constants: Vec<Value>,
    /// For each layer, the default shape for the rows that do not give one. With no default, a row repeats its
    /// first layer.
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
    /// The index of the program's block, or `None` for a block that is just as it was imported.
    pub declared: Option<usize>,
    /// The layers that the block gives, ascending from the first, each with a shape for every state.
    pub layers: Vec<(usize, Rc<[FormId]>)>,
    pub jitter: Option<RowJitter>,
    /// The properties as the table has them. For an override these are the file's properties, if it lists any.
    pub properties: Rc<[PropertyNames]>,
    /// The error for an override that declares properties, if the imported ones are unknown.
    why_unbindable: Option<Rc<str>>,
    pub default_offset: u32,
    /// The rule by which the properties of the program's block number its states.
    pub numbering: Rc<Numbering>,
}

#[derive(Clone)]
pub struct RowJitter {
    pub limits: Jitter,
    /// The layers that have the jitter, in ascending order. `None` for every layer.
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
    assets: &'a Assets,
    state: State,
    /// The values of properties, arguments and `let`s, and the index at which the values of the current body start.
    stack: Vec<Value>,
    frame: usize,
    outermost_call: Option<LocationId>,
    /// For each function, its results so far.
    calls: Vec<FxHashMap<Box<[Value]>, Value>>,
    remembered_values: usize,
    lists: Lists,
    faults: Faults,
    box_sizes: BoxSizes,
}

/// The state that is being worked out. The values of its properties are at the bottom of the stack.
struct State {
    block: Option<usize>,
    /// The block's layers so far, in the order written.
    given: Vec<(usize, Rc<[FormId]>)>,
    offset: usize,
    /// The state's shape in the imported table.
    imported: Value,
}

pub fn evaluate(
    program: &Program,
    budget: &mut Budget,
    diagnostics: &mut Diagnostics,
) -> Evaluated {
    charge_for_declarations(program, budget, diagnostics);
    let mut store = Store::new();
    let Loaded {
        assets,
        rows: imported,
        files,
    } = load::load(program, &mut store, budget, diagnostics);
    let margin = to_ticks(program.reach).unwrap_or_default();
    let mut evaluator = Evaluator {
        program,
        budget,
        diagnostics,
        store,
        reach: TickBox {
            min: [-margin; 3],
            max: [TICKS_PER_BLOCK + margin; 3],
        },
        constants: vec![Value::Poison; program.definitions.len()],
        assets: &assets,
        state: State {
            block: None,
            given: Vec::new(),
            offset: 0,
            imported: Value::Poison,
        },
        stack: Vec::new(),
        frame: 0,
        outermost_call: None,
        calls: vec![FxHashMap::default(); program.definitions.len()],
        remembered_values: 0,
        lists: Lists::default(),
        faults: Faults::default(),
        box_sizes: BoxSizes::default(),
    };
    evaluator.evaluate_constants();
    let layer_defaults = evaluator.layer_defaults();
    let rows = evaluator.rows(imported);
    evaluator.report_faults();
    let evaluated = Evaluated {
        store: evaluator.store,
        constants: evaluator.constants,
        layer_defaults,
        rows,
        files,
    };
    specks::check(program, &evaluated, evaluator.box_sizes, diagnostics);
    evaluated
}

/// What rustc will spend on the generated types and tables, whatever their shapes.
fn charge_for_declarations(program: &Program, budget: &mut Budget, diagnostics: &mut Diagnostics) {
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
        budget.output += cost;
        if !budget.has_room(name.location, diagnostics) {
            return;
        }
    }
}

fn property_names(layout: &Layout, variants: &Variants, work: &mut Work) -> Rc<[PropertyNames]> {
    let properties = layout.property_names(variants);
    let values = properties.iter().flat_map(|property| &property.values);
    work.charge(
        values
            .map(|value| work::LOOKUP + work::NAME_BYTE * value.len() as u64)
            .sum(),
    );
    properties
}

impl Evaluator<'_> {
    fn evaluate_constants(&mut self) {
        let program = self.program;
        for &index in &program.order {
            let definition = &program.definitions[index];
            if definition.is_const && !self.budget.has_stopped() {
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

    fn is_within_budget(&mut self, location: Location) -> bool {
        self.budget.has_room(location, self.diagnostics)
    }
}
