//! The part of a version's file that gives each state its fluid and its quirks.

use crate::Outcome;
use crate::data::Block;
use crate::lists::Lists;
use crate::module::WIDTH;

/// What stands for the first distinct traits, and for the last that there is room for.
const LETTERS: [u8; 2] = *b"0~";

pub fn source(blocks: &[Block], quirks: &Lists) -> Outcome<String> {
    let mut distinct: Vec<String> = Vec::new();
    let mut letters: Vec<u8> = Vec::new();
    for block in blocks {
        for state in block.states.clone() {
            let traits = expression(block, state, quirks);
            let index = distinct
                .iter()
                .position(|known| *known == traits)
                .unwrap_or_else(|| {
                    distinct.push(traits);
                    distinct.len() - 1
                });
            let letter = (LETTERS[0]..=LETTERS[1]).nth(index);
            letters.push(letter.ok_or("there are more distinct traits than letters")?);
        }
    }
    let count = distinct.len();
    let entry =
        |(traits, letter): (&String, u8)| format!("        {traits}, // {}\n", char::from(letter));
    let distinct: String = distinct.iter().zip(LETTERS[0]..).map(entry).collect();
    let lines: String = letters
        .chunks(WIDTH)
        .map(|line| format!("\\\n{}", line.escape_ascii()))
        .collect();
    Ok(format!(
        r#"
#[rustfmt::skip]
mod traits {{
    use crate::traits::{{Quirk::*, Traits}};
    use crate::{{Fluid, FluidKind::*}};

    pub static DISTINCT: [Traits; {count}] = [
{distinct}    ];
    pub const LETTERS: &[u8] = b"{lines}";
}}
"#
    ))
}

fn expression(block: &Block, state: u32, quirks: &Lists) -> String {
    let mut quirks = quirks.all(block, state);
    let mut take = |heading: &str| quirks.extract_if(.., |own| *own == heading).count() > 0;
    let (is_waterlogged, is_falling) = (take("Waterlogged"), take("Falling"));
    let fluid = match (block.name.as_str(), block.property(state, "level")) {
        ("water", Some(level)) => format!("Some(Fluid::at_level(Water, {level}))"),
        ("lava", Some(level)) => format!("Some(Fluid::at_level(Lava, {level}))"),
        _ if !is_waterlogged => "None".into(),
        _ if is_falling => "Some(Fluid { is_falling: true, ..Fluid::at_level(Water, 0) })".into(),
        _ => "Some(Fluid::at_level(Water, 0))".into(),
    };
    format!("Traits::new({fluid}, &[{}])", quirks.join(", "))
}
