//! Copies of one build's executables. They run while Cargo builds the next, and are run again if that
//! one does not start.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use ledgehop_platform::development::sources_of;

use crate::project::Program;

/// Dropping it deletes the copies.
pub(super) struct Executables {
    folder: PathBuf,
    pub(super) server: PathBuf,
    pub(super) window: Option<PathBuf>,
    /// The files that they were built from.
    pub(super) sources: Vec<PathBuf>,
}

/// A link is much quicker than a copy, but on Windows the linker could not replace a running program's file.
fn keep(original: &Path, copy: &Path) -> std::io::Result<()> {
    if cfg!(unix) && fs::hard_link(original, copy).is_ok() {
        return Ok(());
    }
    fs::copy(original, copy).map(drop)
}

impl Executables {
    /// Copies the server and any window among those that were `built`, into a new `folder`.
    pub(super) fn copy(built: &[PathBuf], programs: &[Program], folder: PathBuf) -> Result<Self> {
        let mut copies = Vec::new();
        let mut sources = Vec::new();
        for program in programs {
            let is_it = |path: &&PathBuf| path.file_stem().is_some_and(|stem| stem == program.name);
            let original = built
                .iter()
                .find(is_it)
                .with_context(|| format!("{} was not built", program.name))?;
            let copy = program.path_in(&folder, std::env::consts::EXE_SUFFIX);
            fs::create_dir_all(copy.parent().unwrap_or(Path::new("")))?;
            keep(original, &copy).with_context(|| format!("cannot write {}", copy.display()))?;
            sources.extend(sources_of(original).context("Cargo has left no list of sources")?);
            copies.push(copy);
        }
        sources.retain(|source| !source.is_dir());
        sources.sort();
        sources.dedup();
        let mut copies = copies.into_iter();
        Ok(Self {
            folder,
            server: copies.next().context("no server")?,
            window: copies.next(),
            sources,
        })
    }
}

impl Drop for Executables {
    fn drop(&mut self) {
        fs::remove_dir_all(&self.folder).ok();
    }
}
