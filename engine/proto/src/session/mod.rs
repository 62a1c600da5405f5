//! A client's side of a room, as a state machine. Like the host, it knows no socket or clock.

mod confirmed;
mod connection;
mod controls;
mod decoded;
mod download;
mod gaps;
mod inbound;
mod notice;
mod play;
mod prediction;
mod requests;
mod smoothing;
#[cfg(test)]
mod tests;
mod timing;

use std::collections::{BTreeMap, VecDeque};

use connection::Connection;
use controls::Controls;
pub use decoded::Decoded;
use download::Download;
use notice::Notices;
pub use notice::{Notice, Stats, Status};
use play::Play;

use crate::clock::{Seconds, whole};
use crate::content::Cache;
use crate::host::Legacy;
use crate::scene::Between;
use crate::wire::Lane;
use crate::wire::control::{Ask, Successor};
use crate::wire::stream::LEVEL;
use crate::{ClientId, Input, PlayerId, Profile, Refusal, Room, Rules, Stage, SyncMode};

/// The server counts as cut off after this much silence.
const CUT_OFF_S: Seconds = 1.0;

/// A client in a room. It is the same online, offline and in the test kit: give it input, ask it
/// what to draw, and read its notices.
pub struct Session {
    games: Vec<Rules>,
    profile: Profile,
    cache: Option<Box<dyn Cache>>,
    decoded: Decoded,
    now: Seconds,
    connection: Option<Connection>,
    closed: Option<Refusal>,
    room: Room,
    controls: Controls,
    autopilot: Option<u64>,
    download: Option<Download>,
    play: Option<Play>,
    /// The last scene and its times, shown until the next has something to show.
    afterimage: Option<(Play, [f64; 2])>,
    /// Our calls that have no outcome yet, with when they time out.
    calls: BTreeMap<u64, (Ask, Seconds)>,
    last_call: u64,
    /// The host's commands that have been read and not answered.
    unanswered: Vec<u64>,
    successors: Vec<Successor>,
    legacy: Option<Box<Legacy>>,
    notices: Notices,
    stats: Stats,
    outbox: VecDeque<(Lane, Vec<u8>)>,
}

impl Session {
    #[doc(hidden)]
    pub fn new(games: Vec<Rules>, profile: Profile, cache: Option<Box<dyn Cache>>) -> Self {
        Self {
            games,
            profile,
            cache,
            decoded: Decoded::default(),
            now: 0.0,
            connection: None,
            closed: None,
            room: Room::default(),
            controls: Controls::default(),
            autopilot: None,
            download: None,
            play: None,
            afterimage: None,
            calls: BTreeMap::new(),
            last_call: 0,
            unanswered: Vec::new(),
            successors: Vec::new(),
            legacy: None,
            notices: Notices::default(),
            stats: Stats::default(),
            outbox: VecDeque::new(),
        }
    }

    /// How it is getting on.
    pub fn status(&self) -> Status {
        let Some(connection) = self.connection.as_ref().filter(|_| self.closed.is_none()) else {
            return self.closed.clone().map_or(Status::Connecting, Status::Closed);
        };
        let has_world = self.play.as_ref().is_some_and(|play| play.confirmed.newest.is_some());
        match &self.download {
            _ if self.silence() > CUT_OFF_S + connection.interval_s() => Status::CutOff,
            Some(download) => {
                let (done, total) = download.progress();
                Status::Loading {
                    done: (done + connection.stream.partial_bytes(LEVEL) as u64).min(total),
                    total,
                }
            }
            None if connection.timing.ready && (has_world || self.profile.chat_only) => {
                Status::Playing
            }
            None => Status::Connecting,
        }
    }

    /// The room, as last heard.
    pub fn room(&self) -> &Room {
        &self.room
    }

    /// This client's id, once it has been welcomed.
    pub fn id(&self) -> Option<ClientId> {
        self.connection.as_ref().map(|connection| connection.welcome.client)
    }

    /// The players at this machine, in the order of [`Profile::players`].
    pub fn players(&self) -> &[PlayerId] {
        self.connection.as_ref().map_or(&[], |connection| &connection.welcome.players)
    }

    /// The game that the server runs, once it has been welcomed.
    pub fn rules(&self) -> Option<Rules> {
        self.connection.as_ref().map(|connection| connection.rules)
    }

