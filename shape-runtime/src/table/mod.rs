//! The static table from state ids to shapes.

mod block_spec;
mod builder;
mod format;
mod generated;
mod jitter;
mod names;
mod pack;
mod properties;
mod state_error;
mod states;
mod text;

use core::{fmt, ops::Range};

use crate::query::Fault;
use crate::storage::CellKind;
use crate::{Aabb, Placed, Shape, StepRule};
pub use block_spec::{BlockSpec, BuildError};
pub use builder::TableBuilder;
use format::{Entry, JitteredRecord};
pub use generated::{derived_table, digit, entries, range_of, table};
pub use jitter::Jitter;
pub use names::{BlockNames, Names};
pub use pack::{PackedLayer, PackedTables, TablePacker, TooManyShapes};
pub use properties::{PropertyLists, PropertyNames};
pub use state_error::{StateError, StateErrorKind};

/// The most states in a table.
pub const MAX_STATES: u32 = 1 << 20;

/// One layer of a `shapes!` module: a shape for each state id, from 0 up to [`Table::len`].
///
/// ```
/// blockshapes::shapes! {
///     mod blocks {
///         block Air = empty;
///         block Stone, Dirt = cube;
///     }
/// }
/// use blocks::{Air, COLLISION, Dirt, Stone};
///
/// assert!(COLLISION.shape(Air.state()).is_empty());
/// assert!(COLLISION.same_shape(Stone.state(), Dirt.state()));
/// assert_eq!(COLLISION.block("dirt"), Some(2..3));
/// ```
#[derive(Clone, Copy)]
pub struct Table {
    entries: &'static [Entry],
    shapes: &'static [Shape],
    jittered: &'static [JitteredRecord],
    names: &'static Names,
    reach: Aabb,
    /// Whether no box leaves its cell on two axes at once.
    has_cross_reach: bool,
    is_dynamic: Option<fn(u32) -> bool>,
    /// The rule that the table's worlds start with.
    step_rule: StepRule,
    /// Tells the Minecraft package which of its tables this is. It is 0 for any other table.
    label: u32,
}

/// Names one of a module's distinct shapes. Within a module, in any layer, two ids are equal
/// exactly when their shapes are. Ids change when the module does: save state ids instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ShapeId(u16);

impl ShapeId {
    /// The shape's position in [`Table::shapes`].
    #[inline]
    #[must_use]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl Table {
    /// The number of states.
    #[inline]
    #[must_use]
    pub const fn len(&self) -> usize {
        self.entries.len()
    }

