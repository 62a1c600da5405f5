//! Co-op: everyone to the exit, on limited lives, for one total.

use ledgehop_core::physics::TILE;
use ledgehop_core::{Mode, TICKS_PER_SECOND, Tick};

use crate::platformer::doors::is_powered;
use crate::platformer::game_mode::{
    Clock, GameMode, HudSpec, Icon, Lives, ModeSpec, PlayRules, RoundEvent, Tactic, TeamOutcome,
    TickContext, points,
};
use crate::platformer::standings::give_points;
use crate::platformer::{Course, Plate, Player, Results, Round, Stage, State};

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
    hud: HudSpec {
        briefing: AIM,
        how_to_win: "Get everyone to the exit. Stand on the plates to open doors for each other. You win or lose together.",
        score_label: "Lives",
        scores_title: "Everyone must reach the exit",
        clock: Clock::Elapsed,
        goal_is_exit: true,
        ..HudSpec::DEFAULT
    },
    ..ModeSpec::new(LISTING, AIM, |_| Ok(Box::new(Coop)))
};

struct Coop;

impl GameMode for Coop {
    fn spec(&self) -> &'static ModeSpec {
        &SPEC
    }

    /// Everyone must get out, so the first to do so also brings back those who have no lives.
    fn step(&self, cx: &mut TickContext) {
        if anyone_escaped(cx.state) {
            revive_all(cx.state);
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

    fn handle(&self, event: RoundEvent, cx: &mut TickContext) {
        match event {
            RoundEvent::Joined(at) => {
                // A latecomer starts at the team's checkpoint, since doors may be waiting for them.
                cx.state.players[at].progress.checkpoint = cx.state.players[0].progress.checkpoint;
                cx.state.players[at].progress.passed = cx.state.players[0].progress.passed;
            }
            RoundEvent::Collected { at, points } => score(at, points, cx),
            RoundEvent::Checkpoint { checkpoint, .. } => {
                for player in &mut cx.state.players {
                    player.progress.pass(checkpoint);
                }
                revive_all(cx.state);
            }
            RoundEvent::Finished { at, .. } => {
                let bonus = u32::from(cx.state.players[at].tally.lives) * POINTS_PER_LIFE_LEFT;
                score(at, bonus, cx);
            }
            RoundEvent::Ended => cx.signals.highlight(),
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
            _ if player.progress.finished.is_some() => (Some(Icon::Flag), "safe".into()),
            0 => (Some(Icon::EmptyHeart), "0".into()),
            lives => (Some(Icon::Heart), lives.to_string()),
        }
    }
}

/// Gives points to the player at `at`, and to the team.
fn score(at: usize, points: u32, cx: &mut TickContext) {
    if let Some(round) = &mut cx.state.round {
        round.total = round.total.saturating_add(points);
    }
    give_points(&mut cx.state.players[at], points, cx.signals);
}

fn anyone_escaped(state: &State) -> bool {
    state.players.iter().any(|player| player.progress.finished.is_some())
}

fn revive_all(state: &mut State) {
    for player in &mut state.players {
        player.tally.lives = player.tally.lives.max(1);
    }
}
