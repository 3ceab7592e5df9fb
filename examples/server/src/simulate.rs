//! Ticks the mobs on two threads, while a third mines the blocks that they stand on.

use std::sync::Barrier;
use std::thread;
use std::time::{Duration, Instant};

use blockshapes_minecraft::Fluids;
use blockshapes_minecraft::blockshapes::QueryError;
use blockshapes_minecraft::v26_2::Air;
use fastrand::Rng;

use crate::mob::Mob;
use crate::storage::Storage;

/// Enough to fall from the top of the world, and then to walk for ten seconds.
pub const TICKS: usize = 400;
const WORKERS: usize = 2;
const DIGS_PER_TICK: usize = 2;

pub struct Summary {
    /// The median of the later ticks, in which the mobs have landed.
    pub tick: Duration,
    pub blocks_mined: usize,
}

pub fn run(storage: &Storage, mobs: &mut [Mob]) -> Result<Summary, QueryError> {
    let lookouts: Vec<[f64; 3]> = mobs.iter().map(|mob| mob.body.eyes()).collect();
    let shares: Vec<&mut [Mob]> = mobs
        .chunks_mut(mobs.len().div_ceil(WORKERS).max(1))
        .collect();
    let barrier = &Barrier::new(shares.len() + 1);
    thread::scope(|scope| {
        let work = |share: &mut [Mob]| {
            each_tick(barrier, || {
                share.iter_mut().try_for_each(|mob| mob.tick(storage))
            })
        };
        let workers: Vec<_> = shares
            .into_iter()
            .map(|share| scope.spawn(move || work(share)))
            .collect();

        let mut random = Rng::with_seed(2);
        let mut blocks_mined = 0;
        let mut times = each_tick(barrier, || {
            for _ in 0..DIGS_PER_TICK {
                blocks_mined += usize::from(dig_below(storage, random.choice(&lookouts))?);
            }
            Ok(())
        })?;
        for worker in workers {
            worker.join().expect("a query does not panic")?;
        }
        Ok(Summary {
            tick: median(&mut times[TICKS / 2..]),
            blocks_mined,
        })
    })
}

/// Goes on for some ticks on one thread. Returns the median time of a tick.
pub fn profile(storage: &Storage, mobs: &mut [Mob]) -> Result<Duration, QueryError> {
    let mut ticks = Vec::new();
    for _ in 0..TICKS / 4 {
        let start = Instant::now();
        mobs.iter_mut().try_for_each(|mob| mob.tick(storage))?;
        ticks.push(start.elapsed());
    }
    Ok(median(&mut ticks))
}

fn median(times: &mut [Duration]) -> Duration {
    times.sort_unstable();
    times[times.len() / 2]
}

/// Does some work in each tick, and returns how long each took for all the threads. After an error this thread only keeps in
/// step, or the other threads would wait for ever.
fn each_tick(
    barrier: &Barrier,
    mut work: impl FnMut() -> Result<(), QueryError>,
) -> Result<Vec<Duration>, QueryError> {
    let mut outcome = Ok(());
    let tick = |_| {
        let start = Instant::now();
        outcome = outcome.and_then(|()| work());
        barrier.wait();
        start.elapsed()
    };
    let times = (0..TICKS).map(tick).collect();
    outcome.map(|()| times)
}

/// Removes the highest block under a point.
fn dig_below(storage: &Storage, point: Option<&[f64; 3]>) -> Result<bool, QueryError> {
    let Some(&[x, y, z]) = point else {
        return Ok(false);
    };
    let hit = storage.aim([x, y, z], [x, y - 400.0, z], Fluids::None)?;
    Ok(hit.is_some_and(|hit| storage.set(hit.cell, Air.state())))
}
