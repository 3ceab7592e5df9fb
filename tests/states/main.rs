//! States by name, the parts of the language that go with them, and tables built at run time.

mod bedrock;
mod builder;
#[path = "../common/mod.rs"]
mod common;
mod descriptions;
mod language;
#[cfg(feature = "import")]
mod overrides;
mod parts;
mod saves;

/// Every state survives `describe` and `state`, and its properties say the same.
fn check_round_trips(table: &blockshapes::Table) {
    for (name, states) in table.blocks() {
        assert!(states.contains(&table.default_state(name).unwrap()));
        for state in states {
            let text = table.describe(state).unwrap().to_string();
            assert_eq!(table.state(&text), Ok(state), "{text}");
            let mut rebuilt = table.default_state(name).unwrap();
            for (property, value) in table.properties(state) {
                assert!(text.contains(&format!("{property}={value}")));
                assert_eq!(table.property(state, property), Some(value));
                rebuilt = table.with(rebuilt, property, value).unwrap();
            }
            assert!(rebuilt == state || text.contains("[#"), "{text}");
        }
    }
}
