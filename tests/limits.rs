//! Enormous input, in a dev build that is killed past 2 GB of memory or 40 seconds of processor time.
//! It takes minutes, so it runs only on request.
#![cfg(target_os = "linux")]

mod common;

use std::fmt::Display;

use common::scratch::{Error, Scratch, errors};

fn build(name: &str, items: &str) -> Vec<Error> {
    build_with(name, items, &[])
}

/// The files are the models `demo:0`, `demo:1` and so on.
fn build_with(name: &str, items: &str, files: &[String]) -> Vec<Error> {
    let scratch = Scratch::new(&format!("limit-{name}"));
    scratch.write("src/lib.rs", "").succeed("build --quiet");
    scratch.write(
        "src/lib.rs",
        format!("blockshapes::shapes! {{ pub mod m {{\n{items}\n}} }}"),
    );
    scratch.write(
        "shapes.json",
        r#"{"blocks": {"air": 0}, "shapes": {"0": []}}"#,
    );
    scratch.write(
        "blocks.json",
        r#"[{"name": "air", "minStateId": 0, "maxStateId": 3999999999}]"#,
    );
    for (index, contents) in files.iter().enumerate() {
        scratch.write(&format!("assets/demo/models/{index}.json"), contents);
    }
    let capped = "ulimit -d 2097152 -t 40 && exec \"$0\" build --quiet --message-format=json";
    errors(
        &scratch
            .command("bash")
            .args(["-c", capped, env!("CARGO")])
            .output()
            .unwrap(),
    )
}

#[track_caller]
fn refused(name: &str, items: &str, reason: &str) {
    let messages: Vec<String> = build(name, items)
        .into_iter()
        .map(|error| error.message)
        .collect();
    assert!(
        matches!(&messages[..], [only] if only.contains(reason)),
        "{name}: {messages:#?}"
    );
}

#[track_caller]
fn accepted(name: &str, items: &str) {
    let messages: Vec<String> = build(name, items)
        .into_iter()
        .map(|error| error.message)
        .collect();
    assert!(messages.is_empty(), "{name}: {messages:#?}");
}

fn joined<T: Display>(count: usize, separator: &str, term: impl Fn(usize) -> T) -> String {
    (0..count)
        .map(|index| term(index).to_string())
        .collect::<Vec<_>>()
        .join(separator)
}

fn constants(count: usize) -> String {
    format!(
        "const C0 = cube; {}",
        joined(count, "\n", |index| format!(
            "const C{} = C{index};",
            index + 1
        ))
    )
}

#[test]
fn nesting() {
    let within = |open: &str, close: &str, depth: usize| {
        format!(
            "const A = {}cube{};",
            open.repeat(depth),
            close.repeat(depth)
        )
    };
    refused(
        "parentheses",
        &within("(", ")", 3000),
        "nested more than 128",
    );
    refused("braces", &within("{", "}", 3000), "nested more than 128");
    refused(
        "conditions",
        &format!("const A = {};", "if ".repeat(20_000)),
        "nested more than 128",
    );
    refused(
        "minus",
        &format!("const A = {}1;", "-".repeat(20_000)),
        "nested more than 128",
    );
    refused("constants", &constants(10_000), "nested more than 128");
    accepted(
        "deep",
        &(within("(cube | cube ^ empty & cube - ", ").mirror_x()", 128) + &constants(128)),
    );
    let every_level = format!(
        "const A = {}1{};",
        "if false || true && 1 < 2 + 3 * ".repeat(127),
        " { 1 } else { 2 }".repeat(127)
    );
    accepted("every-level", &every_level);
}

#[test]
fn states() {
    let booleans = |count: usize| joined(count, ", ", |index| format!("p{index}: bool"));
    refused(
        "booleans",
        &format!("block A {{ {} }} = cube;", booleans(40)),
        "1099511627776 states",
    );
    refused(
        "sum",
        &format!("block A, B, C {{ {} }} = cube;", booleans(20)),
        "past the limit of 1048576",
    );
    refused(
        "file",
        "import minecraft_data(shapes = \"shapes.json\", blocks = \"blocks.json\");",
        "limit for a module is 1048576",
    );
    accepted(
        "ignored",
        &format!("block A {{ {} }} = if p3 {{ cube }};", booleans(20)),
    );
    let optional = joined(20, " | ", |index| {
        format!("if p{index} {{ PART.rotate_y({}) }}", 90 * index)
    });
    accepted(
        "all-read",
        &format!(
            "const PART = box(0, 0, 0, 4, 4, 4); block A {{ {} }} = {optional};",
            booleans(20)
        ),
    );
    accepted(
        "read",
        "block A { a: 0..=255, b: 0..=255, c: 0..=15 } = box(0, 0, 0, 1 + c, 16, 16) | if a > b { box(0, 0, 0, 16, 1, 16) };",
    );
}

