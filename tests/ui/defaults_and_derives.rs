blockshapes::shapes! {
    mod blocks {
        #![all_blocks = Stone]
        #![derive(PartialOrd Ord)]
        enum Facing { North, South }
        block Stone = cube;
        block Misspelt { facing: Facing = Norht } = cube;
        block Foreign { facing: Facing = Up, open: bool = 1 } = cube;
        block Beyond { age: 0..=7 = 8, computed: 0..=7 = 1 + 1 } = cube;
        block Order { open: [true, true], lit: [no, yes] } = cube;
        block Pipe { toward: Directon } = cube;
        #[derive(Ord)]
        const POST = cube;
    }
}

blockshapes::shapes! {
    mod used {
        #![all_blocks = Block]
        #![derive(PartialOrd)]
        block Door { open: bool = false } = box(0, 0, 0, 0, 0, 0);
        block Gate like Doro;
    }
}

fn main() {
    let door = used::Block::from(used::Door::default());
    println!("{:?}", (door.state(), used::Block::from_state(1) < Some(door), used::Block::Gate(used::Gate)));
}
