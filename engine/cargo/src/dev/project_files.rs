//! The files of a project that `dev` watches.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::project::Project;

/// A project that has more is watched only in part until it builds.
const MOST_FILES: usize = 5000;

/// The manifests, which Cargo's list of a program's sources leaves out.
pub(super) fn manifests(project: &Project) -> Vec<PathBuf> {
    let folders = project.own_folders().chain([project.workspace_root.as_path()]);
    folders.map(|folder| folder.join("Cargo.toml")).collect()
}

/// Every file and folder of the project's packages. While a build fails, any of them may be the one
/// that mends it, and a folder changes when a file is added to it.
pub(super) fn everything(project: &Project) -> Vec<PathBuf> {
    let mut found = Vec::from_iter(project.own_folders().map(PathBuf::from));
    let is_own = |path: &PathBuf| {
        let is_hidden =
            path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        // Cargo writes its lock file and its target folder during a build.
        !is_hidden && *path != project.target_directory && !path.ends_with("Cargo.lock")
    };
    let mut next = 0;
    while next < found.len() && found.len() < MOST_FILES {
        let entries = fs::read_dir(&found[next]).into_iter().flatten().flatten();
        found.extend(entries.map(|entry| entry.path()).filter(is_own));
        next += 1;
    }
    found
}

/// When the last of these files was saved.
pub(super) fn last_saved(files: &[impl AsRef<Path>]) -> Option<SystemTime> {
    files.iter().filter_map(|file| fs::metadata(file).ok()?.modified().ok()).max()
}
