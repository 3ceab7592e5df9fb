//! What a box touches, against a sampling of its sides.

use blockshapes::{Aabb, Direction, QueryError, Shape, ShapeMap};

use crate::common::one_box;
use crate::scene::erased;
use crate::scene::*;

#[test]
fn each_contact_has_the_area_that_sampling_finds() {
    const PITCH: f64 = 1.0 / 32.0;
    let mut counts = [0; 6];
    for_each_scene(&CORNERS, |scene, random| {
        for _ in 0..16 {
            // Minecraft's boxes are on this grid too, but for those with jitter.
            let feet = scene.point(random).map(|at| (8.0 * at).round() / 8.0);
            let boats = [Aabb::from_feet(
                scene.point(random).map(f64::round),
                1.5,
                0.5,
            )];
            let world = scene.world().with_boxes(&boats);
            let start = Aabb::from_feet(feet, 0.5, 0.75);
            let body = world
                .slide(start, [0; 3].map(|_| [-2.0, 2.0][random.usize(..2)]))
                .unwrap()
                .aabb;
            let owners = scene
                .boxes
                .iter()
                .map(|&(part, cell)| (part, Some(cell)))
                .chain([(boats[0], None)]);
            let near =
                Vec::from_iter(owners.filter(|(part, _)| part.intersects(body.inflate(0.1))));
            if near
                .iter()
                .any(|(part, _)| part.min.iter().chain(&part.max).any(|at| at % PITCH != 0.0))
                || body.min.iter().any(|at| at % PITCH != 0.0)
            {
                continue;
            }
            let overlapped = Vec::from_iter(
                near.iter()
                    .filter(|(part, _)| part.intersects(body))
                    .map(|&(_, owner)| owner),
            );
            let mut expected = std::collections::BTreeMap::new();
            let scaled = Aabb::new(body.min.map(|at| at / PITCH), body.max.map(|at| at / PITCH));
            for (voxel, side) in scaled
                .cells()
                .flat_map(|voxel| Direction::ALL.map(|side| (voxel, side)))
            {
                let point = [0, 1, 2]
                    .map(|axis| (f64::from(voxel[axis] + side.offset()[axis]) + 0.5) * PITCH);
                if !body.contains_point(point) {
                    for (_, owner) in near.iter().filter(|(part, owner)| {
                        part.contains_point(point) && !overlapped.contains(owner)
                    }) {
                        *expected.entry((*owner, side)).or_insert(0.0) += PITCH * PITCH;
                    }
                }
            }
            let contacts = world.contacts(body).map(Result::unwrap);
            let mut found = Vec::from_iter(contacts.map(|contact| {
                counts[contact.side as usize] += 1;
                (
                    (
                        contact.obstacle.is_none().then_some(contact.cell),
                        contact.side,
                    ),
                    contact.area,
                )
            }));
            found.sort_by_key(|&(key, _)| key);
            assert_eq!(found, Vec::from_iter(expected), "{body:?}");
        }
    });
    assert!(counts.iter().all(|&count| count > 3), "{counts:?}");
}

#[test]
fn a_gap_within_the_tolerance_touches_and_an_edge_does_not() {
    let mut map = ShapeMap::new();
    map.set(one_box(POST).at([0, 0, 0]));
    map.set(Shape::cube().at([1, 0, 0]));
    let touched = |feet: [f64; 3], tolerance: f64| {
        let world = map.world().with_tolerance(tolerance);
        Vec::from_iter(
            world
                .contacts(Aabb::from_feet(feet, 1.0, 1.0))
                .map(|contact| contact.unwrap().cell),
        )
    };
    for gap in [-9e-8, 0.0, 9e-8] {
        assert_eq!(touched([0.5, 1.5 + gap, 0.5], 1e-7), [[0, 0, 0]]);
    }
    assert!(
        touched([0.5, 1.5 + 2e-7, 0.5], 1e-7).is_empty()
            && touched([2.5, 1.0, 0.5], 1e-7).is_empty()
    );
    assert_eq!(touched([0.5, 1.7, 0.5], 0.25), [[0, 0, 0]]);

    let rounded = player([1.5, 1.0 + 1e-5, 0.5]);
    assert_eq!(
        map.world().with_f32_positions().contacts(rounded).count(),
        1
    );
}

#[test]
fn an_obstacle_has_its_index_and_bad_input_is_the_only_item() {
    let border = [
        Aabb::CELL.translate([9.0; 3]),
        Aabb::new(
            [3.0, f64::NEG_INFINITY, f64::NEG_INFINITY],
            [f64::INFINITY; 3],
        ),
    ];
    let world = small::COLLISION
        .world(erased(|cell| if cell == [2, -1, 0] { 99 } else { 0 }))
        .with_boxes(&border);
    let found = Vec::from_iter(world.contacts(Aabb::new([2.5, 0.0, 0.0], [3.0, 0.5, 0.5])));
    assert!(matches!(
        found[..],
        [Err(QueryError::UnknownState { state: 99, .. }), Ok(_)]
    ));
    let wall = found[1].unwrap();
    assert_eq!(
        (wall.side, wall.cell, wall.obstacle, wall.area),
        (Direction::East, [3, 0, 0], Some(1), 0.25)
    );
    // It meets only an edge of the unknown state.
    assert_eq!(
        world
            .contacts(Aabb::CELL.translate([1.0, 0.0, 0.0]))
            .count(),
        0
    );
    assert!(
        world
            .contacts(Aabb::CELL.inflate(f64::NAN))
            .eq([Err(QueryError::NotFinite)])
    );
    assert!(
        world
            .contacts(Aabb::new([-500.0; 3], [3.0; 3]))
            .eq([Err(QueryError::TooManyCells)])
    );
}
