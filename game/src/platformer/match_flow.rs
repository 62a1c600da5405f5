//! A match from its start, through its rounds, to its end. `mode` is always the room's mode.

use ledgehop_core::{Frame, PlayerId, TICKS_PER_SECOND, Tick};

use super::awards::awards;
use super::course::Course;
use super::game_mode::{GameMode, Lives, PlayRules, RoundEvent, Spawns, TickContext};
use super::round::{Round, Stage};
use super::signal::Signal;
use super::standings::standings;
use super::state::{Player, Results, State};
use super::{idleness, spawning, teams};

const COUNTDOWN_TICKS: Tick = 3 * TICKS_PER_SECOND;
const STANDINGS_TICKS: Tick = 4 * TICKS_PER_SECOND;
/// Where rounds are short, the countdown or the pause between them lasts this long instead.
const QUICK_TICKS: Tick = 2 * TICKS_PER_SECOND;
/// After the last round, there is just time to see how it ended.
const CLOSING_TICKS: Tick = 3 * TICKS_PER_SECOND / 2;
/// The next level is asked for this long before it is needed.
const NOTICE_TICKS: Tick = TICKS_PER_SECOND / 2;
/// Players who start in one spot cannot hit each other for this long.
const TRUCE_TICKS: Tick = TICKS_PER_SECOND;

pub(super) fn join(mode: &dyn GameMode, id: PlayerId, slot: u8, cx: &mut TickContext) {
    if cx.state.players.is_empty() && cx.state.round.is_none() {
        // The same inputs then give the same game, whenever it begins.
        spawning::reset(cx.rules, cx.course, cx.state, cx.tick);
    }
    let at = cx.state.players.len();
    cx.state.players.push(Player { id, slot, ..Player::default() });
    if cx.state.round.is_some() {
        cx.state.players[at].tally.lives = cx.rules.lives.at_start();
        mode.played().handle(RoundEvent::Joined(at), cx);
    }
    spawning::respawn(cx.rules, cx.course, cx.state, at);
}

pub(super) fn start_match(mode: &dyn GameMode, course: &Course, state: &mut State, frame: &Frame) {
    state.results = None;
    for player in &mut state.players {
        player.tally = Default::default();
        player.counts = Default::default();
    }
    if !mode.open_match(state, frame) {
        let length = mode.length();
        let target = length.target_option.map_or(length.target, |it| frame.option(it) as u32);
        start_game(mode, course, state, target, frame.tick);
    }
}

/// Starts the first round of a match, or of one game of a party.
pub(super) fn start_game(
    mode: &dyn GameMode,
    course: &Course,
    state: &mut State,
    target: u32,
    tick: Tick,
) {
    state.pieces.clear();
    for player in &mut state.players {
        player.tally.score = 0;
        player.tally.lives = mode.rules().lives.at_start();
    }
    start_round(mode, course, state, Round { number: 1, target, ..Round::default() }, tick);
}

fn start_round(mode: &dyn GameMode, course: &Course, state: &mut State, round: Round, tick: Tick) {
    state.round = Some(round);
    if !mode.played().open_round(course, state, tick) {
        count_down(mode.rules(), course, state, tick);
    }
}

/// Puts everything back at the start, and begins the round's countdown.
pub(super) fn count_down(rules: &PlayRules, course: &Course, state: &mut State, tick: Tick) {
    // What dynamite has cleared while the players built stays clear for their round.
    let cleared = if state.is_at(Stage::Building) { state.terrain.take() } else { None };
    spawning::reset(rules, course, state, tick);
    state.terrain = cleared.or(state.terrain.take());
    let Some(round) = &mut state.round else { return };
    let has_one_life = rules.lives == Lives::OnePerRound;
    let is_quick = has_one_life && round.number > 1;
    round.stage = Stage::Countdown;
    round.go_at = tick.saturating_add(if is_quick { QUICK_TICKS } else { COUNTDOWN_TICKS });
    round.deadline = Some(round.go_at);
    round.toolbox.clear();
    if rules.spawns == Spawns::Shuffled {
        spawning::shuffle(course, state);
    }
    if has_one_life {
        for player in &mut state.players {
            player.tally.lives = 1;
        }
    }
}

