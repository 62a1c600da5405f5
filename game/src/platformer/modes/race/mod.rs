//! Race: points by finishing order, over several rounds.

mod distances;

pub use distances::Distances;
use ledgehop_core::{Mode, PlayerId, TICKS_PER_SECOND, Tick};

use crate::platformer::game_mode::{
    Clock, Condition, GameMode, HudSpec, InParty, MatchLength, ModeSpec, PlayRules, RoundEvent,
    Spawns, Tactic, TickContext,
};
use crate::platformer::spawning::respawn_point;
use crate::platformer::state::PerPlayer;
use crate::platformer::{Course, ItemKind, Player, Signal, Stage, State};

const LISTING: Mode = Mode::matches("race", &["downs", "ferry", "belfry"]).touring().counting_in();
/// Whoever is this many tiles behind the leader runs faster, until they are half as far behind.
const STRAGGLE_TILES: u32 = 24;
/// How long the others have once someone has finished.
const GRACE_TICKS: Tick = 30 * TICKS_PER_SECOND;
/// Points for first, second and third. Every other finisher gets one.
const POINTS: [u32; 3] = [5, 3, 2];

pub(super) const SPEC: ModeSpec = ModeSpec {
    rules: PlayRules { has_goal: true, spawns: Spawns::Together, ..PlayRules::DEFAULT },
    length: MatchLength { breaks_ties_by_time: true, ..MatchLength::timed(3, 300) },
    in_party: Some(InParty { numbers: &[12, 13, 14], length: MatchLength::timed(1, 150) }),
    tactic: Tactic::Sprint,
    hud: HudSpec {
        briefing: "Race to the chequered flag",
        how_to_win: "Reach the chequered flag before the others. The sooner you finish, the more points you get.",
        scores_title: "Points by finishing order, then time",
        clock: Clock::Stopwatch,
        ..HudSpec::DEFAULT
    },
    ..ModeSpec::new(LISTING, "Be the first to the flag", |setup| {
        Ok(Box::new(Race { distances: Distances::new(setup.course) }))
    })
};

struct Race {
    distances: Distances,
}

impl Race {
    fn tiles_to_go(&self, course: &Course, state: &State, player: &Player) -> u32 {
        self.distances.tiles_from(match player.hurt_at {
            _ if player.progress.finished.is_some() => return 0,
            Some(_) => respawn_point(&SPEC.rules, course, state, player),
            None => player.body.position,
        })
    }
}

impl GameMode for Race {
    fn spec(&self) -> &'static ModeSpec {
        &SPEC
    }

    /// Marks the players who are far enough behind to run faster.
    fn step(&self, cx: &mut TickContext) {
        if !cx.state.is_at(Stage::Running) {
            return;
        }
        let to_go = |player| self.tiles_to_go(cx.course, cx.state, player);
        let to_go = PerPlayer::from_iter(cx.state.players.iter().map(to_go));
        let least = to_go.iter().copied().min().unwrap_or(0);
        for (player, to_go) in cx.state.players.iter_mut().zip(to_go) {
            let allowed =
                if player.progress.is_helped { STRAGGLE_TILES / 2 } else { STRAGGLE_TILES };
            player.progress.is_helped = to_go - least > allowed;
        }
    }

    fn handle(&self, event: RoundEvent, cx: &mut TickContext) {
        match event {
            RoundEvent::Checkpoint { at, .. } => give_item_if_last(at, cx),
            RoundEvent::Finished { at, place } => {
                let score = &mut cx.state.players[at].tally.score;
                *score = score.saturating_add(POINTS.get(place as usize - 1).copied().unwrap_or(1));
                if let Some(round) = cx.state.round.as_mut().filter(|_| place == 1) {
                    round.deadline = Some(cx.tick.saturating_add(GRACE_TICKS));
                    cx.signals.highlight();
                }
            }
            _ => {}
        }
    }

    fn is_decided(&self, state: &State) -> bool {
        let has_finished = |player: &Player| player.progress.finished.is_some();
        let is_won = state.players.is_empty() || state.players.iter().any(has_finished);
        is_won && state.players.iter().all(|player| has_finished(player) || player.is_idle)
    }

    fn condition(&self, _: &State, player: &Player, _: Tick) -> Condition {
        Condition { haste: player.progress.is_helped.then_some(0), ..Condition::default() }
    }

    fn places(&self, course: &Course, state: &State) -> Vec<(PlayerId, f32)> {
        let whole = self.distances.tiles_from(course.spawn(0)).max(1);
        let to_go = |player| (player, self.tiles_to_go(course, state, player));
        let mut players = Vec::from_iter(state.players.iter().map(to_go));
        players
            .sort_by_key(|&(player, to_go)| (player.progress.finished.unwrap_or(u32::MAX), to_go));
        let share = |to_go: u32| 1.0 - to_go.min(whole) as f32 / whole as f32;
        players.into_iter().map(|(player, to_go)| (player.id, share(to_go))).collect()
    }
}

/// Whoever is the last to a checkpoint finds something to throw there.
fn give_item_if_last(at: usize, cx: &mut TickContext) {
    let flags = |player: &Player| player.progress.passed.count_ones();
    let passed = flags(&cx.state.players[at]);
    let mut rivals = cx.state.players.iter().filter(|player| !player.is_idle);
    let is_last = rivals.clone().count() > 1 && rivals.all(|player| flags(player) >= passed);
    let player = &mut cx.state.players[at];
    if is_last && cx.state.has_contact && player.combat.held.is_none() {
        player.combat.held = Some(ItemKind::any(&mut cx.state.rng));
        cx.signals.cue(player.id, Signal::Take);
    }
}
