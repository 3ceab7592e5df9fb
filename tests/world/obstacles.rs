//! Obstacles, as rays see them, and those that are left out.

use blockshapes::{Aabb, Controller, Direction, QueryError, Shape, ShapeMap, World};
use blockshapes_minecraft::v26_1::{COLLISION, VERSION};
use blockshapes_minecraft::{ChunkMap, Fluids, Shapes};

use crate::scene::erased;
use crate::scene::*;

#[test]
fn a_ray_hits_an_obstacle_as_it_would_a_block() {
    let mut hits = 0;
    for_each_scene(&CORNERS, |scene, random| {
        // Half of the blocks are taken out of the world, and their boxes are its obstacles.
        let is_lifted = |[x, y, z]: [i32; 3]| (x + y + z / 2) % 2 == 0;
        let lifted = scene.boxes.iter().filter(|(_, cell)| is_lifted(*cell));
        let obstacles = Vec::from_iter(lifted.map(|&(part, _)| part));
        let mut map = ShapeMap::new();
        for &cell in scene.states.keys().filter(|&&cell| !is_lifted(cell)) {
            map.set(scene.block(cell));
        }
        let closure = World::new(map.reach(), erased(|cell| map.get(cell))).with_boxes(&obstacles);
        for _ in 0..150 {
            let (from, mut to) = (scene.point(random), scene.point(random));
            to[1] = if random.u8(..4) == 0 { from[1] } else { to[1] };
            let hit = map
                .world()
                .with_boxes(&obstacles)
                .raycast(from, to)
                .unwrap();
            let place = |hit: blockshapes::Hit| (hit.t, hit.point, hit.face, hit.inside);
            assert_eq!(
                hit.map(place),
                scene.world().raycast(from, to).unwrap().map(place),
                "{from:?} to {to:?}"
            );
            assert_eq!(closure.raycast(from, to), Ok(hit));
            if let Some((hit, index)) = hit.and_then(|hit| Some((hit, hit.obstacle()?))) {
                assert!(obstacles[index].inflate(2e-7).contains_point(hit.point));
                hits += 1;
            }
        }
    });
    assert!(hits > 500, "{hits}");
}

#[test]
fn exposure_is_the_share_of_rays_that_no_obstacle_stops() {
    let (map, mut partly) = (ShapeMap::new(), 0);
    for_each_scene(&CORNERS, |scene, random| {
        let obstacles = Vec::from_iter(scene.parts().into_iter().step_by(3));
        let world = map.world().with_boxes(&obstacles).with_tolerance(1e-7);
        for _ in 0..30 {
            // A unit cube has four points on each axis, a third apart.
            let (corner, blast) = (scene.point(random), scene.point(random));
            let body = Aabb::CELL.translate(corner);
            let fractions = [0.0, 1.0 / 3.0, 2.0 / 3.0, 1.0];
            let point = |index: usize| {
                [0, 1, 2].map(|axis| corner[axis] + fractions[index >> (2 * axis) & 3])
            };
            if body.size() == [1.0; 3] {
                let seen = (0..64)
                    .filter(|&index| world.raycast_crossed(point(index), blast) == Ok(None))
                    .count();
                assert_eq!(
                    world.exposure(body, blast),
                    Ok(seen as f64 / 64.0),
                    "{body:?} from {blast:?}"
                );
                partly += usize::from(seen % 64 != 0);
            }
        }
    });
    assert!(partly > 100, "{partly}");
}

#[test]
fn what_is_behind_an_obstacle_does_not_matter() {
    let lift = [Aabb::new([2.0, 0.0, 0.0], [3.0, 2.0, 1.0])];
    let world = small::COLLISION
        .world(erased(|[x, ..]| if x == 5 { 99 } else { 0 }))
        .with_boxes(&lift);
    let (from, to) = ([0.5; 3], [9.0, 0.5, 0.5]);
    for hit in [world.raycast(from, to), world.raycast_crossed(from, to)] {
        let hit = hit.unwrap().unwrap();
        assert_eq!(
            (hit.obstacle(), hit.cell, hit.face, hit.adjacent()),
            (Some(0), [2, 0, 0], Direction::West, [1, 0, 0])
        );
    }
    assert!(world.without_obstacle(0).raycast(from, to).is_err());
}