/// Starts the next round, or restarts the countdown, as a change of level calls for. Returns false if
/// the match is not between rounds.
pub(super) fn advance(mode: &dyn GameMode, course: &Course, state: &mut State, tick: Tick) -> bool {
    let Some(Round { number, target, stage, is_last, .. }) = state.round else { return false };
    match stage {
        Stage::Over if !is_last => {
            let next = Round { number: number.saturating_add(1), target, ..Round::default() };
            start_round(mode, course, state, next, tick);
        }
        Stage::Countdown => count_down(mode.rules(), course, state, tick),
        _ => return false,
    }
    true
}

pub(super) fn end_match(mode: &dyn GameMode, course: &Course, state: &mut State, tick: Tick) {
    let Some(round) = &state.round else { return };
    let mut results = Results {
        standings: standings(mode, state),
        ticks: round.elapsed(tick),
        awards: awards(&Vec::from_iter(state.players.iter().map(|it| (it.id, it.counts)))),
        ..Results::default()
    };
    mode.end_match(state, &mut results);
    state.results = Some(results);
    state.round = None;
    state.pieces.clear();
    for player in &mut state.players {
        player.tally = Default::default();
        player.is_idle = false;
    }
    spawning::reset(mode.rules(), course, state, tick);
}

pub(super) fn step(mode: &dyn GameMode, cx: &mut TickContext) {
    idleness::step(cx.rules, cx.state, cx.frame);
    mode.step(cx);
    teams::share_scores(cx.state);
    let Some(round) = &cx.state.round else { return };
    let is_due = round.is_due(cx.tick);
    match round.stage {
        // A mode ends its own building stage, unless a change of level has replaced that mode.
        Stage::Building if is_due => count_down(cx.rules, cx.course, cx.state, cx.tick),
        Stage::Countdown if is_due => start_clock(mode, cx.state, cx.tick),
        Stage::Running if is_due || mode.played().is_decided(cx.state) => end_round(mode, cx),
        Stage::Over if is_due && round.is_last => cx.signals.end_match(),
        Stage::Over if is_due => {
            advance(mode, cx.course, cx.state, cx.tick);
        }
        Stage::Over if !round.is_last && round.deadline == cx.tick.checked_add(NOTICE_TICKS) => {
            cx.signals.next_level()
        }
        _ => {}
    }
}

fn start_clock(mode: &dyn GameMode, state: &mut State, tick: Tick) {
    let Some(round) = &mut state.round else { return };
    round.stage = Stage::Running;
    round.deadline = mode.length().round_ticks.map(|limit| tick.saturating_add(limit));
    if mode.rules().spawns == Spawns::Together {
        for player in &mut state.players {
            player.combat.truce_until = tick.saturating_add(TRUCE_TICKS);
        }
    }
}

fn end_round(mode: &dyn GameMode, cx: &mut TickContext) {
    mode.played().handle(RoundEvent::Ended, cx);
    teams::share_scores(cx.state);
    let standings = standings(mode.played(), cx.state);
    let Some(round) = &mut cx.state.round else { return };
    let is_won = standings.first().is_some_and(|first| {
        let is_tied =
            standings.iter().any(|other| !other.sides_with(first) && other.score == first.score);
        !is_tied && round.target > 0 && first.score >= round.target
    });
    let is_last = is_won || round.number >= mode.length().most_rounds(round.target);
    round.ticks = round.elapsed(cx.tick);
    round.stage = Stage::Over;
    round.is_last = is_last;
    if mode.length().breaks_ties_by_time {
        for player in &mut cx.state.players {
            // Whoever did not finish is given the whole round's time.
            let ticks = player.progress.finished.unwrap_or(round.ticks);
            player.tally.ticks = player.tally.ticks.saturating_add(ticks);
        }
    }
    cx.signals.emit(Signal::RoundOver { number: round.number });
    let ends_match = is_last && !mode.end_game(cx);
    let wait = if ends_match {
        CLOSING_TICKS
    } else if cx.rules.has_quick_rounds && !is_last {
        QUICK_TICKS + NOTICE_TICKS
    } else {
        STANDINGS_TICKS
    };
    if let Some(round) = &mut cx.state.round {
        round.deadline = Some(cx.tick.saturating_add(wait));
    }
    if !ends_match {
        cx.signals.end_round();
    }
}
