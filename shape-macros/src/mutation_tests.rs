//! Valid input, damaged at random, must still give Rust and never a panic. `tests/fuzz/` goes deeper.

use fastrand::Rng;
use proc_macro2::{Group, TokenStream, TokenTree};

/// Returns whether the module was accepted.
fn check(module: TokenStream) -> bool {
    let output = crate::compile(quote::quote!(blockshapes pictures #module));
    let text = output.to_string();
    assert!(
        syn::parse2::<syn::File>(output).is_ok(),
        "{module}\ngave\n{text}"
    );
    !text.contains("compile_error")
}

const MODULE: &str = "
    /// Docs.
    pub mod blocks {
        #![reach = 2]
        #![derive(PartialOrd, serde::Serialize)]
        #![all_blocks = Block]
        layers collision, outline, light = empty;
        enum Facing { North, South, West, East }
        enum Half { Top, Bottom }
        const POST = box(6, 0, 6, 10, 24, 10);
        const HEIGHT = max(2, 16 / 4) * -(-1);
        fn plate(height) = { let top = height + 1; box(0, 0, 0, 16, top, 16) };
        block Stone, Dirt = cube - plate(HEIGHT), outline = cube ^ (POST & cube);
        block Slab { half: Half, wet: bool } = match (half, wet) { (Top, _) => plate(7).mirror_y(), (Half::Bottom, true | false) => plate(7) };
        #[jitter(horizontal = 4, vertical = 3.2, layers = [collision])]
        block Snow { layers: 1..=3, facing: Facing } = if layers > 1 && facing != East { plate(layers).facing(facing) } else { POST.rotate_x(90).translate(0, 1, 0) };
        block Copy like Slab;
        kind post { tall: bool } = POST, outline = collision & cube;
        block Post, Pole like post;
        #[derive(Default)] block Pipe { toward: Direction = Up, age: 0..=3 = 1, lit: [false, true] } = [cube, POST.bounds()][floor(age / 2) % 2];
    }";

const SPARE_TOKENS: &str = "0 -1 255 256 1e308 1e-320 0.5 90 \"a\" 'c' b\"b\" r#fn _ self Self if else match let like \
    block const enum fn import include kind collision part override floor % $ @ imported model box empty true pub Up POST plate , ; = => .. ..= :: . # ! | & ^ - * / < () {} []";

fn mutate(tokens: TokenStream, spare: &[TokenTree], random: &mut Rng) -> TokenStream {
    let mut tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let groups: Vec<usize> = (0..tokens.len())
        .filter(|&at| matches!(tokens[at], TokenTree::Group(_)))
        .collect();
    if let Some(at) = random
        .choice(groups)
        .filter(|_| random.u8(..3) > 0 || tokens.len() < 8)
        && let TokenTree::Group(group) = &tokens[at]
    {
        tokens[at] = Group::new(group.delimiter(), mutate(group.stream(), spare, random)).into();
    } else if !tokens.is_empty() {
        let at = random.usize(..tokens.len());
        let other = random.usize(..tokens.len());
        let new = spare[random.usize(..spare.len())].clone();
        match random.u8(..5) {
            0 => drop(tokens.remove(at)),
            1 => tokens.insert(at, new),
            2 => tokens[at] = new,
            3 => tokens[at] = tokens[other].clone(),
            _ => tokens.swap(at, other),
        }
    }
    tokens.into_iter().collect()
}

#[test]
fn damaged_modules() {
    let whole = MODULE.replace("enum Half", "include a::b; enum Half");
    let modules = [
        MODULE.into(),
        whole.clone(),
        format!("@gathered {{ {whole} }} {{ block Extra like Slab; }}"),
    ];
    let modules: [TokenStream; 3] = modules.map(|text| text.parse().unwrap());
    let spare: Vec<TokenTree> = SPARE_TOKENS
        .parse::<TokenStream>()
        .unwrap()
        .into_iter()
        .collect();
    assert!(modules.iter().cloned().all(check));
    let mut random = Rng::with_seed(1);
    let mut damage = |case: u32| {
        (0..=case % 3).fold(
            modules[[0, 0, 0, 1, 2][case as usize % 5]].clone(),
            |tokens, _| mutate(tokens, &spare, &mut random),
        )
    };
    let accepted = (0..1500).filter(|&case| check(damage(case))).count();
    assert!((10..1000).contains(&accepted), "{accepted} were accepted");
}

#[cfg(feature = "import")]
#[test]
fn damaged_files() {
    const PIECES: [&str; 16] = [
        "",
        "0",
        "-1",
        "90",
        "0.5",
        "1e300",
        "4000000000",
        "null",
        "[]",
        "{}",
        "\"y\"",
        "\"bamboo\"",
        "\"demo:0\"",
        "true",
        ",",
        "é",
    ];
    let originals = [
        r#"{"parent": "demo:1", "transform": {"scale": 1}}"#,
        r#"{"elements": [{"from": [9, 0, 0], "to": [2, 1, 6], "rotation": {"angle": 45, "axis": "y", "origin": [8, 8, 8], "rescale": true}}]}"#,
        r#"{"blocks": {"air": 0, "bamboo": [0, 1]}, "shapes": {"0": [], "1": [[0.125, 0, 0.125, 0.375, 1, 0.375]]}}"#,
        r#"[{"id": 0, "name": "air", "minStateId": 0, "maxStateId": 0}, {"id": 1, "name": "bamboo", "minStateId": 1, "maxStateId": 2, "defaultState": 2, "states": [{"name": "tall", "type": "enum", "values": ["false", "true"]}]}]"#,
    ];
    let root = std::env::temp_dir().join(format!("blockshapes-mutation-{}", std::process::id()));
    let folder = root.join("assets/demo/models");
    std::fs::create_dir_all(&folder).unwrap();
    let paths = [0, 1, 2, 3].map(|index| {
        folder
            .join(format!("{index}.json"))
            .to_str()
            .unwrap()
            .to_owned()
    });
    let [child, _, shapes, blocks] = &paths;
    let module = quote::quote!(mod m {
        import minecraft_data(shapes = #shapes, blocks = #blocks);
        override block Bamboo { tall: bool } = imported | model(#child, rotated = enclose, inverted = flip);
    });

    let mut random = Rng::with_seed(2);
    let mut accepted = 0;
    for case in 0..1500 {
        for (index, (path, original)) in paths.iter().zip(originals).enumerate() {
            // Keys and values are at the even places, and punctuation at the odd ones.
            let mut pieces: Vec<&str> = original
                .split_inclusive([' ', '[', '{'])
                .flat_map(|piece| {
                    <[&str; 2]>::from(
                        piece.split_at(piece.find([',', ':', ']', '}']).unwrap_or(piece.len())),
                    )
                })
                .collect();
            if index == case % 4 {
                let at = random.usize(..pieces.len() / 2) * 2;
                pieces[at] = PIECES[random.usize(..PIECES.len())];
            }
            std::fs::write(path, pieces.concat()).unwrap();
        }
        accepted += usize::from(check(module.clone()));
    }
    std::fs::remove_dir_all(root).unwrap();
    assert!((10..1000).contains(&accepted), "{accepted} were accepted");
}
