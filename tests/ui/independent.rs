// A mistake does not hide those within its operands.
blockshapes::shapes! {
    mod blocks {
        block Method = box(1, 0, 0, 0, 1, 1).mirror_w();
        block Function = thicken(box(0, 0, 0, 0, 1, 1));
        block Operand = true | box(0, 0, 2, 1, 1, 1);
    }
}

fn main() {}
