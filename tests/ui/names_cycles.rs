blockshapes::shapes! {
    mod blocks {
        const A = B | cube;
        const B = grow(1);
        fn grow(n) = A.translate(n, 0, 0);
        fn forever(n) = forever(n + 1);
        block UsesThem = A | forever(0);
        block Left like Right;
        block Right like Left;
    }
}

fn main() {}
