blockshapes::shapes! {
    mod blocks {
        #![unit = 0]
        #![reach = 100]
        #[jitter(horizontal = 4)]
        const POST = cube;
        #[jitter(vertical = 1)]
        block NoHorizontal = cube;
        #[jitter(horizontal = -1)]
        block Negative = cube;
        #[jitter(horizontal = 4, layers = [outline])]
        block NoSuchLayer = cube;
        #[jitter(horizontal = 4, horizontal = 2)]
        block Twice = cube;
        override block Torch = cube;
        #[doc "No equals sign."]
        block Documented = cube;
    }
}

fn main() {}
