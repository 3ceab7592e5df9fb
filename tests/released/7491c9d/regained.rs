//! More programs that worked on the release 7491c9d, and that 40ff4ff broke.

use blockshapes::{Aabb, Section, SectionMask};
use blockshapes_minecraft::v26_1::{Air, COLLISION, CaveAir, Dirt, OUTLINE, OakSlab, Stone};

/// It keeps no state for air or for cubes, since it is never asked about those.
struct Sparse(SectionMask);

impl Section for Sparse {
    fn state(&self, local: [u8; 3]) -> u32 {
        assert_eq!(local, [1, 8, 1], "only the slab has a state");
        OakSlab::default().state()
    }

    fn mask(&self) -> &SectionMask {
        &self.0
    }
}

#[test]
fn a_uniform_mask_is_shared_by_two_tables_that_agree_on_it() {
    let sky = Sparse(SectionMask::uniform(&COLLISION, Air.state()));
    let rock = Sparse(SectionMask::uniform(&COLLISION, Stone.state()));
    let mut land = Sparse(SectionMask::new(&OUTLINE, |[_, y, _]| match y {
        ..4 => Stone.state(),
        4..8 => Dirt.state(),
        8..10 => CaveAir.state(),
        _ => Air.state(),
    }));
    land.0.set(&OUTLINE, [1, 8, 1], OakSlab::default().state());
    let world = OUTLINE.sections(|[x, y, _]| match (x, y) {
        (0, 0) => Some(&land),
        (_, ..0) => Some(&rock),
        _ => Some(&sky),
    });
    let top = |x: f64| {
        world
            .raycast([x, 40.0, 1.5], [x, -9.0, 1.5])
            .unwrap()
            .unwrap()
            .point[1]
    };
    assert_eq!([top(1.5), top(5.5), top(20.5)], [8.5, 8.0, 0.0]);
    assert_eq!(
        world.overlaps(Aabb::from_feet([5.5, 30.0, 1.5], 0.6, 1.8)),
        Ok(false)
    );
}

/// With a glob of the package's root as well as of the version, the name must be imported by itself.
#[test]
fn a_mover_is_named_among_two_globs() {
    use blockshapes_minecraft::v26_1::Mover;
    #[allow(unused_imports)]
    use blockshapes_minecraft::{v26_1::*, *};

    let mover: Mover = Mover::new(1.0);
    assert!(
        mover
            .shape_at(Stone.state(), [0; 3])
            .is_some_and(|block| block.shape().is_cube())
    );
}

#[test]
fn a_diagonal_ray_goes_300_000_on_each_axis() {
    let world = COLLISION.world(|[x, _, _]| {
        if x >= 299_990 {
            Stone.state()
        } else {
            Air.state()
        }
    });
    let hit = world
        .raycast([0.1, 0.4, 0.7], [300_000.0; 3])
        .unwrap()
        .unwrap();
    assert_eq!(hit.point[0], 299_990.0);
}

/// Upgrading gives the limits, which these are within.
#[test]
fn wide_boxes_step_and_sneak() {
    let world = COLLISION.world(|[x, y, _]| match (x, y) {
        (0.., 0) => OakSlab::default().state(),
        (.., -1) => Stone.state(),
        _ => Air.state(),
    });
    let step = |side: f64| {
        world
            .walk(
                Aabb::new([-side, 0.0, 0.0], [0.0, side, side]),
                [0.3, -0.1, 0.0],
                0.6,
                true,
            )
            .map(|moved| moved.delta)
    };
    assert_eq!(step(85.0), Ok([0.3, 0.5, 0.0]));

    let ledge = COLLISION.world(|[x, y, z]| {
        if x < 0 && z < 0 && y == -1 {
            Stone.state()
        } else {
            Air.state()
        }
    });
    let over_the_corner = Aabb::new([-0.12, 0.0, -0.12], [300.0, 2.0, 300.0]);
    let [dx, _, dz] = ledge.sneak(over_the_corner, [0.3, -0.1, 0.3], 0.6).unwrap();
    assert!((dx - 0.1).abs() < 1e-9 && dx == dz);
}
