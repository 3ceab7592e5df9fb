//! What a level needs to know of a section, beside its states.

use core::fmt;

use blockshapes::{Aabb, SectionMask};

use super::planes::{EACH_PLANE, Planes, SectionPlanes};
use crate::facts::Quirk;
use crate::{Fluid, FluidKind, Version};

/// Every collision shape stays within this box, as seen from its cell.
pub(super) const REACH: Aabb = Aabb::new([-0.25; 3], [1.25, 1.5, 1.25]);
/// Nearly every collision shape stays within this smaller box. The shapes that do not, such as a piston's head, *lean*.
const UPRIGHT: Aabb = Aabb::new([0.0; 3], [1.0, 1.5, 1.0]);

/// What a [`Level`](crate::Level) needs beside the states of one section of 16 x 16 x 16 cells, for every layer.
/// The masks say which cells are air, cubes or water, so that most moves look up only the block underfoot.
///
/// Keep one beside each of your sections, and [`set`](Masks::set) it wherever you change a block. With masks that are
/// out of date, a debug build fails with [`StaleMask`](blockshapes::QueryError::StaleMask), and a release build gives wrong
/// answers, but never panics. A [`ChunkMap`](crate::ChunkMap) cannot get out of date. Masks depend
/// only on their own section, so chunks may load in any order.
///
/// They take no heap for a section that has one state throughout, and less than 4 KB for any other.
///
/// ```
/// use blockshapes_minecraft::Masks;
/// use blockshapes_minecraft::v26_1::{Air, Stone, VERSION};
///
/// let mut masks = Masks::uniform(&VERSION, Air.state());
/// masks.set([1, 2, 3], Stone.state());
/// assert_eq!(masks, Masks::new(&VERSION, |local| if local == [1, 2, 3] { Stone.state() } else { Air.state() }));
/// ```
#[derive(Clone)]
pub struct Masks {
    pub(super) version: &'static Version,
    pub(super) planes: SectionPlanes,
    /// A bit for each layer that may have a block which is taller than its cell.
    pub(super) tall_layers: u16,
    /// A bit for each layer that may have a block which leans.
    pub(super) leaning_layers: u16,
    pub(super) collision: SectionMask,
    pub(super) sight: SectionMask,
}

/// What the masks keep of a state.
#[derive(Clone, Copy)]
struct Kind {
    planes: Planes,
    is_tall: bool,
    leans: bool,
}

impl Kind {
    /// A state that the version lacks is looked up for every purpose, which then fails.
    fn of(version: &Version, state: u32) -> Kind {
        let Some(shape) = version.collision().get(state) else {
            return Kind {
                planes: Planes::of_cell(false, true, true),
                is_tall: false,
                leans: false,
            };
        };
        let facts = version.facts(state);
        let is_special = facts.has(Quirk::Effect) || facts.has(Quirk::Climbable);
        let is_plain_water =
            !is_special && facts.fluid() == Some(Fluid::at_level(FluidKind::Water, 0));
        let (acts, is_dynamic) = (
            is_special || facts.fluid().is_some(),
            version.level_collision.is_dynamic(state),
        );
        let is_cube = shape.is_cube() && !acts && !is_dynamic;
        let bounds = shape.bounds().unwrap_or(Aabb::CELL);
        Kind {
            planes: Planes::of_cell(
                is_cube || is_plain_water,
                is_dynamic || !is_cube && !shape.is_empty(),
                acts,
            ),
            is_tall: bounds.max[1] > 1.0,
            leans: !UPRIGHT.contains(bounds),
        }
    }
}

impl Masks {
    /// The masks of a section in which `state_at` says which state is at `[x, y, z]`, each from 0 to 15.
    ///
    /// The closure is asked once for each cell, with x varying fastest and y slowest, which is Minecraft's order. An id that the
    /// version lacks is no error here: a call that needs that cell fails.
    #[must_use]
    pub fn new(version: &'static Version, mut state_at: impl FnMut([u8; 3]) -> u32) -> Masks {
        let mut states = [0; 4096];
        for (at, state) in states.iter_mut().enumerate() {
            *state = state_at([at as u8 % 16, (at / 256) as u8, (at / 16) as u8 % 16]);
        }
        Masks::of_states(version, &states)
    }

