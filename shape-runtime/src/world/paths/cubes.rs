//! The strides among cubes alone, for a body that fits one column and cannot step onto a cube. Each operation on the bits
//! of a layer serves all eight sides.
//!
//! The bit `x + 8 * z` stands for a column, with the foothold's own at x = 1 and z = 1.

use super::patch::Patch;
use super::{SIDES, StrideKind, Strides, Walker};
use crate::world::cells::{MARGIN, floor, ones};

const OWN: u64 = 1 << 9;

const fn column_of(side: usize) -> u64 {
    1 << (SIDES[side][0] + 1 + 8 * (SIDES[side][1] + 1))
}

/// For each set of [`SIDES`], their columns.
static COLUMNS: [u32; 256] = {
    let (mut all, mut entry) = ([0; 256], 0);
    while entry < 256 * 8 {
        let (sides, side) = (entry / 8, entry % 8);
        all[sides] |= column_of(side) as u32 * (sides as u32 >> side & 1);
        entry += 1;
    }
    all
};

/// For the bit of each column around the foothold, its index in [`SIDES`].
static SIDE_OF: [u8; 32] = {
    let (mut all, mut side) = ([0; 32], 0);
    while side < 8 {
        all[column_of(side).trailing_zeros() as usize] = side as u8;
        side += 1;
    }
    all
};

/// The columns that the body cannot get to level, if `solid` are in its way. It passes a corner only if both columns beside that are free.
#[inline]
fn barred_by(solid: u64) -> u64 {
    let north_and_south = solid & (column_of(0) | column_of(2));
    let east_and_west = solid & (column_of(1) | column_of(3));
    solid | north_and_south << 1 | north_and_south >> 1 | east_and_west << 8 | east_and_west >> 8
}

/// Adds the strides toward those of `sides` that have only cubes. Returns the sides that are left to do.
#[inline]
pub(super) fn add_strides(patch: &Patch, walker: &Walker, sides: u8, strides: &mut Strides) -> u8 {
    let y = patch.from.height;
    let even_sides = sides & !patch.uneven_sides;
    let fits = (walker.radius < 0.5) & (walker.step + MARGIN < 1.0) & (f64::from(floor(y)) == y);
    if !(fits & (even_sides != 0) & patch.covers(y, y)) {
        return sides;
    }
    let [x, z] = patch.from.column;
    let shift = x - 1 - patch.corner[0] + 8 * (z - 1 - patch.corner[2]);
    let layer = |index: usize| patch.layers.get(index).map_or(0, |layer| layer >> shift);
    let (feet, height) = (
        (floor(y) - patch.corner[1]) as usize,
        -floor(-walker.height) as usize,
    );
    let in_the_way =
        |feet: usize| (feet..feet + height).fold(0, |solid, index| solid | layer(index));
    if (in_the_way(feet) | !layer(feet - 1)) & OWN != 0 {
        return 0;
    }
    let mut add = |columns: u64, kind: StrideKind, height: f64| {
        for bit in ones(columns) {
            strides.push(SIDE_OF[bit as usize % 32], kind, height);
        }
    };

    let mut wanted = u64::from(COLUMNS[usize::from(even_sides)]);
    let mut falling = wanted & !barred_by(in_the_way(feet));
    let deepest = floor(walker.drop + MARGIN) as usize;
    let mut left = sides & patch.uneven_sides;
    for depth in 0..=deepest {
        if falling == 0 {
            break;
        } else if depth == feet {
            // These holes go deeper than the patch.
            left |= (0..8)
                .map(|side| u8::from(falling & column_of(side) != 0) << side)
                .sum::<u8>();
            wanted &= !falling;
            break;
        }
        let ground = layer(feet - 1 - depth);
        let kind = if depth == 0 {
            StrideKind::Walk
        } else {
            StrideKind::Drop
        };
        add(falling & ground, kind, y - depth as f64);
        falling &= !ground;
    }
    for rise in 1..=floor(walker.jump + MARGIN) as usize {
        let solid = in_the_way(feet + rise);
        if solid & OWN != 0 {
            break;
        }
        add(
            wanted & layer(feet + rise - 1) & !barred_by(solid),
            StrideKind::Jump,
            y + rise as f64,
        );
    }
    left
}
