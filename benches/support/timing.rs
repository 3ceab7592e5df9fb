//! Times several answers to one question, on the same inputs, in the same run.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// Enough that no branch predictor learns them.
pub const INPUTS: usize = 1 << 17;

const ROUNDS: usize = 7;
const LEAST_PER_ROUND: Duration = Duration::from_millis(8);

pub struct Contender<'a> {
    pub name: &'static str,
    /// Each answer as a number. Timing adds them up, so that none can be optimized away.
    answers: Vec<f64>,
    pass: Box<dyn FnMut() + 'a>,
}

/// An answer that can be added up cheaply.
pub trait Answer: Copy {
    fn bits(self) -> u64;
    fn number(self) -> f64;
}

impl Answer for bool {
    fn bits(self) -> u64 {
        self.into()
    }

    fn number(self) -> f64 {
        self.into()
    }
}

impl Answer for f64 {
    fn bits(self) -> u64 {
        self.to_bits()
    }

    fn number(self) -> f64 {
        self
    }
}

pub fn contender<'a, I, A: Answer>(
    name: &'static str,
    inputs: &'a [I],
    mut answer: impl FnMut(&I) -> A + 'a,
) -> Contender<'a> {
    // One loop serves both purposes, so that `answer` has one call site and is inlined into it.
    let mut pass = move |answers: Option<&mut Vec<f64>>| {
        let mut sum = 0_u64;
        let mut answers = black_box(answers);
        for input in black_box(inputs) {
            let answer = answer(input);
            sum = sum.wrapping_add(answer.bits());
            if let Some(answers) = &mut answers {
                answers.push(answer.number());
            }
        }
        black_box(sum);
    };
    let mut answers = Vec::new();
    pass(Some(&mut answers));
    Contender {
        name,
        answers,
        pass: Box::new(move || pass(None)),
    }
}

pub struct Timing {
    pub name: &'static str,
    pub nanoseconds: f64,
    /// The share of its answers that are not those of the first contender.
    pub disagreement: f64,
}

/// The best of several rounds, in each of which every contender has a turn. Noise only adds time.
pub fn race(mut contenders: Vec<Contender<'_>>) -> Vec<Timing> {
    let mut rounds = vec![Vec::new(); contenders.len()];
    for _ in 0..ROUNDS {
        for (contender, times) in contenders.iter_mut().zip(&mut rounds) {
            let start = Instant::now();
            let mut operations = 0;
            while start.elapsed() < LEAST_PER_ROUND {
                (contender.pass)();
                operations += contender.answers.len();
            }
            times.push(start.elapsed().as_secs_f64() * 1e9 / operations as f64);
        }
    }
    let timing = |(contender, mut times): (&Contender<'_>, Vec<f64>)| {
        times.sort_by(f64::total_cmp);
        let pairs = contender.answers.iter().zip(&contenders[0].answers);
        let differing = pairs
            .filter(|(theirs, ours)| (*theirs - *ours).abs() > 1e-6)
            .count();
        Timing {
            name: contender.name,
            nanoseconds: times[0],
            disagreement: differing as f64 / contender.answers.len() as f64,
        }
    };
    contenders.iter().zip(rounds).map(timing).collect()
}

/// Our time, then each rival's with how many times ours it is.
pub fn print(label: &str, timings: &[Timing]) {
    let ours = timings[0].nanoseconds;
    print!("{label:<28} {ours:>7.1} ns");
    for Timing {
        name,
        nanoseconds,
        disagreement,
    } in &timings[1..]
    {
        print!(" | {name} {nanoseconds:.1} ({:.1}x)", nanoseconds / ours);
        if *disagreement > 0.0 {
            print!(" differs in {:.3}%", disagreement * 100.0);
        }
    }
    println!();
}
