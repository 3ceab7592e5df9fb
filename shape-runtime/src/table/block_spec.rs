//! A block that is added to a table at run time, and why it may be refused.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use super::text::NAMESPACE;
use super::{Jitter, MAX_STATES, PropertyNames, TablePacker};
use crate::ShapeError;

/// The name, properties and jitter of a block, for [`TableBuilder::add_block`](crate::TableBuilder::add_block),
/// which checks them.
#[derive(Clone, Debug)]
#[must_use]
pub struct BlockSpec {
    pub(super) name: String,
    pub(super) properties: Vec<PropertyNames>,
    /// The number of states that the properties so far make. It stops growing at `u64::MAX`.
    state_count: u64,
    defaults: Vec<[String; 2]>,
    jitter: [f64; 2],
}

impl BlockSpec {
    /// A block with one state. A mod's name may have a prefix of its own, as in `"mymod:chair"`.
    /// Names and values may not be empty, or hold a space or any of `[]=,#`.
    pub fn new(name: impl Into<String>) -> BlockSpec {
        BlockSpec {
            name: name.into(),
            properties: Vec::new(),
            state_count: 1,
            defaults: Vec::new(),
            jitter: [0.0; 2],
        }
    }

    /// Adds a property, which varies faster than those before it. The values are numbered in the order
    /// given: `[true, false]` and `0..=7` match a `bool` and a range in the macro. Once the block has too many
    /// states, no more values are taken, so they may be endless.
    pub fn property(
        mut self,
        name: impl Into<String>,
        values: impl IntoIterator<Item: fmt::Display>,
    ) -> BlockSpec {
        // Taking one more value than there is room for is enough to make the builder refuse the block.
        let room = u64::from(MAX_STATES) / self.state_count;
        let values: Vec<String> = values
            .into_iter()
            .take(room as usize + 1)
            .map(|value| value.to_string())
            .collect();
        self.state_count = self.state_count.saturating_mul(values.len().max(1) as u64);
        self.properties.push(PropertyNames {
            name: name.into(),
            values,
        });
        self
    }

    /// Sets a property's default, which is otherwise its first value. The last one given counts.
    pub fn default_value(
        mut self,
        property: impl Into<String>,
        value: impl fmt::Display,
    ) -> BlockSpec {
        self.defaults.push([property.into(), value.to_string()]);
        self
    }

    /// Shifts the block by a hash of its column, as `#[jitter]` does. Both limits are in blocks, from 0
    /// to 1; bamboo has 0.25 and 0.
    pub fn jitter(mut self, horizontal: f64, vertical: f64) -> BlockSpec {
        self.jitter = [horizontal, vertical];
        self
    }

    /// The name that the table will have: its own names are without Minecraft's prefix.
    pub(super) fn checked_name(&self) -> Result<&str, BuildError> {
        let name = self.name.trim_start_matches(NAMESPACE);
        match PropertyNames::is_word(name) {
            true => Ok(name),
            false => Err(BuildError::InvalidWord(self.name.clone())),
        }
    }

    pub(super) fn checked_state_count(&self) -> Result<u32, BuildError> {
        if let Some(word) = PropertyNames::first_unusable(&self.properties) {
            return Err(match PropertyNames::is_word(word) {
                true => BuildError::Duplicate(word.into()),
                false => BuildError::InvalidWord(word.into()),
            });
        }
        if let Some(empty) = self
            .properties
            .iter()
            .find(|property| property.values.is_empty())
        {
            return Err(BuildError::NoValues(empty.name.clone()));
        }
        if self.state_count > MAX_STATES.into() || self.properties.len() > PropertyNames::MOST {
            return Err(BuildError::TooManyStates);
        }
        Ok(self.state_count as u32)
    }

    pub(super) fn checked_default_offset(&self) -> Result<u32, BuildError> {
        let mut digits = alloc::vec![0; self.properties.len()];
        for [name, value] in &self.defaults {
            let unknown = || BuildError::UnknownDefault(alloc::format!("{name}={value}"));
            let mut properties = self.properties.iter();
            let position = properties
                .position(|property| property.name == *name)
                .ok_or_else(unknown)?;
            let mut values = self.properties[position].values.iter();
            digits[position] = values
                .position(|known| known == value)
                .ok_or_else(unknown)?;
        }
        let digits = self.properties.iter().zip(digits);
        Ok(digits.fold(0, |offset, (property, digit)| {
            offset * property.values.len() + digit
        }) as u32)
    }

    pub(super) fn checked_jitter(&self) -> Result<Jitter, BuildError> {
        if !self.jitter.iter().all(|limit| (0.0..=1.0).contains(limit)) {
            return Err(BuildError::InvalidJitter);
        }
        let [horizontal, vertical] = self.jitter.map(|limit| limit as f32);
        Ok(Jitter::new(horizontal, vertical))
    }
}

/// Why a [`TableBuilder`](crate::TableBuilder) refused a block.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BuildError {
    /// This name or value is empty, or holds a space or one of `[]=,#`.
    InvalidWord(String),
    /// The table has a block of this name already, or a block has this property twice, or a property
    /// this value.
    Duplicate(String),
    /// The table has no block of this name, whose shapes were to be replaced.
    UnknownBlock(String),
    /// This property has no values.
    NoValues(String),
    /// This default, as `property=value`, names a property or a value that the block lacks.
    UnknownDefault(String),
    /// A jitter limit is not from 0 to 1.
    InvalidJitter,
    /// The table would pass 2^20 states, or the block has over 128 properties.
    TooManyStates,
    /// The table would have over 65,535 distinct shapes, or over 2 GB of them. A shape counts again for each
    /// jitter that it has.
    TooManyShapes,
    /// The function that gives the shapes failed.
    #[non_exhaustive]
    ShapeFailed {
        /// The description of the state.
        state: String,
        /// What the function returned.
        error: ShapeError,
    },
}

impl fmt::Display for BuildError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::InvalidWord(word) => {
                write!(f, "{word:?} is empty, or holds a space or one of []=,#")
            }
            Self::Duplicate(word) => write!(f, "{word:?} is given twice"),
            Self::UnknownBlock(name) => write!(f, "there is no block {name:?}"),
            Self::NoValues(name) => write!(f, "the property {name:?} has no values"),
            Self::UnknownDefault(pair) => write!(
                f,
                "the default {pair:?} is not among the block's properties and values"
            ),
            Self::InvalidJitter => f.write_str("a jitter limit must be from 0 to 1 block"),
            Self::TooManyStates => write!(
                f,
                "a table has at most {MAX_STATES} states, and a block {} properties",
                PropertyNames::MOST
            ),
            Self::TooManyShapes => write!(
                f,
                "a table has at most {} distinct shapes, of 2 GB in all",
                TablePacker::MAX_SHAPES
            ),
            Self::ShapeFailed { state, error } => write!(f, "the shape of {state}: {error}"),
        }
    }
}

impl core::error::Error for BuildError {}
