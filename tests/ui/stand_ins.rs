// Three mistakes make three errors, however the module is used.
blockshapes::shapes! {
    mod blocks {
        layers collision, outline;
        enum Half { Top, Bottom }
        const POST = box(6, 0, 6, 10, 0, 10);
        block Slab { half: Halv, wet: bool } = cube;
        block Stairs like Slab;
        block Fence like Stiars;
        block Stone = cube;
    }
}

use blocks::{COLLISION, Fence, Half, OUTLINE, POST, REACH, Slab, Stairs, Stone};

const STONE: &blockshapes::Shape = COLLISION.shape(Stone.state());
const _: () = assert!(Stone::STATES.start > 3);

fn main() {
    let slab = Slab { half: Half::Top, wet: false };
    let Stairs { half, .. } = Stairs::from_state(slab.state()).unwrap();
    let fence = Fence { north: true };
    println!("{:?}", (half == Half::Bottom, fence.state(), POST.intersects(STONE), OUTLINE.len(), REACH));
}
