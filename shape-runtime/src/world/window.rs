//! The cubes of a small area, as the bits of one word.

use super::mask::Brick;
use super::scan::look_up_all;
use super::source::{Internal, Postponed, Source};
use crate::Placed;
use crate::world::cells::ones;
use crate::world::reach::Area;

/// A window is large enough for the move of a player or of most mobs.
pub(super) struct Window {
    pub(super) brick: Brick,
    pub(super) cubes: u64,
}

impl Window {
    /// The most cells on each axis.
    pub(super) const SIDE: u32 = 4;

    /// The cubes that an area touches. Visits each other block that may reach into the area.
    #[inline(always)]
    pub(super) fn of<'shapes, F: Source<'shapes>>(
        source: &F,
        area: &Area,
        mut others: impl FnMut(Placed<'shapes>),
    ) -> Window {
        let (brick, mut cubes) = (Brick(area.touched.first), 0);
        if !F::HAS_MASKS {
            let adopt = |_: &mut _, other: Brick, bits: u64| cubes |= brick.adopt(other, bits);
            look_up_all(source, area, &mut others, adopt, |others, block| {
                others(block)
            });
            return Window { brick, cubes };
        }
        area.reached.for_each_section(
            #[inline(always)]
            |position| {
                let postponed = Postponed::new();
                cubes |= source.view_section(
                    Internal,
                    position,
                    &postponed,
                    #[inline(always)]
                    |section| {
                        section.for_each_stale(area.reached, &mut others);
                        section.cubes_of(brick, area, &mut others)
                    },
                );
                postponed.for_each_block(source, position, &mut others);
            },
        );
        cubes &= brick.up_to(area.touched.end);
        Window { brick, cubes }
    }

    /// Are there no cubes, or just a whole floor in the lowest layer? The window must have been made from cells that end at
    /// `end`.
    #[inline(always)]
    pub(super) fn is_at_most_a_floor(&self, [x, _, z]: [i32; 3]) -> bool {
        (self.cubes == 0) | (self.cubes == self.brick.up_to([x, self.brick.0[1] + 1, z]))
    }

    #[inline]
    pub(super) fn cubes(&self) -> impl Iterator<Item = [i32; 3]> + use<> {
        let brick = self.brick;
        ones(self.cubes).map(move |bit| brick.cell(bit))
    }
}
