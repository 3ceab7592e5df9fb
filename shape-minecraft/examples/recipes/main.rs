//! Recipes for a server, a file for each, to be copied: `cargo run --example recipes`. This file tries each on a hard
//! case.

mod piston;
mod places;
mod shulker;

use blockshapes_minecraft::MovingBlock;
use blockshapes_minecraft::blockshapes::{Aabb, Direction, QueryError, World};
use blockshapes_minecraft::v26_1::{COLLISION, REACH, VERSION};

fn scene(blocks: &[([i32; 3], &str)]) -> impl Fn([i32; 3]) -> u32 + use<> {
    let states = Vec::from_iter(blocks.iter().map(|&(cell, block)| (cell, state(block))));
    move |cell| {
        states
            .iter()
            .find(|(own, _)| *own == cell)
            .map_or(0, |&(_, state)| state)
    }
}

fn state(description: &str) -> u32 {
    COLLISION
        .state(description)
        .expect("the version has this state")
}

fn player(x: f64, y: f64) -> Aabb {
    Aabb::from_feet([x, y, 0.5], 0.5, 1.75)
}

/// Where a player at `x` is after each of the two ticks that some pistons take.
fn pushed(
    x: f64,
    blocks: &[([i32; 3], &str)],
    pistons: &mut [MovingBlock],
) -> Result<[f64; 2], QueryError> {
    let world = COLLISION.world(scene(blocks));
    let mut players = [piston::Entity {
        aabb: player(x, 0.0),
        step_height: 0.6,
        on_ground: true,
    }];
    let mut tick = || {
        piston::tick(&VERSION, &world, pistons, &mut players)
            .map(|()| (players[0].aabb.feet()[0] * 1e6).round() / 1e6)
    };
    Ok([tick()?, tick()?])
}

fn pistons() -> Result<(), QueryError> {
    let stone = MovingBlock {
        cell: [1, 0, 0],
        state: state("stone"),
        direction: Direction::East,
        is_extending: true,
        is_source: false,
        progress: 0.0,
    };
    let free = pushed(1.25, &[], &mut [stone])?;
    let two = pushed(
        1.25,
        &[],
        &mut [
            stone,
            MovingBlock {
                cell: [1, 1, 0],
                ..stone
            },
        ],
    )?;
    let walled = pushed(1.25, &[([2, 0, 0], "stone")], &mut [stone])?;
    println!(
        "a piston pushes a player to x = {free:?}, two to {two:?}, and against a wall to {walled:?}"
    );
    assert_eq!([free, two, walled], [[1.76, 2.26], [1.76, 2.26], [1.75; 2]]);

    let base = MovingBlock {
        cell: [0; 3],
        state: state("piston[facing=east]"),
        is_extending: false,
        is_source: true,
        ..stone
    };
    let pulled = pushed(1.5, &[], &mut [base])?;
    println!("a retracting piston pulls a player in, and pushes it back out to x = {pulled:?}");
    assert!(pulled[0] < 1.5 && pulled[1] >= 1.25);
    Ok(())
}

fn shulker_box() {
    let mut lid = shulker::ShulkerBox {
        cell: [0; 3],
        facing: Direction::Up,
        progress: 0.0,
    };
    assert_eq!([lid.collision(), lid.support()], [Aabb::CELL; 2]);
    let pushes = std::iter::from_fn(|| lid.open()).count();
    println!(
        "a shulker box opens in {pushes} ticks, to a height of {}",
        lid.collision().max[1]
    );
    assert!(pushes == 10 && lid.collision().contains(lid.room_to_open()));
    lid.close();
    assert!(lid.collision().max[1] < 1.5 && lid.support().max[1] == 0.0625);
}

fn places() -> Result<(), QueryError> {
    let floors = ["stone", "oak_fence", "soul_sand"]
        .map(|block| places::floor_height(&VERSION, scene(&[([0; 3], block)]), [0, 1, 0]));
    println!("the floors over stone, a fence and soul sand are {floors:?}");
    assert_eq!(floors, [Some(0.0), Some(0.5), None]);

    let frame = COLLISION.world(scene(&[([0, 0, 0], "stone_slab"), ([1, 1, 0], "obsidian")]));
    let exit = places::portal_exit(&frame, player(0.875, 0.0))?;
    println!("a player comes out of a portal at {:?}", exit.feet());
    assert_eq!(exit, player(0.75, 0.5));

    let state_at = scene(&[
        ([0; 3], "sand"),
        ([1, 0, 0], "stone"),
        ([-1, -1, 0], "scaffolding"),
    ]);
    let mut mover = VERSION.mover(0.0);
    mover.is_placing = true;
    let world = World::new(REACH, |cell| {
        mover
            .shape_at(state_at(cell), cell)
            .expect("the state is known")
    });
    let is_refused =
        |x: f64, y: f64| places::enters_a_new_block(&world, player(0.5, 0.0), player(x, y));
    let refusals = [
        is_refused(0.750_001, 0.0)?,
        is_refused(0.76, 0.0)?,
        is_refused(-0.5, -0.5)?,
    ];
    println!(
        "a player in sand moves within it, into stone and into scaffolding; refused: {refusals:?}"
    );
    assert_eq!(refusals, [false, true, false]);

    let boat = [Aabb::from_feet([-0.5, 3.0, 0.5], 1.375, 0.5625)];
    let world = world.with_boxes(&boat);
    let is_refused = |from: f64, to: f64| {
        places::enters_a_new_block(&world, player(-0.5, from), player(-0.5, to))
    };
    let refusals = [
        is_refused(4.0, 3.5625)?,
        is_refused(3.5625, 3.5)?,
        is_refused(3.25, 3.5)?,
    ];
    println!("a player lands on a boat, sinks into it and rises within it; refused: {refusals:?}");
    assert_eq!(refusals, [false, true, false]);
    Ok(())
}

fn main() -> Result<(), QueryError> {
    pistons()?;
    shulker_box();
    places()
}

#[test]
fn each_recipe_passes_its_hard_case() {
    main().unwrap();
}
