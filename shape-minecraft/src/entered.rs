//! The blocks that act on an entity which is in them.

use core::array::from_fn;
use core::iter;

use blockshapes::{Aabb, BlockSource, Placed, QueryError, World};

use crate::facts::Flag;
use crate::{EPSILON, Version};

/// A box that is no further than this into a cell has not entered it.
const SKIN: f64 = 1e-5_f32 as f64;
/// Before this version, only the end of a move counted.
const SWEEPS_SINCE: [u8; 3] = [1, 21, 2];
/// A move whose legs add up to no more than this is first looked at as a whole.
const SHORT_MOVE: f64 = 4.0;

/// A move, as Minecraft takes it: the box at its start, and then a leg along each axis.
struct Route {
    start: Aabb,
    legs: [[f64; 3]; 3],
    /// How far a box must be into a cell to be in it.
    skin: f64,
}

impl Route {
    #[inline]
    fn new(start: Aabb, wanted: [f64; 3], [x, y, z]: [f64; 3]) -> Route {
        let [along_x, along_y, along_z] = [[x, 0.0, 0.0], [0.0, y, 0.0], [0.0, 0.0, z]];
        Route {
            start,
            legs: match wanted[0].abs() < wanted[2].abs() {
                true => [along_y, along_z, along_x],
                false => [along_y, along_x, along_z],
            },
            skin: SKIN,
        }
    }

    /// A route that stays where the move ends, and that takes in the whole of each cell there.
    fn of_the_end(start: Aabb, moved: [f64; 3]) -> Route {
        let end = start.translate(moved);
        let is_sound = crate::ground::check(end, []).is_ok();
        Route {
            // A box that is not sound is left for the world to refuse.
            start: if is_sound {
                whole_cells(end.inflate(-EPSILON))
            } else {
                end
            },
            legs: [[0.0; 3]; 3],
            skin: EPSILON,
        }
    }

    fn start_of(&self, leg: usize) -> Aabb {
        self.legs[..leg]
            .iter()
            .fold(self.start, |body, &leg| body.translate(leg))
    }

    /// Is the block's cell among those of `swept`, and does its shape reach into that box?
    #[inline]
    fn enters(&self, swept: Aabb, block: Placed<'_>) -> bool {
        is_in_cell(swept.inflate(-self.skin), block.cell())
            && (block.shape().is_cube() || block.overlaps(swept))
    }

    /// The first leg on which a block is entered, if it is not from the start.
    fn first_leg(&self, block: Placed<'_>) -> Option<usize> {
        let is_entered_on =
            |leg: usize| self.enters(self.start_of(leg).expand_towards(self.legs[leg]), block);
        (0..3)
            .find(|&leg| is_entered_on(leg))
            .filter(|_| !self.enters(self.start, block))
    }
}

/// A box is in the cells from the floor of its low corner to the floor of its high one.
#[inline]
fn is_in_cell(aabb: Aabb, cell: [i32; 3]) -> bool {
    let is_level = |axis: usize| {
        (aabb.min[axis] < f64::from(cell[axis]) + 1.0) & (f64::from(cell[axis]) <= aabb.max[axis])
    };
    is_level(0) & is_level(1) & is_level(2)
}

/// The box around the cells that a box is in. A number that is huge or not finite stays so.
#[inline]
fn whole_cells(Aabb { min, max }: Aabb) -> Aabb {
    // `f64::floor` needs `std`. Adding this and taking it away again rounds to a whole number.
    const ROUNDER: f64 = (3_u64 << 51) as f64;
    let floor = |at: f64| {
        let nearest = at + ROUNDER - ROUNDER;
        nearest - f64::from(u8::from(nearest > at))
    };
    Aabb::new(
        from_fn(|axis| floor(min[axis])),
        from_fn(|axis| floor(max[axis]) + 1.0),
    )
}

