//! Every query of a world, and those of `Version` that take one.

use std::collections::BTreeMap;
use std::fmt::Debug;

use super::minecraft::blockshapes::{
    Aabb, BlockSource, Placed, QueryError, Section, SectionMask, ShapeMap, StepRule, World,
};
use super::minecraft::v26_1::{COLLISION, VERSION};
use super::minecraft::{Fluids, Shapes};
use crate::Answers;
use crate::scene::Scene;

struct Chunk<'a> {
    scene: &'a Scene,
    position: [i32; 3],
    mask: SectionMask,
}

impl Section for Chunk<'_> {
    fn state(&self, local: [u8; 3]) -> u32 {
        let along = |axis: usize| 16 * self.position[axis] + i32::from(local[axis]);
        self.scene.state([0, 1, 2].map(along))
    }

    fn mask(&self) -> &SectionMask {
        &self.mask
    }
}

pub fn answers(scene: &Scene) -> Answers {
    let mut map = ShapeMap::new();
    let mut chunks = BTreeMap::new();
    for (&cell, &state) in &scene.states {
        COLLISION.get_at(state, cell).map(|block| map.set(block));
        let position = cell.map(|at| at >> 4);
        let chunk = chunks.entry(position).or_insert_with(|| Chunk {
            scene,
            position,
            mask: SectionMask::uniform(&COLLISION, 0),
        });
        chunk.mask.set(&COLLISION, cell.map(|at| at as u8), state);
    }
    match scene.seed % 3 {
        0 => ask(scene, map.world()),
        1 => ask(scene, COLLISION.sections(|position| chunks.get(&position))),
        _ => ask(scene, COLLISION.world(|cell| scene.state(cell))),
    }
}

fn cells<'a>(blocks: impl Iterator<Item = Result<Placed<'a>, QueryError>>) -> impl Debug {
    let cells = blocks.map(|block| block.map(Placed::cell));
    cells.collect::<Vec<_>>()
}

fn ask<'a>(scene: &Scene, world: World<'_, impl BlockSource<'a>>) -> Answers {
    let mut answers = Answers::new();
    for probe in &scene.probes {
        let boats = Vec::from_iter(probe.boat.map(|feet| Aabb::from_feet(feet, 1.375, 0.5625)));
        let mut world = world
            .by_ref()
            .with_boxes(&boats)
            .with_tolerance(probe.tolerance);
        if probe.has_f32_positions {
            world = world.with_f32_positions();
        }
        if probe.has_legacy_step {
            world = world.with_step_rule(StepRule::Legacy);
        }
        let mut body = Aabb::from_feet(probe.feet, probe.size[0], probe.size[1]);
        if let (true, Ok(fall)) = (probe.lands, world.slide(body, [0.0, -6.0, 0.0])) {
            body = fall.aabb;
        }
        let (delta, from, to) = (probe.delta, probe.feet, probe.target);
        let level = [delta[0], -0.08, delta[2]];
        let context = format!("in scene {} {probe:?}", scene.seed);
        let mut note = |query: &str, answer: &dyn Debug| {
            answers.push((format!("{query} {context}"), format!("{answer:?}")));
        };
        note("overlaps", &world.overlaps(body));
        note("slide", &world.slide(body, delta));
        note("walk", &world.walk(body, level, 0.6, true));
        note("sneak", &world.sneak(body, level, 0.6));
        note("supporting", &world.supporting(body));
        note("push_out", &world.push_out(body, 1.0));
        note("collisions", &cells(world.collisions(body.inflate(0.01))));
        note(
            "collisions_along",
            &cells(world.collisions_along(body, delta)),
        );
        note("cast", &world.cast(body, delta));
        let blocks = world.by_ref().with_boxes(&[]);
        note("raycast", &blocks.raycast(from, to));
        note("raycast_crossed", &blocks.raycast_crossed(from, to));
        note("exposure", &blocks.exposure(body, to));
        let supporting = VERSION.supporting(&world, body, delta);
        note("26.1 supporting", &supporting);
        let sneak = VERSION.sneak(&world, body, level, 0.6, probe.lands, 0.25);
        note("26.1 sneak", &sneak);
        let state_at = |cell| scene.state(cell);
        let friction = VERSION.friction_cell(state_at, body.feet(), supporting.unwrap_or(None));
        note("26.1 friction_cell", &friction);
        for (shapes, fluids) in [
            (Shapes::Collision, Fluids::None),
            (Shapes::Outline, Fluids::Any),
        ] {
            note(
                "26.1 clip",
                &VERSION.clip(state_at, from, to, shapes, fluids),
            );
        }
    }
    answers
}
