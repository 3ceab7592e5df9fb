//! Crates that a test writes and builds with cargo, as a user would.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use cargo_metadata::Message;
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};

pub const CHECKOUT: &str = env!("CARGO_MANIFEST_DIR");

pub struct Scratch {
    pub root: PathBuf,
}

/// An error from rustc, and the source text that it points at.
#[derive(Debug)]
pub struct Error {
    pub message: String,
    pub text: String,
    pub line: usize,
}

impl Scratch {
    /// A package that depends on this checkout.
    pub fn new(name: &str) -> Scratch {
        Scratch::with_manifest(
            name,
            &format!("[workspace]\n{}", package(name, "2024", "blockshapes", "")),
        )
    }

    pub fn with_manifest(name: &str, manifest: &str) -> Scratch {
        let root = Path::new(env!("CARGO_TARGET_TMPDIR"))
            .join("scratch")
            .join(name);
        let _ = fs::remove_dir_all(&root);
        let scratch = Scratch { root };
        scratch.write("Cargo.toml", manifest);
        scratch.write(
            "Cargo.lock",
            fs::read(Path::new(CHECKOUT).join("Cargo.lock")).unwrap(),
        );
        scratch
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) -> &Scratch {
        let path = self.root.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    /// Scratch crates share the workspace's target folder and profile, so that the dependencies are built
    /// once.
    pub fn target() -> PathBuf {
        Path::new(env!("CARGO_TARGET_TMPDIR"))
            .parent()
            .unwrap()
            .into()
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(&self.root)
            .env("CARGO_TARGET_DIR", Scratch::target())
            .env("CARGO_NET_OFFLINE", "true");
        // The benchmark of builds is optimized, and measures cargo's own profile, as users have it.
        if cfg!(debug_assertions) {
            command.env("CARGO_PROFILE_DEV_DEBUG", "false");
        }
        command
    }

    pub fn cargo(&self, arguments: &str) -> Command {
        let mut command = self.command(env!("CARGO"));
        command.args(arguments.split(' '));
        command
    }

    /// What a cargo command prints. It must succeed.
    #[track_caller]
    pub fn succeed(&self, arguments: &str) -> String {
        stdout(self.cargo(arguments).output().unwrap())
    }

    /// The errors of a build. The crate is built and not checked, because a check could not use what the other tests have built.
    pub fn errors(&self) -> Vec<Error> {
        errors(&self.build())
    }

    fn build(&self) -> Output {
        self.cargo("build --quiet --message-format=json")
            .output()
            .unwrap()
    }
}

/// The `[package]` and `[dependencies]` of a manifest, with this checkout under the name `alias`.
pub fn package(name: &str, edition: &str, alias: &str, options: &str) -> String {
    format!(
        "[package]\nname = \"{name}\"\nversion = \"0.0.0\"\nedition = \"{edition}\"\n\
         [dependencies]\n{alias} = {{ package = \"blockshapes\", path = {CHECKOUT:?}{options} }}\n"
    )
}

#[track_caller]
pub fn stdout(output: Output) -> String {
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

/// The errors in the output of `cargo --message-format=json`. A build that fails must have some.
#[track_caller]
pub fn errors(output: &Output) -> Vec<Error> {
    let errors = messages(output);
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.success(), errors.is_empty(), "{stderr}");
    assert!(
        !stderr.contains("signal") && !stderr.contains("panicked"),
        "{stderr}"
    );
    errors
}

fn messages(output: &Output) -> Vec<Error> {
    Message::parse_stream(&output.stdout[..])
        .filter_map(|message| match message.unwrap() {
            Message::CompilerMessage(message) => Some(message.message),
            _ => None,
        })
        .filter(|diagnostic| diagnostic.level == DiagnosticLevel::Error)
        .map(|Diagnostic { message, spans, .. }| {
            let marked = spans
                .first()
                .and_then(|span| span.text.first())
                .map(|line| {
                    let before_the_end = line.text.chars().take(line.highlight_end - 1);
                    before_the_end.skip(line.highlight_start - 1).collect()
                });
            Error {
                message,
                text: marked.unwrap_or_default(),
                line: spans.first().map_or(0, |span| span.line_start),
            }
        })
        .collect()
}
