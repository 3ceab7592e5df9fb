//! How deep an entity is in water and lava, and how their currents push it.

use blockshapes::__private::shared::CellRange;
use blockshapes::{Direction, Support};

use super::route::shrunk;
use crate::flow::Waters;
use crate::vector::{add, cell_of, length, scaled, squared_length};
use crate::{Body, FluidKind, Version};

/// A box that is no further than this into a fluid's cell is not in it.
const SKIN: f64 = 0.001;
/// A fluid that is shallower than this pushes less.
const SHALLOW: f64 = 0.4;
/// An entity that is slower than this along both x and z is at rest, to a current.
const SLOWEST: f64 = 0.003;
/// The least that a current adds to the velocity of an entity at rest.
const WEAKEST_PUSH: f64 = 1.5 * SLOWEST;
/// From this version, the body and the eyes are tested in one pass, in `f64`.
const ONE_PASS_SINCE: [u8; 3] = [26, 1, 0];
/// Before 1.21.2, the point that counted as the eyes was this far below them.
pub(crate) const EYE_DROP: f64 = 0.111_111_11_f32 as f64;

/// How an entity is in one fluid. It is part of [`Surroundings`](crate::Surroundings).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
#[doc(alias = "EntityFluidInteraction")]
pub struct Immersion {
    /// How far the highest surface in the entity's cells is above its feet, or 0. That may be more than the entity's
    /// height. Before 26.1 the value is 0.001 less.
    #[doc(alias = "getFluidHeight")]
    pub height: f64,
    /// Whether the entity's eyes are in the fluid.
    #[doc(alias = "isEyeInFluid")]
    pub covers_eyes: bool,
    /// The sum of the flows of the entity's cells, in which shallow cells count for less.
    /// [`Surroundings::push`](crate::Surroundings::push) makes a change of velocity from it.
    pub current: [f64; 3],
    /// How many of the entity's cells have the fluid up to its feet or higher. The entity is in the fluid if this is not 0.
    #[doc(alias = "isInWater", alias = "isInLava")]
    pub cells: u32,
}

impl Version {
    /// How a body is in water, and how it is in lava. Unless `is_thorough`, the result says only whether the body is in water.
    #[inline]
    pub(crate) fn immersions(
        &self,
        body: &Body,
        waters: &impl Waters,
        is_thorough: bool,
    ) -> [Immersion; 2] {
        let (is_one_pass, mut both) = (self.is_since(ONE_PASS_SINCE), [Immersion::default(); 2]);
        let (mut wet, eyes) = (shrunk(body.aabb(), SKIN), body.eyes());
        if let (true, Some(top)) = (is_one_pass, body.boat_top) {
            if top >= wet.max[1] {
                return both;
            }
            wet.min[1] = wet.min[1].max(top);
        }
        let bottom = if is_one_pass {
            body.position[1]
        } else {
            wet.min[1]
        };
        let (cells, [eyes_x, _, eyes_z]) = (CellRange::intersecting(wet), cell_of(eyes));
        for x in cells.first[0]..cells.end[0] {
            for y in cells.first[1]..cells.end[1] {
                for z in cells.first[2]..cells.end[2] {
                    let Some(fluid) = waters.fluid_at([x, y, z]) else {
                        continue;
                    };
                    let top = self.surface(y, fluid.height(waters.fluid_at([x, y + 1, z])));
                    if top < wet.min[1] {
                        continue;
                    }
                    let immersion = &mut both[usize::from(fluid.kind == FluidKind::Lava)];
                    immersion.cells += 1;
                    immersion.height = if top - bottom > immersion.height {
                        top - bottom
                    } else {
                        immersion.height
                    };
                    if !is_thorough
                        && fluid.kind == FluidKind::Water
                        && (is_one_pass || body.boat_top.is_none())
                    {
                        return both;
                    }
                    if is_thorough && !waters.is_surely_still([x, y, z]) {
                        let weight = if immersion.height < SHALLOW {
                            immersion.height
                        } else {
                            1.0
                        };
                        let flow = self.flow_of(fluid, [x, y, z], waters);
                        immersion.current = add(immersion.current, scaled(flow, weight));
                    }
                    if is_one_pass & (x == eyes_x) & (z == eyes_z) & (f64::from(y) <= eyes[1]) {
                        immersion.covers_eyes |= eyes[1] <= top
                            || fluid.is_source
                                && eyes[1] <= f64::from(y + 1)
                                && self.is_lid(waters, [x, y + 1, z]);
                    }
                }
            }
        }
        if !is_one_pass {
            self.finish_older_immersions(body, waters, &mut both);
        }
        both
    }

    /// Before 26.1 the eyes were tested apart from the box, and a boat kept all water off its rider.
    fn finish_older_immersions(
        &self,
        body: &Body,
        waters: &impl Waters,
        both: &mut [Immersion; 2],
    ) {
        let mut eyes = body.eyes();
        eyes[1] -= if self.is_since([1, 21, 2]) {
            0.0
        } else {
            EYE_DROP
        };
        if body.boat_top.is_some() {
            both[0] = Immersion::default();
        }
        let cell @ [x, y, z] = cell_of(eyes);
        if let Some(fluid) = waters.fluid_at(cell)
            && body.boat_top.is_none_or(|top| top < eyes[1])
        {
            let top = self.surface(y, fluid.height(waters.fluid_at([x, y + 1, z])));
            both[usize::from(fluid.kind == FluidKind::Lava)].covers_eyes = eyes[1] < top;
        }
    }

    /// Where the surface of a fluid of this height is, in the layer `y`.
    #[inline]
    fn surface(&self, y: i32, height: f64) -> f64 {
        match self.is_since(ONE_PASS_SINCE) {
            true => f64::from(y) + height,
            false => f64::from(y as f32 + height as f32),
        }
    }

    /// From 26.3, eyes find no air between a source and a full face right above it.
    fn is_lid(&self, waters: &impl Waters, cell: [i32; 3]) -> bool {
        self.is_since([26, 3, 0])
            && (self.support.get(waters.state_at(cell)))
                .is_some_and(|shape| shape.face(Direction::Down).supports(Support::Full))
    }

    /// What the current of one fluid adds to an entity's velocity.
    pub(crate) fn push_of(
        &self,
        immersion: &Immersion,
        strength: f64,
        is_player: bool,
        velocity: [f64; 3],
    ) -> [f64; 3] {
        let (is_one_pass, squared) = (
            self.is_since(ONE_PASS_SINCE),
            squared_length(immersion.current),
        );
        if immersion.cells == 0 || squared == 0.0 || is_one_pass && squared < f64::from(1e-5_f32) {
            return [0.0; 3];
        }
        let mean = scaled(immersion.current, 1.0 / f64::from(immersion.cells));
        let direction = match (is_player, is_one_pass) {
            (true, _) => mean,
            (false, true) => self.normalised(immersion.current),
            (false, false) => self.normalised(mean),
        };
        let push = scaled(direction, strength);
        match velocity[0].abs() < SLOWEST
            && velocity[2].abs() < SLOWEST
            && length(push) < WEAKEST_PUSH
        {
            true => scaled(self.normalised(push), WEAKEST_PUSH),
            false => push,
        }
    }
}
