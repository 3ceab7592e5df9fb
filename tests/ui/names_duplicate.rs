blockshapes::shapes! {
    mod blocks {
        layers collision, collision;
        enum Half { Top, Top }
        const POST = cube;
        fn POST() = cube;
        fn plate(height, height) = cube;
        block Stone = cube;
        block Stone = empty;
        block Door { open: bool, open: bool } = cube;
        block Twice = cube, collision = empty;
        block TNT, Tnt = cube;
    }
}

fn main() {}
