//! A client's side of a room, as a state machine. Like the host, it knows no socket or clock.

mod calls;
mod confirmed;
mod cues;
mod decoded;
mod desync;
mod early_inputs;
mod inbound;
mod inputs;
mod levels;
mod losses;
mod membership;
mod notice;
mod outbound;
mod play;
mod prediction;
mod presence;
mod recorder;
mod smoothing;
mod stepped;
mod successors;
#[cfg(test)]
mod tests;
mod timing;

use std::collections::VecDeque;

use calls::Calls;
pub use decoded::SharedDecoding;
use inputs::LocalInputs;
use ledgehop_sim::clock::whole;
use ledgehop_sim::content::Cache;
use ledgehop_sim::moment::{Between, Moment};
use ledgehop_sim::replay::Stretch;
use ledgehop_sim::world::World;
use ledgehop_sim::{ClientId, Input, InputDelay, PlayerId, Room, Rules, Seconds, Stage, limits};
use levels::LevelDownloads;
use membership::Membership;
use notice::Notices;
pub use notice::{Notice, Stats, Status};
use play::Play;
use presence::Presence;
use recorder::MatchRecorder;
use successors::Successors;
use timing::{DrawingTimes, InputStyle};

use crate::wire::stream::LEVEL;
use crate::{Lane, Profile, Refusal, SyncMode};

/// The server counts as cut off after this much silence.
const CUT_OFF_S: Seconds = 1.0;

/// A client in a room. It is the same online, offline and in the test kit: give it input, ask it
/// what to draw, and read its notices.
pub struct Session {
    games: Vec<Rules>,
    profile: Profile,
    pub(crate) decoded: SharedDecoding,
    now: Seconds,
    membership: Option<Membership>,
    pub(crate) closed: Option<Refusal>,
    room: Room,
    inputs: LocalInputs,
    autopilot: Option<u64>,
    input_delay: Option<InputDelay>,
    presence: Presence,
    levels: LevelDownloads,
    /// Set if matches are recorded.
    recorder: Option<MatchRecorder>,
    play: Option<Play>,
    /// The last setup and its times, shown until the next has something to show.
    previous_play: Option<(Play, DrawingTimes)>,
    calls: Calls,
    pub(crate) successors: Successors,
    notices: Notices,
    stats: Stats,
    first_desync: Option<String>,
    pub(crate) debug_key: Option<String>,
    /// The host's answer to the debugger's last request for a stretch, until it is taken.
    stretch: Option<Option<Stretch>>,
    outbox: VecDeque<(Lane, Vec<u8>)>,
}

impl Session {
    /// A session that has not joined, for a test to feed by hand. A game gets its own from its client.
    pub fn new(games: Vec<Rules>, profile: Profile, cache: Option<Box<dyn Cache>>) -> Self {
        Self {
            games,
            profile,
            decoded: SharedDecoding::default(),
            now: 0.0,
            membership: None,
            closed: None,
            room: Room::default(),
            inputs: LocalInputs::default(),
            autopilot: None,
            input_delay: None,
            presence: Presence::default(),

            levels: LevelDownloads::new(cache),
            recorder: None,
            play: None,
            previous_play: None,
            calls: Calls::default(),
            successors: Successors::default(),
            notices: Notices::default(),
            stats: Stats::default(),
            first_desync: None,
            debug_key: None,
            stretch: None,
            outbox: VecDeque::new(),
        }
    }

    /// How it is getting on.
    pub fn status(&self) -> Status {
        let Some(membership) = self.membership.as_ref().filter(|_| self.closed.is_none()) else {
            return self.closed.clone().map_or(Status::Connecting, Status::Closed);
        };
        let has_world = self.play.as_ref().is_some_and(|play| play.confirmed.newest.is_some());
        let is_opening = self.stats.updates == 0 && self.silence() < limits::SILENCE_S;
        match self.levels.progress() {
            _ if self.silence() > CUT_OFF_S + membership.interval_s() && !is_opening => {
                Status::CutOff
            }
            Some((done, total)) => Status::Loading {
                done: (done + membership.stream.partial_bytes(LEVEL) as u64).min(total),
                total,
            },
            None if membership.timing.ready && (has_world || self.profile.chat_only) => {
                Status::Playing
            }
            None => Status::Connecting,
        }
    }

    /// Whether it is in its room, and still shows the level before this one.
    pub(crate) fn is_between_levels(&self) -> bool {
        self.membership.is_some() && self.previous_play.is_some()
    }

    /// The room, as last heard.
    pub fn room(&self) -> &Room {
        &self.room
    }

    /// This client's id, once it has been welcomed.
    pub fn id(&self) -> Option<ClientId> {
        self.membership.as_ref().map(|membership| membership.welcome.client)
    }

