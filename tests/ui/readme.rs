blockshapes::shapes! {
    mod blocks {
        fn plate(height) = box(0, 0, 0, 16, height, 16);
        block Snow { layers: 1..=8 } = plate(2 * layers - 2);
    }
}

fn main() {}
