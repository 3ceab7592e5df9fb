//! The plain list's way through a world: gather the boxes within one cell of the move, and sweep.

use crate::list::{self, Box6, ListHit};

pub struct ListWorld<F> {
    boxes_at: F,
    /// Kept between queries, so that none allocates.
    gathered: Vec<Box6>,
    heights: Vec<f32>,
}

/// `f64::floor` is a library call without SSE4.1.
#[inline]
fn floor(value: f64) -> i32 {
    let truncated = value as i32;
    truncated - i32::from(f64::from(truncated) > value)
}

#[inline]
fn moved(b: &Box6, by: [f64; 3]) -> Box6 {
    let [x, y, z] = by;
    [b[0] + x, b[1] + y, b[2] + z, b[3] + x, b[4] + y, b[5] + z]
}

impl<F: Fn([i32; 3]) -> &'static [Box6]> ListWorld<F> {
    pub fn new(boxes_at: F) -> Self {
        ListWorld {
            boxes_at,
            gathered: Vec::new(),
            heights: Vec::new(),
        }
    }

    fn gather(&mut self, e: &Box6, delta: [f64; 3]) {
        let region: Box6 = std::array::from_fn(|at| {
            e[at]
                + if at < 3 {
                    delta[at].min(0.0) - 1e-7
                } else {
                    delta[at - 3].max(0.0) + 1e-7
                }
        });
        let cells = |axis: usize| floor(region[axis]) - 1..floor(region[axis + 3]) + 2;
        self.gathered.clear();
        for y in cells(1) {
            for z in cells(2) {
                for x in cells(0) {
                    for b in (self.boxes_at)([x, y, z]) {
                        let placed = moved(b, [x.into(), y.into(), z.into()]);
                        if list::boxes_meet(&placed, &region) {
                            self.gathered.push(placed);
                        }
                    }
                }
            }
        }
    }

    fn sweep_all(&self, mut e: Box6, mut delta: [f64; 3]) -> [f64; 3] {
        for axis in if delta[0].abs() < delta[2].abs() {
            [1, 2, 0]
        } else {
            [1, 0, 2]
        } {
            delta[axis] = list::sweep(&self.gathered, &e, axis, delta[axis]);
            e[axis] += delta[axis];
            e[axis + 3] += delta[axis];
        }
        delta
    }

    pub fn slide(&mut self, e: Box6, delta: [f64; 3]) -> [f64; 3] {
        self.gather(&e, delta);
        self.sweep_all(e, delta)
    }

    /// For an entity that is on the ground.
    pub fn walk(&mut self, e: Box6, delta @ [dx, dy, dz]: [f64; 3], step: f32) -> [f64; 3] {
        let slid = self.slide(e, delta);
        if slid[0] == dx && slid[2] == dz {
            return slid;
        }
        let drop = if dy < 0.0 && slid[1] != dy {
            slid[1]
        } else {
            0.0
        };
        let base = moved(&e, [0.0, drop, 0.0]);
        self.gather(&base, [dx, step.into(), dz]);
        self.heights.clear();
        let planes = self
            .gathered
            .iter()
            .flat_map(|b| [b[1], b[4]])
            .map(|plane| (plane - base[1]) as f32);
        self.heights.extend(
            planes.filter(|&height| (0.0..=step).contains(&height) && height != slid[1] as f32),
        );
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
        let mut cell = from.map(floor);
        let delta = [0, 1, 2].map(|axis| to[axis] - from[axis]);
        let step = delta.map(|d| if d > 0.0 { 1 } else { -1 });
        let period = delta.map(|d| 1.0 / d.abs());
        let mut next = [0, 1, 2].map(|axis| {
            (f64::from(cell[axis] + i32::from(delta[axis] > 0.0)) - from[axis]).abs() * period[axis]
        });
        loop {
            let local = |point: [f64; 3]| [0, 1, 2].map(|axis| point[axis] - f64::from(cell[axis]));
            if let Some(hit) = list::raycast_by_slabs((self.boxes_at)(cell), local(from), local(to))
            {
                return Some(hit);
            }
            let axis = if next[0] < next[1] && next[0] < next[2] {
                0
            } else if next[1] < next[2] {
                1
            } else {
                2
            };
            if next[axis] > 1.0 {
                return None;
            }
            cell[axis] += step[axis];
            next[axis] += period[axis];
        }
    }
}
