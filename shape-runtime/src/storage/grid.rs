//! A view of a shape's canonical form, and the merge of two of them.

use core::ops::Range;

use bitvec::{order::Lsb0, slice::BitSlice};

use crate::ticks::{Tick, TickBox};

/// The boundaries on one axis, ascending.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Planes<'a>(&'a [[u8; 4]]);

impl Planes<'_> {
    #[inline]
    pub(crate) fn get(self, index: usize) -> Tick {
        i32::from_le_bytes(self.0[index]).into()
    }

    pub(crate) fn iter(self) -> impl ExactSizeIterator<Item = Tick> + Clone {
        self.0.iter().map(|&plane| i32::from_le_bytes(plane).into())
    }

    #[inline]
    fn cell_count(self) -> usize {
        self.0.len().saturating_sub(1)
    }

    #[inline]
    fn count_below(self, tick: Tick) -> usize {
        self.0
            .partition_point(|&plane| Tick::from(i32::from_le_bytes(plane)) < tick)
    }

    /// The cells that share some length with `from..to`.
    #[inline]
    fn cells_in(self, from: Tick, to: Tick) -> Range<usize> {
        self.count_below(from + 1).saturating_sub(1)..self.count_below(to).min(self.cell_count())
    }

    /// `from..to` cut at each plane: a cell, which may be outside the grid, and its two ends.
    fn cut(self, from: Tick, to: Tick) -> impl Iterator<Item = (usize, Tick, Tick)> {
        let first = self.count_below(from + 1);
        let last = self.count_below(to);
        (first..last + 1).map(move |next| {
            let start = if next == first {
                from
            } else {
                self.get(next - 1)
            };
            (
                next.wrapping_sub(1),
                start,
                if next == last { to } else { self.get(next) },
            )
        })
    }

    /// Merges two sets of boundaries: each pair of cells, ours and theirs, that share some length
    /// once theirs are moved by `offset`.
    fn merge(self, other: Planes<'_>, offset: Tick) -> impl Iterator<Item = (usize, usize)> {
        let mut ours = 0;
        let mut theirs = 0;
        core::iter::from_fn(move || {
            while ours < self.cell_count() && theirs < other.cell_count() {
                let pair = (ours, theirs);
                let start = self.get(ours).max(other.get(theirs) + offset);
                let our_end = self.get(ours + 1);
                let their_end = other.get(theirs + 1) + offset;
                ours += usize::from(our_end <= their_end);
                theirs += usize::from(their_end <= our_end);
                if start < our_end.min(their_end) {
                    return Some(pair);
                }
            }
            None
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Grid<'a> {
    pub(crate) planes: [Planes<'a>; 3],
    size: [usize; 3],
    words: &'a [u32],
}

impl<'a> Grid<'a> {
    #[inline]
    pub(crate) fn new(bytes: &'a [u8], plane_counts: [usize; 3], words: &'a [u32]) -> Grid<'a> {
        debug_assert!(plane_counts == [0; 3] || plane_counts.iter().all(|&count| count >= 2));
        let (x, rest) = bytes.as_chunks().0.split_at(plane_counts[0]);
        let (y, rest) = rest.split_at(plane_counts[1]);
        let planes = [Planes(x), Planes(y), Planes(&rest[..plane_counts[2]])];
        let size = [
            planes[0].cell_count(),
            planes[1].cell_count(),
            planes[2].cell_count(),
        ];
        Grid {
            planes,
            size,
            words,
        }
    }

    #[inline]
    pub(crate) fn size(self) -> [usize; 3] {
        self.size
    }

    #[inline]
    pub(crate) fn voxels(self) -> &'a BitSlice<u32, Lsb0> {
        &BitSlice::from_slice(self.words)[..self.size.iter().product()]
    }

    /// False outside the grid, so a wrapping subtraction may step off its low side. Reading
    /// the bit through bitvec takes 1.6 times as long.
    pub(crate) fn is_solid(self, [x, y, z]: [usize; 3]) -> bool {
        let [nx, ny, nz] = self.size;
        x < nx && y < ny && z < nz && {
            let bit = (x * ny + y) * nz + z;
            self.words[bit / 32] >> (bit % 32) & 1 == 1
        }
    }

    /// Is `other` this grid, moved by `offset`?
    pub(crate) fn equals_moved(self, other: Grid<'_>, offset: [Tick; 3]) -> bool {
        self.words == other.words
            && (0..3).all(|axis| {
                let moved = other.planes[axis].iter().map(|plane| plane + offset[axis]);
                self.planes[axis].iter().eq(moved)
            })
    }

    /// Does the solid of `other`, moved by `offset`, intersect a cell of this grid whose value is `solid`? It
    /// goes through the merged boundaries in x and y, and through whole words along z.
    pub(crate) fn has_cell_under(self, other: Grid<'_>, offset: [Tick; 3], solid: bool) -> bool {
        let [_, ny, nz] = self.size();
        let [_, their_ny, their_nz] = other.size();
        for (x, their_x) in self.planes[0].merge(other.planes[0], offset[0]) {
            for (y, their_y) in self.planes[1].merge(other.planes[1], offset[1]) {
                let row = (x * ny + y) * nz;
                let their_row = (their_x * their_ny + their_y) * their_nz;
                let mut bit = their_row;
                let end = their_row + their_nz;
                while let Some(run_start) = other.find(bit..end, true) {
                    bit = other.find(run_start..end, false).unwrap_or(end);
                    let z = |bit: usize| other.planes[2].get(bit - their_row) + offset[2];
                    let cells = self.planes[2].cells_in(z(run_start), z(bit));
                    if self
                        .find(row + cells.start..row + cells.end, solid)
                        .is_some()
                    {
                        return true;
                    }
                }
            }
        }
        false
    }

    /// Is all of `part` solid?
    pub(crate) fn covers(self, part: TickBox) -> bool {
        let within = |axis: usize| {
            let planes = self.planes[axis];
            planes.cell_count() > 0
                && planes.get(0) <= part.min[axis]
                && part.max[axis] <= planes.get(planes.cell_count())
        };
        let cells = |axis: usize| self.planes[axis].cells_in(part.min[axis], part.max[axis]);
        (0..3).all(within) && {
            let [_, ny, nz] = self.size();
            let ys = cells(1);
            let zs = cells(2);
            let mut rows = cells(0).flat_map(|x| ys.clone().map(move |y| (x * ny + y) * nz));
            rows.all(|row| self.find(row + zs.start..row + zs.end, false).is_none())
        }
    }

    /// The parts of `region` that lie in one cell each, or outside the grid, with whether each is solid.
    pub(crate) fn pieces(self, region: TickBox) -> impl Iterator<Item = (TickBox, bool)> {
        let spans = move |axis: usize| self.planes[axis].cut(region.min[axis], region.max[axis]);
        let columns = spans(0).flat_map(move |x| spans(1).map(move |y| (x, y)));
        columns.flat_map(move |(x, y)| {
            spans(2).map(move |z| {
                (
                    TickBox {
                        min: [x.1, y.1, z.1],
                        max: [x.2, y.2, z.2],
                    },
                    self.is_solid([x.0, y.0, z.0]),
                )
            })
        })
    }

    /// The first of `bits` that has the value `solid`. bitvec's `first_one` takes 1.6 times as long
    /// on a row of this length.
    #[inline]
    fn find(self, bits: Range<usize>, solid: bool) -> Option<usize> {
        let mut bit = bits.start;
        while bit < bits.end {
            let word = if solid {
                self.words[bit / 32]
            } else {
                !self.words[bit / 32]
            };
            let ahead = word >> (bit % 32);
            if ahead != 0 {
                return Some(bit + ahead.trailing_zeros() as usize).filter(|&at| at < bits.end);
            }
            bit = (bit | 31) + 1;
        }
        None
    }
}
