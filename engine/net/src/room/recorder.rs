//! A folder with a replay for each match, kept within a size. One thread writes for every room.

use std::collections::VecDeque;
use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::JoinHandle;

use crossbeam::channel::{self, Sender};
use time::OffsetDateTime;

use crate::system::{random_token, spawn};
use crate::{Error, limits};

/// In a file's name, this stands for what tells one match from another.
const PLACEHOLDER: &str = "{}";
/// That starts with a time, in which each 0 here is a digit.
const STAMP_SHAPE: &str = "0000-00-00T00-00-00Z-";
const RANDOM_DIGITS: usize = 6;

/// How the files are named.
struct Pattern {
    folder: PathBuf,
    prefix: String,
    suffix: String,
}

impl Pattern {
    fn of(path: &Path) -> Option<Self> {
        if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
            return Some(Self { folder: path.into(), prefix: "".into(), suffix: ".replay".into() });
        }
        let (prefix, suffix) = path.file_name()?.to_str()?.split_once(PLACEHOLDER)?;
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        let folder = folder.unwrap_or(Path::new(".")).into();
        Some(Self { folder, prefix: prefix.into(), suffix: suffix.into() })
    }

    fn fresh_path(&self, room: &str) -> PathBuf {
        let Self { prefix, suffix, .. } = self;
        let now = OffsetDateTime::now_utc();
        let (hour, minute, second) = now.to_hms();
        let stamp = format!("{}T{hour:02}-{minute:02}-{second:02}Z", now.date());
        let unique = &random_token()[..RANDOM_DIGITS];
        self.folder.join(format!("{prefix}{stamp}-{room}{unique}{suffix}"))
    }

    /// Only these are ever deleted, so renaming a replay keeps it.
    fn has_made(&self, name: &str) -> bool {
        let middle = name.strip_prefix(&self.prefix).and_then(|it| it.strip_suffix(&self.suffix));
        let parts = middle.and_then(|middle| middle.split_at_checked(STAMP_SHAPE.len()));
        let Some((stamp, rest)) = parts else { return false };
        let unique = rest.rsplit('-').next().unwrap_or(rest);
        stamp.replace(|letter: char| letter.is_ascii_digit(), "0") == STAMP_SHAPE
            && unique.len() == RANDOM_DIGITS
            && unique.bytes().all(|digit| digit.is_ascii_hexdigit())
    }
}

enum Task {
    Create(Arc<Path>),
    Append(Arc<Path>, Vec<u8>),
    Stop,
}

pub(crate) struct Archive {
    pattern: Arc<Pattern>,
    tasks: Sender<Task>,
    writer: Option<JoinHandle<()>>,
}

impl Archive {
    /// `None` if `path` is neither a folder nor a pattern.
    pub(crate) fn open(path: &Path, most_bytes: u64) -> Result<Option<Self>, Error> {
        let Some(pattern) = Pattern::of(path) else { return Ok(None) };
        let mut files =
            Files::find(&pattern, most_bytes).map_err(|why| Error::file(&pattern.folder, why))?;
        let (tasks, queue) = channel::bounded(limits::RECORD_QUEUE);
        let writer = spawn("recorder", move || {
            for task in queue {
                match task {
                    Task::Create(path) => files.create(path),
                    Task::Append(path, bytes) => files.append(&path, &bytes),
                    Task::Stop => return,
                }
            }
        })?;
        Ok(Some(Self { pattern: Arc::new(pattern), tasks, writer: Some(writer) }))
    }

    /// For a room, whose files' names have `label` in them.
    pub(crate) fn binder(&self, label: String) -> Binder {
        Binder { pattern: self.pattern.clone(), tasks: self.tasks.clone(), label, file: None }
    }
}

/// It waits until everything so far has been written.
impl Drop for Archive {
    fn drop(&mut self) {
        self.tasks.send(Task::Stop).ok();
        if let Some(writer) = self.writer.take() {
            writer.join().ok();
        }
    }
}

/// One room's way to the archive. It never waits for the disk.
pub(crate) struct Binder {
    pattern: Arc<Pattern>,
    tasks: Sender<Task>,
    label: String,
    file: Option<Arc<Path>>,
}

