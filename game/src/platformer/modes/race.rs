//! Race: points by finishing order, over several rounds.

use ledgehop_core::{PlayerId, Signals, TICKS_PER_SECOND, Tick};

use crate::platformer::{ItemKind, Platformer, Player, Signal, Stage, State};

pub(super) const TIME_LIMIT_TICKS: Tick = 300 * TICKS_PER_SECOND;
pub(super) const PARTY_LIMIT_TICKS: Tick = 150 * TICKS_PER_SECOND;
/// Whoever is this many tiles behind the leader is helped, until they are half as far.
const STRAGGLE_TILES: u32 = 24;
/// How long the others have once someone has finished.
const GRACE_TICKS: Tick = 30 * TICKS_PER_SECOND;
/// Points for first, second and third. Every other finisher gets one.
const POINTS: [u32; 3] = [5, 3, 2];

pub(super) fn finish(
    state: &mut State,
    at: usize,
    place: u32,
    tick: Tick,
    signals: &mut Signals<Signal>,
) {
    let score = &mut state.players[at].tally.score;
    *score = score.saturating_add(POINTS.get(place as usize - 1).copied().unwrap_or(1));
    if place == 1
        && let Some(round) = &mut state.round
    {
        round.deadline = Some(tick.saturating_add(GRACE_TICKS));
        signals.highlight();
    }
}

pub(super) fn is_decided(state: &State) -> bool {
    let has_finished = |player: &Player| player.progress.finished.is_some();
    let is_won = state.players.is_empty() || state.players.iter().any(has_finished);
    is_won && state.players.iter().all(|player| has_finished(player) || player.is_idle)
}

/// Whoever did not finish is given the whole round's time.
pub(super) fn note_times(state: &mut State, tick: Tick) {
    let whole = state.round.as_ref().map_or(0, |round| round.elapsed(tick));
    for player in &mut state.players {
        let ticks = player.progress.finished.unwrap_or(whole);
        player.tally.ticks = player.tally.ticks.saturating_add(ticks);
    }
}

pub(super) fn help_stragglers(game: &Platformer, state: &mut State) {
    if !state.is_at(Stage::Running) {
        return;
    }
    let to_go = Vec::from_iter(state.players.iter().map(|player| game.tiles_to_go(state, player)));
    let least = to_go.iter().copied().min().unwrap_or(0);
    for (player, to_go) in state.players.iter_mut().zip(to_go) {
        let allowed = if player.progress.is_helped { STRAGGLE_TILES / 2 } else { STRAGGLE_TILES };
        player.progress.is_helped = to_go - least > allowed;
    }
}

/// Whoever is the last to a flag finds something to throw there.
pub(super) fn arm_straggler(state: &mut State, at: usize, signals: &mut Signals<Signal>) {
    let flags = |player: &Player| player.progress.passed.count_ones();
    let passed = flags(&state.players[at]);
    let mut rivals = state.players.iter().filter(|player| !player.is_idle);
    let is_last = rivals.clone().count() > 1 && rivals.all(|player| flags(player) >= passed);
    let player = &mut state.players[at];
    if is_last && state.has_contact && player.combat.held.is_none() {
        player.combat.held = Some(ItemKind::any(&mut state.rng));
        signals.cue(player.id, Signal::Take);
    }
}

impl Platformer {
    fn tiles_to_go(&self, state: &State, player: &Player) -> u32 {
        let feet = match player.hurt_at {
            _ if player.progress.finished.is_some() => return 0,
            Some(_) => self.return_point(state, player),
            None => player.body.position,
        };
        self.distances.as_ref().map_or(0, |distances| distances.tiles_from(feet))
    }

    /// The racers from first to last, each with the share of the way that they have come.
    pub fn places(&self, state: &State) -> Vec<(PlayerId, f32)> {
        let whole =
            self.distances.as_ref().map_or(0, |it| it.tiles_from(self.course.spawn(0))).max(1);
        let mut players =
            Vec::from_iter(state.players.iter().map(|it| (it, self.tiles_to_go(state, it))));
        players
            .sort_by_key(|&(player, to_go)| (player.progress.finished.unwrap_or(u32::MAX), to_go));
        let share = |to_go: u32| 1.0 - to_go.min(whole) as f32 / whole as f32;
        players.into_iter().map(|(player, to_go)| (player.id, share(to_go))).collect()
    }
}
