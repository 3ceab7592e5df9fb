//! A scripted walk, which checks where the player ends up after each leg.

use blockshapes::QueryError;
use macroquad::math::{DVec2, DVec3, IVec3};

use crate::blocks::{Air, Door, Fence, Side, Stone, Wall};
use crate::level::Level;
use crate::mob::Mob;
use crate::player::{Input, Player};
use crate::scene;

pub struct Leg {
    pub what: &'static str,
    pub ticks: u32,
    pub input: Input,
    pub pitch: f64,
    /// Where the feet must be afterwards, along the path and, unless in mid-jump, above it.
    pub ends_at: (f64, Option<f64>),
}

pub fn legs() -> [Leg; 9] {
    let rest = Input::default();
    let walk = Input {
        walk: DVec2::X,
        ..Input::default()
    };
    let leg = |what, ticks, input, pitch, ends_at| Leg {
        what,
        ticks,
        input,
        pitch,
        ends_at,
    };
    [
        leg("onto the carpet", 20, walk, 0.0, (1.9, Some(0.0625))),
        leg("up the stairs", 70, walk, 0.0, (6.8, Some(1.0))),
        leg(
            "sneak to the edge, and no further",
            120,
            Input {
                sneak: true,
                ..walk
            },
            0.0,
            (8.275, Some(1.0)),
        ),
        leg(
            "drop off, and run into the fence",
            80,
            walk,
            0.0,
            (11.075, Some(0.0)),
        ),
        leg(
            "fail to jump it",
            40,
            Input { jump: true, ..walk },
            0.0,
            (11.075, None),
        ),
        leg("land", 60, rest, 0.0, (11.075, Some(0.0))),
        leg(
            "break it",
            1,
            Input { dig: true, ..rest },
            -1.1,
            (11.075, Some(0.0)),
        ),
        leg(
            "place a block beyond",
            1,
            Input {
                place: true,
                ..rest
            },
            -0.44,
            (11.075, Some(0.0)),
        ),
        leg(
            "walk through the gap, up to that block",
            80,
            walk,
            0.0,
            (13.7, Some(0.0)),
        ),
    ]
}

impl Leg {
    pub fn check(&self, player: &Player) {
        let (x, y) = self.ends_at;
        let feet = player.feet();
        println!("{}: {feet:.3}", self.what);
        let expected = DVec3::new(x, y.unwrap_or(feet.y), 0.5);
        assert!(feet.distance(expected) < 1e-6, "expected {expected}");
    }
}

/// Checks what the tour did to the level, and what faces made of its walls.
pub fn check_level(level: &Level) {
    let state = |x: i32, z: i32| level.state(IVec3::new(x, 0, z));
    assert_eq!((state(11, 0), state(14, 0)), (Air.state(), Stone.state()));
    assert_eq!(
        Fence::from_state(state(11, 1)),
        Some(Fence {
            north: false,
            east: false,
            south: true,
            west: false
        })
    );
    assert!(
        Fence::from_state(state(5, 4)).is_some_and(|fence| fence.west),
        "a fence joins stone"
    );
    assert_eq!(
        [6, 7].map(|x| Wall::from_state(state(x, -4)).map(|wall| wall.east)),
        [Some(Side::Low), Some(Side::Tall)]
    );
}

/// Checks that the camera glides up the stairs, and that a jump on the ferry comes down where it began.
pub fn check_camera_and_ferry() -> Result<(), QueryError> {
    let (mut level, mut player) = (scene::build(), Player::at(scene::START));
    let [_, stairs, ..] = legs();
    for _ in 0..90 {
        let eyes = player.eyes();
        player.tick(stairs.input, &mut level)?;
        assert!((player.eyes().y - eyes.y).abs() < 0.15);
    }
    assert_eq!(player.feet().y, 1.0);

    let place_on_deck =
        |player: &Player, level: &Level| player.feet() - DVec3::from(level.ferry.deck.feet());
    let (mut player, mut highest) = (
        Player::at(DVec3::from(level.ferry.deck.feet()) + DVec3::Y * 0.25),
        0.0,
    );
    for tick in 0..60 {
        player.tick(
            Input {
                jump: tick == 5,
                ..Input::default()
            },
            &mut level,
        )?;
        highest = player.feet().y.max(highest);
    }
    assert!(highest > 1.4 && place_on_deck(&player, &level).distance(DVec3::Y * 0.25) < 1e-6);
    Ok(())
}

/// Checks that the mob waits behind a shut door. Once that is open, it must cross the slabs, go out, and take the stairs. Then it must jump onto a block.
pub fn check_the_mob() -> Result<(), QueryError> {
    let (mut level, mut mob) = (scene::build(), Mob::at(scene::MOB_START));
    let mut follow = |level: &Level, player: DVec3| {
        let ticks = (0..700).map(|_| {
            mob.tick(level, player)
                .map(|()| (mob.feet(), mob.body.on_ground))
        });
        ticks.collect::<Result<Vec<_>, _>>()
    };
    let on_the_planks = DVec3::new(7.5, 1.0, 0.5);
    level.set(scene::DOORWAY.into(), Door { open: false }.state());
    assert!(
        follow(&level, on_the_planks)?
            .iter()
            .all(|&(feet, _)| feet == scene::MOB_START)
    );

    level.set(scene::DOORWAY.into(), Door { open: true }.state());
    let way = follow(&level, on_the_planks)?;
    for cell in [[-2, 0, -7], scene::DOORWAY] {
        assert!(
            way.iter()
                .any(|(feet, _)| feet.floor().as_ivec3() == cell.into()),
            "{cell:?}"
        );
    }
    assert!(way.iter().all(|&(_, on_ground)| on_ground));
    assert!(way[699].0.y == 1.0 && way[699].0.distance(on_the_planks) < 1.5);

    for x in 7..=9 {
        level.set(IVec3::new(x, 1, 0), Stone.state());
    }
    let (feet, _) = follow(&level, DVec3::new(9.5, 2.0, 0.5))?[699];
    assert!(feet.distance(DVec3::new(8.5, 2.0, 0.5)) < 1e-6, "{feet}");
    Ok(())
}
