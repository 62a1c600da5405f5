//! The game's Cargo project: which program is its window, and where its dependencies are.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

use crate::toolchain::{cargo, output_of};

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

impl Choice {
    /// The flags that make the same choice.
    pub(crate) fn flags(&self) -> impl Iterator<Item = String> {
        let bin = self.bin.iter().map(|name| format!("--bin={name}"));
        bin.chain(self.example.iter().map(|name| format!("--example={name}")))
    }
}

#[derive(Deserialize)]
pub(crate) struct Project {
    packages: Vec<Package>,
    workspace_members: Vec<String>,
    pub(crate) workspace_root: PathBuf,
    pub(crate) target_directory: PathBuf,
}

#[derive(Deserialize)]
pub(crate) struct Package {
    id: String,
    pub(crate) name: String,
    pub(crate) version: String,
    /// An SPDX expression.
    pub(crate) license: Option<String>,
    pub(crate) authors: Vec<String>,
    manifest_path: PathBuf,
    default_run: Option<String>,
    dependencies: Vec<Dependency>,
    targets: Vec<Target>,
    #[serde(default)]
    pub(crate) features: BTreeMap<String, Vec<String>>,
}

#[derive(Deserialize)]
struct Dependency {
    name: String,
    /// `dev` or `build`, or none if the package's programs are linked with it.
    kind: Option<String>,
}

#[derive(Deserialize)]
struct Target {
    name: String,
    kind: Vec<String>,
}

#[derive(Clone, Copy)]
pub(crate) struct Program<'a> {
    pub(crate) package: &'a Package,
    pub(crate) name: &'a str,
    /// `bin` or `example`.
    pub(crate) kind: &'static str,
}

impl Package {
    pub(crate) fn folder(&self) -> &Path {
        self.manifest_path.parent().unwrap_or(&self.manifest_path)
    }

    fn has_window(&self, kind: &str) -> bool {
        let is_linked = |dependency: &Dependency| dependency.kind.is_none() || kind == "example";
        self.name == WINDOW_CRATE
            || self.dependencies.iter().any(|it| it.name == WINDOW_CRATE && is_linked(it))
    }
}

impl Program<'_> {
    /// Cargo's flags for building it.
    pub(crate) fn flags(&self) -> [String; 2] {
        [format!("--package={}", self.package.name), format!("--{}={}", self.kind, self.name)]
    }

    /// Where Cargo leaves it, in the folder of a profile.
    pub(crate) fn path_in(&self, profile_folder: &Path, suffix: &str) -> PathBuf {
        let folder = if self.kind == "example" { "examples" } else { "" };
        profile_folder.join(folder).join(format!("{}{suffix}", self.name))
    }
}

impl Project {
    /// The project around the current folder, as it is built for `target` with Cargo's `flags`.
    pub(crate) fn read(target: &str, flags: &[&str]) -> Result<Self> {
        let mut command = cargo();
        command.args(["metadata", "--format-version=1", "--filter-platform", target]).args(flags);
        let printed = output_of(&mut command).ok();
        let printed = printed.context("run this in a game's folder, where Cargo.toml is")?;
        serde_json::from_str(&printed).context("cannot read what cargo metadata printed")
    }

    /// The folder of a crate that the game is built with.
    pub(crate) fn folder_of(&self, name: &str) -> Result<&Path> {
        let package = self.packages.iter().find(|package| package.name == name);
        let folder = package.map(Package::folder);
        folder.with_context(|| format!("the game is built without {name}; update {WINDOW_CRATE}"))
    }

    pub(crate) fn package(&self, name: &str, version: &str) -> Option<&Package> {
        self.packages.iter().find(|package| package.name == name && package.version == version)
    }

    pub(crate) fn is_own(&self, package: &Package) -> bool {
        self.workspace_members.contains(&package.id)
    }

    /// The folders of the game's own packages.
    pub(crate) fn own_folders(&self) -> impl Iterator<Item = &Path> {
        self.packages.iter().filter(|package| self.is_own(package)).map(Package::folder)
    }

    fn programs(&self, kind: &'static str) -> impl Iterator<Item = Program<'_>> {
        self.packages.iter().filter(|package| self.is_own(package)).flat_map(move |package| {
            let targets = package.targets.iter().filter(move |target| target.kind == [kind]);
            targets.map(move |target| Program { package, name: &target.name, kind })
        })
    }

    /// The chosen program, or else the only one, or else the one that `cargo run` or its name picks.
    pub(crate) fn window(&self, choice: &Choice) -> Result<Program<'_>> {
        let (kind, wanted) = match &choice.example {
            Some(name) => ("example", Some(name)),
            None => ("bin", choice.bin.as_ref()),
        };
        let mut found =
            Vec::from_iter(self.programs(kind).filter(|it| it.package.has_window(kind)));
        let names = Vec::from_iter(found.iter().map(|program| program.name)).join(", ");
        ensure!(!found.is_empty(), "no {kind} target here is built with {WINDOW_CRATE}");
        if let Some(wanted) = wanted {
            found.retain(|program| program.name == wanted);
        } else if found.len() > 1 {
            found.retain(|Program { package, name, .. }| {
                name == package.default_run.as_ref().unwrap_or(&package.name)
            });
        }
        let [program] = found[..] else {
            bail!("say which is the game's window, with --{kind} and one of {names}");
        };
        Ok(program)
    }

    /// The program that has the window's name and `-server`.
    pub(crate) fn server(&self, window: Program) -> Option<Program<'_>> {
        let name = format!("{}-server", window.name);
        self.programs(window.kind).find(|program| program.name == name)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn window(programs: &[&str], default_run: Option<&str>, bin: Option<&str>) -> String {
        let targets = programs.iter().map(|name| json!({"name": name, "kind": ["bin"]}));
        let package = json!({
            "id": "1", "name": "stars", "version": "0.1.0", "authors": [],
            "manifest_path": "Cargo.toml", "default_run": default_run,
            "dependencies": [{"name": WINDOW_CRATE}], "targets": Vec::from_iter(targets),
        });
        let project = json!({
            "packages": [package], "workspace_members": ["1"],
            "workspace_root": "", "target_directory": "",
        });
        let project: Project = serde_json::from_value(project).unwrap();
        let choice = Choice { bin: bin.map(String::from), example: None };
        project.window(&choice).map_or_else(|error| error.to_string(), |it| it.name.into())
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