    fn of_states(version: &'static Version, states: &[u32; 4096]) -> Masks {
        if states.iter().all(|&state| state == states[0]) {
            return Masks::uniform(version, states[0]);
        }
        let (mut columns, mut tall_layers, mut leaning_layers) = ([Planes::default(); 256], 0, 0);
        // A section has few distinct states, so their kinds are remembered.
        let mut recent = [(states[0], Kind::of(version, states[0])); 128];
        for (y, layer) in states.chunks_exact(256).enumerate() {
            for (column, &state) in columns.iter_mut().zip(layer) {
                let (known, kind) = &mut recent[state as usize % 128];
                if *known != state {
                    (*known, *kind) = (state, Kind::of(version, state));
                }
                column.0 |= kind.planes.0 << y;
                tall_layers |= u16::from(kind.is_tall) << y;
                leaning_layers |= u16::from(kind.leans) << y;
            }
        }
        let state_at = |local: [u8; 3]| states[index(local)];
        Masks {
            version,
            planes: SectionPlanes::new(&columns),
            tall_layers,
            leaning_layers,
            collision: SectionMask::new(version.level_collision, state_at),
            sight: SectionMask::new(version.level_sight, state_at),
        }
    }

    /// The masks of a section that has one state throughout. They allocate nothing.
    #[must_use]
    pub fn uniform(version: &'static Version, state: u32) -> Masks {
        let kind = Kind::of(version, state);
        Masks {
            version,
            planes: SectionPlanes::uniform(kind.planes),
            tall_layers: u16::MAX * u16::from(kind.is_tall),
            leaning_layers: u16::MAX * u16::from(kind.leans),
            collision: SectionMask::uniform(version.level_collision, state),
            sight: SectionMask::uniform(version.level_sight, state),
        }
    }

    /// Notes that the cell at `local` now holds `state`, in constant time. Each coordinate is taken modulo 16, so
    /// `cell.map(|at| at as u8)` will do.
    pub fn set(&mut self, local: [u8; 3], state: u32) {
        let (local @ [_, y, _], kind) = (local.map(|at| at % 16), Kind::of(self.version, state));
        self.planes.set(local, kind.planes);
        // A layer stays marked until it has nothing to look up. That may cost lookups, but changes no answer.
        let lookups = self.planes.any().lookups();
        self.tall_layers = self.tall_layers & lookups | u16::from(kind.is_tall) << y;
        self.leaning_layers = self.leaning_layers & lookups | u16::from(kind.leans) << y;
        self.collision
            .set(self.version.level_collision, local, state);
        self.sight.set(self.version.level_sight, local, state);
    }
}

/// A cell's place among the states of a section, in Minecraft's order.
#[inline]
pub(super) fn index(local: [u8; 3]) -> usize {
    let [x, y, z] = local.map(|at| usize::from(at % 16));
    y << 8 | z << 4 | x
}

impl Masks {
    /// Are the masks of a cell what they would be if they had been made with `state` there?
    pub(super) fn agree_with(&self, state: u32, [x, y, z]: [i32; 3]) -> bool {
        let (kind, layer) = (Kind::of(self.version, state), y & 15);
        let has_layer = |layers: u16| layers >> layer & 1 == 1;
        self.planes.column(x, z).0 >> layer & EACH_PLANE == kind.planes.0
            && (has_layer(self.tall_layers) || !kind.is_tall)
            && (has_layer(self.leaning_layers) || !kind.leans)
    }
}

/// Masks are equal if they are of one version and each cell is of the same kind, whatever its state.
impl PartialEq for Masks {
    fn eq(&self, other: &Masks) -> bool {
        (self.version, &self.planes, &self.collision, &self.sight)
            == (other.version, &other.planes, &other.collision, &other.sight)
    }
}

impl Eq for Masks {}

impl fmt::Debug for Masks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Masks")
            .field("version", &self.version.name())
            .field("collision", &self.collision)
            .finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::versions::ALL;

    #[test]
    fn every_collision_shape_stays_where_its_kind_says() {
        // These columns have the least and the greatest jitter.
        let cells = [[0, 0, 0], [-18, 0, -7]];
        for version in ALL {
            let table = version.collision();
            for (state, cell) in
                (0..table.len() as u32).flat_map(|state| cells.map(|cell| (state, cell)))
            {
                let Some(bounds) = table.at(state, cell).bounds() else {
                    continue;
                };
                let allowed = match Kind::of(version, state) {
                    Kind { leans: true, .. } => REACH,
                    Kind { is_tall: true, .. } => UPRIGHT,
                    _ => Aabb::CELL,
                };
                assert!(
                    allowed.translate(cell.map(f64::from)).contains(bounds),
                    "{version:?} {state}"
                );
            }
        }
    }
}
