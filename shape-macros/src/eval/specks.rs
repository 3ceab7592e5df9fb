//! The error for a shape that was written in blocks, and read in pixels.

use blockshapes_runtime::__private::{TICKS_PER_BLOCK, Tick, TickBox};

use super::{Evaluated, Row, Store};
use crate::diagnostics::{Diagnostics, Location};
use crate::program::Program;
use crate::value::{FormId, LocationId, Value};

/// A pixel and a half, as a fence is a block and a half.
const LARGEST: Tick = TICKS_PER_BLOCK / 32 * 3;
/// A shape with more boxes than this is taken for a drawing in single pixels.
const MOST_BOXES: usize = 16;

const ADVICE: &str = "coordinates are pixels, 16 to a block; if these are blocks, add `#![unit = 1]` to the module, or else `#![unit = 16]`";

/// What the module's calls of `box` suggest about its unit.
#[derive(Clone, Copy, Default)]
pub struct BoxSizes {
    /// The first box whose coordinates would make sense as blocks.
    first_small: Option<LocationId>,
    has_large: bool,
}

impl BoxSizes {
    pub fn note(&mut self, corners: [f64; 6], location: LocationId) {
        match corners.iter().all(|at| at.abs() <= 2.0) {
            true => self.first_small = self.first_small.or(Some(location)),
            false => self.has_large = true,
        }
    }
}

/// In a module that gives no unit, refuses the first block that is a speck in every state in which it has a shape of its
/// own. Constants may be pieces, so they count only in a module that has nothing else. If no block is a speck, refuses a module
/// that has only small boxes.
pub fn check(
    program: &Program,
    evaluated: &Evaluated,
    sizes: BoxSizes,
    diagnostics: &mut Diagnostics,
) {
    let Some(small) = sizes
        .first_small
        .filter(|_| !program.is_unit_given && diagnostics.is_empty())
    else {
        return;
    };
    let store = &evaluated.store;
    let block = |row: &Row| {
        let name = &program.blocks[row.declared?].name;
        row.layers
            .iter()
            .any(|(_, forms)| are_specks(store, forms))
            .then_some((name.text.as_str(), name.location))
    };
    let found = match program.blocks.is_empty() {
        true => constant(program, evaluated),
        false => evaluated.rows.iter().find_map(block),
    };
    if let Some((name, location)) = found {
        diagnostics.error(location, format!("`{name}` is a speck, since {ADVICE}"));
    } else if !sizes.has_large {
        diagnostics.error(
            program.location(small),
            format!("every box of this module is a speck within 2 pixels, since {ADVICE}"),
        );
    }
}

fn constant<'a>(program: &'a Program, evaluated: &Evaluated) -> Option<(&'a str, Location)> {
    let shapes = program
        .definitions
        .iter()
        .zip(&evaluated.constants)
        .filter_map(|(definition, value)| match value {
            Value::Shape(shape) => Some((&definition.name, shape.form)),
            _ => None,
        });
    let (names, forms): (Vec<_>, Vec<FormId>) = shapes.filter(|&(_, form)| is_own(form)).unzip();
    let first = names
        .first()
        .filter(|_| are_specks(&evaluated.store, &forms))?;
    Some((&first.text, first.location))
}

/// `cube` and `empty` are the same in any unit.
fn is_own(form: FormId) -> bool {
    form != FormId::EMPTY && form != FormId::CUBE
}

fn are_specks(store: &Store, forms: &[FormId]) -> bool {
    let is_small = |part: &TickBox| (0..3).all(|axis| part.max[axis] - part.min[axis] <= LARGEST);
    let is_speck = |form: FormId| {
        let boxes = store.form(form).boxes();
        boxes.len() <= MOST_BOXES && boxes.iter().all(is_small)
    };
    let mut own = forms
        .chunk_by(|a, b| a == b)
        .map(|run| run[0])
        .filter(|&form| is_own(form))
        .peekable();
    own.peek().is_some() && own.all(is_speck)
}
