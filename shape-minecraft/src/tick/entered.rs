//! The blocks that act on an entity which is in them.

use core::iter;

use blockshapes::__private::shared::{CellRange, Neighbourhood, Part, Solids};
use blockshapes::{Aabb, BlockSource, Placed, QueryError, World};

use super::route::{Leg, Legs, Path, cells_around};
use super::short_move::{ShortMove, bit_of};
use super::sweep::{Rule, SKIN, Sweep};
use crate::Version;
use crate::checks::check;
use crate::tick::budget::Budget;
use crate::tick::columns::{Columns, holds};
use crate::version::Layer;

/// What a leg finds in a cell that it visits.
pub(crate) enum Found<T> {
    /// Nothing in the cell acts on an entity.
    Nothing,
    /// Something in the cell acts on entities, but this entity does not touch it on this leg.
    Missed,
    Entered(T),
}

impl<T> Found<T> {
    /// Do later legs pass the cell over?
    #[inline]
    fn settles_the_cell(&self, rule: Rule) -> bool {
        !matches!(self, Found::Missed) || rule == Rule::LeastCorner
    }
}

/// Where the rule gets its blocks.
pub(crate) trait Effects {
    /// What is reported for a cell that is entered.
    type Item;

    fn find(&self, cell: [i32; 3], sweep: &Sweep) -> Result<Found<Self::Item>, QueryError>;
}

/// The cells near some moves that may act, and have not been dealt with yet.
pub(crate) struct Pending {
    cells: Columns<u16>,
    /// How many columns have any.
    count: u32,
}

impl Pending {
    /// None of the cells is pending at first. `None` if the range is too large.
    #[inline]
    pub(crate) fn new(cells: CellRange) -> Option<Pending> {
        Columns::new(cells).map(|cells| Pending { cells, count: 0 })
    }

    /// Adds cells of one column. Bit 0 of `layers` is `lowest`, which must be in the range, as must the others.
    #[inline]
    pub(crate) fn add(&mut self, lowest: [i32; 3], layers: u16) {
        let (word, layer) = self.cells.get_mut(lowest);
        self.count += u32::from((*word == 0) & (layers != 0));
        *word |= layers << layer;
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.count == 0
    }

    #[inline]
    fn has(&self, cell: [i32; 3]) -> bool {
        let (word, layer) = self.cells.get(cell);
        word >> layer & 1 == 1
    }

    #[inline]
    fn remove(&mut self, cell: [i32; 3]) {
        let (word, layer) = self.cells.get_mut(cell);
        *word ^= 1 << layer;
        self.count -= u32::from(*word == 0);
    }
}

/// Gives each cell that some moves enter, once, in Minecraft's order.
///
/// Minecraft keeps a set of the cells that it has dealt with. Short moves keep the opposite set, as bits. Long ones have
/// no room for a set, and go over their earlier legs again for each cell that acts.
pub(crate) struct Entering<P, E> {
    effects: E,
    pending: Option<Pending>,
    rule: Rule,
    all_legs: Legs<P>,
    later_legs: Legs<P>,
    leg: Leg,
    /// How many legs have been begun, and how many of the present leg's visits.
    legs_begun: usize,
    visits_begun: usize,
    /// The cell that the present visit comes to next.
    next: Option<[i32; 3]>,
    budget: Budget,
}

impl<P: Iterator<Item = Path> + Clone, E: Effects> Entering<P, E> {
    /// `pending` must have every cell around the moves that acts.
    #[inline]
    pub(crate) fn new(
        version: &Version,
        legs: Legs<P>,
        effects: E,
        pending: Option<Pending>,
    ) -> Self {
        let rule = version.entering_rule();
        Entering {
            effects,
            pending,
            rule,
            all_legs: legs.clone(),
            later_legs: legs,
            leg: Leg::new(rule),
            legs_begun: 0,
            visits_begun: 0,
            next: None,
            budget: Budget::default(),
        }
    }

    /// Do not call this method again after an error.
    fn next(&mut self) -> Result<Option<E::Item>, QueryError> {
        while self
            .pending
            .as_ref()
            .is_none_or(|pending| !pending.is_empty())
        {
            let Some(cell) = self.next_cell()? else { break };
            if self
                .pending
                .as_ref()
                .is_some_and(|pending| !pending.has(cell))
            {
                continue;
            }
            let found = self.effects.find(cell, &self.leg.sweep)?;
            let is_new = match &mut self.pending {
                Some(pending) => {
                    if found.settles_the_cell(self.rule) {
                        pending.remove(cell);
                    }
                    true
                }
                None => matches!(found, Found::Entered(_)) && !self.was_dealt_with(cell)?,
            };
            if let (true, Found::Entered(item)) = (is_new, found) {
                return Ok(Some(item));
            }
        }
        Ok(None)
    }

