//! What coins, flags, goals and falls count for in each mode.

use ledgehop_core::{PlayerId, Signals, Tick};

use super::coop::{self, LIVES};
use super::{race, traps};
use crate::platformer::{Kind, Platformer, Player, Signal, Stage, Standing, State};

/// Points for reaching the goal in free play.
const LAP_POINTS: u32 = 10;

impl Kind {
    /// Sets up a player who joins.
    pub(in crate::platformer) fn admit(self, state: &State, player: &mut Player) {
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
    pub(in crate::platformer) fn is_out(self, state: &State, player: &Player) -> bool {
        let has_lives = self == Self::Coop || self.has_one_life();
        has_lives && state.round.is_some() && player.tally.lives == 0
    }

    /// Scores a coin or a stomp, where they count.
    pub(in crate::platformer) fn reward(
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

fn ranked(state: &State, score: impl Fn(&Player) -> u32, is_least_best: bool) -> Vec<Standing> {
    let standing = |player: &Player| Standing {
        player: player.id,
        slot: player.slot,
        score: score(player),
        ticks: player.tally.ticks,
    };
    let mut standings = Vec::from_iter(state.players.iter().map(standing));
    let order = if is_least_best { 1 } else { -1 };
    standings.sort_by_key(|standing| (order * i64::from(standing.score), standing.ticks));
    standings
}

impl Platformer {
    /// The players, best first. In a party, that is in the game being played.
    pub fn standings(&self, state: &State) -> Vec<Standing> {
        ranked(state, |player| player.tally.score, self.kind == Kind::Tag && state.round.is_some())
    }

    /// The same for the whole match, which in a party is by crowns.
    pub fn overall_standings(&self, state: &State) -> Vec<Standing> {
        match state.party {
            Some(_) => ranked(state, |player| player.tally.crowns.into(), false),
            None => self.standings(state),
        }
    }

    /// Someone has been hurt while the round's clock runs.
    pub(in crate::platformer) fn note_fall(
        &self,
        state: &mut State,
        at: usize,
        trapper: Option<PlayerId>,
        tick: Tick,
        signals: &mut Signals<Signal>,
    ) {
        if !self.kind.has_one_life() {
            return;
        }
        let player = state.players[at].id;
        let trapper = trapper.filter(|&owner| owner != player);
        let by = trapper.or(state.players[at].combat.blamed_for_fall(tick));
        signals.emit(Signal::KnockedOut { player, by });
        signals.highlight();
        if let Some(owner) = trapper {
            traps::note_catch(state, owner);
        }
    }

    pub(in crate::platformer) fn pass_checkpoint(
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
            } else if self.kind == Kind::Race {
                race::arm_straggler(state, at, signals);
            }
        }
    }

    pub(in crate::platformer) fn reach_goal(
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
        if round.stage != Stage::Running || matches!(self.kind, Kind::Tag | Kind::Brawl) {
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
            Kind::Traps => signals.highlight(),
            _ => self.kind.reward(state, at, coop::exit_bonus(&state.players[at]), signals),
        }
    }
}
