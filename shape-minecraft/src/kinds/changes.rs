//! What differs between versions. A version includes each `since_X` part from X on, and each `before_X` part
//! up to it. A change is filed under the first version of this package that has it.

blockshapes::shapes! {
    part before_1_21_8 {
        kind barrier = cube, suffocation = cube;
        kind pitcher_crop { age: 0..=4 = 0, half: DoubleBlockHalf = Lower } =
            if half == Lower || age == 0 { pitcher_bulb(age) },
            outline = pitcher_outline(if half == Upper && age < 3 { 4 } else { age }, half);
        kind chorus_flower { age: 0..=5 = 0 } = cube;
        kind flower_bed { facing: Facing = North, flower_amount: 1..=4 = 1 } = empty, outline = plate(3);
        kind skull { rotation: 0..=15 = 0 } = head(8);
        kind piglin_head { rotation: 0..=15 = 0 } = head(10);
        kind wall_skull { facing: Facing = North } = wall_head(8, facing), occlusion = collision;
        kind piglin_wall_head { facing: Facing = North } = wall_head(10, facing), occlusion = collision;
    }
}

blockshapes::shapes! {
    part since_1_21_8 {
        kind barrier { waterlogged: bool = false } = cube, suffocation = cube;
        kind pitcher_crop { age: 0..=4 = 0, half: DoubleBlockHalf = Lower } =
            if half == Lower { pitcher_bulb(age) }, outline = pitcher_outline(age, half);
        kind chorus_flower { age: 0..=5 = 0 } = cube, support = column(14, 0, 15);
        kind flower_bed { facing: Facing = North, flower_amount: 1..=4 = 1 } = empty, outline = litter(flower_amount, 3, facing);
        kind skull { powered: bool = false, rotation: 0..=15 = 0 } = head(8);
        kind piglin_head { powered: bool = false, rotation: 0..=15 = 0 } = head(10);
        kind wall_skull { facing: Facing = North, powered: bool = false } = wall_head(8, facing), occlusion = collision;
        kind piglin_wall_head { facing: Facing = North, powered: bool = false } = wall_head(10, facing), occlusion = collision;
    }
}

blockshapes::shapes! {
    part before_26_1 {
        kind sign { rotation: 0..=15 = 0, waterlogged: bool = false } = empty, outline = signpost();
        kind banner { rotation: 0..=15 = 0 } = empty, outline = signpost();
        kind hanging_sign { attached: bool = false, rotation: 0..=15 = 0, waterlogged: bool = false } =
            empty, outline = hanging_board(rotation), support = outline;

        /// The sound of a note block.
        enum Instrument {
            Harp, Basedrum, Snare, Hat, Bass, Flute, Bell, Guitar, Chime, Xylophone, IronXylophone, CowBell, Didgeridoo,
            Bit, Banjo, Pling, Zombie, Skeleton, Creeper, Dragon, WitherSkeleton, Piglin, CustomHead,
        }
    }
}

blockshapes::shapes! {
    part since_26_1 {
        kind sign { rotation: 0..=15 = 8, waterlogged: bool = false } = empty, outline = signpost();
        kind banner { rotation: 0..=15 = 8 } = empty, outline = signpost();
        kind hanging_sign { attached: bool = false, rotation: 0..=15 = 8, waterlogged: bool = false } =
            empty, outline = hanging_board(rotation), support = outline;

        /// The sound of a note block.
        enum Instrument {
            Harp, Basedrum, Snare, Hat, Bass, Flute, Bell, Guitar, Chime, Xylophone, IronXylophone, CowBell, Didgeridoo,
            Bit, Banjo, Pling, Trumpet, TrumpetExposed, TrumpetOxidized, TrumpetWeathered,
            Zombie, Skeleton, Creeper, Dragon, WitherSkeleton, Piglin, CustomHead,
        }
    }
}

blockshapes::shapes! {
    part since_26_2 {
        /// Where potent sulfur is in the cycle of a geyser.
        enum PotentSulfurState { Dry, Wet, Dormant, Erupting, Continuous }
        kind potent_sulfur { potent_sulfur_state: PotentSulfurState = Dry } =
            cube, light = cube, occlusion = cube, suffocation = cube;
    }
}

blockshapes::shapes! {
    part before_26_3 {
        kind dragon_head like skull;
    }
}

blockshapes::shapes! {
    part since_26_3 {
        kind dragon_head { powered: bool = false, rotation: 0..=15 = 0 } = head(8), outline = column(8, 0, 8.5);
        kind straw_bed { facing: Facing = North, occupied: bool = false, part: BedPart = Foot } =
            plate(4) | if part == Head { box(0, 4, 0, 16, 5, 8).facing(facing) };
        kind shelf_mushroom { age: 0..=1 = 0, facing: Facing = North } = match age {
            0 => on_wall(6, 8, 9, 4) | on_wall(10, 9, 11, 7),
            1 => on_wall(8, 6, 8, 6) | on_wall(14, 8, 11, 10),
        }.facing(facing);
    }
}