#[test]
fn minecrafts_own_rays_pass_through_obstacles() {
    let wall = [Aabb::new([4.0, -9.0, -9.0], [5.0, 9.0, 19.0])];
    let (from, to) = ([1.5, 1.0, 8.0], [9.5, 1.0, 8.0]);
    let mut chunks = ChunkMap::new(&VERSION);
    chunks.load([0, 0]);
    let level = chunks.level().with_boxes(&wall);
    assert_eq!(
        level.clip(None, from, to, Shapes::Collision, Fluids::None),
        Ok(None)
    );
    assert_eq!(level.collision(None).exposure(player(from), to), Ok(1.0));
    assert_eq!(
        level.collision(None).overlaps(player([4.5, 0.0, 8.0])),
        Ok(true)
    );
    let world = COLLISION.world(erased(|_| 0)).with_boxes(&wall);
    assert_eq!(
        VERSION.clip_in(&world, |_| 0, from, to, Fluids::None),
        Ok(None)
    );
    assert_eq!(world.exposure(player(from), to), Ok(0.0));
}

#[test]
fn an_obstacle_that_is_left_out_is_as_if_it_were_far_away() {
    for_each_scene(&CORNERS, |scene, random| {
        for _ in 0..20 {
            let all = [0; 6].map(|_| Aabb::from_feet(scene.point(random), 2.0, 1.0));
            let moves = [0; 6].map(|_| vector(0.3, random));
            let (mut moved_away, mut left_out) = (all, scene.world().with_boxes(&all));
            for _ in 0..4 {
                let index = random.usize(..6);
                moved_away[index] = Aabb::CELL.translate([0.0, 1e4, 0.0]);
                left_out = left_out.without_obstacle(index);
            }
            let (from, to, delta) = (
                scene.point(random),
                scene.point(random),
                vector(1.0, random),
            );
            let [ours, expected] = [left_out, scene.world().with_boxes(&moved_away)].map(|world| {
                let (body, mut controller) = (player(from), Controller::new(player(from)));
                format!(
                    "{:?}",
                    (
                        (
                            world.overlaps(body),
                            world.walk(body, delta, 0.6, true),
                            world.sneak(body, delta, 0.6)
                        ),
                        (
                            world.slide(body, delta.map(|part| 20.0 * part)),
                            world.cast(body, delta)
                        ),
                        (
                            world.raycast(from, to),
                            world.raycast_crossed(from, to),
                            world.exposure(body, to)
                        ),
                        (
                            world.push_out(body, 2.0),
                            world.nearest_free(body, Aabb::CELL)
                        ),
                        (
                            controller.advance(&world, delta, &moves),
                            Vec::from_iter(world.contacts(controller.aabb))
                        ),
                    )
                )
            });
            assert_eq!(ours, expected);
        }
    });
}

#[test]
fn leaving_out_what_is_not_there_is_an_error() {
    let (map, boxes) = (ShapeMap::new(), [Aabb::CELL; 5]);
    let world = map.world().with_boxes(&boxes);
    assert_eq!(
        world.without_obstacle(5).overlaps(Aabb::CELL),
        Err(QueryError::NoSuchObstacle { index: 5 })
    );
    let too_early = map.world().without_obstacle(0).with_boxes(&boxes);
    assert_eq!(
        too_early.raycast([0.0; 3], [1.0; 3]),
        Err(QueryError::NoSuchObstacle { index: 0 })
    );
    assert_eq!(
        (0..5)
            .fold(world, World::without_obstacle)
            .overlaps(Aabb::CELL),
        Err(QueryError::TooManyLeftOut)
    );
    assert_eq!(
        world
            .without_obstacle(0)
            .with_boxes(&boxes[..1])
            .overlaps(Aabb::CELL),
        Ok(true)
    );
}

#[test]
fn distant_obstacles_and_crowds_change_nothing() {
    let mut map = ShapeMap::new();
    map.fill([-9, -1, -9], [99, 1, 18], |cell| Shape::cube().at(cell))
        .unwrap();
    // A fast wall comes from far away, and pushes the player up a flight of crates that were far from it.
    let mut obstacles = vec![Aabb::new([39.0, 0.0, -2.0], [40.0, 30.0, 2.0])];
    obstacles.extend((0..40).map(|step| {
        Aabb::new(
            [20.0 + 0.5 * f64::from(step), 0.0, -2.0],
            [60.0, 0.5 * f64::from(step + 1), 2.0],
        )
    }));
    for crowd in [0, 500] {
        obstacles.extend(vec![Aabb::CELL.translate([0.0, 0.0, 1.5]); crowd]);
        let mut body = Controller::new(player([0.5, 0.0, 0.5]));
        let advance = body
            .advance(
                &map.world().with_boxes(&obstacles),
                [0.0, -0.08, 0.0],
                &[[90.0, 0.0, 0.0]],
            )
            .unwrap();
        assert!(!advance.is_crushed);
        crate::common::assert_near(body.aabb.feet(), [40.3, 20.0, 0.5], 1e-9);
    }
}
