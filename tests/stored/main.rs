//! What users have stored with a release: state ids and descriptions. Every later release must read them, so what these
//! tests assert is never edited.
//!
//! `features/` is a package of its own, for the ids of all six versions of Minecraft and for the serde forms.

mod descriptions;
#[cfg(feature = "import")]
mod imported;
mod numbering;
