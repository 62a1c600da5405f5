//! How a room with nobody to look after it gets past those who do nothing.

use ledgehop_sim::codec::Timed;
use ledgehop_sim::{ClientId, Phase, Seconds, limits};

use super::Host;
use super::client::Client;
use super::event::{Movement, RoomEvent};

/// Shares of the room's idle time: after these a leader loses the lead, and a player is warned.
const LEAD_SHARE: f64 = 1.0 / 3.0;
const WARNING_SHARE: f64 = 0.75;

impl Host {
    /// For how long a player may do nothing, if that is limited here.
    pub(super) fn idle_limit_s(&self) -> Option<Seconds> {
        let is_unattended = self.roster.owner().is_none() && self.succession.is_none();
        let applies = is_unattended && !self.settings.step_on_input;
        self.settings.idle_s.filter(|_| applies).map(f64::from)
    }

    /// Whether a client has done nothing for so long that the others need not wait for it.
    pub(super) fn is_absent(&self, client: &Client) -> bool {
        let idle_s = client.idle_in_company_s(self.now);
        self.idle_limit_s().is_some_and(|limit_s| idle_s > LEAD_SHARE * limit_s)
    }

    pub(super) fn note_presses(&mut self, id: ClientId, changes: &[Timed]) {
        let Some(attention) = self.roster.attention_mut(id) else { return };
        let mut is_active = false;
        for change in changes {
            is_active |= attention.is_new_press(change.who as u8, change.tick, change.input);
        }
        if is_active {
            self.note_activity(id);
        }
    }

    /// Notes that someone has pressed or said something, and gives back any seat that they lost.
    pub(super) fn note_activity(&mut self, id: ClientId) {
        let Some(client) = self.roster.get(id) else { return };
        let wanted = client.benched.len();
        let was_idle = client.attention.is_warned;
        if let Some(attention) = self.roster.attention_mut(id) {
            attention.show(self.now);
        }
        if wanted == 0 {
            return;
        }
        if self.roster.seats_taken() + wanted <= self.current_match.status().max_players {
            self.roster.unbench(id, &mut self.events);
            self.report();
            self.fill_seats_between_matches();
        } else if was_idle {
            self.tell(id, "Your seat has been taken. Press a key when one is free.");
        }
    }

    pub(super) fn tell(&mut self, client: ClientId, text: &str) {
        self.emit(RoomEvent::Told { client, text: text.into() });
    }

    pub(super) fn get_past_the_idle(&mut self) {
        let Some(limit_s) = self.idle_limit_s() else { return };
        self.excuse_anyone_alone();
        self.pass_lead_on();
        let absent = self.roster.voters().filter(|client| self.is_absent(client));
        for id in Vec::from_iter(absent.map(Client::id)) {
            let now = self.now;
            let is_excused = self.roster.get(id).is_some_and(|client| !self.is_awaited(client));
            let Some(attention) = self.roster.attention_mut(id) else { continue };
            if is_excused {
                attention.excuse(now);
            }
            let idle_s = now - attention.excused_at;
            if idle_s > limit_s {
                self.bench(id);
            } else if idle_s > WARNING_SHARE * limit_s && !attention.is_warned {
                attention.is_warned = true;
                self.tell(id, "Still there? Press a key to keep your seat.");
            }
        }
    }

    /// One who waits for company holds nobody up, as long as there is a seat for it.
    fn excuse_anyone_alone(&mut self) {
        let has_seat = self.roster.seats_taken() < self.current_match.status().max_players;
        let is_alone = has_seat && self.roster.people().count() == 1;
        let loner = self.roster.people().next().filter(|_| is_alone).map(Client::id);
        if let Some(attention) = loner.and_then(|id| self.roster.attention_mut(id)) {
            attention.alone_at = self.now;
            attention.excuse(self.now);
        }
    }

    /// Whether anyone could be waiting for this client to play, or for its seat.
    fn is_awaited(&self, client: &Client) -> bool {
        let status = self.current_match.status();
        match status.phase {
            _ if status.paused => self.roster.leader() == Some(client.id()),
            Phase::Free => self.roster.seats_taken() >= status.max_players,
            Phase::Playing => client.is_playing(),
            _ => !client.member.ready,
        }
    }

    /// The lead goes to whoever was active last. One who waits for a seat has no reason to be.
    fn pass_lead_on(&mut self) {
        let leader = self.roster.leader().and_then(|id| self.roster.get(id));
        let Some(leader) = leader.filter(|leader| self.is_absent(leader)) else { return };
        let could_lead = |client: &&Client| {
            let is_there = !self.is_absent(client) || !client.is_playing();
            is_there && client.idle_s(self.now) < leader.idle_s(self.now)
        };
        let heirs = self.roster.voters().filter(could_lead);
        let heir = heirs.min_by(|a, b| a.idle_s(self.now).total_cmp(&b.idle_s(self.now)));
        let Some(heir) = heir else { return };
        let text = format!("{} is idle, so {} leads now", leader.member.name, heir.member.name);
        self.roster.pass_lead_to(heir.id());
        self.say(&text);
    }

    fn bench(&mut self, id: ClientId) {
        let spectators = self.roster.people().filter(|client| client.seats() == 0).count();
        if spectators >= limits::SPECTATORS {
            self.expel(id, Movement::Idled);
        } else if let Some(client) = self.roster.get(id) {
            let text = format!("{} is idle, and is watching now", client.member.name);
            self.roster.bench(id, &mut self.events);
            self.say(&text);
        }
        let has_slot = |client: &Client| client.member.players.iter().any(|it| it.slot.is_some());
        if !self.roster.people().any(has_slot) {
            self.rest();
        }
        self.fill_seats_between_matches();
    }
}