impl Version {
    /// The cells of the blocks and fluids that act on an entity in one move, each once. `world` is of
    /// [`Version::effects`], with the default tolerance. The box was at `start`, was to move by `wanted`, and
    /// has `moved` as [`World::walk`] says.
    ///
    /// The cells that it starts in come first. Minecraft then takes the move one axis at a time, in the order
    /// in which it slid, and so do the rest of the cells. A box must be 1e-5 into a cell to enter it. 1.20.1
    /// has only the cells that the move ends in, whatever the shapes of their blocks.
    ///
    /// A fluid counts as filling its cell, so compare the entity with its [height](crate::Fluid::height). For a
    /// teleport or another move that is not made axis by axis, use [`World::collisions_along`]. No section is held
    /// between one item and the next.
    ///
    /// ```
    /// use blockshapes_minecraft::blockshapes::Aabb;
    /// use blockshapes_minecraft::v26_1::{Air, Cobweb, EFFECTS, VERSION};
    ///
    /// let world = EFFECTS.world(|cell| if cell == [0, 2, 0] { Cobweb.state() } else { Air.state() });
    /// let (player, fall) = (Aabb::from_feet([0.5, 3.5, 0.5], 0.6, 1.8), [0.0, -3.9, 0.0]);
    /// assert!(VERSION.entered(&world, player, fall, fall).eq([Ok([0, 2, 0])]));
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`World::collisions_along`], of each leg; and if `wanted` is not finite. An error is the last item.
    #[doc(alias = "checkInsideBlocks", alias = "entityInside")]
    #[inline]
    pub fn entered<'shapes>(
        &self,
        world: &World<'_, impl BlockSource<'shapes>>,
        start: Aabb,
        wanted: impl Into<[f64; 3]>,
        moved: impl Into<[f64; 3]>,
    ) -> impl Iterator<Item = Result<[i32; 3], QueryError>> {
        let (wanted, moved) = (wanted.into(), moved.into());
        let mut refusal = crate::ground::check(start, wanted).err();
        let sweeps = self.number >= SWEEPS_SINCE;
        let route = match sweeps {
            true => Route::new(start, wanted, moved),
            false => Route::of_the_end(start, moved),
        };
        // Most moves are short and enter nothing new, so one search around the whole move finds the blocks at
        // its start and tells which legs need a search of their own.
        let is_short = moved.iter().map(|part| part.abs()).sum::<f64>() <= SHORT_MOVE;
        let mut are_to_search = [sweeps && !is_short; 3];
        let mut around = world.collisions(match sweeps && is_short {
            true => start.expand_towards(moved),
            false => route.start,
        });
        let (mut leg, mut along) = (0, None);
        let mut next = move || -> Result<Option<[i32; 3]>, QueryError> {
            refusal.take().map_or(Ok(()), Err)?;
            for block in &mut around {
                let block = block?;
                if route.enters(route.start, block) {
                    return Ok(Some(block.cell()));
                }
                if let Some(leg) = route.first_leg(block) {
                    are_to_search[leg] = true;
                }
            }
            while let Some(index) = are_to_search[leg..]
                .iter()
                .position(|&is_to_search| is_to_search)
            {
                leg += index;
                let blocks = along.get_or_insert_with(|| {
                    world.collisions_along(route.start_of(leg), route.legs[leg])
                });
                for block in blocks {
                    let block = block?;
                    if route.first_leg(block) == Some(leg) {
                        return Ok(Some(block.cell()));
                    }
                }
                (leg, along) = (leg + 1, None);
            }
            Ok(None)
        };
        let mut has_failed = false;
        iter::from_fn(
            #[inline(always)]
            move || {
                let item = if has_failed { None } else { next().transpose() };
                has_failed |= matches!(item, Some(Err(_)));
                item
            },
        )
    }

    /// Is an entity of this width suffocating? `world` is of collision, for any entity. `state_at` is asked only
    /// where the head meets a block, and no section is held then.
    ///
    /// The head is a box around the eyes that is 0.8 times the width across, and 1e-6 high. It suffocates if it
    /// overlaps the [suffocation](Version::suffocation) shape of a cell that it is in. Minecraft does not ask
    /// this of an entity that is asleep or has no physics.
    ///
    /// ```
    /// use blockshapes_minecraft::v26_1::{COLLISION, Glass, Sand, VERSION};
    ///
    /// let is_in = |state: u32| VERSION.is_in_wall(&COLLISION.world(|_| state), |_| state, [0.5, 1.62, 0.5], 0.6);
    /// assert_eq!([Sand.state(), Glass.state()].map(is_in), [Ok(true), Ok(false)]);
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`World::collisions`], of the head, so also if the width is negative. If `state_at` gives a state
    /// that the version lacks.
    #[doc(alias = "isInWall", alias = "suffocates")]
    #[inline]
    pub fn is_in_wall<'shapes>(
        &self,
        world: &World<'_, impl BlockSource<'shapes>>,
        state_at: impl Fn([i32; 3]) -> u32,
        eyes: impl Into<[f64; 3]>,
        width: f32,
    ) -> Result<bool, QueryError> {
        let width = f64::from(0.8 * width);
        let head = Aabb::from_center(eyes, [width, 1e-6, width]);
        if width < 0.0 {
            return Err(QueryError::Inverted);
        }
        // The head is thinner than some worlds' tolerance, and its cells are not.
        let cells = whole_cells(head);
        match world.overlaps(cells)? {
            true => self.is_smothered(world.collisions(cells), state_at, head),
            false => Ok(false),
        }
    }

    #[inline(never)]
    fn is_smothered<'shapes>(
        &self,
        blocks: impl Iterator<Item = Result<Placed<'shapes>, QueryError>>,
        state_at: impl Fn([i32; 3]) -> u32,
        head: Aabb,
    ) -> Result<bool, QueryError> {
        for block in blocks {
            let block = block?;
            let cell = block.cell();
            if is_in_cell(head, cell)
                && block.overlaps(head)
                && self
                    .facts(self.known(state_at(cell), cell)?)
                    .is(Flag::Suffocates)
            {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

#[cfg(test)]
mod tests {
    extern crate std;

    use std::vec::Vec;

    use blockshapes::Aabb;

    use crate::{Version, v1_20_1, v1_21_8};

    #[test]
    fn before_sweeps_only_the_cells_at_the_end_count() {
        let entered = |version: &Version| {
            let state = |description: &str| version.collision().state(description).unwrap();
            let world = version.effects().world(|cell| match cell {
                [0, 3, 0] => state("cobweb"),
                // The feet end above its shape, and the side 1e-6 into the fire.
                [0, 0, 0] => state("tripwire[attached=true]"),
                [1, 1, 0] => state("fire"),
                _ => 0,
            });
            let (body, fall) = (
                Aabb::new([0.4, 4.5, 0.2], [1.000_001, 6.3, 0.8]),
                [0.0, -4.0, 0.0],
            );
            Vec::from_iter(version.entered(&world, body, fall, fall).flatten())
        };
        assert_eq!(entered(&v1_20_1::VERSION), [[0, 0, 0], [1, 1, 0]]);
        assert_eq!(entered(&v1_21_8::VERSION), [[0, 3, 0]]);
    }
}
