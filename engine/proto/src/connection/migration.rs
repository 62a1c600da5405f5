//! What a connection does when a hosting player goes, or when its room has two hosts.

use ledgehop_sim::{Seconds, limits};

use super::Connection;
use super::actions::{Action, Takeover};
use super::phase::LastHost;
use crate::wire::succession::Candidate;
use crate::{Address, RefusalCode};

/// Each later successor gives the one before it this long.
const TURN_S: Seconds = 1.5;
const TAKEOVER_RETRY_S: Seconds = 0.125;
/// After a goodbye, a web client looks for this long beyond the last successor's turn.
const FOLLOW_S: Seconds = 4.0;

impl Connection {
    pub(super) fn take_goodbye(&mut self, code: Option<RefusalCode>) {
        if !self.phase.last_host_mut().is_some_and(|host| host.watchdog.note_goodbye()) {
            return;
        }
        self.phase.drop_line(&mut self.actions);
        // A host that gives way names the survivor as its first successor.
        let first = self.session.successors.order.first();
        if code == Some(RefusalCode::Merged)
            && let Some(survivor) = first.and_then(|first| self.lobby_of(first))
        {
            self.home = vec![survivor];
        }
    }

    fn lobby_of(&self, candidate: &Candidate) -> Option<Address> {
        let lobby = candidate.peer.lobby(self.address()?)?;
        (self.target.has_relay || !matches!(lobby, Address::Relayed(_))).then_some(lobby)
    }

    /// The lobbies of `candidates`, but for this client's own and the present host's.
    pub(super) fn lobbies_of(&self, candidates: &[Candidate]) -> Vec<Address> {
        let others = candidates.iter().filter(|other| Some(other.client) != self.session.id());
        let lobbies = others.filter_map(|other| self.lobby_of(other));
        lobbies.filter(|lobby| !self.home.contains(lobby)).collect()
    }

    /// For how long another program's host has seemed to be gone.
    pub(super) fn lost_for(&self) -> Option<Seconds> {
        self.phase.last_host().filter(|_| self.hosting.is_none())?.watchdog.lost_for()
    }

    /// Whether a player hosted the room, and everyone who might have taken over has had the time to.
    pub(super) fn has_room_ended(&self) -> bool {
        let successors = &self.session.successors;
        let has_heard_goodbye =
            self.phase.last_host().is_some_and(|it| it.watchdog.has_heard_goodbye());
        let patience_s = match successors.order.len() {
            _ if !has_heard_goodbye => limits::SEAT_KEPT_S,
            0 => 0.0,
            successors => TURN_S * successors as f64 + FOLLOW_S,
        };
        successors.host_status.is_some()
            && self.lost_for().is_some_and(|lost_s| lost_s >= patience_s)
    }

    pub(super) fn consider_takeover(&mut self) {
        let Some((lost_s, id)) = self.lost_for().zip(self.session.id()) else { return };
        let Some(LastHost { lobby, exposure, watchdog, seatless_at, next_takeover_at }) =
            self.phase.last_host_mut()
        else {
            return;
        };
        let is_my_turn = lost_s >= TURN_S * self.session.successors.turn_of(id) as f64;
        let is_rejoining = self.dialler.is_committed() || seatless_at.is_some();
        if !is_my_turn || is_rejoining || self.now < *next_takeover_at {
            return;
        }
        *next_takeover_at = self.now + TAKEOVER_RETRY_S;
        let Some(migration_state) = self.session.migration_state(watchdog.apart_s()) else {
            return;
        };
        let password = self.password.clone();
        let takeover =
            Takeover { migration_state, last_home: lobby.clone(), exposure: *exposure, password };
        self.actions.push(Action::TakeOver(Box::new(takeover)));
    }

    pub(super) fn look_for_rivals(&mut self) {
        if self.hosting.is_none() || !self.merges {
            return;
        }
        let successors = &self.session.successors;
        let is_reachable = !self.link.is_out(self.now);
        let lobbies = if is_reachable { self.lobbies_of(&successors.missing) } else { Vec::new() };
        // Until this client has joined its own server, the status is the last host's.
        let host_status = successors.host_status.as_ref().filter(|_| self.phase.line().is_some());
        let Some((hosting, host_status)) = self.hosting.as_mut().zip(host_status) else { return };
        hosting.rivals.update(self.now, &lobbies, host_status.alone, &mut self.actions);
        hosting.survivor = hosting.rivals.survivor(self.now, host_status);
    }
}
