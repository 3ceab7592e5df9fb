//! Times several answers to one question, on the same inputs, in the same run.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// Enough that no branch predictor learns them.
pub const INPUTS: usize = 1 << 17;

const ROUNDS: usize = 15;
const LEAST_PER_ROUND: Duration = Duration::from_millis(8);

pub struct Contender<'a> {
    pub name: &'static str,
    /// Each answer as a number.
    pub answers: Vec<f64>,
    pub pass: Box<dyn FnMut() + 'a>,
}

/// An answer, and what a caller does with it.
pub trait Answer: Copy {
    fn consume(self, sum: &mut u64);
    fn number(self) -> f64;
}

/// A caller branches on a Boolean. The compiler cannot turn this branch into arithmetic.
impl Answer for bool {
    #[inline(always)]
    fn consume(self, sum: &mut u64) {
        if self {
            *sum = black_box(*sum + 1);
        }
    }

    fn number(self) -> f64 {
        self.into()
    }
}

impl Answer for f64 {
    #[inline(always)]
    fn consume(self, sum: &mut u64) {
        *sum = sum.wrapping_add(self.to_bits());
    }

    fn number(self) -> f64 {
        self
    }
}

impl Answer for u32 {
    #[inline(always)]
    fn consume(self, sum: &mut u64) {
        *sum += u64::from(self);
    }

    fn number(self) -> f64 {
        self.into()
    }
}

/// It branches on whether a ray hit, too.
impl Answer for Option<f64> {
    #[inline(always)]
    fn consume(self, sum: &mut u64) {
        if let Some(hit) = self {
            *sum = black_box(sum.wrapping_add(hit.to_bits()));
        }
    }

    fn number(self) -> f64 {
        self.unwrap_or(-1e6)
    }
}

/// `answer` is called from two places, as a query is in a game, so the compiler does not inline it
/// just because there is one.
pub fn contender<'a, I, A: Answer>(
    name: &'static str,
    inputs: &'a [I],
    mut answer: impl FnMut(&I) -> A + 'a,
) -> Contender<'a> {
    let mut answers = Vec::new();
    for input in inputs {
        answers.push(answer(input).number());
    }
    let pass = move || {
        let mut sum = 0;
        for input in black_box(inputs) {
            answer(input).consume(&mut sum);
        }
        black_box(sum);
    };
    Contender {
        name,
        answers,
        pass: Box::new(pass),
    }
}

pub struct Timing {
    pub name: &'static str,
    /// Nanoseconds a query, in each round.
    rounds: Vec<f64>,
    /// The share of its answers that are not those of the first contender.
    pub disagreement: f64,
}

/// The first quartile, the median and the third quartile.
pub fn quartiles(mut values: Vec<f64>) -> [f64; 3] {
    values.sort_by(f64::total_cmp);
    [1, 2, 3].map(|quarter| values[values.len() * quarter / 4])
}

impl Timing {
    pub fn median(&self) -> f64 {
        quartiles(self.rounds.clone())[1]
    }

    /// The quartiles of how many times as long as `other` this took, round by round.
    fn ratio_to(&self, other: &Timing) -> [f64; 3] {
        let pairs = self.rounds.iter().zip(&other.rounds);
        quartiles(pairs.map(|(own, other)| own / other).collect())
    }
}

/// Several rounds, in each of which every contender has a turn.
pub fn race(mut contenders: Vec<Contender<'_>>) -> Vec<Timing> {
    let mut timings: Vec<Timing> = contenders
        .iter()
        .map(|contender| {
            let pairs = contender.answers.iter().zip(&contenders[0].answers);
            let differing = pairs.filter(|(theirs, ours)| (*theirs - *ours).abs() > 1e-6);
            Timing {
                name: contender.name,
                rounds: Vec::new(),
                disagreement: differing.count() as f64 / contender.answers.len() as f64,
            }
        })
        .collect();
    for _ in 0..ROUNDS {
        for (contender, timing) in contenders.iter_mut().zip(&mut timings) {
            let start = Instant::now();
            let mut operations = 0;
            while start.elapsed() < LEAST_PER_ROUND {
                (contender.pass)();
                operations += contender.answers.len();
            }
            timing
                .rounds
                .push(start.elapsed().as_secs_f64() * 1e9 / operations as f64);
        }
    }
    timings
}

/// Our time, then each other contender's with how many times ours it is, and the quartiles of that.
pub fn print(label: &str, timings: &[Timing]) {
    print!("{label:<32} {:>7.1} ns", timings[0].median());
    for timing in &timings[1..] {
        let [low, ratio, high] = timing.ratio_to(&timings[0]);
        print!(
            " | {} {:.1} ({ratio:.2}x, {low:.2}-{high:.2})",
            timing.name,
            timing.median()
        );
        if timing.disagreement > 0.0 {
            print!(" differs in {:.3}%", timing.disagreement * 100.0);
        }
    }
    println!();
}
