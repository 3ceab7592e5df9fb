//! The distinct faces that stop light, and which pairs of them cover the square between two cells.

use blockshapes::__private::shared::face_pixels;
use blockshapes::{Direction, Shape};

use super::packed::LIGHT_FACE_SETS;

const MOST_FACES: usize = u64::BITS as usize;

/// A bit for each of 16 x 16 pixels.
type Pixels = [u64; 4];

/// Set 0 has no faces, and face 0 is empty.
#[derive(Clone, Copy)]
pub(crate) struct LightFaces {
    /// For each set, its face in each direction. Two spare bytes make the lookup a shift.
    sets: [[u8; 8]; LIGHT_FACE_SETS],
    /// For each face, a bit for each face that covers all that it leaves open.
    sealed_by: [u64; MOST_FACES],
}

impl LightFaces {
    #[inline]
    pub(super) fn seal(&self, from: usize, to: usize, direction: Direction) -> bool {
        let leaving = self.sets[from][direction as usize];
        let entering = self.sets[to][direction as usize ^ 1];
        self.sealed_by[usize::from(leaving) % MOST_FACES].wrapping_shr(entering.into()) & 1 == 1
    }
}

/// Collects the faces of a version while it is compiled.
pub(super) struct Collector {
    pub(super) found: LightFaces,
    set_count: usize,
    faces: [Pixels; MOST_FACES],
    face_count: usize,
}

impl Collector {
    pub(super) const fn new() -> Collector {
        Collector {
            found: LightFaces {
                sets: [[0; 8]; LIGHT_FACE_SETS],
                sealed_by: [0; MOST_FACES],
            },
            set_count: 1,
            faces: [[0; 4]; MOST_FACES],
            face_count: 1,
        }
    }

    /// Adds the six faces of a shape, and returns the number of that set.
    pub(super) const fn add_set(&mut self, shape: &Shape) -> u8 {
        assert!(
            self.set_count < LIGHT_FACE_SETS,
            "too many shapes have light faces"
        );
        let mut side = 0;
        while side < 6 {
            let pixels = face_pixels(shape, Direction::ALL[side]);
            self.found.sets[self.set_count][side] =
                self.face(pixels.expect("a light face has an edge between pixels"));
            side += 1;
        }
        self.set_count += 1;
        self.set_count as u8 - 1
    }

    /// The number of a face, which is added if it is new.
    const fn face(&mut self, [a, b, c, d]: Pixels) -> u8 {
        let mut face = 0;
        while face < self.face_count {
            let known = self.faces[face];
            if known[0] == a && known[1] == b && known[2] == c && known[3] == d {
                return face as u8;
            }
            face += 1;
        }
        assert!(face < MOST_FACES, "there are too many distinct light faces");
        self.faces[face] = [a, b, c, d];
        self.face_count += 1;
        let mut other = 0;
        while other <= face {
            let known = self.faces[other];
            if (known[0] | a) & (known[1] | b) & (known[2] | c) & (known[3] | d) == u64::MAX {
                self.found.sealed_by[face] |= 1 << other;
                self.found.sealed_by[other] |= 1 << face;
            }
            other += 1;
        }
        face as u8
    }
}
