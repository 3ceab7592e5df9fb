//! What a careful box list finds in a box, or along its path. It hands each block to a visitor, which is quicker
//! than an iterator, and puts them in no order unless the query is about order.

use std::array::from_fn;

use blockshapes_peers::list::{Box6, boxes_meet};

use crate::list::{EPS, ListWorld, moved, swept};

/// The slab method, for a moving box: when it first meets another, and across which axis. The axis is 3 from inside.
#[inline(always)]
fn entry(shrunk: &Box6, inverse: [f64; 3], b: &Box6, limit: f64) -> Option<(f64, usize)> {
    let (mut enters, mut leaves, mut face) = (0.0, limit, 3);
    for axis in 0..3 {
        let low = (b[axis] - shrunk[axis + 3]) * inverse[axis];
        let high = (b[axis + 3] - shrunk[axis]) * inverse[axis];
        let (near, far) = if low < high { (low, high) } else { (high, low) };
        if near > enters {
            (enters, face) = (near, axis);
        }
        leaves = if far < leaves { far } else { leaves };
    }
    (enters < leaves).then_some((enters, face))
}

impl<const KNOWS: u8, const LOCKS: bool> ListWorld<'_, KNOWS, LOCKS> {
    /// Visits the corner of the cell of each block that meets `shrunk`.
    #[inline(always)]
    pub fn for_each_meeting(&self, shrunk: &Box6, mut visit: impl FnMut([f64; 3])) {
        self.any_block(shrunk, |boxes, corner| {
            if boxes.iter().any(|b| boxes_meet(&moved(b, corner), shrunk)) {
                visit(corner);
            }
            false
        });
    }

    /// Fills `found` with the blocks that a move passes through, in the order that it does.
    pub fn collisions_along(&self, e: Box6, delta: [f64; 3], found: &mut Vec<(f64, [f64; 3])>) {
        let (shrunk, inverse) = (swept(&e, [0.0; 3], -EPS), delta.map(|part| 1.0 / part));
        found.clear();
        self.any_block(&swept(&shrunk, delta, 0.0), |boxes, corner| {
            let times = boxes
                .iter()
                .filter_map(|b| entry(&shrunk, inverse, &moved(b, corner), 1.0));
            found.extend(
                times
                    .map(|(time, _)| time)
                    .reduce(f64::min)
                    .map(|time| (time, corner)),
            );
            false
        });
        found.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    }

    /// The centre of the box when it first touches something, and the axis of that face.
    pub fn cast(&self, e: Box6, delta: [f64; 3]) -> Option<([f64; 3], usize)> {
        let (shrunk, inverse) = (swept(&e, [0.0; 3], -EPS), delta.map(|part| 1.0 / part));
        let mut first: Option<(f64, usize)> = None;
        self.any_block(&swept(&shrunk, delta, 0.0), |boxes, corner| {
            for b in boxes {
                let limit = first.map_or(1.0, |(time, _)| time);
                first = entry(&shrunk, inverse, &moved(b, corner), limit).or(first);
            }
            false
        });
        let (time, axis) = first?;
        // The box touches a little before the shrunk box does.
        let time = inverse
            .get(axis)
            .map_or(0.0, |inverse| (time - EPS * inverse.abs()).max(0.0));
        Some((
            from_fn(|side| (e[side] + e[side + 3]) / 2.0 + time * delta[side]),
            axis,
        ))
    }

    /// The length of the shortest move along one axis that frees the box.
    pub fn push_out(&self, e: Box6, limit: f64) -> Option<f64> {
        // For each way, the distance below which it is surely not free.
        let mut distances = [0.0_f64; 6];
        loop {
            let way = (0..6).min_by(|&a, &b| distances[a].total_cmp(&distances[b]))?;
            let tried = distances[way];
            if tried > limit {
                return None;
            }
            let mut offset = [0.0; 3];
            offset[way % 3] = if way < 3 { -tried } else { tried };
            let shrunk = swept(&moved(&e, offset), [0.0; 3], -EPS);
            let mut is_free = true;
            self.any_block(&shrunk, |boxes, corner| {
                for b in boxes
                    .iter()
                    .map(|b| moved(b, corner))
                    .filter(|b| boxes_meet(b, &shrunk))
                {
                    is_free = false;
                    for other in (0..6).filter(|&other| other == way || tried == 0.0) {
                        distances[other] =
                            distances[other].max((b[other] - e[(other + 3) % 6]).abs());
                    }
                }
                false
            });
            if is_free {
                return Some(tried);
            }
        }
    }
}
