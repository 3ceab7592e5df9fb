//! The distinct faces of a layer, and which pairs of them cover the square between two cells.

use blockshapes::__private::shared::face_pixels;
use blockshapes::{Direction, Shape};

use super::packed::LIGHT_FACE_SETS;
use super::rules::MOST_SHAPES;

/// A bit for each of 16 x 16 pixels.
type Pixels = [u64; 4];

/// A face's number fits a byte, so this hash table is never more than half full.
const SLOTS: usize = 512;

/// The faces that stop light. A state's facts have the number of that state's set.
pub(crate) type LightFaces = Faces<LIGHT_FACE_SETS, 64, 1>;

/// The faces that stop fluids. A state's entry in the table of collision is the number of its set.
pub(crate) type FluidFaces = Faces<MOST_SHAPES, 256, 4>;

pub(super) type LightCollector = Collector<LIGHT_FACE_SETS, 64, 1>;
pub(super) type FluidCollector = Collector<MOST_SHAPES, 256, 4>;

/// A set is the six faces of a shape. Face 0 is empty. There are 64 `FACES` for each of the `WORDS`.
#[derive(Clone, Copy)]
pub(crate) struct Faces<const SETS: usize, const FACES: usize, const WORDS: usize> {
    /// For each set, its face in each direction. Two spare bytes make the lookup a shift.
    sets: [[u8; 8]; SETS],
    /// For each face, a bit for each face that covers all that it leaves open.
    sealed_by: [[u64; WORDS]; FACES],
}

impl<const SETS: usize, const FACES: usize, const WORDS: usize> Faces<SETS, FACES, WORDS> {
    #[inline]
    pub(super) fn seal(&self, from: usize, to: usize, direction: Direction) -> bool {
        let leaving = self.sets[from % SETS][direction as usize];
        let entering = self.sets[to % SETS][direction as usize ^ 1];
        let word = self.sealed_by[usize::from(leaving) % FACES][usize::from(entering) / 64 % WORDS];
        word.wrapping_shr(entering.into()) & 1 == 1
    }
}

/// Collects the faces of a version while it is compiled.
pub(super) struct Collector<const SETS: usize, const FACES: usize, const WORDS: usize> {
    pub(super) found: Faces<SETS, FACES, WORDS>,
    faces: [Pixels; FACES],
    face_count: usize,
    /// A hash table of the numbers of all faces but the empty one, with linear probing.
    slots: [u8; SLOTS],
}

impl<const SETS: usize, const FACES: usize, const WORDS: usize> Collector<SETS, FACES, WORDS> {
    pub(super) const fn new() -> Self {
        Collector {
            found: Faces {
                sets: [[0; 8]; SETS],
                sealed_by: [[0; WORDS]; FACES],
            },
            faces: [[0; 4]; FACES],
            face_count: 1,
            slots: [0; SLOTS],
        }
    }

    /// Makes the faces of a shape the set with this number. A side at which the shape sticks out of its cell has no face.
    ///
    /// A pixel that is partly covered counts as open. Returns false if some face has such a pixel.
    pub(super) const fn add_set(&mut self, set: usize, shape: &Shape) -> bool {
        let Some(bounds) = shape.bounds() else {
            return true;
        };
        let ([x0, y0, z0], [x1, y1, z1]) = (bounds.min, bounds.max);
        let outer_planes = [-y0, y1 - 1.0, -z0, z1 - 1.0, -x0, x1 - 1.0];
        let (mut side, mut is_exact) = (0, true);
        while side < 6 {
            if outer_planes[side] == 0.0 {
                let (pixels, is_on_grid) = face_pixels(shape, Direction::ALL[side]);
                self.found.sets[set][side] = self.face(pixels);
                is_exact &= is_on_grid;
            }
            side += 1;
        }
        is_exact
    }

    /// The number of a face, which is added if it is new.
    const fn face(&mut self, [a, b, c, d]: Pixels) -> u8 {
        if a | b | c | d == 0 {
            return 0;
        }
        let mut slot =
            ((a % 509 + 3 * (b % 503) + 5 * (c % 499) + 7 * (d % 491)) % SLOTS as u64) as usize;
        while self.slots[slot] != 0 {
            let known = self.faces[self.slots[slot] as usize];
            if known[0] == a && known[1] == b && known[2] == c && known[3] == d {
                return self.slots[slot];
            }
            slot = (slot + 1) % SLOTS;
        }
        let face = self.face_count;
        assert!(face < FACES, "there are too many distinct faces");
        (self.faces[face], self.slots[slot], self.face_count) =
            ([a, b, c, d], face as u8, face + 1);
        let mut other = 0;
        while other <= face {
            let known = self.faces[other];
            if (known[0] | a) & (known[1] | b) & (known[2] | c) & (known[3] | d) == u64::MAX {
                self.found.sealed_by[face][other / 64] |= 1 << (other % 64);
                self.found.sealed_by[other][face / 64] |= 1 << (face % 64);
            }
            other += 1;
        }
        face as u8
    }
}
