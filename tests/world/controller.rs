//! The hard cases of the manual's character controller, which is the sandbox's.

#[path = "../../examples/sandbox/src/controller.rs"]
mod recipe;

use blockshapes::{Aabb, Shape, ShapeMap};
use recipe::{Controller, Intent};

const EAST: Intent = Intent {
    walk: [0.07, 0.0],
    jump: false,
    sneak: false,
};

fn player_at(feet: [f64; 3]) -> Controller {
    Controller::new(Aabb::from_feet(feet, 0.6, 1.8))
}

fn cubes(first: [i32; 3], size: [u32; 3]) -> ShapeMap {
    let mut map = ShapeMap::new();
    map.fill(first, size, |cell| Shape::cube().at(cell))
        .unwrap();
    map
}

#[track_caller]
fn assert_at(player: &Controller, feet: [f64; 3]) {
    let found = player.aabb.feet();
    assert!(
        (0..3).all(|axis| (found[axis] - feet[axis]).abs() < 1e-6),
        "{found:?} is not {feet:?}"
    );
}

#[test]
fn it_keeps_to_stairs_but_jumps_and_falls_off_a_ledge() {
    let stairs = [
        Aabb::new([0.0; 3], [1.0, 0.5, 1.0]),
        Aabb::new([0.0; 3], [0.5, 1.0, 1.0]),
    ];
    let stairs = Shape::from_boxes(stairs).unwrap();
    let mut map = cubes([-1, 0, 0], [1, 1, 1]);
    for x in 0..6 {
        map.set(stairs.at([x, -x, 0]));
    }
    let mut player = player_at([0.0, 1.0, 0.5]);
    for tick in 0..80 {
        player.tick(&map.world(), &[], EAST).unwrap();
        assert!(player.on_ground, "in the air at tick {tick}");
    }
    assert_at(&player, [5.6, -4.0, 0.5]);
    player
        .tick(&map.world(), &[], Intent { jump: true, ..EAST })
        .unwrap();
    assert!(!player.on_ground && player.aabb.min[1] > -4.0);

    let mut map = cubes([0, -1, 0], [4, 1, 1]);
    map.set(Shape::cube().at([0, 0, 0]));
    let mut player = player_at([1.25, 1.0, 0.5]);
    for _ in 0..2 {
        player.tick(&map.world(), &[], EAST).unwrap();
    }
    assert!(!player.on_ground && player.aabb.min[1] > 0.9);
}

#[test]
fn it_rides_a_lift_in_any_direction() {
    let map = ShapeMap::new();
    for speed in [
        [0.0, 0.01, 0.0],
        [0.0, -0.9, 0.0],
        [0.3, 1.5, -0.2],
        [-0.2, -0.01, 0.0],
    ] {
        let mut lifts = [
            Aabb::CELL.translate([-500.0, 0.0, 0.0]),
            Aabb::new([0.0, -0.25, 0.0], [1.0, 0.0, 1.0]),
        ];
        let mut player = player_at([0.5, 0.0, 0.5]);
        player
            .tick(&map.world().with_boxes(&lifts), &[], Intent::default())
            .unwrap();
        for _ in 0..100 {
            lifts[1] = lifts[1].translate(speed);
            let world = map.world().with_boxes(&lifts);
            player
                .tick(&world, &[[0.0; 3], speed], Intent::default())
                .unwrap();
            assert!(player.on_ground);
        }
        assert_at(
            &player,
            [
                0.5 + 100.0 * speed[0],
                100.0 * speed[1],
                0.5 + 100.0 * speed[2],
            ],
        );
    }
}

#[test]
fn a_lift_does_not_carry_it_through_a_wall() {
    let map = cubes([2, 0, 0], [1, 2, 1]);
    let mut lift = [Aabb::new([-9.0, -0.25, 0.0], [1.0, 0.0, 1.0])];
    let mut player = player_at([0.5, 0.0, 0.5]);
    for _ in 0..40 {
        lift[0] = lift[0].translate([0.1, 0.0, 0.0]);
        player
            .tick(
                &map.world().with_boxes(&lift),
                &[[0.1, 0.0, 0.0]],
                Intent::default(),
            )
            .unwrap();
    }
    assert_at(&player, [1.7, 0.0, 0.5]);
}

#[test]
fn it_gets_unstuck_or_stays_put() {
    let mut map = cubes([-3, -1, -3], [7, 1, 7]);
    let mut player = player_at([0.6, -0.001, 0.5]);
    player.tick(&map.world(), &[], Intent::default()).unwrap();
    assert_at(&player, [0.6, 0.0, 0.5]);

    map.set(Shape::cube().at([0, 0, 0]));
    player.tick(&map.world(), &[], Intent::default()).unwrap();
    assert_at(&player, [1.3, 0.0, 0.5]);

    let rock = cubes([-4, -4, -4], [9, 9, 9]);
    for _ in 0..50 {
        player.tick(&rock.world(), &[], EAST).unwrap();
    }
    assert_at(&player, [1.3, 0.0, 0.5]);
}
