blockshapes::shapes! {
    mod blocks {
        #![unit = 1]
        block Slab = box(0, 0, 0, 16, 8, 16);
    }
}

fn main() {}
