//! Fluids and ladders, as a server with a careful box list would find them. The search ends at once where the flags of the
//! sections, or their bits, show that there are none.

use blockshapes::{Direction, Section};
use blockshapes_peers::list::Box6;

use crate::level::local;
use crate::list::{BITS, CELL, ListWorld, any_cell, cells, swept};
use crate::list_tick::{Entry, Registry};
use crate::list_walk::floor;

const SIDES: [(Direction, i32, i32); 4] = [
    (Direction::North, 0, -1),
    (Direction::East, 1, 0),
    (Direction::South, 0, 1),
    (Direction::West, -1, 0),
];

/// How an entity is in one fluid.
#[derive(Clone, Copy, Default)]
pub struct Wet {
    pub height: f64,
    pub covers_eyes: bool,
    pub current: [f64; 3],
    pub cells: u32,
}

fn normalised(vector @ [x, y, z]: [f64; 3]) -> [f64; 3] {
    let length = (x * x + y * y + z * z).sqrt();
    if length < 1e-5 {
        [0.0; 3]
    } else {
        vector.map(|part| part / length)
    }
}

impl<const KNOWS: u8, const LOCKS: bool> ListWorld<'_, KNOWS, LOCKS> {
    /// Water, lava, and whether the entity climbs.
    #[inline(always)]
    pub fn surroundings(&self, registry: &Registry, e: Box6, eyes: [f64; 3]) -> ([Wet; 2], bool) {
        let wet = swept(&e, [0.0; 3], -0.001);
        let (ends, feet) = (
            cells(&wet, &CELL),
            [floor(eyes[0]), floor(e[1]), floor(eyes[2])],
        );
        let (mut may_be_wet, mut is_climbing) = (false, false);
        self.for_each_section(ends, |section, position| {
            let row = Some(|cell| section.effects_row(cell));
            may_be_wet |=
                section.has_effects && (KNOWS < BITS || any_cell(position, ends, row, |_| true));
            if section.has_climbables && position == feet.map(|at| at >> 4) {
                is_climbing = registry.entries[section.state(local(feet)) as usize].is_climbable;
            }
        });
        if !may_be_wet {
            return (Default::default(), is_climbing);
        }
        // One section usually has all the cells and their neighbours, and is then found once.
        let [low, high] =
            [(0, -1), (1, 1)].map(|(end, margin)| ends.map(|ends| (ends[end] + margin) >> 4));
        let in_one = (low == high).then(|| {
            self.level.read::<LOCKS, _>(low, |section| {
                fluids(
                    |cell| registry.entries[section.state(local(cell)) as usize],
                    ends,
                    &wet,
                    e[1],
                    eyes,
                )
            })
        });
        let both = in_one.flatten().unwrap_or_else(|| {
            fluids(
                |cell| registry.entries[self.level.state::<LOCKS>(cell) as usize],
                ends,
                &wet,
                e[1],
                eyes,
            )
        });
        (both, is_climbing)
    }
}

#[inline(always)]
fn fluids(
    at: impl Fn([i32; 3]) -> Entry,
    [xs, ys, zs]: [[i32; 2]; 3],
    wet: &Box6,
    feet: f64,
    eyes: [f64; 3],
) -> [Wet; 2] {
    let mut both = [Wet::default(); 2];
    for x in xs[0]..xs[1] + 1 {
        for y in ys[0]..ys[1] + 1 {
            for z in zs[0]..zs[1] + 1 {
                let own = at([x, y, z]);
                if own.amount == 0 {
                    continue;
                }
                let is_same = |other: Entry| other.amount > 0 && other.is_lava == own.is_lava;
                let height = |entry: Entry| f32::from(entry.amount) / 9.0;
                let top = f64::from(y)
                    + f64::from(if is_same(at([x, y + 1, z])) {
                        1.0
                    } else {
                        height(own)
                    });
                if top < wet[1] {
                    continue;
                }
                let mut flow = [0.0; 3];
                for (_, dx, dz) in SIDES {
                    let other = at([x + dx, y, z + dz]);
                    let mut drop = if is_same(other) {
                        height(own) - height(other)
                    } else {
                        0.0
                    };
                    if other.amount == 0 && !other.blocks_motion {
                        let below = at([x + dx, y - 1, z + dz]);
                        drop = if is_same(below) {
                            height(own) - (height(below) - 8.0 / 9.0)
                        } else {
                            0.0
                        };
                    }
                    flow[0] += f64::from(dx as f32 * drop);
                    flow[2] += f64::from(dz as f32 * drop);
                }
                let is_wall = |side: Direction, other: Entry| {
                    other.walls >> side as u8 & 1 == 1 && !is_same(other)
                };
                if own.is_falling
                    && SIDES.iter().any(|&(side, dx, dz)| {
                        (0..2).any(|dy| is_wall(side, at([x + dx, y + dy, z + dz])))
                    })
                {
                    flow = normalised(flow);
                    flow[1] = -6.0;
                }
                let found = &mut both[usize::from(own.is_lava)];
                found.cells += 1;
                found.height = found.height.max(top - feet);
                found.covers_eyes |= [x, z] == [floor(eyes[0]), floor(eyes[2])]
                    && f64::from(y) <= eyes[1]
                    && eyes[1] <= top;
                if flow != [0.0; 3] {
                    let (flow, weight) = (
                        normalised(flow),
                        if found.height < 0.4 {
                            found.height
                        } else {
                            1.0
                        },
                    );
                    found.current =
                        std::array::from_fn(|axis| found.current[axis] + weight * flow[axis]);
                }
            }
        }
    }
    both
}
