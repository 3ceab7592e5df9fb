//! Queries on a static table allocate nothing.

use std::fmt::Write;
use std::hint::black_box;

use blockshapes::{
    Aabb, Axis, BlockSource, Controller, Direction, Shape, StepRule, Support, World,
};
use blockshapes_minecraft::v26_1::COLLISION;

use crate::level::Level;

struct Discard;

impl Write for Discard {
    fn write_str(&mut self, _: &str) -> std::fmt::Result {
        Ok(())
    }
}

#[test]
fn queries_allocate_nothing() {
    let building = allocation_counter::measure(|| drop(black_box(Shape::from_boxes([Aabb::CELL]))));
    assert!(
        building.count_total > 0,
        "the counter must be able to count"
    );

    let querying = allocation_counter::measure(|| {
        let entity = Aabb::from_feet([0.4, 0.3, 0.9], 0.6, 1.8);
        for state in 0..COLLISION.len() as u32 {
            let other_state = state * 7 % COLLISION.len() as u32;
            let shape = COLLISION.shape(state);
            let other = COLLISION.shape(other_state);
            black_box((
                COLLISION.same_shape(state, other_state),
                COLLISION.block(COLLISION.block_name(state).unwrap()),
            ));
            black_box((
                shape == &shape.clone(),
                shape.intersects(other),
                shape.contains(other),
                shape.volume(),
            ));
            black_box((
                shape.any(other, |a, b| a != b),
                shape.any_at(other, [0.1, -0.5, 0.0], |a, b| a && !b),
            ));
            let top = shape.face(Direction::Up);
            let bottom = other.face(Direction::Down);
            black_box((
                top.contains(bottom),
                top.seals(bottom),
                top.supports(Support::Rigid),
                shape.hidden_by(other, Direction::East),
            ));
            black_box((
                shape.overlaps(entity),
                shape.sweep(entity, Axis::Z, -1.0),
                shape.closest_point([2.0; 3]),
            ));
            black_box((
                shape.edges().count(),
                shape.surface().count(),
                shape.voxels().count_ones(),
                COLLISION
                    .at(state, [3, 4, 5])
                    .raycast([0.0; 3], [7.0, 9.0, 11.0]),
            ));
            write!(Discard, "{shape} {shape:?} {}", shape.svg()).unwrap();
        }
        // Thousands of cells and obstacles, with a step up at the end.
        let boats: [Aabb; 2000] =
            std::array::from_fn(|index| Aabb::CELL.translate([index as f64, 40.0, 0.0]));
        let world = COLLISION
            .world(|[x, y, z]| {
                (x * 31 + y * 17 + z * 101).rem_euclid(COLLISION.len() as i32) as u32
            })
            .with_boxes(&boats);
        for giant in [entity, entity.inflate(8.0)] {
            black_box((
                world.overlaps(giant).unwrap(),
                world.walk(giant, [5.0, -3.0, 4.0], 1.5, true).unwrap(),
            ));
        }
        black_box(world.raycast([0.5; 3], [300.0, 200.0, 100.0]).unwrap());
    });
    assert_eq!(querying.count_total, 0);
}

fn pattern([x, y, z]: [u8; 3]) -> u32 {
    let noise = u32::from(x) * 3001 + u32::from(y) * 1709 + u32::from(z) * 7919;
    if noise % 7 == 0 {
        noise % COLLISION.len() as u32
    } else {
        0
    }
}

#[test]
fn queries_through_masks_allocate_nothing() {
    let mut level = Level::new(COLLISION);
    for cell in Aabb::new([0.0; 3], [16.0; 3]).cells() {
        level.set(cell, pattern(cell.map(|at| at as u8)));
    }
    let section = &level.chunks[&[0; 3]];
    ask_without_allocating(COLLISION.sections(|[x, y, z]| (x + y + z != 1).then_some(section)));
    ask_without_allocating(COLLISION.sections_in(&level));
    ask_without_allocating(level.map.world());
}

fn ask_without_allocating<'a>(world: World<'_, impl BlockSource<'a> + Copy>) {
    let gait = blockshapes::Gait::new(0.6, 1.8);
    let querying = allocation_counter::measure(|| {
        for index in 0..200 {
            let feet = [0.31, 0.25, 0.17].map(|step| step * f64::from(index));
            let entity = Aabb::from_feet(feet, 0.6, 1.8).inflate(f64::from(index % 4));
            black_box((
                world.overlaps(entity).unwrap(),
                world
                    .foothold(&gait, entity.feet())
                    .unwrap()
                    .map(|from| world.strides(&gait, from).count()),
                world.walk(entity, [0.2, -0.08, 0.1], 0.6, true).unwrap(),
                world.slide(entity, [50.0, -30.0, 40.0]).unwrap(),
                world.raycast(feet, [20.0, 9.0, 300.0]).unwrap(),
                world.raycast_crossed(feet, [20.0, 9.0, 300.0]).unwrap(),
                (
                    world.collisions(entity).count(),
                    world.collisions_along(entity, [2.0, -3.0, 1.0]).count(),
                    world.push_out(entity, 1.0).unwrap(),
                    world
                        .exposure(entity, entity.translate([3.0; 3]).max)
                        .unwrap(),
                ),
                (
                    world.contacts(entity).count(),
                    world.nearest_free(entity, Aabb::CELL).unwrap(),
                    Controller::new(entity)
                        .advance(
                            &world.with_boxes(&[entity.translate([0.5, 0.0, 0.0])]),
                            [0.2, -0.08, 0.1],
                            &[[-5.0, 0.0, 0.0]],
                        )
                        .unwrap(),
                ),
                world.supporting(entity).unwrap(),
                world.sneak(entity, [0.2, -0.08, 0.1], 0.6).unwrap(),
                world.cast(entity, [5.0, -3.0, 4.0]).unwrap(),
                world
                    .with_f32_positions()
                    .with_step_rule(StepRule::Legacy)
                    .walk(entity, [0.2, -0.08, 0.1], 0.6, true)
                    .unwrap(),
            ));
        }
    });
    assert_eq!(querying.count_total, 0);
}
