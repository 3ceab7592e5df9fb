//! The rules by which Minecraft gets a state's facts from its shapes. The compiler runs them, so a program only
//! looks the results up.
//!
//! The compiler's interpreter takes microseconds for each call. So the rules run on one block of each
//! [`Group`], whose results are copied to the others; each distinct shape is measured once; and the loop over the
//! states makes no call.

use core::ops::Range;

use blockshapes::__private::shared::entries;
use blockshapes::{Shape, Table};

use super::faces::{Collector, FluidCollector, FluidFaces, LightCollector, LightFaces};
use super::packed::{Facts, Flag, LIGHT_FACE_SETS, LIGHT_FACES};
use super::traits::{Group, Quirk, Run};

/// The least mean of the sizes of a solid block.
const SOLID_SIZE: f64 = 35.0 / 48.0;
/// More than the distinct shapes of a version.
pub(super) const MOST_SHAPES: usize = 2048;

/// For a block with fewer states, a loop is quicker than the calls that copy a slice.
const FEWEST_COPIED_AT_ONCE: usize = 32;

/// The tables that the rules read. They are of one module, so they number their shapes alike.
pub(crate) struct Layers {
    pub(crate) collision: &'static Table,
    pub(crate) outline: &'static Table,
    pub(crate) light: &'static Table,
    pub(crate) inside: &'static Table,
    pub(crate) suffocation: &'static Table,
}

/// What the rules give for a version with this many states.
pub(crate) struct Derived<const STATES: usize> {
    /// The bits of each state's [`Facts`].
    pub(crate) facts: [u32; STATES],
    /// The entries of the table `EFFECTS`.
    pub(crate) effects: [[u8; 2]; STATES],
    pub(crate) light_faces: LightFaces,
    pub(crate) fluid_faces: FluidFaces,
}

