//! How a `Controller` takes steps and edges.

use blockshapes::{Aabb, Controller, Shape, ShapeMap, StepRule};
use fastrand::Rng;

use crate::common::{assert_near, shape};

/// A strip of ground along x or z, as the height of each of its slices. The slices are 1/16 wide.
struct Profile {
    heights: Vec<f64>,
    axis: usize,
    origin: [i32; 3],
}

impl Profile {
    fn new(axis: usize, origin: [i32; 3], runs: impl IntoIterator<Item = (usize, f64)>) -> Profile {
        let mut heights = Vec::from_iter(
            runs.into_iter()
                .flat_map(|(slices, height)| vec![height; slices]),
        );
        heights.resize(heights.len().next_multiple_of(16), *heights.last().unwrap());
        Profile {
            heights,
            axis,
            origin,
        }
    }

    fn map(&self) -> ShapeMap {
        let mut map = ShapeMap::new();
        for (column, heights) in (0..).zip(self.heights.chunks(16)) {
            for y in -1..heights
                .iter()
                .fold(0, |top, height| top.max(height.ceil() as i32))
            {
                let slices = (0..)
                    .zip(heights)
                    .filter(|(_, height)| **height > f64::from(y));
                let boxes = Vec::from_iter(slices.map(|(index, height)| {
                    let mut corners = [0.0, 0.0, 0.0, 1.0, (height - f64::from(y)).min(1.0), 1.0];
                    [corners[self.axis], corners[self.axis + 3]] =
                        [index, index + 1].map(|at| f64::from(at) / 16.0);
                    corners
                }));
                let mut cell = self.origin;
                cell[self.axis] += column;
                cell[1] += y;
                map.set(shape(&boxes).at(cell));
            }
        }
        map
    }

    /// The height at which a body rests, if its middle is this far along.
    fn rest(&self, along: f64, width: f64) -> f64 {
        let [first, end] =
            [along - width / 2.0 + 1e-7, along + width / 2.0 - 1e-7].map(|at| 16.0 * at);
        let under = &self.heights[first.floor() as usize..end.ceil() as usize];
        under.iter().fold(0.0, |top, height| height.max(top)) + f64::from(self.origin[1])
    }

    fn standing(&self, along: f64, width: f64) -> Controller {
        let mut feet = self.origin.map(|at| f64::from(at) + 0.5);
        feet[self.axis] += along - 0.5;
        feet[1] = self.rest(along, width);
        let mut body = Controller::new(Aabb::from_feet(feet, width, 1.8));
        body.on_ground = true;
        body
    }

    fn along(&self, body: &Controller) -> f64 {
        body.aabb.feet()[self.axis] - f64::from(self.origin[self.axis])
    }

    fn delta(&self, speed: f64, dy: f64) -> [f64; 3] {
        let mut delta = [0.0, dy, 0.0];
        delta[self.axis] = speed;
        delta
    }
}

#[test]
fn it_takes_any_stairs_within_its_step_at_any_speed() {
    for seed in 0..150 {
        let random = &mut Rng::with_seed(seed);
        let is_f32 = seed % 3 == 2;
        let origin = [[0; 3], [-9, 60, 1020], [65_500, 120, -65_500]][random.usize(..3)];
        let (regular, mut height) = (
            [(1, 1), (8, 8), (1, 9), (16, 4)]
                .get(random.usize(..8))
                .copied(),
            0.0,
        );
        let steps = Vec::from_iter((0..24).map(|_| {
            let (tread, riser) = regular.unwrap_or((random.usize(1..20), random.u32(1..10)));
            height += f64::from(riser) / 16.0;
            (tread, height)
        }));
        let profile = Profile::new(
            2 * random.usize(..2),
            origin,
            [(32, 0.0)].into_iter().chain(steps).chain([(32, height)]),
        );
        let (map, length) = (profile.map(), profile.heights.len() as f64 / 16.0);
        let world = map
            .world()
            .with_step_rule([StepRule::Current, StepRule::Legacy][random.usize(..2)]);
        let width = [0.6, 0.25, 1.0][random.usize(..3)];
        let speed = [0.0625, 0.215, 0.55, 1.0, 3.3, 50.0][random.usize(..6)];
        let mut body = profile.standing(1.0, width);
        for goal in [length - 1.0, 1.0] {
            while (goal - profile.along(&body)).abs() > 0.01 {
                let wanted = profile.delta(
                    (goal - profile.along(&body)).clamp(-speed, speed),
                    [0.0, -0.08, -5.0][random.usize(..3)],
                );
                let advance = body.advance(&world, wanted, &[]).unwrap();
                let context = format!("seed {seed}: {body:?} after {wanted:?}: {advance:?}");
                assert!(
                    body.on_ground && advance.blocked == [false, true, false],
                    "{context}"
                );
                assert!(
                    (advance.delta[profile.axis] - wanted[profile.axis]).abs()
                        < if is_f32 { 0.004 } else { 1e-9 },
                    "{context}"
                );
                assert!(
                    (body.aabb.min[1] - profile.rest(profile.along(&body), width)).abs() < 1e-7,
                    "{context}"
                );
                assert!(
                    is_f32 || (advance.stepped - advance.delta[1]).abs() < 1e-9,
                    "{context}"
                );
                if is_f32 {
                    body.aabb = Aabb::from_center(
                        body.aabb.center().map(|at| f64::from(at as f32)),
                        [width, 1.8, width],
                    );
                }
            }
        }
    }
}

