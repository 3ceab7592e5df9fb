//! A box that moves along a straight line.
//!
//! The box hits where, shrunk by the tolerance, it first intersects the solid. Until then the shrunk box is free, so the
//! face that it comes in by is exposed.

use core::array::from_fn;

use super::path::Path;
use crate::math::{add, greater, keep_least, lesser, squared_distance};
use crate::query::Fault;
use crate::ray::Ray;
use crate::rounding::Rounding;
use crate::world::cells::{MARGIN, floor};
use crate::world::checks::check_box;
use crate::world::neighbourhood::Nearby;
use crate::world::query::Query;
use crate::world::{BlockSource, World};
use crate::{Aabb, Axis, Direction, Hit, QueryError};

/// If a box closes in on a face by less than one part in this many of its move, it counts as touching that face
/// all along.
const SHALLOWEST: f64 = 1e4;

impl<'shapes, F: BlockSource<'shapes>> World<'_, F> {
    /// The first block or obstacle that `aabb` hits as it moves by `delta` along a straight line, as
    /// a thrown thing or a camera does. [`World::slide`] goes one axis at a time instead.
    ///
    /// The hit's `point` is the centre of the box when it touches, and `face` is the side that it
    /// runs into. For an obstacle, [`Hit::obstacle`] says which, and `cell` is that of its point nearest to
    /// the centre.
    ///
    /// - It hits only what it would [overlap](World::overlaps) on the way. So it glides along a
    ///   floor, and a move that ends touching a wall misses.
    /// - A box that overlaps at the start hits at `t = 0`, flagged [`inside`](Hit::inside).
    /// - At an edge, x comes before y, and y before z.
    /// - A box may be flat or a point. It still cannot slip between two blocks.
    ///
    /// ```
    /// # use blockshapes::{Aabb, Direction, Shape, World};
    /// let flat = World::new(Aabb::CELL, |cell| {
    ///     if cell[1] < 0 { Shape::cube() } else { Shape::empty() }.at(cell)
    /// });
    /// let snowball = Aabb::from_center([0.5, 2.125, 0.5], [0.25; 3]);
    /// let hit = flat.cast(snowball, [8.0, -4.0, 0.0])?.unwrap();
    /// assert_eq!((hit.t, hit.point, hit.face), (0.5, [4.5, 0.125, 0.5], Direction::Up));
    /// # Ok::<(), blockshapes::QueryError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the box is inverted, or a number is not finite. If the move starts or ends beyond 2^28. If
    /// the box passes near more than 2^22 cells before it hits. If it hits an unknown state.
    #[doc(alias = "shapecast", alias = "cast_shape", alias = "swept")]
    pub fn cast(&self, aabb: Aabb, delta: impl Into<[f64; 3]>) -> Result<Option<Hit>, QueryError> {
        let delta = delta.into();
        self.settings.check(aabb)?;
        check_box(aabb.translate(delta))?;
        let query = self.move_query();
        let hit = query.cast(&aabb, &delta)?;
        if hit.is_some_and(|hit| hit.inside) && query.rounding(aabb) != Rounding::Never {
            return Nearby::new(query).cast_after_depenetration(aabb, delta, hit);
        }
        Ok(hit)
    }
}

impl<'shapes, F: BlockSource<'shapes>> Nearby<'_, F> {
    /// Casts again, if rounding may be why the box has started inside.
    #[inline(never)]
    fn cast_after_depenetration(
        &self,
        aabb: Aabb,
        delta: [f64; 3],
        inside: Option<Hit>,
    ) -> Result<Option<Hit>, QueryError> {
        let freed = self.depenetrate(aabb, 0.0)?;
        if freed.aabb == aabb {
            return Ok(inside);
        }
        let again = self.query.cast(&freed.aabb, &delta)?;
        Ok(if again.is_some_and(|hit| hit.inside) {
            inside
        } else {
            again
        })
    }
}

impl<'shapes, F: BlockSource<'shapes>> Query<'_, F> {
    fn cast(&self, &aabb: &Aabb, &delta: &[f64; 3]) -> Result<Option<Hit>, QueryError> {
        let mut cast = Cast::new(aabb, delta, self.settings().tolerance);
        if self.has_obstacles() {
            let path = aabb.expand_towards(delta).inflate(MARGIN);
            self.for_each_obstacle(path, |index, obstacle| {
                cast.consider(obstacle, Owner::Obstacle, Some(index as u32))
            })?;
        }
        let mut start = 0.0;
        loop {
            let (end, region) = cast.shrunk_path().segment_from(start);
            self.for_each_cube_and_other(
                &self.around(region),
                &mut cast,
                #[inline(always)]
                |cast, cell| cast.consider(Aabb::of_cell(cell), Owner::Block(cell), None),
                |cast, block| {
                    let cell = block.cell();
                    let owner = block
                        .fault()
                        .map_or(Owner::Block(cell), |fault| Owner::Faulty(cell, fault));
                    self.budget
                        .for_each_box_near(block, region, |part| cast.consider(part, owner, None));
                },
            )?;
            if end == 1.0 || cast.first.is_some_and(|impact| impact.time <= end) {
                return cast.outcome();
            }
            start = end;
        }
    }
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Owner {
    Block([i32; 3]),
    Obstacle,
    Faulty([i32; 3], Fault),
}

