//! Every diagnostic, as users see it. `TRYBUILD=overwrite cargo test --test language diagnostics` records them anew.

#[test]
fn diagnostics() {
    trybuild::TestCases::new().compile_fail("tests/ui/*.rs");
}
