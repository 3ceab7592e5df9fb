//! Minecraft's rules for movement, written as plainly as they can be, over a list of boxes.

use blockshapes::Aabb;

pub const EPS: f64 = 1e-7;

pub fn overlaps(boxes: &[Aabb], entity: Aabb) -> bool {
    boxes.iter().any(|b| {
        (0..3).all(|axis| {
            let low = entity.min[axis] + EPS;
            let high = entity.max[axis] - EPS;
            low < high && b.max[axis] > low && b.min[axis] < high
        })
    })
}

pub fn sweep(boxes: &[Aabb], e: Aabb, axis: usize, mut delta: f64) -> f64 {
    if boxes.is_empty() {
        return delta;
    }
    if delta.abs() < EPS {
        return 0.0;
    }
    let up = delta > 0.0;
    for b in boxes {
        let in_line = (0..3)
            .filter(|&other| other != axis)
            .all(|other| b.max[other] > e.min[other] + EPS && b.min[other] <= e.max[other] - EPS);
        if in_line && up && b.min[axis] > e.max[axis] - EPS {
            delta = delta.min(b.min[axis] - e.max[axis]);
        } else if in_line && !up && b.max[axis] <= e.min[axis] + EPS {
            delta = delta.max(b.max[axis] - e.min[axis]);
        }
    }
    delta
}

pub fn slide(boxes: &[Aabb], mut entity: Aabb, delta: [f64; 3]) -> [f64; 3] {
    let mut moved = [0.0; 3];
    for axis in if delta[0].abs() < delta[2].abs() {
        [1, 2, 0]
    } else {
        [1, 0, 2]
    } {
        moved[axis] = sweep(boxes, entity, axis, delta[axis]);
        entity.min[axis] += moved[axis];
        entity.max[axis] += moved[axis];
    }
    moved
}

/// `solids` are the box lists of the shapes around.
pub fn walk(
    solids: &[Vec<Aabb>],
    entity: Aabb,
    delta: [f64; 3],
    step: f64,
    on_ground: bool,
) -> [f64; 3] {
    let boxes = solids.concat();
    let slid = slide(&boxes, entity, delta);
    let landed = delta[1] < 0.0 && slid[1] != delta[1];
    if step <= 0.0 || (slid[0] == delta[0] && slid[2] == delta[2]) || !(on_ground || landed) {
        return slid;
    }
    let drop = if landed { slid[1] } else { 0.0 };
    let base = entity.translate([0.0, drop, 0.0]);
    let around = base
        .expand_towards([delta[0], f64::from(step as f32), delta[2]])
        .expand_towards([0.0, if landed { 0.0 } else { -1e-5 }, 0.0]);
    let planes = solids
        .iter()
        .filter(|solid| overlaps(solid, around))
        .flatten()
        .flat_map(|b| [b.min[1], b.max[1]]);
    let mut heights: Vec<f32> = planes.map(|plane| (plane - base.min[1]) as f32).collect();
    heights.retain(|&height| (0.0..=step as f32).contains(&height) && height != slid[1] as f32);
    heights.sort_by(f32::total_cmp);
    let distance = |moved: [f64; 3]| moved[0] * moved[0] + moved[2] * moved[2];
    let steps = heights
        .into_iter()
        .map(|height| slide(&boxes, base, [delta[0], f64::from(height), delta[2]]));
    steps
        .into_iter()
        .find(|&stepped| distance(stepped) > distance(slid))
        .map_or(slid, |[x, y, z]| [x, y + drop, z])
}
