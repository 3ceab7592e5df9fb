//! Block names and their state ranges. They are offsets, because each pointer would cost a relocation.

use alloc::{string::String, vec::Vec};
use core::ops::Range;

/// The names of a module's blocks.
#[derive(Clone, Copy)]
pub struct Names {
    /// All the names, run together in the order of their states.
    text: &'static str,
    /// Where each block starts in the text and among the states, and where the last one ends.
    starts: &'static [[[u8; 4]; 2]],
    /// The blocks that have a name, in alphabetical order.
    sorted: &'static [[u8; 4]],
}

impl Names {
    /// From the fields of a [`PackedNames`].
    pub const fn new(text: &'static str, starts: &'static [u8], sorted: &'static [u8]) -> Names {
        Names {
            text,
            starts: starts.as_chunks().0.as_chunks().0,
            sorted: sorted.as_chunks().0,
        }
    }

    pub(crate) fn states_of(&self, name: &str) -> Option<Range<u32>> {
        let block = |index: &[u8; 4]| self.block(u32::from_le_bytes(*index) as usize);
        let found = self
            .sorted
            .binary_search_by(|index| block(index).0.cmp(name));
        found.ok().map(|at| block(&self.sorted[at]).1)
    }

    pub(crate) fn name_of(&self, state: u32) -> Option<&'static str> {
        let next = self
            .starts
            .partition_point(|start| u32::from_le_bytes(start[1]) <= state);
        (1..self.starts.len())
            .contains(&next)
            .then(|| self.block(next - 1).0)
            .filter(|name| !name.is_empty())
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&'static str, Range<u32>)> + Clone + use<> {
        let names = *self;
        let blocks = (1..self.starts.len()).map(move |next| names.block(next - 1));
        blocks.filter(|(name, _)| !name.is_empty())
    }

    fn block(&self, index: usize) -> (&'static str, Range<u32>) {
        let [text_start, first] = self.starts[index].map(u32::from_le_bytes);
        let [text_end, end] = self.starts[index + 1].map(u32::from_le_bytes);
        (
            &self.text[text_start as usize..text_end as usize],
            first..end,
        )
    }
}

/// What the macro emits for [`Names::new`].
pub struct PackedNames {
    /// The first argument.
    pub text: String,
    /// The second.
    pub starts: Vec<u8>,
    /// The third.
    pub sorted: Vec<u8>,
}

impl PackedNames {
    /// Packs each block's name and number of states, in order. Unused ids have an empty name.
    pub(super) fn new(blocks: &[(String, u32)]) -> PackedNames {
        let mut text = String::new();
        let mut starts = alloc::vec![0; 8];
        let mut states = 0_u32;
        for (name, count) in blocks {
            text.push_str(name);
            states += count;
            starts.extend_from_slice(&(text.len() as u32).to_le_bytes());
            starts.extend_from_slice(&states.to_le_bytes());
        }
        let mut order: Vec<usize> = (0..blocks.len())
            .filter(|&at| !blocks[at].0.is_empty())
            .collect();
        order.sort_by_key(|&at| &blocks[at].0);
        let sorted = order
            .iter()
            .flat_map(|&at| (at as u32).to_le_bytes())
            .collect();
        PackedNames {
            text,
            starts,
            sorted,
        }
    }
}
