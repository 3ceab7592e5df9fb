//! Operations on the short texts of a description. Those of `str` are made for long texts, and take several
//! times as long on these.

/// The prefix that a name may have without becoming another name.
pub(super) const NAMESPACE: &str = "minecraft:";

#[inline]
pub(super) fn trim(text: &str) -> &str {
    match text.as_bytes() {
        [b'!'..=b'~', .., b'!'..=b'~'] | [b'!'..=b'~'] | [] => text,
        _ => text.trim(),
    }
}

/// A block's name without spaces or the prefix.
#[inline]
pub(super) fn bare_name(name: &str) -> &str {
    let name = trim(name);
    name.strip_prefix(NAMESPACE).unwrap_or(name)
}

/// This hash must be the same on the machine that runs the macro as on the one that runs the program.
#[inline]
pub(super) fn hash(text: &str) -> u32 {
    let mix =
        |hash: u64, word: u64| (hash.rotate_left(26) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let bytes = text.as_bytes();
    let last = bytes
        .last_chunk()
        .map_or_else(|| head_of(bytes), |&word| u64::from_le_bytes(word));
    let words = bytes
        .as_chunks()
        .0
        .iter()
        .map(|&word| u64::from_le_bytes(word));
    (mix(words.fold(bytes.len() as u64, mix), last) >> 32) as u32
}

/// The first eight bytes, the first lowest, and zeros for any that are missing.
#[inline]
pub(super) fn head_of(text: &[u8]) -> u64 {
    if let Some(&head) = text.first_chunk() {
        return u64::from_le_bytes(head);
    }
    match (text.first_chunk(), text.last_chunk()) {
        (Some(&low), Some(&high)) => {
            u64::from(u32::from_le_bytes(low))
                | u64::from(u32::from_le_bytes(high)) << (8 * (text.len() - 4))
        }
        _ => text
            .iter()
            .rev()
            .fold(0, |head, &byte| head << 8 | u64::from(byte)),
    }
}
