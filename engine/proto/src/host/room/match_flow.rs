//! The lobby, the countdown, the match and its results, and what the leader sets for them.

use std::collections::VecDeque;

use ledgehop_sim::clock::SPEEDS;
use ledgehop_sim::setting::{check_pick, complete, sound_picks};
use ledgehop_sim::{Mode, Phase, RoomStatus, Rules, Seconds};

use super::roster::Roster;
use super::round_wait::RoundWait;
use super::tracked::Tracked;
use crate::host::event::{RoomEvent, RoomEvents};
use crate::{Command, Refusal, RefusalCode, RoomSettings};

const COUNTDOWN_S: Seconds = 3.0;
/// The countdown of a mode that has its own: just time for every client to hear of the start.
const LEAD_IN_S: Seconds = 0.6;
const RESULTS_S: Seconds = 4.0;
/// The countdown when only most players are ready, which leaves the rest time to come.
const MAJORITY_COUNTDOWN_S: Seconds = 15.0;
/// Commands may change the speed this often within this time.
const MOST_SPEED_CHANGES: usize = 16;
const SPEED_CHANGES_WITHIN_S: Seconds = 2.0;

pub(super) struct MatchFlow {
    rules: Rules,
    /// The status as clients see it, but for the levels and the leader.
    status: Tracked<RoomStatus>,
    /// The status that an emptied room goes back to: its settings, as the operator has left them.
    defaults: RoomStatus,
    /// Whether a match starts as soon as all are ready, since nobody is watching the clock.
    skips_countdown: bool,
    mode_counts_in: bool,
    countdown_ends: Seconds,
    /// A countdown of bots alone does not start before this, so that the results can be read.
    results_until: Seconds,
    /// Since when the room has started no more matches.
    draining_since: Option<Seconds>,
    speed_changed_at: VecDeque<Seconds>,
    wait: Option<RoundWait>,
}

impl MatchFlow {
    pub(super) fn new(rules: Rules, settings: &RoomSettings) -> Self {
        let mut status = RoomStatus::default();
        status.name.clone_from(&settings.name);
        status.speed = 1.0;
        status.max_players = settings.seats(&rules);
        status.computers = settings.computers;
        status.options =
            complete(rules.options(), &sound_picks(rules.options(), &settings.options), 0);
        Self {
            rules,
            defaults: status.clone(),
            status: Tracked::new(status),
            skips_countdown: settings.step_on_input,
            mode_counts_in: false,
            countdown_ends: 0.0,
            results_until: 0.0,
            draining_since: None,
            speed_changed_at: VecDeque::new(),
            wait: None,
        }
    }

    /// Takes over the last host's options and pace, and its match if one `is_on`.
    pub(super) fn inherit(&mut self, last: &RoomStatus, is_on: bool, events: &mut RoomEvents) {
        self.set_computers(last.computers);
        self.status.options = complete(self.rules.options(), &last.options, 0);
        if is_on {
            self.set_phase(Phase::Playing);
        }
        let speed = if SPEEDS.contains(&last.speed) { last.speed } else { 1.0 };
        self.set_pace(last.paused, speed, events);
    }

    /// Keeps what an operator's command has just set, for whenever the room empties.
    pub(super) fn keep_as_default(&mut self, command: &Command) {
        match *command {
            Command::Set(ref typed, _) => {
                let is_it = |(name, _): &(String, String)| name.eq_ignore_ascii_case(typed);
                self.defaults.options.extend(self.status.options.clone().into_iter().filter(is_it));
            }
            Command::Speed(speed) => self.defaults.speed = speed,
            Command::Computers(count) => self.defaults.computers = count,
            _ => {}
        }
    }

    pub(super) fn restore_defaults(&mut self, events: &mut RoomEvents) {
        self.set_vote(None);
        self.set_computers(self.defaults.computers);
        self.status.options.clone_from(&self.defaults.options);
        self.set_pace(false, self.defaults.speed, events);
    }

    pub(super) fn status(&self) -> &RoomStatus {
        &self.status
    }

    /// Whether the status has changed since the last call.
    pub(super) fn take_changed(&mut self) -> bool {
        self.status.take_changed()
    }

    pub(super) fn is_on(&self) -> bool {
        self.status.phase == Phase::Playing
    }

