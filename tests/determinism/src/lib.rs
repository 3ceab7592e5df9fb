//! A character wanders among real blocks and a moving lift, and asks every query as it goes. Each answer goes into
//! one digest, and most decide what happens next. Run it with `tests/determinism/run`.

use std::fmt::{Debug, Write};
use std::hash::Hasher;

use blockshapes_minecraft::Fluids;
use blockshapes_minecraft::blockshapes::{Aabb, Controller, Gait, Placed, Shape, ShapeMap};
use blockshapes_minecraft::v26_2::{COLLISION, EFFECTS, VERSION};

const STEPS: u32 = 100_000;
const CORNER: [i32; 3] = [99_984, 60, -24];

/// FNV-1a, of what is written to it. `Debug` writes a number so that it can be read back exactly.
#[derive(Default)]
struct Digest(fnv::FnvHasher);

impl Write for Digest {
    fn write_str(&mut self, text: &str) -> std::fmt::Result {
        self.0.write(text.as_bytes());
        Ok(())
    }
}

impl Digest {
    fn add(&mut self, answer: impl Debug) {
        _ = write!(self, "{answer:?}");
    }

    /// Each part is within `size` of 0. Half of them are on a grid, so that they land on seams.
    fn vector(&mut self, size: f64) -> [f64; 3] {
        [0; 3].map(|_| {
            self.add(0);
            let steps = if self.0.finish() >> 20 & 1 == 0 {
                8
            } else {
                1_000_003
            };
            ((self.0.finish() >> 32) % (2 * steps + 1)) as f64 / steps as f64 * size - size
        })
    }
}

fn state_at(cell: [i32; 3]) -> u32 {
    let mut noise = Digest::default();
    noise.add(cell);
    match (cell[1] - CORNER[1], noise.0.finish() >> 20 & 7) {
        (0, _) => 1,
        (1 | 4, 0) => (noise.0.finish() >> 32) as u32 % COLLISION.len() as u32,
        _ => 0,
    }
}

/// The wasm module exports the function under this name.
#[unsafe(no_mangle)]
pub extern "C" fn digest() -> u64 {
    let mut map = ShapeMap::solid();
    map.fill(CORNER, [32, 8, 32], |cell| {
        COLLISION.at(state_at(cell), cell)
    })
    .unwrap();
    let middle = [CORNER[0] + 16, CORNER[1] + 6, CORNER[2] + 16].map(f64::from);
    let mut player = Controller::new(Aabb::from_feet(middle, 0.6, 1.8));
    let (mut digest, mut lift) = (Digest::default(), Aabb::CELL);
    for step in 0..STEPS {
        let lifted = digest.vector(0.125);
        if step % 64 == 0 {
            lift = Aabb::from_feet(player.aabb.feet(), 1.5, 0.25).translate(digest.vector(1.0));
            player.keeps_to_edges = step % 256 == 0;
        }
        if step % 1000 == 0 {
            map.set(Shape::cube().at(player.aabb.cells().next().unwrap()));
        }
        lift = lift.translate(lifted);
        let lifts = [lift];
        let world = map.world().with_boxes(&lifts);
        let (start, [dx, dy, dz]) = (player.aabb, digest.vector(0.5));
        let delta = [dx, dy - 0.25, dz];
        let advance = player.advance(&world, delta, &[lifted]).unwrap();
        if advance.is_crushed {
            player.aabb = Aabb::from_feet(middle, 0.6, 1.8);
        }
        digest.add((player, advance));

        let (body, eyes) = (player.aabb, player.aabb.center());
        let far = body
            .translate(digest.vector([4.0, 64.0][step as usize / 8 % 2]))
            .center();
        let cells =
            |blocks: &mut dyn Iterator<Item = Placed<'_>>| Vec::from_iter(blocks.map(Placed::cell));
        if step % 16 == 0 {
            let gait = Gait::new(0.6, 1.8);
            let from = world.foothold(&gait, body.feet()).unwrap();
            digest.add(from.map(|from| Vec::from_iter(world.strides(&gait, from))));
        }
        match step % 8 {
            0 => digest.add((world.raycast(eyes, far), world.raycast_crossed(eyes, far))),
            1 => digest.add((world.cast(body, delta), world.exposure(body, far))),
            2 => digest.add((Vec::from_iter(world.contacts(body)), world.supporting(body))),
            3 => digest.add(world.nearest_free(body.translate(delta), Aabb::CELL.inflate(1.0))),
            4 => digest.add(cells(
                &mut world.collisions_along(body, [4.0 * dx, -1.0, dz]).flatten(),
            )),
            5 => digest.add((
                world.with_f32_positions().walk(body, delta, 0.6, true),
                world.push_out(start, 1.0),
            )),
            6 => digest.add((
                VERSION.clip_in(&world, state_at, eyes, far, Fluids::Any),
                VERSION.sneak(&world, body, delta, 0.6, true, 0.0),
            )),
            _ => digest.add(Vec::from_iter(VERSION.entered(
                &EFFECTS.world(state_at),
                start,
                delta,
                advance.delta,
            ))),
        }
    }
    digest.0.finish()
}
