//! From any position to a foothold.

use super::{Foothold, Walker};
use crate::math::{greater, lesser};
use crate::world::BlockSource;
use crate::world::cells::{MARGIN, floor};
use crate::world::depenetration::PIXEL;
use crate::world::query::Query;
use crate::{Aabb, QueryError};

/// How far down the ground is looked for.
const DEEPEST: f64 = 1024.0;

pub(super) fn nearest_foothold<'shapes, F: BlockSource<'shapes>>(
    query: &Query<'_, F>,
    walker: &Walker,
    feet @ [x, y, z]: [f64; 3],
) -> Result<Option<Foothold>, QueryError> {
    // A position that has been rounded to `f32` may be a little in the wall that the body leans on.
    let sole = walker.shaft(feet, y, y + walker.height);
    let ground = settle(query, walker, query.rounding(sole).shrink(sole), y, DEEPEST)?.unwrap_or(y);
    let own = [floor(x), floor(z)];
    let in_column = |column: [i32; 2], depth: f64| {
        let sole = walker.shaft(Foothold::new(column, ground).feet(), ground, ground);
        let height = settle(query, walker, sole, ground, depth)?;
        Ok(height.map(|height| Foothold::new(column, height)))
    };

    let [off_x, off_z] = [x - f64::from(own[0]) - 0.5, z - f64::from(own[1]) - 0.5];
    let toward = |offset: f64| match offset != 0.0 && offset.abs() + walker.radius > 0.5 {
        true => offset.signum() as i32,
        false => 0,
    };
    let [dx, dz] = [toward(off_x), toward(off_z)];
    let mut nearest_first = [[0, 0], [dx, 0], [0, dz], [dx, dz]];
    if off_x.abs() < off_z.abs() {
        nearest_first.swap(1, 2);
    }
    for (index, side @ [dx, dz]) in nearest_first.into_iter().enumerate() {
        if !nearest_first[..index].contains(&side)
            && let Some(found) = in_column([own[0] + dx, own[1] + dz], walker.step + MARGIN)?
        {
            return Ok(Some(found));
        }
    }
    in_column(own, DEEPEST)
}

/// The height at which a body with the footprint of `sole` comes to rest from `start`. It is lifted by up to a step out of
/// what it is in, or else falls by up to `depth`.
fn settle<'shapes, F: BlockSource<'shapes>>(
    query: &Query<'_, F>,
    walker: &Walker,
    sole: Aabb,
    start: f64,
    depth: f64,
) -> Result<Option<f64>, QueryError> {
    let top_between = |bottom: f64, top: f64| {
        let (mut shaft, mut highest) = (sole, f64::NEG_INFINITY);
        [shaft.min[1], shaft.max[1]] = [bottom, top];
        query.for_each_box_in(shaft, |part| highest = greater(part.max[1], highest))?;
        Ok::<_, QueryError>(Some(highest).filter(|&highest| highest > bottom))
    };
    let mut feet = start;
    while let Some(top) = top_between(feet + walker.tolerance, feet + walker.height)? {
        if top - start > greater(walker.step, PIXEL) + MARGIN {
            return Ok(None);
        }
        feet = top;
    }
    // The ground is nearly always close, so the search goes down in growing stages.
    let (mut searched, mut reach) = (-walker.tolerance, 0.5);
    while searched < depth {
        reach = lesser(reach, depth);
        if let Some(top) = top_between(feet - reach, feet - searched)? {
            return Ok(Some(top));
        }
        (searched, reach) = (reach, 4.0 * reach);
    }
    Ok(None)
}