    /// How the server keeps it up to date.
    pub fn sync(&self) -> SyncMode {
        self.connection.as_ref().map_or(SyncMode::State, |connection| connection.welcome.sync)
    }

    /// Its measurements.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// The server's logical time at the last update, in ticks, as this client follows it.
    pub fn logical_time(&self) -> f64 {
        self.connection.as_ref().map_or(0.0, |connection| connection.timing.ticks[0])
    }

    /// Says what the player at `local` in [`Session::players`] holds. Call it as often as input
    /// changes: a tap between two ticks is not lost.
    pub fn set_input(&mut self, local: usize, input: Input) {
        self.controls.set(local, input);
    }

    /// Hands the controls to the game's [`Pilot`](crate::Pilot)s, made from `seed`, or takes them back.
    pub fn set_autopilot(&mut self, seed: Option<u64>) {
        self.autopilot = seed;
    }

    /// The next thing that happened, oldest first.
    pub fn poll_notice(&mut self) -> Option<Notice> {
        let notice = self.notices.pop();
        if let Some(Notice::Command(request)) = &notice {
            self.unanswered.push(request.serial);
        }
        notice
    }

    /// What to draw now, once there is a world.
    pub fn stage(&mut self) -> Option<Stage<'_>> {
        let connection = self.connection.as_ref()?;
        let (local, times) =
            (&connection.welcome.players, connection.drawing_times(self.play.as_ref()));
        match self
            .play
            .as_mut()
            .filter(|play| connection.timing.ready && !play.confirmed.moments.is_empty())
        {
            Some(play) => {
                self.afterimage = None;
                play.stage(times, local)
            }
            None => self.afterimage.as_mut().and_then(|(play, times)| play.stage(*times, local)),
        }
    }

    /// The last [highlight](crate::Signals::highlight), `ticks` into an endless loop of it.
    pub fn highlight(&self, ticks: f64) -> Option<Stage<'_>> {
        let play = self.play.as_ref()?;
        let (first, last) =
            (play.highlight.first()?.world.tick as f64, play.highlight.last()?.world.tick as f64);
        let at = Between::find(&play.highlight, first + ticks.rem_euclid((last - first).max(1.0)))?;
        Some(Stage::still(play.game.as_ref()?, &play.config, at))
    }

    /// Plays one frame: follows the clock, takes input, predicts, and queues packets.
    #[doc(hidden)]
    pub fn update(&mut self, now: Seconds) {
        let passed = (now - self.now).max(0.0);
        self.now += passed;
        self.settle_calls();
        let Some(connection) = self.connection.as_mut().filter(|_| self.closed.is_none()) else {
            return;
        };
        connection.timing.update(self.now);
        let Connection { welcome, timing, .. } = &*connection;
        let [_, drawn_tick] = connection.drawing_times(self.play.as_ref());
        let mut turn = play::Turn {
            local: &welcome.players,
            controls: &mut self.controls,
            notices: &mut self.notices,
            stats: &mut self.stats,
            autopilot: self.autopilot,
        };
        let mut changed = false;
        if let Some(play) = self.play.as_mut().filter(|_| timing.ready) {
            let newest = play.confirmed.newest;
            let tick =
                if welcome.step_on_input { newest.unwrap_or(0) } else { whole(timing.ticks[1]) }
                    + 1;
            // A computer player needs the present to act on, even in lockstep.
            let runs_ahead = (welcome.sync != SyncMode::Lockstep || self.autopilot.is_some())
                && !welcome.step_on_input;
            if runs_ahead && play.has_seated(turn.local) {
                changed = play.predict(tick, &mut turn);
            } else if tick > turn.controls.sampled && newest.is_some() {
                play.stop_predicting();
                play.steer(&mut turn);
                changed = turn.controls.sample(tick) || welcome.step_on_input;
                if welcome.step_on_input {
                    turn.controls.restate(tick);
                }
            }
            play.follow(drawn_tick, passed, &mut turn);
        }
        let stats = &mut self.stats;
        (stats.round_trip, stats.clock_error) = (timing.round_trip, timing.error());
        (stats.lead, stats.delay) = (timing.lead, timing.delay);
        self.transmit(changed);
    }

    /// The newest confirmed world, for tests.
    pub fn confirmed(&self) -> Option<&crate::world::World> {
        Some(&self.play.as_ref()?.confirmed.moments.last()?.world)
    }
}
