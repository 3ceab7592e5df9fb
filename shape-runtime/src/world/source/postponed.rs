//! Lookups that must wait until their section has been given back.

use core::cell::{Cell, OnceCell};

use super::{Internal, Source};
use crate::Placed;
use crate::world::cells::ones;
use crate::world::mask::local;

/// The cells of one section whose shapes only the game knows. The game's function may take the lock that guards the
/// section, so a view gives air for such a cell, and notes it here.
pub struct Postponed(OnceCell<Noted>);

struct Noted {
    /// Bit `x` of row `16 * y + z` is a cell.
    rows: [Cell<u16>; 256],
    last_state: Cell<u32>,
}

impl Postponed {
    #[inline(always)]
    pub(in crate::world) fn new() -> Postponed {
        Postponed(OnceCell::new())
    }

    #[inline(always)]
    pub(in crate::world) fn is_empty(&self) -> bool {
        self.0.get().is_none()
    }

    /// The state of the cell that was noted last.
    #[inline]
    pub(super) fn last_state(&self) -> Option<u32> {
        self.0.get().map(|noted| noted.last_state.get())
    }

    #[cold]
    pub(super) fn add(&self, cell: [i32; 3], state: u32) {
        let noted = self.0.get_or_init(|| Noted {
            rows: [const { Cell::new(0) }; 256],
            last_state: Cell::new(0),
        });
        let [x, y, z] = local(cell).map(usize::from);
        noted.rows[16 * y + z].update(|row| row | 1 << x);
        noted.last_state.set(state);
    }

    /// Visits the block of each cell. The section at `position` must no longer be lent.
    #[inline(always)]
    pub(in crate::world) fn for_each_block<'shapes>(
        &self,
        source: &impl Source<'shapes>,
        position: [i32; 3],
        visit: &mut impl FnMut(Placed<'shapes>),
    ) {
        if let Some(noted) = self.0.get() {
            look_up(&noted.rows, source, position, visit);
        }
    }
}

#[cold]
#[inline(never)]
fn look_up<'shapes>(
    rows: &[Cell<u16>; 256],
    source: &impl Source<'shapes>,
    [x, y, z]: [i32; 3],
    visit: &mut impl FnMut(Placed<'shapes>),
) {
    for (row, index) in rows.iter().zip(0..) {
        for bit in ones(row.get().into()) {
            let cell = [
                16 * x + bit.cast_signed(),
                16 * y + index / 16,
                16 * z + index % 16,
            ];
            visit(source.block(Internal, cell));
        }
    }
}
