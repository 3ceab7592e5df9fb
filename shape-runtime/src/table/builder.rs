//! Tables that are made at run time, by the packer that the macro uses.

use alloc::{boxed::Box, collections::BTreeMap, format, string::String, vec::Vec};
use core::{borrow::Borrow, fmt, ops::Range};

use super::properties::Property;
use super::text::NAMESPACE;
use super::{
    BlockNames, BlockSpec, BuildError, Jitter, MAX_STATES, PropertyNames, ShapeId, Table,
    TablePacker,
};
use crate::{Shape, ShapeError, StepRule};

/// Offsets into the shapes' data have 32 bits.
const MOST_SHAPE_BYTES: usize = 1 << 31;

/// Adds blocks to a table when a program starts, as a game with mods must.
///
/// The result is a [`Table`] like any other, and as fast. A module with several layers takes a builder
/// for each: given the same blocks in the same order, they give the same state ids.
///
/// ```
/// # use blockshapes::{Aabb, BlockSpec, Shape, TableBuilder};
/// blockshapes::shapes! { mod blocks { block Air = empty; block Stone = cube; } }
///
/// let mut builder = TableBuilder::from_table(&blocks::COLLISION);
/// builder.add_block(&BlockSpec::new("gems:ruby_ore"), |_| Ok(Shape::cube()))?;
/// let shelf = BlockSpec::new("decor:shelf").property("half", ["top", "bottom"]).default_value("half", "bottom");
/// builder.add_block(&shelf, |values| match values {
///     ["top"] => Shape::from_boxes([Aabb::pixels(0.0, 14.0, 0.0, 16.0, 16.0, 8.0)]),
///     _ => Shape::from_boxes([Aabb::pixels(0.0, 6.0, 0.0, 16.0, 8.0, 8.0)]),
/// })?;
/// let table = builder.leak();
///
/// assert!(table.same_shape(blocks::Stone.state(), table.state("gems:ruby_ore")?));
/// assert_eq!(table.state("decor:shelf")?, 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct TableBuilder {
    packer: TablePacker,
    shape_ids: Interned<ShapeId>,
    blocks: BTreeMap<String, Added>,
    state_count: u32,
    is_dynamic: Option<fn(u32) -> bool>,
    step_rule: StepRule,
    is_minecrafts: bool,
}

/// What must be remembered of a block, so that its shapes can be replaced later.
#[derive(Clone)]
struct Added {
    states: Range<u32>,
    properties: Vec<PropertyNames>,
    jitter: Jitter,
}

impl TableBuilder {
    /// A builder with no blocks.
    #[must_use]
    pub fn new() -> TableBuilder {
        TableBuilder {
            packer: TablePacker::new(1),
            shape_ids: Interned::default(),
            blocks: BTreeMap::new(),
            state_count: 0,
            is_dynamic: None,
            step_rule: StepRule::Current,
            is_minecrafts: false,
        }
    }

    /// A builder that starts with a copy of a table. Its state ids and [shape ids](ShapeId) stay as they
    /// are. If it has [dynamic states](Table::with_dynamic_states), their function is kept, and is asked
    /// about the new states too. The [`StepRule`] and the [tolerance](crate::World::with_tolerance) of its worlds are kept as well.
    #[must_use]
    pub fn from_table(table: &Table) -> TableBuilder {
        let mut builder = TableBuilder::new();
        builder.is_dynamic = table.is_dynamic;
        builder.step_rule = table.step_rule;
        builder.is_minecrafts = table.is_minecrafts();
        for shape in table.shapes() {
            builder.keep(shape);
        }
        for block in table.names.blocks() {
            let properties: Vec<PropertyNames> =
                block.properties().iter().map(Property::to_names).collect();
            let shapes: Vec<ShapeId> = block.states().map(|state| table.shape_id(state)).collect();
            let names = BlockNames {
                name: block.name(),
                state_count: shapes.len() as u32,
                properties: &properties,
                default_offset: block.properties().default_offset(),
            };
            builder.push(
                names,
                &shapes,
                block.states().find_map(|state| table.jitter(state)),
            );
        }
        builder
    }

