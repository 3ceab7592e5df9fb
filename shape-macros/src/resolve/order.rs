//! Puts constants and functions after what they use, and finds cycles and chains that are too long.

use super::expr::Body;
use crate::diagnostics::Diagnostics;
use crate::limits::{MAX_NESTING, too_deep};
use crate::program::{Definition, NodeKind};
use crate::value::Value;

/// How deeply each definition nests, with all that it uses. `None` for one that cannot be evaluated.
pub type Depths = Vec<Option<usize>>;

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    NotYet,
    /// At this position on the current path.
    OnPath(usize),
    Done,
}

/// Empties the bodies that cannot be evaluated, so that the evaluator's recursion is bounded.
pub fn sort(
    definitions: &mut [Definition],
    bodies: &[Body],
    diagnostics: &mut Diagnostics,
) -> (Vec<usize>, Depths) {
    let mut order = Vec::new();
    let mut depths: Depths = vec![None; definitions.len()];
    let mut visits = vec![Visit::NotYet; definitions.len()];
    let mut is_blamed = vec![false; definitions.len()];
    for root in 0..definitions.len() {
        if visits[root] != Visit::NotYet {
            continue;
        }
        // Each definition on the path, with how many of its uses have been followed.
        let mut path = vec![(root, 0)];
        visits[root] = Visit::OnPath(0);
        while let Some((current, followed)) = path.last_mut() {
            let current = *current;
            let Some(used) = bodies[current].uses.get(*followed) else {
                depths[current] = depth(&bodies[current], &depths, diagnostics);
                if depths[current].is_none() {
                    definitions[current].body.kind = NodeKind::Literal(Value::Poison);
                }
                visits[current] = Visit::Done;
                order.push(current);
                path.pop();
                continue;
            };
            *followed += 1;
            match visits[used.definition] {
                Visit::NotYet => {
                    visits[used.definition] = Visit::OnPath(path.len());
                    path.push((used.definition, 0));
                }
                Visit::OnPath(start) if !is_blamed[used.definition] => {
                    is_blamed[used.definition] = true;
                    diagnostics.error(used.location, describe_cycle(&path[start..], definitions));
                }
                _ => {}
            }
        }
    }
    (order, depths)
}

/// The nesting of a body with all that it uses. `None` if it is too deep, or uses what is unusable.
pub fn depth(body: &Body, depths: &Depths, diagnostics: &mut Diagnostics) -> Option<usize> {
    let mut deepest = (body.depth, None);
    for used in &body.uses {
        let depth = used.depth + 1 + depths[used.definition]?;
        if depth > deepest.0 {
            deepest = (depth, Some(used.location));
        }
    }
    match deepest {
        (depth, Some(location)) if depth > MAX_NESTING => {
            diagnostics.error(location, too_deep());
            None
        }
        (depth, _) => Some(depth),
    }
}

fn describe_cycle(cycle: &[(usize, usize)], definitions: &[Definition]) -> String {
    const MOST_SHOWN: usize = 12;
    let name = |&(index, _): &(usize, usize)| definitions[index].name.text.as_str();
    let mut names: Vec<&str> = cycle.iter().take(MOST_SHOWN).map(name).collect();
    if cycle.len() > MOST_SHOWN {
        names.push("..");
    }
    let first = names[0];
    format!(
        "`{first}` is defined in terms of itself: {} -> {first}; recursion is not allowed, so write one of these out",
        names.join(" -> ")
    )
}
