//! The game's Cargo project: which program is its window, and where its dependencies are.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

const WINDOW_CRATE: &str = "ledgehop-gfx";

/// Flags that say which program is the game's window.
#[derive(Debug, Default, clap::Args)]
pub(crate) struct Choice {
    /// The window's program, if there are several
    #[arg(long, value_name = "NAME")]
    bin: Option<String>,
    /// An example that is the window's program
    #[arg(long, value_name = "NAME", conflicts_with = "bin")]
    example: Option<String>,
}

#[derive(Deserialize)]
pub(crate) struct Project {
    packages: Vec<Package>,
    workspace_members: Vec<String>,
    pub(crate) target_directory: PathBuf,
}

#[derive(Deserialize)]
struct Package {
    id: String,
    name: String,
    manifest_path: PathBuf,
    default_run: Option<String>,
    dependencies: Vec<Named>,
    targets: Vec<Target>,
}

#[derive(Deserialize)]
struct Named {
    name: String,
}

#[derive(Deserialize)]
struct Target {
    name: String,
    kind: Vec<String>,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Program {
    pub(crate) package: String,
    pub(crate) name: String,
    /// `bin` or `example`.
    pub(crate) kind: &'static str,
}

/// The Cargo that ran this tool.
pub(crate) fn cargo() -> Command {
    Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
}

impl Project {
    /// The project around the current folder, as it is built for `target`.
    pub(crate) fn read(target: &str) -> Result<Self> {
        let output = cargo()
            .args(["metadata", "--format-version", "1", "--filter-platform", target])
            .stderr(Stdio::inherit())
            .output()
            .context("cannot run cargo")?;
        ensure!(output.status.success(), "run this in a game's folder, where Cargo.toml is");
        serde_json::from_slice(&output.stdout).context("cannot read what cargo metadata printed")
    }

    /// The folder of a crate that the game is built with.
    pub(crate) fn folder_of(&self, name: &str) -> Result<&Path> {
        let package = self.packages.iter().find(|package| package.name == name);
        let folder = package.and_then(|package| package.manifest_path.parent());
        folder.with_context(|| format!("the game is built without {name}; update {WINDOW_CRATE}"))
    }

    /// The chosen program, or else the only one, or else the one that `cargo run` or its name picks.
    pub(crate) fn window(&self, choice: &Choice) -> Result<Program> {
        let (kind, wanted) = match &choice.example {
            Some(name) => ("example", Some(name)),
            None => ("bin", choice.bin.as_ref()),
        };
        let mut found = Vec::new();
        for package in self.packages.iter().filter(|package| self.has_window(package)) {
            let targets = package.targets.iter().filter(|target| target.kind == [kind]);
            found.extend(targets.map(|target| (package, &target.name)));
        }
        let names = Vec::from_iter(found.iter().map(|(_, name)| name.as_str())).join(", ");
        ensure!(!found.is_empty(), "no {kind} target here is built with {WINDOW_CRATE}");
        if let Some(wanted) = wanted {
            found.retain(|(_, name)| *name == wanted);
        } else if found.len() > 1 {
            found.retain(|(package, name)| {
                *name == package.default_run.as_ref().unwrap_or(&package.name)
            });
        }
        let [(package, name)] = found[..] else {
            bail!("say which is the game's window, with --{kind} and one of {names}");
        };
        Ok(Program { package: package.name.clone(), name: name.clone(), kind })
    }

    fn has_window(&self, package: &Package) -> bool {
        let mut names = package.dependencies.iter().map(|dependency| &dependency.name);
        self.workspace_members.contains(&package.id)
            && (package.name == WINDOW_CRATE || names.any(|name| name == WINDOW_CRATE))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn window(programs: &[&str], default_run: Option<&str>, bin: Option<&str>) -> String {
        let targets = programs.iter().map(|name| json!({"name": name, "kind": ["bin"]}));
        let package = json!({
            "id": "1", "name": "stars", "manifest_path": "Cargo.toml", "default_run": default_run,
            "dependencies": [{"name": WINDOW_CRATE}], "targets": Vec::from_iter(targets),
        });
        let project =
            json!({"packages": [package], "workspace_members": ["1"], "target_directory": ""});
        let project: Project = serde_json::from_value(project).unwrap();
        let choice = Choice { bin: bin.map(String::from), example: None };
        project.window(&choice).map_or_else(|error| error.to_string(), |program| program.name)
    }

    #[test]
    fn the_window_is_found_or_the_choices_are_listed() {
        assert_eq!(window(&["play"], None, None), "play");
        assert_eq!(window(&["stars-server", "stars"], None, None), "stars");
        assert_eq!(window(&["play", "stars"], Some("play"), None), "play");
        assert_eq!(window(&["play", "stars"], None, Some("play")), "play");
        assert!(window(&["play", "serve"], None, None).ends_with("--bin and one of play, serve"));
        assert!(window(&["play"], None, Some("plya")).ends_with("one of play"));
        assert!(window(&[], None, None).starts_with("no bin target"));
    }
}