#[test]
fn work() {
    let doubling = joined(40, "\n", |index| {
        format!(
            "fn f{}(n) = f{index}(2 * n) + f{index}(2 * n + 1);",
            index + 1
        )
    });
    refused(
        "doubling",
        &format!("fn f0(n) = n; {doubling} const A = f40(1);"),
        "limit on work",
    );
    let doubling = joined(40, "\n", |index| {
        format!(
            "fn f{}(n) = f{index}(2 * n) | f{index}(2 * n + 1);",
            index + 1
        )
    });
    refused(
        "doubling-shapes",
        &format!(
            "fn f0(n) = box(0, 0, 0, 1, 1, 1 + (n - 1099511627776) / 100000); {doubling} const A = f40(1);"
        ),
        "limit on work",
    );
    let diagonal = joined(64, " | ", |step| {
        format!("box({0}, {0}, {0}, {0}.5, {0}.5, {0}.5)", step)
    });
    let turns = joined(200, "", |_| ".translate(0.01, 0, 0)");
    refused(
        "large-grids",
        &format!("#![reach = 8] const A = ({diagonal}){turns};"),
        "limit on work",
    );
}

#[test]
fn geometry() {
    let diagonal = joined(300, " | ", |step| {
        format!("box({step}, {step}, {step}, {0}, {0}, {0})", step + 1)
    });
    refused(
        "diagonal",
        &format!("#![unit = 300] const A = {diagonal};"),
        "too many cells",
    );
    let slab = |index: usize| {
        let mut min = [0; 3];
        let mut max = [126; 3];
        (min[index % 3], max[index % 3]) = (index / 3 * 2, index / 3 * 2 + 1);
        format!(
            "box({}, {}, {}, {}, {}, {})",
            min[0], min[1], min[2], max[0], max[1], max[2]
        )
    };
    refused(
        "checkerboard",
        &format!("#![unit = 126] const A = {};", joined(189, " ^ ", slab)),
        "too many boxes",
    );
    let unit = |index: usize| {
        format!(
            "box({0}, {1}, {2}, {0} + 1, {1} + 1, {2} + 1)",
            index / 256 * 2,
            index / 16 % 16 * 2,
            index % 16 * 2
        )
    };
    accepted(
        "chain",
        &format!("const A = {};", joined(4096, " | ", unit)),
    );
    accepted(
        "xor-chain",
        &format!("const A = {};", joined(4096, " ^ ", unit)),
    );
}

#[test]
fn output() {
    let plates = |last: u32| {
        format!(
            "block A {{ a: 0..=255, b: 0..=254 }} = box(0, 0, 0, (a + 1) / 16, (b + 1) / 16, 16); block B {{ a: 0..={last} }} = box(0, 0, 0, 1, (a + 1) / 16, 1);"
        )
    };
    accepted("most-shapes", &plates(254));
    refused("too-many-shapes", &plates(255), "65535 distinct shapes");
    accepted(
        "many-blocks",
        &format!(
            "block {} {{ lit: bool }} = cube;",
            joined(3000, ", ", |index| format!("B{index}"))
        ),
    );
    refused(
        "too-many-blocks",
        &format!(
            "block {} = cube;",
            joined(100_000, ", ", |index| format!("B{index}"))
        ),
        "limit on output",
    );
    let variants = |count: usize| joined(count, ", ", |index| format!("V{index}"));
    accepted(
        "many-variants",
        &joined(3, "\n", |index| {
            format!("enum E{index} {{ {} }}", variants(2048))
        }),
    );
    refused(
        "too-many-variants",
        &format!("enum E {{ {} }}", variants(50_000)),
        "2048 variants",
    );
    refused(
        "properties",
        &format!(
            "block A {{ {} }} = cube;",
            joined(30_000, ", ", |index| format!("p{index}: 0..=0"))
        ),
        "128 properties",
    );
    let layers = joined(100, ", ", |index| format!("layer{index}"));
    refused(
        "layers",
        &format!("layers {layers}; block A {{ a: 0..=255, b: 0..=255, c: 0..=15 }} = cube;"),
        "limit on output",
    );
}

