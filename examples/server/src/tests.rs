use std::io::Cursor;

use blockshapes_minecraft::blockshapes::Direction;
use blockshapes_minecraft::v26_1::*;
use fastnbt::{LongArray, Value, nbt};

use crate::level::{CELLS, Level};
use crate::{generate, mob, region, simulate, torch};

fn check_mobs(level: &Level) {
    let mut mobs = mob::spawn(level, 300);
    let starts: Vec<[f64; 3]> = mobs.iter().map(|mob| mob.aabb.feet()).collect();
    assert!(simulate::run(level, &mut mobs).unwrap().blocks_mined > 500);
    assert!(mobs.iter().filter(|mob| mob.on_ground).count() > 150);
    let has_walked =
        |(mob, start): &(&mob::Mob, [f64; 3])| (mob.aabb.feet()[0] - start[0]).abs() > 1.0;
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
        let level = Level::default();
        level.insert([0; 3], [Air.state(); CELLS]);
        level.set([5, 5, 5], block.state());
        let hit = torch::aim(&level, eyes, target).unwrap().unwrap();
        let placed = torch::place(&level, hit)
            .map(|cell| (cell, Block::from_state(level.state(cell)).unwrap()));
        // Once it is there, the torch is what the same ray sees.
        assert!(placed.is_none_or(|(cell, _)| {
            torch::aim(&level, eyes, target).unwrap().unwrap().cell == cell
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
