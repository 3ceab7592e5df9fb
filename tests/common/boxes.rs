//! Box lists as data files have them.

use blockshapes::Aabb;

pub type Boxes = Vec<[f64; 6]>;

/// Do two box lists cover the same points, but for slivers thinner than 1e-7? Uses none of our code.
pub fn same_solid(a: &Boxes, b: &Boxes) -> bool {
    let [xs, ys, zs] = [0, 1, 2].map(|axis| {
        let mut planes: Vec<f64> = a
            .iter()
            .chain(b)
            .flat_map(|part| [part[axis], part[axis + 3]])
            .collect();
        planes.sort_by(f64::total_cmp);
        planes
            .windows(2)
            .filter(|ends| ends[1] - ends[0] > 1e-7)
            .map(|ends| (ends[0] + ends[1]) / 2.0)
            .collect::<Vec<_>>()
    });
    let holds = |boxes: &Boxes, point: [f64; 3]| {
        boxes
            .iter()
            .any(|part| (0..3).all(|axis| part[axis] < point[axis] && point[axis] < part[axis + 3]))
    };
    xs.iter().all(|&x| {
        ys.iter().all(|&y| {
            zs.iter()
                .all(|&z| holds(a, [x, y, z]) == holds(b, [x, y, z]))
        })
    })
}

pub fn corners(Aabb { min, max }: Aabb) -> [f64; 6] {
    [min[0], min[1], min[2], max[0], max[1], max[2]]
}
