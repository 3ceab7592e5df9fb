blockshapes::shapes! {
    block Stone = cube;
}

fn main() {}
