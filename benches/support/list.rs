//! The rival that most projects write: a shape is a slice of disjoint boxes, and each loop stops as
//! soon as it knows the answer.

pub type Box6 = [f64; 6];

const EPS: f64 = 1e-7;

/// A two-byte id for each state, and a slice for each distinct shape.
#[derive(Clone)]
pub struct ListTable {
    pub ids: Vec<u16>,
    shapes: Vec<&'static [Box6]>,
}

impl ListTable {
    pub fn new(states: impl Iterator<Item = Vec<Box6>>) -> ListTable {
        let mut lists: Vec<Vec<Box6>> = Vec::new();
        let mut id = |boxes: Vec<Box6>| {
            lists
                .iter()
                .position(|known| *known == boxes)
                .unwrap_or_else(|| {
                    lists.push(boxes);
                    lists.len() - 1
                })
        };
        let ids = states.map(|boxes| id(boxes) as u16).collect();
        // In one block of memory, as a static table would be.
        let mut rest: &'static [Box6] = lists.concat().leak();
        let shapes = lists
            .iter()
            .map(|boxes| rest.split_off(..boxes.len()).unwrap())
            .collect();
        ListTable { ids, shapes }
    }

    #[inline]
    pub fn shape(&self, state: u32) -> &'static [Box6] {
        self.shapes[usize::from(self.ids[state as usize])]
    }
}

#[inline]
pub fn boxes_meet(a: &Box6, b: &Box6) -> bool {
    a[0] < b[3] && a[3] > b[0] && a[1] < b[4] && a[4] > b[1] && a[2] < b[5] && a[5] > b[2]
}

#[inline]
pub fn intersects(a: &[Box6], b: &[Box6]) -> bool {
    a.iter().any(|a| b.iter().any(|b| boxes_meet(a, b)))
}

/// Each inner box is covered if the outer boxes' shares of it add up to its volume.
#[inline]
pub fn contains(outer: &[Box6], inner: &[Box6]) -> bool {
    inner.iter().all(|b| {
        let mut uncovered = (b[3] - b[0]) * (b[4] - b[1]) * (b[5] - b[2]);
        outer.iter().filter(|a| boxes_meet(a, b)).any(|a| {
            let shared = |axis: usize| a[axis + 3].min(b[axis + 3]) - a[axis].max(b[axis]);
            uncovered -= shared(0) * shared(1) * shared(2);
            uncovered < 1e-12
        })
    })
}

/// A side of the cell: its axis, and whether it is the high one.
pub type Side = (usize, bool);

#[inline]
fn rectangles(boxes: &[Box6], (axis, high): Side) -> impl Iterator<Item = [f64; 4]> + Clone {
    let [u, v] = [[1, 2], [0, 2], [0, 1]][axis];
    let layer = [EPS, 1.0 - EPS][usize::from(high)];
    let touching = boxes
        .iter()
        .filter(move |b| b[axis] < layer && layer < b[axis + 3]);
    touching.map(move |b| {
        [
            b[u].max(0.0),
            b[v].max(0.0),
            b[u + 3].min(1.0),
            b[v + 3].min(1.0),
        ]
    })
}

#[inline]
fn shared_area(a: [f64; 4], b: [f64; 4]) -> f64 {
    (a[2].min(b[2]) - a[0].max(b[0])).max(0.0) * (a[3].min(b[3]) - a[1].max(b[1])).max(0.0)
}

#[inline]
fn area(rectangle: [f64; 4]) -> f64 {
    (rectangle[2] - rectangle[0]) * (rectangle[3] - rectangle[1])
}

#[inline]
pub fn face_contains(outer: &[Box6], outer_side: Side, inner: &[Box6], inner_side: Side) -> bool {
    rectangles(inner, inner_side).all(|inner| {
        let mut uncovered = area(inner);
        rectangles(outer, outer_side).any(|outer| {
            uncovered -= shared_area(inner, outer);
            uncovered < 1e-12
        })
    })
}

#[inline]
pub fn hidden_by(shape: &[Box6], neighbour: &[Box6], side: Side) -> bool {
    rectangles(shape, side).next().is_some()
        && face_contains(neighbour, (side.0, !side.1), shape, side)
}

