//! Modules that parse and are mostly well typed, so that the input reaches the evaluator. The input is a list of choices.
//! If 0xff follows, which is in no text, so do some items to start from, in which the same holes are filled.
#![no_main]

mod support;

/// Each capital letter is a hole for a shape, a number, a boolean or a variant.
const RULES: [(char, &[&str]); 4] = [
    (
        'S',
        &[
            "cube",
            "empty",
            "box(0, 0, 0, N, N, N)",
            "box(N, N, N, N, N, N)",
            "box(1, 2, 3, 4, 6, 9)",
            "(S | S | S)",
            "(S - S)",
            "(S & S)",
            "(S ^ S)",
            "S.rotate_x(N)",
            "S.rotate_y(90).mirror_z()",
            "S.translate(N, N, N)",
            "S.facing(V)",
            "if B { S }",
            "if B { S } else { S }",
            "match V { North | Up => S, Top => S }",
            "{ let c = S; c | S }",
            "match (N, B) { (0..=2, true) => S, (_, false) => S }",
            "S.bounds()",
            "[S, S, N][N]",
            "[[S], [S, S]][N][N]",
            "match N { 0 | 2 => S, _ => S }",
            "f(N, B, V)",
            "g(S)",
            "c",
            "N",
        ],
    ),
    (
        'N',
        &[
            "n",
            "0",
            "1",
            "16",
            "90",
            "0.000001",
            "31.5",
            "1e308",
            "-N",
            "(N + N)",
            "(N - N)",
            "(N * N)",
            "(N / N)",
            "(N % N)",
            "floor(N)",
            "[N, N][N]",
            "[N]",
            "min(N, N)",
            "if B { N } else { N }",
            "B",
        ],
    ),
    (
        'B',
        &[
            "b", "true", "!B", "(N < N)", "(N >= N)", "(B && B)", "(B || B)", "(V == V)",
            "(S != S)", "V",
        ],
    ),
    (
        'V',
        &["v", "w", "North", "Up", "Top", "if B { V } else { V }", "S"],
    ),
];

const MODULE: &str = "mod m {
    #![reach = 2] #![all_blocks = Any] layers first, second, third = c; enum Way { North, Up } enum Half { Top, Up }
    const c = { let n = 3; let b = true; let v = Up; let w = Top; let c = cube; S };
    fn f(n, b, v) = { let w = v; let c = box(0, 0, 0, 4, 4, 4); S };
    fn g(c) = { let n = 5; let b = false; let v = North; let w = Up; S };
    #[jitter(horizontal = { let n = 2; N })] block One { n: 0..=3, v: Way, b: bool, w: Half } = S, second = S;
    block Two like One;
    kind k { n: 0..=1, v: Way, b: bool, w: Half } = S, third = { let c = first; S | c };
    block Four, Five like k;
    block Three { n: 1..=2 = 2, v: Direction = Up, b: [false, true], w: Half } = S;
}";

fn fill(template: &str, choices: &mut impl Iterator<Item = u8>, depth: usize, output: &mut String) {
    let mut letters = template.chars().peekable();
    while let Some(letter) = letters.next() {
        let is_hole = !letters.peek().is_some_and(char::is_ascii_alphabetic);
        match RULES.iter().find(|rule| is_hole && rule.0 == letter) {
            Some((_, options)) => {
                let choice = if depth < 12 {
                    choices.next().unwrap_or(0)
                } else {
                    0
                };
                fill(
                    options[usize::from(choice) % options.len()],
                    choices,
                    depth + 1,
                    output,
                );
            }
            None => output.push(letter),
        }
    }
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut parts = data.splitn(2, |&byte| byte == 0xff);
    let choices = parts.next().unwrap_or_default();
    let template = match parts.next() {
        Some(items) => format!("mod m {{ {} }}", String::from_utf8_lossy(items)),
        None => MODULE.into(),
    };
    let mut module = String::new();
    fill(&template, &mut choices.iter().copied(), 0, &mut module);
    support::check(&module);
});