#[test]
fn it_goes_down_a_staircase_with_a_low_roof_in_one_tick() {
    let profile = Profile::new(
        0,
        [0; 3],
        [(16, 4.0)]
            .into_iter()
            .chain((0..9).map(|step| (8, 4.0 - 0.5 * f64::from(step)))),
    );
    let mut map = profile.map();
    for x in 1..5 {
        map.set(Shape::cube().at([x, 8 - x, 0]));
        map.set(Shape::cube().at([x + 1, 8 - x, 0]));
    }
    let mut body = profile.standing(0.5, 0.6);
    for (speed, end) in [(5.0, [5.5, 0.0, 0.5]), (-5.0, [0.5, 4.0, 0.5])] {
        body.advance(&map.world(), [speed, -0.08, 0.0], &[])
            .unwrap();
        assert_near(body.aabb.feet(), end, 1e-9);
    }
}

#[test]
fn it_never_climbs_a_wall_however_that_is_divided() {
    let floor = Profile::new(0, [0; 3], [(160, 0.0)]);
    // Each crate is low enough to step on, and stands a hair behind the one under it.
    let crates = Vec::from_iter((0..12).map(|index| {
        let [x, y] = [4.0 + 0.002 * f64::from(index), 0.25 * f64::from(index)];
        Aabb::new([x, y, 0.0], [9.0, y + 0.25, 1.0])
    }));
    let (map, high) = (
        floor.map(),
        Profile::new(0, [0; 3], [(64, 0.0), (32, 0.625)]).map(),
    );
    for world in [map.world().with_boxes(&crates), high.world()] {
        for speed in [0.001, 0.2, 7.0] {
            let mut body = floor.standing(3.69, 0.6);
            let blocked = (0..50).filter(|_| {
                body.advance(&world, [speed, -0.08, 0.0], &[])
                    .unwrap()
                    .blocked[0]
            });
            assert!(blocked.count() >= 39);
            assert_near(body.aabb.feet(), [3.7, 0.0, 0.5], 1e-9);
        }
    }
}

#[test]
fn a_jump_has_the_same_arc_at_a_step() {
    let stairs = Profile::new(
        0,
        [0; 3],
        [(32, 0.0)]
            .into_iter()
            .chain((1..20).map(|step| (8, 0.5 * f64::from(step)))),
    );
    let map = stairs.map();
    for start in 0..100 {
        let mut body = stairs.standing(1.2 + 0.02 * f64::from(start), 0.6);
        let (feet, mut rise, mut arc) = (body.aabb.min[1], 0.42, 0.0);
        while rise > 0.0 {
            assert!(
                !body
                    .advance(&map.world(), [0.2, rise, 0.0], &[])
                    .unwrap()
                    .blocked[1]
                    && !body.on_ground
            );
            (arc, rise) = (arc + rise, (rise - 0.08) * 0.98);
        }
        assert!(arc > 1.25 && (body.aabb.min[1] - feet - arc).abs() < 1e-9);
    }
}

#[test]
fn it_keeps_to_an_edge_by_its_edge_drop_and_not_by_its_step() {
    for (drop, edge_drop, goes_down) in [
        (1.0, 0.6, false),
        (0.5, 0.6, true),
        (0.5, 0.25, false),
        (1.0, 1.0, true),
    ] {
        for (speed, fall) in [
            (0.03, 0.08),
            (0.3, 0.0),
            (0.3, 0.7),
            (0.7, 40.0),
            (5.0, 1e4),
        ] {
            let ledge = Profile::new(
                2,
                [65_000, 40, 65_000],
                [(32, 3.0), (32, 3.0 - drop), (64, 0.0)],
            );
            let (map, mut body) = (ledge.map(), ledge.standing(1.0, 0.6));
            (body.step_height, body.edge_drop, body.keeps_to_edges) = (1.1, edge_drop, true);
            body.on_ground = fall == 0.0;
            for _ in 0..150 {
                body.advance(&map.world(), [speed / 3.0, -fall, speed], &[])
                    .unwrap();
                assert!(body.on_ground);
                body.aabb =
                    Aabb::from_feet(body.aabb.feet().map(|at| f64::from(at as f32)), 0.6, 1.8);
            }
            let [y, along] = if goes_down {
                [43.0 - drop, 4.275]
            } else {
                [43.0, 2.275]
            };
            assert_near(body.aabb.feet(), [65_001.275, y, 65_000.0 + along], 0.005);
        }
    }
}
