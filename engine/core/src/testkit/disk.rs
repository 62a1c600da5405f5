//! A simulated program's storage.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ledgehop_proto::saves::{
    PlayerSecret, SaveFaultKind, SaveHostId, SaveKey, SaveRecord, SaveResult, SaveTask,
};

use crate::{Digest, Game, Save};

/// What one user's programs keep from one [`Simulation`](super::Simulation) to the next: the secret
/// that hosts know the user by, and the saves of the rooms that the user has hosted. Clones share it.
///
/// Give the simulations that share a disk different seeds, since the seed is the room's id.
#[derive(Clone)]
pub struct Disk(Arc<Mutex<Contents>>);

struct Contents {
    secret: PlayerSecret,
    host: SaveHostId,
    saves: BTreeMap<SaveKey, SaveRecord>,
}

impl Disk {
    /// An empty disk. Disks with different names belong to different users.
    pub fn new(name: &str) -> Self {
        let number = |purpose: &str| Digest::of(format!("{purpose} of {name}").as_bytes());
        let (secret, host) = (PlayerSecret(number("secret")), SaveHostId(number("host")));
        Self(Arc::new(Mutex::new(Contents { secret, host, saves: BTreeMap::new() })))
    }

    /// The disk of a program that a test has given none.
    pub(super) fn of_program(seed: u64, program: usize) -> Self {
        Self::new(&format!("program {program} with seed {seed}"))
    }

    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The room's save that the next game of `G` to be hosted on this disk would start from.
    pub fn room_save<G: Game, T: Save>(&self) -> Option<T> {
        self.read(SaveKey::only_room(G::NAME, self.host()))
    }

    /// The same for a player: the one at the place `local` among those of the user who has `theirs`.
    pub fn player_save<G: Game, T: Save>(&self, theirs: &Disk, local: u8) -> Option<T> {
        self.read(SaveKey::player(G::NAME, theirs.secret().identity_at(self.host()), 0, local))
    }

    fn read<T: Save>(&self, key: SaveKey) -> Option<T> {
        self.contents().saves.get(&key)?.value.unpack().ok()
    }

    pub(super) fn secret(&self) -> PlayerSecret {
        self.contents().secret.clone()
    }

    pub(super) fn host(&self) -> SaveHostId {
        self.contents().host
    }

    /// Like a real folder, a disk that has no saves makes those of an inherited room its own.
    pub(super) fn inherit(&self, host: SaveHostId) {
        let mut contents = self.contents();
        if contents.saves.is_empty() {
            contents.host = host;
        }
    }

    pub(super) fn run(&self, task: &SaveTask) -> SaveResult {
        let saves = &mut self.contents().saves;
        let write = match task {
            SaveTask::Load(key) => return SaveResult::Loaded(*key, Ok(saves.get(key).cloned())),
            SaveTask::Write(write) => write,
        };
        match saves.get(&write.key).map_or(Some(true), |stored| write.replaces(stored)) {
            Some(true) => drop(saves.insert(write.key, write.record.clone())),
            Some(false) => {}
            None => {
                return task.failed(SaveFaultKind::Conflict.because("another room has stored it"));
            }
        }
        SaveResult::Written(write.key, Ok(()))
    }
}
