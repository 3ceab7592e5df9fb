//! Questions about two shapes, or two faces.

use std::collections::BTreeMap;

use azalea_physics::collision::Shapes;
use blockshapes::Direction;
use parry3d_f64::math::Pose;
use parry3d_f64::query::intersection_test;

use crate::minecraft::COLLISION;
use crate::mixes::Mix;
use crate::rivals::{Rivals, azalea};
use crate::timing::contender;
use crate::{Report, list};

pub fn run(mix: &Mix, rivals: &Rivals, report: &mut Report) {
    let mut random = fastrand::Rng::with_seed(1);
    let lists = &rivals.lists;
    let pairs: Vec<[u32; 2]> = (0..report.inputs())
        .map(|_| [mix.draw(&mut random), mix.draw(&mut random)])
        .collect();
    let mut alike: BTreeMap<u16, Vec<u32>> = BTreeMap::new();
    for &state in &mix.states {
        alike
            .entry(lists.ids[state as usize])
            .or_default()
            .push(state);
    }
    let twin = |&[a, _]: &[u32; 2]| {
        [
            a,
            *random.choice(&alike[&lists.ids[a as usize]]).unwrap_or(&a),
        ]
    };
    let equal_pairs: Vec<[u32; 2]> = pairs.iter().map(twin).collect();

    // No query can beat a table of every answer.
    let shapes = COLLISION.shapes();
    let answers: Vec<bool> = shapes
        .iter()
        .flat_map(|a| shapes.iter().map(|b| a.intersects(b)))
        .collect();

    for (suffix, pairs) in [("", &pairs), (", equal pairs", &equal_pairs)] {
        let by_list = || contender("list", pairs, |&[a, b]| lists.shape(a) == lists.shape(b));
        let by_azalea = || {
            contender("azalea", pairs, |&[a, b]| {
                !Shapes::matches_anywhere(azalea(a), azalea(b), |a, b| a != b)
            })
        };
        report.row(&format!("same_shape{suffix}"), || {
            let ours = contender("ours", pairs, |&[a, b]| COLLISION.same_shape(a, b));
            vec![
                ours,
                by_list(),
                by_azalea(),
                contender("interned", pairs, |&[a, b]| {
                    lists.ids[a as usize] == lists.ids[b as usize]
                }),
            ]
        });
        report.row(&format!("Shape == Shape{suffix}"), || {
            vec![
                contender("ours", pairs, |&[a, b]| {
                    COLLISION.shape(a) == COLLISION.shape(b)
                }),
                by_list(),
                by_azalea(),
            ]
        });
        report.row(&format!("intersects{suffix}"), || {
            vec![
                contender("ours", pairs, |&[a, b]| {
                    COLLISION.shape(a).intersects(COLLISION.shape(b))
                }),
                contender("list", pairs, |&[a, b]| {
                    list::intersects(lists.shape(a), lists.shape(b))
                }),
                contender("answer given", pairs, |&[a, b]| {
                    answers[COLLISION.shape_id(a).index() * shapes.len()
                        + COLLISION.shape_id(b).index()]
                }),
                contender("azalea", pairs, |&[a, b]| {
                    Shapes::matches_anywhere(azalea(a), azalea(b), |a, b| a && b)
                }),
                contender("parry", pairs, |&[a, b]| {
                    let both = rivals.parry(a).zip(rivals.parry(b));
                    both.is_some_and(|(a, b)| {
                        intersection_test(&Pose::IDENTITY, a, &Pose::IDENTITY, b)
                            .is_ok_and(|found| found.intersecting)
                    })
                }),
            ]
        });
        report.row(&format!("intersects, counted{suffix}"), || {
            let count = |meets: bool| f64::from(u8::from(meets));
            vec![
                contender("ours", pairs, move |&[a, b]| {
                    count(COLLISION.shape(a).intersects(COLLISION.shape(b)))
                }),
                contender("list", pairs, move |&[a, b]| {
                    count(list::intersects(lists.shape(a), lists.shape(b)))
                }),
            ]
        });
        report.row(&format!("contains{suffix}"), || {
            vec![
                contender("ours", pairs, |&[a, b]| {
                    COLLISION.shape(a).contains(COLLISION.shape(b))
                }),
                contender("list", pairs, |&[a, b]| {
                    list::contains(lists.shape(a), lists.shape(b))
                }),
                contender("azalea", pairs, |&[a, b]| {
                    !Shapes::matches_anywhere(azalea(a), azalea(b), |a, b| b && !a)
                }),
            ]
        });
    }
    faces(&pairs, rivals, report);
}

/// Neither azalea nor parry has face queries.
fn faces(pairs: &[[u32; 2]], rivals: &Rivals, report: &mut Report) {
    let mut random = fastrand::Rng::with_seed(2);
    let lists = &rivals.lists;
    let ours: Vec<(u32, u32, Direction)> = pairs
        .iter()
        .map(|&[a, b]| (a, b, Direction::ALL[random.usize(..6)]))
        .collect();
    let side = |direction: Direction| (direction.axis() as u8, direction.offset().contains(&1));
    let theirs: Vec<(u32, u32, (u8, bool))> = ours
        .iter()
        .map(|&(a, b, direction)| (a, b, side(direction)))
        .collect();
    report.row("face contains", || {
        vec![
            contender("ours", &ours, |&(a, b, side)| {
                COLLISION
                    .shape(b)
                    .face(side.opposite())
                    .contains(COLLISION.shape(a).face(side))
            }),
            contender("list", &theirs, |&(a, b, (axis, high))| {
                list::face_contains(
                    lists.shape(b),
                    (axis.into(), !high),
                    lists.shape(a),
                    (axis.into(), high),
                )
            }),
        ]
    });
    report.row("face seals", || {
        vec![
            contender("ours", &ours, |&(a, b, side)| {
                COLLISION
                    .shape(a)
                    .face(side)
                    .seals(COLLISION.shape(b).face(side.opposite()))
            }),
            contender("list", &theirs, |&(a, b, (axis, high))| {
                list::seals(lists.shape(a), lists.shape(b), (axis.into(), high))
            }),
        ]
    });
    report.row("hidden_by", || {
        vec![
            contender("ours", &ours, |&(a, b, side)| {
                COLLISION.shape(a).hidden_by(COLLISION.shape(b), side)
            }),
            contender("list", &theirs, |&(a, b, (axis, high))| {
                list::hidden_by(lists.shape(a), lists.shape(b), (axis.into(), high))
            }),
        ]
    });
}
