//! What is farmed.

blockshapes::shapes! {
    part crops {
        kind farmland { moisture: 0..=7 = 0 } = plate(15), light = collision, occlusion = collision, suffocation = collision;

        kind wheat { age: 0..=7 = 0 } = empty, outline = plate(2 + 2 * age);
        kind root_crop { age: 0..=7 = 0 } = empty, outline = plate(2 + age);
        kind beetroots { age: 0..=3 = 0 } = empty, outline = plate(2 + 2 * age);
        kind nether_wart { age: 0..=3 = 0 } = empty, outline = plate(5 + 3 * age);
        kind torchflower_crop { age: 0..=1 = 0 } = empty, outline = column(6, 0, 6 + 4 * age);
        kind stem { age: 0..=7 = 0 } = empty, outline = column(2, 0, 2 + 2 * age);
        kind attached_stem { facing: Facing = North } = empty, outline = arm(4, 10).facing(facing);
        kind sugar_cane { age: 0..=15 = 0 } = empty, outline = column(12, 0, 16);
        kind cactus { age: 0..=15 = 0 } = column(14, 0, 15), outline = column(14, 0, 16), occlusion = outline;
        kind sweet_berry_bush { age: 0..=3 = 0 } =
            empty, outline = match age { 0 => column(10, 0, 8), 1 | 2 => column(14, 0, 16), 3 => cube };
        kind cocoa { age: 0..=2 = 0, facing: Facing = North } =
            box(6 - age, 7 - 2 * age, 1, 10 + age, 12, 5 + 2 * age).facing(facing);

        // A pitcher crop starts a pixel down, in the farmland, and grows into the cell above.
        fn pitcher_bulb(age) = if age == 0 { column(6, -1, 3) } else { column(10, -1, 5) };
        fn pitcher_outline(age, half) = {
            let top = [3, 14, 16, 27, 31][age];
            match half {
                Lower => column(if age == 0 { 6 } else { 10 }, -1, min(top, 16)),
                Upper => if top > 16 { column(10, 0, top - 16) },
            }
        };

        #[jitter(horizontal = 4, layers = [outline])]
        kind bamboo_sapling = empty, outline = column(8, 0, 12);

        /// How large the leaves on a stalk of bamboo are.
        enum BambooLeaves { None, Small, Large }
        #[jitter(horizontal = 4, layers = [collision, outline, support, visual])]
        kind bamboo { age: 0..=1 = 0, leaves: BambooLeaves = None, stage: 0..=1 = 0 } =
            column(3, 0, 16), outline = column(if leaves == Large { 10 } else { 6 }, 0, 16);

        kind chorus_plant {
            down: bool = false, east: bool = false, north: bool = false,
            south: bool = false, up: bool = false, west: bool = false,
        } = column(10, if down { 0 } else { 3 }, if up { 16 } else { 13 })
            | arms(box(3, 3, 0, 13, 13, 3), north, east, south, west);
    }
}
