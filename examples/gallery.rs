//! Writes every shape of a table as one HTML page: `cargo run --example gallery [path]`.
//! `page` takes any table, so copy it to look at your own.

#[path = "vanilla/blocks.rs"]
mod blocks;

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;

use blockshapes::{ShapeId, Table};
use html_escape::encode_text;

const STYLE: &str = "
    :root { color-scheme: light dark; font-family: system-ui, sans-serif }
    body { margin: 2em; display: flex; flex-wrap: wrap; gap: 1em }
    header { flex-basis: 100% }
    section { border: 1px solid #8886; border-radius: 6px; padding: 0 1em 1em }
    h2 { font-size: 1em; overflow-wrap: anywhere }
    small, figcaption { font-size: 0.8rem; font-weight: normal; opacity: 0.75 }
    div { display: flex; flex-wrap: wrap; gap: 1em; align-items: flex-end }
    figure { margin: 0 }";

fn page(title: &str, table: &Table, out: &mut impl Write) -> io::Result<()> {
    let title = encode_text(title);
    writeln!(
        out,
        "<!doctype html><html lang='en'><meta charset='utf-8'><title>{title}</title>"
    )?;
    writeln!(
        out,
        "<meta name='viewport' content='width=device-width'><style>{STYLE}</style>"
    )?;
    let states = table.len();
    let shapes = table.shapes().len();
    writeln!(
        out,
        "<header><h1>{title}</h1>{states} states, {shapes} shapes, seen from the south-east</header>"
    )?;

    for (name, states) in table.blocks() {
        let ids = match states.len() {
            1 => format!("state {}", states.start),
            _ => format!("states {} to {}", states.start, states.end - 1),
        };
        writeln!(
            out,
            "<section><h2>{} <small>{ids}</small></h2><div>",
            encode_text(name)
        )?;
        let mut by_shape: BTreeMap<ShapeId, Vec<u32>> = BTreeMap::new();
        for state in states {
            by_shape
                .entry(table.shape_id(state))
                .or_default()
                .push(state);
        }
        let mut groups: Vec<Vec<u32>> = by_shape.into_values().collect();
        groups.sort();
        for group in groups {
            let more = if group.len() > 1 {
                format!(" (+{})", group.len() - 1)
            } else {
                String::new()
            };
            writeln!(
                out,
                "<figure>{}<figcaption>state {}{more}</figcaption></figure>",
                table.shape(group[0]).svg(),
                group[0]
            )?;
        }
        writeln!(out, "</div></section>")?;
    }
    Ok(())
}

fn main() -> io::Result<()> {
    let path = std::env::args_os()
        .nth(1)
        .map_or("gallery.html".into(), PathBuf::from);
    let mut html = Vec::new();
    page(
        "Minecraft 26.1 collision shapes",
        &blocks::vanilla::COLLISION,
        &mut html,
    )?;
    std::fs::write(&path, html)?;
    println!("wrote {}", path.display());
    Ok(())
}

#[cfg(feature = "import")]
#[test]
fn names_stay_text_and_each_shape_is_drawn_once() {
    blockshapes::shapes! {
        mod markup {
            import minecraft_data(shapes = "tests/fixtures/markup/shapes.json", blocks = "tests/fixtures/markup/blocks.json");
        }
    }
    let mut html = Vec::new();
    page("<b>", &markup::COLLISION, &mut html).unwrap();
    let html = String::from_utf8(html).unwrap();
    assert!(html.contains("&lt;script&gt;alert(\"x\")&lt;/script&gt; &amp; co"));
    assert!(!html.contains("<script") && !html.contains("<b>"));
    assert_eq!(html.matches("<svg").count(), 2);
}
