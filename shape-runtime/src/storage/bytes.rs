//! Fields within the byte strings that the macro emits.

/// The `N` bytes that start at `at`.
#[inline]
pub(crate) const fn read<const N: usize>(bytes: &[u8], at: usize) -> &[u8; N] {
    // In this order there is one bounds check, not two.
    bytes
        .split_at(at + N)
        .0
        .last_chunk()
        .expect("stored data is complete")
}

pub(super) const fn write(bytes: &mut [u8], at: usize, field: &[u8]) {
    let target = bytes.split_at_mut(at).1.split_at_mut(field.len()).0;
    target.copy_from_slice(field);
}
