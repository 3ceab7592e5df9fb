//! What an entity is in, before it moves.

use blockshapes::__private::shared::CellRange;
use blockshapes::QueryError;

use super::span::{self, ROUNDING, Span, fixed};
use super::survey::layers;
use super::waters::{Copied, LookedUp};
use super::{Chunks, Level};
use crate::checks::check_body;
use crate::facts::Quirk;
use crate::flow::Waters;
use crate::tick::budget::Budget;
use crate::tick::columns::{Columns, grown};
use crate::tick::immersion::EYE_DROP;
use crate::tick::suffocation::head;
use crate::vector::{add, cell_of};
use crate::{Body, Immersion, Version};

/// What a current of each fluid adds to an entity's velocity in a tick.
const WATER_STRENGTH: f64 = 0.014;
const LAVA_STRENGTH: f64 = 0.002_333_333_333_333_333_5;
const FAST_LAVA_STRENGTH: f64 = 0.007;
/// The most states that one cell of a fluid needs: its own, the one above, and three on each side.
const LOOKUPS_FOR_A_FLOW: u64 = 14;

/// What an entity is in, from [`Level::surroundings`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Surroundings {
    /// How the body is immersed in water. The water of a waterlogged block counts.
    pub water: Immersion,
    /// How the body is immersed in lava.
    pub lava: Immersion,
    /// Whether the body's feet are in the cell of a ladder, a vine or scaffolding; or of an open trapdoor over a ladder that
    /// faces the same way.
    #[doc(alias = "onClimbable")]
    pub is_climbing: bool,
    /// Whether the body's head is in a block that suffocates. Minecraft does not hurt an entity that is asleep or has no physics.
    #[doc(alias = "isInWall")]
    pub is_in_wall: bool,
    version: &'static Version,
}

impl Surroundings {
    /// What the currents add to the velocity of `body`. Lava is fast in the Nether. A player in flight is not pushed;
    /// nor are fish and a few other mobs, so do not ask for those.
    #[doc(alias = "updateFluidHeightAndDoFluidPushing")]
    #[inline]
    #[must_use]
    pub fn push(
        &self,
        body: &Body,
        velocity: impl Into<[f64; 3]>,
        has_fast_lava: bool,
    ) -> [f64; 3] {
        if body.is_flying | (self.water.cells | self.lava.cells == 0) {
            return [0.0; 3];
        }
        let velocity = velocity.into();
        let of_water = self
            .version
            .push_of(&self.water, WATER_STRENGTH, body.is_player, velocity);
        let strength = if has_fast_lava {
            FAST_LAVA_STRENGTH
        } else {
            LAVA_STRENGTH
        };
        add(
            of_water,
            self.version.push_of(
                &self.lava,
                strength,
                body.is_player,
                add(velocity, of_water),
            ),
        )
    }
}

impl<C: Chunks> Level<'_, C> {
    /// The fluids that a body is in, and whether it is climbing or suffocating. Ask before the move, as Minecraft does.
    ///
    /// # Errors
    ///
    /// See [`Level`]. In a fluid, it also needs the cells beside the body's own.
    #[doc(alias = "updateFluidInteraction")]
    #[inline]
    pub fn surroundings(&self, body: &Body) -> Result<Surroundings, QueryError> {
        check_body(body, [0.0; 3])?;
        let mut span = Span::of(body, body.position);
        let eyes = span.min[1] + fixed(body.eye_height.into());
        span.max[1] = span.max[1].max(eyes);
        let mut cells = span.cells(ROUNDING);
        // The floor under a standing body is left out.
        cells.first[1] = CellRange::floor(body.position[1])
            .min(span::cell_of(eyes - fixed(EYE_DROP) - ROUNDING));
        self.check_masks(cells)?;
        let survey = self.survey(cells);
        let mut surroundings = Surroundings {
            water: Immersion::default(),
            lava: Immersion::default(),
            is_climbing: false,
            is_in_wall: false,
            version: self.version,
        };
        let of_head = layers(
            span::cell_of(eyes - ROUNDING),
            span::cell_of(eyes + ROUNDING) + 1,
        );
        let mut may_smother = (survey.plain() | survey.lookups()) & of_head != 0;
        if survey.acting() & layers(cells.first[1], cells.end[1]) != 0 {
            may_smother &=
                self.find_fluids_and_ladder(body, &{ cells }, of_head, &mut surroundings)?;
        }
        if may_smother {
            let head = head(body.eyes(), body.width);
            surroundings.is_in_wall = self
                .version
                .is_smothered(head, |cell| self.known_state(cell).map(Some))?;
        }
        Ok(surroundings)
    }

    /// Fills in the fluids that a body is in, and whether it climbs. `cells` hold the body and its eyes. Returns false if
    /// those cells turn out to have no collision in the layers `of_head`. A survey cannot tell that where there is water.
    #[inline(never)]
    fn find_fluids_and_ladder(
        &self,
        body: &Body,
        cells: &CellRange,
        of_head: u16,
        found: &mut Surroundings,
    ) -> Result<bool, QueryError> {
        Budget::default().spend(
            cells
                .count()
                .saturating_mul(LOOKUPS_FOR_A_FLOW * Budget::LOOKUP),
        )?;
        let (rest, feet) = (LookedUp::new(self), cell_of(body.position));
        let mut copied = Columns::new(grown(*cells, [1; 3], [1; 3])).map(|planes| Copied {
            rest: &rest,
            planes,
        });
        let (mut may_climb, mut solid_layers) = (true, u16::MAX);
        match copied
            .as_mut()
            .and_then(|copied| copied.fill().then_some(&*copied))
        {
            Some(copied) => {
                [found.water, found.lava] = self.version.immersions(body, copied, true);
                (may_climb, solid_layers) = (copied.is_unusual(feet), copied.solid_layers(*cells));
            }
            None => [found.water, found.lava] = self.version.immersions(body, &rest, true),
        }
        if may_climb {
            let state = rest.state_at(feet);
            found.is_climbing = self.version.facts(state).has(Quirk::Climbable)
                && self.can_climb(body, state, feet, &rest);
        }
        rest.checked(solid_layers & of_head != 0)
    }

    /// Can this body climb the state in the cell of its feet? The state must be one that some entities can climb.
    #[cold]
    fn can_climb(
        &self,
        body: &Body,
        state: u32,
        [x, y, z]: [i32; 3],
        nearby: &impl Waters,
    ) -> bool {
        let table = self.version.collision();
        match table.block_name(state).unwrap_or_default() {
            "ladder" | "scaffolding" => true,
            name if name.ends_with("_trapdoor") => {
                let below = nearby.state_at([x, y - 1, z]);
                table.block_name(below) == Some("ladder")
                    && table.property(below, "facing") == table.property(state, "facing")
            }
            _ => !body.is_gliding,
        }
    }

    /// Is a body in water? Its box must have been checked.
    #[inline(never)]
    pub(super) fn is_in_water(&self, body: &Body) -> Result<bool, QueryError> {
        Budget::default().spend(
            CellRange::holding(body.aabb())
                .count()
                .saturating_mul(2 * Budget::LOOKUP),
        )?;
        let cells = LookedUp::new(self);
        let [water, _] = self.version.immersions(body, &cells, false);
        cells.checked(water.cells > 0)
    }
}
