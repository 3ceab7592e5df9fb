//! Rotating and mirroring a state, as a structure does when it is placed.

use blockshapes::Axis;

use crate::Version;
use crate::facts::Quirk;

/// Clockwise, seen from above.
const SIDES: [&str; 4] = ["north", "east", "south", "west"];
const ROTATIONS: [&str; 16] = [
    "0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13", "14", "15",
];
/// The values that have a side in their names: the shapes of rails, and orientations.
#[rustfmt::skip]
const COMPOUNDS: [&str; 22] = [
    "north_south", "east_west", "south_east", "south_west", "north_west", "north_east",
    "ascending_north", "ascending_east", "ascending_south", "ascending_west",
    "down_north", "down_east", "down_south", "down_west", "up_north", "up_east", "up_south", "up_west",
    "north_up", "east_up", "south_up", "west_up",
];

/// A symmetry of the square: perhaps a swap of east and west, and then some quarter turns.
#[derive(Clone, Copy)]
struct Turn {
    is_mirrored: bool,
    quarters: usize,
}

impl Turn {
    /// Applies the symmetry to a bearing, where `steps` make a full circle and 0 is north or south.
    fn bearing(self, bearing: usize, steps: usize) -> usize {
        let mirrored = if self.is_mirrored {
            steps - bearing
        } else {
            bearing
        };
        (mirrored + self.quarters * steps / 4) % steps
    }

    /// Any word that is not in the circle stays.
    fn around(self, circle: &[&'static str], word: &'static str) -> &'static str {
        let bearing = circle.iter().position(|&own| own == word);
        bearing.map_or(word, |bearing| circle[self.bearing(bearing, circle.len())])
    }

    fn compound(self, value: &'static str) -> Option<&'static str> {
        let (first, second) = value.split_once('_')?;
        let [first, second] = [first, second].map(|word| self.around(&SIDES, word));
        let find = |words: (&str, &str)| {
            COMPOUNDS
                .into_iter()
                .find(|own| own.split_once('_') == Some(words))
        };
        find((first, second)).or_else(|| find((second, first)))
    }

    /// What a property and its value become.
    fn pair(self, name: &'static str, value: &'static str) -> (&'static str, &'static str) {
        let is_across = self.quarters % 2 == 1;
        let value = match (name, value) {
            ("facing", _) => self.around(&SIDES, value),
            ("rotation", _) => self.around(&ROTATIONS, value),
            ("axis", "x") if is_across => "z",
            ("axis", "z") if is_across => "x",
            ("hinge", "left") if self.is_mirrored => "right",
            ("hinge", "right") if self.is_mirrored => "left",
            ("shape", "outer_left") if self.is_mirrored => "outer_right",
            ("shape", "outer_right") if self.is_mirrored => "outer_left",
            // Minecraft leaves the inner corners of stairs as they are when it swaps east and west.
            ("shape", "inner_left") if self.is_mirrored && self.quarters == 2 => "inner_right",
            ("shape", "inner_right") if self.is_mirrored && self.quarters == 2 => "inner_left",
            ("shape" | "orientation", _) => self.compound(value).unwrap_or(value),
            _ => value,
        };
        (self.around(&SIDES, name), value)
    }
}

impl Version {
    /// A state turned about the y axis. One quarter takes north to east, and any number will do.
    ///
    /// As in Minecraft, fire and chorus plants do not turn. In 1.20.1 nor do bells, beehives, bee nests and decorated
    /// pots, and a half turn swaps the axis of a straight, flat rail.
    ///
    /// A turn goes by the names of properties, and takes up to hundreds of nanoseconds. To place a structure, turn its
    /// palette and not each of its blocks.
    ///
    /// ```
    /// use blockshapes_minecraft::v26_1::{COLLISION, VERSION};
    ///
    /// let turned = VERSION.rotate(COLLISION.state("rail[shape=north_east]")?, -1);
    /// assert_eq!(COLLISION.property(turned, "shape"), Some("north_west"));
    /// # Ok::<(), blockshapes_minecraft::blockshapes::StateError>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If the version has no such state.
    #[must_use]
    #[track_caller]
    pub fn rotate(&self, state: u32, clockwise_quarters: i32) -> u32 {
        if self
            .facts(self.expect_known(state))
            .has(Quirk::NeverRotated)
        {
            return state;
        }
        let quarters = match clockwise_quarters.rem_euclid(4) {
            2 if self.facts(state).has(Quirk::HalfTurnIsAQuarter) => 1,
            quarters => quarters as usize,
        };
        self.turn(
            state,
            Turn {
                is_mirrored: false,
                quarters,
            },
        )
    }

    /// A state mirrored. `Axis::X` swaps east and west, and is Minecraft's `FRONT_BACK`; `Axis::Z` swaps north
    /// and south, and is `LEFT_RIGHT`. `Axis::Y` changes nothing.
    ///
    /// The answer is Minecraft's, which is not always the mirror image. Stairs that do not face along `flip`
    /// stay as they are, and `Axis::X` leaves an inner corner on its side. Chests and shelves keep their left
    /// and right. Anvils do not change, and nor do the blocks that [`rotate`](Version::rotate) leaves alone. It
    /// is as slow as `rotate`, so mirror a structure's palette and not its blocks.
    ///
    /// # Panics
    ///
    /// If the version has no such state.
    #[must_use]
    #[track_caller]
    pub fn mirror(&self, state: u32, flip: Axis) -> u32 {
        let facts = self.facts(self.expect_known(state));
        let quarters = match flip {
            Axis::X => 0,
            Axis::Y => return state,
            Axis::Z => 2,
        };
        let turn = Turn {
            is_mirrored: true,
            quarters,
        };
        let faces_across = || {
            let facing = self.collision().property(state, "facing");
            facing.is_some_and(|facing| turn.around(&SIDES, facing) == facing)
        };
        if facts.has(Quirk::NeverMirrored) || facts.has(Quirk::Stairs) && faces_across() {
            return state;
        }
        self.turn(state, turn)
    }

    fn turn(&self, state: u32, turn: Turn) -> u32 {
        let table = self.collision();
        table
            .properties(state)
            .fold(state, |turned, old| match turn.pair(old.0, old.1) {
                new if new == old => turned,
                (name, value) => table.with(turned, name, value).unwrap_or(turned),
            })
    }
}
