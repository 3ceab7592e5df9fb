blockshapes::shapes! {
    mod blocks {
        fn plate(height) = box(0, 0, 0, 16, height, 16);
        fn snow(layers) = plate(2 * layers - 2);
        fn backwards(height) = box(16, 0, 0, 0, height, 16);
        fn mast(height) = box(7, 0, 7, 9, height, 9);

        block Snow { layers: 1..=8, age: 0..=255 } = snow(layers);
        block One = backwards(1);
        block Two = backwards(2);
        block Mast { sections: 1..=3 } = cube | mast(16 * sections);
    }
}

fn main() {}
