use std::io::Cursor;

use blockshapes_minecraft::blockshapes::{self, Aabb, Direction};
use blockshapes_minecraft::v26_2::*;
use blockshapes_minecraft::{FluidKind, Fluids};
use fastnbt::{LongArray, Value, nbt};

use crate::mob::Mob;
use crate::storage::{CELLS, Storage};
use crate::{bucket, explosion, generate, machines, mob, region, simulate, structure, torch};

fn check_mobs(storage: &Storage) {
    let mut mobs = mob::spawn(storage, 300);
    let starts: Vec<[f64; 3]> = mobs.iter().map(|mob| mob.body.position).collect();
    assert!(simulate::run(storage, &mut mobs).unwrap().blocks_mined > 500);
    assert!(
        mobs.iter()
            .filter(|mob| mob.body.on_ground || mob.is_swimming)
            .count()
            > 150
    );
    let has_walked =
        |(mob, start): &(&Mob, [f64; 3])| (mob.body.position[0] - start[0]).abs() > 1.0;
    assert!(mobs.iter().zip(starts).filter(has_walked).count() > 150);
    // Asked of the plain table, without masks. Scaffolding is the one block that a mob may be in.
    let solid = COLLISION.world(|cell| {
        Some(storage.state(cell))
            .filter(|state| !Scaffolding::STATES.contains(state))
            .unwrap_or(0)
    });
    assert!(
        mobs.iter()
            .all(|mob| solid.overlaps(mob.body.aabb().inflate(-1e-7)) == Ok(false))
    );
}

#[test]
fn mobs_land_and_walk_on_the_hills() {
    check_mobs(&generate::hills());
}

