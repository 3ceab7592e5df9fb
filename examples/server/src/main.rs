//! The core of a headless server: `cargo run --manifest-path examples/server/Cargo.toml [r.0.0.mca]`.
//! It loads a region or makes a world, drops mobs on it and walks them on two threads while a third mines,
//! and then places a torch, fills a bucket, sets off TNT, builds a structure, and tries a piston, a stream and a well.

mod bucket;
mod explosion;
mod generate;

mod machines;
mod mob;
mod region;
mod registry;
mod simulate;
mod storage;
mod structure;
#[cfg(test)]
mod tests;
mod torch;

use std::error::Error;
use std::fs::File;
use std::io::BufReader;
use std::path::Path;
use std::process::ExitCode;

use blockshapes_minecraft::Fluids;
use blockshapes_minecraft::blockshapes::{Axis, QueryError};
use blockshapes_minecraft::v26_2::OUTLINE;
use mob::Mob;
use simulate::{Summary, TICKS};
use storage::Storage;

const MOBS: usize = 2000;

fn main() -> ExitCode {
    let path = std::env::args_os().nth(1);
    let path = path.as_ref().map(Path::new);
    match run(path) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!(
                "{}: {error}",
                path.unwrap_or(Path::new("the generated world")).display()
            );
            ExitCode::FAILURE
        }
    }
}

fn run(path: Option<&Path>) -> Result<(), Box<dyn Error>> {
    let storage = match path {
        Some(path) => {
            let loaded = region::load(BufReader::new(File::open(path)?))?;
            loaded
                .unknown
                .iter()
                .for_each(|complaint| eprintln!("warning: {complaint}"));
            loaded.storage
        }
        None => generate::hills(),
    };
    let mut mobs = mob::spawn(&storage, MOBS);
    if mobs.is_empty() {
        return Err("it has no finished chunks".into());
    }
    println!(
        "{} sections, {} mobs",
        storage.positions().len(),
        mobs.len()
    );

    let Summary { tick, blocks_mined } = simulate::run(&storage, &mut mobs)?;
    let standing = mobs.iter().filter(|mob| mob.body.on_ground).count();
    let swimming = mobs.iter().filter(|mob| mob.is_swimming).count();
    println!(
        "after {TICKS} ticks, {standing} are on the ground, {swimming} swim and {blocks_mined} blocks are mined"
    );
    let alone = simulate::profile(&storage, &mut mobs)?;
    println!("a tick takes {tick:.2?}, and {alone:.2?} on one thread");
    let hurt = mobs.iter().filter(|mob| mob.damage > 0.0).count();
    println!("{hurt} have been hurt by a fall or a block");

    place_a_torch(&storage, &mobs)?;
    fill_a_bucket(&storage, &mobs)?;

    let feet = mobs[0].body.position;
    let caught = explosion::explode(
        &storage,
        &mut mobs,
        [feet[0] + 2.0, feet[1] + 1.0, feet[2]],
        explosion::TNT,
    )?;
    println!(
        "TNT catches {caught} mobs; the one beside it has now taken {:.1} damage",
        mobs[0].damage
    );

    let origin = feet.map(|at| at.floor() as i32);
    let placed = structure::place(&storage, origin, Some(Axis::X), 1)?;
    println!(
        "a gateway of {placed} blocks is placed turned, around {}",
        describe(&storage, origin)
    );

    // The stream, the well and the piston's room are dug inside one section, which is surely loaded.
    let [x, y, z] = storage.positions()[0].map(|at| 16 * at + 2);
    let (distance, is_smothered) = machines::squeeze_a_mob(&storage, [x, y, z])?;
    let outcome = if is_smothered {
        "suffocates"
    } else {
        "is unhurt"
    };
    println!("a piston pushes a mob {distance:.2} blocks against a wall, where it {outcome}");
    println!(
        "a stream carries a mob {:.2} blocks",
        machines::float_a_mob(&storage, [x, y, z + 4])?
    );
    let height = machines::escape_a_well(&storage, [x, y, z + 8])?;
    println!("a mob swims and climbs {height:.2} blocks up a well");
    Ok(())
}

fn describe(storage: &Storage, cell: [i32; 3]) -> String {
    OUTLINE
        .describe(storage.state(cell))
        .map_or(String::new(), |text| text.to_string())
}

/// The ground a few blocks ahead of a mob.
fn gaze(mob: &Mob) -> [f64; 3] {
    let [x, y, z] = mob.body.eyes();
    [x + 3.0, y - 3.0, z + 1.0]
}

fn place_a_torch(storage: &Storage, mobs: &[Mob]) -> Result<(), QueryError> {
    for mob in mobs {
        if let Some(hit) = storage.aim(mob.body.eyes(), gaze(mob), Fluids::None)?
            && let Some(cell) = torch::place(storage, hit)
        {
            println!(
                "a mob aims at the {:?} face of {}",
                hit.face,
                describe(storage, hit.cell)
            );
            println!("and places {} at {cell:?}", describe(storage, cell));
            return Ok(());
        }
    }
    println!("no mob sees a place for a torch");
    Ok(())
}

fn fill_a_bucket(storage: &Storage, mobs: &[Mob]) -> Result<(), QueryError> {
    for mob in mobs {
        if let Some(kind) = bucket::fill(storage, mob.body.eyes(), gaze(mob))? {
            println!("a mob fills a bucket with {kind:?}");
            return Ok(());
        }
    }
    println!("no mob sees a source to fill a bucket from");
    Ok(())
}
