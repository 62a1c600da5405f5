//! Matches: the rounds that every mode shares, and where the modes differ.

mod coop;
mod race;
pub(super) mod tag;

pub use coop::LIVES;
use ledgehop_core::{Frame, PlayerId, Signals, TICKS_PER_SECOND, Tick};

use super::game::Platformer;
use super::kind::Kind;
use super::signal::Signal;
use super::state::{Player, Results, Round, Stage, Standing, State};

const COUNTDOWN_TICKS: Tick = 3 * TICKS_PER_SECOND;
const STANDINGS_TICKS: Tick = 4 * TICKS_PER_SECOND;
/// After the last round, there is just time to see how it ended.
const CLOSING_TICKS: Tick = 3 * TICKS_PER_SECOND / 2;
/// Points for reaching the goal in free play.
const LAP_POINTS: u32 = 10;

impl Kind {
    fn time_limit(self) -> Option<Tick> {
        match self {
            Self::Race => Some(race::TIME_LIMIT_TICKS),
            Self::Tag => Some(tag::ROUND_TICKS),
            Self::Free | Self::Coop => None,
        }
    }

    /// Sets up a player who joins.
    pub(super) fn admit(self, state: &State, player: &mut Player) {
        player.tally.lives = if self == Self::Coop && state.round.is_some() { LIVES } else { 0 };
        if self == Self::Coop && state.round.is_some() {
            coop::catch_up(state, player);
        }
        if self == Self::Tag && state.round.is_some() {
            // Coming late must not be the way to win.
            let times = state.players.iter().map(|other| other.tally.score);
            player.tally.score = times.max().unwrap_or(0);
        }
    }

    /// Whether `player` has no life left.
    pub(crate) fn is_out(self, state: &State, player: &Player) -> bool {
        self == Self::Coop && state.round.is_some() && player.tally.lives == 0
    }

    /// Scores a coin or a stomp, where they count.
    pub(super) fn reward(
        self,
        state: &mut State,
        at: usize,
        points: u32,
        signals: &mut Signals<Signal>,
    ) {
        match &mut state.round {
            Some(round) if self == Self::Coop => round.total = round.total.saturating_add(points),
            Some(_) => return,
            None => {}
        }
        let player = &mut state.players[at];
        player.tally.score = player.tally.score.saturating_add(points);
        signals.emit(Signal::Collected { player: player.id, score: player.tally.score });
    }
}

impl Platformer {
    /// The players, best first.
    pub fn standings(&self, state: &State) -> Vec<Standing> {
        let standing = |player: &Player| Standing {
            player: player.id,
            slot: player.slot,
            score: player.tally.score,
        };
        let mut standings = Vec::from_iter(state.players.iter().map(standing));
        let order = if self.kind == Kind::Tag && state.round.is_some() { 1 } else { -1 };
        standings.sort_by_key(|standing| order * i64::from(standing.score));
        standings
    }

    pub(super) fn join(&self, state: &mut State, id: PlayerId, slot: u8, tick: Tick) {
        if state.players.is_empty() && state.round.is_none() {
            // The same inputs then give the same game, whenever it begins.
            self.reset(state, tick);
        }
        let mut player = Player { id, slot, ..Player::default() };
        self.kind.admit(state, &mut player);
        player.place(self.course.return_point(&player));
        state.players.push(player);
    }

    pub(super) fn start_match(&self, state: &mut State, tick: Tick) {
        state.results = None;
        for player in &mut state.players {
            player.tally.score = 0;
            player.tally.lives = if self.kind == Kind::Coop { LIVES } else { 0 };
        }
        self.start_round(state, 1, tick);
    }

    fn start_round(&self, state: &mut State, number: u8, tick: Tick) {
        self.reset(state, tick);
        let go_at = tick.saturating_add(COUNTDOWN_TICKS);
        state.round = Some(Round { number, go_at, deadline: Some(go_at), ..Round::default() });
    }

