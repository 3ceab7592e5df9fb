//! What can go wrong in building a shape or in asking about a world.

use core::fmt;

use crate::Axis;

/// Why a shape could not be built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ShapeError {
    /// A coordinate or an offset is NaN or infinite.
    NotFinite,
    /// A box ends before it starts. Corners are never swapped.
    #[non_exhaustive]
    Inverted {
        /// The position of the box in the input, from 0.
        index: usize,
        /// The first axis at fault.
        axis: Axis,
    },
    /// A box has no thickness once its coordinates are rounded to ticks.
    #[non_exhaustive]
    Flat {
        /// The position of the box in the input, from 0.
        index: usize,
        /// The first axis at fault.
        axis: Axis,
    },
    /// The shape would leave -64..=65 blocks.
    OutOfRange,
    /// The shape needs more than 4,096 boxes, or more than 65,536 were given.
    TooManyBoxes,
    /// The planes of the boxes cut space into more than 2^21 cells.
    TooManyCells,
    /// The operation is true outside both shapes, so its result would fill all of space.
    Unbounded,
    /// An angle is not a multiple of 90 degrees.
    NotAQuarterTurn,
}

impl fmt::Display for ShapeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::NotFinite => f.write_str("a coordinate is NaN or infinite"),
            Self::Inverted { index, axis } => {
                write!(f, "box {index} is inverted on the {} axis", axis.name())
            }
            Self::Flat { index, axis } => {
                write!(f, "box {index} is flat on the {} axis", axis.name())
            }
            Self::OutOfRange => f.write_str("the shape leaves the range of -64 to 65 blocks"),
            Self::TooManyBoxes => {
                f.write_str("too many boxes: a shape holds at most 4096, merged from at most 65536")
            }
            Self::TooManyCells => f.write_str(
                "too many cells: the planes of the boxes cut space into more than 2097152",
            ),
            Self::Unbounded => {
                f.write_str("the operation is true outside both shapes, so it has no bounds")
            }
            Self::NotAQuarterTurn => f.write_str("the angle is not a multiple of 90 degrees"),
        }
    }
}

impl core::error::Error for ShapeError {}

/// Why a [`World`](crate::World) refused a query, or a [`ShapeMap`](crate::ShapeMap) an edit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum QueryError {
    /// A box, point, move or step height is NaN or infinite. Only obstacles may be infinite.
    NotFinite,
    /// A box ends before it starts.
    Inverted,
    /// A position, before or after the move, is more than 2^28 blocks from the origin on some axis.
    OutOfRange,
    /// The call would take too long. It may visit about 2^20 cells, unless its documentation says otherwise, or fewer if it
    /// must also test millions of boxes or obstacles.
    TooManyCells,
    /// The tolerance is not at least 0 and less than half a block.
    InvalidTolerance,
    /// An obstacle was given a move, or was left out, but the world has none with that index.
    NoSuchObstacle {
        /// The index.
        index: u32,
    },
    /// More than four obstacles were [left out](crate::World::without_obstacle).
    TooManyLeftOut,
    /// A cell holds a state id that the table does not have.
    UnknownState {
        /// The id.
        state: u32,
        /// The cell that has the state.
        cell: [i32; 3],
    },
    /// A section's mask was made with another table than the one that is queried, and has a cell wrong; or its masks
    /// are those of another version of Minecraft.
    WrongMask {
        /// The cell.
        cell: [i32; 3],
    },
    /// A section's mask does not match its states, as when a block was changed and the mask was not. Only a debug build
    /// finds this.
    StaleMask {
        /// A cell that the mask has wrong.
        cell: [i32; 3],
    },
    /// A rule of one version of Minecraft was given a world of another version, or of a layer that the rule is not for.
    WrongTable,
    /// The world was given [dynamic shapes](crate::World::with_dynamic_shapes), but its table has no
    /// [dynamic states](crate::Table::with_dynamic_states).
    NoDynamicStates,
    /// A level of Minecraft needs a cell whose column of chunks is not loaded.
    NotLoaded {
        /// The cell. The column is `[x >> 4, z >> 4]`.
        cell: [i32; 3],
    },
    /// The function of [`World::new`](crate::World::new) or of [`with_dynamic_shapes`](crate::World::with_dynamic_shapes)
    /// gave a block that sticks out of the reach that was given with it.
    OutOfReach {
        /// The cell that the function was asked about.
        cell: [i32; 3],
    },
    /// The function of a world, or of its dynamic shapes, placed a block far from the cell that it was asked about.
    #[non_exhaustive]
    MisplacedBlock {
        /// The cell that the function was asked about.
        cell: [i32; 3],
    },
}

impl fmt::Display for QueryError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::NotFinite => f.write_str("a number in the query is NaN or infinite"),
            Self::Inverted => f.write_str("a box is inverted"),
            Self::OutOfRange => f.write_str("a position is more than 2^28 blocks from the origin"),
            Self::TooManyCells => f.write_str("the query would visit too many cells, boxes or obstacles"),
            Self::InvalidTolerance => {
                f.write_str("the tolerance must be at least 0 and less than 0.5")
            }
            Self::NoSuchObstacle { index } => write!(
                f,
                "obstacle {index} has a move or is left out, but the world has no such obstacle; pass them all to `with_boxes` first"
            ),
            Self::TooManyLeftOut => f.write_str(
                "at most four obstacles can be left out; pass a shorter list to `with_boxes`",
            ),
            Self::UnknownState { state, cell } => {
                write!(f, "cell {cell:?} holds the unknown state id {state}")
            }
            Self::WrongMask { cell } => write!(
                f,
                "the mask of cell {cell:?} was made with another table or version; make it with the one that is queried"
            ),
            Self::StaleMask { cell } => write!(
                f,
                "the mask of cell {cell:?} is out of date; call its `set` whenever a state changes"
            ),
            Self::OutOfReach { cell } => write!(
                f,
                "the block of cell {cell:?} sticks out of the world's reach; give a reach that holds every shape, such as the module's `REACH`"
            ),
            Self::WrongTable => f.write_str(
                "the world is of another version or layer than the rule needs; see the rule's documentation",
            ),
            Self::NoDynamicStates => f.write_str(
                "the world has dynamic shapes, but its table has no dynamic states; make the table with `with_dynamic_states`",
            ),
            Self::NotLoaded { cell: cell @ [x, _, z] } => {
                write!(f, "cell {cell:?} is in chunk {:?}, which is not loaded", [x >> 4, z >> 4])
            }
            Self::MisplacedBlock { cell } => write!(
                f,
                "the block for cell {cell:?} was placed in another cell; return `shape.at(cell)`"
            ),
        }
    }
}

impl core::error::Error for QueryError {}
