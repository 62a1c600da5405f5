//! Reads a level again when it is saved.
//!
//! It looks at the files' times and sizes. Unlike notifications, that works for every editor's way
//! of saving, and on network drives.

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use crossbeam::channel::{self, RecvTimeoutError, Sender};
use ledgehop_core::{Content, Rules};

use crate::system::spawn;

const LOOK_EVERY: Duration = Duration::from_millis(120);
/// A broken level is also tried after this many looks, since the fix may be a file it never named.
const LOOKS_PER_RETRY: u32 = 6;

/// Watches until it is dropped.
pub(crate) struct Watcher {
    _alive: Sender<()>,
}

fn stamps(files: &[PathBuf]) -> Vec<Option<(SystemTime, u64)>> {
    let stamp = |file| {
        fs::metadata(file).ok().and_then(|found| Some((found.modified().ok()?, found.len())))
    };
    files.iter().map(stamp).collect()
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
        let (alive, dropped) = channel::bounded(0);
        let mut loaded = stamps(&files);
        let watch = move || {
            let mut last_look = loaded.clone();
            let mut error = None;
            let mut looks = 0u32;
            while dropped.recv_timeout(LOOK_EVERY) == Err(RecvTimeoutError::Timeout) {
                let look = stamps(&files);
                looks = looks.wrapping_add(1);
                let settled = std::mem::replace(&mut last_look, look.clone()) == look;
                let retry = error.is_some() && looks.is_multiple_of(LOOKS_PER_RETRY);
                if !settled || (look == loaded && !retry) {
                    continue;
                }
                // The stamps are from before the read, so a save during it is seen at the next look.
                loaded = look;
                let read = rules.read_level(&level).map_err(|error| error.to_string());
                if let Some(sources) = read
                    .as_ref()
                    .ok()
                    .map(|content| &content.sources)
                    .filter(|sources| **sources != files)
                {
                    files = sources.clone();
                }
                let previous = std::mem::replace(&mut error, read.as_ref().err().cloned());
                if error.is_none() || error != previous {
                    reload(level.clone(), read);
                }
            }
        };
        spawn("level watcher", watch)
            .inspect_err(|error| tracing::warn!("the level will not reload: {error}"))
            .ok()?;
        Some(Self { _alive: alive })
    }
}
