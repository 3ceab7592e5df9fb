blockshapes::shapes! {
    mod blocks {
        layers collision, outline, reach;
        const OUTLINE = cube;
        const REACH = cube;
        const cube = empty;
        fn min(a, b) = a;
        block oak_fence = empty;
        enum u8 { A }
        block Odd { self: bool } = empty;
    }
}

fn main() {}
