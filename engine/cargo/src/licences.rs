//! The licences of everything that goes into a game's executables.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use spdx::{Expression, ParseMode};

use crate::files::{File, read, write_into};
use crate::project::{Choice, Package, Program, Project};
use crate::toolchain::{MINGW, cargo, host, output_of};

const FILE_NAMES: [&str; 5] = ["LICENSE", "LICENCE", "COPYING", "COPYRIGHT", "NOTICE"];
const CODE_EXTENSIONS: [&str; 5] = ["c", "cpp", "h", "rs", "toml"];
/// Deep enough for the C libraries that some crates carry.
const SEARCH_DEPTH: u32 = 4;
const RULE_LENGTH: usize = 80;

/// `cargo ledgehop licenses`, for a server that is not shipped in an archive.
pub(crate) fn run(choice: &Choice) -> Result<()> {
    let target = host()?;
    let project = Project::read(&target, &[])?;
    let server = project.server(project.window(choice)?).context("the game has no server")?;
    let folder = project.target_directory.join("licenses");
    write_into(&folder, &Licences::of(&project, &[server], &target, &[])?.files(&project)?)?;
    println!("The licences are in {}.", folder.display());
    Ok(())
}

/// Each text, with all that it covers.
#[derive(Default)]
pub(crate) struct Licences(BTreeMap<String, BTreeSet<String>>);

impl Licences {
    /// Build dependencies count too, since some hold the source of a library that is linked.
    pub(crate) fn of(
        project: &Project,
        programs: &[Program],
        target: &str,
        flags: &[&str],
    ) -> Result<Self> {
        let mut tree = cargo();
        tree.args(["tree", "--edges=no-dev,no-proc-macro", "--prefix=none", "--target", target]);
        tree.args(programs.iter().map(|program| format!("--package={}", program.package.name)));
        tree.args(flags);
        let listing = output_of(&mut tree)?;
        let crates = listing.lines().filter_map(|line| {
            let (name, rest) = line.split_once(" v")?;
            Some((name, rest.split(' ').next()?))
        });

        let mut licences = Self::default();
        for (name, version) in BTreeSet::from_iter(crates) {
            let package = project.package(name, version);
            let package = package.with_context(|| format!("cargo metadata lacks {name}"))?;
            if !project.is_own(package) {
                licences.add_package(package)?;
            }
        }
        licences.add_standard("Rust's standard library", "MIT OR Apache-2.0");
        if target == MINGW {
            licences.add_standard("MinGW-w64's runtime", "ZPL-2.1 AND MIT AND BSD-3-Clause");
            licences.add_standard("GCC's runtime", "GPL-3.0-or-later WITH GCC-exception-3.1");
        }
        Ok(licences)
    }

    fn add_package(&mut self, package: &Package) -> Result<()> {
        let mut holder = format!("{} {}", package.name, package.version);
        let terms = package.license.as_deref().unwrap_or("no licence is named");
        if licence_files(package.folder(), 0).is_empty() {
            // The standard texts name nobody.
            let authors = package.authors.iter().map(|author| format!(", {author}"));
            self.add_standard(&(holder.clone() + &String::from_iter(authors)), terms);
        }
        holder += &format!(" ({terms})");
        for path in licence_files(package.folder(), SEARCH_DEPTH) {
            let name = path.strip_prefix(package.folder())?.display();
            self.cover(format!("{holder}: {name}"), &String::from_utf8_lossy(&read(&path)?));
        }
        Ok(())
    }

    fn add_standard(&mut self, holder: &str, terms: &str) {
        let mut texts = Vec::new();
        if let Ok(expression) = Expression::parse_mode(terms, ParseMode::LAX) {
            for part in expression.requirements() {
                let exception = part.req.addition.as_ref().and_then(|addition| addition.id());
                texts.extend(part.req.license.id().map(|licence| licence.text()));
                texts.extend(exception.map(|exception| exception.text()));
            }
        }
        if texts.is_empty() {
            eprintln!("warning: {holder} has no licence that is known");
            texts.push("These come with no licence file.");
        }
        for text in texts {
            self.cover(format!("{holder} ({terms})"), text);
        }
    }

    fn cover(&mut self, holder: String, text: &str) {
        let lines = Vec::from_iter(text.trim().lines());
        self.0.entry(lines.join("\n")).or_default().insert(holder);
    }

    pub(crate) fn add(&mut self, others: &Self) {
        for (text, holders) in &others.0 {
            self.0.entry(text.clone()).or_default().extend(holders.clone());
        }
    }

    fn text(&self) -> String {
        let mut sections = Vec::from_iter(&self.0);
        sections.sort_by_key(|&(_, holders)| holders);
        let mut whole = "This game is built with the following, under these licences.\n\
            The source of each crate is in the crates.io registry, or its own repository.\n"
            .to_string();
        for (text, holders) in sections {
            let holders = Vec::from_iter(holders.iter().map(String::as_str)).join("\n");
            whole += &format!("\n{}\n{holders}\n\n{text}\n", "=".repeat(RULE_LENGTH));
        }
        whole
    }

    /// These in one file, and the project's own.
    pub(crate) fn files(&self, project: &Project) -> Result<Vec<File>> {
        let mut files = vec![File::new("THIRD-PARTY-LICENSES.txt", self.text())];
        for path in licence_files(&project.workspace_root, 0) {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            files.push(File::new(name, read(&path)?));
        }
        Ok(files)
    }
}

/// Those in `folder`, and in folders up to `depth` below it.
fn licence_files(folder: &Path, depth: u32) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let path = entry.path();
        let name = entry.file_name().to_string_lossy().to_uppercase();
        let is_code =
            path.extension().is_some_and(|end| CODE_EXTENSIONS.iter().any(|it| end == *it));
        if path.is_file() && !is_code && FILE_NAMES.iter().any(|start| name.starts_with(start)) {
            found.push(path);
        } else if depth > 0 && path.is_dir() && name != "TARGET" {
            found.extend(licence_files(&path, depth - 1));
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_crate_gives_its_own_texts_and_those_it_carries_or_else_the_standard_ones() {
        let home = tempfile::tempdir().unwrap();
        let files = [
            File::new("wrapper/LICENSE.md", "Ours\r\nalone\r\n"),
            File::new("wrapper/vendor/lib/COPYING", "Theirs"),
            File::new("wrapper/src/license.rs", "fn check() {}"),
            File::new("twin/licence", "Ours\nalone"),
        ];
        write_into(home.path(), &files).unwrap();
        let mut licences = Licences::default();
        for name in ["wrapper", "twin", "bare"] {
            let package = json!({
                "id": "", "name": name, "version": "1.0.0", "license": "MIT/Zlib", "authors": ["A"],
                "manifest_path": home.path().join(name).join("Cargo.toml"),
                "dependencies": [], "targets": [],
            });
            licences.add_package(&serde_json::from_value(package).unwrap()).unwrap();
        }
        let text = licences.text();
        let shared =
            "twin 1.0.0 (MIT/Zlib): licence\nwrapper 1.0.0 (MIT/Zlib): LICENSE.md\n\nOurs\nalone";
        assert!(text.contains(shared), "{text}");
        assert!(text.contains("COPYING\n\nTheirs"));
        assert!(text.contains("bare 1.0.0, A (MIT/Zlib)\n\nMIT License"));
        assert!(text.contains("bare 1.0.0, A (MIT/Zlib)\n\nzlib License"));
        assert!(!text.contains("fn check"));
    }
}