/// The moment at which the shrunk box starts to intersect a box. The least of these is the hit, so the order of the
/// fields matters.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Impact {
    /// Negative infinity if the shrunk box intersects the box from the start.
    time: f64,
    /// How many planes of the box the shrunk box crosses at that moment. Fewer wins, since an edge may be buried
    /// where a face cannot be.
    planes: u8,
    axis: Axis,
    /// From the centre of the moving box to the nearest point of this one, squared.
    distance: f64,
    owner: Owner,
    nearest: [f64; 3],
    plane: f64,
    obstacle: Option<u32>,
}

struct Cast {
    aabb: Aabb,
    shrunk: Aabb,
    /// The path of the box's centre.
    path: Ray,
    tolerance: f64,
    first: Option<Impact>,
}

impl Cast {
    #[inline]
    fn new(aabb: Aabb, delta: [f64; 3], tolerance: f64) -> Cast {
        let from = aabb.center();
        let mut shrunk = aabb.inflate(-tolerance);
        // On an axis where shrinking leaves nothing of the box, the thinnest slice just ahead of its centre stands in.
        for axis in 0..3 {
            if shrunk.min[axis] >= shrunk.max[axis] {
                [shrunk.min[axis], shrunk.max[axis]] = match delta[axis] < 0.0 {
                    true => [from[axis].next_down(), from[axis]],
                    false => [from[axis], from[axis].next_up()],
                };
            }
        }
        let path = Ray {
            from,
            to: add(from, delta),
            delta,
        };
        Cast {
            aabb,
            shrunk,
            path,
            tolerance,
            first: None,
        }
    }

    #[inline]
    fn shrunk_path(&self) -> Path {
        Path {
            shrunk: self.shrunk,
            delta: self.path.delta,
        }
    }

    #[inline(always)]
    fn consider(&mut self, part: Aabb, owner: Owner, obstacle: Option<u32>) {
        let Some(entries) = self.shrunk_path().entries(part) else {
            return;
        };
        let time = entries.into_iter().fold(f64::NEG_INFINITY, greater);
        let is_inside = part.intersects_box(self.shrunk);
        if !is_inside && self.first.as_ref().is_some_and(|first| first.time < time) {
            return;
        }
        let is_last = |axis: usize| u8::from((entries[axis] == time) & !is_inside);
        let [x, y, z] = [is_last(0), is_last(1), is_last(2)];
        let axis = usize::from((x == 0) & (y | z == 1)) << (1 - y);
        let centre = self.path.point_at(greater(time, 0.0));
        let nearest = from_fn(|side| lesser(part.max[side], greater(part.min[side], centre[side])));
        let impact = Impact {
            time: if is_inside { f64::NEG_INFINITY } else { time },
            planes: x + y + z,
            axis: Axis::ALL[axis],
            distance: squared_distance(centre, nearest),
            owner,
            nearest,
            plane: self.path.near_plane(part, axis),
            obstacle,
        };
        keep_least(&mut self.first, impact);
    }

    #[inline]
    fn outcome(&self) -> Result<Option<Hit>, QueryError> {
        let Some(impact) = self.first else {
            return Ok(None);
        };
        let cell = match impact.owner {
            Owner::Block(cell) => cell,
            Owner::Obstacle => impact.nearest.map(floor),
            Owner::Faulty(cell, fault) => return Err(fault.error(cell)),
        };
        if impact.time == f64::NEG_INFINITY {
            return Ok(Some(Hit {
                obstacle: impact.obstacle,
                ..self.path.hit_from_inside(cell)
            }));
        }
        // The box itself touches a little before the shrunk box does.
        let axis = impact.axis as usize;
        let speed = self.path.delta[axis];
        let front = if speed < 0.0 {
            self.aabb.min
        } else {
            self.aabb.max
        };
        let touch = (impact.plane - front[axis]) / speed;
        let length = self.path.delta[self.path.main_axis() as usize].abs();
        let earliest = impact.time - SHALLOWEST * self.tolerance / length;
        let t = greater(lesser(greater(touch, earliest), impact.time), 0.0);
        Ok(Some(Hit {
            point: self.path.point_at(t),
            face: Direction::along(impact.axis, speed < 0.0),
            t,
            inside: false,
            cell,
            obstacle: impact.obstacle,
        }))
    }
}
