//! A match from its start, through its rounds, to its end.

use ledgehop_core::{Frame, PlayerId, Signals, TICKS_PER_SECOND, Tick};

use super::coop::{self, LIVES};
use super::traps::{self, TrapsVerdict};
use super::{brawl, building, ghosts, idleness, party, race, tag};
use crate::platformer::awards::awards;
use crate::platformer::options::FIRST_TO;
use crate::platformer::{Kind, Platformer, Player, Results, Round, Signal, Stage, State};

const COUNTDOWN_TICKS: Tick = 3 * TICKS_PER_SECOND;
const STANDINGS_TICKS: Tick = 4 * TICKS_PER_SECOND;
/// A brawl's rounds are short, and so are the waits between them.
const BRISK_TICKS: Tick = 2 * TICKS_PER_SECOND;
/// After the last round, there is just time to see how it ended.
const CLOSING_TICKS: Tick = 3 * TICKS_PER_SECOND / 2;
/// The next level is asked for this long before it is needed.
const NOTICE_TICKS: Tick = TICKS_PER_SECOND / 2;
/// Those who start in one spot cannot hit each other until they have had time to spread out.
const TRUCE_TICKS: Tick = TICKS_PER_SECOND;

impl Platformer {
    /// The most rounds in a match, or in one game of a party.
    pub fn rounds(&self, round: &Round) -> u8 {
        match (self.kind, self.is_party) {
            (Kind::Brawl, _) => brawl::most_rounds(round.target),
            (Kind::Traps, false) => traps::MOST_ROUNDS,
            (Kind::Race, false) | (Kind::Traps, true) => 3,
            (Kind::Tag, false) => 2,
            _ => 1,
        }
    }

    fn time_limit(&self) -> Option<Tick> {
        match self.kind {
            Kind::Race if self.is_party => Some(race::PARTY_LIMIT_TICKS),
            Kind::Race => Some(race::TIME_LIMIT_TICKS),
            Kind::Tag => Some(tag::ROUND_TICKS),
            Kind::Brawl => Some(brawl::ROUND_TICKS),
            Kind::Traps => Some(traps::ROUND_TICKS),
            Kind::Free | Kind::Coop => None,
        }
    }

    pub(in crate::platformer) fn join(
        &self,
        state: &mut State,
        id: PlayerId,
        slot: u8,
        tick: Tick,
    ) {
        if state.players.is_empty() && state.round.is_none() {
            // The same inputs then give the same game, whenever it begins.
            self.reset(state, tick);
        }
        let mut player = Player { id, slot, ..Player::default() };
        self.kind.admit(state, &mut player);
        player.place(self.return_point(state, &player));
        state.players.push(player);
    }

    pub(in crate::platformer) fn start_match(&self, state: &mut State, frame: &Frame) {
        state.results = None;
        for player in &mut state.players {
            player.tally = Default::default();
            player.counts = Default::default();
        }
        if self.is_party {
            party::start(state, frame);
        } else {
            self.start_game(state, frame.option(FIRST_TO) as u32, frame.tick);
        }
    }

    /// Starts a match, or one game of a party. A brawl is to `first_to`.
    pub(super) fn start_game(&self, state: &mut State, first_to: u32, tick: Tick) {
        state.pieces.clear();
        for player in &mut state.players {
            player.tally.score = 0;
            player.tally.lives = if self.kind == Kind::Coop { LIVES } else { 0 };
        }
        let target = match self.kind {
            Kind::Brawl => first_to,
            Kind::Traps if !self.is_party => traps::TARGET,
            _ => 0,
        };
        self.start_round(state, 1, target, tick);
    }

    fn start_round(&self, state: &mut State, number: u8, target: u32, tick: Tick) {
        let was_stuck = TrapsVerdict::of(state) == TrapsVerdict::Nobody;
        state.round = Some(Round { number, target, ..Round::default() });
        self.count_down(state, tick);
        if self.kind == Kind::Traps {
            building::start(state, was_stuck && number > 1, tick);
        }
    }

    fn count_down(&self, state: &mut State, tick: Tick) {
        self.reset(state, tick);
        let Some(round) = &mut state.round else { return };
        let is_brisk = self.kind.has_one_life() && round.number > 1;
        let go_at = tick.saturating_add(if is_brisk { BRISK_TICKS } else { COUNTDOWN_TICKS });
        round.stage = Stage::Countdown;
        round.go_at = go_at;
        round.deadline = Some(go_at);
        round.toolbox.clear();
        if matches!(self.kind, Kind::Brawl | Kind::Tag) {
            self.deal_spawns(state);
        }
        if self.kind.has_one_life() {
            for player in &mut state.players {
                player.tally.lives = 1;
            }
        }
    }

