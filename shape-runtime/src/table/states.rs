//! States by name. A description is a stored format: what one release writes, every later one reads.
//!
//! ```text
//! stone     oak_slab[type=top,waterlogged=false]     lantern[#1]
//! ```

use core::fmt;

use super::Table;
use super::names::Block;
use super::properties::Property;
use super::state_error::{Cause, StateError};
use super::text::trim;

impl Table {
    /// The state with this description, as Minecraft's commands and [`Table::describe`] write it.
    ///
    /// The prefix `minecraft:` is optional. Properties may come in any order, and those that are left
    /// out take their defaults. Spaces around any part are ignored, and so is a last comma. Case
    /// matters. `name[#3]` is the block's fourth state, whatever its properties.
    ///
    /// ```
    /// blockshapes::shapes! {
    ///     mod blocks {
    ///         enum Half { Top, Bottom }
    ///         block OakSlab { half: Half = Bottom, wet: bool = false } = box(0, 0, 0, 16, 8, 16);
    ///     }
    /// }
    /// use blocks::{COLLISION, Half, OakSlab};
    ///
    /// let state = COLLISION.state("minecraft:oak_slab[wet=true]")?;
    /// assert_eq!(state, OakSlab { half: Half::Bottom, wet: true }.state());
    /// assert_eq!(COLLISION.describe(state).unwrap().to_string(), "oak_slab[half=bottom,wet=true]");
    ///
    /// let error = COLLISION.state("oak_slab[half=left]").unwrap_err();
    /// assert_eq!(error.to_string(), r#"unknown value "left" for `half` of `oak_slab`, which takes top, bottom"#);
    /// # Ok::<(), blockshapes::StateError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the block, a property or a value is unknown, if a property is repeated, or if the text is no
    /// description.
    #[doc(alias = "parseForBlock", alias = "readBlockState")]
    pub fn state(&self, description: &str) -> Result<u32, StateError> {
        let Some(inner) = description.trim_end().strip_suffix(']') else {
            return self.read(description, "");
        };
        let (name, list) = inner.split_once('[').unwrap_or((description, ""));
        self.read(name, list)
            .or_else(|error| match inner.rsplit_once('[') {
                // An imported name may have a bracket of its own.
                Some((longer, list)) if longer.len() > name.len() => self.read(longer, list),
                _ => Err(error),
            })
    }

    /// A state as text, with all its properties: `oak_slab[type=top,waterlogged=false]`. Save this and
    /// not the id if your blocks may change; [`Table::state`] reads it in every later release.
    ///
    /// A block that has several states but no known properties, as on Bedrock, has its states numbered
    /// from 0: `lantern[#1]`. `None` where [`Table::block_name`] is.
    #[must_use]
    pub fn describe(
        &self,
        state: u32,
    ) -> Option<impl fmt::Display + fmt::Debug + Copy + Send + Sync + use<>> {
        let (block, offset) = self.locate(state)?;
        Some(Description { block, offset })
    }

    /// The default state of the block with this name, which need not be its first. The name is read as
    /// by [`Table::state`].
    #[doc(alias = "defaultBlockState")]
    #[must_use]
    pub fn default_state(&self, name: &str) -> Option<u32> {
        self.names
            .block_loosely_named(name)
            .map(Block::default_state)
    }

    /// Each property of a state and its value, in the order that numbers them. A state that the table
    /// lacks has none.
    #[doc(alias = "getValues")]
    pub fn properties(
        &self,
        state: u32,
    ) -> impl Iterator<Item = (&'static str, &'static str)> + Clone + use<> {
        self.locate(state).into_iter().flat_map(|(block, offset)| {
            let pair = move |property: Property| (property.name(), property.value_in(offset));
            block.properties().iter().map(pair)
        })
    }