    pub(super) fn check_start(
        &self,
        roster: &Roster,
        objection: Option<&String>,
    ) -> Result<(), Refusal> {
        let why = match self.status.phase {
            Phase::Free => "free play needs no start",
            Phase::Playing => "a match is already on",
            _ if self.is_draining() => "the server is about to stop",
            _ if roster.playing().chain(roster.computers()).next().is_none() => {
                "nobody is here to play"
            }
            _ => return objection.map_or(Ok(()), |why| Err(Refusal::bad_request(why))),
        };
        Err(Refusal::bad_request(why))
    }

    pub(super) fn check_end(&self) -> Result<(), Refusal> {
        if self.is_on() { Ok(()) } else { Err(Refusal::bad_request("no match is on")) }
    }

    pub(super) fn start(&mut self, events: &mut RoomEvents) {
        events.push_back(RoomEvent::MatchStarted);
        self.set_phase(Phase::Playing);
        self.resume(events);
    }

    pub(super) fn end(&mut self, now: Seconds, events: &mut RoomEvents) {
        events.push_back(RoomEvent::MatchEnded);
        self.results_until = now + RESULTS_S;
        self.set_phase(Phase::Results);
        self.resume(events);
    }

    /// Goes to the lobby, or in a mode with no matches to free play.
    pub(super) fn go_to_lobby(&mut self, mode: Mode, events: &mut RoomEvents) {
        self.results_until = 0.0;
        self.mode_counts_in = mode.counts_in;
        self.set_phase(if mode.has_matches { Phase::Lobby } else { Phase::Free });
        self.resume(events);
    }

    /// Has the round wait for everyone who plays it or shows it. Nobody waits when time passes on input.
    pub(super) fn await_players(&mut self, now: Seconds, roster: &mut Roster) {
        if self.is_on() && !self.skips_countdown {
            roster.await_players();
            self.wait = Some(RoundWait::new(now));
        }
    }

    /// Stops the clock at once for a client that is awaited, and will not be ready soon.
    pub(super) fn hold_round(&mut self, now: Seconds) {
        self.wait.iter_mut().for_each(|wait| wait.stop_clock(now));
    }

    /// Stops the clock while the round waits, and starts it again when nobody is awaited or time is up.
    pub(super) fn follow_wait(
        &mut self,
        now: Seconds,
        roster: &mut Roster,
        events: &mut RoomEvents,
    ) {
        let is_on = self.is_on();
        let is_done = |wait: &mut RoundWait| !is_on || wait.is_over(now) || !roster.awaits_anyone();
        if self.wait.take_if(is_done).is_some() {
            roster.await_nobody();
        }
        let waits_s = self.wait.as_ref().and_then(|wait| wait.seconds_left(now));
        if waits_s != self.status.waits_s {
            self.status.waits_s = waits_s;
            self.set_pace(self.status.paused, self.status.speed, events);
        }
    }

    pub(super) fn stop_countdown(&mut self) {
        if matches!(self.status.phase, Phase::Countdown(_)) {
            self.set_phase(Phase::Lobby);
        }
    }

    pub(super) fn drain(&mut self, now: Seconds) {
        self.draining_since = Some(now);
    }

    pub(super) fn is_draining(&self) -> bool {
        self.draining_since.is_some()
    }

    /// Whether the last match is over, and there has been time to read the results and the notice.
    pub(super) fn has_drained(&self, now: Seconds) -> bool {
        let has_been_read = |since: Seconds| now >= self.results_until.max(since + RESULTS_S);
        !matches!(self.status.phase, Phase::Free | Phase::Playing)
            && self.draining_since.is_some_and(has_been_read)
    }

