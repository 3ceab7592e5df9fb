//! Ranges of cells, and a word for each column of a small range.

use blockshapes::__private::shared::CellRange;

/// Is the cell in the range?
#[inline]
pub(crate) fn holds(range: &CellRange, cell: [i32; 3]) -> bool {
    let on = |axis: usize| (range.first[axis] <= cell[axis]) & (cell[axis] < range.end[axis]);
    on(0) & on(1) & on(2)
}

/// The range, grown by `below` cells on its low sides and by `above` on its high ones.
#[inline]
pub(crate) fn grown(range: CellRange, below: [i32; 3], above: [i32; 3]) -> CellRange {
    CellRange {
        first: core::array::from_fn(|axis| range.first[axis] - below[axis]),
        end: core::array::from_fn(|axis| range.end[axis] + above[axis]),
    }
}

/// The most columns along x and along z. A ghast fits, with a column to spare on each side.
const SIDE: usize = 8;
/// The most layers, which is as many as a section has.
const HEIGHT: u32 = 16;

/// A word for each column of a range of cells. Its bits are for the layers of the range, from the lowest up.
pub(crate) struct Columns<Word> {
    pub(crate) cells: CellRange,
    words: [Word; SIDE * SIDE],
}

impl<Word: Copy + Default> Columns<Word> {
    /// Words of zeros, or `None` if the range is empty or too large.
    #[inline]
    pub(crate) fn new(cells: CellRange) -> Option<Self> {
        Self::fit(cells).then(|| Columns {
            cells,
            words: [Word::default(); SIDE * SIDE],
        })
    }

    /// Is this range small enough to have a word for each column?
    #[inline]
    pub(crate) fn fit(cells: CellRange) -> bool {
        let [x, _, z] = cells.size();
        cells.fits(HEIGHT) & (x.max(z) <= SIDE as u32)
    }

    /// The word of a cell's column, and the cell's layer. The cell must be in the range.
    #[inline]
    pub(crate) fn get(&self, cell: [i32; 3]) -> (Word, u32) {
        let (index, layer) = self.place_of(cell);
        (self.words[index], layer)
    }

    /// [`Columns::get`], for changing the word.
    #[inline]
    pub(crate) fn get_mut(&mut self, cell: [i32; 3]) -> (&mut Word, u32) {
        let (index, layer) = self.place_of(cell);
        (&mut self.words[index], layer)
    }

    #[inline]
    fn place_of(&self, cell @ [x, y, z]: [i32; 3]) -> (usize, u32) {
        debug_assert!(holds(&self.cells, cell));
        // The columns wrap round, so that finding one takes no subtraction.
        let index = z as usize % SIDE * SIDE + x as usize % SIDE;
        (index, (y - self.cells.first[1]) as u32 % HEIGHT)
    }
}
