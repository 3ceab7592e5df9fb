//! Every block up to concrete, in the game's order, which sets the state ids.

blockshapes::shapes! {
    part registry_head {
        block Air like air;
        block Stone, Granite, PolishedGranite, Diorite, PolishedDiorite, Andesite, PolishedAndesite like solid;
        block GrassBlock like snowy;
        block Dirt, CoarseDirt like solid;
        block Podzol like snowy;
        block Cobblestone, OakPlanks, SprucePlanks, BirchPlanks, JunglePlanks, AcaciaPlanks, CherryPlanks, DarkOakPlanks
            like solid;
        block PaleOakWood like pillar;
        block PaleOakPlanks, MangrovePlanks, BambooPlanks, BambooMosaic like solid;
        block OakSapling, SpruceSapling, BirchSapling, JungleSapling, AcaciaSapling, CherrySapling, DarkOakSapling,
            PaleOakSapling like sapling;
        block MangrovePropagule like propagule;
        block Bedrock like solid;
        block Water, Lava like fluid;
        block Sand like solid;
        block SuspiciousSand like brushable;
        block RedSand, Gravel like solid;
        block SuspiciousGravel like brushable;
        block GoldOre, DeepslateGoldOre, IronOre, DeepslateIronOre, CoalOre, DeepslateCoalOre, NetherGoldOre like solid;
        block OakLog, SpruceLog, BirchLog, JungleLog, AcaciaLog, CherryLog, DarkOakLog, PaleOakLog, MangroveLog
            like pillar;
        block MangroveRoots like grate;
        block MuddyMangroveRoots, BambooBlock, StrippedSpruceLog, StrippedBirchLog, StrippedJungleLog,
            StrippedAcaciaLog, StrippedCherryLog, StrippedDarkOakLog, StrippedPaleOakLog, StrippedOakLog,
            StrippedMangroveLog, StrippedBambooBlock, OakWood, SpruceWood, BirchWood, JungleWood, AcaciaWood,
            CherryWood, DarkOakWood, MangroveWood, StrippedOakWood, StrippedSpruceWood, StrippedBirchWood,
            StrippedJungleWood, StrippedAcaciaWood, StrippedCherryWood, StrippedDarkOakWood, StrippedPaleOakWood,
            StrippedMangroveWood like pillar;
        block OakLeaves, SpruceLeaves, BirchLeaves, JungleLeaves, AcaciaLeaves, CherryLeaves, DarkOakLeaves,
            PaleOakLeaves, MangroveLeaves, AzaleaLeaves, FloweringAzaleaLeaves like leaves;
        block Sponge, WetSponge like solid;
        block Glass like glass;
        block LapisOre, DeepslateLapisOre, LapisBlock like solid;
        block Dispenser like dispenser;
        block Sandstone, ChiseledSandstone, CutSandstone like solid;
        block NoteBlock like note_block;
        block WhiteBed, OrangeBed, MagentaBed, LightBlueBed, YellowBed, LimeBed, PinkBed, GrayBed, LightGrayBed,
            CyanBed, PurpleBed, BlueBed, BrownBed, GreenBed, RedBed, BlackBed like bed;
        block PoweredRail, DetectorRail like straight_rail;
        block StickyPiston like piston;
        block Cobweb like intangible;
        block ShortGrass, Fern, DeadBush like grass;
        block Bush like bush;
        block ShortDryGrass like short_dry_grass;
        block TallDryGrass like wide_stalk;
        block Seagrass like seagrass;
        block TallSeagrass like tall_seagrass;
        block Piston like piston;
        block PistonHead like piston_head;
        block WhiteWool, OrangeWool, MagentaWool, LightBlueWool, YellowWool, LimeWool, PinkWool, GrayWool,
            LightGrayWool, CyanWool, PurpleWool, BlueWool, BrownWool, GreenWool, RedWool, BlackWool like solid;
        block MovingPiston like moving_piston;
        block Dandelion, GoldenDandelion, Torchflower, Poppy, BlueOrchid, Allium, AzureBluet, RedTulip, OrangeTulip,
            WhiteTulip, PinkTulip, OxeyeDaisy, Cornflower, WitherRose, LilyOfTheValley like flower;
        block BrownMushroom, RedMushroom like mushroom;
        block GoldBlock, IronBlock, Bricks like solid;
        block Tnt like tnt;
        block Bookshelf like solid;
        block ChiseledBookshelf like chiseled_bookshelf;
        block AcaciaShelf, BambooShelf, BirchShelf, CherryShelf, CrimsonShelf, DarkOakShelf, JungleShelf, MangroveShelf,
            OakShelf, PaleOakShelf, SpruceShelf, WarpedShelf like shelf;
        block MossyCobblestone, Obsidian like solid;
        block Torch like torch;
        block WallTorch like wall_torch;
        block Fire like fire;
        block SoulFire like soul_fire;
        block Spawner like glass;
        block CreakingHeart like creaking_heart;
        block OakStairs like stairs;
        block Chest like chest;
        block RedstoneWire like redstone_wire;
        block DiamondOre, DeepslateDiamondOre, DiamondBlock, CraftingTable like solid;
        block Wheat like wheat;
        block Farmland like farmland;
        block Furnace like furnace;
        block OakSign, SpruceSign, BirchSign, AcaciaSign, CherrySign, JungleSign, DarkOakSign, PaleOakSign,
            MangroveSign, BambooSign like sign;
        block OakDoor like door;
        block Ladder like ladder;
        block Rail like rail;
        block CobblestoneStairs like stairs;
        block OakWallSign, SpruceWallSign, BirchWallSign, AcaciaWallSign, CherryWallSign, JungleWallSign,
            DarkOakWallSign, PaleOakWallSign, MangroveWallSign, BambooWallSign like wall_sign;
        block OakHangingSign, SpruceHangingSign, BirchHangingSign, AcaciaHangingSign, CherryHangingSign,
            JungleHangingSign, DarkOakHangingSign, PaleOakHangingSign, CrimsonHangingSign, WarpedHangingSign,
            MangroveHangingSign, BambooHangingSign like hanging_sign;
        block OakWallHangingSign, SpruceWallHangingSign, BirchWallHangingSign, AcaciaWallHangingSign,
            CherryWallHangingSign, JungleWallHangingSign, DarkOakWallHangingSign, PaleOakWallHangingSign,
            MangroveWallHangingSign, CrimsonWallHangingSign, WarpedWallHangingSign, BambooWallHangingSign
            like wall_hanging_sign;
        block Lever like lever;
        block StonePressurePlate like pressure_plate;
        block IronDoor like door;
        block OakPressurePlate, SprucePressurePlate, BirchPressurePlate, JunglePressurePlate, AcaciaPressurePlate,
            CherryPressurePlate, DarkOakPressurePlate, PaleOakPressurePlate, MangrovePressurePlate, BambooPressurePlate
            like pressure_plate;
        block RedstoneOre, DeepslateRedstoneOre like glowing;
        block RedstoneTorch like redstone_torch;
        block RedstoneWallTorch like redstone_wall_torch;
        block StoneButton like button;
        block Snow like snow;
        block Ice like glass;
        block SnowBlock like solid;
        block Cactus like cactus;
        block CactusFlower like cactus_flower;
        block Clay like solid;
        block SugarCane like sugar_cane;
        block Jukebox like jukebox;
        block OakFence like fence;
        block Netherrack like solid;
        block SoulSand like mud;
        block SoulSoil like solid;
        block Basalt, PolishedBasalt like pillar;
        block SoulTorch like torch;
        block SoulWallTorch like wall_torch;
        block CopperTorch like torch;
        block CopperWallTorch like wall_torch;
        block Glowstone like solid;
        block NetherPortal like nether_portal;
        block CarvedPumpkin, JackOLantern like turned;
        block Cake like cake;
        block Repeater like repeater;
        block WhiteStainedGlass, OrangeStainedGlass, MagentaStainedGlass, LightBlueStainedGlass, YellowStainedGlass,
            LimeStainedGlass, PinkStainedGlass, GrayStainedGlass, LightGrayStainedGlass, CyanStainedGlass,
            PurpleStainedGlass, BlueStainedGlass, BrownStainedGlass, GreenStainedGlass, RedStainedGlass,
            BlackStainedGlass like glass;
        block OakTrapdoor, SpruceTrapdoor, BirchTrapdoor, JungleTrapdoor, AcaciaTrapdoor, CherryTrapdoor,
            DarkOakTrapdoor, PaleOakTrapdoor, MangroveTrapdoor, BambooTrapdoor like trapdoor;
        block StoneBricks, MossyStoneBricks, CrackedStoneBricks, ChiseledStoneBricks, PackedMud, MudBricks,
            InfestedStone, InfestedCobblestone, InfestedStoneBricks, InfestedMossyStoneBricks,
            InfestedCrackedStoneBricks, InfestedChiseledStoneBricks like solid;
        block BrownMushroomBlock, RedMushroomBlock, MushroomStem like mushroom_block;
        block IronBars, CopperBars, ExposedCopperBars, WeatheredCopperBars, OxidizedCopperBars, WaxedCopperBars,
            WaxedExposedCopperBars, WaxedWeatheredCopperBars, WaxedOxidizedCopperBars like pane;
        block IronChain, CopperChain, ExposedCopperChain, WeatheredCopperChain, OxidizedCopperChain, WaxedCopperChain,
            WaxedExposedCopperChain, WaxedWeatheredCopperChain, WaxedOxidizedCopperChain like chain;
        block GlassPane like pane;
        block Pumpkin, Melon like solid;
        block AttachedPumpkinStem, AttachedMelonStem like attached_stem;
        block PumpkinStem, MelonStem like stem;
        block Vine like vine;
        block GlowLichen, ResinClump like lichen;
        block OakFenceGate like fence_gate;
        block BrickStairs, StoneBrickStairs, MudBrickStairs like stairs;
        block Mycelium like snowy;
        block LilyPad like lily_pad;
        block ResinBlock, ResinBricks like solid;
        block ResinBrickStairs like stairs;
        block ResinBrickSlab like slab;
        block ResinBrickWall like wall;
        block ChiseledResinBricks, NetherBricks like solid;
        block NetherBrickFence like fence;
        block NetherBrickStairs like stairs;
        block NetherWart like nether_wart;
        block EnchantingTable like enchanting_table;
        block BrewingStand like brewing_stand;
        block Cauldron like cauldron;
        block WaterCauldron like layered_cauldron;
        block LavaCauldron like cauldron;
        block PowderSnowCauldron like layered_cauldron;
        block EndPortal like end_portal;
        block EndPortalFrame like end_portal_frame;
        block EndStone like solid;
        block DragonEgg like dragon_egg;
        block RedstoneLamp like glowing;
        block Cocoa like cocoa;
        block SandstoneStairs like stairs;
        block EmeraldOre, DeepslateEmeraldOre like solid;
        block EnderChest like ender_chest;
        block TripwireHook like tripwire_hook;
        block Tripwire like tripwire;
        block EmeraldBlock like solid;
        block SpruceStairs, BirchStairs, JungleStairs like stairs;
        block CommandBlock like command_block;
        block Beacon like glass;
        block CobblestoneWall, MossyCobblestoneWall like wall;
        block FlowerPot, PottedTorchflower, PottedOakSapling, PottedSpruceSapling, PottedBirchSapling,
            PottedJungleSapling, PottedAcaciaSapling, PottedCherrySapling, PottedDarkOakSapling, PottedPaleOakSapling,
            PottedMangrovePropagule, PottedFern, PottedDandelion, PottedGoldenDandelion, PottedPoppy, PottedBlueOrchid,
            PottedAllium, PottedAzureBluet, PottedRedTulip, PottedOrangeTulip, PottedWhiteTulip, PottedPinkTulip,
            PottedOxeyeDaisy, PottedCornflower, PottedLilyOfTheValley, PottedWitherRose, PottedRedMushroom,
            PottedBrownMushroom, PottedDeadBush, PottedCactus like flower_pot;
        block Carrots, Potatoes like root_crop;
        block OakButton, SpruceButton, BirchButton, JungleButton, AcaciaButton, CherryButton, DarkOakButton,
            PaleOakButton, MangroveButton, BambooButton like button;
        block SkeletonSkull like skull;
        block SkeletonWallSkull like wall_skull;
        block WitherSkeletonSkull like skull;
        block WitherSkeletonWallSkull like wall_skull;
        block ZombieHead like skull;
        block ZombieWallHead like wall_skull;
        block PlayerHead like skull;
        block PlayerWallHead like wall_skull;
        block CreeperHead like skull;
        block CreeperWallHead like wall_skull;
        block DragonHead like skull;
        block DragonWallHead like wall_skull;
        block PiglinHead like piglin_head;
        block PiglinWallHead like piglin_wall_head;
        block Anvil, ChippedAnvil, DamagedAnvil like anvil;
        block TrappedChest like chest;
        block LightWeightedPressurePlate, HeavyWeightedPressurePlate like weighted_pressure_plate;
        block Comparator like comparator;
        block DaylightDetector like daylight_detector;
        block RedstoneBlock, NetherQuartzOre like solid;
        block Hopper like hopper;
        block QuartzBlock, ChiseledQuartzBlock like solid;
        block QuartzPillar like pillar;
        block QuartzStairs like stairs;
        block ActivatorRail like straight_rail;
        block Dropper like dispenser;
        block WhiteTerracotta, OrangeTerracotta, MagentaTerracotta, LightBlueTerracotta, YellowTerracotta,
            LimeTerracotta, PinkTerracotta, GrayTerracotta, LightGrayTerracotta, CyanTerracotta, PurpleTerracotta,
            BlueTerracotta, BrownTerracotta, GreenTerracotta, RedTerracotta, BlackTerracotta like solid;
        block WhiteStainedGlassPane, OrangeStainedGlassPane, MagentaStainedGlassPane, LightBlueStainedGlassPane,
            YellowStainedGlassPane, LimeStainedGlassPane, PinkStainedGlassPane, GrayStainedGlassPane,
            LightGrayStainedGlassPane, CyanStainedGlassPane, PurpleStainedGlassPane, BlueStainedGlassPane,
            BrownStainedGlassPane, GreenStainedGlassPane, RedStainedGlassPane, BlackStainedGlassPane like pane;
        block AcaciaStairs, CherryStairs, DarkOakStairs, PaleOakStairs, MangroveStairs, BambooStairs, BambooMosaicStairs
            like stairs;
        block SlimeBlock like glass;
        block Barrier like grate;
        block Light like light_block;
        block IronTrapdoor like trapdoor;
        block Prismarine, PrismarineBricks, DarkPrismarine like solid;
        block PrismarineStairs, PrismarineBrickStairs, DarkPrismarineStairs like stairs;
        block PrismarineSlab, PrismarineBrickSlab, DarkPrismarineSlab like slab;
        block SeaLantern like solid;
        block HayBlock like pillar;
        block WhiteCarpet, OrangeCarpet, MagentaCarpet, LightBlueCarpet, YellowCarpet, LimeCarpet, PinkCarpet,
            GrayCarpet, LightGrayCarpet, CyanCarpet, PurpleCarpet, BlueCarpet, BrownCarpet, GreenCarpet, RedCarpet,
            BlackCarpet like carpet;
        block Terracotta, CoalBlock, PackedIce like solid;
        block Sunflower, Lilac, RoseBush, Peony, TallGrass, LargeFern like tall_plant;
        block WhiteBanner, OrangeBanner, MagentaBanner, LightBlueBanner, YellowBanner, LimeBanner, PinkBanner,
            GrayBanner, LightGrayBanner, CyanBanner, PurpleBanner, BlueBanner, BrownBanner, GreenBanner, RedBanner,
            BlackBanner like banner;
        block WhiteWallBanner, OrangeWallBanner, MagentaWallBanner, LightBlueWallBanner, YellowWallBanner,
            LimeWallBanner, PinkWallBanner, GrayWallBanner, LightGrayWallBanner, CyanWallBanner, PurpleWallBanner,
            BlueWallBanner, BrownWallBanner, GreenWallBanner, RedWallBanner, BlackWallBanner like wall_banner;
        block RedSandstone, ChiseledRedSandstone, CutRedSandstone like solid;
        block RedSandstoneStairs like stairs;
        block OakSlab, SpruceSlab, BirchSlab, JungleSlab, AcaciaSlab, CherrySlab, DarkOakSlab, PaleOakSlab,
            MangroveSlab, BambooSlab, BambooMosaicSlab, StoneSlab, SmoothStoneSlab, SandstoneSlab, CutSandstoneSlab,
            PetrifiedOakSlab, CobblestoneSlab, BrickSlab, StoneBrickSlab, MudBrickSlab, NetherBrickSlab, QuartzSlab,
            RedSandstoneSlab, CutRedSandstoneSlab, PurpurSlab like slab;
        block SmoothStone, SmoothSandstone, SmoothQuartz, SmoothRedSandstone like solid;
        block SpruceFenceGate, BirchFenceGate, JungleFenceGate, AcaciaFenceGate, CherryFenceGate, DarkOakFenceGate,
            PaleOakFenceGate, MangroveFenceGate, BambooFenceGate like fence_gate;
        block SpruceFence, BirchFence, JungleFence, AcaciaFence, CherryFence, DarkOakFence, PaleOakFence, MangroveFence,
            BambooFence like fence;
        block SpruceDoor, BirchDoor, JungleDoor, AcaciaDoor, CherryDoor, DarkOakDoor, PaleOakDoor, MangroveDoor,
            BambooDoor like door;
        block EndRod like end_rod;
        block ChorusPlant like chorus_plant;
        block ChorusFlower like chorus_flower;
        block PurpurBlock like solid;
        block PurpurPillar like pillar;
        block PurpurStairs like stairs;
        block EndStoneBricks like solid;
        block TorchflowerCrop like torchflower_crop;
        block PitcherCrop like pitcher_crop;
        block PitcherPlant like tall_plant;
        block Beetroots like beetroots;
        block DirtPath like dirt_path;
        block EndGateway like intangible;
        block RepeatingCommandBlock, ChainCommandBlock like command_block;
        block FrostedIce like frosted_ice;
        block MagmaBlock, NetherWartBlock, RedNetherBricks like solid;
        block BoneBlock like pillar;
        block StructureVoid like structure_void;
        block Observer like observer;
        block ShulkerBox, WhiteShulkerBox, OrangeShulkerBox, MagentaShulkerBox, LightBlueShulkerBox, YellowShulkerBox,
            LimeShulkerBox, PinkShulkerBox, GrayShulkerBox, LightGrayShulkerBox, CyanShulkerBox, PurpleShulkerBox,
            BlueShulkerBox, BrownShulkerBox, GreenShulkerBox, RedShulkerBox, BlackShulkerBox like shulker_box;
        block WhiteGlazedTerracotta, OrangeGlazedTerracotta, MagentaGlazedTerracotta, LightBlueGlazedTerracotta,
            YellowGlazedTerracotta, LimeGlazedTerracotta, PinkGlazedTerracotta, GrayGlazedTerracotta,
            LightGrayGlazedTerracotta, CyanGlazedTerracotta, PurpleGlazedTerracotta, BlueGlazedTerracotta,
            BrownGlazedTerracotta, GreenGlazedTerracotta, RedGlazedTerracotta, BlackGlazedTerracotta like turned;
        block WhiteConcrete, OrangeConcrete, MagentaConcrete, LightBlueConcrete, YellowConcrete, LimeConcrete,
            PinkConcrete, GrayConcrete, LightGrayConcrete, CyanConcrete, PurpleConcrete, BlueConcrete, BrownConcrete,
            GreenConcrete, RedConcrete, BlackConcrete, WhiteConcretePowder, OrangeConcretePowder, MagentaConcretePowder,
            LightBlueConcretePowder, YellowConcretePowder, LimeConcretePowder, PinkConcretePowder, GrayConcretePowder,
            LightGrayConcretePowder, CyanConcretePowder, PurpleConcretePowder, BlueConcretePowder, BrownConcretePowder,
            GreenConcretePowder, RedConcretePowder, BlackConcretePowder like solid;
    }
}
