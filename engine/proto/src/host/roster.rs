//! Telling clients what changed in the room.

use super::Host;
use super::client::{Client, Link};
use crate::wire::control::Down;
use crate::wire::plain;
use crate::wire::stream::CONTROL;
use crate::{Phase, pack};

fn is_introduced(client: &Client) -> bool {
    matches!(&client.link, Link::Native(native) if native.introduced)
}

impl Host {
    pub(super) fn publish(&mut self) {
        if std::mem::take(&mut self.roster_changed) {
            self.publish_status();
            self.publish_members();
            self.introduce_newcomers();
            self.legacy_changed();
        }
        self.send_legacy();
    }

    fn publish_status(&mut self) {
        self.status.leader = self.leader();
        self.status.levels = self.level_names();
        self.status.mode.clone_from(&self.scene.info.mode);
        self.status.level.clone_from(&self.scene.info.level);
        if self.status == self.published.status {
            return;
        }
        let (before, after) = (
            std::mem::replace(&mut self.published.status, self.status.clone()),
            self.status.clone(),
        );
        let changes = [
            (before.phase == Phase::Playing, after.phase == Phase::Playing, ["end", "start"]),
            (before.paused, after.paused, ["resume", "pause"]),
        ];
        for (_, is, words) in changes.into_iter().filter(|(was, is, _)| was != is) {
            let word = words[usize::from(is)];
            tracing::info!(mode = after.mode, "{word}");
            self.tell_plain(|_| true, || plain::tagged(word, &()));
        }
        self.tell(is_introduced, &Down::Status(after));
    }

    fn publish_members(&mut self) {
        let known = &mut self.published.members;
        let gone = known.extract_if(.., |id, _| !self.clients.contains_key(id));
        let mut news = Vec::from_iter(gone.map(|(id, _)| Down::Gone(id)));
        for (&id, client) in &self.clients {
            if known.get(&id) != Some(&client.member) {
                known.insert(id, client.member.clone());
                news.push(Down::Member(client.member.clone()));
            }
        }
        self.published.pings_ms.retain(|id, _| self.clients.contains_key(id));
        news.iter().for_each(|message| self.tell(is_introduced, message));
    }

    fn introduce_newcomers(&mut self) {
        let mut room = None;
        for client in self.clients.values_mut() {
            let Link::Native(native) = &mut client.link else { continue };
            if std::mem::replace(&mut native.introduced, true) {
                continue;
            }
            let members = || self.published.members.values().cloned().collect();
            let room = room.get_or_insert_with(|| {
                pack::encode(&Down::Room(self.status.clone(), members())).into()
            });
            client.push(CONTROL, room);
            if !client.record.chat_only {
                client.push(CONTROL, &pack::encode(&Down::Scene(self.scene.info.clone())).into());
            }
        }
    }
}
