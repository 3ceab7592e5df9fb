blockshapes::shapes! {
    mod blocks {
        const NO_SEMICOLON = cube
        const DANGLING = cube |
        block NoComma = box(0, 0, 0, 16 16, 16);
        fn typed(height: f64) = cube;
        pub const PUBLIC = cube;
        block Statement = { cube; };
        block Chained { age: 0..=7 } = if 1 < age < 4 { cube };
        block Units = box(0, 0, 0, 16px, 1, 1);
        block Option = model("a.json", rotated = round);
        blok Misspelt = cube;
        struct Foreign;
        block StillChecked = box(1, 0, 0, 0, 1, 1) | DANGLING | typed(1);
    }
}

fn main() {}
