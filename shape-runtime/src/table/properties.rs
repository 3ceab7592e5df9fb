//! The properties of blocks, as text. Blocks that are alike share a list, and lists share properties.
//!
//! ```text
//! list     its first slot, its number of slots, the default state
//! slot     the word that names a property, the number of values, the stride
//! word     where it starts and ends in the text; a property's values follow its name
//! ```
//!
//! A state's offset within its block is a number of mixed radix, with a digit for each property.

use alloc::{collections::BTreeMap, string::String, vec::Vec};

use super::format::{Record, decode_record, push_record};
use super::text::head_of;

/// A property and its values, in the order that numbers them.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PropertyNames {
    /// Such as `facing`.
    pub name: String,
    /// Such as `north`.
    pub values: Vec<String>,
}

impl PropertyNames {
    /// The most in one block. A description keeps a bit for each, to find one that is repeated.
    pub const MOST: usize = u128::BITS as usize;

    /// Can this be a name or a value in a description?
    pub fn is_word(text: &str) -> bool {
        let is_special = |letter: char| letter.is_whitespace() || "[]=,#".contains(letter);
        !text.is_empty() && !text.contains(is_special)
    }

    /// The first name or value that is not a valid word, or that repeats an earlier one.
    pub fn first_unusable(properties: &[PropertyNames]) -> Option<&str> {
        fn among<'a>(words: impl Iterator<Item = &'a String>) -> Option<&'a str> {
            let mut seen = alloc::collections::BTreeSet::new();
            let mut words = words.map(String::as_str);
            words.find(|&word| !PropertyNames::is_word(word) || !seen.insert(word))
        }
        let mut all = properties.iter();
        among(all.clone().map(|property| &property.name))
            .or_else(|| all.find_map(|property| among(property.values.iter())))
    }

    /// The number of states that these make. It stops growing at `u64::MAX`.
    pub fn state_count(properties: &[PropertyNames]) -> u64 {
        let counts = properties
            .iter()
            .map(|property| property.values.len() as u64);
        counts.fold(1, u64::saturating_mul)
    }
}

/// The distinct lists of properties in a module.
#[derive(Clone, Copy)]
pub struct PropertyLists {
    text: &'static str,
    words: &'static [Record<2>],
    slots: &'static [Record<3>],
    lists: &'static [Record<3>],
}

impl PropertyLists {
    /// From the fields of a [`PackedProperties`].
    pub const fn new(
        text: &'static str,
        words: &'static [u8],
        slots: &'static [u8],
        lists: &'static [u8],
    ) -> PropertyLists {
        PropertyLists {
            text,
            words: words.as_chunks().0.as_chunks().0,
            slots: slots.as_chunks().0.as_chunks().0,
            lists: lists.as_chunks().0.as_chunks().0,
        }
    }

    #[inline]
    pub(super) fn get(&'static self, list: u32) -> Properties {
        let [first, len, default_offset] = decode_record(&self.lists[list as usize]);
        Properties {
            lists: self,
            slots: &self.slots[first as usize..][..len as usize],
            default_offset,
        }
    }

    fn word(&self, number: u32) -> &'static str {
        let [start, end] = decode_record(&self.words[number as usize]);
        &self.text[start as usize..end as usize]
    }

    /// The length of a word, if `text` starts with that word, followed by `separator` or by nothing. `head` is
    /// the first eight bytes of the text. Most words are no longer than that, and so take one comparison.
    #[inline(always)]
    fn match_word(&self, word: &Record<2>, text: &[u8], head: u64, separator: u8) -> Option<usize> {
        let [start, end] = decode_record(word).map(|at| at as usize);
        let (word, len) = (&self.text.as_bytes()[start..], end - start);
        let differs = (head_of(word) ^ head) << (8 * 8_usize.saturating_sub(len) % 64) != 0;
        let is_match = !differs
            && text
                .get(len)
                .map_or(text.len() == len, |&next| next == separator)
            && (len <= 8 || word[8..len] == text[8..len]);
        is_match.then_some(len)
    }
}

/// The properties of one block.
#[derive(Clone, Copy)]
pub(super) struct Properties {
    lists: &'static PropertyLists,
    slots: &'static [Record<3>],
    default_offset: u32,
}

impl Properties {
    pub(super) fn default_offset(self) -> u32 {
        self.default_offset
    }

    pub(super) fn iter(self) -> impl Iterator<Item = Property> + Clone {
        (0..self.slots.len()).filter_map(move |position| self.get(position))
    }

