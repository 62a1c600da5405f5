//! A folder of saves, which several rooms and programs may share.

use std::path::{Path, PathBuf};

use ledgehop_platform::Folder;
use ledgehop_platform::files::is_absent;
use ledgehop_proto::saves::{
    SaveFault, SaveFaultKind, SaveHostId, SaveKey, SaveRecord, SaveResult, SaveTask, SaveWrite,
};

use super::file::{read_save, write_save};
use super::ids::{open_host_id, write_host_id};
use crate::{Error, limits};

/// Starts the name of a folder that has the saves of another host's rooms.
const INHERITED_PREFIX: &str = "from-";
/// How many of that host's hex digits follow.
const INHERITED_DIGITS: usize = 16;

pub(super) struct SaveFolder {
    path: PathBuf,
    most_saves: usize,
}

impl SaveFolder {
    pub(super) fn new(path: &Path, most_saves: usize) -> Self {
        Self { path: path.into(), most_saves }
    }

    /// Where the saves go of a room that has come from `host`. They go in this folder if that host
    /// shares it, or if it has no saves yet, and otherwise in one inside it. So a room that someone
    /// else began never changes this user's own progress.
    pub(super) fn for_inherited(self, host: SaveHostId) -> Result<Self, Error> {
        if open_host_id(&self.path)? == host {
            return Ok(self);
        }
        if self.count() == 0 {
            return write_host_id(&self.path, host).map(|()| self);
        }
        let name = format!("{INHERITED_PREFIX}{:.INHERITED_DIGITS$}", host.0.to_string());
        let path = self.path.join(&name);
        let mut inherited = self.folder().folders();
        inherited.retain(|folder| folder.starts_with(INHERITED_PREFIX));
        if !inherited.contains(&name) {
            if inherited.len() >= limits::INHERITED_FOLDERS {
                let why = format!(
                    "it has saves from {} other hosts; delete a folder called {INHERITED_PREFIX}...",
                    limits::INHERITED_FOLDERS
                );
                return Err(Error::file(&self.path, why));
            }
            write_host_id(&path, host)?;
        }
        tracing::info!(
            "this room's saves go in {}; host with --saves and that folder to go on from them",
            path.display()
        );
        Ok(Self { path, most_saves: self.most_saves.min(limits::INHERITED_SAVES) })
    }

    fn folder(&self) -> Folder {
        Folder::at(self.path.clone())
    }

    fn count(&self) -> usize {
        self.folder().list().iter().filter(|(name, _)| SaveKey::is_prefix_of(name)).count()
    }

    fn path_of(&self, key: SaveKey) -> PathBuf {
        self.path.join(format!("{key}.toml"))
    }

    pub(super) fn run(&self, task: &SaveTask) -> SaveResult {
        match task {
            SaveTask::Load(key) => SaveResult::Loaded(*key, self.load(*key)),
            SaveTask::Write(write) => {
                // The lock keeps another program from writing between the comparison and the write.
                let written = self.folder().while_locked(|| self.write(write));
                let cannot_lock = |error| Err(unavailable(Error::file(&self.path, error)));
                SaveResult::Written(write.key, written.unwrap_or_else(cannot_lock))
            }
        }
    }

    fn load(&self, key: SaveKey) -> Result<Option<SaveRecord>, SaveFault> {
        let path = self.path_of(key);
        if is_absent(&path) {
            return Ok(None);
        }
        read_save(&path).map(Some).map_err(|error| SaveFaultKind::Unreadable.because(error))
    }

    fn write(&self, write: &SaveWrite) -> Result<(), SaveFault> {
        let path = self.path_of(write.key);
        match self.load(write.key)?.map(|stored| write.replaces(&stored)) {
            Some(Some(false)) => Ok(()),
            Some(None) => {
                let why = "it holds progress from another room, which this room never had";
                Err(SaveFaultKind::Conflict.because(Error::file(&path, why)))
            }
            // No save is ever deleted to make space, and one that exists can always be written.
            None if self.count() >= self.most_saves => {
                let why = format!("it has its limit of {} saves", self.most_saves);
                Err(SaveFaultKind::Full.because(Error::file(&self.path, why)))
            }
            Some(Some(true)) | None => {
                write_save(&path, write.game, &write.record).map_err(unavailable)
            }
        }
    }
}

