use std::io::Cursor;

use blockshapes_minecraft::blockshapes::{self, Aabb, Direction};
use blockshapes_minecraft::v26_2::*;
use blockshapes_minecraft::{FluidKind, Fluids};
use fastnbt::{LongArray, Value, nbt};

use crate::level::{CELLS, Level};
use crate::mob::Mob;
use crate::{bucket, explosion, generate, machines, mob, region, simulate, structure, torch};

fn check_mobs(level: &Level) {
    let mut mobs = mob::spawn(level, 300);
    let starts: Vec<[f64; 3]> = mobs.iter().map(|mob| mob.aabb.feet()).collect();
    assert!(simulate::run(level, &mut mobs).unwrap().blocks_mined > 500);
    assert!(mobs.iter().filter(|mob| mob.on_ground).count() > 150);
    let has_walked = |(mob, start): &(&Mob, [f64; 3])| (mob.aabb.feet()[0] - start[0]).abs() > 1.0;
    assert!(mobs.iter().zip(starts).filter(has_walked).count() > 150);
    // Asked of the plain table, without masks. Scaffolding is the one block that a mob may be in.
    let solid = COLLISION.world(|cell| {
        Some(level.state(cell))
            .filter(|state| !Scaffolding::STATES.contains(state))
            .unwrap_or(0)
    });
    assert!(mobs.iter().all(|mob| solid.overlaps(mob.aabb) == Ok(false)));
}

#[test]
fn mobs_land_and_walk_on_the_hills() {
    check_mobs(&generate::hills());
}

#[test]
#[ignore = "needs scripts/fetch-world"]
fn a_real_region_loads_whole() {
    let file = std::fs::read(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../target/world/r.0.0.mca"
    ))
    .unwrap();
    let loaded = region::load(Cursor::new(file)).unwrap();
    assert_eq!(
        (loaded.level.positions().len(), loaded.unknown.len()),
        (144 * 24, 0)
    );
    assert_eq!(loaded.level.state([8, -64, 8]), Bedrock.state());
    check_mobs(&loaded.level);
}

fn region_of(palette: Vec<Value>, data: Vec<i64>) -> Cursor<Vec<u8>> {
    let states = nbt!({"palette": palette, "data": LongArray::new(data)});
    let chunk = nbt!({"Status": "minecraft:full", "xPos": -1, "zPos": 2, "sections": [{"Y": -4_i8, "block_states": states}]});
    let mut region = fastanvil::Region::create(Cursor::new(Vec::new())).unwrap();
    region
        .write_chunk(31, 2, &fastnbt::to_bytes(&chunk).unwrap())
        .unwrap();
    Cursor::new(region.into_inner().unwrap().into_inner())
}

#[test]
fn a_palette_is_read_by_name() {
    let palette = vec![
        nbt!({"Name": "minecraft:air"}),
        nbt!({"Name": "minecraft:oak_stairs", "Properties": {"facing": "east", "colour": "red"}}),
        nbt!({"Name": "minecraft:grass"}),
        nbt!({"Name": "mod:machine"}),
    ];
    let loaded = region::load(region_of(palette.clone(), vec![0x3210; 256])).unwrap();
    let stairs = OakStairs {
        facing: Facing::East,
        ..OakStairs::default()
    };
    let expected = [
        Air.state(),
        stairs.state(),
        ShortGrass.state(),
        Stone.state(),
    ];
    assert_eq!(
        [0, 1, 2, 3].map(|x| loaded.level.state([x - 16, -64, 32])),
        expected
    );
    assert_eq!(loaded.unknown.len(), 2);

    for damaged in [vec![0; 255], vec![4; 256]] {
        let error = region::load(region_of(palette.clone(), damaged))
            .err()
            .unwrap();
        assert_eq!(error.to_string(), "chunk 31, 2 has damaged block states");
    }
    assert!(region::load(Cursor::new(b"not a region".to_vec())).is_err());
}

