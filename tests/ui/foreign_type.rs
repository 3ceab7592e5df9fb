pub enum Facing { North, South }

blockshapes::shapes! {
    mod blocks {
        block Ladder { facing: crate::Facing } = box(0, 0, 0, 16, 16, 3).facing(facing);
        block Sign { facing: super::Facing, lit: bool } = empty;
        block Lever { facing: game::Facing } = empty;
    }
}

fn main() {}
