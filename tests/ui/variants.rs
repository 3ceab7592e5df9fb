blockshapes::shapes! {
    mod blocks {
        enum Facing { North, South, West, East }
        enum Half { Top, Bottom }
        fn is_top(half) = half == Top;
        block Compared { facing: Facing } = if facing == Up { cube };
        block Matched { half: Half } = match half { Top => cube, Bottom => empty, North => cube };
        block ThroughHelper { facing: Facing } = if is_top(facing) { cube };
        block NoDirection { half: Half } = cube.facing(half);
        block Qualified { half: Half } = if half == Half::North { cube };
    }
}

fn main() {}
