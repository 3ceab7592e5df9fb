//! A* for a walking mob, over slabs, stairs, fences and doors. It plans again only when a change of
//! block could matter.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use blockshapes::{Aabb, Direction, QueryError, ShapeMap};

blockshapes::shapes! {
    mod blocks {
        block Air, Lava = empty;
        block Stone, Planks = cube;
        block Slab = box(0, 0, 0, 16, 8, 16);
        // They rise toward the east.
        block Stairs = cube - box(0, 8, 0, 8, 16, 16);
        block Fence = box(6, 0, 0, 10, 24, 16);
        block Door { open: bool, powered: bool } =
            if open { box(0, 0, 0, 16, 32, 3) } else { box(0, 0, 0, 3, 32, 16) };
    }
}
use blocks::{COLLISION, Door, Fence, Lava, Planks, Slab, Stairs, Stone};

const STEP_HEIGHT: f64 = 0.6;
const SAFE_FALL: f64 = 3.0;
const PIXELS: f64 = 16.0;

/// The middle of a column of cells, and the height of the feet there in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Node {
    x: i32,
    z: i32,
    feet: i32,
}

impl Node {
    fn body(self) -> Aabb {
        let [x, z] = [self.x, self.z].map(|at| f64::from(at) + 0.5);
        Aabb::from_feet([x, f64::from(self.feet) / PIXELS, z], 0.6, 1.8)
    }

    /// Where walking one block leads, by the physics that the mob will really move with.
    fn walk(self, side: Direction, solid: &ShapeMap) -> Result<Option<Node>, QueryError> {
        let world = solid.world();
        let [dx, _, dz] = side.offset();
        let mut body = self.body();
        // In quarters, since stairs take two steps.
        for _ in 0..4 {
            let moved = world.walk(
                body,
                [f64::from(dx) / 4.0, -0.08, f64::from(dz) / 4.0],
                STEP_HEIGHT,
                true,
            )?;
            if moved.blocked[0] || moved.blocked[2] {
                return Ok(None);
            }
            body = moved.aabb;
        }
        let fall = world.slide(body, [0.0, -SAFE_FALL, 0.0])?;
        let feet = (fall.aabb.min[1] * PIXELS).round() as i32;
        Ok(fall.on_ground.then_some(Node {
            x: self.x + dx,
            z: self.z + dz,
            feet,
        }))
    }
}

struct Planner {
    solid: ShapeMap,
    /// Air and lava have the same shape, so the solid is not all that a path depends on.
    lava: HashSet<[i32; 3]>,
    start: Node,
    goal: Node,
    path: Option<Vec<Node>>,
}

impl Planner {
    fn plan(&self) -> Result<Option<Vec<Node>>, QueryError> {
        let estimate = |node: Node| node.x.abs_diff(self.goal.x) + node.z.abs_diff(self.goal.z);
        let mut came_from: HashMap<Node, Option<Node>> = HashMap::new();
        let mut open = BinaryHeap::from([Reverse((estimate(self.start), 0, self.start, None))]);
        while let Some(Reverse((_, cost, node, previous))) = open.pop() {
            if came_from.contains_key(&node) {
                continue;
            }
            came_from.insert(node, previous);
            if node == self.goal {
                let mut path: Vec<Node> =
                    std::iter::successors(Some(node), |node| came_from[node]).collect();
                path.reverse();
                return Ok(Some(path));
            }
            for side in [
                Direction::North,
                Direction::South,
                Direction::West,
                Direction::East,
            ] {
                if let Some(next) = node.walk(side, &self.solid)?
                    && !next.body().cells().any(|cell| self.lava.contains(&cell))
                {
                    open.push(Reverse((
                        cost + 1 + estimate(next),
                        cost + 1,
                        next,
                        Some(node),
                    )));
                }
            }
        }
        Ok(None)
    }

    /// Changes a block, and returns whether that took a new plan.
    fn set(&mut self, cell: [i32; 3], state: u32) -> Result<bool, QueryError> {
        let has_new_solid = self.solid.set(COLLISION.at(state, cell));
        let has_new_lava = match state == Lava.state() {
            true => self.lava.insert(cell),
            false => self.lava.remove(&cell),
        };
        let matters = has_new_solid || has_new_lava;
        if matters {
            self.path = self.plan()?;
        }
        Ok(matters)
    }

    fn length(&self) -> Option<usize> {
        self.path.as_ref().map(|path| path.len() - 1)
    }
}

fn door(open: bool, powered: bool) -> u32 {
    Door { open, powered }.state()
}

const DOORWAY: [i32; 3] = [2, 0, 0];
const SLAB: [i32; 3] = [2, 0, 3];

/// A fence with a closed door, and further along it a slab. Stairs lead up to the goal.
///
/// ```text
/// start . door  . stairs goal
///   .   . fence .   .     .
///   .   . fence .   .     .
///   .   . slab  .   .     .
/// ```
fn yard() -> Result<Planner, QueryError> {
    let mut solid = ShapeMap::new();
    solid.fill([0, -1, 0], [6, 1, 4], |cell| {
        COLLISION.at(Stone.state(), cell)
    })?;
    for (cell, state) in [
        (DOORWAY, door(false, false)),
        ([2, 0, 1], Fence.state()),
        ([2, 0, 2], Fence.state()),
        (SLAB, Slab.state()),
        ([4, 0, 0], Stairs.state()),
        ([5, 0, 0], Stone.state()),
    ] {
        solid.set(COLLISION.at(state, cell));
    }
    let mut planner = Planner {
        solid,
        lava: HashSet::new(),
        start: Node {
            x: 0,
            z: 0,
            feet: 0,
        },
        goal: Node {
            x: 5,
            z: 0,
            feet: 16,
        },
        path: None,
    };
    planner.path = planner.plan()?;
    Ok(planner)
}

fn main() -> Result<(), QueryError> {
    let mut planner = yard()?;
    println!("at first, the path has {:?} moves", planner.length());
    for (what, cell, state) in [
        ("the floor is repaved", [1, -1, 0], Planks.state()),
        ("the door gets power", DOORWAY, door(false, true)),
        ("the door opens", DOORWAY, door(true, true)),
        ("lava flows behind it", [3, 0, 0], Lava.state()),
    ] {
        let outcome = if planner.set(cell, state)? {
            "a new plan"
        } else {
            "the same plan"
        };
        println!("{what}: {outcome}, of {:?} moves", planner.length());
    }
    Ok(())
}

#[test]
fn it_plans_again_only_when_that_could_matter() -> Result<(), QueryError> {
    let mut planner = yard()?;
    assert!(planner.path.iter().flatten().any(|node| *node
        == Node {
            x: 2,
            z: 3,
            feet: 8
        }));
    for (cell, state, plans, length) in [
        ([1, -1, 0], Planks.state(), false, Some(11)),
        (DOORWAY, door(false, true), false, Some(11)),
        (SLAB, Fence.state(), true, None),
        (DOORWAY, door(true, true), true, Some(5)),
        ([3, 0, 0], Lava.state(), true, None),
        ([3, 0, 0], blocks::Air.state(), true, Some(5)),
        ([4, 0, 0], Stone.state(), true, None),
    ] {
        assert_eq!(
            (planner.set(cell, state)?, planner.length()),
            (plans, length)
        );
        assert_eq!(planner.path, planner.plan()?);
    }
    Ok(())
}
