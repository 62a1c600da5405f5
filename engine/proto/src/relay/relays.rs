//! A room's relays: choosing the nearest, and this program's logins at them.

use ledgehop_sim::Seconds;

use super::io::{Outputs, SocketEvent, SocketId};
use super::link::MOST_RELAYS;
use super::login::Login;
use super::servers::RelayUrl;
use crate::peer_key::{PeerKey, SecretKey};

/// Once the nearest relay has answered, the next has this long to.
const SECOND_CHOICE_S: Seconds = 1.0;

/// A packet that has come through a relay.
pub(super) struct Arrival<'a> {
    /// The relay's place in the list.
    pub(super) relay: usize,
    pub(super) from: PeerKey,
    /// The key that it was sent to, which is this program's or the room's.
    pub(super) to: SecretKey,
    pub(super) packet: &'a [u8],
}

#[derive(Default)]
pub(super) struct Relays {
    /// This program's own key at each relay.
    logins: Vec<Login>,
    /// While it hosts, the room's key at each relay.
    room_logins: Vec<Login>,
    /// Whether `logins` still holds every candidate.
    is_choosing: bool,
    /// A guest uses only the first relay for as long as that serves.
    uses_all: bool,
}

impl Relays {
    pub(super) fn at(urls: &[RelayUrl], key: &SecretKey) -> Self {
        let logins = urls.iter().map(|url| Login::new(url.clone(), key.clone())).collect();
        Self { logins, ..Self::default() }
    }

    /// Logs in at all of `candidates`, and keeps those that answer first.
    pub(super) fn nearest_of(candidates: &[RelayUrl], key: &SecretKey) -> Self {
        Self { is_choosing: true, uses_all: true, ..Self::at(candidates, key) }
    }

    /// The relays, once they have been chosen.
    pub(super) fn urls(&self) -> Option<Vec<RelayUrl>> {
        let urls = self.logins.iter().map(|login| login.url().clone());
        (!self.is_choosing && !self.logins.is_empty()).then(|| urls.collect())
    }

    pub(super) fn are_on_loopback(&self) -> bool {
        self.logins.iter().all(|login| login.url().is_on_loopback())
    }

    /// The places of the relays that are up.
    pub(super) fn up(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.logins.len()).filter(|&relay| self.logins[relay].up_since().is_some())
    }

    /// When the relay that has been up for longest came up.
    pub(super) fn up_since(&self) -> Option<Seconds> {
        self.logins.iter().filter_map(Login::up_since).reduce(f64::min)
    }

    /// What is wrong with the first relay, if none of them is well.
    pub(super) fn trouble(&self, now: Seconds) -> Option<String> {
        let troubles = self.logins.iter().map(|login| login.trouble(now));
        let in_use = if self.uses_all { usize::MAX } else { 1 };
        troubles.take(in_use).collect::<Option<Vec<_>>>()?.into_iter().next()
    }

    pub(super) fn host_of(&self, relay: usize) -> &str {
        self.logins.get(relay).map_or("", |login| login.url().host())
    }

    pub(super) fn use_all(&mut self) {
        self.uses_all = true;
    }

    /// Answers at the room's key from now on, or with `None` no longer.
    pub(super) fn serve_room(&mut self, key: Option<&SecretKey>, outputs: &mut Outputs) {
        let key = key.filter(|_| !self.is_choosing);
        if self.room_logins.first().map(|login| login.key().public()) == key.map(SecretKey::public)
        {
            return;
        }
        self.room_logins.drain(..).for_each(|login| login.disconnect(outputs));
        if let Some(key) = key {
            let login = |own: &Login| Login::new(own.url().clone(), key.clone());
            self.room_logins = self.logins.iter().map(login).collect();
            self.uses_all = true;
        }
    }

    pub(super) fn send(&self, relay: usize, to: PeerKey, packet: &[u8], outputs: &mut Outputs) {
        if let Some(login) = self.logins.get(relay) {
            login.send(to, packet, outputs);
        }
    }

    pub(super) fn update(&mut self, now: Seconds, outputs: &mut Outputs) {
        self.uses_all |= self.logins.first().is_some_and(Login::has_failed);
        let in_use = if self.uses_all { usize::MAX } else { 1 };
        for login in self.logins.iter_mut().take(in_use).chain(&mut self.room_logins) {
            login.update(now, outputs);
        }
        if let Some(first_at) = self.up_since().filter(|_| self.is_choosing) {
            let have_answered = |login: &Login| login.up_since().is_some() || login.has_failed();
            let has_enough =
                self.up().count() >= MOST_RELAYS || self.logins.iter().all(have_answered);
            if has_enough || now - first_at > SECOND_CHOICE_S {
                self.choose(outputs);
            }
        }
    }

    fn choose(&mut self, outputs: &mut Outputs) {
        let kept = self.up().count().min(MOST_RELAYS);
        let up_since = |login: &Login| login.up_since().unwrap_or(Seconds::INFINITY);
        self.logins.sort_by(|a, b| up_since(a).total_cmp(&up_since(b)));
        self.logins.drain(kept..).for_each(|login| login.disconnect(outputs));
        self.is_choosing = false;
    }

    pub(super) fn handle<'a>(
        &mut self,
        now: Seconds,
        socket: SocketId,
        event: &'a SocketEvent,
        outputs: &mut Outputs,
    ) -> Option<Arrival<'a>> {
        let logins = self.logins.iter_mut().enumerate();
        let mut logins = logins.chain(self.room_logins.iter_mut().enumerate());
        let (relay, login) = logins.find(|(_, login)| login.socket() == Some(socket))?;
        let (from, packet) = login.handle(now, event, outputs)?;
        Some(Arrival { relay, from, to: login.key().clone(), packet })
    }

    pub(super) fn disconnect(self, outputs: &mut Outputs) {
        self.logins.iter().chain(&self.room_logins).for_each(|login| login.disconnect(outputs));
    }
}
