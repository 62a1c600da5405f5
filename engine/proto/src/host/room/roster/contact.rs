//! Who is in touch: connecting, falling silent, and the seats that are kept meanwhile.

use ledgehop_sim::{ClientId, Digest, Seconds, limits};

use super::Roster;
use crate::host::attempt::JoinAttempt;
use crate::host::event::{PresenceChange, Protocol, RoomEvent, RoomEvents};
use crate::host::room::client::{Client, Presence};

/// After a stall, what was waiting in the sockets has been read by this time.
const DRAIN_S: Seconds = 0.5;

impl Roster {
    /// Notes that a client has lanes again.
    pub(in crate::host::room) fn connect(
        &mut self,
        id: ClientId,
        attempt: &JoinAttempt,
        protocol: Protocol,
        now: Seconds,
        events: &mut RoomEvents,
    ) {
        let Some(client) = self.clients.get_mut(&id) else { return };
        let was_missed = client.presence == Presence::Away && !attempt.owner;
        client.presence = if attempt.plain { Presence::Plain } else { Presence::Native };
        client.member.away = false;
        client.silent_since = now;
        client.record.peer = Some(attempt.identity.name.clone());
        client.record.can_host =
            attempt.request.profile.can_host && !attempt.plain && !client.is_controller();
        client.debug_key = attempt.request.debug_key.as_ref().map(|key| Digest::of(key.as_bytes()));
        if attempt.request.resume.is_none() {
            // Another program holds the token now, and numbers its calls from the start.
            client.record.completed.clear();
        }
        let chat_only = client.record.chat_only;
        events.push_back(RoomEvent::Connected { client: id, protocol, chat_only });
        if was_missed {
            let member = client.member.clone();
            events
                .push_back(RoomEvent::PresenceChanged { member, change: PresenceChange::Returned });
        }
        if attempt.owner {
            self.owner = Some(id);
        }
    }

    pub(in crate::host::room) fn hear(&mut self, id: ClientId, now: Seconds) {
        let Some(client) = self.clients.untracked().get_mut(&id) else { return };
        client.silent_since = now;
        client.has_spoken = true;
    }

    /// Notes that a client is following the room now, and not only that it once was.
    pub(in crate::host::room) fn confirm(&mut self, id: ClientId, now: Seconds) {
        if let Some(client) = self.clients.untracked().get_mut(&id)
            && now >= self.fresh_from
        {
            client.heard_at = Some(now);
        }
    }

    /// The host stood still for `stall_s` up to `now`, which is nobody's silence.
    pub(in crate::host::room) fn excuse_stall(&mut self, stall_s: Seconds, now: Seconds) {
        self.fresh_from = now + DRAIN_S;
        for client in self.clients.untracked().values_mut() {
            client.silent_since += stall_s;
            client.activity.active_at += stall_s;
            client.activity.excused_at += stall_s;
        }
    }

    /// Keeps every kept seat for its whole time again.
    pub(in crate::host::room) fn renew_kept_seats(&mut self, now: Seconds) {
        for client in self.clients.untracked().values_mut() {
            if client.presence == Presence::Away {
                client.silent_since = now;
            }
        }
    }

    /// Those who have been silent for too long, each with whether it has already dropped out.
    pub(in crate::host::room) fn overdue(&self, now: Seconds) -> Vec<(ClientId, bool)> {
        let overdue = |client: &Client| {
            let is_away = client.presence == Presence::Away;
            let patience_s = if is_away { client.kept_s() } else { limits::SILENCE_S };
            (now - client.silent_since > patience_s).then_some((client.id(), is_away))
        };
        self.people().filter_map(overdue).collect()
    }

    /// Keeps the seats of a client that has fallen silent for a while.
    pub(in crate::host::room) fn mark_away(
        &mut self,
        id: ClientId,
        now: Seconds,
        events: &mut RoomEvents,
    ) {
        let Some(client) = self.clients.get_mut(&id) else { return };
        client.presence = Presence::Away;
        client.member.away = true;
        client.silent_since = now;
        let member = client.member.clone();
        events.push_back(RoomEvent::PresenceChanged { member, change: PresenceChange::Dropped });
    }
}
