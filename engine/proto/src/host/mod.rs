//! The server's side of a room.
//!
//! A [`Host`] only coordinates. Each of its parts keeps its own fields, and reports what happens to
//! one stream of room events, which the others read.
//!
//! | Part | Keeps |
//! |---|---|
//! | `Roster` | Who is here, their seats, and bans |
//! | `Match` | The phase, and the leader's options |
//! | `Ballot`, `Home` | The vote that is on, and what an empty room goes back to |
//! | `Levels` | The levels on offer, and what waits for one to load |
//! | `Ticker` | The clock, the inputs and the world |
//! | `Hindsight` | The recent past, and how far back each client sees |
//! | `Replicator`, `PlainClients` | What each client is sent, in either protocol |
//! | `Succession` | The epoch, the rank and the handoff |

mod admission;
mod arrival;
mod attention;
mod audience;
mod ballot;
mod bans;
mod bulletin;
mod calls;
mod census;
mod client;
mod commands;
mod couch;
mod event;
mod hindsight;
mod home;
mod idleness;
mod joining;
mod journal;
mod levels;
mod loading;
mod matches;
mod names;
mod opening;
mod output;
mod pacing;
mod picks;
mod plain;
mod plain_requests;
mod recording;
mod relay;
mod replicator;
mod requests;
mod roster;
mod seat;
mod seeds;
mod setup;
mod stepping;
mod strain;
mod succession;
#[cfg(test)]
mod tests;
mod ticker;
mod touring;
mod voting;

pub use arrival::Arrival;
use audience::Audience;
use ballot::Ballot;
use bulletin::Bulletin;
use calls::Calls;
pub use census::{Census, Person};
use event::{RoomEvent, RoomEvents};
use hindsight::Hindsight;
use home::Home;
use ledgehop_sim::rules::Loaded;
use ledgehop_sim::world::World;
use ledgehop_sim::{Room, Rules, Seconds, Tick};
use levels::Levels;
use matches::Match;
pub use opening::Opening;
use output::Outputs;
pub use output::{Output, Wake};
use plain::PlainClients;
use relay::Relay;
use replicator::Replicator;
use roster::Roster;
pub(crate) use setup::short_name;
pub use setup::{LevelJob, LevelKey, Setup};
use strain::Strain;
use succession::Succession;
use ticker::Ticker;

use crate::RoomSettings;
use crate::wire::join::Info;
use crate::wire::succession::{Rank, WebDoor};
use crate::wire::versions::PLAIN_PROTOCOL;

/// If the time jumps by more than this, it is the host that stood still.
const STALL_S: Seconds = 0.5;

/// A room, as a state machine: it is given the time and what arrived, and hands back what to do.
pub struct Host {
    rules: Rules,
    settings: RoomSettings,
    room_id: u64,
    now: Seconds,
    roster: Roster,
    current_match: Match,
    ballot: Ballot,
    home: Home,
    levels: Levels,
    ticker: Ticker,
    hindsight: Hindsight,
    calls: Calls,
    bulletin: Bulletin,
    replicator: Replicator,
    relay: Relay,
    strain: Strain,
    plain_clients: PlainClients,
    /// A dedicated server has none.
    succession: Option<Succession>,
    /// When the last replay began, if each match has its own.
    recording_since: Option<Seconds>,
    /// Whether the room has changed since the last census.
    has_news: bool,
    /// Whether it has since the last tick.
    is_seating_stale: bool,
    events: RoomEvents,
    outputs: Outputs,
}

impl Host {
    /// The game that it runs.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The room, as clients last heard it.
    pub fn room(&self) -> &Room {
        self.bulletin.room()
    }

    /// What anyone may know about the room. The lobby knows whether there is a password.
    pub fn info(&mut self, now: Seconds) -> Info {
        self.note_time(now);
        let status = self.current_match.status();
        Info {
            protocol: PLAIN_PROTOCOL,
            game: self.rules.name().into(),
            name: status.name.clone(),
            players: self.roster.seats_taken(),
            max_players: status.max_players,
            mode: self.ticker.info().mode.clone(),
            level: self.ticker.info().level.clone(),
            password: false,
            room: self.room_id,
            rank: self.rank(),
            code: None,
            options: status.options.clone(),
        }
    }

    /// Whether anyone has come or gone, or the match has moved on, since [`Host::census`].
    pub fn has_news(&self) -> bool {
        self.has_news
    }

    /// Who is here, and what the room is doing.
    pub fn census(&mut self, now: Seconds) -> Census {
        self.has_news = false;
        let person = |client: &client::Client| Person {
            id: client.id(),
            name: client.member.name.clone(),
            peer: client.record.peer.clone(),
            seats: client.seats(),
            is_connected: client.is_connected(),
            idle_s: client.idle_s(now),
            lane: self.replicator.lane_of(client.id(), now),
            transport: "",
            ping_ms: self.room().ping_ms(client.id()),
        };
        Census {
            phase: self.current_match.status().phase,
            players: self.roster.clients().map(client::Client::seats).sum(),
            people: self.roster.people().map(person).collect(),
            bans: self.roster.bans().cloned().collect(),
            info: self.info(now),
        }
    }

