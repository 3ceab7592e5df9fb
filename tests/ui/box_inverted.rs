blockshapes::shapes! {
    mod blocks {
        block Ladder = box(0, 0, 16, 16, 16, 13);
    }
}

fn main() {}
