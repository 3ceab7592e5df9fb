//! The rest of a tick, as a server with a careful box list would write it. It fills a table for itself at start-up.

use std::array::from_fn;

use blockshapes::{Direction, Section};
use blockshapes_minecraft::FluidKind;
use blockshapes_minecraft::v26_1::{COLLISION, EFFECTS, SUFFOCATION, SUPPORT, VERSION};
use blockshapes_peers::common_forms::corners;
use blockshapes_peers::list::{Box6, boxes_meet};

use crate::level::{is_climbable, local};
use crate::list::{BITS, CELL, EPS, FUSED, ListWorld, any_cell, cells, moved, swept};
use crate::list_walk::floor;

const SKIN: f64 = 1e-5_f32 as f64;

/// What a tick needs to know of a state.
#[derive(Clone, Copy)]
pub struct Entry {
    is_raised: bool,
    is_fence: bool,
    pub is_climbable: bool,
    pub blocks_motion: bool,
    /// The amount of the state's fluid, or 0.
    pub amount: u8,
    pub is_lava: bool,
    pub is_falling: bool,
    /// A bit for each side on which the state is a wall to a falling fluid.
    pub walls: u8,
    /// In pixels.
    suffocation_height: u8,
    /// An index into [`Registry::effects`]: 0 for none, and 1 for a cube.
    effect: u8,
}

pub struct Registry {
    pub entries: Vec<Entry>,
    effects: Vec<Vec<Box6>>,
}

impl Registry {
    pub fn new() -> Registry {
        let mut effects = vec![Vec::new(), vec![CELL]];
        let entry = |state: u32| {
            let name = COLLISION.block_name(state).unwrap_or_default();
            let boxes: Vec<Box6> = EFFECTS.shape(state).boxes().map(corners).collect();
            if !effects.contains(&boxes) {
                effects.push(boxes.clone());
            }
            let top = SUFFOCATION
                .shape(state)
                .bounds()
                .map_or(0.0, |bounds| bounds.max[1]);
            let fluid = VERSION.fluid(state);
            let is_wall = |side: Direction| {
                SUPPORT.shape(state).face(side).is_full() && !matches!(name, "ice" | "frosted_ice")
            };
            Entry {
                is_fence: name.ends_with("_fence"),
                is_climbable: is_climbable(state),
                blocks_motion: VERSION.blocks_motion(state),
                amount: fluid.map_or(0, |fluid| fluid.amount),
                is_lava: fluid.is_some_and(|fluid| fluid.kind == FluidKind::Lava),
                is_falling: fluid.is_some_and(|fluid| fluid.is_falling),
                walls: Direction::ALL
                    .into_iter()
                    .map(|side| u8::from(is_wall(side)) << side as u8)
                    .sum(),
                is_raised: name.ends_with("_wall") || name.ends_with("_fence_gate"),
                suffocation_height: (16.0 * top) as u8,
                effect: effects
                    .iter()
                    .position(|known| *known == boxes)
                    .unwrap_or(0) as u8,
            }
        };
        let entries = (0..COLLISION.len() as u32).map(entry).collect();
        Registry { entries, effects }
    }
}

#[inline(always)]
fn feet(e: &Box6) -> [f64; 3] {
    [(e[0] + e[3]) / 2.0, e[1], (e[2] + e[5]) / 2.0]
}

/// Keeps the block whose centre is nearest to the feet.
#[inline(always)]
fn offer(nearest: &mut Option<(f64, [f64; 3])>, corner @ [x, y, z]: [f64; 3], feet: [f64; 3]) {
    let [dx, dy, dz] = from_fn(|axis| corner[axis] + 0.5 - feet[axis]);
    let distance = dx * dx + dy * dy + dz * dz;
    if nearest.is_none_or(|(least, [a, b, c])| {
        distance < least || distance == least && [y, z, x] > [b, c, a]
    }) {
        *nearest = Some((distance, corner));
    }
}

