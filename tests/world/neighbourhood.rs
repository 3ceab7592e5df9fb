//! Random edits and random queries, by which two worlds are compared.
//!
//! `SECTION_WORLDS=3000 cargo test --release --test world` compares many more.

use blockshapes::{Aabb, BlockSource, Placed, QueryError, World};
use blockshapes_minecraft::v26_1::{self, COLLISION};
use fastrand::Rng;

use crate::level::{AIR, Level};

pub const STONE: u32 = v26_1::Stone.state();
pub const UNKNOWN: u32 = u32::MAX - 1;

/// Around a corner that eight sections share.
pub struct Neighbourhood {
    pub corner: [i32; 3],
    pub radius: i32,
    pub random: Rng,
}

impl Neighbourhood {
    pub fn all(count: u64) -> impl Iterator<Item = Neighbourhood> {
        let count = std::env::var("SECTION_WORLDS").map_or(count, |count| count.parse().unwrap());
        (0..count).map(|seed| Neighbourhood {
            corner: [[0; 3], [-32, 64, 16], [29_999_984, -48, -29_999_984]][seed as usize % 3],
            radius: [3, 5, 3, 20][seed as usize % 4],
            random: Rng::with_seed(seed),
        })
    }

    /// Mostly air and stone, so that both the masks and the lookups get their turn.
    pub fn edit(&mut self, level: &mut Level, edits: u32) {
        let random = &mut self.random;
        let others = [0, 10, 50][random.usize(..3)];
        let has_unknowns = random.u8(..4) == 0;
        for _ in 0..edits {
            let cell = self
                .corner
                .map(|at| at + random.i32(-self.radius..self.radius));
            let state = match random.u8(..100) {
                0 if has_unknowns => UNKNOWN,
                1 if others > 0 => v26_1::Bamboo::STATES.start,
                2..5 if others > 0 => random.u32(v26_1::PistonHead::STATES),
                roll if roll < others => random.u32(..COLLISION.len() as u32),
                ..70 => STONE,
                _ => AIR,
            };
            level.set(cell, state);
        }
    }

    pub fn vector(&mut self, size: f64) -> [f64; 3] {
        let grid = [1.0, 2.0, 10.0, 16.0, 1e12, 1e12][self.random.usize(..6)];
        [0; 3].map(|_| match self.random.u8(..6) {
            0 => 0.0,
            _ => ((2.0 * self.random.f64() - 1.0) * size * grid).round() / grid,
        })
    }

    pub fn point(&mut self, spread: f64) -> [f64; 3] {
        let offset = self.vector(spread * f64::from(self.radius));
        [0, 1, 2].map(|axis| f64::from(self.corner[axis]) + offset[axis])
    }

    /// Asks both worlds the same, and returns how many rays hit.
    #[track_caller]
    pub fn compare<'a>(
        &mut self,
        a: &World<'_, impl BlockSource<'a>>,
        b: &World<'_, impl BlockSource<'a>>,
    ) -> u32 {
        let mut hits = 0;
        for _ in 0..25 {
            let (width, height) = [
                (0.6, 1.8),
                (0.6, 2.9),
                (0.25, 0.25),
                (0.0, 0.0),
                (4.0, 3.0),
                (8.0, 8.0),
            ][self.random.usize(..6)];
            let aabb = Aabb::from_feet(self.point(1.0), width, height);
            let speed = [0.3, 0.3, 1.0, 4.0, 20.0][self.random.usize(..5)];
            let delta = self.vector(speed);
            assert_eq!(a.overlaps(aabb), b.overlaps(aabb), "{aabb:?}");
            assert_eq!(
                a.slide(aabb, delta),
                b.slide(aabb, delta),
                "{aabb:?} {delta:?}"
            );
            assert_eq!(
                a.walk(aabb, delta, 1.1, true),
                b.walk(aabb, delta, 1.1, true),
                "{aabb:?} {delta:?}"
            );
            let blocks = |block: Result<Placed, QueryError>| {
                block.map(|block| (block.cell(), block.bounds()))
            };
            assert!(
                a.collisions(aabb)
                    .map(blocks)
                    .eq(b.collisions(aabb).map(blocks)),
                "{aabb:?}"
            );
            assert_eq!(
                a.cast(aabb, delta),
                b.cast(aabb, delta),
                "{aabb:?} {delta:?}"
            );
            let short = delta.map(|part| part.clamp(-4.0, 4.0));
            assert!(
                a.collisions_along(aabb, short)
                    .map(blocks)
                    .eq(b.collisions_along(aabb, short).map(blocks)),
                "{aabb:?} {short:?}"
            );
            assert_eq!(a.push_out(aabb, 1.5), b.push_out(aabb, 1.5), "{aabb:?}");
            if width < 1.0 {
                let blast = self.point(1.0);
                assert_eq!(
                    a.exposure(aabb, blast),
                    b.exposure(aabb, blast),
                    "{aabb:?} {blast:?}"
                );
            }
            assert_eq!(a.supporting(aabb), b.supporting(aabb), "{aabb:?}");
            let level = [delta[0], 0.0, delta[2]].map(|part| part.clamp(-1.0, 1.0));
            assert_eq!(
                a.sneak(aabb, level, 0.6),
                b.sneak(aabb, level, 0.6),
                "{aabb:?}"
            );
            for spread in [1.0, 4.0, 16.0] {
                let from = self.point(spread);
                let through = self.point(1.0);
                let to = [0, 1, 2].map(|axis| 2.0 * through[axis] - from[axis]);
                let hit = a.raycast(from, to);
                assert_eq!(hit, b.raycast(from, to), "{from:?} to {to:?}");
                assert_eq!(
                    a.raycast_crossed(from, to),
                    b.raycast_crossed(from, to),
                    "{from:?} to {to:?}"
                );
                hits += u32::from(matches!(hit, Ok(Some(_))));
            }
        }
        hits
    }
}
