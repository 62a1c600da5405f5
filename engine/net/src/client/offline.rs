//! Offline play, with the clock and the level's files.

use crossbeam_channel::Receiver;
use ledgehop_core::{Content, Profile, RoomSettings, Rules};
use ledgehop_proto::offline::{Offline, OfflineError};

use crate::Error;
use crate::room::Watcher;
use crate::system::{now, random_id};

/// A level's name, and what it now holds.
type Save = (String, Result<Content, String>);

pub(super) struct OfflinePlay {
    pub(super) room: Offline,
    rules: Rules,
    watched: Option<(Watcher, Receiver<Save>)>,
}

impl OfflinePlay {
    pub(super) fn start(
        rules: Rules,
        settings: RoomSettings,
        profile: Profile,
    ) -> Result<Self, Error> {
        settings.check(&rules).map_err(Error::Setting)?;
        match Offline::start(now(), rules, settings, profile, random_id()) {
            Ok(room) => Ok(Self { room, rules, watched: None }),
            Err(OfflineError::Level(error)) => Err(Error::Level(error.to_string())),
            Err(OfflineError::Refused(refusal)) => Err(Error::Setting(refusal.message)),
        }
    }

    pub(super) fn update(&mut self) {
        if let Some((_, saves)) = &self.watched
            && let Ok((level, read)) = saves.try_recv()
        {
            self.room.reload(level, read);
        }
        if let Some((level, files)) = self.room.update(now()) {
            let (sender, saves) = crossbeam_channel::bounded(1);
            let on_save = move |level, read| {
                sender.send((level, read)).ok();
            };
            self.watched = Watcher::start(self.rules, level, files, on_save).zip(Some(saves));
        }
    }
}
