//! What needs no data from outside. `minecraft-versions` compares every state.

use std::hash::Hasher;

use blockshapes_minecraft::Mover;
use blockshapes_minecraft::blockshapes::{Aabb, Section, SectionMask, Table, World};
use blockshapes_minecraft::v26_1::*;

const TABLES: [&Table; 5] = [&COLLISION, &OUTLINE, &SUPPORT, &INTERACTION, &LIGHT];

/// State ids are stored, and these must never change.
#[test]
fn the_ids_are_frozen() {
    let mut hasher = fnv::FnvHasher::default();
    for state in 0..COLLISION.len() as u32 {
        hasher.write(COLLISION.describe(state).unwrap().to_string().as_bytes());
    }
    let hash = hasher.finish();
    assert_eq!(
        (COLLISION.len(), COLLISION.blocks().count(), hash),
        (29_873, 1168, 0x720c_f437_eb70_b723)
    );
}

/// `OakStairs { facing: North }` says what `oak_stairs[facing=north]` does.
#[test]
fn every_struct_agrees_with_the_table() {
    let letters = |text: String| {
        text.to_lowercase()
            .replace(|letter: char| !letter.is_alphanumeric(), "")
    };
    let mut all = std::collections::HashSet::new();
    for state in 0..COLLISION.len() as u32 {
        let block = Block::from_state(state).unwrap();
        assert_eq!(
            (block.state(), block.shape()),
            (state, COLLISION.shape(state))
        );
        assert_eq!(
            letters(format!("{block:?}")),
            letters(COLLISION.describe(state).unwrap().to_string())
        );
        assert!(all.insert(block) && all.contains(&block));
        assert_ne!(Some(block), Block::from_state(state + 1));
    }
    assert_eq!(Block::from_state(29_873), None);
    let stairs = BrickStairs::STATES;
    assert_eq!(
        [stairs.start - 1, stairs.end, 0].map(BrickStairs::from_state),
        [None; 3]
    );
    assert_eq!(
        COLLISION.default_state("tuff_wall"),
        Some(TuffWall::default().state())
    );
}

#[test]
fn jitter_is_by_layer() {
    let shifted = |name: &str| {
        let state = COLLISION.default_state(name).unwrap();
        TABLES.map(|table| table.at(state, [1, 0, 0]).origin()[0] - 1.0)
    };
    let shift = 0.116_666_674_613_952_64;
    assert_eq!(shifted("bamboo"), [shift, shift, shift, 0.0, 0.0]);
    assert_eq!(shifted("poppy"), [0.0, shift, 0.0, 0.0, 0.0]);
    assert_eq!(shifted("short_grass"), [0.0; 5]);
}

/// One block at y = 15, under a section of air.
struct Column(u32, SectionMask);

impl Section for Column {
    fn state(&self, [_, y, _]: [u8; 3]) -> u32 {
        if y == 15 { self.0 } else { Air.state() }
    }

    fn mask(&self) -> &SectionMask {
        &self.1
    }
}

/// How far above the block's floor a fall of four blocks ends, if it is stopped, in both kinds of world.
fn landing(state: u32, height: f64, change: impl Fn(&mut Mover)) -> Option<f64> {
    let entity = Aabb::from_feet([0.5, 15.0 + height, 0.5], 0.6, 1.8);
    let mut mover = VERSION.mover(entity.min[1]);
    change(&mut mover);
    let state_at = |y: i32| if y == 15 { state } else { Air.state() };
    let column = Column(
        state,
        SectionMask::new(&DYNAMIC_COLLISION, |[_, y, _]| state_at(y.into())),
    );
    let sections = DYNAMIC_COLLISION.sections(|[_, y, _]| (y == 0).then_some(&column));
    let sections = sections.with_dynamic_shapes(REACH, |state, cell| mover.shape_at(state, cell));
    let closure = World::new(REACH, |cell| {
        mover.shape_at(state_at(cell[1]), cell).unwrap()
    });
    let fall = sections.slide(entity, [0.0, -4.0, 0.0]).unwrap();
    assert_eq!(Ok(fall), closure.slide(entity, [0.0, -4.0, 0.0]));
    fall.on_ground
        .then(|| ((fall.aabb.min[1] - 15.0) * 1e6).round() / 1e6)
}

#[test]
fn scaffolding_holds_what_is_above_it() {
    let scaffolding = |bottom, distance| {
        Scaffolding {
            bottom,
            distance,
            waterlogged: false,
        }
        .state()
    };
    let sneak = |mover: &mut Mover| mover.is_descending = true;
    assert_eq!(landing(scaffolding(false, 0), 1.5, |_| {}), Some(1.0));
    assert_eq!(landing(scaffolding(false, 0), 0.99, |_| {}), None);
    assert_eq!(landing(scaffolding(false, 3), 1.5, sneak), None);
    // One that hangs in the air has a floor, which sneaking does not pass.
    assert_eq!(landing(scaffolding(true, 3), 1.5, sneak), Some(0.125));
    assert_eq!(landing(scaffolding(true, 3), 0.5, |_| {}), Some(0.125));
    assert_eq!(landing(scaffolding(true, 0), 0.5, |_| {}), None);

    let is_solid = |feet: f64, state: u32| {
        !VERSION
            .mover(feet)
            .shape_at(state, [0, -3, 0])
            .unwrap()
            .shape()
            .is_empty()
    };
    assert!(
        is_solid(-2.000_009, scaffolding(false, 0)) && !is_solid(-2.000_011, scaffolding(false, 0))
    );
    assert!(
        is_solid(-3.000_009, scaffolding(true, 1)) && !is_solid(-3.000_011, scaffolding(true, 1))
    );
}

#[test]
fn powder_snow_holds_boots_and_catches_a_long_fall() {
    let snow = PowderSnow.state();
    let boots = |mover: &mut Mover| mover.walks_on_powder_snow = true;
    assert_eq!(landing(snow, 1.5, |_| {}), None);
    assert_eq!(landing(snow, 1.5, boots), Some(1.0));
    assert_eq!(
        landing(snow, 1.5, |mover| (
            mover.walks_on_powder_snow,
            mover.is_descending
        ) = (true, true)),
        None
    );
    assert_eq!(landing(snow, 1.5, |mover| mover.fall_distance = 2.5), None);
    assert_eq!(
        landing(snow, 1.5, |mover| (
            mover.walks_on_powder_snow,
            mover.fall_distance
        ) = (true, 2.6)),
        Some(0.9)
    );
    assert_eq!(
        landing(snow, 1.5, |mover| mover.is_falling_block = true),
        Some(1.0)
    );
    let mut sunk = VERSION.mover(0.5);
    boots(&mut sunk);
    assert!(sunk.shape_at(snow, [0; 3]).unwrap().shape().is_empty());
}

#[test]
fn other_blocks_are_the_same_to_all() {
    assert_eq!(
        landing(OakFence::default().state(), 2.0, |mover| mover
            .is_descending =
            true),
        Some(1.5)
    );
    assert!(VERSION.mover(0.0).shape_at(29_873, [0; 3]).is_none());
}