#[test]
fn the_widest_reach_that_compiles_can_be_used_in_a_world() {
    blockshapes::shapes! {
        mod vast {
            #![reach = 64]
            block Air = empty;
            block Ends = cube.translate(-1024, -1024, -1024) | cube.translate(1024, 1024, 1024);
        }
    }
    let world = vast::COLLISION.world(|cell| u32::from(cell == [64, 63, 64]));
    let player = |y: f64| blockshapes::Aabb::from_feet([0.5, y, 0.5], 0.6, 1.8);
    assert_eq!(world.overlaps(player(-0.5)), Ok(true));
    let landed = world.walk(player(0.5), [0.1, -1.0, 0.0], 0.6, false);
    assert_eq!(landed.unwrap().delta, [0.1, -0.5, 0.0]);
    let hit = world.raycast([0.5, 50.0, 0.5], [0.5, -50.0, 0.5]).unwrap();
    assert_eq!(
        hit.map(|hit| (hit.point[1], hit.cell)),
        Some((0.0, [64, 63, 64]))
    );
}

#[test]
fn lists() {
    let nested = format!("const A = {}1{};", "[".repeat(3000), "]".repeat(3000));
    refused("brackets", &nested, "nested more than 128");
    refused(
        "indices",
        &format!("const A = [cube]{};", "[0]".repeat(20_000)),
        "must be a list",
    );
    accepted(
        "long-list",
        &format!(
            "block A {{ n: 0..=255 }} = [{}][n];",
            joined(50_000, ", ", |_| "cube")
        ),
    );
    let distinct = format!(
        "block A {{ a: 0..=255, b: 0..=255, c: 0..=15 }} = [cube, a, b, c, {}][0];",
        joined(500, ", ", |_| "0")
    );
    refused("many-lists", &distinct, "limit on work");
}

#[test]
fn the_enum_of_all_blocks() {
    let module = |count: usize| {
        format!(
            "#![all_blocks = Block] block {} = cube;",
            joined(count, ", ", |index| format!("B{index}"))
        )
    };
    accepted("all-blocks", &module(2048));
    refused(
        "too-many-for-all-blocks",
        &module(2049),
        "limit of 2048 variants",
    );
}

