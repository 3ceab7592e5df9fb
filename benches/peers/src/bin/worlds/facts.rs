//! The rows of what a version says of a state, beside the tables that a server would fill for itself at start-up.

use std::array::from_fn;
use std::cell::LazyCell;
use std::collections::VecDeque;

use blockshapes::{Axis, Direction, Face};
use blockshapes_minecraft::v26_1::{COLLISION, LIGHT, VERSION};
use blockshapes_peers::report::Report;
use blockshapes_peers::timing::contender;
use fastrand::Rng;

use crate::level::{index, local};
use crate::mobs::Habitat;

/// A torch lights the cells within 14 steps, and the cube around those has this side.
const SIDE: usize = 32;

fn table<T>(of_state: impl Fn(u32) -> T) -> Vec<T> {
    (0..COLLISION.len() as u32).map(of_state).collect()
}

/// A number for each of a state's faces, and which pairs of those seal the square between them.
struct FaceTable {
    faces: Vec<[u8; 6]>,
    sealed_by: Vec<[u64; 4]>,
}

impl FaceTable {
    fn new(face_of: impl Fn(u32, Direction) -> Face<'static>) -> FaceTable {
        let mut distinct: Vec<Face<'_>> = Vec::new();
        let mut faces = Vec::new();
        for state in 0..COLLISION.len() as u32 {
            faces.push(Direction::ALL.map(|side| {
                let face = face_of(state, side);
                distinct.extend((!distinct.contains(&face)).then_some(face));
                u8::try_from(distinct.iter().position(|&known| known == face).unwrap()).unwrap()
            }));
        }
        let mut sealed_by = vec![[0; 4]; distinct.len()];
        for (face, bits) in distinct.iter().zip(&mut sealed_by) {
            for (index, &other) in distinct.iter().enumerate() {
                bits[index / 64] |= u64::from(face.seals(other)) << (index % 64);
            }
        }
        FaceTable { faces, sealed_by }
    }

    #[inline(always)]
    fn seals(&self, from: u32, to: u32, side: Direction) -> bool {
        let leaving = usize::from(self.faces[from as usize][side as usize]);
        let entering = usize::from(self.faces[to as usize][side as usize ^ 1]);
        self.sealed_by[leaving][entering / 64] >> (entering % 64) & 1 == 1
    }
}

/// A cube stops light by its dampening alone, unless it is eight layers of snow.
fn light_face(state: u32, side: Direction) -> Face<'static> {
    let has_faces = !LIGHT.shape(state).is_cube() || COLLISION.block_name(state) == Some("snow");
    LIGHT.shape(if has_faces { state } else { 0 }).face(side)
}

/// A shape has no face on a side where it sticks out.
fn fluid_face(state: u32, side: Direction) -> Face<'static> {
    let axis = side.axis() as usize;
    let sticks_out =
        COLLISION
            .shape(state)
            .bounds()
            .is_some_and(|bounds| match side.offset()[axis] {
                1 => bounds.max[axis] > 1.0,
                _ => bounds.min[axis] < 0.0,
            });
    COLLISION
        .shape(if sticks_out { 0 } else { state })
        .face(side)
}

/// Spreads light from the middle of a cube of states, breadth first, and returns the sum of the levels.
#[inline(always)]
fn flood(
    states: &[u16],
    dampening: impl Fn(u32) -> u8,
    stops_light: impl Fn(u32, u32, Direction) -> bool,
) -> f64 {
    let middle = SIDE / 2 * (1 + SIDE + SIDE * SIDE);
    let mut levels = [0_u8; SIDE * SIDE * SIDE];
    let mut queue = VecDeque::with_capacity(1024);
    let mut sum = 0;
    levels[middle] = 14;
    queue.push_back(middle);
    while let Some(at) = queue.pop_front() {
        for side in Direction::ALL {
            let [x, y, z] = side.offset().map(|part| part as isize);
            let next = at.wrapping_add_signed(x + SIDE as isize * (z + SIDE as isize * y));
            let (from, to) = (u32::from(states[at]), u32::from(states[next]));
            let level = levels[at].saturating_sub(dampening(to).max(1));
            if level > levels[next] && !stops_light(from, to, side) {
                sum += u32::from(level - levels[next]);
                levels[next] = level;
                queue.push_back(next);
            }
        }
    }
    sum.into()
}

