blockshapes::shapes! {
    mod blocks {
        block Flat = box(0, 0, 0, 16, 0, 16);
        block Thin = box(0, 8, 0, 16, 8.0000001, 16);
        block Short = box(0, 0, 0, 16, 16);
        block Huge = box(0, 0, 0, 1e999, 16, 16);
        block Divided { parts: 0..=3 } = box(0, 0, 0, 16, 16 / parts, 16);
        block Both = box(4, 0, 0, 2, 1, 1) | box(0, 0, 3, 1, 1, 3);
    }
}

fn main() {}
