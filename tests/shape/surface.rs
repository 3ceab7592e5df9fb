//! Surfaces against the sides of small voxels, found one by one.

use std::collections::{BTreeMap, BTreeSet};

use blockshapes::{Aabb, Direction, Patch, Shape};
use fastrand::Rng;

use crate::common::one_box;
use blockshapes_minecraft::v26_1::{Bamboo, COLLISION};

/// Voxels to a block.
const FINE: i32 = 4;

type Side = ([i32; 3], Direction);

fn beside(cell: [i32; 3], side: Direction) -> [i32; 3] {
    [0, 1, 2].map(|axis| cell[axis] + side.offset()[axis])
}

fn voxels(aabb: Aabb) -> Vec<[i32; 3]> {
    let along = |axis: usize| {
        (aabb.min[axis] * f64::from(FINE)) as i32..(aabb.max[axis] * f64::from(FINE)) as i32
    };
    along(0)
        .flat_map(|x| along(1).flat_map(move |y| along(2).map(move |z| [x, y, z])))
        .collect()
}

fn exposed(solid: &BTreeSet<[i32; 3]>) -> BTreeSet<Side> {
    let sides = solid
        .iter()
        .flat_map(|&voxel| Direction::ALL.map(|side| (voxel, side)));
    sides
        .filter(|&(voxel, side)| !solid.contains(&beside(voxel, side)))
        .collect()
}

fn sides(patch: Patch) -> impl Iterator<Item = Side> {
    let inward = patch
        .facing
        .offset()
        .map(|part| -f64::from(part) / f64::from(FINE));
    voxels(patch.bounds.expand_towards(inward))
        .into_iter()
        .map(move |voxel| (voxel, patch.facing))
}

fn random_shape(overhang: i32, random: &mut Rng) -> Shape {
    let part = |random: &mut Rng| {
        let min = [0; 3].map(|_| random.i32(-overhang..FINE) * random.i32(0..2));
        let max = min.map(|at| [FINE, random.i32(at + 1..=FINE + overhang)][random.usize(..2)]);
        let [min, max] = [min, max].map(|corner| corner.map(|at| f64::from(at) / f64::from(FINE)));
        Aabb::new(min, max)
    };
    Shape::from_boxes((0..random.usize(..5)).map(|_| part(random))).unwrap()
}

#[test]
fn patches_cover_each_exposed_side_once_and_are_merged() {
    let random = &mut Rng::with_seed(1);
    for round in 0..100 {
        let shape = random_shape(round % 2 * 3, random);
        let mut drawn: Vec<Side> = shape.surface().flat_map(sides).collect();
        drawn.sort();
        assert!(
            drawn
                .iter()
                .eq(&exposed(&shape.boxes().flat_map(voxels).collect())),
            "{shape:?}"
        );
        for patch in shape.surface() {
            let is_on_wall = |(voxel, side): Side| {
                let is_within = |voxel: [i32; 3]| voxel.iter().all(|at| (0..FINE).contains(at));
                is_within(voxel) && !is_within(beside(voxel, side))
            };
            assert!(
                sides(patch).all(|side| patch.cull == is_on_wall(side).then_some(patch.facing))
            );
            for other in shape
                .surface()
                .filter(|&other| round % 2 == 0 && other != patch && other.facing == patch.facing)
            {
                let both = Patch {
                    bounds: patch.bounds.union(other.bounds),
                    ..patch
                };
                let is_flat = both.bounds.size()[patch.facing.axis() as usize] == 0.0;
                assert!(
                    !is_flat || sides(both).count() > sides(patch).count() + sides(other).count()
                );
            }
        }
    }
}

#[test]
fn a_culled_chunk_has_the_surface_of_its_solid() {
    let random = &mut Rng::with_seed(2);
    for round in 0..12 {
        let overhangs = round % 3 == 2;
        let mut any_shape = || match round % 3 {
            0 => [Shape::cube(), Shape::empty()][random.usize(..2)].clone(),
            _ => random_shape(2 * i32::from(overhangs), random),
        };
        let cells = (0..27).map(|at| [at % 3 - 1, at / 3 % 3 - 1, at / 9 - 1]);
        let chunk: BTreeMap<_, _> = cells.map(|cell| (cell, any_shape())).collect();
        let solid: BTreeSet<_> = chunk
            .iter()
            .flat_map(|(&cell, shape)| shape.at(cell).boxes())
            .flat_map(voxels)
            .collect();
        let brute = exposed(&solid);
        let mut drawn = BTreeSet::new();
        for (&cell, shape) in &chunk {
            let is_hidden = |side| {
                chunk
                    .get(&beside(cell, side))
                    .is_some_and(|other| shape.hidden_by(other, side))
            };
            drawn.extend(
                shape
                    .at(cell)
                    .surface()
                    .filter(|patch| !patch.cull.is_some_and(is_hidden))
                    .flat_map(sides),
            );
        }
        assert!(drawn.is_superset(&brute), "a hole");
        if !overhangs {
            // A wall of a cell is kept whole if any of it shows, as stone's is beside a slab.
            let wall = |&(voxel, side): &Side| {
                let cell = |voxel: [i32; 3]| voxel.map(|at| at.div_euclid(FINE));
                (cell(voxel) != cell(beside(voxel, side))).then_some((cell(voxel), side))
            };
            let showing: BTreeSet<_> = brute.iter().filter_map(wall).collect();
            assert!(
                drawn
                    .difference(&brute)
                    .all(|side| wall(side).is_some_and(|wall| showing.contains(&wall)))
            );
            assert!(round % 3 == 1 || drawn == brute);
        }
    }
}

#[test]
fn what_overhangs_or_is_jittered_is_never_culled() {
    let tall = one_box([0.0, 0.0, 0.0, 16.0, 24.0, 16.0]);
    assert!(tall.hidden_by(Shape::cube(), Direction::East));
    let kept = tall
        .surface()
        .filter(|patch| patch.facing == Direction::East && patch.cull.is_none());
    assert!(
        kept.map(|patch| patch.bounds)
            .eq([Aabb::new([1.0, 1.0, 0.0], [1.0, 1.5, 1.0])])
    );
    let bamboo = COLLISION.at(Bamboo::STATES.start, [0; 3]);
    assert!(bamboo.shape().surface().any(|patch| patch.cull.is_some()));
    assert!(bamboo.surface().all(|patch| patch.cull.is_none()));
}
