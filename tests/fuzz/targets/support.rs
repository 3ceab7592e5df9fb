//! What the targets share. Each uses a part of it.
#![allow(dead_code)]

use std::path::PathBuf;

/// Any tokens must expand, without a panic, to something that parses as Rust.
pub fn check(module: &str) {
    if let Ok(tokens) = format!("blockshapes pictures {module}").parse() {
        let output = macros::expand(tokens);
        // The user's own attributes and visibility are passed on unread, and are rustc's to refuse.
        let is_all_ours = !module.contains('#') && !module.contains("pub");
        assert!(!is_all_ours || syn::parse2::<syn::File>(output).is_ok());
    }
}

/// Splits the input at its zero bytes into `a.json`, `b.json` and `c.json`, and returns their paths.
pub fn write_files(data: &[u8]) -> [PathBuf; 3] {
    let folder = std::env::temp_dir().join(format!(
        "blockshapes-fuzz-{}/assets/demo/models",
        std::process::id()
    ));
    std::fs::create_dir_all(&folder).expect("the folder can be made");
    let mut parts = data.splitn(3, |&byte| byte == 0);
    ["a.json", "b.json", "c.json"].map(|name| {
        std::fs::write(folder.join(name), parts.next().unwrap_or_default())
            .expect("the file can be written");
        folder.join(name)
    })
}
