#![doc = include_str!("../../../docs/parry.md")]
