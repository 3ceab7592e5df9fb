//! What users have stored with a release. What these tests assert is never edited.
#![cfg(test)]

mod serde_forms;
mod versions;
