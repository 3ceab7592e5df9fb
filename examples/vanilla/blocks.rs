//! One block of each family of Minecraft Java 26.1, with its real properties. Between them they have
//! every collision shape in the game. Coordinates are pixels, and shapes are drawn facing north.

blockshapes::shapes! {
    /// The collision shapes of Minecraft Java 26.1.
    pub mod vanilla {
        enum Facing { North, South, West, East }
        enum Toward { North, East, South, West, Up, Down }
        enum Half { Top, Bottom }
        enum Storey { Upper, Lower }

        /// A square column in the middle of the cell.
        fn column(width, y0, y1) = box(8 - width / 2, y0, 8 - width / 2, 8 + width / 2, y1, 8 + width / 2);
        fn plate(height) = column(16, 0, height);
        /// A shape that was drawn standing on the floor, with its top turned toward `facing`.
        fn pointing(shape, facing) = shape.rotate_x(90).facing(facing);
        fn on_half(shape, half) = match half { Top => shape.mirror_y(), Bottom => shape };
        fn both_sides(shape) = shape | shape.mirror_x();
        fn arms(arm, north, east, south, west) = if north { arm }
            | if east { arm.facing(East) }
            | if south { arm.facing(South) }
            | if west { arm.facing(West) };
        fn all_round(shape) = arms(shape, true, true, true, true);
        /// From the north side to just past the middle.
        fn arm(width, height) = box(8 - width / 2, 0, 0, 8 + width / 2, height, 8 + width / 2);

        block Air = empty;
        block Stone = cube;
        block Farmland { moisture: 0..=7 } = plate(15);
        block WhiteCarpet = plate(1);
        block Snow { layers: 1..=8 } = if layers > 1 { plate(2 * layers - 2) };
        block Stonecutter { facing: Facing } = plate(9);
        block Campfire { facing: Facing, lit: bool, signal_fire: bool, waterlogged: bool } = plate(7);

        // Building blocks

        enum SlabType { Top, Bottom, Double }
        block OakSlab { type: SlabType, waterlogged: bool } = match type {
            Top => plate(8).mirror_y(),
            Bottom => plate(8),
            Double => cube,
        };

        enum StairsShape { Straight, InnerLeft, InnerRight, OuterLeft, OuterRight }
        block OakStairs { facing: Facing, half: Half, shape: StairsShape, waterlogged: bool } = {
            let left = box(0, 8, 0, 8, 16, 8);
            let step = match shape {
                Straight => both_sides(left),
                InnerLeft => both_sides(left) | left.mirror_z(),
                InnerRight => both_sides(left) | left.rotate_y(180),
                OuterLeft => left,
                OuterRight => left.mirror_x(),
            };
            on_half(plate(8) | step, half).facing(facing)
        };

        block OakFence { east: bool, north: bool, south: bool, waterlogged: bool, west: bool } =
            column(4, 0, 24) | arms(arm(4, 24), north, east, south, west);
        block OakFenceGate { facing: Facing, in_wall: bool, open: bool, powered: bool } =
            if !open { box(0, 0, 6, 16, 24, 10).facing(facing) };
        block GlassPane { east: bool, north: bool, south: bool, waterlogged: bool, west: bool } =
            column(2, 0, 16) | arms(arm(2, 16), north, east, south, west);
        block IronBars like GlassPane;

        enum Side { None, Low, Tall }
        block CobblestoneWall { east: Side, north: Side, south: Side, up: bool, waterlogged: bool, west: Side } =
            if up { column(8, 0, 24) } | arms(arm(6, 24), north != None, east != None, south != None, west != None);

        enum Hinge { Left, Right }
        fn panel() = box(0, 0, 13, 16, 16, 16);
        block OakDoor { facing: Facing, half: Storey, hinge: Hinge, open: bool, powered: bool } =
            panel().rotate_y(match (open, hinge) { (false, _) => 0, (true, Left) => 90, (true, Right) => 270 })
                .facing(facing);
        block OakTrapdoor { facing: Facing, half: Half, open: bool, powered: bool, waterlogged: bool } =
            if open { panel().facing(facing) } else { on_half(plate(3), half) };

        enum Axis { X, Y, Z }
        block IronChain { axis: Axis, waterlogged: bool } =
            pointing(column(3, 0, 16), match axis { X => East, Y => Up, Z => North });
        block EndRod { facing: Toward } = pointing(column(4, 0, 16), facing);
        block Scaffolding { bottom: bool, distance: 0..=7, waterlogged: bool } =
            column(16, 14, 16) | all_round(box(0, 0, 0, 2, 16, 2));

        // Furniture and machines

        enum BedPart { Head, Foot }
        block WhiteBed { facing: Facing, occupied: bool, part: BedPart } = {
            let head = column(16, 3, 9) | both_sides(box(0, 0, 0, 3, 3, 3));
            if part == Head { head } else { head.mirror_z() }.facing(facing)
        };

        enum ChestType { Single, Left, Right }
        block Chest { facing: Facing, type: ChestType, waterlogged: bool } =
            box(if type == Right { 0 } else { 1 }, 0, 1, if type == Left { 16 } else { 15 }, 14, 15).facing(facing);

        enum SideChain { Unconnected, Right, Center, Left }
        block AcaciaShelf { facing: Facing, powered: bool, side_chain: SideChain, waterlogged: bool } =
            (box(0, 0, 11, 16, 16, 16) - box(0, 4, 11, 16, 12, 13)).facing(facing);

        enum PistonType { Normal, Sticky }
        block Piston { extended: bool, facing: Toward } = if extended { pointing(plate(12), facing) } else { cube };
        block PistonHead { facing: Toward, short: bool, type: PistonType } =
            pointing(column(16, 12, 16) | column(4, if short { 0 } else { -4 }, 12), facing);

        /// An anvil whose horn points north and south.
        const ANVIL = column(12, 0, 4) | box(4, 4, 3, 12, 5, 13) | box(6, 5, 4, 10, 10, 12) | box(3, 10, 0, 13, 16, 16);
        block Anvil { facing: Facing } = ANVIL.facing(facing);

        enum Spout { Down, North, South, West, East }
        block Hopper { enabled: bool, facing: Spout } = (column(16, 10, 16) - column(12, 11, 16))
            | column(8, 4, 10)
            | if facing == Down { column(4, 0, 4) } else { box(6, 4, 0, 10, 8, 4).facing(facing) };

        block Cauldron = cube - column(12, 4, 16) - column(12, 0, 3) - all_round(box(4, 0, 0, 12, 3, 2));
        block Composter { level: 0..=8 } = cube - column(12, 2, 16);
        block BrewingStand { has_bottle_0: bool, has_bottle_1: bool, has_bottle_2: bool } =
            column(14, 0, 2) | column(2, 2, 14);
        block Lectern { facing: Facing, has_book: bool, powered: bool } = plate(2) | column(8, 2, 14);
        block EndPortalFrame { eye: bool, facing: Facing } = plate(13) | if eye { column(8, 13, 16) };

        enum Mount { Floor, Wall, Ceiling }
        block Grindstone { face: Mount, facing: Facing } = {
            let standing = box(4, 4, 2, 12, 16, 14) | both_sides(box(2, 0, 6, 4, 7, 10) | box(2, 7, 5, 4, 13, 11));
            pointing(standing, match face { Floor => Up, Wall => North, Ceiling => Down }).facing(facing)
        };

        enum Attachment { Floor, Ceiling, SingleWall, DoubleWall }
        block Bell { attachment: Attachment, facing: Facing, powered: bool } = {
            let bell = column(8, 4, 6) | column(6, 6, 13);
            match attachment {
                Floor => box(0, 0, 4, 16, 16, 12),
                Ceiling => bell | column(2, 13, 16),
                SingleWall => bell | box(7, 13, 0, 9, 15, 13),
                DoubleWall => bell | box(7, 13, 0, 9, 15, 16),
            }.facing(facing)
        };

        // Decoration

        block OakWallHangingSign { facing: Facing, waterlogged: bool } = box(0, 14, 6, 16, 16, 10).facing(facing);
        block Lantern { hanging: bool, waterlogged: bool } =
            (column(6, 0, 7) | column(4, 7, 9)).translate(0, if hanging { 1 } else { 0 }, 0);
        block FlowerPot = column(6, 0, 6);
        block Conduit { waterlogged: bool } = column(6, 5, 11);
        block DragonEgg = column(14, 0, 16);
        block Cake { bites: 0..=6 } = box(1 + 2 * bites, 0, 1, 15, 8, 15);
        block CandleCake { lit: bool } = column(14, 0, 8) | column(2, 8, 14);
        block Candle { candles: 1..=4, lit: bool, waterlogged: bool } = match candles {
            1 => column(2, 0, 6),
            2 => box(5, 0, 6, 11, 6, 9),
            3 => box(5, 0, 6, 10, 6, 11),
            4 => box(5, 0, 5, 11, 6, 10),
        };
        block SkeletonSkull { powered: bool, rotation: 0..=15 } = column(8, 0, 8);
        block PiglinHead { powered: bool, rotation: 0..=15 } = column(10, 0, 8);
        block SkeletonWallSkull { facing: Facing, powered: bool } = box(4, 4, 8, 12, 12, 16).facing(facing);
        block PiglinWallHead { facing: Facing, powered: bool } = box(3, 4, 8, 13, 12, 16).facing(facing);

        enum Pose { Standing, Sitting, Running, Star }
        block CopperGolemStatue { copper_golem_pose: Pose, facing: Facing, waterlogged: bool } = column(10, 0, 14);

        // Nature

        block Cactus { age: 0..=15 } = column(14, 0, 15);
        block LilyPad = column(14, 0, 1.5);
        block Azalea = column(4, 0, 8) | column(16, 8, 16);
        block Cocoa { age: 0..=2, facing: Facing } = box(6 - age, 7 - 2 * age, 1, 10 + age, 12, 5 + 2 * age).facing(facing);
        block PitcherCrop { age: 0..=4, half: Storey } = match (half, age) {
            (Upper, _) => empty,
            (Lower, 0) => column(6, -1, 3),
            (Lower, 1..=4) => column(10, -1, 5),
        };
        block ChorusPlant { down: bool, east: bool, north: bool, south: bool, up: bool, west: bool } =
            column(10, if down { 0 } else { 3 }, if up { 16 } else { 13 })
                | arms(box(3, 3, 0, 13, 13, 3), north, east, south, west);
        block SeaPickle { pickles: 1..=4, waterlogged: bool } =
            column(match pickles { 1 => 4, 2 => 10, _ => 12 }, 0, max(6, pickles + 3));
        block TurtleEgg { eggs: 1..=4, hatch: 0..=2 } = if eggs == 1 { box(3, 0, 3, 12, 7, 12) } else { column(14, 0, 7) };
        block SnifferEgg { hatch: 0..=2 } = box(1, 0, 2, 15, 16, 14);
        block DriedGhast { facing: Facing, hydration: 0..=3, waterlogged: bool } = column(10, 0, 10);

        block AmethystCluster { facing: Toward, waterlogged: bool } = pointing(column(10, 0, 7), facing);
        block LargeAmethystBud { facing: Toward, waterlogged: bool } = pointing(column(10, 0, 5), facing);
        block MediumAmethystBud { facing: Toward, waterlogged: bool } = pointing(column(10, 0, 4), facing);
        block SmallAmethystBud { facing: Toward, waterlogged: bool } = pointing(column(8, 0, 3), facing);

        enum Tilt { None, Unstable, Partial, Full }
        block BigDripleaf { facing: Facing, tilt: Tilt, waterlogged: bool } = match tilt {
            None | Unstable => column(16, 11, 15),
            Partial => column(16, 11, 13),
            Full => empty,
        };

        enum Leaves { None, Small, Large }
        #[jitter(horizontal = 4)]
        block Bamboo { age: 0..=1, leaves: Leaves, stage: 0..=1 } = column(3, 0, 16);

        enum Thickness { TipMerge, Tip, Frustum, Middle, Base }
        enum Vertical { Up, Down }
        #[jitter(horizontal = 2)]
        block PointedDripstone { thickness: Thickness, vertical_direction: Vertical, waterlogged: bool } = pointing(
            match thickness {
                TipMerge => column(6, 0, 16),
                Tip => column(6, 0, 11),
                Frustum => column(8, 0, 16),
                Middle => column(10, 0, 16),
                Base => column(12, 0, 16),
            },
            vertical_direction,
        );
    }
}