#[test]
fn a_torch_goes_where_the_game_allows() {
    let attempt = |block: Block, eyes: [f64; 3], target: [f64; 3]| {
        let level = level_of(&[]);
        level.set([5, 5, 5], block.state());
        let hit = level.aim(eyes, target, Fluids::None).unwrap().unwrap();
        let placed = torch::place(&level, hit)
            .map(|cell| (cell, Block::from_state(level.state(cell)).unwrap()));
        // Once it is there, the torch is what the same ray sees.
        assert!(placed.is_none_or(|(cell, _)| {
            level.aim(eyes, target, Fluids::None).unwrap().unwrap().cell == cell
        }));
        (hit.face, placed)
    };
    let from_above = |block: Block| attempt(block, [5.5, 9.0, 5.5], [5.5, 4.0, 5.5]).1;
    let standing = Some(([5, 6, 5], Torch.into()));
    assert_eq!(
        [SoulSand.into(), OakFence::default().into(), Glass.into()].map(from_above),
        [standing; 3]
    );
    assert_eq!(
        [
            OakLeaves::default().into(),
            OakSlab::default().into(),
            Torch.into()
        ]
        .map(from_above),
        [None; 3]
    );

    let from_west = |block: Block| attempt(block, [1.0, 5.5, 5.5], [6.0, 5.5, 5.5]).1;
    assert_eq!(
        from_west(Stone.into()),
        Some((
            [4, 5, 5],
            WallTorch {
                facing: Facing::West
            }
            .into()
        ))
    );
    assert_eq!(from_west(OakFence::default().into()), None);
    // This ray comes in by the mouth, and hits the inner wall.
    assert_eq!(
        attempt(Cauldron.into(), [5.0, 6.4, 5.5], [7.0, 4.8, 5.5]),
        (Direction::Up, None)
    );
}

fn level_of(blocks: &[([i32; 3], &str)]) -> Level {
    let level = Level::default();
    level.insert([0; 3], [Air.state(); CELLS]);
    for &(cell, description) in blocks {
        level.set(cell, COLLISION.state(description).unwrap());
    }
    level
}

#[test]
fn a_bucket_takes_the_source_under_flowing_water() {
    let attempt = |block: &str| {
        let level = level_of(&[([5, 6, 5], "water[level=2]"), ([5, 5, 5], block)]);
        let taken = bucket::fill(&level, [5.5, 8.0, 5.5], [5.5, 4.0, 5.5]).unwrap();
        (taken, Block::from_state(level.state([5, 5, 5])).unwrap())
    };
    assert_eq!(attempt("lava"), (Some(FluidKind::Lava), Air.into()));
    assert_eq!(
        attempt("oak_slab[waterlogged=true]"),
        (Some(FluidKind::Water), OakSlab::default().into())
    );
    assert_eq!(attempt("kelp"), (None, Kelp::default().into()));
    assert_eq!(attempt("oak_slab"), (None, OakSlab::default().into()));
}

#[test]
fn only_some_blocks_suffocate() {
    let suffocates = |block: &str| {
        let level = level_of(&[([5; 3], block)]);
        let solid = level.collision(Mover::new(4.0));
        VERSION
            .is_in_wall(&solid, |cell| level.state(cell), [4.8, 5.62, 5.5], 0.6)
            .unwrap()
    };
    assert_eq!(["stone", "ice", "soul_sand"].map(suffocates), [true; 3]);
    assert_eq!(
        [
            "glass",
            "oak_leaves",
            "oak_fence[west=true]",
            "oak_slab[type=top]"
        ]
        .map(suffocates),
        [false; 4]
    );

    let mut buried = Mob::new([5.5, 4.0, 5.5], fastrand::Rng::with_seed(0));
    buried.tick(&level_of(&[([5; 3], "sand")])).unwrap();
    assert_eq!(buried.damage, 1.0);
}

