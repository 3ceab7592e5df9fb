mod wood {
    blockshapes::shapes! {
        part planks {
            #![reach = 2]
            include other;
            block Plank = box(0, 0, 0, 16, 0, 16);
            block Stone = cube;
        }
    }
    blockshapes::shapes! { pub part logs { block Log = $cube; } }
}

blockshapes::shapes! {
    mod blocks {
        block Stone = cube;
        include wood::planks;
        include wood::planks;
        include wood::logs;
        include "stone.rs";
    }
}

blockshapes::shapes! { mod lost { include wood::plank; } }

fn main() {
    let _ = blocks::Plank.state();
}
