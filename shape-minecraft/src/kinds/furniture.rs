//! Storage, beds and the blocks that players work at.

blockshapes::shapes! {
    part furniture {
        /// Which of its two cells a bed is in.
        enum BedPart { Head, Foot }
        kind bed { facing: Facing = North, occupied: bool = false, part: BedPart = Foot } = {
            let head = column(16, 3, 9) | both_sides(box(0, 0, 0, 3, 3, 3));
            if part == Head { head } else { head.mirror_z() }.facing(facing)
        };

        /// Whether a chest is one half of a large one.
        enum ChestType { Single, Left, Right }
        kind chest { facing: Facing = North, type: ChestType = Single, waterlogged: bool = false } =
            box(if type == Right { 0 } else { 1 }, 0, 1, if type == Left { 16 } else { 15 }, 14, 15).facing(facing),
            occlusion = collision;
        kind ender_chest { facing: Facing = North, waterlogged: bool = false } = column(14, 0, 14), occlusion = collision;

        /// Where a shelf is in a row of them.
        enum SideChain { Unconnected, Right, Center, Left }
        kind shelf { facing: Facing = North, powered: bool = false, side_chain: SideChain = Unconnected, waterlogged: bool = false } =
            (on_wall(16, 0, 16, 5) - box(0, 4, 11, 16, 12, 13)).facing(facing),
            light = collision, occlusion = collision;

        kind anvil { facing: Facing = North } =
            (column(12, 0, 4) | box(4, 4, 3, 12, 5, 13) | box(6, 5, 4, 10, 10, 12) | box(3, 10, 0, 13, 16, 16)).facing(facing),
            occlusion = collision;

        fn basin() = column(12, 4, 16);
        fn pot_on_legs() = cube - basin() - column(12, 0, 3) - all_round(box(4, 0, 0, 12, 3, 2));
        kind cauldron = pot_on_legs(), interaction = basin();
        kind layered_cauldron { level: 1..=3 = 1 } =
            pot_on_legs(), interaction = basin(), inside = collision | column(12, 4, 6 + 3 * level);
        kind lava_cauldron = pot_on_legs(), interaction = basin(), inside = collision | column(12, 4, 15);

        kind composter { level: 0..=8 = 0 } =
            cube - column(12, 2, 16),
            outline = collision | plate(min(1 + 2 * level, 15)),
            interaction = cube,
            occlusion = outline;

        kind brewing_stand { has_bottle_0: bool = false, has_bottle_1: bool = false, has_bottle_2: bool = false } =
            column(14, 0, 2) | column(2, 2, 14);
        kind enchanting_table = plate(12), light = collision, occlusion = collision;
        kind stonecutter { facing: Facing = North } = plate(9), light = collision, occlusion = collision;
        kind campfire { facing: Facing = North, lit: bool = true, signal_fire: bool = false, waterlogged: bool = false } = plate(7);

        /// One of the three steps that stand for the slope of a lectern.
        fn slope(step) = box(0, 10, 1, 16, 14, 1 + 13 / 3).translate(0, 2 * step, 13 / 3 * step);
        kind lectern { facing: Facing = North, has_book: bool = false, powered: bool = false } =
            plate(2) | column(8, 2, 14),
            outline = collision | (slope(0) | slope(1) | slope(2)).facing(facing),
            light = collision, occlusion = collision;

        kind grindstone { face: AttachFace = Wall, facing: Facing = North } =
            mounted(box(4, 4, 2, 12, 16, 14) | both_sides(box(2, 0, 6, 4, 7, 10) | box(2, 7, 5, 4, 13, 11)), face, facing),
            occlusion = collision;

        /// What a bell hangs from.
        enum BellAttachment { Floor, Ceiling, SingleWall, DoubleWall }
        kind bell { attachment: BellAttachment = Floor, facing: Facing = North, powered: bool = false } = {
            let body = column(8, 4, 6) | column(6, 6, 13);
            match attachment {
                Floor => box(0, 0, 4, 16, 16, 12),
                Ceiling => body | column(2, 13, 16),
                SingleWall => body | box(7, 13, 0, 9, 15, 13),
                DoubleWall => body | box(7, 13, 0, 9, 15, 16),
            }.facing(facing)
        }, occlusion = collision;
    }
}