impl<const KNOWS: u8, const LOCKS: bool> ListWorld<'_, KNOWS, LOCKS> {
    /// For an entity that is on the ground. One look settles a move that stays over one block.
    pub fn sneak(&self, e: Box6, [mut dx, dy, mut dz]: [f64; 3], step: f64) -> [f64; 3] {
        if dy > 0.0 || [dx, dz] == [0.0; 2] {
            return [dx, dy, dz];
        }
        let strip = [e[0], e[1] - step - EPS, e[2], e[3], e[1], e[5]];
        let shared = [
            e[0] + dx.max(0.0),
            strip[1],
            e[2] + dz.max(0.0),
            e[3] + dx.min(0.0),
            e[1],
            e[5] + dz.min(0.0),
        ];
        if shared[0] < shared[3] && shared[2] < shared[5] && self.overlaps(shared) {
            return [dx, dy, dz];
        }
        let can_fall = |dx: f64, dz: f64| !self.overlaps(moved(&strip, [dx, 0.0, dz]));
        let less = |part: f64| {
            if part.abs() <= 0.05 {
                0.0
            } else {
                part - 0.05_f64.copysign(part)
            }
        };
        while dx != 0.0 && can_fall(dx, 0.0) {
            dx = less(dx);
        }
        while dz != 0.0 && can_fall(0.0, dz) {
            dz = less(dz);
        }
        while dx != 0.0 && dz != 0.0 && can_fall(dx, dz) {
            [dx, dz] = [less(dx), less(dz)];
        }
        [dx, dy, dz]
    }

    /// With `has_walked` and [`FUSED`], the search looks first among the boxes that the walk has gathered.
    #[inline(always)]
    pub fn supporting(&self, e: Box6, [dx, _, dz]: [f64; 3], has_walked: bool) -> Option<[i32; 3]> {
        let sole = [e[0], e[1] - 1e-6, e[2], e[3], e[1], e[5]];
        let mut nearest = None;
        if KNOWS >= FUSED && has_walked {
            for (b, &corner) in self.gathered.iter().zip(&self.corners) {
                if boxes_meet(b, &sole) {
                    offer(&mut nearest, corner, feet(&e));
                }
            }
        }
        for back in [[0.0; 3], [-dx, 0.0, -dz]] {
            if nearest.is_none() {
                self.for_each_meeting(&moved(&sole, back), |corner| {
                    offer(&mut nearest, corner, feet(&e))
                });
            }
        }
        nearest.map(|(_, corner)| corner.map(|at| at as i32))
    }

    /// The state that friction comes from.
    #[inline(always)]
    pub fn friction(&self, registry: &Registry, e: &Box6, supporting: Option<[i32; 3]>) -> u32 {
        let [x, y, z] = feet(e);
        let below = floor(y - f64::from(0.500_001_f32));
        let Some(cell) = supporting else {
            return self.level.state::<LOCKS>([floor(x), below, floor(z)]);
        };
        let state = self.level.state::<LOCKS>(cell);
        match cell[1] == below || registry.entries[state as usize].is_raised {
            true => state,
            false => self.level.state::<LOCKS>([cell[0], below, cell[2]]),
        }
    }

    /// The sum of the states that friction comes from, that the entity lands on, and that supports it.
    #[inline(always)]
    pub fn underfoot(
        &self,
        registry: &Registry,
        [x, y, z]: [f64; 3],
        supporting: Option<[i32; 3]>,
    ) -> u32 {
        let [friction, landing] = [0.500_001_f32, 0.2].map(|depth| floor(y - f64::from(depth)));
        let [x, own, z] = supporting.unwrap_or([floor(x), landing, floor(z)]);
        let state = self.level.state::<LOCKS>([x, own, z]);
        let entry = registry.entries[state as usize];
        let is_raised = supporting.is_some() && entry.is_raised;
        let at = |y: i32| {
            if y == own || is_raised {
                state
            } else {
                self.level.state::<LOCKS>([x, y, z])
            }
        };
        let landed_on = if entry.is_fence { state } else { at(landing) };
        let slides_on = if friction == landing && !entry.is_fence {
            landed_on
        } else {
            at(friction)
        };
        slides_on + landed_on + if supporting.is_some() { state } else { 0 }
    }

    /// Visits the cells between `ends` in each section that they are in.
    #[inline(always)]
    pub fn for_each_section(
        &self,
        [xs, ys, zs]: [[i32; 2]; 3],
        mut visit: impl FnMut(&crate::level::Paletted, [i32; 3]),
    ) {
        for y in ys[0] >> 4..(ys[1] >> 4) + 1 {
            for z in zs[0] >> 4..(zs[1] >> 4) + 1 {
                for x in xs[0] >> 4..(xs[1] >> 4) + 1 {
                    self.level
                        .read::<LOCKS, _>([x, y, z], |section| visit(section, [x, y, z]));
                }
            }
        }
    }

    /// Fills `found` with the cells that are entered, each with its leg. It looks at the whole move once, and
    /// skips the sections that have no effects. With `HEIGHTS`, a fluid does not fill its cell.
    #[inline(always)]
    pub fn entered<const HEIGHTS: bool>(
        &self,
        registry: &Registry,
        e: Box6,
        wanted: [f64; 3],
        delta @ [dx, dy, dz]: [f64; 3],
        found: &mut Vec<(usize, [i32; 3])>,
    ) {
        found.clear();
        // This list allocates only for a body that is in the top of a fluid's cell, which is rare.
        let mut above_the_surface = Vec::new();
        let ends = cells(&swept(&e, delta, -SKIN), &CELL);
        self.for_each_section(ends, |section, position| {
            if !section.has_effects {
                return;
            }
            let row = (KNOWS >= BITS).then_some(|cell| section.effects_row(cell));
            any_cell(position, ends, row, |cell| {
                let Entry { effect, amount, .. } =
                    registry.entries[section.state(local(cell)) as usize];
                if effect != 0 {
                    let (corner, mut body) = (cell.map(f64::from), e);
                    let [x, z] = [[dx, 0.0, 0.0], [0.0, 0.0, dz]];
                    let [first, second] = if wanted[0].abs() < wanted[2].abs() {
                        [z, x]
                    } else {
                        [x, z]
                    };
                    let is_entered = |leg: [f64; 3]| {
                        let (path, shrunk) = (swept(&body, leg, -SKIN), swept(&body, leg, -EPS));
                        body = moved(&body, leg);
                        let mut boxes = registry.effects[usize::from(effect)].iter();
                        boxes_meet(&moved(&CELL, corner), &path)
                            && (effect == 1
                                || boxes.any(|b| boxes_meet(&moved(b, corner), &shrunk)))
                    };
                    let leg = [[0.0, dy, 0.0], first, second]
                        .into_iter()
                        .position(is_entered);
                    found.extend(leg.map(|leg| (leg, cell)));
                    let lowest = e[1] + dy.min(0.0) + EPS - corner[1];
                    if HEIGHTS
                        && leg.is_some()
                        && amount > 0
                        && lowest > f64::from(f32::from(amount) / 9.0)
                    {
                        above_the_surface.push(cell);
                    }
                }
                false
            });
        });
        for cell @ [x, y, z] in above_the_surface {
            if registry.entries[self.level.state::<LOCKS>([x, y + 1, z]) as usize].amount == 0 {
                found.retain(|&(_, other)| other != cell);
            }
        }
        found.sort_unstable_by_key(|&(leg, _)| leg);
    }

    #[inline(always)]
    pub fn is_in_wall(&self, registry: &Registry, [x, y, z]: [f64; 3], width: f32) -> bool {
        let half = f64::from(0.8 * width) / 2.0 - EPS;
        let ends = cells(
            &[x - half, y - 4e-7, z - half, x + half, y + 4e-7, z + half],
            &CELL,
        );
        let mut is_in_wall = false;
        self.for_each_section(ends, |section, position| {
            let row = (KNOWS >= BITS).then_some(|cell| section.row(cell));
            is_in_wall |= section.has_shapes
                && any_cell(position, ends, row, |cell| {
                    let height =
                        registry.entries[section.state(local(cell)) as usize].suffocation_height;
                    height > 0 && y - 4e-7 < f64::from(cell[1]) + f64::from(height) / 16.0
                });
        });
        is_in_wall
    }
}
