blockshapes::shapes! {
    mod blocks {
        block Tall = box(0, 0, 0, 16, 8, 16) | box(0, 0, 0, 16, 160, 16).rotate_y(90);
        block Moved = cube.translate(0, 0, -20);
        block Far = box(0, 0, 0, 16, 16, 16000);
        const LAUNCHED = cube.translate(0, 1e6, 0);
        block Trimmed = box(0, 0, 0, 16, 160, 16) & cube;
    }
}

fn main() {}
