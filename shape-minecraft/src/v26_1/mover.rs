//! The blocks whose collision depends on who runs into them.

use blockshapes::{Placed, Shape, Table};

use super::blocks::{COLLISION, POWDER_SNOW_LANDING, PowderSnow, SCAFFOLDING_FLOOR, Scaffolding};

/// How far below a surface an entity still counts as above it. The game holds this as an `f32`.
const LEEWAY: f64 = 1e-5_f32 as f64;
/// In blocks. After a longer fall, powder snow catches an entity.
const SOFT_FALL: f64 = 2.5;

/// [`COLLISION`], with scaffolding and powder snow marked as [dynamic](Table::with_dynamic_states).
/// Make section masks and their world with this table, and give the shapes with [`Mover::shape_at`].
///
/// Marking states replaces the marks that a table has. To add your own, ask this one too:
///
/// ```
/// use blockshapes_minecraft::blockshapes::Table;
/// use blockshapes_minecraft::v26_1::{COLLISION, DYNAMIC_COLLISION, MovingPiston, PowderSnow};
///
/// static TABLE: Table = COLLISION
///     .with_dynamic_states(|state| DYNAMIC_COLLISION.is_dynamic(state) || MovingPiston::STATES.contains(&state));
/// assert!(TABLE.is_dynamic(PowderSnow.state()) && TABLE.is_dynamic(MovingPiston::STATES.start));
/// ```
pub static DYNAMIC_COLLISION: Table = COLLISION.with_dynamic_states(is_dynamic);

fn is_dynamic(state: u32) -> bool {
    Scaffolding::STATES.contains(&state) || state == PowderSnow.state()
}

/// What scaffolding and powder snow need to know of an entity, at the start of its move.
///
/// ```
/// use blockshapes_minecraft::blockshapes::{Aabb, Section, SectionMask, Shape, World};
/// use blockshapes_minecraft::v26_1::{DYNAMIC_COLLISION, Mover, REACH, Scaffolding};
///
/// let player = Aabb::from_feet([0.5, 16.0, 0.5], 0.6, 1.8);
/// let mut mover = Mover::new(player.min[1]);
/// let scaffolding = Scaffolding::default().state();
///
/// // Through a closure. An unknown state is a cube here.
/// let state_at = |[_, y, _]: [i32; 3]| if y < 16 { scaffolding } else { 0 };
/// let world = World::new(REACH, |cell| mover.shape_at(state_at(cell), cell).unwrap_or(Shape::cube().at(cell)));
/// assert!(world.slide(player, [0.0, -0.1, 0.0])?.on_ground);
///
/// // Through sections.
/// struct Tower(SectionMask);
/// impl Section for Tower {
///     fn state(&self, _: [u8; 3]) -> u32 { Scaffolding::default().state() }
///     fn mask(&self) -> &SectionMask { &self.0 }
/// }
/// let tower = Tower(SectionMask::uniform(&DYNAMIC_COLLISION, scaffolding));
/// mover.is_descending = true;
/// let world = DYNAMIC_COLLISION
///     .sections(|[_, y, _]| (y < 1).then_some(&tower))
///     .with_dynamic_shapes(REACH, |state, cell| mover.shape_at(state, cell));
/// assert!(!world.slide(player, [0.0, -0.1, 0.0])?.on_ground);
/// # Ok::<(), blockshapes_minecraft::blockshapes::QueryError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias = "EntityCollisionContext")]
#[non_exhaustive]
pub struct Mover {
    /// The height of its feet.
    pub feet: f64,
    /// Whether it wants to go down, as a sneaking player does.
    pub is_descending: bool,
    /// How many blocks it has fallen since it last stood.
    pub fall_distance: f64,
    /// Whether it wears leather boots, or is a light mob such as a rabbit or a fox.
    pub walks_on_powder_snow: bool,
    /// Whether it is a falling block, such as sand.
    pub is_falling_block: bool,
}

impl Mover {
    /// An entity with its feet at this height, of which nothing else is true.
    #[must_use]
    pub const fn new(feet: f64) -> Mover {
        Mover {
            feet,
            is_descending: false,
            fall_distance: 0.0,
            walks_on_powder_snow: false,
            is_falling_block: false,
        }
    }

    /// The collision shape of any state for this entity, as it stands in `cell`. `None` if the game has
    /// no such state.
    #[doc(alias = "getCollisionShape")]
    #[inline]
    #[must_use]
    pub fn shape_at(&self, state: u32, cell: impl Into<[i32; 3]>) -> Option<Placed<'static>> {
        let cell = cell.into();
        match is_dynamic(state) {
            true => Some(self.dynamic_shape(state, cell[1].into()).at(cell)),
            false => COLLISION.get_at(state, cell),
        }
    }

    fn dynamic_shape(&self, state: u32, floor: f64) -> &'static Shape {
        let is_above = |height: f64| self.feet > height - LEEWAY;
        let is_on_top = is_above(floor + 1.0) && !self.is_descending;
        match Scaffolding::from_state(state) {
            Some(scaffolding) if is_on_top => scaffolding.shape(),
            Some(Scaffolding {
                bottom: true,
                distance: 1..,
                ..
            }) if is_above(floor) => SCAFFOLDING_FLOOR,
            None if self.fall_distance > SOFT_FALL => POWDER_SNOW_LANDING,
            None if self.is_falling_block || (self.walks_on_powder_snow && is_on_top) => {
                Shape::cube()
            }
            _ => Shape::empty(),
        }
    }
}
