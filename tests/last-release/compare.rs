//! Compares the answers of the last release with those of this checkout. Run it with
//! `tests/last-release/compare`, which writes its manifest.

mod scene;

/// The same questions, compiled against one of the two libraries.
macro_rules! asked_of {
    ($library:ident) => {
        #[path = "."]
        #[allow(clippy::duplicate_mod)]
        mod $library {
            use ::$library as minecraft;
            pub mod states;
            pub mod worlds;
        }
    };
}
asked_of!(main);
asked_of!(released);

use std::collections::BTreeMap;
use std::process::ExitCode;

/// What was asked, and what was answered. `Debug` prints each bit of a number.
type Answers = Vec<(String, String)>;

fn matches(pattern: &str, question: &str) -> bool {
    let (start, later) = pattern.split_once('*').unwrap_or((pattern, ""));
    let rest = question.strip_prefix(start);
    rest.is_some_and(|rest| rest.contains(later))
}

fn main() -> ExitCode {
    let scenes = std::env::var("SCENES").map_or(600, |count| count.parse().unwrap());
    let of_scenes = (0..scenes).map(|seed| {
        let scene = scene::Scene::new(seed);
        [released::worlds::answers, main::worlds::answers].map(|answers| answers(&scene))
    });
    let of_versions = (0..6)
        .map(|index| [released::states::answers, main::states::answers].map(|ask| ask(index)));

    let mut listed: BTreeMap<&str, usize> = include_str!("differences.txt")
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
        .map(|line| (line, 0))
        .collect();
    let (mut asked, mut failures) = (0, 0);
    for [old, new] in of_versions.chain(of_scenes) {
        assert_eq!(old.len(), new.len());
        asked += old.len();
        for ((question, old), (_, new)) in old.iter().zip(&new).filter(|(old, new)| old != new) {
            match listed
                .iter_mut()
                .find(|(start, _)| matches(start, &format!("{question} was {old} now {new}")))
            {
                Some((_, count)) => *count += 1,
                None => {
                    failures += 1;
                    if failures <= 20 {
                        println!("{question}\n    released: {old}\n    now:      {new}");
                    }
                }
            }
        }
    }
    for (start, count) in listed {
        println!("{count} listed differences: {start}");
        failures += usize::from(count == 0);
    }
    println!("{} passed, {failures} failed", asked - failures);
    ExitCode::from(u8::from(failures > 0))
}
