blockshapes::shapes! {
    mod blocks {
        const HOLE = box(2, 2, 2, 4, 4, 4) - cube;
        block UsesIt = HOLE;
        block Apart { high: bool } = (box(0, 0, 0, 4, 4, 4) & box(8, 8, 8, 16, 16, 16)).rotate_y(90);
        block SometimesEmpty { gone: bool } = cube - if gone { cube };
        block Meant = empty;
    }
}

fn main() {}
