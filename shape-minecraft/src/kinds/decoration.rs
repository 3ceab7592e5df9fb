//! Lights, signs, heads and other small things.

blockshapes::shapes! {
    part decoration {
        kind torch = empty, outline = column(4, 0, 10);
        fn leaning_torch(facing) = on_wall(5, 3, 13, 5).facing(facing);
        kind wall_torch { facing: Facing = North } = empty, outline = leaning_torch(facing);

        kind lantern { hanging: bool = false, waterlogged: bool = false } =
            (column(6, 0, 7) | column(4, 7, 9)).translate(0, if hanging { 1 } else { 0 }, 0);
        kind end_rod { facing: FullFacing = Up } = pointing(column(4, 0, 16), facing);
        kind candle { candles: 1..=4 = 1, lit: bool = false, waterlogged: bool = false } =
            [column(2, 0, 6), box(5, 0, 6, 11, 6, 9), box(5, 0, 6, 10, 6, 11), box(5, 0, 5, 11, 6, 10)][candles - 1];

        fn signpost() = column(8, 0, 16);
        kind wall_sign { facing: Facing = North, waterlogged: bool = false } =
            empty, outline = on_wall(16, 4.5, 12.5, 2).facing(facing);
        fn board() = box(1, 0, 7, 15, 10, 9);
        fn hanging_board(rotation) = if rotation % 4 == 0 { board().rotate_y(22.5 * rotation) } else { column(10, 0, 16) };
        kind wall_hanging_sign { facing: Facing = North, waterlogged: bool = false } =
            box(0, 14, 6, 16, 16, 10).facing(facing),
            outline = collision | board().facing(facing),
            support = outline;

        kind wall_banner { facing: Facing = North } = empty, outline = on_wall(16, 0, 12.5, 2).facing(facing);

        fn head(width) = column(width, 0, 8);
        fn wall_head(width, facing) = on_wall(width, 4, 12, 8).facing(facing);

        kind cake { bites: 0..=6 = 0 } = box(1 + 2 * bites, 0, 1, 15, 8, 15), occlusion = collision;
        kind candle_cake { lit: bool = false } = column(14, 0, 8) | column(2, 8, 14), occlusion = collision;

        kind flower_pot = column(6, 0, 6);
        kind decorated_pot { cracked: bool = false, facing: Facing = North, waterlogged: bool = false } = column(14, 0, 16);
        kind conduit { waterlogged: bool = true } = column(6, 5, 11);
        kind heavy_core { waterlogged: bool = false } = column(8, 0, 8), occlusion = collision;
        kind structure_void = empty, outline = column(6, 5, 11);

        /// How a copper golem stood when it became a statue.
        enum CopperGolemPose { Standing, Sitting, Running, Star }
        kind statue { copper_golem_pose: CopperGolemPose = Standing, facing: Facing = North, waterlogged: bool = false } =
            column(10, 0, 14);
    }
}
