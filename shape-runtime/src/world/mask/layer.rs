//! A bit for each of 16 x 16 cells at one height, in two vectors.

use core::ops::{BitAnd, BitOr, BitXor};

use bytemuck::cast;
use wide::{CmpEq, i16x8};

/// Lane `z` is a row, in which bit `x` is a cell. Its bytes are little-endian.
#[derive(Clone, Copy)]
pub(crate) struct Layer([i16x8; 2]);

impl Layer {
    #[inline]
    pub(in crate::world) fn from_bytes(bytes: [u8; 32]) -> Layer {
        Layer(cast(bytes))
    }

    /// The cells that are in these columns, in every row.
    #[inline]
    pub(crate) fn of_columns(columns: u16) -> Layer {
        Layer([i16x8::splat(columns.to_le().cast_signed()); 2])
    }

    /// A bit for each row that has a cell.
    #[inline]
    pub(crate) fn rows(self) -> u16 {
        let are_empty = |half: i16x8| half.cmp_eq(i16x8::ZERO).move_mask() as u16;
        !(are_empty(self.0[0]) | are_empty(self.0[1]) << 8)
    }
}

macro_rules! lane_by_lane {
    ($($operation:ident::$method:ident),*) => {$(
        impl $operation for Layer {
            type Output = Layer;

            #[inline]
            fn $method(self, other: Layer) -> Layer {
                Layer([self.0[0].$method(other.0[0]), self.0[1].$method(other.0[1])])
            }
        }
    )*};
}

lane_by_lane!(BitAnd::bitand, BitOr::bitor, BitXor::bitxor);
