//! The rows of the table: each block's shape in each state.

use std::rc::Rc;

use blockshapes_runtime::__private::Jitter;
use rustc_hash::FxHashMap;

use super::overrides::ImportedNames;
use super::{Evaluator, Numbering, Place, Row, RowJitter, property_names};
use crate::diagnostics::Reported;
use crate::limits::{MAX_STATES, work};
use crate::program::{self, Block, Layer, Layout, Node};
use crate::signatures::{HITBOX, JITTER_LIMIT};
use crate::value::{FormId, ShapeValue, Value};
use crate::wording::number;

type Layers = Vec<(usize, Rc<[FormId]>)>;

impl Evaluator<'_> {
    pub fn layer_defaults(&mut self) -> Vec<Option<FormId>> {
        let mut defaults = vec![None; self.program.layers.len()];
        for (layer, body) in &self.program.layer_defaults {
            let name = &self.program.layers[*layer];
            let shape = self
                .finished_shape(body)
                .filter(|&shape| self.check_not_carved_away(shape, &name.text));
            defaults[*layer] = shape
                .map(|shape| shape.form)
                .filter(|_| self.is_within_budget(name.location));
        }
        defaults
    }

    /// `imported` are the rows that come before the declared blocks.
    pub fn rows(&mut self, imported: Result<Vec<Row>, Reported>) -> Vec<Row> {
        let program = self.program;
        let import_is_known = imported.is_ok();
        let mut rows = imported.unwrap_or_default();
        let names = ImportedNames::new(&rows);
        let mut states: u64 = rows.iter().map(|row| u64::from(row.state_count())).sum();
        let mut alike: FxHashMap<*const Layout, Row> = FxHashMap::default();

        for (index, block) in program.blocks.iter().enumerate() {
            let target = import_is_known
                .then(|| self.find_target(block, &names, &rows))
                .flatten();
            self.state.block = Some(index);
            let replacement = target.and_then(|row| self.overriding_row(block, &rows[row]));
            let target = target.filter(|_| replacement.is_some());
            let row = replacement.or_else(|| self.own_row(block, &mut states, &mut alike));
            self.state.block = None;
            let Some(mut row) = row else {
                continue;
            };
            row.jitter = block
                .jitter
                .as_ref()
                .and_then(|jitter| self.jitter(jitter))
                .or(row.jitter);
            if !self.is_within_budget(block.name.location) {
                break;
            }
            match target {
                _ if row.layers.is_empty() => {}
                Some(target) => rows[target] = row,
                None => rows.push(row),
            }
        }
        self.check_imported_reach(&rows);
        rows
    }

    /// `None` if there is no room for the block.
    fn own_row(
        &mut self,
        block: &Block,
        states: &mut u64,
        alike: &mut FxHashMap<*const Layout, Row>,
    ) -> Option<Row> {
        let size = block.layout.state_count();
        if !self.has_room(block, size, states) {
            return None;
        }
        self.budget.output += 2 * self.program.layers.len() as u64 * size;
        if !self.is_within_budget(block.name.location) {
            return None;
        }
        let row = alike.entry(Rc::as_ptr(&block.layout)).or_insert_with(|| {
            let numbering = Numbering::positional(&block.layout);
            Row {
                key: String::new(),
                location: block.name.location,
                declared: None,
                layers: self.layers(block, &numbering, None),
                jitter: None,
                properties: property_names(
                    &block.layout,
                    &self.program.variants,
                    &mut self.budget.work,
                ),
                why_unbindable: None,
                default_offset: numbering.with_defaults(&block.layout, 0),
                numbering: Rc::new(numbering),
            }
        });
        Some(Row {
            key: block.key.clone(),
            location: block.name.location,
            declared: self.state.block,
            ..row.clone()
        })
    }

    /// `None` if the block's properties do not fit the imported ones.
    fn overriding_row(&mut self, block: &Block, imported: &Row) -> Option<Row> {
        if !self.is_within_budget(block.name.location) {
            return None;
        }
        let declared = property_names(&block.layout, &self.program.variants, &mut self.budget.work);
        let numbering = self.bind(block, &declared, imported)?;
        Some(Row {
            key: imported.key.clone(),
            location: block.name.location,
            declared: self.state.block,
            layers: self.layers(block, &numbering, Some(&imported.layers[0].1)),
            jitter: imported.jitter.clone(),
            properties: if imported.properties.is_empty() {
                declared
            } else {
                imported.properties.clone()
            },
            why_unbindable: None,
            default_offset: numbering.with_defaults(&block.layout, imported.default_offset),
            numbering: Rc::new(numbering),
        })
    }

    /// Adds a block's states to the total, unless that passes the limit.
    fn has_room(&mut self, block: &Block, size: u64, states: &mut u64) -> bool {
        let name = &block.name.text;
        let message = if size > MAX_STATES {
            let size = if size == u64::MAX {
                "over 2^63".into()
            } else {
                size.to_string()
            };
            format!(
                "`{name}` has {size} states, and the limit for a module is {MAX_STATES}; remove some properties"
            )
        } else if *states > MAX_STATES {
            return false;
        } else {
            *states += size;
            if *states <= MAX_STATES {
                return true;
            }
            format!(
                "`{name}` brings the module to {states} states, past the limit of {MAX_STATES}; remove some properties, or split the module"
            )
        };
        self.diagnostics.error(block.name.location, message);
        false
    }

    fn layers(
        &mut self,
        block: &Block,
        numbering: &Numbering,
        from_file: Option<&[FormId]>,
    ) -> Layers {
        for layer in &block.layout.layers {
            let shapes = self.layer(block, numbering, layer, from_file).into();
            self.state.given.push((layer.index, shapes));
        }
        let mut layers = std::mem::take(&mut self.state.given);
        layers.sort_by_key(|layer| layer.0);
        layers
    }

    /// Evaluates a layer once for each combination of the properties that it reads, not each state.
    fn layer(
        &mut self,
        block: &Block,
        numbering: &Numbering,
        layer: &Layer,
        from_file: Option<&[FormId]>,
    ) -> Vec<FormId> {
        let properties = &block.layout.properties;
        let variants = &self.program.variants;
        let size = from_file.map_or(block.layout.state_count() as usize, <[FormId]>::len);
        let from_file = from_file.filter(|_| block.layout.uses_imported);
        let mut digits = Digit::all(numbering, |property| {
            from_file.is_some()
                || property.is_some_and(|property| layer.reads.binary_search(&property).is_ok())
        });
        self.stack = numbering.state(&block.layout, 0, variants);
        self.budget
            .work
            .charge(work::STEP * (size + properties.len()) as u64);

        let mut shapes: Vec<FormId> = Vec::with_capacity(size);
        let mut carved = None;
        let mut is_ever_solid = false;
        while shapes.len() < size && !self.budget.work.is_spent() {
            self.state.offset = shapes.len();
            self.state.imported = from_file.map_or(Value::Poison, |shapes_in_file| {
                Value::shape(shapes_in_file[shapes.len()])
            });
            let shape = self.finished_shape(&layer.body);
            is_ever_solid |= shape.is_none_or(|shape| shape.form != FormId::EMPTY);
            carved = carved.or(shape.filter(|shape| shape.blame.is_some()));
            shapes.push(shape.map_or(FormId::EMPTY, |shape| shape.form));

            // Count on to the next state, carrying from one digit to the next.
            for digit in &mut digits {
                let place = digit.place;
                if !digit.is_read {
                    // The shape does not depend on this digit, so its other values repeat the run of states
                    // that has just been worked out.
                    let run = shapes.len() - place.stride as usize..shapes.len();
                    (1..place.len()).for_each(|_| shapes.extend_from_within(run.clone()));
                    continue;
                }
                digit.value = (digit.value + 1) % place.len();
                if let Some(property) = place.property {
                    let position = place.values[digit.value as usize];
                    self.stack[property] = properties[property].domain.value(position, variants);
                }
                if digit.value != 0 {
                    break;
                }
            }
        }
        if let Some(shape) = carved.filter(|_| !is_ever_solid && shapes.len() == size) {
            self.check_not_carved_away(shape, &block.name.text);
        }
        shapes
    }

    fn finished_shape(&mut self, body: &Node) -> Option<ShapeValue> {
        self.budget.work.charge(work::LOOKUP);
        let shape = self.typed(body, HITBOX)?;
        self.check_reach(shape, body.location).then_some(shape)
    }

    fn jitter(&mut self, jitter: &program::Jitter) -> Option<RowJitter> {
        self.stack.clear();
        let horizontal = self.jitter_limit(&jitter.horizontal);
        let vertical = jitter
            .vertical
            .as_ref()
            .map_or(Some(0.0), |limit| self.jitter_limit(limit));
        let limits = Jitter::new(horizontal?, vertical?);
        self.budget
            .work
            .charge(jitter.layers.as_ref().map_or(0, Vec::len) as u64);
        Some(RowJitter {
            limits,
            layers: jitter.layers.as_deref().map(Rc::from),
        })
    }

    fn jitter_limit(&mut self, node: &Node) -> Option<f32> {
        let limit = self.typed(node, JITTER_LIMIT)?;
        let unit = self.program.unit;
        if !(0.0..=unit).contains(&limit) {
            self.fail(node.location, |_| {
                format!(
                    "a jitter limit must be from 0 to one block, which is {}, but this is {}",
                    number(unit),
                    number(limit)
                )
            });
            return None;
        }
        Some((limit / unit) as f32)
    }
}

/// One digit of the state that is being worked out.
struct Digit<'a> {
    place: &'a Place,
    /// Whether the shape can depend on this digit.
    is_read: bool,
    value: u32,
}

impl Digit<'_> {
    /// The digits that have more than one value, the least significant first.
    fn all(numbering: &Numbering, is_read: impl Fn(Option<usize>) -> bool) -> Vec<Digit<'_>> {
        let places = numbering
            .places
            .iter()
            .rev()
            .filter(|place| place.len() > 1);
        places
            .map(|place| Digit {
                place,
                is_read: is_read(place.property),
                value: 0,
            })
            .collect()
    }
}
