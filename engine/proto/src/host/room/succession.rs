//! For a room that a player hosts: who takes over, what they must know, and how this host ranks
//! against any other that the room has come to have.

use std::cmp::Reverse;
use std::collections::VecDeque;

use ledgehop_sim::{ClientId, Seconds, limits};

use super::client::{Client, Presence};
use super::roster::Roster;
use crate::host::event::{RoomEvent, RoomEvents};
use crate::host::output::Output;
use crate::wire::join::JoinRequest;
use crate::wire::succession::{
    Candidate, Handoff, HostStatus, MISSING, Rank, SUCCESSORS, TIME_ALONE_STEP_S, WebExposure,
};
use crate::{MigrationState, PeerName, Refusal, RefusalCode, RoomSnapshot};

/// Changes are gathered for this long before successors hear of them.
const GATHER_S: Seconds = 0.1;

#[derive(Default)]
pub(super) struct Succession {
    host: u64,
    epoch: u32,
    followed: bool,
    /// When anyone but this host's own player was last heard.
    company_at: Seconds,
    lapsed: VecDeque<PeerName>,
    /// When successors are next told.
    due: Option<Seconds>,
    /// What clients were last told.
    host_status: Option<HostStatus>,
    web: Option<WebExposure>,
}

impl Succession {
    /// For the host that opens a room.
    pub(super) fn first(host: u64, now: Seconds) -> Self {
        Self { host, followed: true, company_at: now, ..Self::default() }
    }

    /// For one that takes over. A later successor does so only when it cannot reach an earlier one,
    /// so it goes further ahead, and the earlier one comes to it.
    pub(super) fn inherited(migration_state: &MigrationState, host: u64, now: Seconds) -> Self {
        let MigrationState { snapshot: RoomSnapshot { handoff, .. }, turn, apart_s } =
            migration_state;
        Self {
            epoch: handoff.epoch.saturating_add(1 + *turn as u32),
            followed: false,
            company_at: now - apart_s,
            lapsed: handoff.lapsed.iter().take(MISSING).map(|it| it.peer.clone()).collect(),
            ..Self::first(host, now)
        }
    }

    pub(super) fn has_taken_over(&self) -> bool {
        self.epoch > 0
    }

    pub(super) fn set_web_exposure(&mut self, now: Seconds, web: Option<WebExposure>) {
        self.web = web;
        self.note_change(now);
    }

    pub(super) fn note_change(&mut self, now: Seconds) {
        self.due.get_or_insert(now + GATHER_S);
    }

    /// Remembers someone whose seat is going, since they may be hosting the room elsewhere.
    pub(super) fn note_lapse(&mut self, client: &Client) {
        let Some(candidate) = client.candidate() else { return };
        self.note_arrival(&candidate.peer);
        self.lapsed.push_front(candidate.peer);
        self.lapsed.truncate(MISSING);
    }

    pub(super) fn note_arrival(&mut self, peer: &PeerName) {
        self.lapsed.retain(|lapsed| lapsed != peer);
    }

    /// Notes whether anyone else is here. True if they are, after a while in which it may have been
    /// this host that was cut off.
    pub(super) fn note_company(&mut self, now: Seconds, roster: &Roster) -> bool {
        if !has_company(now, roster) {
            return false;
        }
        let alone_s = now - self.company_at;
        self.company_at = now;
        self.followed = true;
        alone_s > limits::SILENCE_S
    }

    pub(super) fn rank(&self, now: Seconds, roster: &Roster) -> Rank {
        let counts = |client: &&Client| roster.is_owner(client.id()) || client.is_heard(now);
        let players: usize = roster.people().filter(counts).map(Client::seats).sum();
        let alone_s = (now - self.company_at).min(limits::SEAT_KEPT_S);
        Rank {
            players: players as u32,
            time_alone: Reverse((alone_s / TIME_ALONE_STEP_S) as u8),
            followed: self.followed,
            epoch: self.epoch,
            host: self.host,
        }
    }

    /// Turns away those who would do better with another host of this room.
    pub(super) fn check(
        &self,
        now: Seconds,
        roster: &Roster,
        request: &JoinRequest,
    ) -> Result<(), Refusal> {
        if request.rank.is_some_and(|theirs| theirs > self.rank(now, roster)) {
            return Err(RefusalCode::NotAllowed.because("this host is the one to give way"));
        }
        let alone_s = now - self.company_at;
        if request.searching_s.is_some_and(|searching_s| alone_s > searching_s + TIME_ALONE_STEP_S)
        {
            return Err(RefusalCode::NotAllowed.because("this host has been cut off for longer"));
        }
        Ok(())
    }

    /// Whether it is time for a handoff, which the caller then makes.
    pub(super) fn take_due(&mut self, now: Seconds) -> bool {
        let is_due = self.due.take_if(|due| *due <= now).is_some();
        if is_due {
            // Those who have just come need the host's status too.
            self.host_status = None;
        }
        is_due
    }

    /// Reports this host's status, if it has changed.
    pub(super) fn report_status(&mut self, now: Seconds, roster: &Roster, events: &mut RoomEvents) {
        let is_absent = |client: &&Client| !roster.is_owner(client.id()) && !client.is_heard(now);
        let absent = roster.people().filter(is_absent).filter_map(Client::candidate).take(MISSING);
        let host_status = HostStatus {
            rank: self.rank(now, roster),
            alone: !has_company(now, roster),
            missing: absent.chain(self.lapsed_candidates()).collect(),
        };
        if self.host_status.as_ref() != Some(&host_status) {
            self.host_status = Some(host_status.clone());
            events.push_back(RoomEvent::HostStatusChanged(host_status));
        }
    }

    /// Reports the handoff. A `survivor` is a rival host, which goes before every successor.
    pub(super) fn hand_off(
        &self,
        survivor: Option<&PeerName>,
        roster: &Roster,
        handoff: Handoff,
        events: &mut RoomEvents,
    ) {
        let is_able = |client: &&Client| {
            client.presence == Presence::Native
                && !client.record.chat_only
                && !roster.is_owner(client.id())
        };
        let successors = roster.people().filter(is_able).filter_map(Client::candidate);
        let survivor = survivor.map(|peer| Candidate { client: ClientId(0), peer: peer.clone() });
        let order = Vec::from_iter(survivor.into_iter().chain(successors).take(SUCCESSORS));
        // This host's own player may give way to a rival, and then have to take over from it.
        let owner = roster.owner().map(Client::id);
        let recipients = order.iter().map(|candidate| candidate.client).chain(owner).collect();
        let lapsed = self.lapsed_candidates().collect();
        let handoff = Box::new(Handoff { epoch: self.epoch, lapsed, web: self.web, ..handoff });
        let relayed =
            Vec::from_iter(order.iter().filter_map(|candidate| candidate.peer.relay_key()));
        if !relayed.is_empty() {
            events.push_back(RoomEvent::Output(Output::RelayedSuccessors(relayed)));
        }
        events.push_back(RoomEvent::SuccessionChanged { order, handoff, recipients });
    }

    fn lapsed_candidates(&self) -> impl Iterator<Item = Candidate> {
        self.lapsed.iter().map(|peer| Candidate { client: ClientId(0), peer: peer.clone() })
    }
}

fn has_company(now: Seconds, roster: &Roster) -> bool {
    roster.people().any(|client| !roster.is_owner(client.id()) && client.is_heard(now))
}
