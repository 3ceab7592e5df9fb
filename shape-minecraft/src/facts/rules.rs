//! The rules by which Minecraft gets a state's facts from its shapes. The compiler runs them, so a program only
//! looks the results up.
//!
//! The compiler's interpreter takes microseconds for each call. So the rules run on one block of each
//! [`Group`], whose results are copied to the others, and each distinct shape is measured once.

use blockshapes::{Shape, Table};

use super::light_faces::{Collector, LightFaces};
use super::packed::{Facts, Flag};
use super::traits::{Group, Quirk, Run};

/// The least mean of the sizes of a solid block.
const SOLID_SIZE: f64 = 35.0 / 48.0;
/// More than the distinct shapes of a version.
const MOST_SHAPES: usize = 2048;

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
}

struct Rules {
    layers: Layers,
    /// The numbers of the empty shape and of the cube.
    empty: usize,
    cube: usize,
    /// For each shape that has been measured, whether it is large enough to be solid.
    are_large: [Option<bool>; MOST_SHAPES],
    /// For each shape, the number of its set of light faces, or 0 if that has not been asked.
    face_sets: [u8; MOST_SHAPES],
    light_faces: Collector,
}

pub(crate) const fn derive<const STATES: usize>(layers: Layers, mut groups: &[Group]) -> Derived<STATES> {
    let mut rules = Rules {
        // State 0 is air.
        empty: layers.collision.shape_id(0).index(),
        cube: layers.inside.shape_id(0).index(),
        layers,
        are_large: [None; MOST_SHAPES],
        face_sets: [0; MOST_SHAPES],
        light_faces: Collector::new(),
    };
    let mut facts = [0; STATES];
    let mut effects = [[0; 2]; STATES];
    while let [(size, runs, ranges), rest @ ..] = groups {
        let (size, first) = (*size as usize, ranges[0].start as usize);
        let (mut state, mut turn) = (first, 0);
        while state < first + size {
            let run = &runs[turn % runs.len()];
            rules.apply(run, state, &mut facts, &mut effects);
            state += run.0 as usize;
            turn += 1;
        }
        let mut index = 0;
        while index < ranges.len() {
            let mut start = ranges[index].start as usize + if index == 0 { size } else { 0 };
            while start < ranges[index].end as usize {
                copy_forward(&mut facts, first, start, size);
                copy_forward(&mut effects, first, start, size);
                start += size;
            }
            index += 1;
        }
        groups = rest;
    }
    Derived {
        facts,
        effects,
        light_faces: rules.light_faces.found,
    }
}

const fn copy_forward<T: Copy>(all: &mut [T], from: usize, to: usize, count: usize) {
    if count == 1 {
        all[to] = all[from];
        return;
    }
    let (earlier, later) = all.split_at_mut(to);
    let source = earlier.split_at(from).1.split_at(count).0;
    later.split_at_mut(count).0.copy_from_slice(source);
}

impl Rules {
    /// Works out the facts and the effect of each state of a run, which starts at `first`.
    const fn apply(&mut self, run: &Run, first: usize, facts: &mut [u32], effects: &mut [[u8; 2]]) {
        let (count, holds, mut list) = *run;
        let mut quirks = 0;
        while let [quirk, rest @ ..] = list {
            quirks |= quirk.bit();
            list = rest;
        }
        let fluid = holds.fluid();
        let (of_traits, is_wet) = (Facts::of_traits(fluid, quirks), fluid.is_some());
        // A macro, since a call would cost more than all the rest.
        macro_rules! has {
            ($quirk:ident) => {
                quirks & const { Quirk::$quirk.bit() } != 0
            };
        }
        let mut state = first as u32;
        while state < first as u32 + count {
            let light = self.layers.light.shape_id(state).index();
            let is_dim = has!(Dim)
                || is_wet && !has!(ClearWhenWet)
                || !has!(Clear) && self.layers.outline.shape_id(state).index() == self.cube;
            let dampening = if light == self.cube { 15 } else { is_dim as u8 };
            let has_faces = light != self.empty && (light != self.cube || has!(FacedCube));
            let light_faces = if has_faces { self.face_set(light) } else { 0 };

            let is_solid = has!(Solid) || !has!(NotSolid) && self.is_large(state);
            let suffocates = self.layers.suffocation.shape_id(state).index() != self.empty;
            let flags = (is_solid as u32) << Flag::Solid as u32
                | ((is_solid && !has!(Passable)) as u32) << Flag::BlocksMotion as u32
                | ((suffocates != has!(OddToRedstone)) as u32) << Flag::ConductsRedstone as u32
                | ((suffocates != has!(OddToView)) as u32) << Flag::BlocksView as u32
                | (suffocates as u32) << Flag::Suffocates as u32;
            facts[state as usize] = of_traits.with(dampening, light_faces, flags).0;

            let effect = match (is_wet, has!(Effect)) {
                (true, _) => self.cube,
                (false, true) => self.layers.inside.shape_id(state).index(),
                (false, false) => self.empty,
            };
            effects[state as usize] = [effect as u8, (effect >> 8) as u8];
            state += 1;
        }
    }

    const fn is_large(&mut self, state: u32) -> bool {
        let id = self.layers.collision.shape_id(state).index();
        if let Some(is_large) = self.are_large[id] {
            return is_large;
        }
        let is_large = is_large(&self.layers.collision.shapes()[id]);
        self.are_large[id] = Some(is_large);
        is_large
    }

    const fn face_set(&mut self, id: usize) -> u8 {
        if self.face_sets[id] == 0 {
            self.face_sets[id] = self.light_faces.add_set(&self.layers.light.shapes()[id]);
        }
        self.face_sets[id]
    }
}

const fn is_large(shape: &Shape) -> bool {
    let Some(bounds) = shape.bounds() else {
        return false;
    };
    let ([x0, y0, z0], [x1, y1, z1]) = (bounds.min, bounds.max);
    ((x1 - x0) + (y1 - y0) + (z1 - z0)) / 3.0 >= SOLID_SIZE || y1 - y0 >= 1.0
}