pub(super) fn unavailable(why: impl ToString) -> SaveFault {
    SaveFaultKind::Unavailable.because(why)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use ledgehop_core::{Digest, PackedSave};

    use super::*;

    fn host(number: u8) -> SaveHostId {
        SaveHostId(Digest::from_bytes([number; 32]))
    }

    fn key(number: u8) -> SaveKey {
        SaveKey::only_room("mine", host(number))
    }

    /// Has `room`, which found no save when it began, write this revision.
    fn write(folder: &SaveFolder, key: SaveKey, room: u64, revision: u64) -> Option<SaveFaultKind> {
        let value = PackedSave::from_bytes(1, &[]);
        let record = SaveRecord { lineage: Digest::of(b"one"), room, term: 1, revision, value };
        let write = SaveWrite { key, game: "mine", loaded_revision: 0, record, is_last: false };
        let SaveResult::Written(_, result) = folder.run(&SaveTask::Write(write.into())) else {
            panic!("a write was answered as a load")
        };
        result.err().map(|fault| fault.kind)
    }

    fn revision(folder: &SaveFolder, key: SaveKey) -> Option<u64> {
        folder.load(key).unwrap().map(|record| record.revision)
    }

    #[test]
    fn a_full_folder_takes_no_new_save_and_goes_on_writing_those_that_it_has() {
        let root = tempfile::tempdir().unwrap();
        let folder = SaveFolder::new(root.path(), 2);
        let faults = [1, 2, 3].map(|number| write(&folder, key(number), 1, 5));
        assert_eq!(faults, [None, None, Some(SaveFaultKind::Full)]);
        assert_eq!(write(&folder, key(1), 1, 6), None);
        assert_eq!(
            [1, 2, 3].map(|number| revision(&folder, key(number))),
            [Some(6), Some(5), None]
        );
    }

    #[test]
    fn a_damaged_save_is_never_overwritten() {
        let root = tempfile::tempdir().unwrap();
        let folder = SaveFolder::new(root.path(), 2);
        fs::write(folder.path_of(key(1)), "rubbish").unwrap();
        assert_eq!(write(&folder, key(1), 1, 5), Some(SaveFaultKind::Unreadable));
        assert_eq!(fs::read_to_string(folder.path_of(key(1))).unwrap(), "rubbish");
    }

    #[test]
    fn of_programs_that_write_one_save_at_once_only_one_succeeds() {
        let root = tempfile::tempdir().unwrap();
        let folder = &SaveFolder::new(root.path(), 2);
        let faults = std::thread::scope(|scope| {
            let writers =
                [1, 2, 3, 4].map(|room| scope.spawn(move || write(folder, key(1), room, room)));
            writers.map(|writer| writer.join().unwrap())
        });
        let winners = (1..).zip(faults).filter(|(_, fault)| fault.is_none()).map(|(room, _)| room);
        assert_eq!(Vec::from_iter(winners), Vec::from_iter(revision(folder, key(1))));
    }

    #[test]
    fn an_inherited_room_joins_an_empty_folder_and_is_kept_apart_from_a_users_own_saves() {
        let root = tempfile::tempdir().unwrap();
        let inherit = |number| SaveFolder::new(root.path(), 9).for_inherited(host(number));
        let adopted = inherit(1).unwrap();
        assert_eq!((&*adopted.path, open_host_id(root.path()).unwrap()), (root.path(), host(1)));
        write(&adopted, key(1), 1, 5);
        assert_eq!(inherit(1).unwrap().path, root.path());

        let apart = inherit(2).unwrap().path;
        assert_eq!(apart, root.path().join("from-0202020202020202"));
        assert_eq!([root.path(), &apart].map(|it| open_host_id(it).unwrap()), [host(1), host(2)]);
        let kept = (3..30).filter(|&number| inherit(number).is_ok()).count();
        assert_eq!(kept + 1, limits::INHERITED_FOLDERS);
        assert!(inherit(2).is_ok());
    }
}
