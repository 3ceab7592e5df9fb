blockshapes::shapes! {
    mod blocks {
        enum Facing { North, South, West, East }
        block Gate { facing: Facing, open: bool } = match facing { North | South => cube };
        block Cake { bites: 0..=6, lit: bool } = match (bites, lit) { (0..=5, _) => cube, (6, true) => empty };
        block Guarded { facing: Facing } = if facing == West { match facing { West => cube } };
    }
}

fn main() {}