    /// Adds a block after the others, and returns its state ids.
    ///
    /// `shape_of` is asked once for each state, in order. It gets the value of each property, in the
    /// order that they were added. A shape may stick out of its cell: the table's reach grows to hold it.
    ///
    /// # Errors
    ///
    /// See [`BuildError`]. After an error the builder is as it was, so a game can skip the block.
    pub fn add_block<S: Borrow<Shape>>(
        &mut self,
        block: &BlockSpec,
        shape_of: impl FnMut(&[&str]) -> Result<S, ShapeError>,
    ) -> Result<Range<u32>, BuildError> {
        let names = BlockNames {
            name: block.checked_name()?,
            state_count: block.checked_state_count()?,
            properties: &block.properties,
            default_offset: block.checked_default_offset()?,
        };
        let jitter = block.checked_jitter()?;
        let states = self.state_count..self.state_count + names.state_count;
        if self.blocks.contains_key(names.name) {
            return Err(BuildError::Duplicate(names.name.into()));
        } else if states.end > MAX_STATES {
            return Err(BuildError::TooManyStates);
        }

        let shapes = self.keep_all(names, jitter, shape_of)?;
        self.push(names, &shapes, Some(jitter));
        Ok(states)
    }

    /// Gives a block other shapes, as a mod does that changes one of yours, and returns its state ids.
    /// The block's ids stay as they are, and so do its properties, its default and its jitter.
    ///
    /// `shape_of` is asked as by [`TableBuilder::add_block`], with the values in the order of
    /// [`Table::properties`]. The old shapes stay among [`Table::shapes`], so that their ids do too.
    ///
    /// ```
    /// # use blockshapes::{Shape, TableBuilder};
    /// blockshapes::shapes! { mod blocks { block Air = empty; block Gate { open: bool } = cube; } }
    ///
    /// let mut builder = TableBuilder::from_table(&blocks::COLLISION);
    /// builder.replace_block("gate", |values| Ok(if values == ["true"] { Shape::empty() } else { Shape::cube() }))?;
    /// assert!(builder.leak().shape(blocks::Gate { open: true }.state()).is_empty());
    /// # Ok::<(), blockshapes::BuildError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no such block, if `shape_of` fails, or if there would be too many shapes. The builder
    /// is then as it was.
    pub fn replace_block<S: Borrow<Shape>>(
        &mut self,
        name: &str,
        shape_of: impl FnMut(&[&str]) -> Result<S, ShapeError>,
    ) -> Result<Range<u32>, BuildError> {
        let mut spellings = [name, name.trim_start_matches(NAMESPACE)]
            .into_iter()
            .filter(|name| !name.is_empty());
        let block = spellings.find_map(|name| self.blocks.get(name).cloned());
        let block = block.ok_or_else(|| BuildError::UnknownBlock(name.into()))?;
        let names = BlockNames {
            name,
            state_count: block.states.len() as u32,
            properties: &block.properties,
            default_offset: 0,
        };
        let shapes = self.keep_all(names, block.jitter, shape_of)?;
        let replaced = self
            .packer
            .replace(block.states.start, &shapes, block.jitter);
        replaced.expect("there is room for the jittered shapes");
        Ok(block.states)
    }

    /// The finished table. Its memory is never freed, because its shapes and names are `'static` like
    /// those of any table. So build once, at start-up, and not for each world or frame.
    #[must_use]
    pub fn leak(self) -> Table {
        let mut packed = self.packer.finish();
        let table = super::table(
            packed.entry_lists.swap_remove(0).leak(),
            packed
                .shapes
                .leak()
                .map(|stored| Shape::new(stored.marked_as_minecrafts(self.is_minecrafts)))
                .collect::<Vec<_>>()
                .leak(),
            packed.jittered.leak(),
            Box::leak(Box::new(packed.names.leak())),
            packed.layers[0].reach,
            packed.layers[0].has_cross_reach,
        );
        Table {
            is_dynamic: self.is_dynamic,
            step_rule: self.step_rule,
            ..table
        }
    }

