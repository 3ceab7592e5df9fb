//! Every block from kelp on, in the game's order.

blockshapes::shapes! {
    part registry_tail {
        block Kelp like kelp;
        block KelpPlant like intangible;
        block DriedKelpBlock like solid;
        block TurtleEgg like turtle_egg;
        block SnifferEgg like sniffer_egg;
        block DriedGhast like dried_ghast;
        block DeadTubeCoralBlock, DeadBrainCoralBlock, DeadBubbleCoralBlock, DeadFireCoralBlock, DeadHornCoralBlock,
            TubeCoralBlock, BrainCoralBlock, BubbleCoralBlock, FireCoralBlock, HornCoralBlock like solid;
        block DeadTubeCoral, DeadBrainCoral, DeadBubbleCoral, DeadFireCoral, DeadHornCoral, TubeCoral, BrainCoral,
            BubbleCoral, FireCoral, HornCoral like coral;
        block DeadTubeCoralFan, DeadBrainCoralFan, DeadBubbleCoralFan, DeadFireCoralFan, DeadHornCoralFan, TubeCoralFan,
            BrainCoralFan, BubbleCoralFan, FireCoralFan, HornCoralFan like coral_fan;
        block DeadTubeCoralWallFan, DeadBrainCoralWallFan, DeadBubbleCoralWallFan, DeadFireCoralWallFan,
            DeadHornCoralWallFan, TubeCoralWallFan, BrainCoralWallFan, BubbleCoralWallFan, FireCoralWallFan,
            HornCoralWallFan like coral_wall_fan;
        block SeaPickle like sea_pickle;
        block BlueIce like solid;
        block Conduit like conduit;
        block BambooSapling like bamboo_sapling;
        block Bamboo like bamboo;
        block PottedBamboo like flower_pot;
        block VoidAir, CaveAir like air;
        block BubbleColumn like bubble_column;
        block PolishedGraniteStairs, SmoothRedSandstoneStairs, MossyStoneBrickStairs, PolishedDioriteStairs,
            MossyCobblestoneStairs, EndStoneBrickStairs, StoneStairs, SmoothSandstoneStairs, SmoothQuartzStairs,
            GraniteStairs, AndesiteStairs, RedNetherBrickStairs, PolishedAndesiteStairs, DioriteStairs like stairs;
        block PolishedGraniteSlab, SmoothRedSandstoneSlab, MossyStoneBrickSlab, PolishedDioriteSlab,
            MossyCobblestoneSlab, EndStoneBrickSlab, SmoothSandstoneSlab, SmoothQuartzSlab, GraniteSlab, AndesiteSlab,
            RedNetherBrickSlab, PolishedAndesiteSlab, DioriteSlab like slab;
        block BrickWall, PrismarineWall, RedSandstoneWall, MossyStoneBrickWall, GraniteWall, StoneBrickWall,
            MudBrickWall, NetherBrickWall, AndesiteWall, RedNetherBrickWall, SandstoneWall, EndStoneBrickWall,
            DioriteWall like wall;
        block Scaffolding like scaffolding;
        block Loom like turned;
        block Barrel like barrel;
        block Smoker, BlastFurnace like furnace;
        block CartographyTable, FletchingTable like solid;
        block Grindstone like grindstone;
        block Lectern like lectern;
        block SmithingTable like solid;
        block Stonecutter like stonecutter;
        block Bell like bell;
        block Lantern, SoulLantern, CopperLantern, ExposedCopperLantern, WeatheredCopperLantern, OxidizedCopperLantern,
            WaxedCopperLantern, WaxedExposedCopperLantern, WaxedWeatheredCopperLantern, WaxedOxidizedCopperLantern
            like lantern;
        block Campfire, SoulCampfire like campfire;
        block SweetBerryBush like sweet_berry_bush;
        block WarpedStem, StrippedWarpedStem, WarpedHyphae, StrippedWarpedHyphae like pillar;
        block WarpedNylium like solid;
        block WarpedFungus like fungus;
        block WarpedWartBlock like solid;
        block WarpedRoots like grass;
        block NetherSprouts like nether_sprouts;
        block CrimsonStem, StrippedCrimsonStem, CrimsonHyphae, StrippedCrimsonHyphae like pillar;
        block CrimsonNylium like solid;
        block CrimsonFungus like fungus;
        block Shroomlight like solid;
        block WeepingVines like weeping_vines;
        block WeepingVinesPlant like wide_stalk;
        block TwistingVines like twisting_vines;
        block TwistingVinesPlant like twisting_vines_plant;
        block CrimsonRoots like grass;
        block CrimsonPlanks, WarpedPlanks like solid;
        block CrimsonSlab, WarpedSlab like slab;
        block CrimsonPressurePlate, WarpedPressurePlate like pressure_plate;
        block CrimsonFence, WarpedFence like fence;
        block CrimsonTrapdoor, WarpedTrapdoor like trapdoor;
        block CrimsonFenceGate, WarpedFenceGate like fence_gate;
        block CrimsonStairs, WarpedStairs like stairs;
        block CrimsonButton, WarpedButton like button;
        block CrimsonDoor, WarpedDoor like door;
        block CrimsonSign, WarpedSign like sign;
        block CrimsonWallSign, WarpedWallSign like wall_sign;
        block StructureBlock like structure_block;
        block Jigsaw like jigsaw;
        block TestBlock like test_block;
        block TestInstanceBlock like glass;
        block Composter like composter;
        block Target like target;
        block BeeNest, Beehive like beehive;
        block HoneyBlock like honey_block;
        block HoneycombBlock, NetheriteBlock, AncientDebris, CryingObsidian like solid;
        block RespawnAnchor like respawn_anchor;
        block PottedCrimsonFungus, PottedWarpedFungus, PottedCrimsonRoots, PottedWarpedRoots like flower_pot;
        block Lodestone, Blackstone like solid;
        block BlackstoneStairs like stairs;
        block BlackstoneWall like wall;
        block BlackstoneSlab like slab;
        block PolishedBlackstone, PolishedBlackstoneBricks, CrackedPolishedBlackstoneBricks, ChiseledPolishedBlackstone
            like solid;
        block PolishedBlackstoneBrickSlab like slab;
        block PolishedBlackstoneBrickStairs like stairs;
        block PolishedBlackstoneBrickWall like wall;
        block GildedBlackstone like solid;
        block PolishedBlackstoneStairs like stairs;
        block PolishedBlackstoneSlab like slab;
        block PolishedBlackstonePressurePlate like pressure_plate;
        block PolishedBlackstoneButton like button;
        block PolishedBlackstoneWall like wall;
        block ChiseledNetherBricks, CrackedNetherBricks, QuartzBricks like solid;
        block Candle, WhiteCandle, OrangeCandle, MagentaCandle, LightBlueCandle, YellowCandle, LimeCandle, PinkCandle,
            GrayCandle, LightGrayCandle, CyanCandle, PurpleCandle, BlueCandle, BrownCandle, GreenCandle, RedCandle,
            BlackCandle like candle;
        block CandleCake, WhiteCandleCake, OrangeCandleCake, MagentaCandleCake, LightBlueCandleCake, YellowCandleCake,
            LimeCandleCake, PinkCandleCake, GrayCandleCake, LightGrayCandleCake, CyanCandleCake, PurpleCandleCake,
            BlueCandleCake, BrownCandleCake, GreenCandleCake, RedCandleCake, BlackCandleCake like candle_cake;
        block AmethystBlock, BuddingAmethyst like solid;
        block AmethystCluster like amethyst_cluster;
        block LargeAmethystBud like large_bud;
        block MediumAmethystBud like medium_bud;
        block SmallAmethystBud like small_bud;
        block Tuff like solid;
        block TuffSlab like slab;
        block TuffStairs like stairs;
        block TuffWall like wall;
        block PolishedTuff like solid;
        block PolishedTuffSlab like slab;
        block PolishedTuffStairs like stairs;
        block PolishedTuffWall like wall;
        block ChiseledTuff, TuffBricks like solid;
        block TuffBrickSlab like slab;
        block TuffBrickStairs like stairs;
        block TuffBrickWall like wall;
        block ChiseledTuffBricks, Calcite, TintedGlass like solid;
        block PowderSnow like intangible;
        block SculkSensor like sculk_sensor;
        block CalibratedSculkSensor like calibrated_sculk_sensor;
        block Sculk like solid;
        block SculkVein like lichen;
        block SculkCatalyst like sculk_catalyst;
        block SculkShrieker like sculk_shrieker;
        block CopperBlock, ExposedCopper, WeatheredCopper, OxidizedCopper, CopperOre, DeepslateCopperOre,
            OxidizedCutCopper, WeatheredCutCopper, ExposedCutCopper, CutCopper, OxidizedChiseledCopper,
            WeatheredChiseledCopper, ExposedChiseledCopper, ChiseledCopper, WaxedOxidizedChiseledCopper,
            WaxedWeatheredChiseledCopper, WaxedExposedChiseledCopper, WaxedChiseledCopper like solid;
        block OxidizedCutCopperStairs, WeatheredCutCopperStairs, ExposedCutCopperStairs, CutCopperStairs like stairs;
        block OxidizedCutCopperSlab, WeatheredCutCopperSlab, ExposedCutCopperSlab, CutCopperSlab like slab;
        block WaxedCopperBlock, WaxedWeatheredCopper, WaxedExposedCopper, WaxedOxidizedCopper, WaxedOxidizedCutCopper,
            WaxedWeatheredCutCopper, WaxedExposedCutCopper, WaxedCutCopper like solid;
        block WaxedOxidizedCutCopperStairs, WaxedWeatheredCutCopperStairs, WaxedExposedCutCopperStairs,
            WaxedCutCopperStairs like stairs;
        block WaxedOxidizedCutCopperSlab, WaxedWeatheredCutCopperSlab, WaxedExposedCutCopperSlab, WaxedCutCopperSlab
            like slab;
        block CopperDoor, ExposedCopperDoor, OxidizedCopperDoor, WeatheredCopperDoor, WaxedCopperDoor,
            WaxedExposedCopperDoor, WaxedOxidizedCopperDoor, WaxedWeatheredCopperDoor like door;
        block CopperTrapdoor, ExposedCopperTrapdoor, OxidizedCopperTrapdoor, WeatheredCopperTrapdoor,
            WaxedCopperTrapdoor, WaxedExposedCopperTrapdoor, WaxedOxidizedCopperTrapdoor, WaxedWeatheredCopperTrapdoor
            like trapdoor;
        block CopperGrate, ExposedCopperGrate, WeatheredCopperGrate, OxidizedCopperGrate, WaxedCopperGrate,
            WaxedExposedCopperGrate, WaxedWeatheredCopperGrate, WaxedOxidizedCopperGrate like grate;
        block CopperBulb, ExposedCopperBulb, WeatheredCopperBulb, OxidizedCopperBulb, WaxedCopperBulb,
            WaxedExposedCopperBulb, WaxedWeatheredCopperBulb, WaxedOxidizedCopperBulb like copper_bulb;
        block CopperChest, ExposedCopperChest, WeatheredCopperChest, OxidizedCopperChest, WaxedCopperChest,
            WaxedExposedCopperChest, WaxedWeatheredCopperChest, WaxedOxidizedCopperChest like chest;
        block CopperGolemStatue, ExposedCopperGolemStatue, WeatheredCopperGolemStatue, OxidizedCopperGolemStatue,
            WaxedCopperGolemStatue, WaxedExposedCopperGolemStatue, WaxedWeatheredCopperGolemStatue,
            WaxedOxidizedCopperGolemStatue like statue;
        block LightningRod, ExposedLightningRod, WeatheredLightningRod, OxidizedLightningRod, WaxedLightningRod,
            WaxedExposedLightningRod, WaxedWeatheredLightningRod, WaxedOxidizedLightningRod like lightning_rod;
        block PointedDripstone like dripstone;
        block DripstoneBlock like solid;
        block CaveVines like cave_vines;
        block CaveVinesPlant like cave_vines_plant;
        block SporeBlossom like spore_blossom;
        block Azalea, FloweringAzalea like azalea;
        block MossCarpet like carpet;
        block PinkPetals, Wildflowers like flower_bed;
        block LeafLitter like leaf_litter;
        block MossBlock like solid;
        block BigDripleaf like big_dripleaf;
        block BigDripleafStem like big_dripleaf_stem;
        block SmallDripleaf like small_dripleaf;
        block HangingRoots like hanging_roots;
        block RootedDirt like solid;
        block Mud like mud;
        block Deepslate like pillar;
        block CobbledDeepslate like solid;
        block CobbledDeepslateStairs like stairs;
        block CobbledDeepslateSlab like slab;
        block CobbledDeepslateWall like wall;
        block PolishedDeepslate like solid;
        block PolishedDeepslateStairs like stairs;
        block PolishedDeepslateSlab like slab;
        block PolishedDeepslateWall like wall;
        block DeepslateTiles like solid;
        block DeepslateTileStairs like stairs;
        block DeepslateTileSlab like slab;
        block DeepslateTileWall like wall;
        block DeepslateBricks like solid;
        block DeepslateBrickStairs like stairs;
        block DeepslateBrickSlab like slab;
        block DeepslateBrickWall like wall;
        block ChiseledDeepslate, CrackedDeepslateBricks, CrackedDeepslateTiles like solid;
        block InfestedDeepslate like pillar;
        block SmoothBasalt, RawIronBlock, RawCopperBlock, RawGoldBlock like solid;
        block PottedAzaleaBush, PottedFloweringAzaleaBush like flower_pot;
        block OchreFroglight, VerdantFroglight, PearlescentFroglight like pillar;
        block Frogspawn like frogspawn;
        block ReinforcedDeepslate like solid;
        block DecoratedPot like decorated_pot;
        block Crafter like crafter;
        block TrialSpawner like trial_spawner;
        block Vault like vault;
        block HeavyCore like heavy_core;
        block PaleMossBlock like solid;
        block PaleMossCarpet like pale_moss_carpet;
        block PaleHangingMoss like hanging_moss;
        block OpenEyeblossom, ClosedEyeblossom like flower;
        block PottedOpenEyeblossom, PottedClosedEyeblossom like flower_pot;
        block FireflyBush like intangible;
    }
}
