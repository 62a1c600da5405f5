//! Reads a level and the tuning file again when one of them is saved.

use std::error::Error;
use std::path::PathBuf;

use crossbeam_channel::{RecvTimeoutError, Sender};
use ledgehop_core::{Content, LoadError, Rules};
use ledgehop_platform::FileWatch;
use ledgehop_platform::development::Report;

use crate::system::spawn;

/// Watches until it is dropped.
pub(crate) struct Watcher {
    _alive: Sender<()>,
}

/// The files that a broken map names, one of which may be what mends it.
fn wanted_by(error: &LoadError) -> &[PathBuf] {
    let mut causes = std::iter::successors(Some(&**error as &dyn Error), |&error| error.source());
    let found = causes.find_map(|error| error.downcast_ref::<ledgehop_level::Error>());
    found.map_or(&[], ledgehop_level::Error::files)
}

fn watch_only(watched: &mut FileWatch, files: &[PathBuf]) {
    watched.set_files(files);
    Report::Watching(files.into()).send();
}

impl Watcher {
    /// `level` is empty if there is none to read, and only a tuning file.
    pub(crate) fn start(
        rules: Rules,
        level: String,
        files: Vec<PathBuf>,
        reload: impl Fn(String, Result<Content, String>) + Send + 'static,
    ) -> Option<Self> {
        if files.is_empty() {
            return None;
        }
        let (alive, dropped) = crossbeam_channel::bounded(0);
        let mut watched = FileWatch::default();
        watch_only(&mut watched, &files);
        let watch = move || {
            while dropped.recv_timeout(FileWatch::INTERVAL) == Err(RecvTimeoutError::Timeout) {
                if watched.take_saved().is_empty() {
                    continue;
                }
                let read = rules.read_content(Some(level.as_str()).filter(|it| !it.is_empty()));
                match &read {
                    Ok(content) => watch_only(&mut watched, &content.sources),
                    Err(error) if wanted_by(error).is_empty() => {}
                    Err(error) => watch_only(&mut watched, wanted_by(error)),
                }
                reload(level.clone(), read.map_err(|error| error.to_string()));
            }
        };
        spawn("level watcher", watch)
            .inspect_err(|error| tracing::warn!("the level will not reload: {error}"))
            .ok()?;
        Some(Self { _alive: alive })
    }
}
