//! Lists. A value must be small and hashable, so each distinct list is stored once and has an id.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Evaluator;
use crate::limits::work;
use crate::program::Node;
use crate::signatures::INDEX;
use crate::value::{ListId, Value};
use crate::wording::{count, number};

#[derive(Default)]
pub struct Lists {
    items: Vec<Rc<[Value]>>,
    ids: FxHashMap<Rc<[Value]>, ListId>,
}

impl Evaluator<'_> {
    pub fn make_list(&mut self, items: &[Node]) -> Value {
        let items: Rc<[Value]> = items.iter().map(|item| self.eval(item)).collect();
        self.budget
            .work
            .charge(work::LOOKUP + 4 * items.len() as u64);
        if items.contains(&Value::Poison) {
            return Value::Poison;
        }
        Value::List(*self.lists.ids.entry(items).or_insert_with_key(|items| {
            self.budget
                .work
                .charge(work::LIST_ITEM * (4 + items.len() as u64));
            self.lists.items.push(items.clone());
            ListId(self.lists.items.len() as u32 - 1)
        }))
    }

    /// `list` is `None` after a mistake.
    pub fn index(&mut self, list: Option<ListId>, index: &Node) -> Value {
        let Some((position, list)) = self.typed(index, INDEX).zip(list) else {
            return Value::Poison;
        };
        let items = &self.lists.items[list.0 as usize];
        let len = items.len();
        if position.fract() != 0.0 {
            let position = number(position);
            self.fail(index.location, |_| {
                format!(
                    "an index is a whole number, but this is {position}; round it with `floor(..)`"
                )
            })
        } else if (0.0..len as f64).contains(&position) {
            items[position as usize]
        } else {
            self.fail(index.location, |_| {
                format!(
                    "this index is {}, but the list has {}; keep it within `0..={}`",
                    number(position),
                    count(len, "item"),
                    len - 1
                )
            })
        }
    }
}