    /// The level has changed under a match. False if that is no reason to start a round.
    pub(in crate::platformer) fn arrive(&self, state: &mut State, tick: Tick) -> bool {
        let Some(Round { number, target, stage, is_last, .. }) = state.round else { return false };
        match stage {
            Stage::Leaving => party::arrive(self, state, tick),
            Stage::Over if !is_last => {
                self.start_round(state, number.saturating_add(1), target, tick)
            }
            Stage::Countdown => self.count_down(state, tick),
            _ => return false,
        }
        true
    }

    pub(in crate::platformer) fn end_match(&self, state: &mut State, tick: Tick) {
        let standings = self.overall_standings(state);
        let Some(round) = state.round.take() else { return };
        let escaped =
            self.kind == Kind::Coop && round.stage == Stage::Over && coop::anyone_escaped(state);
        let awards = awards(&Vec::from_iter(state.players.iter().map(|it| (it.id, it.counts))));
        let ticks = round.elapsed(tick);
        state.results = Some(Results { standings, escaped, total: round.total, ticks, awards });
        state.party = None;
        state.pieces.clear();
        for player in &mut state.players {
            player.tally = Default::default();
            player.is_idle = false;
        }
        self.reset(state, tick);
    }

    pub(in crate::platformer) fn step_round(
        &self,
        state: &mut State,
        frame: &Frame,
        signals: &mut Signals<Signal>,
    ) {
        let tick = frame.tick;
        idleness::step(self.kind, state, frame);
        match self.kind {
            Kind::Race => race::help_stragglers(self, state),
            Kind::Tag => tag::step(self, state, frame, signals),
            Kind::Coop => coop::revive_for_exit(state),
            Kind::Brawl => {
                brawl::step(self, state, tick, signals);
                ghosts::step(self, state, frame, signals);
            }
            Kind::Free | Kind::Traps => {}
        }
        let Some(Round { stage, deadline, is_last, .. }) = state.round else { return };
        let is_due = deadline.is_some_and(|deadline| tick >= deadline);
        match stage {
            Stage::Voting => party::vote(state, frame, is_due, signals),
            Stage::Building => {
                let is_built = building::step(self, state, frame, is_due, signals);
                if is_built {
                    self.count_down(state, tick);
                }
            }
            Stage::Countdown if is_due => self.go(state, tick),
            Stage::Running if is_due || self.is_decided(state) => self.stop(state, tick, signals),
            Stage::Over if is_due && is_last && party::goes_on(state) => {
                party::call_vote(state, tick)
            }
            Stage::Over if is_due && is_last => signals.end_match(),
            Stage::Over | Stage::Leaving if is_due => {
                self.arrive(state, tick);
            }
            Stage::Over if !is_last && deadline == tick.checked_add(NOTICE_TICKS) => {
                signals.next_level()
            }
            Stage::Leaving => party::leave(state, tick, signals),
            _ => {}
        }
    }

    fn go(&self, state: &mut State, tick: Tick) {
        let Some(round) = &mut state.round else { return };
        round.stage = Stage::Running;
        round.deadline = self.time_limit().map(|limit| tick.saturating_add(limit));
        if matches!(self.kind, Kind::Race | Kind::Traps) {
            for player in &mut state.players {
                player.combat.truce_until = tick.saturating_add(TRUCE_TICKS);
            }
        }
    }

    fn is_decided(&self, state: &State) -> bool {
        match self.kind {
            Kind::Race => race::is_decided(state),
            Kind::Coop => coop::is_decided(state),
            Kind::Brawl => brawl::is_decided(state),
            Kind::Traps => traps::is_decided(state),
            Kind::Free | Kind::Tag => false,
        }
    }

    fn stop(&self, state: &mut State, tick: Tick, signals: &mut Signals<Signal>) {
        match self.kind {
            Kind::Brawl => brawl::score(state),
            Kind::Traps => traps::score(state),
            Kind::Coop => signals.highlight(),
            Kind::Race if !self.is_party => race::note_times(state, tick),
            Kind::Free | Kind::Race | Kind::Tag => {}
        }
        let standings = self.standings(state);
        let Some(round) = &mut state.round else { return };
        let is_won = match &standings[..] {
            [first, second, ..] if first.score == second.score => false,
            [first, ..] => round.target > 0 && first.score >= round.target,
            [] => false,
        };
        let is_last = is_won || round.number >= self.rounds(round);
        round.ticks = round.elapsed(tick);
        round.stage = Stage::Over;
        round.is_last = is_last;
        signals.emit(Signal::RoundOver { number: round.number });
        if is_last {
            party::crown(self, state, signals);
        }
        let is_the_end = is_last && !party::goes_on(state);
        let wait = match self.kind {
            _ if is_the_end => CLOSING_TICKS,
            Kind::Brawl if !is_last => BRISK_TICKS + NOTICE_TICKS,
            _ => STANDINGS_TICKS,
        };
        if let Some(round) = &mut state.round {
            round.deadline = Some(tick.saturating_add(wait));
        }
        if !is_the_end {
            signals.end_round();
        }
    }
}
