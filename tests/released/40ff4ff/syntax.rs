//! What the language and the table builder gained.

use blockshapes::{BuildError, Shape, Table, TableBuilder};

blockshapes::shapes! {
    mod bare {
        #![tables_only]
        enum Half { Top, Bottom }
        const SLAB = box(0, 0, 0, 16, 8, 16);
        block Air = empty;
        block Slab { half: Half = Bottom } = match half { Top => SLAB.mirror_y(), Bottom => SLAB };
    }
}

/// Without structs and enums, their names are the user's to take.
mod beside {
    pub use super::bare::*;
    pub struct Slab;
}

#[test]
fn tables_only() {
    let beside::Slab = beside::Slab;
    assert_eq!(beside::COLLISION.state("slab"), Ok(2));
    assert_eq!(bare::COLLISION.shape(2), bare::SLAB);
}

#[test]
fn dynamic_states_can_be_asked() {
    static MARKED: Table = bare::COLLISION.with_dynamic_states(|state| state == 1);
    assert_eq!(
        [0, 1, 99].map(|state| MARKED.is_dynamic(state)),
        [false, true, false]
    );
}

#[test]
fn a_block_is_replaced() {
    let mut builder = TableBuilder::from_table(&bare::COLLISION);
    let shape_of = |values: &[&str]| match values {
        ["top"] => Ok(Shape::cube()),
        _ => Ok(Shape::empty()),
    };
    assert_eq!(builder.replace_block("slab", shape_of), Ok(1..3));
    assert_eq!(
        builder.replace_block("wall", shape_of),
        Err(BuildError::UnknownBlock("wall".into()))
    );
    assert!(builder.leak().shape(1).is_cube());
}
