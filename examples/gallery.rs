//! Writes every shape of some tables as one HTML page: `cargo run --example gallery [path]`.
//! `page` takes the layers of any module, so copy it to look at your own.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::ops::Range;
use std::path::PathBuf;

use blockshapes::{ShapeId, Table};
use blockshapes_minecraft::v26_1::{
    COLLISION, INSIDE, INTERACTION, LIGHT, OCCLUSION, OUTLINE, SUFFOCATION, SUPPORT, VISUAL,
};
use html_escape::encode_text;

const STYLE: &str = "
    :root { color-scheme: light dark; font-family: system-ui, sans-serif }
    body { margin: 0 2em 2em }
    header { position: sticky; top: 0; z-index: 1; padding: 1em 0; background: Canvas }
    h1 { margin: 0 0 0.3em; font-size: 1.4em }
    input { font: inherit; padding: 0.3em; width: min(20em, 90%); margin-right: 1em }
    main { display: flex; flex-wrap: wrap; gap: 1em }
    section { border: 1px solid #8886; border-radius: 6px; padding: 0 1em 1em; flex: 1 1 16em }
    section:has(figure:nth-child(4)), section:has(span:nth-child(20)) { flex-basis: 100% }
    h2 { font-size: 0.9em; overflow-wrap: anywhere; max-height: 3.7em; overflow-y: auto }
    h2 span { margin-right: 0.6em }
    h3, figcaption, output { font-size: 0.8rem; font-weight: normal; opacity: 0.8 }
    h3 { margin: 1em 0 0.3em; text-transform: uppercase }
    div { display: flex; flex-wrap: wrap; gap: 1em; align-items: baseline }
    figure { margin: 0 }
    [hidden] { display: none }";

/// Shows the blocks whose names hold each word that is typed.
const SCRIPT: &str = r"
    const input = document.querySelector('input');
    input.oninput = () => {
        const words = input.value.toLowerCase().replace('minecraft:', '').split(/\s+/);
        for (const name of document.querySelectorAll('h2 span')) {
            name.hidden = !words.every(word => name.textContent.toLowerCase().includes(word));
        }
        for (const section of document.querySelectorAll('section')) {
            section.hidden = !section.querySelector('h2 span:not([hidden])');
        }
        document.querySelector('output').value = 'Blocks: ' + document.querySelectorAll('h2 span:not([hidden])').length;
    };
    input.oninput();";

/// Each distinct shape of a block in one layer, with the first state that has it. A state is given by
/// the properties that change the shape.
type Figures = Vec<(Vec<String>, ShapeId)>;

fn figures(table: &Table, states: Range<u32>) -> Figures {
    let changes_shape = |name: &str| {
        let first = table.property(states.start, name).unwrap_or_default();
        let differs = |state: u32| {
            table
                .with(state, name, first)
                .is_ok_and(|other| table.shape_id(other) != table.shape_id(state))
        };
        states.clone().any(differs)
    };
    let names: Vec<&str> = table
        .properties(states.start)
        .map(|(name, _)| name)
        .collect();
    let shown: Vec<&str> = names
        .iter()
        .copied()
        .filter(|name| changes_shape(name))
        .collect();
    let label = |state: u32| -> Vec<String> {
        if names.is_empty() && states.len() > 1 {
            return vec![format!("#{}", state - states.start)];
        }
        let pairs = table
            .properties(state)
            .filter(|(name, _)| shown.contains(name));
        pairs
            .map(|(name, value)| format!("{name}={value}"))
            .collect()
    };
    let mut seen = BTreeSet::new();
    let firsts = states
        .clone()
        .filter(|&state| seen.insert(table.shape_id(state)));
    firsts
        .map(|state| (label(state), table.shape_id(state)))
        .collect()
}

/// The layers must be of one module.
fn page(title: &str, layers: &[(&str, &Table)], out: &mut impl Write) -> io::Result<()> {
    let title = encode_text(title);
    writeln!(
        out,
        "<!doctype html><html lang='en'><meta charset='utf-8'><title>{title}</title>"
    )?;
    writeln!(
        out,
        "<meta name='viewport' content='width=device-width'><style>{STYLE}</style>"
    )?;
    writeln!(out, "<header><h1>{title}, seen from the south-east</h1>")?;
    writeln!(
        out,
        "<input type='search' placeholder='Filter by name' aria-label='Filter by name'><output></output></header><main>"
    )?;

    // Blocks that would be drawn alike share a section.
    let mut families: BTreeMap<Vec<Figures>, (u32, Vec<&str>)> = BTreeMap::new();
    for (name, states) in layers
        .first()
        .into_iter()
        .flat_map(|(_, table)| table.blocks())
    {
        let drawn = layers
            .iter()
            .map(|(_, table)| figures(table, states.clone()))
            .collect();
        families
            .entry(drawn)
            .or_insert((states.start, Vec::new()))
            .1
            .push(name);
    }
    let mut families: Vec<_> = families.into_iter().collect();
    families.sort_by_key(|(_, (first_state, _))| *first_state);
    for (drawn, (_, names)) in families {
        write!(out, "<section><h2>")?;
        names
            .iter()
            .try_for_each(|name| writeln!(out, "<span>{}</span>", encode_text(name)))?;
        writeln!(out, "</h2>")?;
        draw_layers(layers, &drawn, out)?;
        writeln!(out, "</section>")?;
    }
    writeln!(out, "</main><script>{SCRIPT}</script>")
}

/// Layers that are alike are drawn once.
fn draw_layers(
    layers: &[(&str, &Table)],
    drawn: &[Figures],
    out: &mut impl Write,
) -> io::Result<()> {
    for (index, figures) in drawn
        .iter()
        .enumerate()
        .filter(|&(index, own)| !drawn[..index].contains(own))
    {
        let alike = layers
            .iter()
            .zip(drawn)
            .filter(|&(_, other)| other == figures);
        let heading = alike
            .map(|((name, _), _)| encode_text(name))
            .collect::<Vec<_>>()
            .join(", ");
        let shapes = layers[index].1.shapes();
        if figures.iter().all(|(_, id)| shapes[id.index()].is_empty()) {
            writeln!(out, "<h3>{heading}: empty</h3>")?;
            continue;
        }
        writeln!(out, "<h3>{heading}</h3><div>")?;
        for (label, id) in figures {
            let caption = label
                .iter()
                .map(encode_text)
                .collect::<Vec<_>>()
                .join("<br>");
            writeln!(
                out,
                "<figure>{}<figcaption>{caption}</figcaption></figure>",
                shapes[id.index()].svg()
            )?;
        }
        writeln!(out, "</div>")?;
    }
    Ok(())
}

const MINECRAFT: [(&str, &Table); 9] = [
    ("collision", &COLLISION),
    ("outline", &OUTLINE),
    ("support", &SUPPORT),
    ("interaction", &INTERACTION),
    ("light", &LIGHT),
    ("occlusion", &OCCLUSION),
    ("visual", &VISUAL),
    ("inside", &INSIDE),
    ("suffocation", &SUFFOCATION),
];

fn main() -> io::Result<()> {
    let path = std::env::args_os()
        .nth(1)
        .map_or("gallery.html".into(), PathBuf::from);
    let mut html = Vec::new();
    page("Minecraft 26.1", &MINECRAFT, &mut html)?;
    std::fs::write(&path, html)?;
    println!("wrote {}", path.display());
    Ok(())
}

#[cfg(test)]
fn html(title: &str, layers: &[(&str, &Table)]) -> String {
    let mut html = Vec::new();
    page(title, layers, &mut html).unwrap();
    String::from_utf8(html).unwrap()
}

#[test]
fn names_stay_text_and_each_shape_is_drawn_once() {
    use blockshapes::{BlockSpec, Shape, TableBuilder};
    let mut builder = TableBuilder::new();
    let block = BlockSpec::new("</script><i>&co")
        .property("<i>", ["<i>", "&", "c"])
        .property("unread", [1, 2]);
    builder
        .add_block(&block, |values| {
            Ok(if values[0] == "&" {
                Shape::empty()
            } else {
                Shape::cube()
            })
        })
        .unwrap();
    let table = builder.leak();
    let html = html("<i>", &[("<i>", &table), ("twin", &table)]);
    assert!(
        html.contains("&lt;/script&gt;&lt;i&gt;&amp;co")
            && html.contains("<h3>&lt;i&gt;, twin</h3>")
    );
    assert!(html.contains("<figcaption>&lt;i&gt;=&amp;</figcaption>") && !html.contains("<i>"));
    assert_eq!(html.matches("<svg").count(), 2);
}

#[test]
fn every_block_is_named_and_every_shape_of_a_block_is_drawn() {
    let html = html("", &MINECRAFT);
    assert_eq!(html.matches("<span>").count(), 1168);
    let states = |table: &'static Table| (0..table.len() as u32).map(|state| table.shape_id(state));
    let pictures: BTreeSet<&str> = html
        .split("<figure>")
        .filter_map(|rest| Some(rest.split_once("<figcaption>")?.0))
        .collect();
    for id in MINECRAFT
        .iter()
        .flat_map(|(_, table)| states(table))
        .collect::<BTreeSet<_>>()
    {
        assert!(pictures.contains(&*COLLISION.shapes()[id.index()].svg().to_string()));
    }
}
