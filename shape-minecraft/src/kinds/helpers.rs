//! What the kinds of block share. Coordinates are pixels, and shapes are drawn facing north.

blockshapes::shapes! {
    part helpers {
        /// One of the four sides of a cell.
        enum Facing { North, South, West, East }
        /// Any of the six sides of a cell. The game numbers these in another order than `Direction`.
        enum FullFacing { North, East, South, West, Up, Down }
        /// The axis that a block lies along.
        enum Axis { X, Y, Z }
        /// The half of its cell that a block is in.
        enum Half { Top, Bottom }
        /// Which of its two cells a tall block is in.
        enum DoubleBlockHalf { Upper, Lower }
        /// What a block is fixed to.
        enum AttachFace { Floor, Wall, Ceiling }
        /// How high one side of a wall, or of pale moss, is.
        enum WallSide { None, Low, Tall }

        /// A square column in the middle of the cell.
        fn column(width, y0, y1) = box(8 - width / 2, y0, 8 - width / 2, 8 + width / 2, y1, 8 + width / 2);
        fn plate(height) = column(16, 0, height);
        /// Centred from west to east, on the wall behind a block that faces north.
        fn on_wall(width, y0, y1, depth) = box(8 - width / 2, y0, 16 - depth, 8 + width / 2, y1, 16);
        /// From the north side to just past the middle.
        fn arm(width, height) = box(8 - width / 2, 0, 0, 8 + width / 2, height, 8 + width / 2);
        /// One pixel thick, against the north side.
        fn coat(height) = box(0, 0, 0, 16, height, 1);

        /// A shape that was drawn standing on the floor, with its top turned toward `facing`.
        fn pointing(shape, facing) = shape.rotate_x(90).facing(facing);
        /// The same, fixed to the floor, a wall or the ceiling.
        fn mounted(shape, face, facing) =
            pointing(shape, match face { Floor => Up, Wall => North, Ceiling => Down }).facing(facing);
        fn on_half(shape, half) = match half { Top => shape.mirror_y(), Bottom => shape };
        fn both_sides(shape) = shape | shape.mirror_x();

        /// A shape for each side, each drawn on the north one.
        fn sides(north, east, south, west) = north | east.facing(East) | south.facing(South) | west.facing(West);
        fn arms(arm, north, east, south, west) =
            sides(if north { arm }, if east { arm }, if south { arm }, if west { arm });
        fn all_round(shape) = sides(shape, shape, shape, shape);
        fn if_cube(shape) = if shape == cube { cube };
        /// A block with nothing left of it can still be aimed at.
        fn or_cube(shape) = if shape == empty { cube } else { shape };
    }
}
