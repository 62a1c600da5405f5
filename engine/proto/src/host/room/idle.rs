//! How a room with nobody to look after it gets past players who do nothing.

use ledgehop_sim::{ClientId, Phase, RoomStatus, Seconds};

use super::client::Client;
use super::roster::Roster;
use crate::host::event::{RoomEvent, RoomEvents};

/// The share of the idle limit after which a leader loses the lead.
const LEAD_SHARE: f64 = 1.0 / 3.0;
/// The share of the idle limit after which a player is warned.
const WARNING_SHARE: f64 = 0.75;

/// The room's idle limit, at one time.
#[derive(Clone, Copy)]
pub(super) struct IdlePolicy {
    pub(super) now: Seconds,
    pub(super) limit_s: Seconds,
}

impl IdlePolicy {
    /// Whether a client has done nothing for so long that the others need not wait for it.
    pub(super) fn is_absent(self, client: &Client) -> bool {
        client.idle_in_company_s(self.now) > LEAD_SHARE * self.limit_s
    }

    /// Passes the lead on and warns idle players. Gives a client that is to lose its seats, if any.
    pub(super) fn review(
        self,
        roster: &mut Roster,
        status: &RoomStatus,
        events: &mut RoomEvents,
    ) -> Option<ClientId> {
        self.excuse_anyone_alone(roster, status);
        self.pass_lead_on(roster, status, events);
        let absent = roster.voters().filter(|client| self.is_absent(client));
        let absent =
            Vec::from_iter(absent.map(|client| (client.id(), is_awaited(client, roster, status))));
        for (client, is_awaited) in absent {
            let activity = roster.activity_mut(client)?;
            if !is_awaited {
                activity.excuse(self.now);
            }
            let idle_s = self.now - activity.excused_at;
            if idle_s > self.limit_s {
                return Some(client);
            }
            if idle_s > WARNING_SHARE * self.limit_s && !activity.is_warned {
                activity.is_warned = true;
                let text = "Still there? Press a key to keep your seat.".into();
                events.push_back(RoomEvent::Told { client, text });
            }
        }
        None
    }

    /// A player who waits for company holds nobody up, as long as there is a seat for that company.
    fn excuse_anyone_alone(self, roster: &mut Roster, status: &RoomStatus) {
        let is_alone = roster.seats_taken() < status.max_players && roster.people().count() == 1;
        let alone = roster.people().next().filter(|_| is_alone).map(Client::id);
        if let Some(activity) = alone.and_then(|id| roster.activity_mut(id)) {
            activity.alone_at = self.now;
            activity.excuse(self.now);
        }
    }

    /// The lead goes to whoever was active last. A player who waits for a slot has no reason to be
    /// active, so they can lead however long they have waited.
    fn pass_lead_on(self, roster: &mut Roster, status: &RoomStatus, events: &mut RoomEvents) {
        let leader = roster.leader().and_then(|id| roster.get(id));
        let is_in_the_way =
            |it: &&Client| self.is_absent(it) && holds_others_up(it, roster, status);
        let Some(leader) = leader.filter(is_in_the_way) else { return };
        let could_lead = |client: &&Client| {
            let is_there = !self.is_absent(client) || !client.is_playing();
            is_there && client.idle_s(self.now) < leader.idle_s(self.now)
        };
        let candidates = roster.voters().filter(could_lead);
        let next = candidates.min_by(|a, b| a.idle_s(self.now).total_cmp(&b.idle_s(self.now)));
        let Some(next) = next else { return };
        let text = format!("{} is idle, so {} leads now", leader.member.name, next.member.name);
        roster.pass_lead_to(next.id());
        events.push_back(RoomEvent::Announced(text));
    }
}

/// Whether the others cannot go on without the leader: to resume, or to start a match that one of
/// them is ready for.
fn holds_others_up(leader: &Client, roster: &Roster, status: &RoomStatus) -> bool {
    let is_between_matches = !matches!(status.phase, Phase::Free | Phase::Playing);
    let is_anyone_ready = roster.voters().any(|client| client.member.ready);
    status.paused || is_between_matches && is_anyone_ready && !leader.member.ready
}

/// Whether anyone could be waiting for this client to play, or for its seat.
fn is_awaited(client: &Client, roster: &Roster, status: &RoomStatus) -> bool {
    match status.phase {
        _ if status.paused => roster.leader() == Some(client.id()),
        Phase::Free => roster.seats_taken() >= status.max_players,
        Phase::Playing => client.is_playing(),
        _ => !client.member.ready,
    }
}
