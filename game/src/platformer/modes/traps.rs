//! Traps: the run across what has been built, and its scores.

use ledgehop_core::physics::{Rect, TILE, Vec2};
use ledgehop_core::{PlayerId, TICKS_PER_SECOND, Tick};

use crate::platformer::{Platformer, Stage, State};

pub(super) const ROUND_TICKS: Tick = 30 * TICKS_PER_SECOND;
pub(super) const MOST_ROUNDS: u8 = 10;
pub(super) const TARGET: u32 = 12;
/// For reaching the goal. Being first, and each catch, is worth one more.
const FINISH_POINTS: u32 = 2;

/// Who reached the goal in a round of traps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TrapsVerdict {
    /// It was too hard, so nobody scores.
    Nobody,
    /// They score, and so do the traps that stopped the others.
    Some,
    /// It was too easy, so nobody scores.
    Everybody,
}

impl TrapsVerdict {
    /// How the round stands.
    pub fn of(state: &State) -> Self {
        // Someone who was seated after the round has neither a life nor a fall.
        let runners = state.players.iter().filter(|it| it.tally.lives > 0 || it.hurt_at.is_some());
        match runners.clone().filter(|player| player.progress.finished.is_some()).count() {
            0 => Self::Nobody,
            finishers if finishers == runners.count() => Self::Everybody,
            _ => Self::Some,
        }
    }
}

impl Platformer {
    /// The start and the goals, where nothing can be built and no trap hurts.
    pub fn safe_zones(&self) -> impl Iterator<Item = Rect> {
        let start = Rect::standing(self.course.spawn(0), Vec2::new(3 * TILE, 3 * TILE));
        self.course.goals.iter().take(8).map(|goal| goal.rect.grown(TILE / 2)).chain([start])
    }

    /// The owner of a trap that hurts `body` at `tick`.
    pub(in crate::platformer) fn trapper(
        &self,
        state: &State,
        body: Rect,
        tick: Tick,
    ) -> Option<PlayerId> {
        let time = state.course_time(tick);
        let mut pieces = state.pieces.iter().filter(|_| state.is_at(Stage::Running));
        let piece = pieces.find(|piece| piece.danger(time).is_some_and(|it| it.overlaps(body)))?;
        self.safe_zones().all(|zone| !zone.overlaps(body)).then_some(piece.owner)
    }
}

pub(super) fn note_catch(state: &mut State, owner: PlayerId) {
    if let Some(player) = state.players.iter_mut().find(|player| player.id == owner) {
        player.progress.catches = player.progress.catches.saturating_add(1);
        player.counts.catches = player.counts.catches.saturating_add(1);
    }
}

pub(super) fn is_decided(state: &State) -> bool {
    state.players.iter().all(|player| !player.in_play() || player.is_idle)
}

pub(super) fn score(state: &mut State) {
    if TrapsVerdict::of(state) != TrapsVerdict::Some {
        return;
    }
    let best = state.players.iter().filter_map(|player| player.progress.finished).min();
    for player in &mut state.players {
        let finished = player.progress.finished;
        let for_the_run = finished.map_or(0, |_| FINISH_POINTS + u32::from(finished == best));
        let points = for_the_run + u32::from(player.progress.catches);
        player.tally.score = player.tally.score.saturating_add(points);
    }
}