#[test]
#[ignore = "needs examples/server/fetch-world"]
fn a_real_region_loads_whole() {
    let file = std::fs::read(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../target/world/r.0.0.mca"
    ))
    .unwrap();
    let loaded = region::load(Cursor::new(file)).unwrap();
    assert_eq!(
        (loaded.storage.positions().len(), loaded.unknown.len()),
        (144 * 24, 0)
    );
    assert_eq!(loaded.storage.state([8, -64, 8]), Bedrock.state());
    check_mobs(&loaded.storage);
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
        [0, 1, 2, 3].map(|x| loaded.storage.state([x - 16, -64, 32])),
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
        let storage = storage_of(&[]);
        storage.set([5, 5, 5], block.state());
        let hit = storage.aim(eyes, target, Fluids::None).unwrap().unwrap();
        let placed = torch::place(&storage, hit)
            .map(|cell| (cell, Block::from_state(storage.state(cell)).unwrap()));
        // Once the torch is placed, the ray that placed it hits it.
        assert!(placed.is_none_or(|(cell, _)| {
            storage
                .aim(eyes, target, Fluids::None)
                .unwrap()
                .unwrap()
                .cell
                == cell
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

fn storage_of(blocks: &[([i32; 3], &str)]) -> Storage {
    let storage = Storage::default();
    storage.insert([0; 3], [Air.state(); CELLS]);
    for &(cell, description) in blocks {
        storage.set(cell, COLLISION.state(description).unwrap());
    }
    storage
}

#[test]
fn a_bucket_takes_the_source_under_flowing_water() {
    let attempt = |block: &str| {
        let storage = storage_of(&[([5, 6, 5], "water[level=2]"), ([5, 5, 5], block)]);
        let taken = bucket::fill(&storage, [5.5, 8.0, 5.5], [5.5, 4.0, 5.5]).unwrap();
        (taken, Block::from_state(storage.state([5, 5, 5])).unwrap())
    };
    assert_eq!(attempt("lava"), (Some(FluidKind::Lava), Air.into()));
    assert_eq!(
        attempt("oak_slab[waterlogged=true]"),
        (Some(FluidKind::Water), OakSlab::default().into())
    );
    assert_eq!(attempt("kelp"), (None, Kelp::default().into()));
    assert_eq!(attempt("oak_slab"), (None, OakSlab::default().into()));
}

/// A mob that does not wander, after some ticks.
fn mob_after(ticks: usize, storage: &Storage, feet: [f64; 3]) -> Mob {
    let mut mob = Mob::new(feet, fastrand::Rng::with_seed(0));
    mob.wanders = false;
    (0..ticks).for_each(|_| mob.tick(storage).unwrap());
    mob
}

#[test]
fn only_some_blocks_suffocate() {
    let damage = |block| mob_after(1, &storage_of(&[([5; 3], block)]), [4.8, 4.0, 5.5]).damage;
    assert_eq!(["stone", "ice", "soul_sand"].map(damage), [1.0; 3]);
    assert_eq!(
        [
            "glass",
            "oak_leaves",
            "oak_fence[west=true]",
            "oak_slab[type=top]"
        ]
        .map(damage),
        [0.0; 4]
    );
}

#[test]
fn lava_burns_only_below_its_surface() {
    let damage = |height| mob_after(1, &storage_of(&[([5; 3], "lava")]), [5.5, height, 5.5]).damage;
    assert_eq!([5.8, 5.95].map(damage), [4.0, 0.0]);
}

#[test]
fn a_fall_hurts_unless_it_ends_in_water() {
    let damage = |block| {
        mob_after(
            40,
            &storage_of(&[([5, 1, 5], "stone"), ([5, 2, 5], block)]),
            [5.5, 11.5, 5.5],
        )
        .damage
    };
    assert_eq!(["air", "water"].map(damage), [7.0, 0.0]);
}

#[test]
fn the_void_has_no_floor() {
    let mob = mob_after(100, &storage_of(&[]), [5.5; 3]);
    assert!(mob.body.position[1] < -200.0 && mob.damage > 0.0);
}

#[test]
fn a_mob_turns_back_at_the_edge_of_what_is_loaded() {
    let storage = storage_of(&Vec::from_iter((0..16).map(|x| ([x, 4, 5], "stone"))));
    let mut mob = mob_after(2, &storage, [14.5, 5.0, 5.5]);
    mob.heading = [0.15, 0.0];
    (0..40).for_each(|_| mob.tick(&storage).unwrap());
    assert!(mob.body.on_ground && mob.body.position[0] < 13.0);
}

#[test]
fn a_mob_swims_up_a_well_and_climbs_its_ladder() {
    let height = machines::escape_a_well(&storage_of(&[]), [2; 3]).unwrap();
    assert!((8.0..9.3).contains(&height), "{height}");
}

#[test]
fn a_mob_slides_further_on_ice_under_a_carpet() {
    let slid = |floor: &str| {
        let blocks = (0..16).flat_map(|x| [([x, 4, 5], floor), ([x, 5, 5], "white_carpet")]);
        let storage = storage_of(&Vec::from_iter(blocks));
        let mut mob = Mob::new([2.5, 5.0625, 5.5], fastrand::Rng::with_seed(0));
        mob.push([0.5, -0.08, 0.0]);
        (0..4).for_each(|_| mob.tick(&storage).unwrap());
        mob.body.position[0] - 2.5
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
        explosion::explode(
            &storage_of(&wall),
            &mut mobs,
            [8.0, 5.0, 5.5],
            explosion::TNT
        ),
        Ok(2)
    );
    assert_eq!(mobs.each_ref().map(|mob| mob.damage), [1.0, 22.0, 0.0]);
    assert!(mobs[0].velocity == [0.0; 3] && mobs[1].velocity[0] > 0.4);
}

#[test]
fn a_turned_structure_has_the_turned_shape() {
    let solid = |flip, quarters| {
        let storage = storage_of(&[]);
        assert_eq!(structure::place(&storage, [8; 3], flip, quarters), Ok(7));
        let world = OUTLINE.world(|cell| storage.state(cell));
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
    let (distance, is_smothered) = machines::squeeze_a_mob(&storage_of(&[]), [2; 3]).unwrap();
    assert!((distance - 0.2).abs() < 1e-6 && is_smothered);
    // The mob tends to a speed of 0.014 / (1 - 0.8).
    let carried = machines::float_a_mob(&storage_of(&[]), [2; 3]).unwrap();
    assert!((6.0..7.0).contains(&carried), "{carried}");
}