pub fn run(habitat: &Habitat<'_>, report: &mut Report) {
    let (count, scene) = (report.inputs(), habitat.scene);
    let random = &mut Rng::with_seed(8);
    let light = LazyCell::new(|| FaceTable::new(light_face));
    let near_the_ground = |random: &mut Rng| {
        let [x, y, z] = habitat.ground[random.usize(..habitat.ground.len())];
        [x, y + random.i32(-2..2), z]
    };
    let of_the_land = Vec::from_iter((0..count).map(|_| scene.state(near_the_ground(random))));
    let of_all_states = Vec::from_iter((0..count).map(|_| random.u32(..COLLISION.len() as u32)));
    for (mix, states) in [("the land", &of_the_land), ("all states", &of_all_states)] {
        // The answers are added up and not branched on, so that the lookup is all that is timed.
        macro_rules! rows {
            ($($name:literal: |$state:ident| $answer:expr, as $number:expr;)*) => {$(
                report.row(&format!("{}, {mix}", $name), || {
                    let filled = table(|$state| $answer);
                    vec![
                        contender("ours", states, |&$state| $number($answer)),
                        contender("table", states, move |&state| $number(filled[state as usize])),
                    ]
                });
            )*};
        }
        rows! {
            "light_dampening": |state| VERSION.light_dampening(state), as u32::from;
            "is_solid": |state| VERSION.is_solid(state), as u32::from;
            "blocks_motion": |state| VERSION.blocks_motion(state), as u32::from;
            "conducts_redstone": |state| VERSION.conducts_redstone(state), as u32::from;
            "blocks_view": |state| VERSION.blocks_view(state), as u32::from;
            "fluid": |state| VERSION.fluid(state).map_or(0, |fluid| fluid.amount), as u32::from;
            "rotate": |state| VERSION.rotate(state, 1) as u16, as u32::from;
            "mirror": |state| VERSION.mirror(state, Axis::X) as u16, as u32::from;
        }
        let side = |random: &mut Rng| Direction::ALL[random.usize(..6)];
        let steps = Vec::from_iter(
            states
                .windows(2)
                .map(|pair| (pair[0], pair[1], side(random))),
        );
        report.row(&format!("stops_light, {mix}"), || {
            let light: &FaceTable = &light;
            vec![
                contender("ours", &steps, |&(from, to, side)| {
                    u32::from(VERSION.stops_light(from, to, side))
                }),
                contender("table", &steps, |&(from, to, side)| {
                    u32::from(light.seals(from, to, side))
                }),
            ]
        });
        report.row(&format!("stops_fluid, {mix}"), || {
            let filled = FaceTable::new(fluid_face);
            vec![
                contender("ours", &steps, |&(from, to, side)| {
                    u32::from(VERSION.stops_fluid(from, to, side))
                }),
                contender("table", &steps, move |&(from, to, side)| {
                    u32::from(filled.seals(from, to, side))
                }),
            ]
        });
    }

    let torches = LazyCell::new(|| {
        let around = |_| {
            let torch = habitat.ground[random.usize(..habitat.ground.len())];
            let state = |at: usize| {
                let offset = [at % SIDE, at / SIDE / SIDE, at / SIDE % SIDE];
                let cell: [i32; 3] =
                    from_fn(|axis| torch[axis] + offset[axis] as i32 - SIDE as i32 / 2);
                let section = scene.sections.get(&cell.map(|at| at >> 4));
                section.map_or(0, |states| states[index(local(cell)) as usize] as u16)
            };
            Vec::from_iter((0..SIDE * SIDE * SIDE).map(state))
        };
        Vec::from_iter((0..count / 1024).map(around))
    });
    let dampening = table(|state| VERSION.light_dampening(state));
    report.row("a flood of light from a torch", || {
        let light: &FaceTable = &light;
        vec![
            contender("ours", &torches, |states| {
                let stops_light = |from, to, side| VERSION.stops_light(from, to, side);
                flood(states, |state| VERSION.light_dampening(state), stops_light)
            }),
            contender("table", &torches, |states| {
                let stops_light = |from, to, side| light.seals(from, to, side);
                flood(states, |state| dampening[state as usize], stops_light)
            }),
        ]
    });
}
