//! What an `Aabb` can say of itself.

use blockshapes::Aabb;

const NAN: Aabb = Aabb::new([f64::NAN, 0.0, 0.0], [1.0; 3]);
const INVERTED: Aabb = Aabb::new([0.75; 3], [0.25; 3]);

#[test]
fn measures() {
    let aabb = Aabb::from_center([1.0, -2.0, 0.5], [4.0, 1.0, 0.0]);
    assert_eq!(aabb, Aabb::new([-1.0, -2.5, 0.5], [3.0, -1.5, 0.5]));
    assert_eq!(
        (aabb.center(), aabb.size()),
        ([1.0, -2.0, 0.5], [4.0, 1.0, 0.0])
    );
    assert_eq!(INVERTED.size(), [-0.5; 3]);
}

#[test]
fn containment_and_intersection() {
    let cell = Aabb::CELL;
    assert!(cell.contains(cell) && !cell.contains(cell.inflate(1e-9)));
    assert!(cell.contains_point([0.0; 3]) && !cell.contains_point([0.5, 1.0, 0.5]));
    assert_eq!(
        cell.intersection(cell.translate([0.5, -0.25, 0.0])),
        Some(Aabb::new([0.5, 0.0, 0.0], [1.0, 0.75, 1.0]))
    );
    assert_eq!(cell.intersection(cell.translate([1.0, 0.0, 0.0])), None);
    for bad in [NAN, INVERTED] {
        assert!(!cell.contains(bad) && !bad.contains(cell) && !bad.contains_point([0.5; 3]));
        assert_eq!((cell.intersection(bad), bad.cells().count()), (None, 0));
    }
}

#[test]
fn cells() {
    assert!(Aabb::CELL.translate([-1.0; 3]).cells().eq([[-1; 3]]));
    assert!(Aabb::new([-0.5, 2.0, 0.0], [0.5, 2.0, 1.5]).cells().eq([
        [-1, 2, 0],
        [0, 2, 0],
        [-1, 2, 1],
        [0, 2, 1]
    ]));
    assert_eq!(Aabb::CELL.inflate(1e-12).cells().count(), 27);
    assert_eq!(Aabb::CELL.inflate(f64::INFINITY).cells().count(), 0);
    assert_eq!(Aabb::CELL.translate([3e9, 0.0, 0.0]).cells().count(), 0);
}
