//! Each piece of the macro's syntax, and the state ids that it gives.

use std::collections::HashSet;

use blockshapes::{Aabb, Shape, Table};

fn pixels(boxes: &[[u8; 6]]) -> Shape {
    let boxes = boxes.iter().map(|corners| {
        let [x0, y0, z0, x1, y1, z1] = corners.map(f64::from);
        Aabb::pixels(x0, y0, z0, x1, y1, z1)
    });
    Shape::from_boxes(boxes).unwrap()
}

blockshapes::shapes! {
    /// Outer docs.
    #[allow(dead_code)]
    #[cfg(test)]
    #[doc = concat!("More ", "docs.")]
    pub(crate) mod game {
        //! Inner docs.
        #![allow(unused)]
        #![reach = 2]

        block Air = empty;
        layers collision, outline, support;

        /// An enum.
        enum Facing { /** A variant. */ North, South, West, East, }
        enum Half { Top, Bottom }
        enum Kind { Top, Bottom, Double }

        /// A constant.
        #[doc(alias = "pole")]
        const POST = box(6, 0, 6, 10, 24, 10);
        const HEIGHT = max(1, 2, 3) + min(4, 5) * 2 - 6 / 2;
        const IS_TALL = HEIGHT >= 8 && !(HEIGHT > 8) && (HEIGHT < 0 || HEIGHT <= 8) && HEIGHT != 1;
        const WAY = East;
        const PART = box(1, 2, 3, 4, 6, 9,);

        /// A helper.
        fn plate(height) = box(0, 0, 0, 16, height, 16);
        fn nothing() = empty;

        /// Two blocks alike.
        block Stone, Dirt = cube;
        block Slab { /** A property. */ type: Kind, wet: bool, } = match type {
            Top => plate(8).mirror_y(),
            Kind::Bottom => { plate(8) }
            _ => cube,
        };
        block Snow { layers: 1..=8 } = if layers > 1 { plate(2 * layers - 2) }, outline = plate(2 * layers),;
        block Lever { facing: Facing, delay: 2..5, r#on: bool } = PART.facing(facing), support = nothing();
        block OakSlab like Slab;
        #[jitter(horizontal = 4, vertical = 3.2, layers = [collision])]
        block Grass = POST;
        #[jitter(horizontal = 2)]
        block Moss like Grass;
        block Crop { age: 0..=7, half: Half } = match (age, half) {
            (0, _) => plate(1),
            (1 | 2, Top) => plate(2),
            (..3, Bottom) => plate(3),
            (3..5, _) => plate(4),
            (5..=6, _) => plate(5),
            (7.., (Top | Bottom)) => plate(6),
        };
        block Gate { open: bool } = match open { true => empty, false => plate(HEIGHT) };

        const UNION = plate(4) | plate(8);
        const INTERSECTION = plate(4) & plate(8);
        const DIFFERENCE = plate(8) - plate(4);
        const XOR = plate(8) ^ plate(4);
        const CHOSEN = {
            let _ = 1;
            let low = -(-2.0f32) + 0x0 + 0e0;
            if cube == empty { empty } else if IS_TALL == true && WAY == Facing::East && cube != POST { plate(low) } else { cube }
        };
        const ROTATED_X = PART.rotate_x(90);
        const ROTATED_Y = PART.rotate_y(-270);
        const ROTATED_Z = PART.rotate_z(450);
        const MIRRORED = PART.mirror_x().mirror_y().mirror_z();
        const MOVED = PART.translate(1, -2, 0.5 * 2);
        const UPWARD = PART.facing(Up);
        const DOWNWARD = PART.facing(Down);
        const FAR = cube.translate(32, 0, 0);
    }
}

blockshapes::shapes! { pub mod in_blocks { #![unit = 1] const SLAB = box(0, 0, 0, 1, 0.5, 1); } }
blockshapes::shapes! { pub(super) mod vacant {} }
blockshapes::shapes! { pub(in crate::syntax) mod scoped { block Stone = cube; } }

#[test]
fn state_ids() {
    use game::*;
    let blocks: Vec<_> = COLLISION.blocks().collect();
    let expected = [
        ("air", 0..1),
        ("stone", 1..2),
        ("dirt", 2..3),
        ("slab", 3..9),
        ("snow", 9..17),
        ("lever", 17..41),
        ("oak_slab", 41..47),
        ("grass", 47..48),
        ("moss", 48..49),
        ("crop", 49..65),
        ("gate", 65..67),
    ];
    assert_eq!(blocks, expected);
    let slab = |r#type, wet| Slab { r#type, wet }.state();
    assert_eq!(slab(Kind::Top, true), 3);
    assert_eq!(slab(Kind::Top, false), 4);
    assert_eq!(slab(Kind::Double, true), 7);
    assert_eq!(Snow { layers: 3 }.state(), 11);
    let lever = Lever {
        facing: Facing::West,
        delay: 3_u8,
        on: false,
    };
    assert_eq!(lever.state(), 32);
    assert_eq!(Lever::from_state(32), Some(lever));
    assert_eq!(Lever::from_state(41), None);
    assert_eq!((Air.state(), Dirt::STATES), (0, 2..3));
    assert_eq!(Facing::West as u8, 2);
}

#[test]
fn generated_items() {
    use game::*;
    const STATE: u32 = Snow { layers: 2 }.state();
    const BACK: Option<Snow> = Snow::from_state(STATE);
    const SHAPE: &Shape = Snow { layers: 2 }.shape();
    const BOUNDS: Aabb = REACH;
    static TABLES: [&Table; 3] = [&COLLISION, &OUTLINE, &SUPPORT];

    assert_eq!(format!("{BACK:?}"), "Some(Snow { layers: 2 })");
    assert_eq!(SHAPE, &pixels(&[[0, 0, 0, 16, 2, 16]]));
    let volumes = TABLES.map(|table| table.shape(STATE).volume());
    assert_eq!(volumes, [0.125, 0.25, 0.125]);
    assert_eq!(BOUNDS.max, [3.0, 1.5, 1.0]);
    assert_eq!(HashSet::from([(Stone, Half::Top); 2]).len(), 1);
    assert!(vacant::COLLISION.is_empty() && scoped::Stone.shape().is_cube());
    assert_eq!(in_blocks::SLAB, UNION);
}

#[test]
fn expressions() {
    use game::*;
    for (shape, corners) in [
        (UNION, [0, 0, 0, 16, 8, 16]),
        (INTERSECTION, [0, 0, 0, 16, 4, 16]),
        (DIFFERENCE, [0, 4, 0, 16, 8, 16]),
        (XOR, [0, 4, 0, 16, 8, 16]),
        (CHOSEN, [0, 0, 0, 16, 2, 16]),
        (ROTATED_X, [1, 3, 10, 4, 9, 14]),
        (ROTATED_Y, [7, 2, 1, 13, 6, 4]),
        (ROTATED_Z, [2, 12, 3, 6, 15, 9]),
        (MIRRORED, [12, 10, 7, 15, 14, 13]),
        (MOVED, [2, 0, 4, 5, 4, 10]),
        (UPWARD, [1, 7, 2, 4, 13, 6]),
        (DOWNWARD, [1, 3, 10, 4, 9, 14]),
        (FAR, [32, 0, 0, 48, 16, 16]),
        (Gate { open: false }.shape(), [0, 0, 0, 16, 8, 16]),
    ] {
        assert_eq!(shape, &pixels(&[corners]));
    }
    let heights = Crop::STATES.map(|state| COLLISION.shape(state).volume() as f32 * 16.0);
    let expected = [1, 1, 2, 3, 2, 3, 4, 4, 4, 4, 5, 5, 5, 5, 6, 6_u8];
    assert!(heights.eq(expected.map(f32::from)));
}

#[test]
fn jitter() {
    use game::*;
    let shift = |table: &Table, state| table.at(state, [0, 0, 0]).origin();
    let down = -f64::from(0.2_f32);
    assert_eq!(shift(&COLLISION, Grass.state()), [-0.25, down, -0.25]);
    assert_eq!(shift(&OUTLINE, Grass.state()), [0.0; 3]);
    assert_eq!(shift(&OUTLINE, Moss.state()), [-0.125, 0.0, -0.125]);
}

macro_rules! plates {
    ($vis:vis mod $module:ident: $($name:ident = $height:expr),*) => {
        blockshapes::shapes! { $vis mod $module { $(block $name = box(0, 0, 0, 16, $height * 2, 16);)* } }
    };
}

plates!(pub(crate) mod plates: Carpet = 0.5, Slab = 1 + 3);

#[test]
fn from_another_macro() {
    assert_eq!(plates::Carpet.shape().volume(), 0.0625);
    assert_eq!(plates::Slab.shape().volume(), 0.5);
}
