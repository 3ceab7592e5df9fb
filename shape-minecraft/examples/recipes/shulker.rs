//! The lid of a shulker box. The tables have the box closed, as a cube; while it is not, add its collision to the
//! world as an obstacle.

use blockshapes_minecraft::blockshapes::{Aabb, Direction};

pub struct ShulkerBox {
    pub cell: [i32; 3],
    pub facing: Direction,
    /// From 0, which is closed, to 1.
    pub progress: f32,
}

impl ShulkerBox {
    /// The cell's cross-section, between two distances beyond its front face.
    fn slab(&self, distances: [f64; 2]) -> Aabb {
        let axis = self.facing.axis() as usize;
        let mut slab = Aabb::CELL;
        [slab.min[axis], slab.max[axis]] = match self.facing.offset()[axis] {
            1 => [1.0 + distances[0], 1.0 + distances[1]],
            _ => [-distances[1], -distances[0]],
        };
        slab.translate(self.cell.map(f64::from))
    }

    /// It is the outline too.
    pub fn collision(&self) -> Aabb {
        let lift = f64::from(self.progress) / 2.0;
        self.slab([-1.0, if lift < 1e-7 { 0.0 } else { lift }])
    }

    /// Only its back holds anything up, unless it is closed.
    pub fn support(&self) -> Aabb {
        self.slab([
            -1.0,
            if self.progress == 0.0 {
                0.0
            } else {
                -15.0 / 16.0
            },
        ])
    }

    /// A closed box opens only if nothing collides with this.
    pub fn room_to_open(&self) -> Aabb {
        self.slab([0.0, 0.5]).inflate(-1e-6)
    }

    /// One tick of opening. Each entity that intersects the box that this returns is moved the way that the shulker
    /// box faces, by the distance that it returns. That box goes twice as far as the lid does.
    pub fn open(&mut self) -> Option<(Aabb, f64)> {
        let old = self.progress;
        self.progress = (old + 0.1).min(1.0);
        let swept = self.slab([old, self.progress].map(f64::from));
        (old < 1.0).then(|| (swept, swept.size()[self.facing.axis() as usize] + 0.01))
    }

    /// One tick of closing, which pushes nothing.
    pub fn close(&mut self) {
        self.progress = (self.progress - 0.1).max(0.0);
    }
}
