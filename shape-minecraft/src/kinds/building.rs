//! What houses are made of.

blockshapes::shapes! {
    part building {
        /// The half of its cell that a slab is in, or both.
        enum SlabType { Top, Bottom, Double }
        kind slab { type: SlabType = Bottom, waterlogged: bool = false } = match type {
            Top => plate(8).mirror_y(),
            Bottom => plate(8),
            Double => cube,
        }, light = collision, occlusion = collision, suffocation = if_cube(collision);

        /// How stairs turn a corner.
        enum StairsShape { Straight, InnerLeft, InnerRight, OuterLeft, OuterRight }
        kind stairs { facing: Facing = North, half: Half = Bottom, shape: StairsShape = Straight, waterlogged: bool = false } = {
            let left = box(0, 8, 0, 8, 16, 8);
            let step = match shape {
                Straight => both_sides(left),
                InnerLeft => both_sides(left) | left.mirror_z(),
                InnerRight => both_sides(left) | left.rotate_y(180),
                OuterLeft => left,
                OuterRight => left.mirror_x(),
            };
            on_half(plate(8) | step, half).facing(facing)
        }, light = collision, occlusion = collision;

        kind carpet = plate(1), occlusion = collision;

        kind fence {
            east: bool = false, north: bool = false, south: bool = false, waterlogged: bool = false, west: bool = false,
        } = column(4, 0, 24) | arms(arm(4, 24), north, east, south, west),
            outline = collision & cube,
            occlusion = column(4, 0, 16) | arms(box(7, 6, 0, 9, 15, 9), north, east, south, west),
            visual = outline;

        kind pane {
            east: bool = false, north: bool = false, south: bool = false, waterlogged: bool = false, west: bool = false,
        } = column(2, 0, 16) | arms(arm(2, 16), north, east, south, west), visual = empty;

        fn gate(y0, y1, facing) = box(0, y0, 6, 16, y1, 10).facing(facing);
        kind fence_gate { facing: Facing = North, in_wall: bool = false, open: bool = false, powered: bool = false } =
            if !open { gate(0, 24, facing) },
            outline = gate(0, if in_wall { 13 } else { 16 }, facing),
            support = if !open { gate(5, 24, facing) },
            occlusion = both_sides(box(0, 5, 7, 2, 16, 9)).translate(0, if in_wall { -3 } else { 0 }, 0).facing(facing);

        fn wall_arm(side) = match side { None => empty, Low => arm(6, 14), Tall => arm(6, 16) };
        kind wall {
            east: WallSide = None, north: WallSide = None, south: WallSide = None,
            up: bool = true, waterlogged: bool = false, west: WallSide = None,
        } = if up { column(8, 0, 24) } | arms(arm(6, 24), north != None, east != None, south != None, west != None),
            outline = if up { column(8, 0, 16) } | sides(wall_arm(north), wall_arm(east), wall_arm(south), wall_arm(west)),
            occlusion = outline;

        fn panel() = on_wall(16, 0, 16, 3);
        kind ladder { facing: Facing = North, waterlogged: bool = false } = panel().facing(facing);

        /// The side of a door that its hinge is on.
        enum DoorHinge { Left, Right }
        kind door {
            facing: Facing = North, half: DoubleBlockHalf = Lower, hinge: DoorHinge = Left,
            open: bool = false, powered: bool = false,
        } = panel().rotate_y(match (open, hinge) { (false, _) => 0, (true, Left) => 90, (true, Right) => 270 }).facing(facing);

        kind trapdoor {
            facing: Facing = North, half: Half = Bottom, open: bool = false, powered: bool = false, waterlogged: bool = false,
        } = if open { panel().facing(facing) } else { on_half(plate(3), half) };

        kind chain { axis: Axis = Y, waterlogged: bool = false } =
            pointing(column(3, 0, 16), match axis { X => East, Y => Up, Z => North });

        /// The collision here is for an entity that stands on the scaffolding.
        kind scaffolding { bottom: bool = false, distance: 0..=7 = 7, waterlogged: bool = false } =
            column(16, 14, 16) | all_round(box(0, 0, 0, 2, 16, 2)),
            outline = collision | if bottom { plate(2) },
            interaction = cube;
    }
}
