//! Why a state was not found by name.

use core::fmt;

use super::names::Block;
use super::properties::Property;

/// The most bytes of the text that an error keeps.
const LONGEST_PART: usize = 63;
const MOST_LISTED: usize = 16;

/// Why [`Table::state`](crate::Table::state) or [`Table::with`](crate::Table::with) found no state.
///
/// Its message quotes the part at fault, and lists what would do. It allocates nothing, and does not
/// borrow the text. Two errors are equal if their kinds and parts are.
#[derive(Clone, Copy)]
pub struct StateError {
    cause: Cause,
    part: [u8; LONGEST_PART],
    /// One more than the room for it, if the part was cut short.
    len: u8,
}

/// The part of a description that a [`StateError`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StateErrorKind {
    /// A bracket or an `=` is missing, or is out of place.
    Malformed,
    /// The table has no block of that name.
    UnknownBlock,
    /// The block has no such property.
    UnknownProperty,
    /// The property has no such value, or the block no state with the number after `#`.
    UnknownValue,
    /// A property is given twice, even if with the same value.
    RepeatedProperty,
    /// No block has the state id.
    UnknownState,
}

#[derive(Clone, Copy)]
pub(super) enum Cause {
    Malformed,
    Pair(Block),
    Block,
    Property(Block),
    Value(Block, Property),
    Number(Block),
    Repeated(Block),
    State(u32),
}

impl StateError {
    #[cold]
    pub(super) fn new(cause: Cause, text: &str) -> StateError {
        let mut part = [0; LONGEST_PART];
        let kept = text.len().min(LONGEST_PART);
        part[..kept].copy_from_slice(&text.as_bytes()[..kept]);
        let len = text.len().min(LONGEST_PART + 1) as u8;
        StateError { cause, part, len }
    }

    /// Which part is at fault.
    #[must_use]
    pub fn kind(&self) -> StateErrorKind {
        match self.cause {
            Cause::Malformed | Cause::Pair(_) => StateErrorKind::Malformed,
            Cause::Block => StateErrorKind::UnknownBlock,
            Cause::Property(_) => StateErrorKind::UnknownProperty,
            Cause::Value(..) | Cause::Number(_) => StateErrorKind::UnknownValue,
            Cause::Repeated(_) => StateErrorKind::RepeatedProperty,
            Cause::State(_) => StateErrorKind::UnknownState,
        }
    }

    /// The text of that part, cut to the whole characters in its first 63 bytes. It is empty for an
    /// unknown state id.
    #[must_use]
    pub fn part(&self) -> &str {
        let kept = &self.part[..usize::from(self.len).min(LONGEST_PART)];
        kept.utf8_chunks().next().map_or("", |chunk| chunk.valid())
    }
}

impl fmt::Display for StateError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let part = Quoted(self);
        match self.cause {
            Cause::Malformed => write!(f, "{part} is not of the form name[property=value,..]"),
            Cause::Pair(block) => write!(
                f,
                "expected property=value for `{}`, found {part}",
                block.name()
            ),
            Cause::Block => write!(f, "unknown block {part}"),
            Cause::Property(block) => {
                write!(
                    f,
                    "unknown property {part} of `{}`, which has ",
                    block.name()
                )?;
                write_list(f, block.properties().iter().map(Property::name))
            }
            Cause::Value(block, property) => {
                write!(
                    f,
                    "unknown value {part} for `{}` of `{}`, which takes ",
                    property.name(),
                    block.name()
                )?;
                write_list(f, property.values())
            }
            Cause::Number(block) => {
                let last = block.states().len() - 1;
                write!(
                    f,
                    "unknown state {part} of `{}`, which has #0 to #{last}",
                    block.name()
                )
            }
            Cause::Repeated(block) => write!(
                f,
                "the property {part} of `{}` is given twice",
                block.name()
            ),
            Cause::State(state) => write!(f, "no block has the state id {state}"),
        }
    }
}

/// The part, escaped: it comes from outside, and goes into logs.
struct Quoted<'a>(&'a StateError);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_cut = usize::from(self.0.len) > LONGEST_PART;
        write!(f, "{:?}{}", self.0.part(), if is_cut { ".." } else { "" })
    }
}

fn write_list(
    f: &mut fmt::Formatter<'_>,
    words: impl Iterator<Item = &'static str> + Clone,
) -> fmt::Result {
    let count = words.clone().count();
    for (index, word) in words.take(MOST_LISTED).enumerate() {
        write!(f, "{}{word}", if index == 0 { "" } else { ", " })?;
    }
    match count {
        0 => f.write_str("none"),
        1..=MOST_LISTED => Ok(()),
        _ => write!(f, " and {} more", count - MOST_LISTED),
    }
}

impl fmt::Debug for StateError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "StateError({:?}: {self})", self.kind())
    }
}

impl PartialEq for StateError {
    fn eq(&self, other: &StateError) -> bool {
        (self.kind(), self.part()) == (other.kind(), other.part())
    }
}

impl Eq for StateError {}

impl core::error::Error for StateError {}
