//! The three axes and the six directions.

/// An axis of the world. `axis as usize` indexes a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Axis {
    /// From west to east.
    X,
    /// From down to up.
    Y,
    /// From north to south.
    Z,
}

impl Axis {
    /// X, Y and Z, in that order.
    pub const ALL: [Axis; 3] = [Axis::X, Axis::Y, Axis::Z];

    /// The indices of the other two axes, in cyclic order.
    #[inline]
    pub(crate) const fn others(self) -> [usize; 2] {
        [(self as usize + 1) % 3, (self as usize + 2) % 3]
    }

    pub(crate) const fn name(self) -> char {
        ['x', 'y', 'z'][self as usize]
    }
}

/// A side of a cell. `direction as u8` is Minecraft's number for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Direction {
    /// Toward -y.
    Down,
    /// Toward +y.
    Up,
    /// Toward -z.
    North,
    /// Toward +z.
    South,
    /// Toward -x.
    West,
    /// Toward +x.
    East,
}

impl Direction {
    /// All six, in the order of their numbers.
    pub const ALL: [Direction; 6] = [
        Direction::Down,
        Direction::Up,
        Direction::North,
        Direction::South,
        Direction::West,
        Direction::East,
    ];

    /// The direction that points the other way.
    #[inline]
    #[must_use]
    pub const fn opposite(self) -> Direction {
        Direction::ALL[self as usize ^ 1]
    }

    /// The axis that this direction lies along.
    #[inline]
    #[must_use]
    pub const fn axis(self) -> Axis {
        match self {
            Direction::Down | Direction::Up => Axis::Y,
            Direction::North | Direction::South => Axis::Z,
            Direction::West | Direction::East => Axis::X,
        }
    }

    /// The step to the neighbouring cell on this side: `[0, 0, -1]` for north.
    #[inline]
    #[must_use]
    pub const fn offset(self) -> [i32; 3] {
        let mut offset = [0; 3];
        offset[self.axis() as usize] = if self.is_positive() { 1 } else { -1 };
        offset
    }

    #[inline]
    pub(crate) const fn is_positive(self) -> bool {
        self as usize & 1 == 1
    }

    #[inline]
    pub(crate) const fn along(axis: Axis, positive: bool) -> Direction {
        let negative = match axis {
            Axis::X => Direction::West,
            Axis::Y => Direction::Down,
            Axis::Z => Direction::North,
        };
        Direction::ALL[negative as usize | positive as usize]
    }
}