#[inline]
pub fn seals(shape: &[Box6], neighbour: &[Box6], side: Side) -> bool {
    let ours = rectangles(shape, side);
    let theirs = rectangles(neighbour, (side.0, !side.1));
    let our_area: f64 = ours.clone().map(area).sum();
    if our_area > 1.0 - 1e-12 {
        return true;
    }
    let total = our_area + theirs.clone().map(area).sum::<f64>();
    total > 1.0 - 1e-12
        && total
            - ours
                .flat_map(|a| theirs.clone().map(move |b| shared_area(a, b)))
                .sum::<f64>()
            > 1.0 - 1e-12
}

#[inline]
pub fn overlaps(boxes: &[Box6], e: &Box6) -> bool {
    let shrunk = [
        e[0] + EPS,
        e[1] + EPS,
        e[2] + EPS,
        e[3] - EPS,
        e[4] - EPS,
        e[5] - EPS,
    ];
    boxes.iter().any(|b| boxes_meet(b, &shrunk))
}

#[inline]
pub fn sweep(boxes: &[Box6], e: &Box6, axis: usize, mut delta: f64) -> f64 {
    if boxes.is_empty() {
        return delta;
    }
    if delta.abs() < EPS {
        return 0.0;
    }
    let [u, v] = [[1, 2], [0, 2], [0, 1]][axis];
    let in_line = |b: &&Box6| {
        b[u + 3] > e[u] + EPS
            && b[u] <= e[u + 3] - EPS
            && b[v + 3] > e[v] + EPS
            && b[v] <= e[v + 3] - EPS
    };
    if delta > 0.0 {
        for b in boxes
            .iter()
            .filter(|b| b[axis] > e[axis + 3] - EPS)
            .filter(in_line)
        {
            delta = delta.min(b[axis] - e[axis + 3]);
        }
    } else {
        for b in boxes
            .iter()
            .filter(|b| b[axis + 3] <= e[axis] + EPS)
            .filter(in_line)
        {
            delta = delta.max(b[axis + 3] - e[axis]);
        }
    }
    delta
}

/// How far along a ray a hit is, and the axis of the face; 3 for a start inside.
pub type ListHit = (f64, usize);

/// The game's rule, which is ours: the first face entered, with faces widened so that no ray slips
/// through a seam.
#[inline]
pub fn raycast(boxes: &[Box6], from: [f64; 3], to: [f64; 3]) -> Option<ListHit> {
    let delta = [to[0] - from[0], to[1] - from[1], to[2] - from[2]];
    let mut first = None;
    let mut limit = 1.0;
    for b in boxes {
        if (0..3).all(|axis| b[axis] <= from[axis] && from[axis] < b[axis + 3]) {
            return Some((0.0, 3));
        }
        for (axis, u, v) in [(0, 1, 2), (1, 0, 2), (2, 0, 1)] {
            let t = (b[axis + 3 * usize::from(delta[axis] < 0.0)] - from[axis]) / delta[axis];
            let crosses = |side: usize| {
                (b[side] - EPS..b[side + 3] + EPS).contains(&(from[side] + t * delta[side]))
            };
            if 0.0 < t && t < limit && crosses(u) && crosses(v) {
                (first, limit) = (Some((t, axis)), t);
                break;
            }
        }
    }
    first
}

/// The slab method, with the reciprocals taken once. It is quicker, but does not widen faces, so a
/// ray can slip between two boxes.
#[inline]
pub fn raycast_by_slabs(boxes: &[Box6], from: [f64; 3], to: [f64; 3]) -> Option<ListHit> {
    if boxes.is_empty() {
        return None;
    }
    first_slab_hit(
        boxes,
        from,
        [0, 1, 2].map(|axis| 1.0 / (to[axis] - from[axis])),
    )
}

#[inline(always)]
pub fn first_slab_hit(boxes: &[Box6], from: [f64; 3], inverse: [f64; 3]) -> Option<ListHit> {
    let mut first = None;
    let mut limit = 1.0;
    'boxes: for b in boxes {
        let mut enters = 0.0;
        let mut leaves = limit;
        let mut face = 3;
        for axis in 0..3 {
            let a = (b[axis] - from[axis]) * inverse[axis];
            let z = (b[axis + 3] - from[axis]) * inverse[axis];
            let (near, far) = if a < z { (a, z) } else { (z, a) };
            if near > enters {
                (enters, face) = (near, axis);
            }
            leaves = if far < leaves { far } else { leaves };
            if enters >= leaves {
                continue 'boxes;
            }
        }
        (first, limit) = (Some((enters, face)), enters);
        if face == 3 {
            break;
        }
    }
    first
}
