//! Blocks that fill their cell, or are not there at all.

blockshapes::shapes! {
    part cubes {
        kind air = empty;
        kind fluid { level: 0..=15 = 0 } = empty;
        kind bubble_column { drag: bool = true } = empty;
        kind light_block { level: 0..=15 = 15, waterlogged: bool = false } = empty;
        /// Entities pass through it, but it is aimed at as a cube.
        kind intangible = empty, outline = cube;

        // Light passes through these.

        kind glass = cube, visual = empty;
        kind grate { waterlogged: bool = false } = cube, visual = empty;
        kind mangrove_roots { waterlogged: bool = false } = cube;
        /// Unlike glass, it stops a camera and suffocates.
        kind ice = cube, suffocation = cube;
        kind leaves { distance: 1..=7 = 7, persistent: bool = false, waterlogged: bool = false } = cube, support = empty;
        kind frosted_ice { age: 0..=3 = 0 } = cube, suffocation = cube;
        kind shulker_box { facing: FullFacing = Up } = cube, suffocation = cube;
        kind honey_block = column(14, 0, 15), outline = cube;

        /// Where a trial spawner is in its round.
        enum TrialSpawnerState { Inactive, WaitingForPlayers, Active, WaitingForRewardEjection, EjectingReward, Cooldown }
        kind trial_spawner { ominous: bool = false, trial_spawner_state: TrialSpawnerState = Inactive } =
            cube, suffocation = cube;

        /// Where a vault is in giving its reward.
        enum VaultState { Inactive, Active, Unlocking, Ejecting }
        kind vault { facing: Facing = North, ominous: bool = false, vault_state: VaultState = Inactive } =
            cube, suffocation = cube;

        // These stop it.

        kind solid = cube, light = cube, occlusion = cube, suffocation = cube;
        kind tinted_glass = cube, light = cube, visual = empty;
        /// Entities sink into it a little.
        kind mud = plate(14), outline = cube, support = cube, light = cube, occlusion = cube, visual = cube,
            suffocation = collision;
        kind pillar { axis: Axis = Y } = cube, light = cube, occlusion = cube, suffocation = cube;
        kind turned { facing: Facing = North } = cube, light = cube, occlusion = cube, suffocation = cube;
        kind snowy { snowy: bool = false } = cube, light = cube, occlusion = cube, suffocation = cube;
        kind glowing { lit: bool = false } = cube, light = cube, occlusion = cube, suffocation = cube;
        kind brushable { dusted: 0..=3 = 0 } = cube, light = cube, occlusion = cube, suffocation = cube;
        kind tnt { unstable: bool = false } = cube, light = cube, occlusion = cube, suffocation = cube;
        kind jukebox { has_record: bool = false } = cube, light = cube, occlusion = cube, suffocation = cube;
        kind furnace { facing: Facing = North, lit: bool = false } =
            cube, light = cube, occlusion = cube, suffocation = cube;
        kind barrel { facing: FullFacing = North, open: bool = false } =
            cube, light = cube, occlusion = cube, suffocation = cube;
        kind beehive { facing: Facing = North, honey_level: 0..=5 = 0 } =
            cube, light = cube, occlusion = cube, suffocation = cube;
        kind respawn_anchor { charges: 0..=4 = 0 } = cube, light = cube, occlusion = cube, suffocation = cube;
        kind sculk_catalyst { bloom: bool = false } = cube, light = cube, occlusion = cube, suffocation = cube;
        kind command_block { conditional: bool = false, facing: FullFacing = North } =
            cube, light = cube, occlusion = cube, suffocation = cube;
        kind mushroom_block {
            down: bool = true, east: bool = true, north: bool = true,
            south: bool = true, up: bool = true, west: bool = true,
        } = cube, light = cube, occlusion = cube, suffocation = cube;
        kind chiseled_bookshelf {
            facing: Facing = North,
            slot_0_occupied: bool = false, slot_1_occupied: bool = false, slot_2_occupied: bool = false,
            slot_3_occupied: bool = false, slot_4_occupied: bool = false, slot_5_occupied: bool = false,
        } = cube, light = cube, occlusion = cube, suffocation = cube;

        /// Whether a creaking heart is in a tree, and whether it is night there.
        enum CreakingHeartState { Uprooted, Dormant, Awake }
        kind creaking_heart { axis: Axis = Y, creaking_heart_state: CreakingHeartState = Uprooted, natural: bool = false } =
            cube, light = cube, occlusion = cube, suffocation = cube;

        /// What a structure block does.
        enum StructureMode { Save, Load, Corner, Data }
        kind structure_block { mode: StructureMode = Load } = cube, light = cube, occlusion = cube, suffocation = cube;

        /// What a test block does.
        enum TestBlockMode { Start, Log, Fail, Accept }
        kind test_block { mode: TestBlockMode = Start } = cube, light = cube, occlusion = cube, suffocation = cube;

        /// Where a block's front is, and then its top.
        enum Orientation {
            DownEast, DownNorth, DownSouth, DownWest, UpEast, UpNorth, UpSouth, UpWest, WestUp, EastUp, NorthUp, SouthUp,
        }
        kind jigsaw { orientation: Orientation = NorthUp } = cube, light = cube, occlusion = cube, suffocation = cube;
    }
}
