//! The blocks and fluids that an entity's moves enter.

use blockshapes::__private::shared::CellRange;
use blockshapes::{Aabb, QueryError, Shape};

use super::solids::Context;
use super::span::{ROUNDING, Span, fixed};
use super::survey::layers;
use super::{Chunks, Level};
use crate::checks::check_body;
use crate::facts::Quirk;
use crate::tick::entered::{Effects, Entering, Found, Pending, Search, lazily};
use crate::tick::route::{Legs, Path, cells_around, is_far_out};
use crate::tick::short_move::{ShortMove, bit_of};
use crate::tick::sweep::{Rule, SKIN, Sweep};
use crate::vector::{squared_length, sub};
use crate::{Body, Moved};

/// If a tick has more moves than this, the first ones count as one straight move.
const MOST_MOVES: usize = 100;

/// A cell that acts on an entity, from [`Level::entered`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Entered {
    /// The cell.
    pub cell: [i32; 3],
    /// The state of the cell.
    pub state: u32,
    /// Whether the entity has entered a block that does something, such as fire, a cobweb or a pressure plate.
    #[doc(alias = "entityInside")]
    pub in_block: bool,
    /// Whether the entity has touched the water or lava in the cell, at its real height.
    pub in_fluid: bool,
}

impl<C: Chunks> Level<'_, C> {
    /// The cells that act on a body in this tick, each once, in Minecraft's order. Ask after all of the tick's `moves`,
    /// which are in the order that they were made. With none, it looks where the body is. If the body is no longer where
    /// the last move ended, the way from there counts as one more move, in a straight line.
    ///
    /// | Version | A move enters |
    /// | --- | --- |
    /// | from 1.21.11 | the cells that the box is 1e-5 into at its start, and along each axis in turn. After about 14 cells it skips to its end. |
    /// | 1.21.8 | the cells at the end of each axis's leg, and those along the leg if that is a block long |
    /// | 1.20.1 | the cells at its end, whatever the shapes of their blocks |
    ///
    /// No section is held between one item and the next, so you may change blocks as you go.
    ///
    /// # Errors
    ///
    /// See [`Level`]. An error is the last item.
    #[doc(alias = "checkInsideBlocks", alias = "applyEffectsFromBlocks")]
    #[inline]
    pub fn entered<'a>(
        &'a self,
        body: &'a Body,
        moves: &'a [Moved],
    ) -> impl Iterator<Item = Result<Entered, QueryError>> {
        lazily(move |search| {
            check_body(body, [0.0; 3])?;
            if cfg!(debug_assertions) {
                self.check_masks(cells_along(body, moves))?;
            }
            if let Some(from) = start_of_simple_tick(body, moves) {
                // Nearly every tick is one move with no block nearby that acts on the body.
                let back = [0, 1, 2].map(|axis| from[axis] - body.position[axis]);
                let cells = Span::of(body, body.position)
                    .expand_towards(back)
                    .cells(fixed(SKIN) + 2 * ROUNDING);
                if !is_far_out(cells)
                    && self.survey(cells).acting() & layers(cells.first[1], cells.end[1]) == 0
                {
                    return Ok(());
                }
                if self.begin_short_move(body, moves.first(), search) {
                    return Ok(());
                }
            }
            self.begin_entering(
                body,
                paths(body, moves, self.version.entering_rule()),
                moves,
                search,
            );
            Ok(())
        })
    }

    /// Begins the search of a tick that had at most one move. Returns false if that is not short.
    #[inline(never)]
    fn begin_short_move<'a, P>(
        &'a self,
        body: &'a Body,
        moved: Option<&Moved>,
        search: &mut Search<P, LevelEffects<'a, C>>,
    ) -> bool {
        let (rule, own_box) = (self.version.entering_rule(), body.aabb_at([0.0; 3]));
        let path = moved.map_or(straight(body.position, body.position), Moved::path);
        let Some(cells) = ShortMove::cells_of(own_box, &path, rule) else {
            return false;
        };
        let mut acting = 0;
        let is_whole = self.for_each_acting_column(cells, |lowest, layers| {
            // A layer is four bits above the one below it.
            let spread = (u64::from(layers & 3 | (layers & 12) << 6) * 9) & 0x1111;
            acting |= spread * bit_of(lowest, cells.first);
        });
        if is_whole & (acting != 0) {
            let short = ShortMove::new(own_box, &path, rule, cells.first, acting);
            *search = Search::Short(short, LevelEffects { level: self, body });
        }
        is_whole
    }

    #[inline(never)]
    fn begin_entering<'a, P: Iterator<Item = Path> + Clone>(
        &'a self,
        body: &'a Body,
        paths: P,
        moves: &[Moved],
        search: &mut Search<P, LevelEffects<'a, C>>,
    ) {
        let cells = cells_along(body, moves);
        let mut pending = Pending::new(cells);
        pending.take_if(|pending| {
            !self.for_each_acting_column(cells, |lowest, layers| pending.add(lowest, layers))
        });
        let may_enter = match &pending {
            Some(pending) => !pending.is_empty(),
            None => self.survey(cells).acting() & layers(cells.first[1], cells.end[1]) != 0,
        };
        if may_enter {
            let legs = Legs::new(paths, body.aabb_at([0.0; 3]));
            let effects = LevelEffects { level: self, body };
            *search = Search::Long(Entering::new(self.version, legs, effects, pending));
        }
    }

    /// Visits the part that each section has of each column of `cells`: its lowest cell, and from there up a bit for each
    /// cell that acts. Returns false if the masks cannot all be read.
    #[inline]
    fn for_each_acting_column(
        &self,
        cells: CellRange,
        mut visit: impl FnMut([i32; 3], u16),
    ) -> bool {
        self.for_each_masks(cells, |masks, CellRange { first, end }| {
            let kept = u16::MAX >> (16 - (end[1] - first[1]));
            for z in first[2]..end[2] {
                for x in first[0]..end[0] {
                    let layers = masks.planes.column(x, z).acting() >> (first[1] & 15) & kept;
                    visit([x, first[1], z], layers);
                }
            }
        })
    }
}

