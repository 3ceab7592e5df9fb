//! Minecraft Java Edition 26.1: 1,168 blocks and 29,873 states, with the game's own state ids. These
//! never change; a later version of the game gets a module of its own.
//!
//! | Table | Says |
//! | --- | --- |
//! | [`COLLISION`] | what stops an entity. For scaffolding and powder snow, see [`Mover`]. |
//! | [`OUTLINE`] | what a player aims at, and sees outlined |
//! | [`SUPPORT`] | what holds a torch, a rail or a door: ask its faces |
//! | [`INTERACTION`] | where a ray that hits the outline reports another face. It is empty for most blocks. |
//! | [`LIGHT`] | what stops light, and hides a neighbour's face |
//!
//! Each block has a struct, and [`Block`] is any of them. A block with properties is `Default`.

mod building;
mod crops;
mod cubes;
mod decoration;
mod furniture;
mod helpers;
mod mover;
mod plants;
mod redstone;
mod registry_head;
mod registry_tail;
mod terrain;

pub use blocks::*;
pub use mover::{DYNAMIC_COLLISION, Mover};

blockshapes::shapes! {
    mod blocks {
        #![all_blocks = Block]
        layers collision, outline, support, interaction = empty, light = empty;

        include helpers::helpers;

        include building::building;
        include crops::crops;
        include cubes::cubes;
        include decoration::decoration;
        include furniture::furniture;
        include plants::plants;
        include redstone::redstone;
        include terrain::terrain;

        include registry_head::registry_head;
        include registry_tail::registry_tail;
    }
}
