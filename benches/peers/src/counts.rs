//! Instructions and mispredicted branches, as callgrind counts them. They do not depend on how busy
//! the machine is. Its predictor is simpler than a real one, so that count only compares like with like.

use std::process::{Command, exit};
use std::{env, fs};

use crate::timing::Contender;

/// Is set for the copy of the program that runs under callgrind, and names callgrind's files.
const DUMPS: &str = "BLOCKSHAPES_CALLGRIND_DUMPS";

pub struct Counter {
    path: String,
    dumps: u32,
}

/// callgrind counts only within this function, and writes a file each time that it returns.
#[inline(never)]
fn counted_pass(contender: &mut Contender<'_>) {
    (contender.pass)();
    std::hint::black_box(());
}

impl Counter {
    /// Unless this is that copy, it runs the program again under callgrind, and exits as that does.
    pub fn start() -> Counter {
        if let Ok(path) = env::var(DUMPS) {
            return Counter { path, dumps: 0 };
        }
        let program = env::current_exe().expect("the program has a path");
        let path = format!("{}.callgrind", program.display());
        let function = "blockshapes_peers::counts::counted_pass";
        let status = Command::new("valgrind")
            .args(["--quiet", "--tool=callgrind", "--branch-sim=yes"])
            .arg(format!("--toggle-collect={function}"))
            .arg(format!("--dump-after={function}"))
            .arg(format!("--callgrind-out-file={path}"))
            .arg(program)
            .args(env::args_os().skip(1))
            .env(DUMPS, &path)
            .status()
            .expect("valgrind is installed");
        exit(status.code().unwrap_or(1))
    }

    /// The files stay beside the program, numbered in this order, for `callgrind_annotate`.
    pub fn print(&mut self, label: &str, contenders: Vec<Contender<'_>>) {
        print!("{label:<32}");
        for mut contender in contenders {
            counted_pass(&mut contender);
            self.dumps += 1;
            let dump = fs::read_to_string(format!("{}.{}", self.path, self.dumps));
            let dump = dump.expect("callgrind has written its file");
            let totals = dump.lines().find_map(|line| line.strip_prefix("totals: "));
            // Instructions; then conditional branches, and how many were mispredicted. Zeros are left off the end.
            let totals: Vec<f64> = totals
                .expect("it has totals")
                .split(' ')
                .flat_map(str::parse)
                .collect();
            let each =
                |column: usize| totals.get(column).unwrap_or(&0.0) / contender.answers.len() as f64;
            print!(
                " | {} {:.0} ({:.1} missed)",
                contender.name,
                each(0),
                each(2)
            );
        }
        println!();
    }
}
