//! Co-op: everyone to the exit, on limited lives, for one total.

use ledgehop_core::physics::TILE;
use ledgehop_core::{Frame, Mode, Signals, TICKS_PER_SECOND, Tick};

use crate::platformer::doors::is_powered;
use crate::platformer::game_mode::{
    Clock, GameMode, Hud, Icon, Lives, ModeSpec, PlayRules, RoundEvent, Tactic, TeamOutcome, points,
};
use crate::platformer::standings::give_points;
use crate::platformer::{Course, Plate, Player, Results, Round, Signal, Stage, State};

const LISTING: Mode = Mode::matches("coop", &["gates", "quarry", "shoulders"]).counting_in();
const AIM: &str = "Get everyone to the exit";
/// Each player's lives at the start of co-op.
pub const LIVES: u8 = 5;
const POINTS_PER_LIFE_LEFT: u32 = 3;
/// Nobody dashes this near a door that is about to shut.
const DOOR_RANGE: i32 = 40 * TILE;
/// A door that stays open for longer than this is not about to shut.
const OPEN_FOR_GOOD_TICKS: Tick = 60 * TICKS_PER_SECOND;

pub(super) const SPEC: ModeSpec = ModeSpec {
    rules: PlayRules {
        has_goal: true,
        has_contact: false,
        tests_touch: true,
        is_team: true,
        has_flat_dash: true,
        lives: Lives::PerMatch(LIVES),
        idle_after_s: 20,
        ..PlayRules::DEFAULT
    },
    tactic: Tactic::ReachGoal,
    hud: Hud {
        briefing: AIM,
        scores_title: "Everyone must reach the exit",
        clock: Clock::Elapsed,
        goal_is_exit: true,
        ..Hud::DEFAULT
    },
    ..ModeSpec::new(LISTING, AIM, |_| Ok(Box::new(Coop)))
};

struct Coop;

impl GameMode for Coop {
    fn spec(&self) -> &'static ModeSpec {
        &SPEC
    }

    /// Everyone must get out, so the first to do so also brings back those who have no lives.
    fn step(&self, _: &Course, state: &mut State, _: &Frame, _: &mut Signals<Signal>) {
        if anyone_escaped(state) {
            revive_all(state);
        }
    }

    fn end_match(&self, state: &mut State, results: &mut Results) {
        results.escaped = state.is_at(Stage::Over) && anyone_escaped(state);
        results.total = state.round.as_ref().map_or(0, |round| round.total);
    }

    fn caption(&self, _: &State, round: &Round) -> Option<String> {
        Some(format!("{} together", points(round.total)))
    }

    fn team_outcome(&self, results: &Results) -> Option<TeamOutcome> {
        let (headline, summary) = match results.escaped {
            true => ("You got out!", "Everyone got out!"),
            false => ("No way out", "No way out this time."),
        };
        Some(TeamOutcome { is_won: results.escaped, headline, summary })
    }

    fn handle(&self, event: RoundEvent, state: &mut State, _: Tick, signals: &mut Signals<Signal>) {
        match event {
            RoundEvent::Joined(at) => {
                // A latecomer starts at the team's checkpoint, since doors may be waiting for them.
                state.players[at].progress.checkpoint = state.players[0].progress.checkpoint;
                state.players[at].progress.passed = state.players[0].progress.passed;
            }
            RoundEvent::Collected { at, points } => score(state, at, points, signals),
            RoundEvent::Checkpoint { checkpoint, .. } => {
                for player in &mut state.players {
                    player.progress.pass(checkpoint);
                }
                revive_all(state);
            }
            RoundEvent::Finished { at, .. } => {
                let bonus = u32::from(state.players[at].tally.lives) * POINTS_PER_LIFE_LEFT;
                score(state, at, bonus, signals);
            }
            RoundEvent::Ended => signals.highlight(),
        }
    }

    fn is_decided(&self, state: &State) -> bool {
        let players = || state.players.iter().filter(|player| !player.is_idle);
        let is_deserted = players().next().is_none() && !state.players.is_empty();
        let is_over = players().all(|player| player.progress.finished.is_some())
            || players().all(|player| player.tally.lives == 0);
        is_over && !is_deserted
    }

    /// The puzzles rest on how high a jump is, and on how far one can run before a door shuts.
    fn forbids_dash(&self, course: &Course, state: &State, player: &Player, tick: Tick) -> bool {
        let is_pressed = |plate: &Plate| state.is_occupied(plate.rect);
        !player.body.grounded()
            || course.doors.iter().zip(&state.doors).any(|(door, shut)| {
                shut.opening > 0
                    && shut.held_until.saturating_sub(tick) < OPEN_FOR_GOOD_TICKS
                    && (door.rect.feet() - player.body.position).length() < DOOR_RANGE
                    && !is_powered(&SPEC.rules, course, state, door, is_pressed)
            })
    }

    fn badge(&self, _: &State, player: &Player) -> (Option<Icon>, String) {
        match player.tally.lives {
            _ if player.progress.finished.is_some() => (Some(Icon::Flag), "out".into()),
            0 => (Some(Icon::EmptyHeart), "0".into()),
            lives => (Some(Icon::Heart), lives.to_string()),
        }
    }
}

/// Gives points to the player at `at`, and to the team.
fn score(state: &mut State, at: usize, points: u32, signals: &mut Signals<Signal>) {
    if let Some(round) = &mut state.round {
        round.total = round.total.saturating_add(points);
    }
    give_points(&mut state.players[at], points, signals);
}

fn anyone_escaped(state: &State) -> bool {
    state.players.iter().any(|player| player.progress.finished.is_some())
}

fn revive_all(state: &mut State) {
    for player in &mut state.players {
        player.tally.lives = player.tally.lives.max(1);
    }
}
