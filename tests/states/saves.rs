//! A world that is saved as a palette of descriptions, and loaded by a later version of its game.

blockshapes::shapes! {
    mod first {
        enum Facing { North, South, West, East }
        enum Cut { InnerLeft, Level2, TNT, XMLHttp, Größe }
        block Air = empty;
        block Chair { facing: Facing } = box(2, 0, 2, 14, 16, 4).facing(facing);
        block CutMarble2 { type: Cut, toward: Direction, wet: bool, age: 0..=12 } = cube;
    }
}

blockshapes::shapes! {
    mod second {
        enum Facing { East, Up, West, North, South }
        enum Cut { Größe, XMLHttp, TNT, Level2, InnerLeft }
        block Granite = cube;
        block Air = empty;
        block Marble = cube;
        block Chair { cushion: bool = false, facing: Facing = Up } = box(2, 0, 2, 14, 16, 4).facing(facing);
        block CutMarble2 { age: 0..=15, wet: [false, true], toward: Direction, type: Cut } = cube;
    }
}

#[test]
fn a_world_survives_changes_to_its_blocks() {
    let mut random = fastrand::Rng::with_seed(1);
    let cells: Vec<u32> = (0..4096)
        .map(|_| random.u32(..first::COLLISION.len() as u32) >> random.u32(..9))
        .collect();
    let mut states = cells.clone();
    states.sort_unstable();
    states.dedup();
    let palette: Vec<String> = states
        .iter()
        .map(|&state| first::COLLISION.describe(state).unwrap().to_string())
        .collect();
    let indices: Vec<usize> = cells
        .iter()
        .map(|state| states.binary_search(state).unwrap())
        .collect();
    let saved = serde_json::to_string(&(palette, indices)).unwrap();

    let (palette, indices): (Vec<String>, Vec<usize>) = serde_json::from_str(&saved).unwrap();
    let states: Vec<u32> = palette
        .iter()
        .map(|text| second::COLLISION.state(text).unwrap())
        .collect();
    let mut chairs = 0;
    for (old, new) in cells
        .into_iter()
        .zip(indices.iter().map(|&index| states[index]))
    {
        assert_eq!(first::COLLISION.shape(old), second::COLLISION.shape(new));
        if let Some(chair) = first::Chair::from_state(old) {
            let loaded = second::Chair::from_state(new).unwrap();
            assert_eq!(
                (format!("{:?}", loaded.facing), loaded.cushion),
                (format!("{:?}", chair.facing), false)
            );
            chairs += 1;
        } else if let Some(marble) = first::CutMarble2::from_state(old) {
            let loaded = second::CutMarble2::from_state(new).unwrap();
            assert_eq!(
                (loaded.age, loaded.wet, loaded.toward),
                (marble.age, marble.wet, marble.toward)
            );
            assert_eq!(
                format!("{:?}", loaded.r#type),
                format!("{:?}", marble.r#type)
            );
        } else {
            assert_eq!(new, second::Air.state());
        }
    }
    assert!(chairs > 100);
}

/// Each line has a table, a state id, and what `describe` wrote. The file is never edited: a release that
/// writes anything else adds another.
#[test]
fn the_first_version_of_descriptions_is_read() {
    #[cfg(feature = "import")]
    blockshapes::shapes! {
        mod imported {
            import minecraft_data(shapes = "tests/fixtures/named/shapes.json", blocks = "tests/fixtures/named/blocks.json");
        }
    }
    let mut read = 0;
    for line in include_str!("../fixtures/saved/descriptions-1.txt").lines() {
        let [table, state, text] = line.splitn(3, '\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let table = match table {
            "declared" => &first::COLLISION,
            #[cfg(feature = "import")]
            "imported" => &imported::COLLISION,
            _ => continue,
        };
        let state = state.parse().unwrap();
        assert_eq!(table.state(text), Ok(state));
        assert_eq!(table.describe(state).unwrap().to_string(), text);
        read += 1;
    }
    assert!(read >= 8);
}
