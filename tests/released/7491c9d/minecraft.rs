//! The Minecraft package. `lean/` runs this too.

use std::fmt::Write;

use blockshapes_minecraft::blockshapes::{Aabb, Table};
use blockshapes_minecraft::v26_1::*;

/// FNV-1a, of what is written to it.
struct Digest(u64);

impl Write for Digest {
    fn write_str(&mut self, text: &str) -> std::fmt::Result {
        for byte in text.bytes() {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
        Ok(())
    }
}

fn digest_of_states(write: impl Fn(&mut Digest, u32) -> std::fmt::Result) -> u64 {
    let mut digest = Digest(0xcbf2_9ce4_8422_2325);
    (0..29_873)
        .try_for_each(|state| write(&mut digest, state))
        .unwrap();
    digest.0
}

#[test]
fn each_id_keeps_its_description() {
    assert_eq!(COLLISION.len(), 29_873);
    let digest = digest_of_states(|digest, state| {
        writeln!(digest, "{}", COLLISION.describe(state).unwrap())
    });
    assert_eq!(digest, 11373377189252413871);
    assert_eq!(
        COLLISION.state("minecraft:ladder[facing=east,waterlogged=true]"),
        Ok(5725)
    );
}

#[test]
fn each_block_keeps_its_struct_fields_and_variants() {
    let digest = digest_of_states(|digest, state| {
        writeln!(digest, "{:?}", Block::from_state(state).unwrap())
    });
    assert_eq!(digest, 14786160294292195946);
    let stairs = OakStairs {
        facing: Facing::East,
        ..OakStairs::default()
    };
    assert!(OakStairs::STATES.contains(&stairs.state()));
    assert_eq!(Block::from(stairs).shape(), stairs.shape());
}

#[test]
fn each_enum_keeps_its_name() {
    fn named<T>() -> usize {
        size_of::<T>()
    }
    let sizes = [
        named::<AttachFace>(),
        named::<Axis>(),
        named::<BambooLeaves>(),
        named::<BedPart>(),
        named::<BellAttachment>(),
        named::<ChestType>(),
        named::<ComparatorMode>(),
        named::<CopperGolemPose>(),
        named::<CreakingHeartState>(),
        named::<DoorHinge>(),
        named::<DoubleBlockHalf>(),
        named::<DripstoneThickness>(),
        named::<Facing>(),
        named::<FullFacing>(),
        named::<Half>(),
        named::<HopperFacing>(),
        named::<HorizontalAxis>(),
        named::<Instrument>(),
        named::<Orientation>(),
        named::<PistonType>(),
        named::<RailShape>(),
        named::<RedstoneSide>(),
        named::<SculkSensorPhase>(),
        named::<SideChain>(),
        named::<SlabType>(),
        named::<StairsShape>(),
        named::<StraightRailShape>(),
        named::<StructureMode>(),
        named::<TestBlockMode>(),
        named::<Tilt>(),
        named::<TrialSpawnerState>(),
        named::<VaultState>(),
        named::<VerticalDirection>(),
        named::<WallSide>(),
    ];
    assert!(sizes.iter().all(|&size| size == 1));
}

#[test]
fn the_layers() {
    let layers: [&'static Table; 5] = [&COLLISION, &OUTLINE, &SUPPORT, &INTERACTION, &LIGHT];
    let filled = |state: u32| layers.map(|layer| !layer.shape(state).is_empty());
    assert_eq!(filled(Torch.state()), [false, true, false, false, false]);
    assert_eq!(filled(Glass.state()), [true, true, true, false, false]);
    assert_eq!(filled(Glowstone.state()), [true, true, true, false, true]);
    assert_eq!(filled(Cauldron.state()), [true, true, true, true, false]);
    assert!(REACH.contains(Aabb::new([-0.25; 3], [1.25, 1.5, 1.25])));
}

#[test]
fn a_mover() {
    const STANDING: Mover = Mover::new(1.0);
    static TABLE: &Table = &DYNAMIC_COLLISION;
    assert!(TABLE.shape(PowderSnow.state()).is_empty());
    let top =
        |mover: Mover, state: u32| Some(mover.shape_at(state, [0, 0, 0])?.bounds()?.max[1] as f32);
    let scaffolding = Scaffolding::default().state();
    assert_eq!(
        [scaffolding, PowderSnow.state()].map(|state| top(STANDING, state)),
        [Some(1.0), None]
    );
    let mut mover = STANDING;
    (mover.walks_on_powder_snow, mover.is_falling_block) = (true, false);
    assert_eq!(top(mover, PowderSnow.state()), Some(1.0));
    (mover.is_descending, mover.fall_distance, mover.feet) = (true, 3.0, 1.5);
    assert_eq!(
        [scaffolding, PowderSnow.state()].map(|state| top(mover, state)),
        [None, Some(0.9)]
    );
    assert!(SCAFFOLDING_FLOOR.volume() < POWDER_SNOW_LANDING.volume());
}