    /// How it stands against any other host of the room, if a player runs it.
    pub fn rank(&self) -> Option<Rank> {
        self.succession.as_ref().map(|succession| succession.rank(self.now, &self.roster))
    }

    /// The loaded game.
    pub fn game(&self) -> &dyn Loaded {
        &*self.ticker.setup().game
    }

    /// The world after the last tick.
    pub fn world(&self) -> &World {
        self.ticker.world()
    }

    /// The logical time at `now`, in ticks.
    pub fn logical_time(&self, now: Seconds) -> f64 {
        self.ticker.logical_time(now)
    }

    /// Says where browsers come in, for its successors to know.
    pub fn set_web_door(&mut self, web: Option<WebDoor>) {
        if let Some(succession) = &mut self.succession {
            succession.set_web_door(self.now, web);
        }
    }

    /// The next thing for the loop around it to do.
    pub fn poll_output(&mut self) -> Option<Output> {
        self.outputs.pop_front()
    }

    fn advance_at_most(&mut self, now: Seconds, most_ticks: Tick) -> u64 {
        self.note_time(now);
        self.expire_clients();
        self.calls.expire(self.now, &mut self.outputs);
        self.get_past_the_idle();
        self.count_votes();
        let mut ticks = 0;
        if self.current_match.count_down(self.now, &self.roster, self.idle_limit_s().is_some()) {
            ticks += self.run_up_to_start();
            self.start_match();
        }
        ticks += self.run_due_ticks(most_ticks);
        self.publish();
        self.send(ticks > 0);
        self.keep_recording();
        ticks
    }

    /// Everything that is given the time passes it through here.
    fn note_time(&mut self, now: Seconds) {
        let passed_s = now - self.now;
        if passed_s > STALL_S {
            self.roster.excuse_stall(passed_s, now);
            self.calls.excuse_stall(passed_s);
        }
        self.now = self.now.max(now);
    }

    /// Has every part read what the parts have reported.
    fn report(&mut self) {
        while let Some(event) = self.events.pop_front() {
            journal::log(&event, &self.roster);
            self.ticker.read(&event);
            self.hindsight.read(&event);
            self.replicator.read(&event, self.now, &mut self.outputs);
            self.plain_clients.read(&event, &mut self.outputs);
            self.levels.read(&event, &mut self.outputs);
            if let RoomEvent::Disconnected { member, .. } = event {
                self.outputs.push_back(Output::Close(member.id));
            }
        }
    }

    fn emit(&mut self, event: RoomEvent) {
        self.events.push_back(event);
        self.report();
    }

    /// Tells clients what has changed in the room.
    fn publish(&mut self) {
        let roster_changed = self.roster.take_changed();
        let match_changed = self.current_match.take_changed();
        if roster_changed || match_changed {
            self.has_news = true;
            self.is_seating_stale = true;
            let levels = self.levels.names(self.ticker.setup().mode);
            let mut status =
                self.current_match.describe(self.ticker.info(), levels, self.roster.leader());
            status.tours = self.is_touring();
            self.bulletin.update(status, &self.roster, &mut self.events);
            self.report();
            self.replicator.introduce(self.bulletin.room(), &self.ticker);
        }
        let Some(succession) = &mut self.succession else { return };
        if roster_changed || match_changed {
            succession.note_change(self.now);
        }
        if succession.note_company(self.now, &self.roster) {
            self.roster.renew_kept_seats(self.now);
        }
        let status = self.bulletin.room().status();
        succession.update(self.now, &self.roster, &self.settings, status, &mut self.events);
        self.report();
    }

    fn send(&mut self, ticked: bool) {
        self.relay.set_start(self.start_tick());
        let Self { now, ticker, roster, outputs, rules, relay, replicator, .. } = self;
        let listeners = roster.playing();
        relay.survey(ticker, listeners.flat_map(|it| it.players().map(|player| (it.id(), player))));
        let audience = Audience::new(rules, roster);
        if let Some(pings_ms) =
            replicator.send_updates(*now, ticked, ticker, audience, relay, outputs)
        {
            self.bulletin.set_pings(pings_ms);
        }
        self.answer_plain_clients();
        for id in self.replicator.flush(self.now, &mut self.outputs) {
            self.expel(id, event::Movement::FellBehind);
        }
    }

    fn answer_plain_clients(&mut self) {
        let audience = Audience::new(&self.rules, &self.roster);
        for id in self.plain_clients.answer(self.now, &self.ticker, audience, &mut self.outputs) {
            self.roster.hear(id, self.now);
        }
    }

    fn watch_level(&mut self) {
        let setup = self.ticker.setup();
        let level = setup.source.clone().unwrap_or_default();
        self.outputs.push_back(Output::Watch { level, sources: setup.files.clone() });
    }
}
