//! The lobby, the countdown, the match and its results, and the options that the leader sets.

use ledgehop_sim::content::SetupInfo;
use ledgehop_sim::{ClientId, Mode, Phase, Picks, RoomStatus, Seconds};

use super::roster::Roster;

const COUNTDOWN_S: Seconds = 3.0;
/// In its place, before a mode's own countdown: just time for every client to hear of the start.
const LEAD_IN_S: Seconds = 0.6;
const RESULTS_S: Seconds = 4.0;
/// The countdown when only most are ready, which leaves the rest time to come.
const MAJORITY_COUNTDOWN_S: Seconds = 15.0;

pub(super) struct Match {
    status: RoomStatus,
    /// Whether a match starts as soon as all are ready, since nobody is watching the clock.
    skips_countdown: bool,
    mode_counts_in: bool,
    countdown_ends: Seconds,
    /// No countdown starts before this, so that results can be read.
    results_until: Seconds,
    /// Since when it has started no more matches.
    draining_since: Option<Seconds>,
    changed: bool,
}

impl Match {
    pub(super) fn new(name: &str, max_players: usize, computers: usize, instant: bool) -> Self {
        let mut status = RoomStatus::default();
        status.name = name.into();
        status.speed = 1.0;
        status.max_players = max_players;
        status.computers = computers;
        Self {
            status,
            skips_countdown: instant,
            mode_counts_in: false,
            countdown_ends: 0.0,
            results_until: 0.0,
            draining_since: None,
            changed: true,
        }
    }

    pub(super) fn status(&self) -> &RoomStatus {
        &self.status
    }

    /// The whole status, with what the host's other parts know.
    pub(super) fn describe(
        &self,
        setup: &SetupInfo,
        levels: Vec<String>,
        leader: Option<ClientId>,
    ) -> RoomStatus {
        let mut status = self.status.clone();
        status.mode.clone_from(&setup.mode);
        status.level.clone_from(&setup.level);
        status.levels = levels;
        status.leader = leader;
        status
    }

    pub(super) fn has_changed(&self) -> bool {
        self.changed
    }

    /// Whether anything has changed since the last call.
    pub(super) fn take_changed(&mut self) -> bool {
        std::mem::take(&mut self.changed)
    }

    pub(super) fn is_on(&self) -> bool {
        self.status.phase == Phase::Playing
    }

    pub(super) fn start(&mut self) {
        self.set_phase(Phase::Playing);
    }

    pub(super) fn end(&mut self, now: Seconds) {
        self.results_until = now + RESULTS_S;
        self.set_phase(Phase::Results);
    }

    /// Goes to the lobby, or to free play.
    pub(super) fn rest(&mut self, mode: Mode) {
        self.results_until = 0.0;
        self.mode_counts_in = mode.counts_in;
        self.set_phase(if mode.has_matches { Phase::Lobby } else { Phase::Free });
        self.changed = true;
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

    /// Whether its last match is over, and there has been time to read the results and the notice.
    pub(super) fn has_drained(&self, now: Seconds) -> bool {
        let has_been_read = |since: Seconds| now >= self.results_until.max(since + RESULTS_S);
        !matches!(self.status.phase, Phase::Free | Phase::Playing)
            && self.draining_since.is_some_and(has_been_read)
    }

    /// Counts down while everyone is ready, or `by_majority` most. True when it is time to start.
    pub(super) fn count_down(&mut self, now: Seconds, roster: &Roster, by_majority: bool) -> bool {
        if matches!(self.status.phase, Phase::Free | Phase::Playing) {
            return false;
        }
        let ready = roster.playing().filter(|client| client.member.ready);
        let unready = roster.playing().count() - ready.clone().count();
        let is_enough = ready.clone().count() > unready && (unready == 0 || by_majority);
        if !is_enough || self.is_draining() || self.status.objection.is_some() {
            self.stop_countdown();
            return false;
        }
        let counting = matches!(self.status.phase, Phase::Countdown(_));
        if self.skips_countdown || (counting && now >= self.countdown_ends) {
            return true;
        }
        // People who ask for a rematch have read the results. Bots have to give onlookers time.
        if now < self.results_until && ready.clone().all(|client| client.record.always_ready) {
            self.stop_countdown();
            return false;
        }
        let are_bots = ready.clone().all(|client| client.is_program());
        let wait_s = match unready {
            // Bots are ready as they arrive, and more may be on their way.
            0 if self.mode_counts_in && !are_bots => LEAD_IN_S,
            0 => COUNTDOWN_S,
            _ => MAJORITY_COUNTDOWN_S,
        };
        let ends = now + wait_s;
        self.countdown_ends = if counting { self.countdown_ends.min(ends) } else { ends };
        self.set_phase(Phase::Countdown((self.countdown_ends - now - 1e-6).ceil() as u8));
        false
    }

    pub(super) fn countdown_ends(&self) -> Option<Seconds> {
        matches!(self.status.phase, Phase::Countdown(_)).then_some(self.countdown_ends)
    }

    fn set_phase(&mut self, phase: Phase) {
        self.changed |= self.status.phase != phase;
        self.status.phase = phase;
    }

    pub(super) fn set_pace(&mut self, paused: bool, speed: f64) {
        self.status.paused = paused;
        self.status.speed = speed;
        self.changed = true;
    }

    pub(super) fn set_computers(&mut self, count: usize) {
        self.status.computers = count.min(self.status.max_players);
        self.changed = true;
    }

    pub(super) fn set_options(&mut self, options: Picks) {
        self.status.options = options;
        self.changed = true;
    }

    pub(super) fn set_vote(&mut self, vote: Option<String>) {
        self.changed |= self.status.vote != vote;
        self.status.vote = vote;
    }

    pub(super) fn set_objection(&mut self, objection: Option<String>) {
        self.status.objection = objection;
        self.changed = true;
    }

    pub(super) fn set_level_error(&mut self, error: Option<String>) {
        self.status.level_error = error;
        self.changed = true;
    }
}
