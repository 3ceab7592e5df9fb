//! A careful box list's way through a world. It scans the true reach a section at a time, skips
//! sections of air, has a flag for empty states and for cubes, and casts rays by a cell walk with slabs.
//!
//! With [`FLAGS`] it also knows, as Moonrise does, which sections have nothing that overhangs, and
//! scans only the cells that a box touches there. With [`BITS`] it has a bit for each cell too, and
//! looks up only those that have a shape. With [`FUSED`] a tick also finds the block underfoot among the boxes that
//! its move has gathered.

use std::array::from_fn;

use blockshapes::Section;
use blockshapes_peers::common_forms::corners;
use blockshapes_peers::list::{self, Box6, ListHit, ListTable};

use crate::level::{Level, Paletted, local};
use crate::list_walk::{Walk, floor};

pub const PLAIN: u8 = 0;
pub const FLAGS: u8 = 1;
pub const BITS: u8 = 2;
pub const FUSED: u8 = 3;

pub const EPS: f64 = 1e-7;
pub const CELL: Box6 = [0.0, 0.0, 0.0, 1.0, 1.0, 1.0];

#[derive(Clone, Copy, PartialEq)]
enum Flag {
    Empty,
    Cube,
    Other,
}

pub struct ListWorld<'a, const KNOWS: u8, const LOCKS: bool = false> {
    pub level: &'a Level,
    lists: &'a ListTable,
    flags: Vec<Flag>,
    reach: Box6,
    /// Kept between queries, so that none allocates.
    pub gathered: Vec<Box6>,
    /// With [`FUSED`], the corner of the cell of each box that is gathered.
    pub corners: Vec<[f64; 3]>,
    heights: Vec<f32>,
}

#[inline(always)]
pub fn moved(b: &Box6, [x, y, z]: [f64; 3]) -> Box6 {
    [b[0] + x, b[1] + y, b[2] + z, b[3] + x, b[4] + y, b[5] + z]
}

#[inline(always)]
pub fn swept(e: &Box6, delta: [f64; 3], margin: f64) -> Box6 {
    from_fn(|at| match at {
        ..3 => e[at] + delta[at].min(0.0) - margin,
        _ => e[at] + delta[at - 3].max(0.0) + margin,
    })
}

/// The first and the last cell on each axis whose `reach` meets `region`.
#[inline(always)]
pub fn cells(region: &Box6, reach: &Box6) -> [[i32; 2]; 3] {
    from_fn(|axis| {
        [
            floor(region[axis] - reach[axis + 3]) + 1,
            floor(region[axis + 3] - reach[axis]),
        ]
    })
}

/// Visits the cells between `ends` that are in one section, until `visit` returns true. With `row`, it visits only
/// those whose bit is set there.
#[inline(always)]
pub fn any_cell(
    position: [i32; 3],
    ends: [[i32; 2]; 3],
    row: Option<impl Fn([i32; 3]) -> u32>,
    mut visit: impl FnMut([i32; 3]) -> bool,
) -> bool {
    let range = |axis: usize| {
        ends[axis][0].max(16 * position[axis])..ends[axis][1].min(16 * position[axis] + 15) + 1
    };
    let xs = range(0);
    let columns = ((1_u32 << xs.len()) - 1) << (xs.start & 15);
    for y in range(1) {
        for z in range(2) {
            let Some(row) = &row else {
                for x in range(0) {
                    if visit([x, y, z]) {
                        return true;
                    }
                }
                continue;
            };
            let mut row = columns & row([0, y, z]);
            while row != 0 {
                if visit([16 * position[0] + row.trailing_zeros() as i32, y, z]) {
                    return true;
                }
                row &= row - 1;
            }
        }
    }
    false
}

