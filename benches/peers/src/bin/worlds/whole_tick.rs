//! The rows of an entity's whole tick: what it is in, its move, the blocks underfoot, and the blocks that it enters.

use std::cell::LazyCell;

use blockshapes::QueryError;
use blockshapes_minecraft::v26_1::{COLLISION, VERSION};
use blockshapes_minecraft::{Body, ChunkMap, Chunks, Level};
use blockshapes_peers::common_forms::{corners, digest};
use blockshapes_peers::report::Report;
use blockshapes_peers::timing::{Contender, contender};

use crate::level::{Store, index};
use crate::list::{BITS, FUSED, ListWorld, PLAIN, moved};
use crate::list_tick::Registry;
use crate::mobs::{ELYTRA, GHAST, Habitat, Move, SERVER_MIX};
use crate::scenes::Scene;
use crate::stage::Stage;

/// An entity before its tick, and the move that it wants.
type Entity = (Body, [f64; 3]);

/// Every player sneaks.
fn entity(at: &Move) -> Entity {
    let [width, height, _] = at.aabb.size();
    // Minecraft's sizes are `f32`s. Rounding down keeps a body out of the wall that it touches.
    let [width, height] = [width, height].map(|size| (size - 1e-7) as f32);
    let mut body = Body::new(at.aabb.feet(), width, height);
    (body.on_ground, body.is_player, body.is_sneaking) =
        (at.on_ground, at.is_player, at.is_player && at.on_ground);
    (body, at.delta)
}

#[inline(always)]
fn wet_digest(height: f64, covers_eyes: bool, current: [f64; 3], cells: u32) -> f64 {
    digest(current, usize::from(covers_eyes)) + height + f64::from(cells)
}

/// All that the tick has found goes into one number.
#[inline(always)]
fn our_tick(
    level: &Level<'_, impl Chunks>,
    &(mut body, delta): &Entity,
) -> Result<f64, QueryError> {
    let around = level.surroundings(&body)?;
    let mut sum = f64::from(u8::from(around.is_climbing) + u8::from(around.is_in_wall));
    for fluid in [around.water, around.lava] {
        sum += wet_digest(fluid.height, fluid.covers_eyes, fluid.current, fluid.cells);
    }
    let moved = level.move_body(&mut body, delta, &[])?;
    let underfoot = moved.friction.state
        + moved.landing.state
        + moved.supporting.map_or(0, |block| block.state);
    sum += digest(moved.delta, 0) + f64::from(underfoot) + body.fall_distance + moved.fell;
    for entered in level.entered(&body, &[moved]) {
        sum += digest(entered?.cell.map(f64::from), 1);
    }
    Ok(sum)
}

fn list_tick<const KNOWS: u8, const LOCKS: bool>(
    mut list: ListWorld<'_, KNOWS, LOCKS>,
    registry: &Registry,
) -> impl FnMut(&Entity) -> f64 {
    let mut found = Vec::new();
    move |&(body, mut wanted)| {
        let (start, step) = (corners(body.aabb()), body.step_height);
        let (both, is_climbing) = list.surroundings(registry, start, body.eyes());
        let mut sum = f64::from(
            u8::from(is_climbing) + u8::from(list.is_in_wall(registry, body.eyes(), body.width)),
        );
        for fluid in both {
            sum += wet_digest(fluid.height, fluid.covers_eyes, fluid.current, fluid.cells);
        }
        if body.is_sneaking {
            wanted = list.sneak(start, wanted, step.into());
        }
        let delta = list.walk(start, wanted, step, body.on_ground);
        let (end, feet) = (
            moved(&start, delta),
            [0, 1, 2].map(|axis| body.position[axis] + delta[axis]),
        );
        let lands = wanted[1] < 0.0 && delta[1] != wanted[1];
        // A step gathers anew, and leaves the floor out.
        let supporting = lands
            .then(|| list.supporting(end, delta, delta[1] <= 0.0))
            .flatten();
        sum += digest(delta, 0) + f64::from(list.underfoot(registry, feet, supporting));
        // A fall ends in the move that reaches water.
        if delta[1] < 0.0
            && both[0].cells == 0
            && list.surroundings(registry, end, feet).0[0].cells == 0
        {
            sum += f64::from(-delta[1] as f32);
        }
        list.entered::<true>(registry, start, wanted, delta, &mut found);
        sum + found
            .iter()
            .map(|&(_, cell)| digest(cell.map(f64::from), 1))
            .sum::<f64>()
    }
}

fn ours<'a>(name: &'static str, chunks: impl Chunks + 'a, entities: &'a [Entity]) -> Contender<'a> {
    let level = Level::new(&VERSION, chunks);
    contender(name, entities, move |entity| {
        our_tick(&level, entity).expect("the move is sound")
    })
}

fn all<'a, const LOCKS: bool>(
    stage: &'a Stage,
    registry: &'a Registry,
    entities: &'a [Entity],
) -> Vec<Contender<'a>> {
    let (level, lists) = (&stage.level, &stage.lists);
    vec![
        ours("level", Store::<LOCKS>(level), entities),
        contender(
            "list",
            entities,
            list_tick(ListWorld::<PLAIN, LOCKS>::new(level, lists), registry),
        ),
        contender(
            "bits",
            entities,
            list_tick(ListWorld::<BITS, LOCKS>::new(level, lists), registry),
        ),
        contender(
            "fused",
            entities,
            list_tick(ListWorld::<FUSED, LOCKS>::new(level, lists), registry),
        ),
    ]
}

fn chunk_map(scene: &Scene) -> ChunkMap {
    let mut map = ChunkMap::new(&VERSION);
    for (&position @ [x, _, z], states) in &scene.sections {
        (0..9).for_each(|at| map.load([x + at % 3 - 1, z + at / 3 - 1]));
        map.fill(position, |local| states[index(local) as usize])
            .expect("the states are known");
    }
    map
}

pub fn run(stage: &Stage, habitat: &Habitat<'_>, report: &mut Report) {
    let count = report.inputs();
    let entities_of =
        |mix: &[_], count: usize| Vec::from_iter(habitat.moves(mix, count).iter().map(entity));
    let (entities, registry) = (
        LazyCell::new(|| entities_of(&SERVER_MIX, count)),
        LazyCell::new(Registry::new),
    );
    let map = LazyCell::new(|| chunk_map(habitat.scene));
    report.row("the whole tick", || {
        let mut all = all::<false>(stage, &registry, &entities);
        all.insert(1, ours("chunk map", &*map, &entities));
        all
    });
    report.row("the whole tick, behind locks", || {
        all::<true>(stage, &registry, &entities)
    });

    // The moves again, as if the entities were at the bottom of a sea.
    let flooded =
        LazyCell::new(|| Stage::new(&COLLISION, &habitat.scene.flooded(), stage.lists.clone()));
    report.row("the whole tick, in water", || {
        all::<false>(&flooded, &registry, &entities)
    });
    for (name, body) in [("a ghast", GHAST), ("an elytra", ELYTRA)] {
        let entities = LazyCell::new(|| entities_of(&[(body, 1)], count / 4));
        report.row(&format!("the whole tick of {name}"), || {
            all::<false>(stage, &registry, &entities)
        });
    }
}
