//! The blocks that act on an entity which is in them.

use core::iter;

use blockshapes::__private::shared::CellSet;
use blockshapes::{Aabb, BlockSource, Placed, QueryError, World};

use crate::cells::{is_in_cell, whole_cells};
use crate::{EPSILON, Version};

/// A box that is no further than this into a cell has not entered it.
const SKIN: f64 = 1e-5_f32 as f64;
/// Before this version, only the end of a move counted.
const SWEEPS_SINCE: [u8; 3] = [1, 21, 2];
/// A move whose legs add up to no more than this is first looked at as a whole.
const SHORT_MOVE: f64 = 4.0;

/// A move, as Minecraft takes it: the box at its start, and then a leg along each axis.
#[derive(Clone, Copy)]
struct Route {
    start: Aabb,
    /// This says in which order the legs come, and `moved` says how long they are.
    wanted: [f64; 3],
    moved: [f64; 3],
    /// How far a box must be into a cell to be in it.
    skin: f64,
}

impl Route {
    #[inline]
    fn new(start: Aabb, wanted: [f64; 3], moved: [f64; 3]) -> Route {
        Route {
            start,
            wanted,
            moved,
            skin: SKIN,
        }
    }

    /// A route that stays where the move ends, and that takes in the whole of each cell there.
    fn of_the_end(start: Aabb, wanted: [f64; 3], moved: [f64; 3]) -> Route {
        let end = start.translate(moved);
        let is_sound = crate::ground::check(end, []).is_ok();
        Route {
            // A box that is not sound is left for the world to refuse.
            start: if is_sound {
                whole_cells(end.inflate(-EPSILON))
            } else {
                end
            },
            wanted,
            moved: [0.0; 3],
            skin: EPSILON,
        }
    }

    /// Where the box is when a leg begins, and the move that it then makes.
    #[inline]
    fn leg(&self, leg: usize) -> (Aabb, [f64; 3]) {
        let [x, y, z] = self.moved;
        let is_z_first = self.wanted[0].abs() < self.wanted[2].abs();
        let (before, delta) = match (leg, is_z_first) {
            (0, _) => ([0.0; 3], [0.0, y, 0.0]),
            (1, true) => ([0.0, y, 0.0], [0.0, 0.0, z]),
            (1, false) => ([0.0, y, 0.0], [x, 0.0, 0.0]),
            (_, true) => ([0.0, y, z], [x, 0.0, 0.0]),
            (_, false) => ([x, y, 0.0], [0.0, 0.0, z]),
        };
        (self.start.translate(before), delta)
    }

    #[inline]
    fn swept_on(&self, leg: usize) -> Aabb {
        let (body, delta) = self.leg(leg);
        body.expand_towards(delta)
    }

    /// Is the block's cell among those of `swept`, and does its shape reach into that box?
    #[inline]
    fn enters(&self, swept: Aabb, block: Placed<'_>) -> bool {
        is_in_cell(swept.inflate(-self.skin), block.cell())
            && (block.shape().is_cube() || block.overlaps(swept))
    }

    /// The first leg on which a block is entered, if it is not from the start.
    fn first_leg(&self, block: Placed<'_>) -> Option<usize> {
        (0..3)
            .find(|&leg| self.enters(self.swept_on(leg), block))
            .filter(|_| !self.enters(self.start, block))
    }

    /// The cells that are entered, for a box and a move of any size.
    fn search<'shapes, F: BlockSource<'shapes>>(
        self,
        world: &World<'_, F>,
    ) -> impl Iterator<Item = Result<[i32; 3], QueryError>> {
        let checked = crate::ground::check(self.start, self.wanted);
        // Most moves are short and enter nothing new, so one search around the whole move finds the blocks at
        // its start and tells which legs need a search of their own.
        let is_short = self.moved.iter().map(|part| part.abs()).sum::<f64>() <= SHORT_MOVE;
        let mut are_to_search = [!is_short; 3];
        let mut around = world.collisions(match is_short {
            true => self.start.expand_towards(self.moved),
            false => self.start,
        });
        let (mut leg, mut along) = (0, None);
        let mut next = move || -> Result<Option<[i32; 3]>, QueryError> {
            checked?;
            for block in &mut around {
                let block = block?;
                if self.enters(self.start, block) {
                    return Ok(Some(block.cell()));
                }
                if let Some(leg) = self.first_leg(block) {
                    are_to_search[leg] = true;
                }
            }
            while let Some(index) = are_to_search[leg..]
                .iter()
                .position(|&is_to_search| is_to_search)
            {
                leg += index;
                let (body, delta) = self.leg(leg);
                for block in along.get_or_insert_with(|| world.collisions_along(body, delta)) {
                    let block = block?;
                    if self.first_leg(block) == Some(leg) {
                        return Ok(Some(block.cell()));
                    }
                }
                (leg, along) = (leg + 1, None);
            }
            Ok(None)
        };
        let mut has_failed = false;
        iter::from_fn(move || {
            let item = if has_failed { None } else { next().transpose() };
            has_failed |= matches!(item, Some(Err(_)));
            item
        })
    }
}

/// The cells that a small box enters, where all that is near it is a cube, as water is. This is nearly every move.
struct Cubes {
    /// Those that are entered by the start of `leg`, and have not been given out yet.
    entered: CellSet,
    /// The others around the move.
    rest: CellSet,
    leg: usize,
}

impl Cubes {
    /// It is `None` if the route needs a [search](Route::search).
    #[inline(always)]
    fn along<'shapes>(
        route: &Route,
        world: &World<'_, impl BlockSource<'shapes>>,
    ) -> Option<Cubes> {
        let (size, mut is_thick, mut sum) = (route.start.size(), true, 0.0);
        for (axis, size) in size.into_iter().enumerate() {
            is_thick &= size > 2.0 * SKIN;
            sum += route.wanted[axis] + route.moved[axis];
        }
        // A sum is finite only if all its terms are.
        if !(is_thick & f64::is_finite(sum)) {
            return None;
        }
        let whole = route.start.expand_towards(route.moved).inflate(-route.skin);
        let mut are_all_cubes = true;
        let mut rest = CellSet::of_cubes(world, whole, |_| are_all_cubes = false)?;
        let entered = match rest.is_empty() {
            true => rest,
            false => rest.split_off(route.start.inflate(-route.skin)),
        };
        // A leg of at most one block enters all its new cells at the same moment, so they need no sorting.
        let is_in_order = rest.is_empty() || route.moved.iter().all(|part| part.abs() <= 1.0);
        (are_all_cubes && is_in_order).then_some(Cubes {
            entered,
            rest,
            leg: 0,
        })
    }

    #[inline(always)]
    fn next(&mut self, route: &Route) -> Option<[i32; 3]> {
        while self.entered.is_empty() && !self.rest.is_empty() && self.leg < 3 {
            self.entered = self
                .rest
                .split_off(route.swept_on(self.leg).inflate(-route.skin));
            self.leg += 1;
        }
        self.entered.next()
    }
}

/// Keeps code that rarely runs out of the caller's loop.
#[inline(never)]
fn out_of_line<R>(run: impl FnOnce() -> R) -> R {
    run()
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
        let route = match self.number >= SWEEPS_SINCE {
            true => Route::new(start, wanted, moved),
            false => Route::of_the_end(start, wanted, moved),
        };
        let mut cubes = Cubes::along(&route, world);
        let mut search = None;
        iter::from_fn(
            #[inline(always)]
            move || match &mut cubes {
                Some(cubes) => cubes.next(&route).map(Ok),
                None => out_of_line(|| search.get_or_insert_with(|| route.search(world)).next()),
            },
        )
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
