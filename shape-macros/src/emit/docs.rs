//! The generated docs of constants and blocks: Markdown for an editor's hover, and for rustdoc alone
//! the pictures, which a hover would show as markup.

use std::fmt::Write;
use std::ops::Range;
use std::rc::Rc;

use blockshapes_runtime::__private::to_blocks;
use proc_macro2::{TokenStream, TokenTree};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::eval::{Numbering, Row, Store};
use crate::program::{Block, Program};
use crate::value::FormId;
use crate::wording::{count, number};

const MOST_STATES: usize = 4;
const MOST_LAYERS: usize = 5;
const MOST_BOXES: usize = 8;
/// A picture grows with the number of cells, so one shape and one module each have a limit.
const MOST_CELLS_DRAWN: usize = 4096;
const PICTURE_BYTES: usize = 16 << 20;

/// Does any of these attributes give some text?
pub fn has_docs(attributes: &TokenStream) -> bool {
    attributes.clone().into_iter().any(|tree| {
        matches!(tree, TokenTree::Group(group) if group.stream().to_string().starts_with("doc ="))
    })
}

pub struct Docs<'a> {
    program: &'a Program,
    store: &'a Store,
    picture_bytes_left: usize,
    /// The text that describes the layers of a block, by the block's numbering.
    known: FxHashMap<*const Numbering, String>,
}

impl<'a> Docs<'a> {
    pub fn new(program: &'a Program, store: &'a Store, with_pictures: bool) -> Self {
        Docs {
            program,
            store,
            known: FxHashMap::default(),
            picture_bytes_left: if with_pictures { PICTURE_BYTES } else { 0 },
        }
    }

    pub fn constant(&mut self, form: FormId) -> String {
        let size = match self.store.form(form).boxes().len() {
            0 => "The empty shape.".into(),
            1 => "A shape of 1 box.".into(),
            boxes => format!("A shape of {boxes} boxes."),
        };
        format!(
            "\n {size}\n{}\n `{}`",
            self.pictures(&[(String::new(), form)]),
            self.boxes(form)
        )
    }

    pub fn block(&mut self, block: &Block, row: &Row, states: &Range<u32>) -> String {
        let ids = match states.len() {
            1 => format!("id {}", states.start),
            _ => format!("ids {} to {}", states.start, states.end - 1),
        };
        let mut docs = format!(
            "\n The block `{}`: {}, {ids}.\n",
            row.key,
            count(states.len(), "state")
        );
        if block.layout.properties.is_empty() && states.len() > 1 {
            docs.push_str("\n Its properties are not declared, so `state` and `shape` give its first state.\n");
        }
        if row.numbering.places.len() > block.layout.properties.len() {
            docs.push_str("\n The properties that it does not declare take their defaults in `state` and `shape`.\n");
        }
        // Blocks that are declared alike share their numbering, and so they share the text that is made from
        // it.
        let key = Rc::as_ptr(&row.numbering);
        if let Some(layers) = self
            .known
            .get(&key)
            .filter(|layers| !layers.contains("<svg") || layers.len() < self.picture_bytes_left)
        {
            self.picture_bytes_left = self.picture_bytes_left.saturating_sub(layers.len());
            return docs + layers;
        }
        let layers = self.layers(block, row, states);
        docs.push_str(&layers);
        self.known.insert(key, layers);
        docs
    }

    fn layers(&mut self, block: &Block, row: &Row, states: &Range<u32>) -> String {
        let mut docs = String::new();
        for (position, (layer, shapes)) in row.layers.iter().take(MOST_LAYERS).enumerate() {
            if let Some((twin, _)) = row.layers[..position]
                .iter()
                .find(|other| other.1 == *shapes)
            {
                let [layer, twin] = [layer, twin].map(|&layer| &self.program.layers[layer].text);
                let _ = writeln!(docs, "\n The `{layer}` layer is the same as `{twin}`.");
                continue;
            }
            let samples = samples(shapes);
            let labelled: Vec<(String, FormId)> = samples
                .iter()
                .map(|&state| (self.label(block, row, state, states), shapes[state]))
                .collect();
            if self.program.layers.len() > 1 {
                let _ = write!(
                    docs,
                    "\n In the `{}` layer:\n",
                    self.program.layers[*layer].text
                );
            }
            docs.push_str(&self.pictures(&labelled));
            for (label, form) in &labelled {
                let label = if label.is_empty() {
                    String::new()
                } else {
                    format!("**`{label}`** is ")
                };
                let _ = write!(docs, "\n - {label}`{}`", self.boxes(*form));
            }
            docs.push('\n');
        }
        docs
    }

    /// Made of identifiers and numbers only, so it needs no escaping in HTML or Markdown.
    fn label(&self, block: &Block, row: &Row, state: usize, states: &Range<u32>) -> String {
        let variants = &self.program.variants;
        match (states.len(), block.layout.properties.len()) {
            (1, _) => String::new(),
            (_, 0) => format!("state {}", states.start as usize + state),
            _ => {
                let values = row.numbering.state(&block.layout, state as u32, variants);
                block.layout.show_fields(&values, variants)
            }
        }
    }

    /// The shape as an expression in the module's unit.
    fn boxes(&self, form: FormId) -> String {
        let boxes = match form {
            FormId::EMPTY => return "empty".into(),
            FormId::CUBE => return "cube".into(),
            _ => self.store.form(form).boxes(),
        };
        let mut terms: Vec<String> = boxes
            .iter()
            .take(MOST_BOXES)
            .map(|part| {
                let corners = [part.min, part.max].concat().into_iter();
                let corners: Vec<String> = corners
                    .map(|ticks| number(to_blocks(ticks) * self.program.unit))
                    .collect();
                format!("box({})", corners.join(", "))
            })
            .collect();
        if boxes.len() > MOST_BOXES {
            terms.push(format!(".. and {} more", boxes.len() - MOST_BOXES));
        }
        terms.join(" | ")
    }

    /// One line of HTML, or nothing.
    fn pictures(&mut self, shapes: &[(String, FormId)]) -> String {
        let mut figures = String::new();
        for (label, id) in shapes {
            let form = self.store.form(*id);
            if figures.len() < self.picture_bytes_left && form.cell_count() <= MOST_CELLS_DRAWN {
                let caption = label.replace(", ", "<br>");
                let _ = write!(
                    figures,
                    "<figure style='margin:0'>{}<figcaption style='font-size:80%'>{caption}</figcaption></figure>",
                    form.to_shape().svg()
                );
            }
        }
        self.picture_bytes_left = self.picture_bytes_left.saturating_sub(figures.len());
        match figures.is_empty() {
            true => figures,
            false => format!(
                "\n <div style='display:flex;flex-wrap:wrap;gap:2em;align-items:flex-end;margin:1em 0'>{figures}</div>\n"
            ),
        }
    }
}

/// A few states of distinct shapes, spread over all that there are.
fn samples(shapes: &[FormId]) -> Vec<usize> {
    let mut seen = FxHashSet::default();
    let is_new = |&state: &usize| {
        (state == 0 || shapes[state] != shapes[state - 1]) && seen.insert(shapes[state])
    };
    let distinct: Vec<usize> = (0..shapes.len()).filter(is_new).take(1024).collect();
    let shown = distinct.len().min(MOST_STATES);
    (0..shown)
        .map(|index| distinct[index * (distinct.len() - 1) / (shown - 1).max(1)])
        .collect()
}
