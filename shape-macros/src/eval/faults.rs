//! Mistakes that show up in evaluation, each reported once however many states run into it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Evaluator;
use crate::limits::work;
use crate::value::{LocationId, LocationTrace, Value};
use crate::wording::list;

/// More than a message lists.
const MOST_UNCOVERED: usize = 13;
const MOST_KEPT: usize = 10_000;

struct Fault {
    trace: LocationTrace,
    message: String,
    /// The first state that ran into the mistake.
    state: Option<String>,
    /// For a `match`, the values that it has no arm for.
    uncovered: Vec<Vec<Value>>,
}

#[derive(Default)]
pub struct Faults {
    list: Vec<Fault>,
    /// A helper that fails for one caller is one mistake, whatever the state.
    traces: FxHashSet<LocationTrace>,
    /// A helper that fails in the same way for several callers is also one mistake.
    messages: FxHashMap<(LocationId, String), usize>,
}

impl Evaluator<'_> {
    pub fn trace(&self, location: LocationId) -> LocationTrace {
        LocationTrace {
            location,
            call: self.outermost_call,
        }
    }

    /// Notes a mistake at `location`, and gives the value to go on with.
    pub fn fail(&mut self, location: LocationId, message: impl FnOnce(&Self) -> String) -> Value {
        self.fail_at(self.trace(location), true, message)
    }

    pub fn fail_at(
        &mut self,
        trace: LocationTrace,
        names_state: bool,
        message: impl FnOnce(&Self) -> String,
    ) -> Value {
        self.budget.work.charge(work::LOOKUP);
        if self.faults.list.len() < MOST_KEPT && self.faults.traces.insert(trace) {
            let message = message(self);
            self.record(trace, names_state, message);
        }
        Value::Poison
    }

    /// Notes that the `match` at `location` has no arm for `values`.
    pub fn fail_to_match(&mut self, location: LocationId, values: &[Value]) -> Value {
        let index = self.record(self.trace(location), true, String::new());
        let uncovered = &mut self.faults.list[index].uncovered;
        if uncovered.len() < MOST_UNCOVERED && !uncovered.iter().any(|seen| seen == values) {
            uncovered.push(values.to_vec());
        }
        Value::Poison
    }

    fn record(&mut self, trace: LocationTrace, names_state: bool, message: String) -> usize {
        self.budget.work.charge(work::MESSAGE);
        let next = self.faults.list.len();
        let index = *self
            .faults
            .messages
            .entry((trace.location, message.clone()))
            .or_insert(next);
        if index == next {
            let block = self
                .state
                .block
                .filter(|_| names_state)
                .map(|index| &self.program.blocks[index]);
            let is_evident = |block: &&crate::program::Block| {
                trace.call.is_none() && block.layout.properties.is_empty()
            };
            let state = block
                .filter(|block| !is_evident(block))
                .map(|block| block.show_state(&self.stack, &self.program.variants));
            self.budget
                .work
                .charge(work::LOOKUP * state.as_ref().map_or(0, String::len) as u64);
            self.faults.list.push(Fault {
                trace,
                message,
                state,
                uncovered: Vec::new(),
            });
        }
        index
    }

    pub fn report_faults(&mut self) {
        let program = self.program;
        for Fault {
            trace,
            mut message,
            state,
            uncovered,
        } in std::mem::take(&mut self.faults.list)
        {
            if !uncovered.is_empty() {
                let shown: Vec<String> = uncovered
                    .iter()
                    .map(|values| self.show_tuple(values))
                    .collect();
                message = format!(
                    "this `match` does not cover {}; add an arm, or `_ => ..`",
                    list(shown.iter().map(String::as_str))
                );
            }
            if let Some(state) = &state {
                message = format!("{message}\nfirst reached in `{state}`");
            }
            let call = trace.call.map(|call| {
                let note = match &state {
                    Some(state) => format!("`{state}` reaches the error above through this call"),
                    None => "the error above is reached through this call".into(),
                };
                (program.location(call), note)
            });
            self.diagnostics
                .report(program.location(trace.location), message, call);
        }
    }

    fn show_tuple(&self, values: &[Value]) -> String {
        let shown: Vec<String> = values
            .iter()
            .map(|&value| self.program.variants.show(value))
            .collect();
        if shown.len() == 1 {
            shown.concat()
        } else {
            format!("({})", shown.join(", "))
        }
    }
}
