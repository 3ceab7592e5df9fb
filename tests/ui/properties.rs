blockshapes::shapes! {
    mod blocks {
        enum Nothing {}
        block Backwards { age: 7..=0 } = cube;
        block Empty { age: 3..3 } = cube;
        block Wide { age: 0..=256 } = cube;
        block Negative { age: -1..=1 } = cube;
        block Typed { age: u8 } = cube;
        block Vacant { kind: Nothing } = cube;
    }
}

fn main() {}