    /// Counts down while every player is ready, or `by_majority` most. Gives when the match is to start.
    pub(super) fn count_down(
        &mut self,
        now: Seconds,
        roster: &Roster,
        by_majority: bool,
    ) -> Option<Seconds> {
        if matches!(self.status.phase, Phase::Free | Phase::Playing) {
            return None;
        }
        let ready = roster.playing().filter(|client| client.member.ready);
        let unready = roster.playing().count() - ready.clone().count();
        let is_enough = ready.clone().count() > unready && (unready == 0 || by_majority);
        // People who ask for a rematch have read the results. Bots have to give onlookers time.
        let is_too_soon = !self.skips_countdown
            && now < self.results_until
            && ready.clone().all(|client| client.record.always_ready);
        if !is_enough || is_too_soon || self.is_draining() {
            self.stop_countdown();
            return None;
        }
        if self.skips_countdown {
            return Some(now);
        }
        let wait_s = match unready {
            // Bots are ready as they arrive, and more may be on their way.
            0 if self.mode_counts_in && !ready.clone().all(|client| client.is_program()) => {
                LEAD_IN_S
            }
            0 => COUNTDOWN_S,
            _ => MAJORITY_COUNTDOWN_S,
        };
        self.countdown_ends =
            self.countdown_ends().map_or(now + wait_s, |ends| ends.min(now + wait_s));
        self.set_phase(Phase::Countdown((self.countdown_ends - now - 1e-6).ceil().max(1.0) as u8));
        Some(self.countdown_ends)
    }

    pub(super) fn countdown_ends(&self) -> Option<Seconds> {
        matches!(self.status.phase, Phase::Countdown(_)).then_some(self.countdown_ends)
    }

    fn set_phase(&mut self, phase: Phase) {
        if self.status.phase != phase {
            self.status.phase = phase;
        }
    }

    /// Pauses, resumes or changes the speed for a command, unless that has been done too often.
    pub(super) fn change_pace(
        &mut self,
        now: Seconds,
        paused: bool,
        speed: f64,
        events: &mut RoomEvents,
    ) -> Result<(), Refusal> {
        if !SPEEDS.contains(&speed) {
            return Err(Refusal::bad_request("the speed must be from 0.25 to 4"));
        }
        let is_change =
            clock_speed(paused, speed) != clock_speed(self.status.paused, self.status.speed);
        if is_change && !self.skips_countdown {
            self.speed_changed_at.retain(|at| now - at < SPEED_CHANGES_WITHIN_S);
            if self.speed_changed_at.len() >= MOST_SPEED_CHANGES {
                return Err(
                    RefusalCode::RateLimited.because("too many changes of speed are waiting")
                );
            }
            self.speed_changed_at.push_back(now);
        }
        self.set_pace(paused, speed, events);
        Ok(())
    }

    fn set_pace(&mut self, paused: bool, speed: f64, events: &mut RoomEvents) {
        self.status.paused = paused;
        self.status.speed = speed;
        let is_stopped = paused || self.status.waits_s.is_some();
        events.push_back(RoomEvent::SpeedChanged(clock_speed(is_stopped, speed)));
    }

    fn resume(&mut self, events: &mut RoomEvents) {
        self.set_pace(false, self.status.speed, events);
    }

    /// An option and its value in their usual spelling, if the option could be set now.
    pub(super) fn check_option(
        &self,
        name: &str,
        value: &str,
    ) -> Result<(String, String), Refusal> {
        let pick = check_pick(self.rules.options(), "option", name, value);
        let pick = pick.map_err(Refusal::bad_request)?;
        if self.is_on() {
            return Err(Refusal::bad_request("options cannot change during a match"));
        }
        Ok(pick)
    }

    pub(super) fn set_option(&mut self, name: &str, value: &str) -> Result<(), Refusal> {
        let (name, value) = self.check_option(name, value)?;
        self.status.options.insert(name, value);
        Ok(())
    }

    pub(super) fn set_seats(&mut self, count: usize, taken: usize) -> Result<(), Refusal> {
        let [least, most] = [taken.max(1), self.rules.max_players];
        if self.is_on() {
            return Err(Refusal::bad_request("the seats cannot change during a match"));
        }
        if !(least..=most).contains(&count) {
            return Err(Refusal::bad_request(format!("there can be from {least} to {most} seats")));
        }
        self.status.max_players = count;
        self.set_computers(self.status.computers);
        Ok(())
    }

    pub(super) fn set_computers(&mut self, count: usize) {
        self.status.computers = count.min(self.status.max_players);
    }

    pub(super) fn set_vote(&mut self, words: Option<String>) {
        self.status.vote = words;
    }
}

fn clock_speed(paused: bool, speed: f64) -> f64 {
    if paused { 0.0 } else { speed }
}
