//! Writes replays on a thread of its own, so that a slow or full disk never holds up a match. One
//! thread writes for all of a server's rooms.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crossbeam_channel::{Receiver, Sender};
use ledgehop_proto::host::Host;

use super::replay_folder::{NamePattern, ReplayFolder};
use crate::system::{JoinOnDrop, spawn};
use crate::{Error, limits};

/// A file that is being recorded.
struct Replay {
    path: Arc<Path>,
    /// Set when a write fails, since anything more would follow a gap.
    has_failed: AtomicBool,
}

impl Replay {
    fn at(path: &Path) -> Arc<Self> {
        Arc::new(Self { path: path.into(), has_failed: AtomicBool::new(false) })
    }

    fn has_failed(&self) -> bool {
        self.has_failed.load(Ordering::Relaxed)
    }
}

enum Task {
    Create(Arc<Replay>),
    Append(Arc<Replay>, Vec<u8>),
    Stop,
}

/// What the recorder's thread writes to.
enum Disk {
    OneFile(File),
    EachMatch(ReplayFolder),
}

/// Dropping it waits until everything so far has been written.
pub(crate) struct Recorder {
    /// What each room's recording starts as.
    template: Recording,
    _thread: JoinOnDrop,
}

impl Recorder {
    /// Whether `path` is a folder or a pattern, and so gives each match a file.
    pub(crate) fn is_for_each_match(path: &Path) -> bool {
        NamePattern::of(path).is_some()
    }

    /// `most_bytes` limits the files of a folder or a pattern.
    pub(crate) fn open(path: &Path, most_bytes: u64) -> Result<Self, Error> {
        let (pattern, replay, disk) = match NamePattern::of(path) {
            Some(pattern) => {
                let folder = ReplayFolder::open(&pattern, most_bytes);
                let folder = folder.map_err(|why| Error::file(pattern.folder(), why))?;
                (Some(Arc::new(pattern)), None, Disk::EachMatch(folder))
            }
            None => {
                let file = create_file(path).map_err(|why| Error::file(path, why))?;
                (None, Some(Replay::at(path)), Disk::OneFile(file))
            }
        };
        let (tasks, waiting) = crossbeam_channel::bounded(limits::RECORD_QUEUE);
        let thread = spawn("recorder", move || write_all(&waiting, disk))?;
        let template = Recording { pattern, tasks, label: String::new(), replay };
        Ok(Self { template, _thread: thread.into() })
    }

    /// A room's way to this recorder. If each match has a file, `label` goes in the files' names.
    pub(crate) fn recording(&self, label: String) -> Recording {
        Recording { label, ..self.template.clone() }
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        self.template.tasks.send(Task::Stop).ok();
    }
}

fn create_file(path: &Path) -> io::Result<File> {
    match fs::metadata(path) {
        Ok(found) if found.is_file() && found.len() > 0 => Err(io::Error::other(
            "it already exists; record to a folder or another name, or delete it",
        )),
        // Opening a pipe would wait for a reader.
        #[cfg(unix)]
        Ok(found) if std::os::unix::fs::FileTypeExt::is_fifo(&found.file_type()) => {
            Err(io::Error::other("it is a pipe; record to a file"))
        }
        _ => File::create(path),
    }
}

fn write_all(tasks: &Receiver<Task>, mut disk: Disk) {
    for task in tasks {
        let (result, replay) = match (task, &mut disk) {
            (Task::Stop, _) => return,
            (Task::Append(replay, _), _) if replay.has_failed() => continue,
            (Task::Append(replay, piece), Disk::OneFile(file)) => (file.write_all(&piece), replay),
            (Task::Append(replay, piece), Disk::EachMatch(folder)) => {
                (folder.append(&replay.path, &piece), replay)
            }
            (Task::Create(replay), Disk::EachMatch(folder)) => {
                (folder.create(&replay.path), replay)
            }
            (Task::Create(_), Disk::OneFile(_)) => continue,
        };
        if let Err(why) = result {
            replay.has_failed.store(true, Ordering::Relaxed);
            log_stop(Error::file(&replay.path, why));
            remove_if_empty(&replay.path);
        }
    }
}

/// A full disk still has room for a name, so each match would leave one.
fn remove_if_empty(path: &Path) {
    if fs::symlink_metadata(path).is_ok_and(|found| found.is_file() && found.len() == 0) {
        fs::remove_file(path).ok();
    }
}

fn log_stop(why: impl Display) {
    tracing::error!("the recording has stopped, and the match goes on: {why}");
}

/// One room's way to the recorder. It never waits for the disk.
#[derive(Clone)]
pub(crate) struct Recording {
    /// How each match's file is named. `None` if everything goes in one file.
    pattern: Option<Arc<NamePattern>>,
    tasks: Sender<Task>,
    label: String,
    /// `None` before the first match's file, and after a file has had to stop.
    replay: Option<Arc<Replay>>,
}

impl Recording {
    /// Has `host` produce what this records.
    pub(super) fn start(&self, host: &mut Host) {
        match self.pattern {
            None => host.set_recording(true),
            Some(_) => host.record_each_match(),
        }
    }

    /// Starts the next match's file.
    pub(super) fn start_file(&mut self) {
        if let Some(pattern) = &self.pattern {
            let replay = Replay::at(&pattern.fresh_path(&self.label));
            self.replay = self.send(Task::Create(replay.clone())).then_some(replay);
        }
    }

    /// If the file cannot take the piece, it stops there. When that is the only file, `host` stops
    /// recording too, and tells the room.
    pub(super) fn append(&mut self, piece: Vec<u8>, host: &mut Host) {
        let Some(replay) = self.replay.clone() else { return };
        if !replay.has_failed() && self.send(Task::Append(replay, piece)) {
            return;
        }
        self.replay = None;
        if self.pattern.is_none() {
            host.set_recording(false);
            host.say("The recording has stopped.");
        }
    }

    /// False if too much is waiting for the disk.
    fn send(&self, task: Task) -> bool {
        self.tasks.try_send(task).inspect_err(|_| log_stop("the disk cannot keep up")).is_ok()
    }
}
