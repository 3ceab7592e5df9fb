//! What players and villagers put on land: houses, pens, fields and paths.

use blockshapes_minecraft::v26_1::COLLISION;
use fastrand::Rng;

use crate::scenes::Scene;

/// Each building stands on a plot of this many cells each way.
const PLOT: i32 = 9;
/// Plots are this far apart, so they fall anywhere in their sections.
const SPACING: usize = 19;

/// The block at an offset from a plot's corner, where y is 0 in the first free cell.
type Plan = fn([i32; 3]) -> Option<&'static str>;

pub fn build(scene: &mut Scene) {
    let mut random = Rng::with_seed(7);
    let [xs, zs] = scene.area().map(|[low, high]| (low..high).step_by(SPACING));
    for [x, z] in xs.flat_map(|x| zs.clone().map(move |z| [x, z])) {
        let Some(ground) = scene.dry_ground([x + PLOT / 2, z + PLOT / 2]) else {
            continue;
        };
        let plans: [(Plan, bool); 4] = [(house, true), (pen, false), (field, true), (path, false)];
        let (plan, is_levelled) = plans[random.usize(..plans.len())];
        for [dx, dz] in (0..PLOT * PLOT).map(|at| [at % PLOT, at / PLOT]) {
            let floor = if is_levelled {
                Some(ground)
            } else {
                scene.dry_ground([x + dx, z + dz])
            };
            for dy in -1..=7 {
                if let Some((floor, block)) = floor.zip(plan([dx, dy, dz])) {
                    let state = COLLISION.state(block).expect("the game has this state");
                    scene.set([x + dx, floor + dy, z + dz], state);
                }
            }
        }
    }
}

fn is_rim(at: i32) -> bool {
    at == 0 || at == PLOT - 1
}

fn house([x, y, z]: [i32; 3]) -> Option<&'static str> {
    let roof = 3 + x.min(PLOT - 1 - x);
    Some(match [x, y, z] {
        [_, -1, _] => "cobblestone",
        [4, 7, _] => "oak_slab",
        _ if y == roof && x < 4 => "oak_stairs[facing=east]",
        _ if y == roof => "oak_stairs[facing=west]",
        _ if y > roof => "air",
        [4, 0, 0] => "oak_door[facing=south,half=lower,open=true]",
        [4, 1, 0] => "oak_door[facing=south,half=upper,open=true]",
        [0 | 8, 1, 3..=5] => "glass_pane[north=true,south=true]",
        _ if is_rim(x) || is_rim(z) => "oak_planks",
        [1, 0, 6] => "red_bed[facing=south,part=foot]",
        [1, 0, 7] => "red_bed[facing=south,part=head]",
        [7, 0, 7] => "chest",
        [7, 0, 6] => "cauldron",
        [7, 0, 1] => "lantern",
        [3..=5, 0, 3..=5] => "white_carpet",
        _ => "air",
    })
}

fn pen([x, y, z]: [i32; 3]) -> Option<&'static str> {
    match [x, y, z] {
        [4, 0, 0] => Some("oak_fence_gate"),
        [0 | 8, 0, 0 | 8] => Some("cobblestone_wall"),
        [0 | 8, 1, 0 | 8] => Some("torch"),
        [0 | 8, 0, _] => Some("oak_fence[north=true,south=true]"),
        [_, 0, 0 | 8] => Some("oak_fence[east=true,west=true]"),
        _ => None,
    }
}

fn field([x, y, z]: [i32; 3]) -> Option<&'static str> {
    Some(match [x, y, z] {
        [0, 0, 0] => "composter",
        [_, -1, _] if is_rim(x) || is_rim(z) => "oak_log",
        [_, -1, _] => "farmland",
        [1..=7, 0, 1..=7] => "wheat[age=5]",
        _ => "air",
    })
}

fn path([x, y, z]: [i32; 3]) -> Option<&'static str> {
    match [x, y, z] {
        [3..=5, -1, _] | [_, -1, 3..=5] => Some("dirt_path"),
        [3..=5, 0, _] | [_, 0, 3..=5] => Some("air"),
        [2, 0..=2, 2] => Some("oak_fence"),
        [2, 3, 2] => Some("lantern"),
        [6, 0, 6..=8] => Some("cobblestone_slab"),
        _ => None,
    }
}
