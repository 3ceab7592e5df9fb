//! One shape against an entity or a ray.

use azalea_core::position::BlockPos;
use azalea_physics::collision::{Shapes, VoxelShape};
use blockshapes::{Aabb, Axis};
use blockshapes_peers::common_forms::*;
use fastrand::Rng;
use parry3d_f64::math::{Pose, Vector};
use parry3d_f64::query::{Ray, RayCast, ShapeCastOptions, cast_shapes, intersection_test};

use crate::Report;
use crate::list;
use crate::minecraft::COLLISION;
use crate::mixes::{Mix, between};
use crate::rivals::{Rivals, azalea, cuboid};
use crate::timing::contender;

/// A player in or around the cell.
pub fn player(random: &mut Rng) -> Aabb {
    Aabb::from_feet(
        between([-0.6, -2.1, -0.6], [1.6, 1.6, 1.6], random),
        0.6,
        1.8,
    )
}

/// A ray from around the cell, through it.
pub fn ray(random: &mut Rng) -> [[f64; 3]; 2] {
    let from = between([-2.0; 3], [3.0; 3], random);
    let through = between([0.0; 3], [1.0; 3], random);
    [from, [0, 1, 2].map(|axis| 2.0 * through[axis] - from[axis])]
}

pub fn run(mix: &Mix, rivals: &Rivals, report: &mut Report) {
    let random = &mut Rng::with_seed(3);
    let lists = &rivals.lists;
    let entities: Vec<(u32, Aabb)> = (0..report.inputs())
        .map(|_| (mix.draw(random), player(random)))
        .collect();
    let answered: Vec<(u32, Aabb, bool)> = entities
        .iter()
        .map(|&(state, entity)| (state, entity, COLLISION.shape(state).overlaps(entity)))
        .collect();
    report.row("overlaps", || {
        vec![
            contender("ours", &entities, |&(state, entity)| {
                COLLISION.shape(state).overlaps(entity)
            }),
            contender("list", &entities, |&(state, entity)| {
                list::overlaps(lists.shape(state), &corners(entity))
            }),
            contender("answer given", &answered, |&(state, _, answer)| {
                answer & !lists.shape(state).is_empty()
            }),
            contender("azalea", &entities, |&(state, entity)| {
                Shapes::matches_anywhere(
                    azalea(state),
                    &VoxelShape::from(azalea_box(entity)),
                    |a, b| a && b,
                )
            }),
            contender("parry", &entities, |&(state, entity)| {
                let (pose, entity) = cuboid(&corners(entity));
                rivals.parry(state).is_some_and(|shape| {
                    intersection_test(&Pose::IDENTITY, shape, &pose, &entity)
                        .is_ok_and(|found| found.intersecting)
                })
            }),
        ]
    });

    // These start free: what stops an entity that is already inside depends on how a shape is cut.
    let free = std::iter::repeat_with(|| {
        (
            mix.draw(random),
            player(random),
            Axis::ALL[random.usize(..3)],
            random.f64() * 2.0 - 1.0,
        )
    });
    let moves: Vec<_> = free
        .filter(|&(state, entity, ..)| !COLLISION.shape(state).overlaps(entity))
        .take(report.inputs())
        .collect();
    report.row("sweep", || {
        vec![
            contender("ours", &moves, |&(state, entity, axis, delta)| {
                COLLISION.shape(state).sweep(entity, axis, delta)
            }),
            contender("list", &moves, |&(state, entity, axis, delta)| {
                list::sweep(lists.shape(state), &corners(entity), axis as usize, delta)
            }),
            contender("azalea", &moves, |&(state, entity, axis, delta)| {
                azalea(state).collide(AZALEA_AXES[axis as usize], &azalea_box(entity), delta)
            }),
            contender("parry", &moves, |&(state, entity, axis, delta)| {
                let (pose, entity) = cuboid(&corners(entity));
                let velocity = Vector::AXES[axis as usize] * delta;
                let options = ShapeCastOptions::with_max_time_of_impact(1.0);
                let hit = rivals.parry(state).and_then(|shape| {
                    cast_shapes(
                        &Pose::IDENTITY,
                        Vector::ZERO,
                        shape,
                        &pose,
                        velocity,
                        &entity,
                        options,
                    )
                    .ok()?
                });
                hit.map_or(delta, |hit| hit.time_of_impact * delta)
            }),
        ]
    });

    let rays: Vec<(u32, [[f64; 3]; 2])> = (0..report.inputs())
        .map(|_| (mix.draw(random), ray(random)))
        .collect();
    report.row("raycast", || {
        vec![
            contender("ours", &rays, |&(state, [from, to])| {
                our_digest(COLLISION.shape(state).raycast(from, to))
            }),
            contender("list", &rays, |&(state, [from, to])| {
                list_digest(list::raycast(lists.shape(state), from, to), [from, to])
            }),
            contender("slabs", &rays, |&(state, [from, to])| {
                list_digest(
                    list::raycast_by_slabs(lists.shape(state), from, to),
                    [from, to],
                )
            }),
            contender("azalea", &rays, |&(state, [from, to])| {
                azalea_digest(
                    azalea(state).clip(vec3(from), vec3(to), BlockPos::default()),
                    from,
                )
            }),
            contender("parry", &rays, |&(state, [from, to])| {
                let ray = Ray::new(from.into(), Vector::from(to) - Vector::from(from));
                let hit = rivals
                    .parry(state)
                    .and_then(|shape| shape.cast_local_ray_and_get_normal(&ray, 1.0, true));
                list_digest(
                    hit.map(|hit| {
                        (
                            hit.time_of_impact,
                            if hit.time_of_impact == 0.0 {
                                3
                            } else {
                                hit.normal.abs().max_position()
                            },
                        )
                    }),
                    [from, to],
                )
            }),
        ]
    });
}
