//! The cells that a box meets, two coordinates at a time. Without SSE4.1, `f64::floor` is a call.

use bytemuck::cast;
use wide::{CmpGt, f64x2, i64x2};

use crate::Aabb;

/// A sum with this has the nearest integer in its low bits, which is cheaper than a cast.
pub(crate) const ROUNDER: f64 = (3_u64 << 51) as f64;

/// The floors of `min` and the ceilings of `max`, all of which must fit an `i32`.
#[inline(always)]
pub(crate) fn cell_bounds(Aabb { min, max }: Aabb) -> [[i32; 3]; 2] {
    let floors = |pair: [f64; 2]| {
        let pair = f64x2::new(pair);
        let rounder = f64x2::new([ROUNDER; 2]);
        let nearest = pair + rounder;
        let is_above: i64x2 = cast((nearest - rounder).cmp_gt(pair));
        let [a, b] = (cast::<f64x2, i64x2>(nearest) + is_above).to_array();
        [a as i32, b as i32]
    };
    let [x0, y0] = floors([min[0], min[1]]);
    let [z0, x1] = floors([min[2], -max[0]]);
    let [y1, z1] = floors([-max[1], -max[2]]);
    [[x0, y0, z0], [-x1, -y1, -z1]]
}
