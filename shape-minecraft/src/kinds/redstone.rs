//! Wires, switches, rails and machines.

blockshapes::shapes! {
    part redstone {
        /// How redstone wire goes on at one side.
        enum RedstoneSide { Up, Side, None }
        fn wire(side) = if side != None { box(3, 0, 0, 13, 1, 8) } | if side == Up { box(3, 0, 0, 13, 16, 1) };
        kind redstone_wire {
            east: RedstoneSide = None, north: RedstoneSide = None, power: 0..=15 = 0,
            south: RedstoneSide = None, west: RedstoneSide = None,
        } = empty, outline = column(10, 0, 1) | sides(wire(north), wire(east), wire(south), wire(west));

        kind redstone_torch { lit: bool = true } = empty, outline = column(4, 0, 10);
        kind redstone_wall_torch { facing: Facing = North, lit: bool = true } = empty, outline = leaning_torch(facing);
        kind repeater { delay: 1..=4 = 1, facing: Facing = North, locked: bool = false, powered: bool = false } =
            plate(2), occlusion = collision;

        /// What a comparator does with its inputs.
        enum ComparatorMode { Compare, Subtract }
        kind comparator { facing: Facing = North, mode: ComparatorMode = Compare, powered: bool = false } =
            plate(2), occlusion = collision;

        // Inputs

        kind lever { face: AttachFace = Wall, facing: Facing = North, powered: bool = false } =
            empty, outline = mounted(box(5, 0, 4, 11, 6, 12), face, facing);
        kind button { face: AttachFace = Wall, facing: Facing = North, powered: bool = false } =
            empty, outline = mounted(box(5, 0, 6, 11, if powered { 1 } else { 2 }, 10), face, facing);

        fn pad(is_pressed) = column(14, 0, if is_pressed { 0.5 } else { 1 });
        kind pressure_plate { powered: bool = false } = empty, outline = pad(powered);
        kind weighted_pressure_plate { power: 0..=15 = 0 } = empty, outline = pad(power > 0);

        kind tripwire_hook { attached: bool = false, facing: Facing = North, powered: bool = false } =
            empty, outline = on_wall(6, 0, 10, 6).facing(facing);
        kind tripwire {
            attached: bool = false, disarmed: bool = false, east: bool = false, north: bool = false,
            powered: bool = false, south: bool = false, west: bool = false,
        } = empty, outline = if attached { column(16, 1, 2.5) } else { plate(8) }, inside = outline;

        kind daylight_detector { inverted: bool = false, power: 0..=15 = 0 } = plate(6), light = collision, occlusion = collision;
        kind lightning_rod { facing: FullFacing = Up, powered: bool = false, waterlogged: bool = false } =
            pointing(column(4, 0, 16), facing);
        kind observer { facing: FullFacing = South, powered: bool = false } =
            cube, light = cube, occlusion = cube, suffocation = cube;
        kind target { power: 0..=15 = 0 } = cube, light = cube, occlusion = cube, suffocation = cube;

        /// Whether a sculk sensor is listening, has heard something, or is resting.
        enum SculkSensorPhase { Inactive, Active, Cooldown }
        kind sculk_sensor { power: 0..=15 = 0, sculk_sensor_phase: SculkSensorPhase = Inactive, waterlogged: bool = false } =
            plate(8), light = collision, occlusion = collision;
        kind calibrated_sculk_sensor {
            facing: Facing = North, power: 0..=15 = 0,
            sculk_sensor_phase: SculkSensorPhase = Inactive, waterlogged: bool = false,
        } = plate(8), light = collision, occlusion = collision;
        kind sculk_shrieker { can_summon: bool = false, shrieking: bool = false, waterlogged: bool = false } =
            plate(8), outline = cube, light = collision, occlusion = collision;

        // Rails

        /// The way that a rail runs.
        enum RailShape {
            NorthSouth, EastWest, AscendingEast, AscendingWest, AscendingNorth, AscendingSouth,
            SouthEast, SouthWest, NorthWest, NorthEast,
        }
        /// The same, for a rail that cannot turn a corner.
        enum StraightRailShape { NorthSouth, EastWest, AscendingEast, AscendingWest, AscendingNorth, AscendingSouth }
        fn track(shape) = plate(match shape { AscendingEast | AscendingWest | AscendingNorth | AscendingSouth => 8, _ => 2 });
        kind rail { shape: RailShape = NorthSouth, waterlogged: bool = false } = empty, outline = track(shape);
        kind straight_rail { powered: bool = false, shape: StraightRailShape = NorthSouth, waterlogged: bool = false } =
            empty, outline = track(shape);

        // Outputs

        /// Whether a piston pulls as well as pushes.
        enum PistonType { Normal, Sticky }
        kind piston { extended: bool = false, facing: FullFacing = North } =
            if extended { pointing(plate(12), facing) } else { cube },
            light = collision, occlusion = collision, suffocation = if_cube(collision);
        kind piston_head { facing: FullFacing = North, short: bool = false, type: PistonType = Normal } =
            pointing(column(16, 12, 16) | column(4, if short { 0 } else { -4 }, 12), facing),
            light = collision, occlusion = collision;
        /// Its shape is that of the block that it moves, which the state does not say.
        kind moving_piston { facing: FullFacing = North, type: PistonType = Normal } = empty;

        /// The side that a hopper's spout is on.
        enum HopperFacing { Down, North, South, West, East }
        kind hopper { enabled: bool = true, facing: HopperFacing = Down } =
            (column(16, 10, 16) - column(12, 11, 16))
                | column(8, 4, 10)
                | if facing == Down { column(4, 0, 4) } else { box(6, 4, 0, 10, 8, 4).facing(facing) },
            interaction = column(12, 11, 16) | if facing != Down { box(6, 8, 0, 10, 10, 4).facing(facing) };

        kind dispenser { facing: FullFacing = North, triggered: bool = false } =
            cube, light = cube, occlusion = cube, suffocation = cube;
        kind crafter { crafting: bool = false, orientation: Orientation = NorthUp, triggered: bool = false } =
            cube, light = cube, occlusion = cube, suffocation = cube;
        kind copper_bulb { lit: bool = false, powered: bool = false } =
            cube, light = cube, occlusion = cube, suffocation = cube;

        kind note_block { instrument: Instrument = Harp, note: 0..=24 = 0, powered: bool = false } =
            cube, light = cube, occlusion = cube, suffocation = cube;
    }
}
