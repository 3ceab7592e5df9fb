//! Step 1: declare the blocks. This is all the geometry in the game.

pub use table::*;

blockshapes::shapes! {
    mod table {
        // Entities collide with the first layer. The second is drawn and aimed at.
        layers collision, outline;

        enum Facing { North, South, West, East }
        enum Half { Top, Bottom }
        enum Side { None, Low, Tall }

        fn column(width, y0, y1) = box(8 - width / 2, y0, 8 - width / 2, 8 + width / 2, y1, 8 + width / 2);
        fn arm(width, y0, y1) = box(8 - width / 2, y0, 0, 8 + width / 2, y1, 8);
        fn arms(arm, north, east, south, west) = if north { arm }
            | if east { arm.facing(East) }
            | if south { arm.facing(South) }
            | if west { arm.facing(West) };
        fn wall_side(side) = match side { None => empty, Low => arm(6, 0, 13), Tall => arm(6, 0, 16) };

        block Air = empty;
        block Grass, Stone, Planks = cube;
        block Carpet = column(16, 0, 1);
        block Slab { half: Half } = match half { Top => column(16, 8, 16), Bottom => column(16, 0, 8) };
        block Stairs { facing: Facing } = (cube - box(0, 8, 8, 16, 16, 16)).facing(facing);
        block Cauldron = cube - column(12, 4, 16) - column(12, 0, 3) - box(4, 0, 0, 12, 3, 16) - box(0, 0, 4, 16, 3, 12);
        /// A door is two blocks high, in a wall that runs from west to east.
        block Door { open: bool } = if open { box(0, 0, 0, 3, 32, 16) } else { box(0, 0, 13, 16, 32, 16) };
        block Torch = empty, outline = column(2, 0, 10);
        #[jitter(horizontal = 4)]
        block Bamboo = column(3, 0, 16);

        /// A fence looks one block high, and stops entities up to one and a half.
        block Fence { north: bool, east: bool, south: bool, west: bool } =
            column(4, 0, 24) | arms(arm(4, 0, 24), north, east, south, west),
            outline = column(4, 0, 16) | arms(arm(2, 6, 9) | arm(2, 12, 15), north, east, south, west);

        block Wall { north: Side, east: Side, south: Side, west: Side, post: bool } =
            if post { column(8, 0, 24) } | arms(arm(6, 0, 24), north != None, east != None, south != None, west != None),
            outline = if post { column(8, 0, 16) }
                | wall_side(north)
                | wall_side(east).facing(East)
                | wall_side(south).facing(South)
                | wall_side(west).facing(West);

        /// What the block above a wall must cover for the post, or for one side, to rise to it.
        const POST_AREA = column(2, 0, 16);
        const NORTH_AREA = box(7, 0, 0, 9, 16, 9);
        const EAST_AREA = NORTH_AREA.facing(East);
        const SOUTH_AREA = NORTH_AREA.facing(South);
        const WEST_AREA = NORTH_AREA.facing(West);
    }
}
