//! The bytes of a table. [`TablePacker`](super::TablePacker) writes them and `Table` reads them,
//! both through this file.
//!
//! ```text
//! entries    a u16 for each state --+--> shapes[entry]                      if that is in range
//!                                   +--> jittered[entry - shapes.len()]     if not
//! jittered   shape id: u16, horizontal limit: f32, vertical limit: f32
//! ```
//!
//! So one comparison of entries covers the jitter too, and the bounds check that a lookup needs
//! anyway finds the jittered states.

use alloc::vec::Vec;

use super::{Jitter, ShapeId};

pub(super) type Entry = [u8; 2];
pub(super) type JitteredRecord = [u8; 10];

/// A record of `N` numbers of four bytes each. The names' data is made of these.
pub(super) type Record<const N: usize> = [[u8; 4]; N];

pub(super) fn push_record<const N: usize>(bytes: &mut Vec<u8>, record: [u32; N]) {
    bytes.extend_from_slice(record.map(u32::to_le_bytes).as_flattened());
}

#[inline]
pub(super) fn decode_record<const N: usize>(record: &Record<N>) -> [u32; N] {
    record.map(u32::from_le_bytes)
}

pub(super) const fn encode_entry(entry: u16) -> Entry {
    entry.to_le_bytes()
}

#[inline]
pub(super) const fn decode_entry(entry: Entry) -> usize {
    u16::from_le_bytes(entry) as usize
}

pub(super) const fn encode_jittered(shape: ShapeId, jitter: Jitter) -> JitteredRecord {
    let [s0, s1] = shape.0.to_le_bytes();
    let [h0, h1, h2, h3] = jitter.horizontal.to_le_bytes();
    let [v0, v1, v2, v3] = jitter.vertical.to_le_bytes();
    [s0, s1, h0, h1, h2, h3, v0, v1, v2, v3]
}

pub(super) const fn decode_jittered(record: &JitteredRecord) -> (ShapeId, Jitter) {
    let [s0, s1, h0, h1, h2, h3, v0, v1, v2, v3] = *record;
    let jitter = Jitter {
        horizontal: f32::from_le_bytes([h0, h1, h2, h3]),
        vertical: f32::from_le_bytes([v0, v1, v2, v3]),
    };
    (ShapeId(u16::from_le_bytes([s0, s1])), jitter)
}
