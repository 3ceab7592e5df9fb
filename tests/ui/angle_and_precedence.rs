blockshapes::shapes! {
    mod blocks {
        block Slanted = box(0, 0, 0, 4, 4, 4).rotate_y(45);
        block Hopper = box(0, 10, 0, 16, 16, 16) | box(4, 4, 4, 12, 10, 12) - box(2, 11, 2, 14, 16, 14);
    }
}

fn main() {}