struct Rules {
    layers: Layers,
    /// The entries of each layer, in the order of the fields of `Layers`.
    entries: [&'static [[u8; 2]]; 5],
    /// The numbers of the empty shape and of the cube.
    empty: usize,
    cube: usize,
    /// For each shape that has been measured, whether it is large enough to be solid.
    are_large: [Option<bool>; MOST_SHAPES],
    /// For each shape, the number of its set of light faces, or 0 if that has not been asked.
    face_sets: [u8; MOST_SHAPES],
    /// Set 0 has no faces.
    last_face_set: u8,
    light_faces: LightCollector,
    fluid_faces: FluidCollector,
}

pub(crate) const fn derive<const STATES: usize>(
    layers: Layers,
    mut groups: &[Group],
) -> Derived<STATES> {
    let mut rules = Rules {
        // State 0 is air.
        empty: layers.collision.shape_id(0).index(),
        cube: layers.inside.shape_id(0).index(),
        entries: [
            entries(layers.collision),
            entries(layers.outline),
            entries(layers.light),
            entries(layers.inside),
            entries(layers.suffocation),
        ],
        layers,
        are_large: [None; MOST_SHAPES],
        face_sets: [0; MOST_SHAPES],
        last_face_set: 0,
        light_faces: Collector::new(),
        fluid_faces: Collector::new(),
    };
    let mut facts = [0; STATES];
    let mut effects = [(rules.empty as u16).to_le_bytes(); STATES];
    while let [(size, runs, ranges), rest @ ..] = groups {
        let (size, first) = (*size as usize, ranges[0].start as usize);
        let (mut period, mut index) = (0, 0);
        while index < runs.len() {
            period += runs[index].0 as usize;
            index += 1;
        }
        let (mut start, mut runs) = (first, *runs);
        while let [run, later @ ..] = runs {
            rules.apply(run, start..first + size, period, &mut facts, &mut effects);
            start += run.0 as usize;
            runs = later;
        }
        let mut index = 0;
        while index < ranges.len() {
            let Range { start, end } = ranges[index];
            let (mut start, end) = (
                start as usize + if index == 0 { size } else { 0 },
                end as usize,
            );
            while start < end {
                if size < FEWEST_COPIED_AT_ONCE {
                    let original = first + (start - ranges[index].start as usize) % size;
                    (facts[start], effects[start]) = (facts[original], effects[original]);
                    start += 1;
                } else {
                    copy_forward(&mut facts, first, start, size);
                    copy_forward(&mut effects, first, start, size);
                    start += size;
                }
            }
            index += 1;
        }
        groups = rest;
    }
    Derived {
        facts,
        effects,
        light_faces: rules.light_faces.found,
        fluid_faces: rules.fluid_faces.found,
    }
}

const fn copy_forward<T: Copy>(all: &mut [T], from: usize, to: usize, count: usize) {
    let (earlier, later) = all.split_at_mut(to);
    let source = earlier.split_at(from).1.split_at(count).0;
    later.split_at_mut(count).0.copy_from_slice(source);
}

impl Rules {
    /// Works out the facts and the effect of each state of a run, which starts `states` and repeats through them
    /// with this period.
    #[allow(clippy::redundant_pattern_matching, reason = "`is_none` is a call")]
    const fn apply(
        &mut self,
        &(count, holds, mut list): &Run,
        states: Range<usize>,
        period: usize,
        facts: &mut [u32],
        effects: &mut [[u8; 2]],
    ) {
        let mut quirks = 0;
        while let [quirk, rest @ ..] = list {
            quirks |= quirk.bit();
            list = rest;
        }
        macro_rules! has {
            ($quirk:ident) => {
                quirks >> Quirk::$quirk as u32 & 1 == 1
            };
        }
        let fluid = holds.fluid();
        let (Facts(of_traits), is_wet) = (Facts::of_traits(fluid, quirks), fluid.is_some());
        let is_always_dim = has!(Dim) || is_wet && !has!(ClearWhenWet);
        let (is_clear, is_faced_cube, has_effect) = (has!(Clear), has!(FacedCube), has!(Effect));
        let (is_always_solid, is_never_solid, is_passable) =
            (has!(Solid), has!(NotSolid), has!(Passable));
        let (is_odd_to_redstone, is_odd_to_view) = (has!(OddToRedstone), has!(OddToView));

        let Rules { empty, cube, .. } = *self;
        let [collision, outline, light, inside, suffocation] = self.entries;
        let mut state = states.start;
        macro_rules! shape_in {
            ($layer:ident) => {{
                let [low, high] = $layer[state];
                low as usize | (high as usize) << 8
            }};
        }
        while state < states.end {
            let light = shape_in!(light);
            let is_dim = is_always_dim || !is_clear && shape_in!(outline) == cube;
            let dampening = if light == cube { 15 } else { is_dim as u32 };
            let mut light_faces = 0;
            if light != empty && (light != cube || is_faced_cube) {
                if self.face_sets[light] == 0 {
                    self.last_face_set += 1;
                    let set = self.last_face_set as usize;
                    assert!(set < LIGHT_FACE_SETS, "too many shapes have light faces");
                    let shape = self.layers.light.shape(state as u32);
                    let is_exact = self.light_faces.add_set(set, shape);
                    assert!(
                        is_exact,
                        "a face that stops light is off the grid of pixels"
                    );
                    self.face_sets[light] = self.last_face_set;
                }
                light_faces = self.face_sets[light] as u32;
            }

            let collision = shape_in!(collision);
            if let None = self.are_large[collision] {
                let shape = self.layers.collision.shape(state as u32);
                self.are_large[collision] = Some(is_large(shape));
                // Some of these faces are off the grid, but no two seal a square only by sharing a pixel.
                self.fluid_faces.add_set(collision, shape);
            }
            let is_solid = is_always_solid
                || !is_never_solid && matches!(self.are_large[collision], Some(true));
            let suffocates = shape_in!(suffocation) != empty;
            facts[state] = of_traits
                | dampening
                | light_faces << LIGHT_FACES
                | (is_solid as u32) << Flag::Solid as u32
                | ((is_solid && !is_passable) as u32) << Flag::BlocksMotion as u32
                | ((suffocates != is_odd_to_redstone) as u32) << Flag::ConductsRedstone as u32
                | ((suffocates != is_odd_to_view) as u32) << Flag::BlocksView as u32
                | (suffocates as u32) << Flag::Suffocates as u32;

            if is_wet {
                effects[state] = [cube as u8, (cube >> 8) as u8];
            } else if has_effect {
                effects[state] = inside[state];
            }

            state += 1;
            if (state - states.start) % period == count as usize {
                state += period - count as usize;
            }
        }
    }
}

const fn is_large(shape: &Shape) -> bool {
    let Some(bounds) = shape.bounds() else {
        return false;
    };
    let ([x0, y0, z0], [x1, y1, z1]) = (bounds.min, bounds.max);
    ((x1 - x0) + (y1 - y0) + (z1 - z0)) / 3.0 >= SOLID_SIZE || y1 - y0 >= 1.0
}
