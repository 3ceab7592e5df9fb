//! Every diagnostic, as users see it. `TRYBUILD=overwrite cargo test --test ui` records them anew.

#[test]
fn diagnostics() {
    trybuild::TestCases::new().compile_fail("tests/ui/*.rs");
}