impl<'a, const KNOWS: u8, const LOCKS: bool> ListWorld<'a, KNOWS, LOCKS> {
    pub fn new(level: &'a Level, lists: &'a ListTable) -> Self {
        let flag = |state: u32| match lists.shape(state) {
            [] => Flag::Empty,
            [CELL] => Flag::Cube,
            _ => Flag::Other,
        };
        ListWorld {
            level,
            lists,
            flags: (0..lists.ids.len() as u32).map(flag).collect(),
            reach: corners(level.table.reach()),
            gathered: Vec::new(),
            corners: Vec::new(),
            heights: Vec::new(),
        }
    }

    /// Visits the boxes of each block near `region`, with its cell, until `visit` returns true.
    #[inline(always)]
    pub fn any_block(
        &self,
        region: &Box6,
        mut visit: impl FnMut(&[Box6], [f64; 3]) -> bool,
    ) -> bool {
        let reached @ [xs, ys, zs] = cells(region, &self.reach);
        let touched = cells(region, &CELL);
        for section_y in ys[0] >> 4..(ys[1] >> 4) + 1 {
            for section_z in zs[0] >> 4..(zs[1] >> 4) + 1 {
                for section_x in xs[0] >> 4..(xs[1] >> 4) + 1 {
                    let position = [section_x, section_y, section_z];
                    let is_done = self.level.read::<LOCKS, _>(
                        position,
                        #[inline(always)]
                        |section| {
                            let skips_overhangs = KNOWS >= FLAGS && !section.has_overhangs;
                            let ends = if skips_overhangs { touched } else { reached };
                            section.has_shapes
                                && self.any_in_section(section, position, ends, &mut visit)
                        },
                    );
                    if is_done == Some(true) {
                        return true;
                    }
                }
            }
        }
        false
    }

    #[inline(always)]
    fn any_in_section(
        &self,
        section: &Paletted,
        position: [i32; 3],
        ends: [[i32; 2]; 3],
        visit: &mut impl FnMut(&[Box6], [f64; 3]) -> bool,
    ) -> bool {
        any_cell(
            position,
            ends,
            (KNOWS >= BITS).then_some(|cell| section.row(cell)),
            #[inline(always)]
            |cell| self.visit_cell(section, cell, visit),
        )
    }

    #[inline(always)]
    fn visit_cell(
        &self,
        section: &Paletted,
        cell @ [x, y, z]: [i32; 3],
        visit: &mut impl FnMut(&[Box6], [f64; 3]) -> bool,
    ) -> bool {
        let state = section.state(local(cell));
        let corner = [x.into(), y.into(), z.into()];
        match self.flags[state as usize] {
            Flag::Empty => false,
            Flag::Cube => visit(&[CELL], corner),
            Flag::Other => visit(self.lists.shape(state), corner),
        }
    }

    pub fn overlaps(&self, e: Box6) -> bool {
        let shrunk = swept(&e, [0.0; 3], -EPS);
        self.any_block(&shrunk, |boxes, corner| {
            boxes
                .iter()
                .any(|b| list::boxes_meet(&moved(b, corner), &shrunk))
        })
    }

    /// With `WITH_PLANES`, it also lists the y planes of each shape that is in the region, as the game does.
    #[inline(always)]
    fn gather<const WITH_PLANES: bool>(&mut self, region: &Box6, feet: f64) {
        let mut gathered = std::mem::take(&mut self.gathered);
        let mut heights = std::mem::take(&mut self.heights);
        let mut corners = std::mem::take(&mut self.corners);
        gathered.clear();
        corners.clear();
        heights.clear();
        self.any_block(region, |boxes, corner| {
            let before = gathered.len();
            for placed in boxes.iter().map(|b| moved(b, corner)) {
                if list::boxes_meet(&placed, region) {
                    gathered.push(placed);
                    if KNOWS >= FUSED {
                        corners.push(corner);
                    }
                }
            }
            if WITH_PLANES && gathered.len() > before {
                let planes = boxes.iter().flat_map(|b| [b[1], b[4]]);
                heights.extend(planes.map(|plane| (plane + corner[1] - feet) as f32));
            }
            false
        });
        self.gathered = gathered;
        self.corners = corners;
        self.heights = heights;
    }

