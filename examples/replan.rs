//! A* for a walking mob, over slabs, stairs, fences and doors. It plans again only when a block near its path has
//! changed in a way that could matter.

use std::collections::HashSet;

use blockshapes::{Aabb, Foothold, Gait, QueryError, ShapeMap, StrideKind};
use pathfinding::directed::astar::astar;

blockshapes::shapes! {
    mod blocks {
        block Air, Lava = empty;
        block Stone, Planks = cube;
        block Slab = box(0, 0, 0, 16, 8, 16);
        // The stairs rise toward the east.
        block Stairs = cube - box(0, 8, 0, 8, 16, 16);
        block Fence = box(6, 0, 0, 10, 24, 16);
        block Door { open: bool, powered: bool } =
            if open { box(0, 0, 0, 16, 32, 3) } else { box(0, 0, 0, 3, 32, 16) };
    }
}
use blocks::{COLLISION, Door, Fence, Lava, Planks, REACH, Slab, Stairs, Stone};

const GAIT: Gait = Gait::new(0.6, 1.8);
/// Without a limit, the search for a goal that cannot be reached would cover the whole world.
const MOST_NODES: usize = 2000;
/// A straight stride costs 10.
const JUMP_COST: u32 = 8;

fn body(at: Foothold) -> Aabb {
    Aabb::from_feet(at.feet(), GAIT.width, GAIT.height)
}

/// The cost of the best way between two places over flat ground.
fn distance(from: Foothold, to: Foothold) -> u32 {
    let [dx, dz] = [0, 2].map(|axis| (from.feet()[axis] - to.feet()[axis]).abs() as u32);
    10 * dx.max(dz) + 4 * dx.min(dz)
}

struct Planner {
    solid: ShapeMap,
    /// Air and lava have the same shape, so the solid is not all that a path depends on.
    lava: HashSet<[i32; 3]>,
    start: [f64; 3],
    goal: [f64; 3],
    path: Option<Vec<Foothold>>,
}

impl Planner {
    fn plan(&self) -> Result<Option<Vec<Foothold>>, QueryError> {
        let world = self.solid.world();
        let (Some(start), Some(goal)) = (
            world.foothold(&GAIT, self.start)?,
            world.foothold(&GAIT, self.goal)?,
        ) else {
            return Ok(None);
        };
        let (mut nodes, mut failure) = (0, None);
        let successors = |&from: &Foothold| {
            nodes += 1;
            if nodes > MOST_NODES {
                return Vec::new();
            }
            self.ways_from(from).unwrap_or_else(|error| {
                failure = Some(error);
                Vec::new()
            })
        };
        let found = astar(
            &start,
            successors,
            |&at| distance(at, goal),
            |&at| at == goal,
        );
        failure.map_or(Ok(found.map(|(path, _)| path)), Err)
    }

    /// Each safe place that is one stride away, and the cost of that stride.
    fn ways_from(&self, from: Foothold) -> Result<Vec<(Foothold, u32)>, QueryError> {
        let mut ways = Vec::new();
        for stride in self.solid.world().strides(&GAIT, from) {
            let stride = stride?;
            // A diagonal passes over the corners of two more columns.
            if !body(from)
                .union(body(stride.to))
                .cells()
                .any(|cell| self.lava.contains(&cell))
            {
                let effort = if stride.kind == StrideKind::Jump {
                    JUMP_COST
                } else {
                    0
                };
                ways.push((stride.to, distance(from, stride.to) + effort));
            }
        }
        Ok(ways)
    }

    /// Changes a block, and returns whether that took a new plan. A change that is far from the path cannot break it,
    /// though it may open a shorter one.
    fn set(&mut self, cell: [i32; 3], state: u32) -> Result<bool, QueryError> {
        let has_new_solid = self.solid.set(COLLISION.at(state, cell));
        let has_new_lava = match state == Lava.state() {
            true => self.lava.insert(cell),
            false => self.lava.remove(&cell),
        };
        let matters = (has_new_solid || has_new_lava) && self.is_near_the_path(cell);
        if matters {
            self.path = self.plan()?;
        }
        Ok(matters)
    }

    /// While there is no path, any change may open one.
    fn is_near_the_path(&self, cell: [i32; 3]) -> bool {
        let reach = REACH.translate(cell.map(f64::from));
        // On its way, the body may step up onto something, or down into a dip.
        let is_near = |(&from, &to): (&Foothold, &Foothold)| {
            body(from)
                .union(body(to))
                .inflate(GAIT.step_height)
                .intersects(reach)
        };
        let is_near_any = |path: &Vec<Foothold>| {
            path.iter()
                .zip(path[1..].iter().chain(path.last()))
                .any(is_near)
        };
        self.path.as_ref().is_none_or(is_near_any)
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

/// A fence with an open door, and further along it a slab. Stairs lead up to the goal.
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
        (DOORWAY, door(true, false)),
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
        start: [0.5, 0.0, 0.5],
        goal: [5.5, 1.0, 0.5],
        path: None,
    };
    planner.path = planner.plan()?;
    Ok(planner)
}

fn main() -> Result<(), QueryError> {
    let mut planner = yard()?;
    println!("at first, the path has {:?} strides", planner.length());
    for (what, cell, state) in [
        ("the floor is repaved", [1, -1, 0], Planks.state()),
        ("the door gets power", DOORWAY, door(true, true)),
        ("a block is put in a far corner", [5, 0, 3], Stone.state()),
        ("the door shuts", DOORWAY, door(false, true)),
        ("lava flows behind the slab", [3, 0, 3], Lava.state()),
    ] {
        let outcome = if planner.set(cell, state)? {
            "a new plan"
        } else {
            "the same plan"
        };
        println!("{what}: {outcome}, of {:?} strides", planner.length());
    }
    Ok(())
}

#[test]
fn it_plans_again_only_when_that_could_matter() -> Result<(), QueryError> {
    let mut planner = yard()?;
    for (cell, state, plans, length) in [
        ([1, -1, 0], Planks.state(), false, Some(5)),
        (DOORWAY, door(true, true), false, Some(5)),
        ([5, 0, 3], Stone.state(), false, Some(5)),
        // The mob now has to jump.
        ([4, 0, 0], Stone.state(), true, Some(5)),
        (DOORWAY, door(false, true), true, Some(8)),
        // The mob now jumps from the slab onto the fence.
        ([3, 0, 3], Lava.state(), true, Some(8)),
        (SLAB, Fence.state(), true, None),
        (DOORWAY, door(true, true), true, Some(5)),
    ] {
        assert_eq!(
            (planner.set(cell, state)?, planner.length()),
            (plans, length),
            "{cell:?}"
        );
        assert_eq!(planner.path, planner.plan()?);
    }
    Ok(())
}

#[test]
fn it_gives_up_on_a_goal_that_it_cannot_reach_in_a_wide_world() -> Result<(), QueryError> {
    let mut planner = yard()?;
    planner
        .solid
        .fill([-100, -1, -100], [600, 1, 200], |cell| {
            COLLISION.at(Stone.state(), cell)
        })?;
    planner.goal = [400.5, 0.0, 0.5];
    assert_eq!(planner.plan()?.map(|path| path.len()), Some(401));
    planner.solid.fill([400, 0, 0], [1, 2, 1], |cell| {
        COLLISION.at(Stone.state(), cell)
    })?;
    planner.goal[1] = 2.0;
    assert_eq!(planner.plan()?, None);
    Ok(())
}