    /// Does the module have no blocks?
    #[inline]
    #[must_use]
    pub const fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The shape of a state, without its jitter.
    ///
    /// # Panics
    ///
    /// If the table has no such state. [`Table::get`] does not.
    #[doc(alias = "getCollisionShape", alias = "getShape")]
    #[inline]
    #[must_use]
    #[track_caller]
    pub const fn shape(&self, state: u32) -> &'static Shape {
        let entry = self.entry(state);
        if entry < self.shapes.len() {
            &self.shapes[entry]
        } else {
            self.jittered_shape(entry)
        }
    }

    /// The shape of a state, without its jitter, or `None` if the table has no such state.
    #[inline]
    #[must_use]
    pub const fn get(&self, state: u32) -> Option<&'static Shape> {
        if (state as usize) < self.len() {
            Some(self.shape(state))
        } else {
            None
        }
    }

    /// The id of a state's shape. Unlike [`Table::same_shape`], it says nothing of jitter.
    ///
    /// # Panics
    ///
    /// If the table has no such state.
    #[inline]
    #[must_use]
    #[track_caller]
    pub const fn shape_id(&self, state: u32) -> ShapeId {
        let entry = self.entry(state);
        if entry < self.shapes.len() {
            ShapeId(entry as u16)
        } else {
            self.jittered_entry(entry).0
        }
    }

    /// Would the two states cover the same points in every cell? They must have the same shape and
    /// the same jitter. If so, replacing one by the other changes no answer from this table.
    ///
    /// That is all it says. Air and lava have the same collision shape, and so have stone and magma, so
    /// a pathfinder must also compare whatever else its costs depend on. A
    /// [dynamic](Table::with_dynamic_states) state is compared by the shape that the table has for it.
    ///
    /// # Panics
    ///
    /// If the table lacks either state.
    #[inline]
    #[must_use]
    #[track_caller]
    pub const fn same_shape(&self, a: u32, b: u32) -> bool {
        self.entry(a) == self.entry(b)
    }

    /// Each distinct shape of the module, once: those of all its layers and constants.
    #[inline]
    #[must_use]
    pub const fn shapes(&self) -> &'static [Shape] {
        self.shapes
    }

    /// The state ids of the block with this name: `"oak_fence"` for a declared `OakFence`, and for
    /// an imported block its name in the file. The prefix `minecraft:` is optional. The first of the
    /// ids need not be the block's [default](Table::default_state).
    #[must_use]
    pub fn block(&self, name: &str) -> Option<Range<u32>> {
        let spellings = [name, name.trim_start_matches(text::NAMESPACE)];
        let block = spellings
            .into_iter()
            .find_map(|name| self.names.block_named(name));
        block.map(names::Block::states)
    }

    /// The name of the block that a state belongs to. `None` past the end of the table, and for the
    /// ids that a version of Minecraft before 1.13 leaves unused.
    #[must_use]
    pub fn block_name(&self, state: u32) -> Option<&'static str> {
        self.names.block_of(state).map(names::Block::name)
    }

    /// Each block's name and state ids, in the order of the ids.
    pub fn blocks(&self) -> impl Iterator<Item = (&'static str, Range<u32>)> + Clone + use<> {
        let blocks = self
            .names
            .blocks()
            .map(|block| (block.name(), block.states()));
        blocks.filter(|(name, _)| !name.is_empty())
    }

    /// The shape of a state as it stands in `cell`, with its jitter.
    ///
    /// # Panics
    ///
    /// If the table has no such state. [`Table::get_at`] does not.
    #[doc(alias = "getOffset")]
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn at(&self, state: u32, cell: impl Into<[i32; 3]>) -> Placed<'static> {
        let entry = self.entry(state);
        let cell = cell.into();
        match self.shapes.get(entry) {
            Some(shape) => shape.at(cell),
            None => {
                let (shape, offset) = self.jittered_at(entry, cell[0], cell[2]);
                shape.at(cell).translate(offset)
            }
        }
    }

    /// [`Table::at`], or `None` if the table has no such state.
    #[inline]
    #[must_use]
    pub fn get_at(&self, state: u32, cell: impl Into<[i32; 3]>) -> Option<Placed<'static>> {
        ((state as usize) < self.len()).then(|| self.at(state, cell))
    }

    /// The smallest box that holds the cell and every shape of this layer, under any jitter.
    #[inline]
    #[must_use]
    pub const fn reach(&self) -> Aabb {
        self.reach
    }

    /// This table, with some states marked as having a shape that depends on more than the state:
    /// scaffolding, powder snow, a gate that stops only one team.
    ///
    /// Make both the [masks](crate::SectionMask) and the [world](Table::sections) from the result, and
    /// give the shapes with [`with_dynamic_shapes`](crate::World::with_dynamic_shapes). Nothing else
    /// about the table changes. `is_dynamic` must always give the same answer for a state. It replaces
    /// any earlier function: to add to that, ask [`Table::is_dynamic`] in it.
    #[inline]
    #[must_use]
    pub const fn with_dynamic_states(&self, is_dynamic: fn(u32) -> bool) -> Table {
        Table {
            is_dynamic: Some(is_dynamic),
            ..*self
        }
    }

    #[inline]
    pub(crate) fn at_or_fault(&self, state: u32, cell: [i32; 3]) -> Placed<'static> {
        match (state as usize) < self.len() {
            true => self.at(state, cell),
            false => Fault::UnknownState(state).at(cell),
        }
    }

    #[inline]
    pub(crate) fn has_cross_reach(&self) -> bool {
        self.has_cross_reach
    }

    #[inline]
    pub(crate) fn step_rule(&self) -> StepRule {
        self.step_rule
    }

    /// Is it one of Minecraft's tables, built in or imported?
    #[inline]
    pub(crate) fn is_minecrafts(&self) -> bool {
        (self.shapes.first()).is_some_and(|shape| shape.stored.is_minecrafts())
    }

    #[inline]
    pub(crate) fn label(&self) -> u32 {
        self.label
    }

    #[inline]
    pub(crate) fn has_dynamic_states(&self) -> bool {
        self.is_dynamic.is_some()
    }

    /// The addresses of the table's entries and of its function for dynamic states, which is 0 if it has none. Two
    /// tables with the same pair give each state the same kind.
    #[inline]
    pub(crate) fn identity(&self) -> [usize; 2] {
        let is_dynamic = self.is_dynamic.map_or(0, |is_dynamic| is_dynamic as usize);
        [self.entries.as_ptr().addr(), is_dynamic]
    }

    /// Has a state been marked as [dynamic](Table::with_dynamic_states)? One that the table lacks has not.
    ///
    /// ```
    /// # use blockshapes::Table;
    /// blockshapes::shapes! { mod blocks { block Air, Ghost, Piston = empty; } }
    /// use blocks::{COLLISION, Ghost, Piston};
    ///
    /// static HAUNTED: Table = COLLISION.with_dynamic_states(|state| state == Ghost.state());
    /// static BOTH: Table = HAUNTED.with_dynamic_states(|state| HAUNTED.is_dynamic(state) || state == Piston.state());
    /// assert_eq!([0, 1, 2].map(|state| BOTH.is_dynamic(state)), [false, true, true]);
    /// ```
    #[inline]
    #[must_use]
    pub fn is_dynamic(&self, state: u32) -> bool {
        self.is_dynamic
            .is_some_and(|is_dynamic| (state as usize) < self.len() && is_dynamic(state))
    }

    /// What a state is to a mask. One that is dynamic or unknown could be anywhere within the reach.
    #[inline]
    pub(crate) fn cell_kind(&self, state: u32) -> CellKind {
        let Some(&entry) = self
            .entries
            .get(state as usize)
            .filter(|_| !self.is_dynamic(state))
        else {
            return CellKind::Overhanging;
        };
        match self.shapes.get(format::decode_entry(entry)) {
            Some(shape) => shape.stored.cell_kind(),
            None => self.jittered_kind(format::decode_entry(entry)),
        }
    }

    #[cold]
    fn jittered_kind(&self, entry: usize) -> CellKind {
        let (id, jitter) = self.jittered_entry(entry);
        match jitter.overhung_axes(self.shapes[id.index()].stored.bounds()) {
            0 => CellKind::Partial,
            _ => CellKind::Overhanging,
        }
    }

    #[inline]
    #[track_caller]
    const fn entry(&self, state: u32) -> usize {
        format::decode_entry(self.entries[state as usize])
    }

    fn jitter(&self, state: u32) -> Option<Jitter> {
        let entry = self.entry(state);
        (entry >= self.shapes.len()).then(|| self.jittered_entry(entry).1)
    }

    #[cold]
    #[inline(never)]
    fn jittered_at(&self, entry: usize, x: i32, z: i32) -> (&'static Shape, [f64; 3]) {
        let (id, jitter) = self.jittered_entry(entry);
        (&self.shapes[id.index()], jitter.offset(x, z))
    }

    #[cold]
    const fn jittered_shape(&self, entry: usize) -> &'static Shape {
        &self.shapes[self.jittered_entry(entry).0.index()]
    }

    #[cold]
    const fn jittered_entry(&self, entry: usize) -> (ShapeId, Jitter) {
        format::decode_jittered(&self.jittered[entry - self.shapes.len()])
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table")
            .field("states", &self.len())
            .field("shapes", &self.shapes.len())
            .field("reach", &self.reach)
            .finish()
    }
}