#[test]
fn assets() {
    let model = r#"block A = model("assets/demo/models/0.json");"#;
    let states = r#"block A { a: 0..=255, b: 0..=255 } = blockstate("assets/demo/models/0.json");"#;
    let doubling = (1..40).map(|next| format!(r#"{{"loader": "forge:composite", "children": {{"a": {{"parent": "demo:{next}"}}, "b": {{"parent": "demo:{next}"}}}}}}"#));
    let part = |index: usize| {
        format!(
            r#"{{"when": {{"a": "{}"}}, "apply": {{"model": "block/slab"}}}}"#,
            index % 256
        )
    };
    let nested = |open: &str, depth: usize| open.repeat(depth) + &"]}".repeat(depth);
    let project = |elements: &str, outliner: &str| {
        format!(
            r#"{{"meta": {{"format_version": "4.10"}}, "elements": [{elements}], "outliner": [{outliner}]}}"#
        )
    };
    let cubes = joined(100_000, ",", |_| r#"{"from": [0, 0, 0], "to": [1, 1, 1]}"#);
    let composite = |member: &dyn Fn(usize) -> String| {
        let members = joined(20_000, ",", member);
        vec![format!(
            r#"{{"variants": {{"": {{"type": "neoforge:composite", "models": [{members}]}}}}}}"#
        )]
    };
    for (items, files, reason) in [
        (model, doubling.chain(["{}".into()]).collect(), "work"),
        (
            states,
            vec![format!(
                r#"{{"multipart": [{}]}}"#,
                joined(20_000, ",", part)
            )],
            "work",
        ),
        (
            states,
            vec![format!(
                r#"{{"multipart": [{{"when": {}}}]}}"#,
                nested(r#"{"OR": ["#, 100_000)
            )],
            "limit",
        ),
        (
            model,
            vec![project("", &nested(r#"{"children": ["#, 100_000))],
            "limit",
        ),
        (model, vec![project(&cubes, "")], "limit"),
        (
            states,
            composite(&|index| format!(r#"{{"multipart": [{}]}}"#, part(index))),
            "work",
        ),
        (
            states,
            composite(&|_| r#"{"variants": {"": {"model": "block/slab"}}}"#.into()),
            "work",
        ),
        (
            states,
            composite(&|index| {
                if index == 0 {
                    r#"{"multipart": []}"#.into()
                } else {
                    format!(r#"{{"model": "block/slab", "x": {}}}"#, index % 4 * 90)
                }
            }),
            "work",
        ),
    ] {
        let errors = build_with("assets", items, &files);
        assert!(
            matches!(&errors[..], [only] if only.message.contains(reason)),
            "{}: {errors:#?}",
            &files[0][..60]
        );
    }
}

#[test]
fn long_names_and_many_lookups() {
    let model = r#"block A = model("assets/demo/models/0.json", without = ["a"]);"#;
    let name = "x".repeat(3 << 20);
    let slab = r#""from": [0, 0, 0], "to": [16, 8, 16]"#;

    let properties = joined(128, ",", |index| format!("property_number_{index}: 0..=0"));
    let tests = joined(128, ",", |index| {
        format!(r#""property_number_{index}": "0""#)
    });
    let parts = joined(3000, ",", |_| {
        format!(r#"{{"when": {{{tests}}}, "apply": {{"model": "block/slab"}}}}"#)
    });
    let states =
        format!(r#"block A {{ {properties} }} = blockstate("assets/demo/models/0.json");"#);
    assert!(
        build_with(
            "assets",
            &states,
            &[format!(r#"{{"multipart": [{parts}]}}"#)]
        )
        .is_empty()
    );

    let project = format!(
        r#"{{"meta": {{"format_version": "5.0"}}, "elements": [{{{slab}}}, {{"name": "a"}}],
        "groups": [{{"uuid": "g", "name": "{name}", "name": "{name}"}}], "outliner": [{}]}}"#,
        joined(100_000, ",", |_| r#"{"uuid": "g"}"#)
    );
    assert!(build_with("assets", model, &[project]).is_empty());

    let children = joined(100_000, ",", |index| {
        format!(r#""{index}": {{"parent": "demo:1"}}"#)
    });
    let family = [
        format!(r#"{{"loader": "forge:composite", "children": {{{children}}}}}"#),
        format!(r#"{{"elements": [{{"name": "{name}", "from": [0, 0, 0], "to": [0, 0, 0]}}]}}"#),
    ];
    for (files, advice) in [
        (&family[..], "work"),
        (
            &[format!(r#"{{"parent": "demo:{name}"}}"#)],
            "copy it there",
        ),
        (
            &[format!(r#"{{"parent": "demo:{}"}}"#, "é`".repeat(1 << 20))],
            "copy it there",
        ),
        (
            &[format!(
                r#"{{"elements": [{{"name": "{name}", "from": [1, 0, 0], "to": [0, 1, 1]}}]}}"#
            )],
            "inverted = flip",
        ),
    ] {
        let errors = build_with("assets", model, files);
        let is_short = |error: &Error| error.message.len() < 4000 && error.message.contains(advice);
        assert!(
            errors.len() == 1 && is_short(&errors[0]),
            "{advice}: {:.4000}",
            format!("{errors:?}")
        );
    }
}

#[test]
fn includes() {
    let parts = joined(1000, "\n", |index| {
        format!("blockshapes::shapes! {{ part p{index} {{ }} }}")
    });
    for (different, count) in [(1000, 1), (1, 2)] {
        let includes = joined(1000, " ", |index| {
            format!("include p{};", index % different)
        });
        let source = format!("{parts} blockshapes::shapes! {{ mod m {{ {includes} }} }}");
        assert_eq!(
            Scratch::new("limit-includes")
                .write("src/lib.rs", source)
                .errors()
                .len(),
            count
        );
    }
}
