blockshapes::shapes! {
    mod both {
        #![tables_only]
        #![all_blocks = Block]
        block Stone = cube;
    }
}

blockshapes::shapes! {
    #[tables_only]
    mod misplaced {
        #![tables_only = true]
        block Stone = cube;
    }
}

fn main() {
    let _ = (both::Block::Stone(both::Stone), &misplaced::COLLISION);
}
