//! Rays and points.

use blockshapes::{Aabb, Hit, Shape};

use super::{scenes, worlds};
use crate::common::assert_near;
use crate::common::exact::representable;
use crate::level::Level;

fn without_cell(hit: Option<Hit>) -> Option<Hit> {
    hit.map(|mut hit| {
        hit.cell = [0; 3];
        hit
    })
}

fn is_long_enough(from: [f64; 3], to: [f64; 3]) -> bool {
    (0..3).any(|axis| (to[axis] - from[axis]).abs() > 1e-3)
}

#[test]
fn a_ray_hits_the_first_exposed_face_however_the_solid_is_cut() {
    let mut outcomes = [0; 3];
    for (scene, mut random) in scenes(1, 100) {
        let cuts = scene.cuts(&mut random);
        let levels = cuts.each_ref().map(Level::of_shapes);
        let worlds = worlds(&levels, 1e-7);
        let surface = scene.voxels.surface();
        for _ in 0..60 {
            let [from, to] = scene.ray(&mut random);
            if !is_long_enough(from, to) {
                continue;
            }
            let hit = worlds[0].raycast(from, to).unwrap();
            let case = || format!("{from:?} to {to:?}: {hit:?} in {:?}", scene.voxels);
            for world in &worlds[1..] {
                assert_eq!(
                    without_cell(world.raycast(from, to).unwrap()),
                    without_cell(hit),
                    "{}",
                    case()
                );
            }
            for (&cell, whole) in &cuts[2] {
                assert_eq!(
                    without_cell(whole.at(cell).raycast(from, to)),
                    without_cell(hit),
                    "{}",
                    case()
                );
            }

            // No ray gets into the solid, or through it.
            let t = hit.map_or(f64::INFINITY, |hit| hit.t);
            let entry = scene
                .voxels
                .entry(from, to)
                .map_or(f64::INFINITY, |time| time.to_f64());
            assert!(t <= entry * (1.0 + 1e-15), "enters at {entry}: {}", case());
            assert_eq!(
                hit.is_some_and(|hit| hit.inside),
                entry == 0.0,
                "{}",
                case()
            );
            outcomes[hit.map_or(0, |hit| 1 + usize::from(hit.inside))] += 1;
            if entry == 0.0 {
                continue;
            }

            // It hits what it grazes, and nothing but an exposed face.
            let ends = [from, to].map(|end| scene.voxels.point(end));
            let crossings = |margin: f64| {
                let crossed = surface
                    .iter()
                    .filter_map(move |face| Some((face, face.crossing(ends[0], ends[1], margin)?)));
                crossed.map(|(face, time)| (face, time.to_f64()))
            };
            assert!(
                crossings(0.9e-7).all(|(_, time)| t <= time * (1.0 + 1e-15)),
                "{}",
                case()
            );
            let Some(hit) = hit else { continue };
            let axis = hit.face.axis() as usize;
            let is_reported = crossings(1.1e-7).any(|(face, time)| {
                face.facing == hit.face
                    && face.min[axis] == scene.voxels.point(hit.point)[axis]
                    && (time - t).abs() <= 1e-15 * t
            });
            assert!(is_reported && t < 1.0, "{}", case());
            let on_ray = [0, 1, 2].map(|side| from[side] + t * (to[side] - from[side]));
            assert_near(hit.point, on_ray, 2.0 * scene.rounding);
            let nearest = cuts[0][&hit.cell].at(hit.cell).closest_point(hit.point);
            assert_near(nearest.unwrap(), hit.point, 1.1e-7);
        }
    }
    assert!(outcomes.iter().all(|&count| count > 500), "{outcomes:?}");
}

#[test]
fn a_ray_that_leaves_from_a_hit_does_not_hit_there() {
    let mut hits = 0;
    for (scene, mut random) in scenes(2, 100) {
        let [_, blocks, _] = scene.cuts(&mut random);
        let level = Level::of_shapes(&blocks);
        let world = random.choice(level.worlds(1e-7)).unwrap();
        for _ in 0..60 {
            let [from, to] = scene.ray(&mut random);
            let Some(hit) = world.raycast(from, to).unwrap().filter(|hit| !hit.inside) else {
                continue;
            };
            // A ray that has left a wall by less than its point is rounded would go back into it.
            if (0..3)
                .any(|axis| from[axis] != to[axis] && (hit.point[axis] - from[axis]).abs() < 1e-6)
            {
                continue;
            }
            hits += 1;
            // Back the way it came. In a corner that is the only way that is sure to be free.
            let back = [0, 1, 2].map(|axis| hit.point[axis] + (from[axis] - to[axis]));
            let Some(next) = world.raycast(hit.point, back).unwrap() else {
                continue;
            };
            let case = format!("{from:?} to {to:?}: {hit:?}, then {next:?}");
            assert!(!next.inside, "{case}");
            let axis = hit.face.axis() as usize;
            let ahead = next.point.map(representable);
            let outward = f64::from(hit.face.offset()[axis]);
            let is_in_front = |part: Aabb| {
                [part.min, part.max]
                    .iter()
                    .any(|corner| (corner[axis] - hit.point[axis]) * outward > 0.0)
            };
            let near = Aabb::new(ahead, ahead).inflate(2e-7);
            let mut boxes = blocks[&next.cell].at(next.cell).boxes();
            assert!(
                boxes.any(|part| part.intersects(near) && is_in_front(part)),
                "{case}"
            );
        }
    }
    assert!(hits > 1000, "{hits}");
}

#[test]
fn a_ray_does_not_depend_on_where_the_solid_stands() {
    for (scene, mut random) in scenes(3, 40) {
        let on_grid = |shape: &Shape| {
            shape.boxes().all(|part| {
                [part.min, part.max]
                    .as_flattened()
                    .iter()
                    .all(|at| (at * 16.0).fract() == 0.0)
            })
        };
        let [_, _, whole] = scene.cuts(&mut random);
        for shape in whole.values().filter(|shape| on_grid(shape)) {
            for _ in 0..200 {
                let ends = [0; 2].map(|_| [0; 3].map(|_| f64::from(random.i8(-12..20)) / 8.0));
                let expected = shape.raycast(ends[0], ends[1]).map(|hit| (hit.t, hit.face));
                let [from, to] =
                    ends.map(|end| [0, 1, 2].map(|axis| end[axis] + f64::from(scene.corner[axis])));
                let found = shape.at(scene.corner).raycast(from, to);
                assert_eq!(
                    found.map(|hit| (hit.t, hit.face)),
                    expected,
                    "{shape:?} {ends:?}"
                );
            }
        }
    }
}

#[test]
fn a_point_is_in_exactly_one_block_or_in_none() {
    for (scene, mut random) in scenes(4, 40) {
        let [_, blocks, _] = scene.cuts(&mut random);
        for _ in 0..40 {
            let point = scene.point(&mut random);
            let holders = blocks
                .iter()
                .filter(|(cell, shape)| shape.at(**cell).contains_point(point));
            let entry = scene.voxels.entry(point, point);
            assert_eq!(holders.count(), usize::from(entry.is_some()), "{point:?}");
        }
    }
}
