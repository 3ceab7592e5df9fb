//! What minecraft-data's two files leave out, or get wrong, for Bedrock Edition.

use std::rc::Rc;

use blockshapes_runtime::__private::{PropertyNames, TICKS_PER_BLOCK, Tick, TickBox};

use super::ImportedTable;
use super::json::Json;
use crate::budget::Work;
use crate::limits::work;

/// Every version of Bedrock has a block of this name, and no version of Java has.
const MARKER: &str = "info_update";

const NEEDS_STATES: &str = "Bedrock's blocks.json does not say which property numbers which states, so these could be bound to \
    the wrong ones; add `states = \"blockStates.json\"` to the import, with that file of the same version";

const DOOR_STATES: usize = 32;

/// Does nothing unless the table is Bedrock's.
pub fn correct(table: &mut ImportedTable) {
    if table.blocks.iter().any(|block| block.name == MARKER) {
        let needs_states: Rc<str> = NEEDS_STATES.into();
        for block in table
            .blocks
            .iter_mut()
            .filter(|block| block.properties.is_empty())
        {
            block.why_unbindable = Some(Rc::clone(&needs_states));
        }
        turn_doors(table);
    }
}

/// The files give every state of a door the shape of its first, which is a panel along the west side of the cell.
fn turn_doors(table: &mut ImportedTable) {
    for door in table
        .blocks
        .iter_mut()
        .filter(|block| block.name.ends_with("_door"))
    {
        let Some(shape) = door.shapes[0].filter(|&shape| door.shapes == [Some(shape); DOOR_STATES])
        else {
            continue;
        };
        let (id, boxes) = &table.shapes[shape];
        let (id, thickness) = match boxes[..] {
            [only] if only == panel(0, only.max[0]) => (*id, only.max[0]),
            _ => continue,
        };
        let first = table.shapes.len();
        table
            .shapes
            .extend((0..4).map(|side| (id, vec![panel(side, thickness)])));
        for (offset, shape) in door.shapes.iter_mut().enumerate() {
            // From the lowest bits up, a state is its direction (two bits), open, upper half, and hinge on the right.
            let swing = match (offset & 4 != 0, offset & 16 != 0) {
                (false, _) => 0,
                (true, false) => 1,
                (true, true) => 3,
            };
            *shape = Some(first + (offset + swing) % 4);
        }
    }
}

/// The sides from 0 to 3 are west, north, east and south.
fn panel(side: usize, thickness: Tick) -> TickBox {
    let (mut panel, axis) = (TickBox::CELL, side % 2 * 2);
    match side < 2 {
        true => panel.max[axis] = thickness,
        false => panel.min[axis] = TICKS_PER_BLOCK - thickness,
    }
    panel
}

/// Gives the blocks their properties from `blockStates.json`, which lists every state in the order of its id.
pub fn name_states(table: &mut ImportedTable, json: &Json, work: &mut Work) -> Result<(), String> {
    const ADVICE: &str = "`states` takes the blockStates.json of the same version";
    let mut entries = json.list().map_err(|cause| format!("{cause}; {ADVICE}"))?;
    let total: usize = table.blocks.iter().map(|block| block.shapes.len()).sum();
    if entries.len() != total {
        return Err(format!(
            "the blocks have {total} states, but this lists {}; {ADVICE}",
            entries.len()
        ));
    }
    for block in &mut table.blocks {
        let first = total - entries.len();
        let own;
        (own, entries) = entries.split_at(block.shapes.len());
        let mut states = Vec::new();
        for (entry, id) in own.iter().zip(first..) {
            let state = read_state(entry, &block.name)
                .map_err(|cause| format!("state {id}: {cause}; {ADVICE}"))?;
            work.charge(4 * work::LOOKUP * (1 + state.len() as u64));
            states.push(state);
        }
        work.check()?;
        block.properties = find_properties(&states).ok_or_else(|| {
            format!("the states of \"{}\" are not every combination of its properties, in order; {ADVICE}", block.name)
        })?;
        block.why_unbindable = None;
    }
    Ok(())
}

/// Each property and its value, sorted by name.
type State<'a> = Vec<(&'a str, String)>;

fn read_state<'a>(entry: &'a Json, block: &str) -> Result<State<'a>, String> {
    let name = entry.required("name", Json::text)?;
    if name != block {
        return Err(format!(
            "it is of \"{name}\" here, but of \"{block}\" in the list of blocks"
        ));
    }
    let mut state = Vec::new();
    for (property, tag) in entry.required("states", Json::members)? {
        let value = tag.required("value", Json::spelling)?;
        let value = match (tag.optional("type", Json::text)?, value.as_str()) {
            (Some("byte"), "0") => "false".into(),
            (Some("byte"), "1") => "true".into(),
            _ => value,
        };
        state.push((property.as_str(), value));
    }
    state.sort_unstable();
    Ok(state)
}

/// The properties that number these states, the one that varies fastest last. `None` if there are no such properties.
fn find_properties(states: &[State<'_>]) -> Option<Vec<PropertyNames>> {
    let first = states
        .first()
        .filter(|first| first.len() <= PropertyNames::MOST)?;
    let has_same_names = |state: &State<'_>| {
        state
            .iter()
            .map(|pair| pair.0)
            .eq(first.iter().map(|pair| pair.0))
    };
    if !states.iter().all(has_same_names) {
        return None;
    }
    let mut places: Vec<(usize, usize, PropertyNames)> = Vec::new();
    for (column, (name, start)) in first.iter().enumerate() {
        let values = states.iter().map(|state| &state[column].1);
        let stride = values
            .clone()
            .position(|value| value != start)
            .unwrap_or(states.len());
        let others = values
            .step_by(stride)
            .skip(1)
            .take_while(|&value| value != start);
        let values = [start].into_iter().chain(others).cloned().collect();
        places.push((
            stride,
            column,
            PropertyNames {
                name: (*name).into(),
                values,
            },
        ));
    }
    places.sort_by_key(|place| place.0);
    let mut next_stride = 1;
    for (_, column, PropertyNames { values, .. }) in &places {
        let mut numbered = states.iter().enumerate();
        if next_stride > states.len()
            || !numbered.all(|(offset, state)| {
                state[*column].1 == values[offset / next_stride % values.len()]
            })
        {
            return None;
        }
        next_stride *= values.len();
    }
    let properties: Vec<PropertyNames> = places.into_iter().rev().map(|place| place.2).collect();
    (next_stride == states.len() && PropertyNames::first_unusable(&properties).is_none())
        .then_some(properties)
}