    /// The id of each state's shape. If there is no room for them all, none is kept.
    fn keep_all<S: Borrow<Shape>>(
        &mut self,
        names: BlockNames<'_>,
        jitter: Jitter,
        mut shape_of: impl FnMut(&[&str]) -> Result<S, ShapeError>,
    ) -> Result<Vec<ShapeId>, BuildError> {
        let mut drafts = Drafts::default();
        for offset in 0..names.state_count {
            let values = values_of(names.properties, offset);
            let shape = shape_of(&values).map_err(|error| BuildError::ShapeFailed {
                state: describe(names, &values),
                error,
            })?;
            drafts.push(shape.borrow())?;
        }
        let is_new = |shape: &&Shape| self.shape_ids.get(shape).is_none();
        let new_bytes: usize = drafts
            .distinct
            .iter()
            .filter(is_new)
            .map(|shape| shape.stored.most_bytes())
            .sum();
        let known = drafts
            .distinct
            .iter()
            .map(|shape| (self.shape_ids.get(shape), shape.is_empty()));
        if !self.packer.has_room_for(known, jitter)
            || self.packer.shapes().pool.len() + new_bytes > MOST_SHAPE_BYTES
        {
            return Err(BuildError::TooManyShapes);
        }
        let ids: Vec<ShapeId> = drafts
            .distinct
            .iter()
            .map(|shape| self.keep(shape))
            .collect();
        Ok(drafts.states.iter().map(|&index| ids[index]).collect())
    }

    /// Adds a shape to the pool, unless it is there already. The pool must have room for one more.
    fn keep(&mut self, shape: &Shape) -> ShapeId {
        self.shape_ids.get_or_insert(shape, || {
            self.packer
                .add_shape(&shape.stored.to_form())
                .expect("there is room for the shape")
        })
    }

    fn push(&mut self, names: BlockNames<'_>, shapes: &[ShapeId], jitter: Option<Jitter>) {
        let added = self.packer.add_block(names, |_| (shapes, jitter));
        added.expect("there is room for the jittered shapes");
        let added = Added {
            states: self.state_count..self.state_count + names.state_count,
            properties: names.properties.to_vec(),
            jitter: jitter.unwrap_or(Jitter::STILL),
        };
        self.blocks.insert(names.name.into(), added);
        self.state_count += names.state_count;
    }
}

impl Default for TableBuilder {
    fn default() -> TableBuilder {
        TableBuilder::new()
    }
}

impl fmt::Debug for TableBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TableBuilder")
            .field("states", &self.state_count)
            .finish_non_exhaustive()
    }
}

fn values_of(properties: &[PropertyNames], mut offset: u32) -> Vec<&str> {
    let mut values = Vec::with_capacity(properties.len());
    for property in properties.iter().rev() {
        let len = property.values.len() as u32;
        values.push(property.values[(offset % len) as usize].as_str());
        offset /= len;
    }
    values.reverse();
    values
}

fn describe(block: BlockNames<'_>, values: &[&str]) -> String {
    let pairs = block.properties.iter().zip(values);
    let pairs: Vec<String> = pairs
        .map(|(property, value)| format!("{}={value}", property.name))
        .collect();
    match pairs.is_empty() {
        true => block.name.into(),
        false => format!("{}[{}]", block.name, pairs.join(",")),
    }
}

/// The shapes of a block that may still be refused.
#[derive(Default)]
struct Drafts {
    distinct: Vec<Shape>,
    indices: Interned<usize>,
    /// For each state, an index into `distinct`.
    states: Vec<usize>,
}

impl Drafts {
    fn push(&mut self, shape: &Shape) -> Result<(), BuildError> {
        self.states.push(self.indices.get_or_insert(shape, || {
            self.distinct.push(shape.clone());
            self.distinct.len() - 1
        }));
        match self.distinct.len() > TablePacker::MAX_SHAPES {
            true => Err(BuildError::TooManyShapes),
            false => Ok(()),
        }
    }
}

/// A map from shapes, by their fingerprints: `alloc` has no hash map.
struct Interned<T>(BTreeMap<u64, Vec<(Shape, T)>>);

impl<T> Default for Interned<T> {
    fn default() -> Self {
        Interned(BTreeMap::new())
    }
}

impl<T: Copy> Interned<T> {
    fn get(&self, shape: &Shape) -> Option<T> {
        let mut alike = self.0.get(&shape.stored.fingerprint())?.iter();
        alike.find(|known| known.0 == *shape).map(|known| known.1)
    }

    fn get_or_insert(&mut self, shape: &Shape, make: impl FnOnce() -> T) -> T {
        self.get(shape).unwrap_or_else(|| {
            let value = make();
            let alike = self.0.entry(shape.stored.fingerprint()).or_default();
            alike.push((shape.clone(), value));
            value
        })
    }
}
