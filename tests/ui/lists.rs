blockshapes::shapes! {
    mod blocks {
        const HEIGHTS = [2, 4, 6];
        const EMPTY = [];
        fn plate(height) = box(0, 0, 0, 16, height, 16);
        block Past { age: 0..=3 } = plate(HEIGHTS[age]);
        block Negative { age: 0..=3 } = plate(HEIGHTS[(age - 1) % 3]);
        block Fraction { age: 0..=3 } = plate(HEIGHTS[age / 2]);
        block Flag { open: bool } = [cube, empty][open];
        block NoList = cube[0];
        block NoIndex = [cube, empty];
        block TwoIndices = [cube][0, 1];
        block Compared = if HEIGHTS == HEIGHTS { cube };
        block Zero { age: 0..=1 } = plate(1 + 4 % age);
        block Rounded = plate(floor(cube)) | cube.bounds(1);
    }
}

fn main() {}
