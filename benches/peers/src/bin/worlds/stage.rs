//! A scene in each kind of world, and the rows in which all of them take part.

use blockshapes::{ShapeMap, Table};
use blockshapes_peers::list::ListTable;

use crate::level::{Level, index, local};
use crate::list::ListWorld;
use crate::scenes::Scene;

/// One layer of a scene, as each contender stores it.
pub struct Stage {
    pub level: Level,
    pub map: ShapeMap,
    pub lists: ListTable,
}

impl Stage {
    pub fn new(table: &'static Table, scene: &Scene, lists: ListTable) -> Stage {
        let mut map = ShapeMap::new();
        for (position, states) in &scene.sections {
            let block_at = |cell| table.at(states[index(local(cell)) as usize], cell);
            map.fill(position.map(|at| 16 * at), [16; 3], block_at)
                .expect("the scene is in range");
        }
        Stage {
            map,
            level: Level::new(table, scene),
            lists,
        }
    }

    pub fn list<const KNOWS: u8>(&self) -> ListWorld<'_, KNOWS> {
        ListWorld::new(&self.level, &self.lists)
    }
}

/// A contender for each kind of world. It is a macro because each has a type of its own.
macro_rules! ours {
    ($stage:expr, $inputs:expr, |$world:ident, $input:pat_param| $answer:expr) => {{
        let level = &$stage.level;
        let sections = level.table.sections(|position| level.section(position));
        let closure = level.table.world(level.states());
        vec![
            ours!("sections", sections, $inputs, |$world, $input| $answer),
            ours!("map", $stage.map.world(), $inputs, |$world, $input| $answer),
            ours!(
                "store",
                level.table.sections_in(crate::level::Store::<false>(level)),
                $inputs,
                |$world, $input| $answer
            ),
            ours!("closure", closure, $inputs, |$world, $input| $answer),
        ]
    }};
    ($name:literal, $made:expr, $inputs:expr, |$world:ident, $input:pat_param| $answer:expr) => {{
        let $world = $made;
        blockshapes_peers::timing::contender($name, $inputs, move |$input| $answer)
    }};
}

/// A contender for each of the lists that are named. With a second argument, each has a `Vec` that it keeps.
macro_rules! lists {
    ($stage:expr, $inputs:expr, [$($name:literal = $knows:ident),*], |$list:pat_param, $kept:pat_param, $input:pat_param| $answer:expr) => {
        [$({
            let ($list, $kept) = ($stage.list::<{ crate::list::$knows }>(), Vec::new());
            blockshapes_peers::timing::contender($name, $inputs, move |$input| $answer)
        }),*]
    };
    ($stage:expr, $inputs:expr, [$($name:literal = $knows:ident),*], |$list:pat_param, $input:pat_param| $answer:expr) => {
        [$({
            let $list = $stage.list::<{ crate::list::$knows }>();
            blockshapes_peers::timing::contender($name, $inputs, move |$input| $answer)
        }),*]
    };
}

pub(crate) use {lists, ours};