    /// The players at this machine, in the order of [`Profile::players`]. With
    /// [`Profile::has_couch`] it has every place, taken or not.
    pub fn players(&self) -> &[PlayerId] {
        self.membership.as_ref().map_or(&[], |membership| &membership.welcome.players)
    }

    /// Whether this client is a [controller](Profile::controller_of), which shows no game.
    pub fn is_controller(&self) -> bool {
        self.profile.controller_of.is_some()
    }

    /// The game that the server runs, once it has been welcomed.
    pub fn rules(&self) -> Option<Rules> {
        self.membership.as_ref().map(|membership| membership.rules)
    }

    /// How the server keeps it up to date.
    pub fn sync(&self) -> SyncMode {
        self.membership.as_ref().map_or(SyncMode::State, |membership| membership.welcome.sync)
    }

    /// Its measurements.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// Where and why this client's simulation first differed from the server's, if it has since the
    /// server last welcomed it. It is the text of that [`Notice::Desync`].
    pub fn first_desync(&self) -> Option<&str> {
        self.first_desync.as_deref()
    }

    /// The server's logical time at the last update, in ticks, as this client follows it.
    pub fn logical_time(&self) -> f64 {
        self.membership.as_ref().map_or(0.0, |membership| membership.timing.server_tick)
    }

    /// Says what the player at `local` in [`Session::players`] holds. Call it as often as input
    /// changes: a tap between two ticks is not lost.
    pub fn set_input(&mut self, local: usize, input: Input) {
        self.inputs.set(local, input);
    }

    /// Hands the controls to the game's [`Pilot`](ledgehop_sim::Pilot)s, made from `seed`, or takes them back.
    pub fn set_autopilot(&mut self, seed: Option<u64>) {
        self.autopilot = seed;
    }

    /// Chooses an input delay, or with `None` leaves it to the game. A change takes a few seconds.
    pub fn set_input_delay(&mut self, input_delay: Option<InputDelay>) {
        self.input_delay = input_delay;
    }

    /// Tells the room that someone is using this program, in a menu or anywhere else, so that they do not
    /// count as idle. Call it as often as you like.
    pub fn note_activity(&mut self) {
        if let Some(membership) = &mut self.membership {
            self.presence.note_activity(self.now, membership);
        }
    }

    /// Decides whether a round that [waits](ledgehop_sim::Member::is_awaited) for this client may begin.
    /// Until this is first called, the session agrees as soon as it has the level. From then on, call it
    /// on every frame, once the level has been drawn.
    pub fn set_ready_to_play(&mut self, is_ready: bool) {
        self.presence.set_ready(is_ready);
    }

    /// The next thing that happened, oldest first.
    pub fn poll_notice(&mut self) -> Option<Notice> {
        let notice = self.notices.pop();
        if let Some(Notice::Command(request)) = &notice {
            self.calls.note_read(request.serial);
        }
        notice
    }

