//! Each version that minecraft-data has. `tests/conformance/fetch-minecraft-data` downloads the data.

mod common;

use std::collections::HashMap;
use std::path::Path;

use common::{ALL, Boxes, check_blocks, check_shapes, json, of_state};

#[test]
fn ids_properties_defaults_and_collision() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../target/minecraft-data");
    let paths = json(&folder.join("dataPaths.json"));
    let mut checked = 0;
    for version in ALL {
        let Some(paths) = paths["pc"].get(version.name()) else {
            continue;
        };
        let file = |name: &str| {
            json(
                &folder
                    .join(paths[name].as_str().unwrap())
                    .join(format!("{name}.json")),
            )
        };
        check_blocks(version, &file("blocks"));

        let collision = file("blockCollisionShapes");
        let shapes: HashMap<u64, Boxes> =
            serde_json::from_value(collision["shapes"].clone()).unwrap();
        check_shapes(version.name(), version.collision(), |name, offset| {
            &shapes[&of_state(&collision["blocks"][name], offset)
                .as_u64()
                .unwrap()]
        });
        println!("checked {}", version.name());
        checked += 1;
    }
    assert!(checked > 0);
}
