//! Offline play, with the clock, the level's files and the saves.

use crossbeam_channel::{Receiver, Sender};
use ledgehop_core::{Content, RoomSettings, Rules};
use ledgehop_proto::offline::{Offline, OfflineError};
use ledgehop_proto::saves::{SaveResult, SaveTask};

use super::settings::ClientSettings;
use crate::room::Watcher;
use crate::saves::{SaveStore, open_player_secret};
use crate::system::{now, random_id};
use crate::{Error, limits};

/// A level's name, and what it now holds.
type Reload = (String, Result<Content, String>);

pub(super) struct OfflinePlay {
    pub(super) room: Offline,
    rules: Rules,
    watched: Option<(Watcher, Receiver<Reload>)>,
    saves: Option<OfflineSaves>,
}

struct OfflineSaves {
    store: SaveStore,
    answer: Sender<SaveResult>,
    answers: Receiver<SaveResult>,
}

/// Passes on a task. Only a room that has saves gives any.
fn store(saves: Option<&OfflineSaves>, task: SaveTask) {
    let Some(saves) = saves else { return };
    let answer = saves.answer.clone();
    saves.store.queue().send(task, move |result| drop(answer.send(result)));
}

impl OfflinePlay {
    pub(super) fn start(
        rules: Rules,
        room: RoomSettings,
        settings: ClientSettings,
    ) -> Result<Self, Error> {
        room.check(&rules).map_err(Error::Setting)?;
        let store = SaveStore::open(&[rules], settings.saves.as_deref(), limits::SAVES);
        let secret = || open_player_secret(settings.player_secret.as_deref()?);
        let ids = store.as_ref().map(|store| (store.host(), secret()));
        let saves = store.map(|store| {
            let (answer, answers) = crossbeam_channel::unbounded();
            OfflineSaves { store, answer, answers }
        });
        match Offline::start(now(), rules, room, settings.profile, random_id(), ids) {
            Ok(room) => Ok(Self { room, rules, watched: None, saves }),
            Err(OfflineError::Level(error)) => Err(Error::Level(error.to_string())),
            Err(OfflineError::Refused(refusal)) => Err(Error::Setting(refusal.message)),
        }
    }

    pub(super) fn update(&mut self) {
        if let Some((_, reloads)) = &self.watched
            && let Ok((level, read)) = reloads.try_recv()
        {
            self.room.reload(level, read);
        }
        for result in self.saves.iter().flat_map(|saves| saves.answers.try_iter()) {
            self.room.take_save_result(result);
        }
        let watch = self.room.update(now(), |task| store(self.saves.as_ref(), task));
        if let Some((level, files)) = watch {
            let (sender, reloads) = crossbeam_channel::bounded(1);
            let on_save = move |level, read| {
                sender.send((level, read)).ok();
            };
            self.watched = Watcher::start(self.rules, level, files, on_save).zip(Some(reloads));
        }
    }
}

impl Drop for OfflinePlay {
    fn drop(&mut self) {
        if self.saves.is_some() {
            self.room.close(|task| store(self.saves.as_ref(), task));
        }
    }
}
