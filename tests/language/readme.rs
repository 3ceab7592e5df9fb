//! What the README shows is what the library does. `PICTURES=overwrite` draws its picture anew.

const README: &str = include_str!("../../README.md");

#[test]
fn the_error_message_is_a_recorded_one() {
    let quoted = README
        .split("```text\n")
        .nth(1)
        .and_then(|rest| rest.split("```").next())
        .unwrap();
    assert_eq!(quoted, include_str!("../ui/readme.stderr"));
}

#[test]
fn the_picture_is_of_the_declared_anvil() {
    blockshapes::shapes! {
        mod blocks {
            const ANVIL = box(2, 0, 2, 14, 4, 14) | box(5, 4, 4, 11, 10, 12) | box(3, 10, 0, 13, 16, 16);
        }
    }
    let declaration = include_str!("readme.rs")
        .lines()
        .map(str::trim)
        .find(|line| line.starts_with("const ANVIL"))
        .unwrap();
    assert!(README.contains(declaration));
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/anvil.svg");
    let picture = blocks::ANVIL.svg().to_string();
    if std::env::var_os("PICTURES").is_some_and(|mode| mode == "overwrite") {
        std::fs::write(path, &picture).unwrap();
    }
    assert_eq!(std::fs::read_to_string(path).unwrap(), picture);
}
