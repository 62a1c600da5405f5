//! Where a new game gets the engine from.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use percent_encoding::percent_decode_str;
use serde_json::{Value, json};

/// The engine's crates that a game depends on, each with what follows its source in the manifest.
const CRATES: [(&str, &str); 4] = [
    ("core", ", default-features = false"),
    ("gfx", ", default-features = false"),
    ("level", ""),
    ("net", r#", default-features = false, features = ["web"]"#),
];
/// Where this tool's source was when it was compiled.
const TOOL_SOURCE: &str = env!("CARGO_MANIFEST_DIR");

#[derive(Debug, PartialEq)]
pub(super) enum Engine {
    Git {
        url: String,
        /// `branch`, `tag` or `rev`, and its name.
        reference: Option<(String, String)>,
    },
    /// A checkout.
    Path(PathBuf),
    Registry,
}

impl Engine {
    pub(super) fn in_checkout(folder: &Path) -> Result<Self> {
        ensure!(
            folder.join("engine/core/Cargo.toml").is_file(),
            "{} is no checkout of Ledgehop; name one with --path, or a repository with --git",
            folder.display()
        );
        Ok(Self::Path(std::path::absolute(folder)?))
    }

    pub(super) fn of_this_tool() -> Result<Self> {
        let program = std::env::current_exe().context("cannot find this tool's executable")?;
        // `cargo install` keeps its record beside the folder `bin`.
        let record = program.ancestors().nth(2).map(|root| root.join(".crates2.json"));
        let record = record.and_then(|path| fs::read(path).ok());
        let record = record.and_then(|bytes| serde_json::from_slice(&bytes).ok());
        match record.as_ref().and_then(Self::remote_in) {
            Some(remote) => Ok(remote),
            None => Self::in_checkout(tool_checkout()),
        }
    }

    /// An entry is named like `cargo-ledgehop 0.1.0 (git+URL?branch=NAME#COMMIT)`.
    fn remote_in(record: &Value) -> Option<Self> {
        let mut entries = record["installs"].as_object()?.keys();
        let entry = entries.find_map(|entry| entry.strip_prefix("cargo-ledgehop "))?;
        let (_version, source) = entry.strip_suffix(')')?.split_once(" (")?;
        match source.split_once('+')? {
            ("git", address) => Some(Self::at(address.rsplit_once('#')?.0)),
            ("registry" | "sparse", _) => Some(Self::Registry),
            _ => None,
        }
    }

    fn at(address: &str) -> Self {
        let (url, query) = address.split_once('?').unwrap_or((address, ""));
        let reference = query.split_once('=');
        let reference = reference
            .map(|(kind, name)| (kind.into(), percent_decode_str(name).decode_utf8_lossy().into()));
        Self::Git { url: url.into(), reference }
    }

    /// Lines for a manifest. A JSON string is a TOML string too.
    pub(super) fn dependencies(&self) -> String {
        let source = |name: &str| match self {
            Self::Git { url, reference: None } => format!("git = {}", json!(url)),
            Self::Git { url, reference: Some((kind, name)) } => {
                format!("git = {}, {kind} = {}", json!(url), json!(name))
            }
            Self::Path(checkout) => {
                format!("path = {}", json!(checkout.join("engine").join(name).to_string_lossy()))
            }
            Self::Registry => format!("version = {}", json!(env!("CARGO_PKG_VERSION"))),
        };
        CRATES
            .map(|(name, rest)| format!("ledgehop-{name} = {{ {}{rest} }}", source(name)))
            .join("\n")
    }

    /// The versions that the engine was tested with, if they are at hand. Cargo drops the unused.
    pub(super) fn lock_file(&self) -> Option<Vec<u8>> {
        let folder = match self {
            Self::Path(checkout) => checkout,
            Self::Git { .. } => tool_checkout(),
            Self::Registry => return None,
        };
        fs::read(folder.join("Cargo.lock")).ok()
    }
}

fn tool_checkout() -> &'static Path {
    let source = Path::new(TOOL_SOURCE);
    source.ancestors().nth(2).unwrap_or(source)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first_dependency(source: &str) -> Option<String> {
        let entry = format!("cargo-ledgehop 0.1.0 ({source})");
        let record = json!({"installs": {"bat 1.0.0 (git+https://other#1)": {}, entry: {}}});
        Some(Engine::remote_in(&record)?.dependencies().lines().next()?.into())
    }

    #[test]
    fn the_engine_comes_from_where_the_tool_did() {
        assert_eq!(
            first_dependency("git+https://example.com/ledgehop#0f7e43a").unwrap(),
            r#"ledgehop-core = { git = "https://example.com/ledgehop", default-features = false }"#
        );
        assert_eq!(
            first_dependency("git+file:///my%20repo?branch=fix%2Fjump#0f7e43a").unwrap(),
            r#"ledgehop-core = { git = "file:///my%20repo", branch = "fix/jump", default-features = false }"#
        );
        assert!(first_dependency("registry+https://example.com").unwrap().contains("version = "));
        assert_eq!(first_dependency("path+file:///ledgehop/engine/cargo"), None);
        assert_eq!(Engine::of_this_tool().unwrap(), Engine::Path(tool_checkout().into()));
    }
}