    /// The value of one property. `None` if the state has no such property, or the table no such state.
    #[doc(alias = "getValue")]
    #[must_use]
    pub fn property(&self, state: u32, name: &str) -> Option<&'static str> {
        let (block, offset) = self.locate(state)?;
        Some(block.properties().find(name)?.1.value_in(offset))
    }

    /// The state of the same block that has `value` for one property, and is otherwise the same.
    ///
    /// # Errors
    ///
    /// If the state, the property or the value is unknown. Spaces are not ignored here.
    #[doc(alias = "setValue")]
    pub fn with(&self, state: u32, name: &str, value: &str) -> Result<u32, StateError> {
        let (block, offset) = self
            .locate(state)
            .ok_or_else(|| StateError::new(Cause::State(state), ""))?;
        Ok(block.states().start + assign(block, offset, name, value)?.1)
    }

    /// A state's block, and how far it is from that block's first state.
    fn locate(&self, state: u32) -> Option<(Block, u32)> {
        let block = self.names.block_of(state)?;
        Some((block, state - block.states().start))
    }

    /// `list` is what is between the brackets.
    fn read(&self, name: &str, list: &str) -> Result<u32, StateError> {
        let block = self.names.block_loosely_named(name).ok_or_else(|| {
            let is_a_name = !name.contains(['[', ']', '=', ',']);
            StateError::new(
                if is_a_name {
                    Cause::Block
                } else {
                    Cause::Malformed
                },
                trim(name),
            )
        })?;
        let offset = match trim(list).strip_prefix('#') {
            Some(number) => read_offset(block, trim(number))?,
            None => read_properties(block, trim(list))?,
        };
        Ok(block.states().start + offset)
    }
}

fn read_offset(block: Block, number: &str) -> Result<u32, StateError> {
    let offset = number.parse().ok().filter(|_| !number.starts_with('+'));
    offset
        .filter(|&offset: &u32| (offset as usize) < block.states().len())
        .ok_or_else(|| StateError::new(Cause::Number(block), number))
}

fn read_properties(block: Block, mut list: &str) -> Result<u32, StateError> {
    let properties = block.properties();
    let mut offset = properties.default_offset();
    let mut seen = 0_u128;
    let mut expected = 0;
    // The list ends in no space, so what is left of it is never only spaces.
    while !list.is_empty() {
        // They nearly always come in order and without spaces, which takes no search.
        let in_order = properties
            .get(expected)
            .and_then(|next| next.read_pair(offset, list));
        let position;
        (position, offset, list) = match in_order {
            Some((offset, rest)) => (expected, offset, rest),
            None => read_any_pair(block, offset, list)?,
        };
        if seen >> position & 1 == 1 {
            let name = properties.get(position).map_or("", Property::name);
            return Err(StateError::new(Cause::Repeated(block), name));
        }
        seen |= 1 << position;
        expected = position + 1;
    }
    Ok(offset)
}

/// Returns the position of the list's first property, the new offset, and the rest of the list.
#[inline(never)]
fn read_any_pair(block: Block, offset: u32, list: &str) -> Result<(usize, u32, &str), StateError> {
    let list = trim(list);
    for (position, property) in block.properties().iter().enumerate() {
        if let Some((offset, rest)) = property.read_pair(offset, list) {
            return Ok((position, offset, rest));
        }
    }
    let (pair, rest) = list.split_once(',').unwrap_or((list, ""));
    let (name, value) = pair
        .split_once('=')
        .ok_or_else(|| StateError::new(Cause::Pair(block), trim(pair)))?;
    let (position, offset) = assign(block, offset, trim(name), trim(value))?;
    Ok((position, offset, rest))
}

/// The position of the property, and the new offset.
fn assign(block: Block, offset: u32, name: &str, value: &str) -> Result<(usize, u32), StateError> {
    let found = block.properties().find(name);
    let (position, property) =
        found.ok_or_else(|| StateError::new(Cause::Property(block), name))?;
    let offset = property.set(offset, value);
    let offset = offset.ok_or_else(|| StateError::new(Cause::Value(block, property), value))?;
    Ok((position, offset))
}

#[derive(Clone, Copy)]
struct Description {
    block: Block,
    offset: u32,
}

impl fmt::Display for Description {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Description { block, offset } = *self;
        f.write_str(block.name())?;
        let mut opening = '[';
        for property in block.properties().iter() {
            write!(
                f,
                "{opening}{}={}",
                property.name(),
                property.value_in(offset)
            )?;
            opening = ',';
        }
        if opening == ',' {
            f.write_str("]")
        } else if block.states().len() > 1 || block.name().trim_end().ends_with(']') {
            // Without this, such an imported name would be read as a list of properties.
            write!(f, "[#{offset}]")
        } else {
            Ok(())
        }
    }
}

impl fmt::Debug for Description {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
