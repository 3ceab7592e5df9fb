blockshapes::shapes! {
    mod blocks {
        layers collision = cube, outline, light = 3, support = box(0, 0, 0, 16, 0, 16);
        kind slab { wet: bool } = box(0, 0, 0, 16, if wet { 0 } else { 8 }, 16);
        kind unused = plate(8);
        #[derive(Ord)]
        kind early = outline, outline = outline | light;
        kind slab = cube;
        block OakSlab, BirchSlab like slab;
        block Misspelt like slap;
        block Valued = slab;
    }
}

fn main() {
    let _ = blocks::BirchSlab { wet: true }.state();
}
