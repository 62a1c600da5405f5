//! Traps: everyone adds a piece to the level, and then they race across it.

mod building;

use ledgehop_core::{Mode, Tick};

use crate::platformer::game_mode::{
    GameMode, HudSpec, Icon, InParty, Lives, MatchLength, ModeSpec, Phrase, PlayRules, RoundEvent,
    Spawns, Tactic, TickContext,
};
use crate::platformer::match_flow::count_down;
use crate::platformer::{Course, Player, Round, Stage, State};

const LISTING: Mode = Mode::matches("traps", &["brook", "chasm", "spire", "rickety"]).counting_in();
const ROUND_SECONDS: Tick = 30;
/// For reaching the goal. Being first, and each catch, is worth one more.
const FINISH_POINTS: u32 = 2;

pub(super) const SPEC: ModeSpec = ModeSpec {
    rules: PlayRules {
        has_goal: true,
        lives: Lives::OnePerRound,
        spawns: Spawns::Together,
        idle_after_s: 6,
        ..PlayRules::DEFAULT
    },
    length: MatchLength { target: 12, ..MatchLength::timed(10, ROUND_SECONDS) },
    in_party: Some(InParty {
        numbers: &[6, 7, 8, 18],
        length: MatchLength::timed(3, ROUND_SECONDS),
    }),
    tactic: Tactic::ReachGoal,
    hud: HudSpec {
        briefing: "Reach the flag. If everyone reaches it, nobody scores",
        how_to_win: "Add a piece to the level, and then run to the flag. You get points if you reach it and someone else does not.",
        scores_title: "Points for finishing and for trapping",
        knockout_verb: "caught",
        ..HudSpec::DEFAULT
    },
    ..ModeSpec::new(LISTING, "Build the level, then survive it", |_| Ok(Box::new(Traps)))
};

struct Traps;

impl GameMode for Traps {
    fn spec(&self) -> &'static ModeSpec {
        &SPEC
    }

    fn step(&self, cx: &mut TickContext) {
        if cx.state.is_at(Stage::Building) && building::step(cx) {
            count_down(&SPEC.rules, cx.course, cx.state, cx.tick);
        }
    }

    fn verdict(&self, state: &State, _: &Round) -> Option<Phrase> {
        Some(Phrase::plain(match finishers(state) {
            Finishers::Nobody => "Nobody made it, so no points",
            Finishers::Some => "Points!",
            Finishers::Everybody => "Everyone made it, so no points",
        }))
    }

    fn open_round(&self, course: &Course, state: &mut State, tick: Tick) -> bool {
        let is_first = state.round.as_ref().is_none_or(|round| round.number <= 1);
        let was_too_hard = !is_first && finishers(state) == Finishers::Nobody;
        // This puts everyone back at the start, where they wait while they build.
        count_down(&SPEC.rules, course, state, tick);
        building::start(state, was_too_hard, tick);
        true
    }

    fn handle(&self, event: RoundEvent, cx: &mut TickContext) {
        match event {
            RoundEvent::Finished { .. } => cx.signals.highlight(),
            RoundEvent::Ended if finishers(cx.state) == Finishers::Some => score(cx.state),
            _ => {}
        }
    }

    fn is_decided(&self, state: &State) -> bool {
        state.players.iter().all(|player| !player.in_play() || player.is_idle)
    }

    fn badge(&self, _: &State, player: &Player) -> (Option<Icon>, String) {
        let flag = player.progress.finished.map(|_| Icon::Flag);
        (player.hurt_at.map(|_| Icon::Skull).or(flag), player.tally.score.to_string())
    }

    fn round_summary(&self, player: &Player) -> Option<String> {
        match (player.progress.finished, player.progress.catches) {
            (Some(_), 0) => Some("made it".into()),
            (Some(_), catches) => Some(format!("made it, caught {catches}")),
            (None, 0) => None,
            (None, catches) => Some(format!("caught {catches}")),
        }
    }
}

/// Who reached the goal in a round. Points are only given if some did and some did not.
#[derive(PartialEq)]
enum Finishers {
    Nobody,
    Some,
    Everybody,
}

fn finishers(state: &State) -> Finishers {
    // Someone who was seated after the round has neither a life nor a fall.
    let runners = state.players.iter().filter(|it| it.tally.lives > 0 || it.hurt_at.is_some());
    match runners.clone().filter(|player| player.progress.finished.is_some()).count() {
        0 => Finishers::Nobody,
        count if count == runners.count() => Finishers::Everybody,
        _ => Finishers::Some,
    }
}

fn score(state: &mut State) {
    let best = state.players.iter().filter_map(|player| player.progress.finished).min();
    for player in &mut state.players {
        let finished = player.progress.finished;
        let for_the_run = finished.map_or(0, |_| FINISH_POINTS + u32::from(finished == best));
        let points = for_the_run + u32::from(player.progress.catches);
        player.tally.score = player.tally.score.saturating_add(points);
    }
}