    pub(super) fn end_match(&self, state: &mut State, tick: Tick) {
        let standings = self.standings(state);
        let Some(round) = state.round.take() else { return };
        let escaped =
            self.kind == Kind::Coop && round.stage == Stage::Over && coop::anyone_escaped(state);
        state.results =
            Some(Results { standings, escaped, total: round.total, ticks: round.elapsed(tick) });
        for player in &mut state.players {
            player.tally = Default::default();
        }
        self.reset(state, tick);
    }

    pub(super) fn step_round(
        &self,
        state: &mut State,
        frame: &Frame,
        signals: &mut Signals<Signal>,
    ) {
        match self.kind {
            Kind::Tag => tag::step(self, state, frame, signals),
            Kind::Coop => coop::revive_for_exit(state),
            Kind::Free | Kind::Race => {}
        }
        let decided = match self.kind {
            Kind::Race => race::is_decided(state),
            Kind::Coop => coop::is_decided(state),
            Kind::Free | Kind::Tag => false,
        };
        let Some(round) = &mut state.round else { return };
        let tick = frame.tick;
        let due = round.deadline.is_some_and(|deadline| tick >= deadline);
        let is_last = round.number >= self.kind.rounds();
        match round.stage {
            Stage::Countdown if due => {
                round.stage = Stage::Running;
                round.deadline = self.kind.time_limit().map(|limit| tick.saturating_add(limit));
            }
            Stage::Running if due || decided => {
                round.ticks = round.elapsed(tick);
                round.stage = Stage::Over;
                let wait = if is_last { CLOSING_TICKS } else { STANDINGS_TICKS };
                round.deadline = Some(tick.saturating_add(wait));
                signals.emit(Signal::RoundOver { number: round.number });
                if self.kind == Kind::Coop {
                    signals.highlight();
                }
                if !is_last {
                    signals.end_round();
                }
            }
            Stage::Over if due && is_last => signals.end_match(),
            Stage::Over if due => {
                let next = round.number + 1;
                self.start_round(state, next, tick);
            }
            _ => {}
        }
    }

    pub(super) fn pass_checkpoint(
        &self,
        state: &mut State,
        at: usize,
        checkpoint: u32,
        tick: Tick,
        signals: &mut Signals<Signal>,
    ) {
        let player = &mut state.players[at];
        let bit = 1u64.checked_shl(checkpoint).unwrap_or(0);
        // In a match, falling back past an earlier flag must not cost the later one.
        let behind = state.round.is_some() && player.progress.passed & bit != 0;
        if behind || player.progress.checkpoint == Some(checkpoint) {
            return;
        }
        player.progress.checkpoint = Some(checkpoint);
        player.progress.passed |= bit;
        signals.cue(player.id, Signal::Flag);
        if let Some(round) = &state.round {
            signals.emit(Signal::Split {
                player: player.id,
                checkpoint,
                ticks: round.elapsed(tick),
            });
            if self.kind == Kind::Coop {
                coop::share_checkpoint(state, checkpoint, bit);
            }
        }
    }

    pub(super) fn reach_goal(
        &self,
        state: &mut State,
        at: usize,
        tick: Tick,
        signals: &mut Signals<Signal>,
    ) {
        let Some(round) = &state.round else {
            self.kind.reward(state, at, LAP_POINTS, signals);
            let player = &mut state.players[at];
            player.progress = Default::default();
            player.place(self.course.spawn(player.slot));
            signals.cue(player.id, Signal::Flag);
            return;
        };
        if round.stage != Stage::Running || self.kind == Kind::Tag {
            return;
        }
        let ticks = round.elapsed(tick);
        let times = state.players.iter().filter_map(|other| other.progress.finished);
        // Those who cross on the same tick share a place.
        let place = times.filter(|&time| time < ticks).count() as u32 + 1;
        state.players[at].progress.finished = Some(ticks);
        signals.emit(Signal::Finished { player: state.players[at].id, place, ticks });
        match self.kind {
            Kind::Race => race::finish(state, at, place, tick, signals),
            _ => self.kind.reward(state, at, coop::exit_bonus(&state.players[at]), signals),
        }
    }
}