#[test]
fn a_move_enters_blocks_one_axis_at_a_time() {
    let level = level_of(&[
        ([7, 5, 5], "fire"),
        ([5, 5, 7], "soul_fire"),
        ([6, 5, 6], "fire"),
        ([4, 5, 5], "cactus"),
    ]);
    let body = Aabb::from_feet([5.5, 5.0, 5.5], 0.6, 1.8);
    let entered = |body, wanted: [f64; 3]| {
        Vec::from_iter(
            VERSION
                .entered(&level.effects(), body, wanted, [2.0, 0.0, 2.0])
                .map(Result::unwrap),
        )
    };
    assert_eq!(entered(body, [3.0, 0.0, 2.0]), [[7, 5, 5]]);
    assert_eq!(entered(body, [2.0, 0.0, 3.0]), [[5, 5, 7]]);
    // A cactus hurts what leans on it, since its inside is larger than its collision.
    assert_eq!(
        entered(body.translate([-0.25, 0.0, 0.0]), [2.0, 0.0, 3.0]),
        [[4, 5, 5], [5, 5, 7]]
    );
}

#[test]
fn a_mob_slides_further_on_ice_under_a_carpet() {
    let slid = |floor: &str| {
        let blocks = (0..16).flat_map(|x| [([x, 4, 5], floor), ([x, 5, 5], "white_carpet")]);
        let level = level_of(&Vec::from_iter(blocks));
        let mut mob = Mob::new([2.5, 5.0625, 5.5], fastrand::Rng::with_seed(0));
        mob.push([0.5, -0.08, 0.0]);
        (0..4).for_each(|_| mob.tick(&level).unwrap());
        mob.aabb.feet()[0] - 2.5
    };
    assert!(slid("ice") > 1.6 && slid("stone") < 1.2);
}

#[test]
fn a_wall_shelters_a_mob_from_a_blast() {
    let wall: Vec<_> = (0..25)
        .map(|at| ([6, 3 + at / 5, 3 + at % 5], "obsidian"))
        .collect();
    let mut mobs = [4.0, 12.0, 16.5].map(|x| Mob::new([x, 5.0, 5.5], fastrand::Rng::with_seed(0)));
    assert_eq!(
        explosion::explode(&level_of(&wall), &mut mobs, [8.0, 5.0, 5.5], explosion::TNT),
        Ok(2)
    );
    assert_eq!(mobs.each_ref().map(|mob| mob.damage), [1.0, 22.0, 0.0]);
    assert!(mobs[0].velocity == [0.0; 3] && mobs[1].velocity[0] > 0.4);
}

#[test]
fn a_turned_structure_has_the_turned_shape() {
    let solid = |flip, quarters| {
        let level = level_of(&[]);
        assert_eq!(structure::place(&level, [8; 3], flip, quarters), Ok(7));
        let world = OUTLINE.world(|cell| level.state(cell));
        let blocks = world.collisions(Aabb::new([0.0; 3], [16.0; 3]));
        blockshapes::Shape::from_boxes(
            blocks.flat_map(|block| block.unwrap().translate([-8.0; 3]).boxes()),
        )
        .unwrap()
    };
    let plain = solid(None, 0);
    for quarters in -1..4 {
        assert_eq!(
            solid(None, quarters),
            plain.rotate_y(90 * quarters).unwrap()
        );
        assert_eq!(
            solid(Some(blockshapes::Axis::X), quarters),
            plain.mirror_x().unwrap().rotate_y(90 * quarters).unwrap()
        );
        assert_eq!(
            solid(Some(blockshapes::Axis::Z), quarters),
            plain.mirror_z().unwrap().rotate_y(90 * quarters).unwrap()
        );
    }
}

#[test]
fn a_wall_stops_a_pushed_mob_and_a_stream_carries_one() {
    let (distance, is_smothered) = machines::squeeze_a_mob(&level_of(&[]), [2; 3]).unwrap();
    assert!((distance - 0.2).abs() < 1e-6 && is_smothered);
    // It reaches a speed of 0.014 / (1 - 0.546) in a few ticks.
    let carried = machines::float_a_mob(&level_of(&[]), [2; 3]).unwrap();
    assert!((2.9..3.2).contains(&carried), "{carried}");
}