    /// What to draw now, once there is a world.
    pub fn stage(&mut self) -> Option<Stage<'_>> {
        let membership = self.membership.as_ref()?;
        let local = &membership.welcome.players;
        let times = membership.drawing_times(self.play.as_ref());
        let can_show = |play: &&mut Play| membership.timing.ready && play.newest_world().is_some();
        match self.play.as_mut().filter(can_show) {
            Some(play) => {
                self.previous_play = None;
                play.stage(times, local)
            }
            None => self.previous_play.as_mut().and_then(|(play, times)| play.stage(*times, local)),
        }
    }

    /// The last [highlight](ledgehop_sim::Signals::highlight), `ticks` into an endless loop of it.
    pub fn highlight(&self, ticks: f64) -> Option<Stage<'_>> {
        let play = self.play.as_ref()?;
        let first = play.highlight.first()?.world.tick as f64;
        let last = play.highlight.last()?.world.tick as f64;
        let at = Between::find(&play.highlight, first + ticks.rem_euclid((last - first).max(1.0)))?;
        Some(Stage::still(play.confirmed.game.as_ref()?, &play.config, at))
    }

    /// How long one loop of [`Session::highlight`] is, or 0 if there is none.
    pub fn highlight_ticks(&self) -> f64 {
        let moments = self.play.as_ref().map_or(&[][..], |play| &play.highlight);
        let ends = moments.first().zip(moments.last());
        ends.map_or(0.0, |(first, last)| (last.world.tick - first.world.tick) as f64)
    }

    /// From now on, records each match as this client sees it, for [`Session::take_recording`].
    pub fn record_matches(&mut self) {
        self.recorder.get_or_insert_default();
    }

    /// The [`Replay`](ledgehop_sim::Replay) file of the last match that ended, once. It has no inputs, so
    /// it can be watched but not verified.
    pub fn take_recording(&mut self) -> Option<Vec<u8>> {
        self.recorder.as_mut()?.finished.take()
    }

    /// Plays one frame: follows the clock, takes input, predicts, and queues packets. The client that
    /// owns a session calls this, so a game does not.
    pub fn update(&mut self, now: Seconds) {
        let passed = (now - self.now).max(0.0);
        self.now += passed;
        self.calls.settle(self.now, self.membership.as_mut(), &mut self.notices);
        let Some(membership) = self.membership.as_mut().filter(|_| self.closed.is_none()) else {
            return;
        };
        let delay = match (self.input_delay, membership.rules.input_delay) {
            (None, games_own) | (Some(InputDelay::Auto), games_own @ InputDelay::AutoUpTo(_)) => {
                games_own
            }
            (Some(chosen), _) => chosen,
        };
        let own_id = membership.welcome.client;
        let style = InputStyle {
            delay,
            has_company: self.room.players().any(|(member, _)| member.id != own_id),
            is_for_every_tick: self.autopilot.is_some(),
            is_controller: self.profile.controller_of.is_some(),
        };
        membership.timing.update(self.now, style);
        let has_round = self.play.as_ref().is_some_and(|play| {
            // The message that a round is waiting can arrive before the update that starts its match,
            // and a client that does not predict shows that update later still.
            let shown = play.shown_world(membership.drawing_times(Some(play)));
            [play.newest_world(), shown].iter().all(|world| world.is_some_and(|it| it.in_match))
                && play.config.level == self.room.status().level
        });
        let is_awaited = self.room.member(own_id).is_some_and(|member| member.is_awaited);
        self.presence.answer_round(is_awaited, has_round && membership.timing.ready, membership);
        let timing = &membership.timing;
        self.stats.round_trip = timing.round_trip;
        self.stats.clock_error = timing.error();
        self.stats.lead = timing.lead;
        self.stats.input_delay = timing.lead - timing.shown_lead;
        self.stats.delay = timing.delay;
        let input_changed = self.play_frame(passed);
        self.transmit(input_changed);
    }

    /// True if there is input for the server to hear of.
    fn play_frame(&mut self, passed: Seconds) -> bool {
        let Some(membership) = self.membership.as_ref().filter(|it| it.timing.ready) else {
            return false;
        };
        let times = membership.drawing_times(self.play.as_ref());
        let Some(play) = &mut self.play else { return false };
        let welcome = &membership.welcome;
        self.inputs.note_confirmed(play.newest_world(), &welcome.players);
        let mut context = play::FrameContext {
            local: &welcome.players,
            inputs: &mut self.inputs,
            notices: &mut self.notices,
            stats: &mut self.stats,
            autopilot: self.autopilot,
            lag_ticks: membership.lag_ticks(),
        };
        let tick = whole(times.predicted) + 1;
        // A computer player needs the present to act on, even in lockstep.
        let is_shown = welcome.sync != SyncMode::Lockstep && self.profile.controller_of.is_none();
        let predicts = is_shown || self.autopilot.is_some();
        let mut changed = false;
        if predicts
            && self.profile.simulate
            && !welcome.step_on_input
            && play.has_seated(context.local)
        {
            changed = play.predict(tick, whole(times.shown) + 1, &mut context);
        } else if tick > context.inputs.sampled && play.confirmed.newest.is_some() {
            play.stop_predicting();
            play.steer(&mut context);
            changed = context.inputs.sample(tick) || welcome.step_on_input;
            if welcome.step_on_input {
                context.inputs.restate(tick);
            }
        }
        play.follow(times.confirmed, passed, &mut context);
        changed
    }

    /// The newest world that the server has confirmed.
    pub fn confirmed_world(&self) -> Option<&World> {
        self.play.as_ref()?.newest_world()
    }

    /// The last few seconds' confirmed worlds, oldest first. The window's debugger calls this.
    pub fn confirmed_moments(&self) -> &[Moment] {
        self.play.as_ref().map_or(&[], |play| &play.confirmed.moments)
    }

    /// Whether the host lets this client pause, step and rewind the room. It does so offline, and for
    /// a window that `cargo ledgehop dev` has started.
    pub fn may_debug(&self) -> bool {
        self.last_welcome().is_some_and(|welcome| welcome.may_debug)
    }

    /// The host's answer to a request for a stretch, once. The window's debugger calls this.
    pub fn take_stretch(&mut self) -> Option<Option<Stretch>> {
        self.stretch.take()
    }

    /// How long the server has been silent.
    pub(crate) fn silence(&self) -> Seconds {
        self.membership.as_ref().map_or(0.0, |membership| self.now - membership.link.heard_at)
    }
}
