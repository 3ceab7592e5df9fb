//! Block names and their state ranges. They are offsets, because each pointer would cost a relocation.

use alloc::{string::String, vec::Vec};
use core::ops::Range;

use super::format::{Record, decode_record, push_record};
use super::properties::{PackedProperties, Properties, PropertyLists, PropertyNames};
use super::text::{NAMESPACE, bare_name, hash, trim};

/// The names of a module's blocks, of their properties and of those properties' values.
#[derive(Clone, Copy)]
pub struct Names {
    /// All the blocks' names, run together in the order of their states.
    text: &'static str,
    /// Where each block starts in the text and among the states, and its list of properties. One more
    /// record says where the last block ends.
    blocks: &'static [Record<3>],
    /// The hash and the number of each block that has a name, in the order of the hashes.
    index: &'static [Record<2>],
    lists: PropertyLists,
}

/// One block of a table. A run of unused ids is a block with an empty name.
#[derive(Clone, Copy)]
pub(super) struct Block {
    names: &'static Names,
    number: usize,
}

impl Names {
    /// From the fields of a [`PackedNames`].
    pub const fn new(
        text: &'static str,
        blocks: &'static [u8],
        index: &'static [u8],
        lists: PropertyLists,
    ) -> Names {
        Names {
            text,
            blocks: blocks.as_chunks().0.as_chunks().0,
            index: index.as_chunks().0.as_chunks().0,
            lists,
        }
    }

    pub(super) fn block_named(&'static self, name: &str) -> Option<Block> {
        self.blocks_like(name).find(|block| block.name() == name)
    }

    /// The same, but the name may have spaces around it, and the prefix. An imported name may itself have
    /// those, so the closest match wins.
    #[inline]
    pub(super) fn block_loosely_named(&'static self, name: &str) -> Option<Block> {
        let mut best = None;
        for block in self.blocks_like(name) {
            match block.name() {
                own if own == name => return Some(block),
                own if own == trim(name) => best = Some(block),
                own if own == bare_name(name) => best = best.or(Some(block)),
                _ => {}
            }
        }
        best
    }

    /// The blocks whose names have the same hash.
    #[inline]
    fn blocks_like(&'static self, name: &str) -> impl Iterator<Item = Block> + use<> {
        let wanted = index_hash(name);
        let first = self
            .index
            .partition_point(|record| decode_record(record)[0] < wanted);
        let records = self.index[first..].iter().map(decode_record);
        let alike = records.take_while(move |&[hash, _]| hash == wanted);
        alike.map(|[_, number]| self.block(number as usize))
    }

    /// `None` past the end of the table, and for an unused id.
    pub(super) fn block_of(&'static self, state: u32) -> Option<Block> {
        let next = self
            .blocks
            .partition_point(|record| decode_record(record)[1] <= state);
        let block = (1..self.blocks.len())
            .contains(&next)
            .then(|| self.block(next - 1));
        block.filter(|block| !block.name().is_empty())
    }

    /// All the blocks, and the runs of unused ids too.
    pub(super) fn blocks(&'static self) -> impl Iterator<Item = Block> + Clone {
        (1..self.blocks.len()).map(|next| self.block(next - 1))
    }

    fn block(&'static self, number: usize) -> Block {
        Block {
            names: self,
            number,
        }
    }
}

impl Block {
    #[inline]
    pub(super) fn name(self) -> &'static str {
        let Range { start, end } = self.span(0);
        &self.names.text[start as usize..end as usize]
    }

    pub(super) fn states(self) -> Range<u32> {
        self.span(1)
    }

    #[inline]
    pub(super) fn properties(self) -> Properties {
        self.names.lists.get(self.span(2).start)
    }

    pub(super) fn default_state(self) -> u32 {
        self.states().start + self.properties().default_offset()
    }

    /// The range from a field of this block's record to the same field of the next block's.
    fn span(self, field: usize) -> Range<u32> {
        let get = |number: usize| decode_record(&self.names.blocks[number])[field];
        get(self.number)..get(self.number + 1)
    }
}

/// A name's hash is the same as that of any spelling which could be taken for it.
#[inline]
fn index_hash(name: &str) -> u32 {
    let mut name = trim(name);
    while let Some(rest) = name.strip_prefix(NAMESPACE) {
        name = trim(rest);
    }
    hash(name)
}

/// What a table knows of a block, apart from its shapes.
#[derive(Clone, Copy)]
pub struct BlockNames<'a> {
    /// Empty for a run of unused ids.
    pub name: &'a str,
    /// The product of the properties' numbers of values, unless there are no properties.
    pub state_count: u32,
    /// The last varies fastest.
    pub properties: &'a [PropertyNames],
    /// The default state, counted from the block's first.
    pub default_offset: u32,
}

/// What the macro emits for [`Names::new`].
#[derive(Default)]
pub struct PackedNames {
    /// The first argument.
    pub text: String,
    /// The second.
    pub blocks: Vec<u8>,
    /// The third.
    pub index: Vec<u8>,
    /// What makes the fourth.
    pub properties: PackedProperties,
    block_count: u32,
    state_count: u32,
    hashes: Vec<[u32; 2]>,
}

impl PackedNames {
    pub(super) fn push(&mut self, block: BlockNames<'_>) {
        let list = self
            .properties
            .intern(block.properties, block.default_offset);
        push_record(
            &mut self.blocks,
            [self.text.len() as u32, self.state_count, list],
        );
        if !block.name.is_empty() {
            self.hashes.push([index_hash(block.name), self.block_count]);
        }
        self.text.push_str(block.name);
        self.block_count += 1;
        self.state_count += block.state_count;
    }

    pub(super) fn finish(mut self) -> PackedNames {
        push_record(
            &mut self.blocks,
            [self.text.len() as u32, self.state_count, 0],
        );
        self.hashes.sort_unstable();
        for &record in &self.hashes {
            push_record(&mut self.index, record);
        }
        self
    }

    pub(super) fn leak(self) -> Names {
        Names::new(
            self.text.leak(),
            self.blocks.leak(),
            self.index.leak(),
            self.properties.leak(),
        )
    }
}
