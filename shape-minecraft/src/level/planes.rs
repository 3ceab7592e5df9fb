//! Three bits for each cell of a section, stored by column, so that one load tells what a whole column has.
//!
//! | `plain` | `lookup` | `acts` | The cell |
//! | --- | --- | --- | --- |
//! | 1 | 0 | 0 | is a full cube |
//! | | 1 | | has some other collision, which must be looked up |
//! | 1 | | 1 | holds a source of water, and does nothing else to an entity |
//! | 0 | | 1 | holds another fluid, can be climbed or has an effect, which must be looked up |

use alloc::boxed::Box;
use core::ops::Range;

/// A bit for each of 16 layers in each of three planes: `plain`, `lookup` and `acts`, from the lowest bits up.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Planes(pub(super) u64);

/// Multiplying a set of layers by this repeats it in each plane, and in the 16 bits above them.
pub(super) const EACH_PLANE: u64 = 0x0001_0001_0001_0001;
const USED: u64 = (1 << 48) - 1;

impl Planes {
    /// The bits of one cell, in layer 0.
    pub(super) fn of_cell(is_plain: bool, needs_lookup: bool, acts: bool) -> Planes {
        Planes(u64::from(is_plain) | u64::from(needs_lookup) << 16 | u64::from(acts) << 32)
    }

    #[inline]
    pub(super) fn cubes(self) -> u16 {
        self.0 as u16 & !self.acting()
    }

    #[inline]
    pub(super) fn lookups(self) -> u16 {
        (self.0 >> 16) as u16
    }

    #[inline]
    pub(super) fn acting(self) -> u16 {
        (self.0 >> 32) as u16
    }

    #[inline]
    pub(super) fn water_sources(self) -> u16 {
        self.0 as u16 & self.acting()
    }
}

/// A column takes 6 bytes. It is read as 8, so the last has 2 to spare.
const BYTES: usize = 6 * 256 + 2;

/// The planes of all 256 columns of a section.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct SectionPlanes {
    /// `None` while all the columns are alike.
    columns: Option<Box<[u8; BYTES]>>,
    /// The bits that any column has.
    any: Planes,
}

impl SectionPlanes {
    /// A section whose cells all have these bits.
    pub(super) fn uniform(cell: Planes) -> SectionPlanes {
        SectionPlanes {
            columns: None,
            any: Planes(cell.0 * u64::from(u16::MAX)),
        }
    }

    /// The columns are in the order of `16 * z + x`.
    pub(super) fn new(columns: &[Planes; 256]) -> SectionPlanes {
        let any = Planes(columns.iter().fold(0, |any, column| any | column.0));
        let columns = columns.iter().any(|&column| column != any).then(|| {
            let mut bytes = Box::new([0; BYTES]);
            for (stored, column) in bytes.chunks_exact_mut(6).zip(columns) {
                stored.copy_from_slice(&column.0.to_le_bytes()[..6]);
            }
            bytes
        });
        SectionPlanes { columns, any }
    }

    /// Gives a cell these bits.
    pub(super) fn set(&mut self, [x, y, z]: [u8; 3], cell: Planes) {
        let old = self.column(x.into(), z.into());
        let new = Planes(old.0 & !(EACH_PLANE << y) | cell.0 << y);
        let Some(bytes) = self.columns.as_mut().filter(|_| new != old) else {
            if new != old {
                let mut columns = [old; 256];
                columns[index(x.into(), z.into())] = new;
                *self = SectionPlanes::new(&columns);
            }
            return;
        };
        bytes[6 * index(x.into(), z.into())..][..6].copy_from_slice(&new.0.to_le_bytes()[..6]);
        let (any, all) = (0..256).fold((0, USED), |(any, all), at| {
            (any | read(bytes, at).0, all & read(bytes, at).0)
        });
        self.any = Planes(any);
        if any == all {
            self.columns = None;
        }
    }

    /// The bits that any column has.
    #[inline]
    pub(super) fn any(&self) -> Planes {
        self.any
    }

    /// The column at these coordinates, which are taken modulo 16.
    #[inline]
    pub(super) fn column(&self, x: i32, z: i32) -> Planes {
        self.columns
            .as_ref()
            .map_or(self.any, |bytes| read(bytes, index(x, z)))
    }

    /// The four columns at these two values of x and two of z, with x varying first. The values may be equal.
    #[inline]
    pub(super) fn four_columns(
        &self,
        [west, east]: [i32; 2],
        [north, south]: [i32; 2],
    ) -> [Planes; 4] {
        let Some(bytes) = &self.columns else {
            return [self.any; 4];
        };
        let at = |x: i32, z: i32| read(bytes, index(x, z));
        [
            at(west, north),
            at(east, north),
            at(west, south),
            at(east, south),
        ]
    }

    /// The bits that any of [those four columns](SectionPlanes::four_columns) has.
    #[inline]
    pub(super) fn any_of_four(&self, xs: [i32; 2], zs: [i32; 2]) -> Planes {
        let [a, b, c, d] = self.four_columns(xs, zs);
        Planes(a.0 | b.0 | c.0 | d.0)
    }

    /// The bits that any of these columns has.
    #[inline(never)]
    pub(super) fn any_of_many(&self, xs: Range<i32>, zs: Range<i32>) -> Planes {
        let Some(bytes) = &self.columns else {
            return self.any;
        };
        let (west, width) = (xs.start as usize % 16, xs.len());
        let of_row = |z: i32| {
            (0..width).fold(0, |any, step| {
                any | read(bytes, (index(0, z) + west + step) % 256).0
            })
        };
        Planes(zs.fold(0, |any, z| any | of_row(z)))
    }
}

#[inline]
fn index(x: i32, z: i32) -> usize {
    (z as usize % 16) * 16 + x as usize % 16
}

#[inline]
fn read(bytes: &[u8; BYTES], index: usize) -> Planes {
    let word = bytes[6 * index..]
        .first_chunk()
        .copied()
        .unwrap_or_default();
    Planes(u64::from_le_bytes(word) & USED)
}