    #[inline(always)]
    fn sweep_all(&self, mut e: Box6, mut delta: [f64; 3]) -> [f64; 3] {
        let is_z_first = delta[0].abs() < delta[2].abs();
        let mut go = |axis: usize| {
            delta[axis] = list::sweep(&self.gathered, &e, axis, delta[axis]);
            e[axis] += delta[axis];
            e[axis + 3] += delta[axis];
        };
        go(1);
        if is_z_first {
            go(2);
            go(0);
        } else {
            go(0);
            go(2);
        }
        delta
    }

    pub fn slide(&mut self, e: Box6, delta: [f64; 3]) -> [f64; 3] {
        self.gather::<false>(&swept(&e, delta, -EPS), 0.0);
        self.sweep_all(e, delta)
    }

    pub fn walk(
        &mut self,
        e: Box6,
        delta @ [dx, dy, dz]: [f64; 3],
        step: f32,
        on_ground: bool,
    ) -> [f64; 3] {
        let slid = self.slide(e, delta);
        let has_landed = dy < 0.0 && slid[1] != dy;
        if (slid[0] == dx && slid[2] == dz) || !(on_ground || has_landed) {
            return slid;
        }
        let drop = if has_landed { slid[1] } else { 0.0 };
        let base = moved(&e, [0.0, drop, 0.0]);
        let mut region = swept(&base, [dx, step.into(), dz], -EPS);
        region[1] -= if has_landed { 0.0 } else { 1e-5 };
        self.gather::<true>(&region, base[1]);
        self.heights
            .retain(|&height| (0.0..=step).contains(&height) && height != slid[1] as f32);
        self.heights.sort_unstable_by(f32::total_cmp);
        self.heights.dedup();
        let mut steps = self
            .heights
            .iter()
            .map(|&height| self.sweep_all(base, [dx, height.into(), dz]));
        steps
            .find(|[x, _, z]| x * x + z * z > slid[0] * slid[0] + slid[2] * slid[2])
            .map_or(slid, |[x, y, z]| [x, y + drop, z])
    }

    /// Walks only the cells that the ray crosses, as the game does, and so misses what overhangs.
    pub fn raycast(&self, from: [f64; 3], to: [f64; 3]) -> Option<ListHit> {
        let mut walk = Walk::new(from, to);
        loop {
            let position = walk.cell.map(|at| at >> 4);
            match self
                .level
                .section(position)
                .filter(|section| section.has_shapes)
            {
                Some(section) => loop {
                    if (KNOWS < BITS || section.row(walk.cell) >> (walk.cell[0] & 15) & 1 == 1)
                        && let Some(hit) = self.hit_in(section.state(local(walk.cell)), &walk)
                    {
                        return Some(hit);
                    }
                    if walk.step()? {
                        break;
                    }
                },
                None => walk.leave_section()?,
            }
        }
    }

    /// The same, with only a function from a cell to its state.
    pub fn raycast_through(
        &self,
        state_at: &impl Fn([i32; 3]) -> u32,
        from: [f64; 3],
        to: [f64; 3],
    ) -> Option<ListHit> {
        let mut walk = Walk::new(from, to);
        loop {
            if let Some(hit) = self.hit_in((*state_at)(walk.cell), &walk) {
                return Some(hit);
            }
            walk.step()?;
        }
    }

    #[inline(always)]
    fn hit_in(&self, state: u32, walk: &Walk) -> Option<ListHit> {
        match self.flags[state as usize] {
            Flag::Empty => None,
            Flag::Cube => Some(walk.entry),
            Flag::Other => {
                let from = from_fn(|axis| walk.from[axis] - f64::from(walk.cell[axis]));
                list::first_slab_hit(self.lists.shape(state), from, walk.inverse)
            }
        }
    }
}