#[inline]
fn straight(from: [f64; 3], to: [f64; 3]) -> Path {
    Path {
        from,
        to,
        wanted: None,
    }
}

/// Where a tick began, if it had at most one move, and the body is still where that ended.
#[inline]
fn start_of_simple_tick(body: &Body, moves: &[Moved]) -> Option<[f64; 3]> {
    match moves {
        [] => Some(body.position),
        [moved] => (moved.path().to == body.position).then_some(moved.from),
        _ => None,
    }
}

/// A range that has the cells of every visit.
#[inline(never)]
fn cells_along(body: &Body, moves: &[Moved]) -> CellRange {
    let ends = moves
        .iter()
        .map(Moved::path)
        .flat_map(|path| [path.from, path.to]);
    cells_around(ends.fold(body.aabb(), |swept, position| {
        swept.union(body.aabb_at(position))
    }))
}

/// The moves that Minecraft goes over. From 1.21.2 a move that was too small to make is not among them.
#[inline]
fn paths(body: &Body, moves: &[Moved], rule: Rule) -> impl Iterator<Item = Path> + Clone {
    let counted = moves
        .iter()
        .filter(move |moved| moved.is_made || rule == Rule::EndOnly)
        .map(Moved::path);
    let (mut later, mut first) = (counted.clone(), None);
    if moves.len() > MOST_MOVES && rule != Rule::EndOnly {
        let merged = counted.clone().count().saturating_sub(MOST_MOVES);
        first = later
            .by_ref()
            .take(merged + 1)
            .reduce(|earlier, next| straight(earlier.from, next.to));
    }
    let last = match counted.clone().next_back() {
        Some(Path { to, .. })
            if squared_length(sub(body.position, to)) <= f64::from(1e-5_f32 * 1e-5_f32) =>
        {
            None
        }
        last => Some(straight(
            last.map_or(body.position, |last| last.to),
            body.position,
        )),
    };
    first.into_iter().chain(later).chain(last)
}

/// A level's blocks and fluids, as they act on one body.
struct LevelEffects<'a, C> {
    level: &'a Level<'a, C>,
    body: &'a Body,
}

impl<C: Chunks> Effects for LevelEffects<'_, C> {
    type Item = Entered;

    #[inline]
    fn find(
        &self,
        cell @ [x, y, z]: [i32; 3],
        sweep: &Sweep,
    ) -> Result<Found<Entered>, QueryError> {
        let (version, state) = (self.level.version, self.level.known_state(cell)?);
        let facts = version.facts(state);
        let in_block = facts.has(Quirk::Effect) && self.touches_block(state, cell, sweep);
        let mut in_fluid = false;
        if let Some(fluid) = facts.fluid() {
            let up_to = |height: f64| {
                Aabb::new([0.0; 3], [1.0, height, 1.0]).translate(cell.map(f64::from))
            };
            // The cell above matters only to a body that misses the fluid's own height.
            in_fluid = sweep.touches(up_to(fluid.height(None)))
                || sweep.touches(up_to(
                    fluid.height(version.fluid(self.level.known_state([x, y + 1, z])?)),
                ));
        }
        Ok(
            match (
                in_block | in_fluid,
                facts.has(Quirk::Effect) | facts.fluid().is_some(),
            ) {
                (true, _) => Found::Entered(Entered {
                    cell,
                    state,
                    in_block,
                    in_fluid,
                }),
                (false, true) => Found::Missed,
                (false, false) => Found::Nothing,
            },
        )
    }
}

impl<C: Chunks> LevelEffects<'_, C> {
    /// The inside shape of powder snow is its collision shape for this body, if it has one.
    fn touches_block(&self, state: u32, cell: [i32; 3], sweep: &Sweep) -> bool {
        let version = self.level.version;
        let inside = match state == version.dynamic.powder_snow {
            true => Context::of(version, self.body)
                .shape_at(version, state, cell)
                .filter(|block| !block.shape().is_empty()),
            false => version.inside().get_at(state, cell),
        };
        let inside = inside.unwrap_or(Shape::cube().at(cell));
        inside.shape().is_cube() || sweep.touches_shape(inside.boxes())
    }
}
