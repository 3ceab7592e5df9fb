//! The blocks whose collision depends on who runs into them.

use core::fmt;
use core::ops::Range;

use blockshapes::__private::shared::world_of_shapes;
use blockshapes::{BlockSource, Placed, Table, World};

use crate::Version;
use crate::rounded::with_height;

/// How far below a surface an entity still counts as above it. The game holds this as an `f32`.
pub(crate) const LEEWAY: f64 = 1e-5_f32 as f64;
/// In blocks. After a longer fall, powder snow catches an entity.
const SOFT_FALL: f64 = 2.5;

/// From this version, a fall distance is an `f64`, counts the move that lands, and does not grow in water.
pub(crate) const FINE_FALLS_SINCE: [u8; 3] = [1, 21, 5];

/// Where powder snow catches an entity.
pub(crate) const LANDING_HEIGHT: f64 = 0.9_f32 as f64;

blockshapes::shapes! {
    pub(crate) mod shapes {
        #![__minecraft]
        const SCAFFOLDING_FLOOR = box(0, 0, 0, 16, 2, 16);
        const POWDER_SNOW_LANDING = box(0, 0, 0, 16, 14.4, 16);
    }
}

/// Scaffolding and powder snow, in one version.
pub(crate) struct DynamicBlocks {
    pub(crate) collision: &'static Table,
    pub(crate) scaffolding: Range<u32>,
    pub(crate) powder_snow: u32,
    /// The version's number, such as `[1, 21, 8]`.
    pub(crate) number: [u8; 3],
}

impl DynamicBlocks {
    #[inline]
    pub(crate) fn contains(&self, state: u32) -> bool {
        self.scaffolding.contains(&state) || state == self.powder_snow
    }
}

impl PartialEq for DynamicBlocks {
    fn eq(&self, other: &DynamicBlocks) -> bool {
        self.number == other.number
    }
}

/// What scaffolding and powder snow need to know of an entity, at the start of its move. Make one with
/// [`Version::mover`].
///
/// ```
/// use blockshapes_minecraft::blockshapes::{Aabb, Section, SectionMask};
/// use blockshapes_minecraft::v26_1::{DYNAMIC_COLLISION, REACH, Scaffolding, VERSION};
///
/// let player = Aabb::from_feet([0.5, 16.0, 0.5], 0.6, 1.8);
/// let mut mover = VERSION.mover(player.min[1]);
/// let scaffolding = Scaffolding::default().state();
///
/// // Through a closure.
/// let world = mover.world(|[_, y, _]| if y < 16 { scaffolding } else { 0 });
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
#[derive(Clone, Copy, PartialEq)]
#[doc(alias = "EntityCollisionContext")]
pub struct Mover {
    /// The height of the entity's feet.
    pub feet: f64,
    /// Whether the entity wants to go down, as a sneaking player does.
    pub is_descending: bool,
    /// How many blocks the entity has fallen since it last stood.
    pub fall_distance: f64,
    /// Whether the entity wears leather boots, or is a light mob such as a rabbit or a fox.
    pub walks_on_powder_snow: bool,
    /// Whether the entity is a falling block, such as sand.
    pub is_falling_block: bool,
    /// Whether the shapes are for a block that the entity is placing, to test that block against entities. From 1.21.5
    /// scaffolding and powder snow are then empty; before that, this changes nothing. A server also sets this flag to test
    /// whether a player's move enters a new block.
    pub is_placing: bool,
    blocks: &'static DynamicBlocks,
}

impl Version {
    /// An entity with its feet at this height. It has not fallen, and all its flags are false.
    #[must_use]
    pub const fn mover(&self, feet: f64) -> Mover {
        Mover {
            feet,
            is_descending: false,
            fall_distance: 0.0,
            walks_on_powder_snow: false,
            is_falling_block: false,
            is_placing: false,
            blocks: self.dynamic,
        }
    }
}

impl Mover {
    /// The collision shape of any state for this entity, as it stands in `cell`. `None` if the version has
    /// no such state.
    #[doc(alias = "getCollisionShape")]
    #[inline]
    #[must_use]
    pub fn shape_at(&self, state: u32, cell: impl Into<[i32; 3]>) -> Option<Placed<'static>> {
        let blocks = self.blocks;
        match blocks.contains(state) {
            true => Some(self.dynamic_shape(state, cell.into())),
            false => blocks.collision.get_at(state, cell),
        }
    }

    /// The version's collision as this entity finds it, where `state_at` says which state is in a cell. As in a
    /// [`Table::world`], the step rule is the version's, and an id that the version lacks makes a query fail.
    #[inline]
    pub fn world<F: Fn([i32; 3]) -> u32>(
        self,
        state_at: F,
    ) -> World<'static, impl BlockSource<'static> + use<F>> {
        let table = self.blocks.collision;
        world_of_shapes(table, state_at, move |state, cell| {
            self.shape_at(state, cell)
        })
    }

    fn dynamic_shape(&self, state: u32, cell: [i32; 3]) -> Placed<'static> {
        let blocks = self.blocks;
        // Unlike `Shape::empty` and `Shape::cube`, the shapes of air and stone have Minecraft's tolerance.
        let [empty, cube] = [0, 1].map(|state| blocks.collision.shape(state));
        if self.is_placing && blocks.number >= [1, 21, 5] {
            return empty.at(cell);
        }
        let is_above = |height: f64| self.feet > f64::from(cell[1]) + height - LEEWAY;
        let is_on_top = is_above(1.0) && !self.is_descending;
        let has = |name: &str, value: &str| blocks.collision.property(state, name) == Some(value);
        let is_snow = state == blocks.powder_snow;
        let fall_distance = match blocks.number >= FINE_FALLS_SINCE {
            true => self.fall_distance,
            false => f64::from(self.fall_distance as f32),
        };
        if is_snow && fall_distance > SOFT_FALL {
            return with_height(shapes::POWDER_SNOW_LANDING.at(cell), LANDING_HEIGHT);
        }
        let shape = match is_snow {
            true if self.is_falling_block || (self.walks_on_powder_snow && is_on_top) => cube,
            false if is_on_top => blocks.collision.shape(state),
            false if is_above(0.0) && has("bottom", "true") && !has("distance", "0") => {
                shapes::SCAFFOLDING_FLOOR
            }
            _ => empty,
        };
        shape.at(cell)
    }
}

impl fmt::Debug for Mover {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mover")
            .field("feet", &self.feet)
            .field("is_descending", &self.is_descending)
            .field("fall_distance", &self.fall_distance)
            .field("walks_on_powder_snow", &self.walks_on_powder_snow)
            .field("is_falling_block", &self.is_falling_block)
            .field("is_placing", &self.is_placing)
            .finish()
    }
}

#[cfg(test)]
mod tests {
    use crate::{Version, v1_20_1, v1_21_8};

    #[test]
    fn placing_empties_scaffolding_and_powder_snow_only_in_later_versions() {
        let are_empty = |version: &Version| {
            let mut mover = version.mover(1.0);
            (mover.is_placing, mover.walks_on_powder_snow) = (true, true);
            ["scaffolding", "powder_snow", "stone"].map(|block| {
                let state = version.collision().state(block).unwrap();
                mover.shape_at(state, [0; 3]).unwrap().shape().is_empty()
            })
        };
        assert_eq!(are_empty(&v1_20_1::VERSION), [false; 3]);
        assert_eq!(are_empty(&v1_21_8::VERSION), [true, true, false]);
    }
}
