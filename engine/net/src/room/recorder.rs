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

/// How replays are divided into files, as rooms need to know it.
#[derive(Clone)]
enum Naming {
    OneFile(Arc<Path>),
    EachMatch(Arc<NamePattern>),
}

/// What the recorder's thread writes to.
enum Disk {
    OneFile(File),
    EachMatch(ReplayFolder),
}

/// Dropping it waits until everything so far has been written.
pub(crate) struct Recorder {
    naming: Naming,
    tasks: Sender<Task>,
    _thread: JoinOnDrop,
}

impl Recorder {
    /// Whether `path` is a folder or a pattern, and so gives each match a file.
    pub(crate) fn is_for_each_match(path: &Path) -> bool {
        NamePattern::of(path).is_some()
    }

    /// `most_bytes` limits the files of a folder or a pattern.
    pub(crate) fn open(path: &Path, most_bytes: u64) -> Result<Self, Error> {
        let (naming, disk) = match NamePattern::of(path) {
            Some(pattern) => {
                let folder = ReplayFolder::open(&pattern, most_bytes);
                let folder = folder.map_err(|why| Error::file(pattern.folder(), why))?;
                (Naming::EachMatch(Arc::new(pattern)), Disk::EachMatch(folder))
            }
            None => {
                let file = create_file(path).map_err(|why| Error::file(path, why))?;
                (Naming::OneFile(path.into()), Disk::OneFile(file))
            }
        };
        let (tasks, waiting) = crossbeam_channel::bounded(limits::RECORD_QUEUE);
        let thread = spawn("recorder", move || write_all(&waiting, disk))?;
        Ok(Self { naming, tasks, _thread: thread.into() })
    }

    /// A room's way to this recorder. If each match has a file, `label` goes in the files' names.
    pub(crate) fn recording(&self, label: String) -> Recording {
        let replay = match &self.naming {
            Naming::OneFile(path) => Some(Replay::at(path)),
            Naming::EachMatch(_) => None,
        };
        Recording { naming: self.naming.clone(), tasks: self.tasks.clone(), label, replay }
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        self.tasks.send(Task::Stop).ok();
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
        }
    }
}

fn log_stop(why: impl Display) {
    tracing::error!("the recording has stopped, and the match goes on: {why}");
}

/// One room's way to the recorder. It never waits for the disk.
pub(crate) struct Recording {
    naming: Naming,
    tasks: Sender<Task>,
    label: String,
    /// `None` before the first match's file, and after a file has had to stop.
    replay: Option<Arc<Replay>>,
}

impl Recording {
    /// Has `host` produce what this records.
    pub(super) fn start(&self, host: &mut Host) {
        match self.naming {
            Naming::OneFile(_) => host.set_recording(true),
            Naming::EachMatch(_) => host.record_each_match(),
        }
    }

    /// Starts the next match's file.
    pub(super) fn start_file(&mut self) {
        if let Naming::EachMatch(pattern) = &self.naming {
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
        if let Naming::OneFile(_) = self.naming {
            host.set_recording(false);
            host.say("The recording has stopped.");
        }
    }

    /// False if too much is waiting for the disk.
    fn send(&self, task: Task) -> bool {
        self.tasks.try_send(task).inspect_err(|_| log_stop("the disk cannot keep up")).is_ok()
    }
}
