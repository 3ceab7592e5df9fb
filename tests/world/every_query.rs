//! Every public query of a world, by number, for the tests of what they must all do.

use blockshapes::{Aabb, BlockSource, Controller, Gait, QueryError, StepRule, World};
use blockshapes_minecraft::v26_1::VERSION;
use blockshapes_minecraft::{Body, Fluids};
use fastrand::Rng;

#[derive(Debug)]
pub struct Case {
    pub aabb: Aabb,
    pub delta: [f64; 3],
    pub step: f64,
}

impl Case {
    pub fn draw(random: &mut Rng) -> Case {
        let sizes = [
            0.0, 1e-7, 0.01, 0.6, 0.6, 1.8, 4.0, 12.0, 30.0, 100.0, 500.0,
        ];
        let parts = [0.0, 0.0, 1e-8, 0.1, 2.0, 30.0, 3e3, 3e5, 3e7];
        let [width, height] = [0; 2].map(|_| random.choice(sizes).unwrap());
        let feet = random.choice([
            [0.5, 0.0, 0.5],
            [-0.3, 0.0, 0.0],
            [0.548, -0.452, 0.548],
            [0.5, 0.3, 0.5],
        ]);
        Case {
            aabb: Aabb::from_feet(feet.unwrap(), width, height),
            delta: [0; 3]
                .map(|_| random.choice(parts).unwrap() * random.choice([1.0, -1.0]).unwrap()),
            step: random.choice([0.6, 0.6, 8.0, 1e4]).unwrap(),
        }
    }

    pub fn end(&self) -> [f64; 3] {
        self.aabb.translate(self.delta).feet()
    }

    pub fn level(&self) -> [f64; 3] {
        [self.delta[0], -0.1, self.delta[2]]
    }

    pub fn body(&self) -> Body {
        let [width, height, _] = self.aabb.size();
        let mut body = Body::player(self.aabb.feet());
        (body.width, body.height, body.step_height) =
            (width as f32, height as f32, self.step as f32);
        (body.on_ground, body.is_sneaking, body.fall_distance) = (true, self.delta[1] < 0.0, 0.25);
        body
    }
}

pub fn drain<T>(mut items: impl Iterator<Item = Result<T, QueryError>>) -> Result<(), QueryError> {
    items.try_for_each(|item| item.map(drop))
}

fn advance<'a>(
    world: &World<'_, impl BlockSource<'a>>,
    case: &Case,
    is_careful: bool,
) -> Result<(), QueryError> {
    let mut controller = Controller::new(case.aabb);
    (
        controller.on_ground,
        controller.keeps_to_edges,
        controller.step_height,
    ) = (true, is_careful, case.step);
    let moves =
        Vec::from_iter((0..world.obstacles().len()).map(|at| [0.01 + at as f64 * 1e-6, 0.0, 0.0]));
    controller.advance(world, case.level(), &moves).map(drop)
}

fn strides<'a>(world: &World<'_, impl BlockSource<'a>>, case: &Case) -> Result<(), QueryError> {
    let [width, height, _] = case.aabb.size();
    let mut gait = Gait::new(width, height);
    (gait.step_height, gait.jump_height, gait.max_drop) =
        (case.step, case.delta[0].abs(), case.delta[2].abs());
    let from = world.foothold(&gait, case.aabb.feet())?;
    drain(from.into_iter().flat_map(|from| world.strides(&gait, from)))
}

pub const QUERIES: usize = 24;
/// The first queries are those of `World` and `Controller`. The rest are a `Version`'s.
pub const WORLD_QUERIES: usize = 19;

/// Asks the query with this number, and returns its name too.
pub fn ask<'a>(
    query: usize,
    world: &World<'_, impl BlockSource<'a>>,
    case: &Case,
) -> (&'static str, Result<(), QueryError>) {
    let Case { aabb, delta, step } = *case;
    let around = Aabb::from_center([0.0; 3], delta.map(f64::abs));
    match query {
        0 => ("overlaps", world.overlaps(aabb).map(drop)),
        1 => ("supporting", world.supporting(aabb).map(drop)),
        2 => ("collisions", drain(world.collisions(aabb))),
        3 => ("contacts", drain(world.contacts(aabb))),
        4 => (
            "collisions_along",
            drain(world.collisions_along(aabb, delta)),
        ),
        5 => ("nearest_free", world.nearest_free(aabb, around).map(drop)),
        6 => ("push_out", world.push_out(aabb, delta[0].abs()).map(drop)),
        7 => ("slide", world.slide(aabb, delta).map(drop)),
        8 => ("walk", world.walk(aabb, case.level(), step, true).map(drop)),
        9 => (
            "an old walk",
            world
                .by_ref()
                .with_step_rule(StepRule::Legacy)
                .walk(aabb, case.level(), step, true)
                .map(drop),
        ),
        10 => ("sneak", world.sneak(aabb, case.level(), step).map(drop)),
        11 => ("cast", world.cast(aabb, delta).map(drop)),
        12 => ("raycast", world.raycast(aabb.feet(), case.end()).map(drop)),
        13 => (
            "raycast_crossed",
            world.raycast_crossed(aabb.feet(), case.end()).map(drop),
        ),
        14 => ("exposure", world.exposure(aabb, case.end()).map(drop)),
        15 => ("advance", advance(world, case, false)),
        16 => ("a careful advance", advance(world, case, true)),
        17 => (
            "resize",
            Controller::new(aabb)
                .resize(world, delta[0].abs(), step)
                .map(drop),
        ),
        18 => ("strides", strides(world, case)),
        19 => (
            "Version::sneak",
            VERSION
                .sneak(world, aabb, case.level(), step, true, 0.0)
                .map(drop),
        ),
        20 => (
            "Version::supporting",
            VERSION.supporting(world, aabb, delta).map(drop),
        ),
        21 => (
            "Version::entered",
            drain(VERSION.entered(world, aabb, delta, delta)),
        ),
        22 => (
            "Version::is_in_wall",
            VERSION
                .is_in_wall(world, |_| 0, aabb.feet(), aabb.size()[0] as f32)
                .map(drop),
        ),
        _ => (
            "Version::clip_in",
            VERSION
                .clip_in(world, |_| 0, aabb.feet(), case.end(), Fluids::Any)
                .map(drop),
        ),
    }
}
