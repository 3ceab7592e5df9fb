//! What grows wild.

blockshapes::shapes! {
    part plants {
        kind sapling { stage: 0..=1 = 0 } = empty, outline = column(12, 0, 12);
        kind azalea = column(4, 0, 8) | column(16, 8, 16);
        #[jitter(horizontal = 4, layers = [outline])]
        kind propagule { age: 0..=4 = 0, hanging: bool = false, stage: 0..=1 = 0, waterlogged: bool = false } =
            empty, outline = column(2, if hanging { [13, 10, 7, 3, 0][age] } else { 0 }, 16);

        // Grasses and tall flowers are drawn shifted too, but their outlines stay in the middle.

        #[jitter(horizontal = 4, layers = [outline])]
        kind flower = empty, outline = column(6, 0, 10);
        kind tall_plant { half: DoubleBlockHalf = Lower } = empty, outline = cube;
        kind grass = empty, outline = column(12, 0, 13);
        kind bush = empty, outline = plate(13);
        kind short_dry_grass = empty, outline = column(12, 0, 10);
        kind wide_stalk = empty, outline = column(14, 0, 16);
        kind cactus_flower = empty, outline = column(14, 0, 12);
        kind mushroom = empty, outline = column(6, 0, 6);
        kind fungus = empty, outline = column(8, 0, 9);
        kind nether_sprouts = empty, outline = column(12, 0, 3);

        /// The box around as many quarters of the floor.
        fn litter(quarters, height, facing) = {
            let quarter = box(0, 0, 0, 8, height, 8);
            (quarter | if quarters > 1 { quarter.rotate_y(270) } | if quarters > 2 { quarter.rotate_y(180) })
                .bounds()
                .facing(facing)
        };
        kind leaf_litter { facing: Facing = North, segment_amount: 1..=4 = 1 } =
            empty, outline = litter(segment_amount, 1, facing);

        /// How far a big dripleaf has given way.
        enum Tilt { None, Unstable, Partial, Full }
        fn stalk(height, facing) = box(5, 0, 9, 11, height, 15).facing(facing);
        kind big_dripleaf { facing: Facing = North, tilt: Tilt = None, waterlogged: bool = false } = match tilt {
            None | Unstable => column(16, 11, 15),
            Partial => column(16, 11, 13),
            Full => empty,
        }, outline = collision | stalk(13, facing), occlusion = outline;
        kind big_dripleaf_stem { facing: Facing = North, waterlogged: bool = false } = empty, outline = stalk(16, facing);
        kind small_dripleaf { facing: Facing = North, half: DoubleBlockHalf = Lower, waterlogged: bool = false } =
            empty, outline = column(12, 0, 13);

        // What climbs and hangs

        fn coats(north, east, south, west, up) = arms(coat(16), north, east, south, west) | if up { column(16, 15, 16) };
        kind vine { east: bool = false, north: bool = false, south: bool = false, up: bool = false, west: bool = false } =
            empty, outline = or_cube(coats(north, east, south, west, up));
        kind lichen {
            down: bool = false, east: bool = false, north: bool = false, south: bool = false,
            up: bool = false, waterlogged: bool = false, west: bool = false,
        } = empty, outline = or_cube(coats(north, east, south, west, up) | if down { plate(1) });

        fn moss(side) = match side { None => empty, Low => coat(10), Tall => coat(16) };
        kind pale_moss_carpet {
            bottom: bool = true, east: WallSide = None, north: WallSide = None, south: WallSide = None, west: WallSide = None,
        } = if bottom { plate(1) }, outline = or_cube(collision | sides(moss(north), moss(east), moss(south), moss(west)));
        kind hanging_moss { tip: bool = true } = empty, outline = column(14, if tip { 2 } else { 0 }, 16);

        kind weeping_vines { age: 0..=25 = 0 } = empty, outline = column(8, 9, 16);
        kind twisting_vines { age: 0..=25 = 0 } = empty, outline = column(8, 0, 15);
        kind twisting_vines_plant = empty, outline = column(8, 0, 16);
        kind cave_vines { age: 0..=25 = 0, berries: bool = false } = empty, outline = column(14, 0, 16);
        kind cave_vines_plant { berries: bool = false } = empty, outline = column(14, 0, 16);
        kind hanging_roots { waterlogged: bool = false } = empty, outline = column(12, 10, 16);
        kind spore_blossom = empty, outline = column(12, 13, 16);

        // In water

        kind lily_pad = column(14, 0, 1.5);
        kind seagrass = empty, outline = column(12, 0, 12);
        kind tall_seagrass { half: DoubleBlockHalf = Lower } = empty, outline = column(12, 0, 16);
        kind kelp { age: 0..=25 = 0 } = empty, outline = plate(9);
        kind coral { waterlogged: bool = true } = empty, outline = column(12, 0, 15);
        kind coral_fan { waterlogged: bool = true } = empty, outline = column(12, 0, 4);
        kind coral_wall_fan { facing: Facing = North, waterlogged: bool = true } =
            empty, outline = on_wall(16, 4, 12, 11).facing(facing);
        kind sea_pickle { pickles: 1..=4 = 1, waterlogged: bool = true } =
            column([4, 10, 12, 12][pickles - 1], 0, max(6, pickles + 3));
    }
}