    #[inline]
    fn next_cell(&mut self) -> Result<Option<[i32; 3]>, QueryError> {
        loop {
            if let Some(cell) = self.next {
                self.next = self.leg.visits[self.visits_begun - 1].after(cell);
                return Ok(Some(cell));
            }
            if let Some(visit) = self.leg.visits.get(self.visits_begun) {
                self.budget
                    .spend(visit.cells.count().saturating_mul(Budget::LOOKUP))?;
                (self.next, self.visits_begun) = (Some(visit.first_cell()), self.visits_begun + 1);
            } else if self.later_legs.next_into(&mut self.leg) {
                (self.legs_begun, self.visits_begun) = (self.legs_begun + 1, 0);
            } else {
                return Ok(None);
            }
        }
    }

    /// Has an earlier visit entered the cell? In some versions, an earlier visit need only have tested the cell.
    #[cold]
    fn was_dealt_with(&self, cell: [i32; 3]) -> Result<bool, QueryError> {
        if self.leg.has_visited(self.visits_begun - 1, cell) {
            return Ok(true);
        }
        let (mut legs, mut leg) = (self.all_legs.clone(), Leg::new(self.rule));
        for _ in 1..self.legs_begun {
            legs.next_into(&mut leg);
            self.budget
                .spend((1 + leg.visits.len() as u64) * Budget::LOOKUP)?;
            if leg.has_visited(usize::MAX, cell)
                && (self.rule == Rule::LeastCorner
                    || matches!(self.effects.find(cell, &leg.sweep)?, Found::Entered(_)))
            {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// The search for what the moves of a tick enter.
#[expect(clippy::large_enum_variant, reason = "no query allocates")]
pub(crate) enum Search<P, E> {
    Over,
    Short(ShortMove, E),
    Long(Entering<P, E>),
}

impl<P: Iterator<Item = Path> + Clone, E: Effects> Search<P, E> {
    #[inline]
    fn next(&mut self) -> Result<Option<E::Item>, QueryError> {
        match self {
            Search::Over => Ok(None),
            Search::Short(short, effects) => next_of_short_move(short, effects),
            Search::Long(entering) => entering.next(),
        }
    }
}

#[inline]
fn next_of_short_move<E: Effects>(
    short: &mut ShortMove,
    effects: &E,
) -> Result<Option<E::Item>, QueryError> {
    while let Some(cell) = short.next_cell() {
        let found = effects.find(cell, &short.sweep)?;
        if found.settles_the_cell(short.sweep.rule) {
            short.dismiss();
        }
        if let Found::Entered(item) = found {
            return Ok(Some(item));
        }
    }
    Ok(None)
}

/// The items of a search that is begun when the first is asked for. `begin` leaves the search over if there is nothing
/// to enter, which is so for most moves, and then costs nothing more.
#[inline]
pub(crate) fn lazily<P: Iterator<Item = Path> + Clone, E: Effects>(
    begin: impl FnOnce(&mut Search<P, E>) -> Result<(), QueryError>,
) -> impl Iterator<Item = Result<E::Item, QueryError>> {
    let (mut begin, mut search) = (Some(begin), Search::Over);
    iter::from_fn(move || {
        let begun = match begin.is_some() {
            true => begin.take().map_or(Ok(()), |begin| begin(&mut search)),
            false => Ok(()),
        };
        let item = begun.and_then(|()| search.next());
        if item.is_err() {
            search = Search::Over;
        }
        item.transpose()
    })
}

/// A world of effects, which knows only shapes.
struct Shapes<'a, 'boxes, F> {
    world: &'a World<'boxes, F>,
    /// Whether every cell that will be asked about is known to be a cube, as water is.
    has_only_cubes: bool,
    /// Pays for all the lookups together.
    budget: Budget,
}

impl<'shapes, F: BlockSource<'shapes>> Effects for Shapes<'_, '_, F> {
    type Item = [i32; 3];

    #[inline]
    fn find(&self, cell: [i32; 3], sweep: &Sweep) -> Result<Found<[i32; 3]>, QueryError> {
        match self.has_only_cubes {
            true => Ok(Found::Entered(cell)),
            false => self.look_up(cell, sweep),
        }
    }
}

impl<'shapes, F: BlockSource<'shapes>> Shapes<'_, '_, F> {
    #[inline(never)]
    fn look_up(&self, cell: [i32; 3], sweep: &Sweep) -> Result<Found<[i32; 3]>, QueryError> {
        let (mut found, region) = (Found::Nothing, Aabb::CELL.translate(cell.map(f64::from)));
        let near = Neighbourhood::of_world(self.world);
        near.for_each_part(region, |part| {
            if part.cell == cell && !matches!(found, Found::Entered(_)) {
                found = match part.is_cube() || sweep.touches_shape(iter::once(part.aabb())) {
                    true => Found::Entered(cell),
                    false => Found::Missed,
                };
            }
        })?;
        self.budget.spend(near.work_done()).map(|()| found)
    }

    /// Adds to `pending` each cell in its range that has a block. Returns false if some block is faulty.
    #[inline]
    fn survey(&mut self, pending: &mut Pending) -> bool {
        let (cells, mut has_others) = (pending.cells.cells, false);
        let whole = Aabb::new(cells.first.map(f64::from), cells.end.map(f64::from));
        let add = |part: &Part| {
            if holds(&cells, part.cell) {
                pending.add(part.cell, 1);
                has_others |= !part.is_cube();
            }
        };
        let is_sound = Neighbourhood::of_world(self.world)
            .for_each_part(whole, add)
            .is_ok();
        self.has_only_cubes = is_sound & !has_others;
        is_sound
    }
}

impl Version {
    /// The cells of the blocks and fluids that act on an entity in one move, each once, in Minecraft's order. `world`
    /// is of [`Version::effects`]. The box was at `start`, was to move by `wanted`, and has `moved` as [`World::walk`] says.
    ///
    /// The rules are those of [`Level::entered`](crate::Level::entered), but only the world's shapes are known. So
    /// a fluid counts as filling its cell, and powder snow as a cube. For a teleport or another move that is not made
    /// axis by axis, use [`World::collisions_along`]. No section is held between one item and the next.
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
    /// If the box is inverted, a number is not finite, or the move starts or ends beyond 2^28. If it visits an unknown
    /// state, or some 400,000 cells. If the world is of another version or layer. An error is the last item.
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
        lazily(move |search| {
            let near = Neighbourhood::of_world(world);
            self.check_label(near.label(), Layer::Effects)?;
            check(
                start,
                [
                    wanted[0], wanted[1], wanted[2], moved[0], moved[1], moved[2],
                ],
            )?;
            let path = Path {
                from: [0.0; 3],
                to: moved,
                wanted: Some(wanted),
            };
            let rule = self.entering_rule();
            if let Some(cells) = ShortMove::cells_of(start, &path, rule) {
                let (swept, mut others) = (start.expand_towards(moved).inflate(SKIN), 0);
                let meet = |block: Placed<'_>| {
                    let local = swept.translate(block.origin().map(|at| -at));
                    let may_act = rule == Rule::EndOnly || block.shape().overlaps(local);
                    others |= bit_of(block.cell(), cells.first) * u64::from(may_act);
                };
                if let Some(cubes) = near.own_blocks(cells, meet) {
                    if cubes | others != 0 {
                        let short = ShortMove::new(start, &path, rule, cells.first, cubes | others);
                        let has_only_cubes = others == 0;
                        *search = Search::Short(
                            short,
                            Shapes {
                                world,
                                has_only_cubes,
                                budget: Budget::default(),
                            },
                        );
                    }
                    return Ok(());
                }
            }
            self.begin_entering(world, &{ start }, &{ path }, search)
        })
    }

    #[inline(never)]
    fn begin_entering<'a, 'boxes, 'shapes, F: BlockSource<'shapes>>(
        &self,
        world: &'a World<'boxes, F>,
        start: &Aabb,
        path: &Path,
        search: &mut Search<iter::Once<Path>, Shapes<'a, 'boxes, F>>,
    ) -> Result<(), QueryError> {
        check(start.translate(path.to), [])?;
        let mut effects = Shapes {
            world,
            has_only_cubes: false,
            budget: Budget::default(),
        };
        let mut pending = Pending::new(cells_around(start.expand_towards(path.to)));
        pending.take_if(|pending| !effects.survey(pending));
        if pending.as_ref().is_none_or(|pending| !pending.is_empty()) {
            let legs = Legs::new(iter::once(*path), *start);
            *search = Search::Long(Entering::new(self, legs, effects, pending));
        }
        Ok(())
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
                // The feet end above the tripwire's shape, and the body's side ends 1e-6 into the fire.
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
