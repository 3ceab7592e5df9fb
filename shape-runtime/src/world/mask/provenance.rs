//! What a debug build keeps beside a mask, to find out where it is wrong for another table.
//!
//! A section is never asked about its air or its cubes, so the check cannot look those up. Their states are
//! remembered here instead, as the mask is made and changed.

use alloc::{boxed::Box, vec::Vec};

use crate::Table;
use crate::storage::CellKind;

#[derive(Clone)]
pub(super) struct Provenance {
    maker: Maker,
    /// The first empty state and the first cube that the mask was told of.
    usual: [Option<u32>; 2],
    unusual: Option<Box<Unusual>>,
}

/// The identity of the table that a mask was made with.
#[derive(Clone, Copy, PartialEq)]
struct Maker(usize);

impl Maker {
    /// The library made it, from the shapes themselves.
    const NONE: Maker = Maker(0);
    const SEVERAL: Maker = Maker(1);
}

/// The empty cells and the cubes whose state is not the usual one.
#[derive(Clone)]
struct Unusual {
    /// For each cell, its place in `states`. A place past the end stands for the usual state.
    places: [u8; 4096],
    states: Vec<u32>,
}

impl Provenance {
    pub(super) const NONE: Provenance = Provenance {
        maker: Maker::NONE,
        usual: [None; 2],
        unusual: None,
    };

    pub(super) fn of(table: &Table) -> Provenance {
        Provenance {
            maker: Maker(table.identity()),
            ..Provenance::NONE
        }
    }

    pub(super) fn is_other_than(&self, table: &Table) -> bool {
        self.maker != Maker::NONE && self.maker != Maker(table.identity())
    }

    /// Notes that `table` has given a cell its kind.
    pub(super) fn record(&mut self, table: &Table, local: [u8; 3], state: u32, kind: CellKind) {
        if self.is_other_than(table) {
            self.maker = Maker::SEVERAL;
        }
        let Some(usual) = self.usual.get_mut(kind as usize) else {
            return;
        };
        if *usual.get_or_insert(state) == state && self.unusual.is_none() {
            return;
        }
        let Unusual { places, states } = &mut **self.unusual.get_or_insert_with(|| {
            Box::new(Unusual {
                places: [u8::MAX; 4096],
                states: Vec::new(),
            })
        });
        let place = states
            .iter()
            .position(|&known| known == state)
            .unwrap_or(states.len());
        // A state beyond the 255th is taken for the usual one, and so goes unchecked.
        if place == states.len() && place < u8::MAX.into() {
            states.push(state);
        }
        places[index(local)] = place as u8;
    }

    /// The state of a cell of this kind, if it is empty or a cube.
    pub(super) fn state(&self, local: [u8; 3], kind: CellKind) -> Option<u32> {
        let usual = (*self.usual.get(kind as usize)?)?;
        let own = self.unusual.as_ref().and_then(|unusual| {
            unusual
                .states
                .get(usize::from(unusual.places[index(local)]))
                .copied()
        });
        Some(own.unwrap_or(usual))
    }
}

fn index(local: [u8; 3]) -> usize {
    let [x, y, z] = local.map(usize::from);
    x + 16 * z + 256 * y
}