impl Binder {
    pub(crate) fn start_file(&mut self) {
        let path = Arc::<Path>::from(self.pattern.fresh_path(&self.label));
        self.file = Some(path.clone());
        self.send(Task::Create(path));
    }

    pub(crate) fn append(&mut self, bytes: Vec<u8>) {
        if let Some(path) = self.file.clone() {
            self.send(Task::Append(path, bytes));
        }
    }

    fn send(&mut self, task: Task) {
        if self.tasks.try_send(task).is_err() {
            tracing::error!("this match's recording has stopped: the disk cannot keep up");
            self.file = None;
        }
    }
}

struct Kept {
    path: Arc<Path>,
    bytes: u64,
    /// After a failed write, anything more would follow a gap.
    is_broken: bool,
}

/// The archive's files, oldest first.
struct Files {
    kept: VecDeque<Kept>,
    bytes: u64,
    most_bytes: u64,
}

impl Files {
    fn find(pattern: &Pattern, most_bytes: u64) -> io::Result<Self> {
        fs::create_dir_all(&pattern.folder)?;
        // A folder that cannot be written is reported now, and not at each match.
        let trial = pattern.fresh_path("");
        fs::write(&trial, [])?;
        fs::remove_file(trial)?;
        let mut kept = Vec::new();
        for entry in fs::read_dir(&pattern.folder)? {
            let entry = entry?;
            if entry.file_name().to_str().is_some_and(|name| pattern.has_made(name)) {
                let bytes = entry.metadata()?.len();
                kept.push(Kept { path: entry.path().into(), bytes, is_broken: false });
            }
        }
        kept.sort_by(|a, b| a.path.cmp(&b.path));
        let bytes = kept.iter().map(|file| file.bytes).sum();
        Ok(Self { kept: kept.into(), bytes, most_bytes })
    }

    fn create(&mut self, path: Arc<Path>) {
        match OpenOptions::new().write(true).create_new(true).open(&path) {
            Ok(_) => self.kept.push_back(Kept { path, bytes: 0, is_broken: false }),
            Err(why) => tracing::error!("a match is not recorded: {}", Error::file(&path, why)),
        }
    }

    fn append(&mut self, path: &Arc<Path>, piece: &[u8]) {
        let is_it = |file: &&mut Kept| Arc::ptr_eq(&file.path, path) && !file.is_broken;
        let Some(file) = self.kept.iter_mut().rev().find(is_it) else { return };
        let write = || OpenOptions::new().append(true).open(path)?.write_all(piece);
        let bytes = piece.len() as u64;
        let is_too_large = file.bytes + bytes > self.most_bytes;
        let result =
            if is_too_large { Err(io::Error::other("it fills the limit")) } else { write() };
        if let Err(why) = result {
            tracing::error!("this match's recording has stopped: {}", Error::file(path, why));
            file.is_broken = true;
            return;
        }
        file.bytes += bytes;
        self.bytes += bytes;
        self.trim();
    }

    fn trim(&mut self) {
        while self.bytes > self.most_bytes
            && let Some(oldest) = self.kept.pop_front()
        {
            // It may have been moved away already.
            fs::remove_file(&oldest.path).ok();
            self.bytes -= oldest.bytes;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_oldest_of_its_own_files_go_and_no_others() {
        let folder = tempfile::tempdir().unwrap();
        let old = "race-2020-01-02T03-04-05Z-abc123.replay";
        let others = ["race-2020-01-02T03-04-05Z-final.replay", "race-final.replay"];
        for name in others.iter().chain([&old]) {
            fs::write(folder.path().join(name), [0; 60]).unwrap();
        }
        let archive = Archive::open(&folder.path().join("race-{}.replay"), 100).unwrap().unwrap();
        let mut binder = archive.binder("BCD347-".into());
        for bytes in [30, 40, 50] {
            binder.start_file();
            binder.append(vec![0; bytes]);
        }
        binder.append(vec![0; 51]);
        drop(archive);
        let sizes = fs::read_dir(&folder).unwrap().map(|it| it.unwrap().metadata().unwrap().len());
        let mut sizes = Vec::from_iter(sizes);
        sizes.sort();
        assert_eq!(sizes, [40, 50, 60, 60]);
        assert!(others.iter().all(|name| folder.path().join(name).exists()));
    }
}
