//! The bit tricks, against plain loops over the cells.

use alloc::vec::Vec;
use core::array::from_fn;

use fastrand::Rng;

use super::{Brick, CellBits, Group, Layer};
use crate::storage::CellKind;
use crate::world::cells::{CellRange, near_span, span};

const GROUPS: [(Group, &[CellKind]); 4] = [
    (Group::Cubes, &[CellKind::Cube]),
    (Group::Partial, &[CellKind::Partial]),
    (Group::Within, &[CellKind::Cube, CellKind::Partial]),
    (Group::Overhanging, &[CellKind::Overhanging]),
];

/// Sections from full to nearly empty, each as a function that gives empty cells outside it, and as bits.
fn sections() -> impl Iterator<Item = (impl Fn([i32; 3]) -> CellKind, CellBits)> {
    [4, 20, 600].into_iter().map(|rarity| {
        let random = &mut Rng::with_seed(rarity as u64);
        let kind = |_| {
            CellKind::ALL
                .get(random.usize(..rarity))
                .copied()
                .unwrap_or(CellKind::Empty)
        };
        let kinds = Vec::from_iter((0..4096).map(kind));
        let kind_at =
            move |cell @ [x, y, z]: [i32; 3]| match cell.iter().all(|at| (0..16).contains(at)) {
                true => kinds[(x + 16 * y + 256 * z) as usize],
                false => CellKind::Empty,
            };
        let bits = CellBits::new(|local| kind_at(local.map(i32::from)));
        (kind_at, bits)
    })
}

fn bits_where(count: i32, is_set: impl Fn(i32) -> bool) -> u64 {
    (0..count).map(|bit| u64::from(is_set(bit)) << bit).sum()
}

fn offset_in_a_brick(bit: i32) -> [i32; 3] {
    [bit % 4, bit / 4 % 4, bit / 16]
}

#[test]
fn cells_rows_and_layers() {
    for (kind_at, bits) in sections() {
        for cell in (CellRange {
            first: [0; 3],
            end: [16; 3],
        })
        .cells()
        {
            assert!(bits.kind(cell.map(|at| at as u8)) == kind_at(cell));
        }
        for ((group, kinds), y) in GROUPS
            .into_iter()
            .flat_map(|group| (0..16).map(move |y| (group, y)))
        {
            let has = |x: i32, z: i32| kinds.contains(&kind_at([x, y, z]));
            for z in 0..16 {
                assert_eq!(
                    u64::from(bits.row(y as u32, z as u32, group)),
                    bits_where(16, |x| has(x, z))
                );
            }
            let part = bits.layer(y as u32, group) & Layer::of_columns(span(2, 11));
            let has = |x: i32, z: i32| has(x, z) && (2..11).contains(&x);
            assert_eq!(
                u64::from(part.rows()),
                bits_where(16, |z| (0..16).any(|x| has(x, z)))
            );
        }
    }
}

#[test]
fn a_brick_from_any_corner() {
    let random = &mut Rng::with_seed(1);
    for (kind_at, bits) in sections() {
        for _ in 0..2000 {
            let corner: [i32; 3] = from_fn(|_| random.i32(-8..24));
            let kind_of =
                |bit: i32| kind_at(from_fn(|axis| corner[axis] + offset_in_a_brick(bit)[axis]));
            for (group, kinds) in GROUPS {
                assert_eq!(
                    bits.brick(corner, group),
                    bits_where(64, |bit| kinds.contains(&kind_of(bit)))
                );
            }
            let has_lookups = (0..64)
                .any(|bit| matches!(kind_of(bit), CellKind::Partial | CellKind::Overhanging));
            assert!(
                !has_lookups
                    || bits.has_lookups_from(corner[1], corner[2], span(corner[0], corner[0] + 4))
            );
        }
    }
}

#[test]
fn the_ranges_of_a_brick() {
    let random = &mut Rng::with_seed(2);
    for _ in 0..2000 {
        let brick = Brick(from_fn(|_| random.i32(-9..9)));
        let cell =
            |bit: i32| -> [i32; 3] { from_fn(|axis| brick.0[axis] + offset_in_a_brick(bit)[axis]) };
        let first = brick.0.map(|at| at + random.i32(-2..4));
        let end = first.map(|at| at + random.i32(0..7));
        let is_in_range =
            |bit: i32| (0..3).all(|axis| (first[axis]..end[axis]).contains(&cell(bit)[axis]));
        assert_eq!(
            brick.bits(brick.clamp(CellRange { first, end })),
            bits_where(64, is_in_range)
        );
    }
}

#[test]
fn spans() {
    for (first, end) in (-16..48).flat_map(|first| (first..48).map(move |end| (first, end))) {
        let expected = bits_where(16, |index| (first..end).contains(&index)) as u16;
        assert_eq!([span(first, end), near_span(first, end)], [expected; 2]);
    }
}
