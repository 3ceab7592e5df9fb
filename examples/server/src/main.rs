//! The core of a headless server: `cargo run --manifest-path examples/server/Cargo.toml [r.0.0.mca]`.
//! It loads a region or makes a world, drops mobs on it and walks them on two threads while a third mines,
//! and has one place a torch.

mod generate;
mod level;
mod mob;
mod region;
mod simulate;
#[cfg(test)]
mod tests;
mod torch;

use std::error::Error;
use std::fs::File;
use std::io::BufReader;
use std::path::Path;
use std::process::ExitCode;

use blockshapes_minecraft::v26_1::OUTLINE;
use level::Level;
use simulate::{Summary, TICKS};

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
    let level = match path {
        Some(path) => {
            let loaded = region::load(BufReader::new(File::open(path)?))?;
            loaded
                .unknown
                .iter()
                .for_each(|complaint| eprintln!("warning: {complaint}"));
            loaded.level
        }
        None => generate::hills(),
    };
    let mut mobs = mob::spawn(&level, MOBS);
    if mobs.is_empty() {
        return Err("it has no finished chunks".into());
    }
    println!("{} sections, {} mobs", level.positions().len(), mobs.len());

    let Summary { tick, blocks_mined } = simulate::run(&level, &mut mobs)?;
    let standing = mobs.iter().filter(|mob| mob.on_ground).count();
    println!(
        "after {TICKS} ticks, {standing} are on the ground and {blocks_mined} blocks are mined; a tick takes {tick:.2?}"
    );

    let describe = |level: &Level, cell: [i32; 3]| {
        OUTLINE
            .describe(level.state(cell))
            .map_or(String::new(), |text| text.to_string())
    };
    for mob in &mobs {
        let [x, y, z] = mob.eyes();
        if let Some(hit) = torch::aim(&level, [x, y, z], [x + 3.0, y - 3.0, z + 1.0])?
            && let Some(cell) = torch::place(&level, hit)
        {
            println!(
                "a mob aims at the {:?} face of {}",
                hit.face,
                describe(&level, hit.cell)
            );
            println!("and places {} at {cell:?}", describe(&level, cell));
            return Ok(());
        }
    }
    println!("no mob sees a place for a torch");
    Ok(())
}