    #[inline]
    pub(super) fn get(self, position: usize) -> Option<Property> {
        let [name, len, stride] = decode_record(self.slots.get(position)?);
        Some(Property {
            lists: self.lists,
            name,
            len,
            stride,
        })
    }

    /// With its position.
    pub(super) fn find(self, name: &str) -> Option<(usize, Property)> {
        let mut numbered = self.iter().enumerate();
        numbered.find(|(_, property)| property.name() == name)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Property {
    lists: &'static PropertyLists,
    /// The number of a word.
    name: u32,
    len: u32,
    stride: u32,
}

impl Property {
    pub(super) fn name(self) -> &'static str {
        self.lists.word(self.name)
    }

    /// Reads `name=value` of this property, with no spaces, off the front of a list. Returns the new
    /// offset, and what follows the comma.
    #[inline(always)]
    pub(super) fn read_pair(self, offset: u32, list: &str) -> Option<(u32, &str)> {
        let words = &self.lists.words[self.name as usize..][..1 + self.len as usize];
        let text = list.as_bytes();
        let name_len = self
            .lists
            .match_word(&words[0], text, head_of(text), b'=')?;
        let text = text.get(name_len + 1..)?;
        let head = head_of(text);
        let mut values = words[1..].iter().zip(0..);
        let (value_len, digit) = values.find_map(|(word, digit)| {
            Some((self.lists.match_word(word, text, head, b',')?, digit))
        })?;
        Some((
            self.with_digit(offset, digit),
            list.get(name_len + value_len + 2..).unwrap_or(""),
        ))
    }

    pub(super) fn values(self) -> impl Iterator<Item = &'static str> + Clone {
        (0..self.len).map(move |digit| self.lists.word(self.name + 1 + digit))
    }

    /// Its value in the state with this offset.
    pub(super) fn value_in(self, offset: u32) -> &'static str {
        self.lists.word(self.name + 1 + self.digit(offset))
    }

    /// The offset of the state that differs from this one at most in having `value`.
    pub(super) fn set(self, offset: u32, value: &str) -> Option<u32> {
        let digit = self.values().position(|own| own == value)?;
        Some(self.with_digit(offset, digit as u32))
    }

    pub(super) fn to_names(self) -> PropertyNames {
        PropertyNames {
            name: self.name().into(),
            values: self.values().map(String::from).collect(),
        }
    }

    #[inline]
    fn with_digit(self, offset: u32, digit: u32) -> u32 {
        offset - self.digit(offset) * self.stride + digit * self.stride
    }

    #[inline]
    fn digit(self, offset: u32) -> u32 {
        offset / self.stride % self.len
    }
}

/// What the macro emits for [`PropertyLists::new`].
#[derive(Default)]
pub struct PackedProperties {
    /// The first argument.
    pub text: String,
    /// The second.
    pub words: Vec<u8>,
    /// The third.
    pub slots: Vec<u8>,
    /// The fourth.
    pub lists: Vec<u8>,
    known_properties: BTreeMap<PropertyNames, u32>,
    known_lists: BTreeMap<(Vec<u32>, u32), u32>,
}

impl PackedProperties {
    /// Returns the number of the list.
    pub(super) fn intern(&mut self, properties: &[PropertyNames], default_offset: u32) -> u32 {
        let names: Vec<u32> = properties
            .iter()
            .map(|property| self.intern_property(property))
            .collect();
        let next = self.known_lists.len() as u32;
        let list = self.known_lists.entry((names, default_offset));
        *list.or_insert_with_key(|(names, _)| {
            let first = (self.slots.len() / size_of::<Record<3>>()) as u32;
            push_record(&mut self.lists, [first, names.len() as u32, default_offset]);
            let mut stride = PropertyNames::state_count(properties) as u32;
            for (&name, property) in names.iter().zip(properties) {
                let len = property.values.len() as u32;
                stride /= len;
                push_record(&mut self.slots, [name, len, stride]);
            }
            next
        })
    }

    /// Returns the number of the word that is its name.
    fn intern_property(&mut self, property: &PropertyNames) -> u32 {
        if let Some(&name) = self.known_properties.get(property) {
            return name;
        }
        let name = (self.words.len() / size_of::<Record<2>>()) as u32;
        for word in [&property.name].into_iter().chain(&property.values) {
            let start = self.text.len() as u32;
            self.text.push_str(word);
            push_record(&mut self.words, [start, self.text.len() as u32]);
        }
        self.known_properties.insert(property.clone(), name);
        name
    }

    pub(super) fn leak(self) -> PropertyLists {
        PropertyLists::new(
            self.text.leak(),
            self.words.leak(),
            self.slots.leak(),
            self.lists.leak(),
        )
    }
}
