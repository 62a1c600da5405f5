//! Reads a level again when it is saved.
//!
//! The watcher looks at the files' times and sizes. Unlike notifications, that works for every
//! editor's way of saving, and on network drives.

use std::collections::BTreeMap;
use std::error::Error;
use std::fs;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use crossbeam_channel::{RecvTimeoutError, Sender};
use ledgehop_core::{Content, LoadError, Rules};

use crate::system::spawn;

const LOOK_EVERY: Duration = Duration::from_millis(120);

/// Watches until it is dropped.
pub(crate) struct Watcher {
    _alive: Sender<()>,
}

type Stamps = BTreeMap<PathBuf, Option<(SystemTime, u64)>>;

fn stamps(files: &[PathBuf]) -> Stamps {
    let stamp = |file| {
        fs::metadata(file).ok().and_then(|found| Some((found.modified().ok()?, found.len())))
    };
    files.iter().map(|file| (file.clone(), stamp(file))).collect()
}

/// The files that a broken map names, one of which may be what mends it.
fn wanted_by(error: &LoadError) -> &[PathBuf] {
    let mut causes = std::iter::successors(Some(&**error as &dyn Error), |&error| error.source());
    let found = causes.find_map(|error| error.downcast_ref::<ledgehop_level::Error>());
    found.map_or(&[], ledgehop_level::Error::files)
}

impl Watcher {
    pub(crate) fn start(
        rules: Rules,
        level: String,
        mut files: Vec<PathBuf>,
        reload: impl Fn(String, Result<Content, String>) + Send + 'static,
    ) -> Option<Self> {
        if files.is_empty() {
            return None;
        }
        let (alive, dropped) = crossbeam_channel::bounded(0);
        let mut loaded = stamps(&files);
        let watch = move || {
            let mut last_look = loaded.clone();
            while dropped.recv_timeout(LOOK_EVERY) == Err(RecvTimeoutError::Timeout) {
                let look = stamps(&files);
                let is_settled = look == last_look;
                last_look.clone_from(&look);
                if !is_settled || look == loaded {
                    continue;
                }
                let read = rules.read_level(&level);
                match &read {
                    Ok(content) => files.clone_from(&content.sources),
                    Err(error) if wanted_by(error).is_empty() => {}
                    Err(error) => files = wanted_by(error).into(),
                }
                // The stamps are from before the read, so a save during it is seen at the next look.
                loaded = stamps(&files);
                loaded.extend(look.into_iter().filter(|(file, _)| files.contains(file)));
                reload(level.clone(), read.map_err(|error| error.to_string()));
            }
        };
        spawn("level watcher", watch)
            .inspect_err(|error| tracing::warn!("the level will not reload: {error}"))
            .ok()?;
        Some(Self { _alive: alive })
    }
}
