//! Brawl: the last one standing wins the round.

use ledgehop_core::physics::{Rect, Surface, TILE, Vec2};
use ledgehop_core::{Signals, TICKS_PER_SECOND, Tick};

use crate::platformer::throwing;
use crate::platformer::{ItemKind, Kind, Platformer, Signal, Stage, State};

pub(super) const ROUND_TICKS: Tick = 29 * TICKS_PER_SECOND;
/// This far into a round of brawl, lava begins to rise.
pub const SUDDEN_DEATH_TICKS: u32 = 18 * TICKS_PER_SECOND as u32;
/// It fills the level in this long.
const FLOOD_TICKS: u32 = 10 * TICKS_PER_SECOND as u32;
const SUPPLY_TICKS: Tick = 5 * TICKS_PER_SECOND / 2;
const MOST_LOOSE: usize = 3;
const PLACES_TRIED: usize = 64;

/// Enough for four to be one short each, and for some draws.
pub(super) fn most_rounds(first_to: u32) -> u8 {
    first_to.saturating_mul(4).saturating_add(2).try_into().unwrap_or(u8::MAX)
}

impl Platformer {
    /// How far down the surface of a brawl's lava is at `tick`, once it has begun to rise.
    pub fn lava(&self, state: &State, tick: Tick) -> Option<i32> {
        let is_fought = state.is_at(Stage::Running) || state.is_at(Stage::Over);
        let round = state.round.as_ref().filter(|_| is_fought && self.kind == Kind::Brawl)?;
        let risen = round.elapsed(tick).checked_sub(SUDDEN_DEATH_TICKS)?.min(FLOOD_TICKS);
        let height = i64::from(self.course.terrain.bounds().max.y + TILE);
        Some((height * i64::from(FLOOD_TICKS - risen) / i64::from(FLOOD_TICKS)) as i32)
    }
}

pub(super) fn step(
    game: &Platformer,
    state: &mut State,
    tick: Tick,
    signals: &mut Signals<Signal>,
) {
    let is_running = state.is_at(Stage::Running);
    if is_running || (state.round.is_none() && state.has_contact) {
        supply(game, state, tick);
    }
    let Some(surface) = game.lava(state, tick).filter(|_| is_running) else { return };
    if game.lava(state, tick.saturating_sub(1)).is_none() {
        signals.emit(Signal::SuddenDeath);
    }
    for at in 0..state.players.len() {
        let player = &state.players[at];
        if player.in_play() && game.rect(player).centre().y > surface {
            game.hurt(state, at, None, tick, signals);
        }
    }
    state.items.retain(|item| item.rect().min.y < surface);
}

/// Puts something to throw on a floor, now and then.
fn supply(game: &Platformer, state: &mut State, tick: Tick) {
    let loose = state.items.iter().filter(|item| item.thrown.is_none()).count();
    if !state.course_time(tick).is_multiple_of(SUPPLY_TICKS) || loose >= MOST_LOOSE {
        return;
    }
    let terrain = &game.course.terrain;
    let size = terrain.bounds().size() / TILE;
    for _ in 0..PLACES_TRIED {
        let column = state.rng.range(0..size.x);
        let row = state.rng.range(1..size.y);
        let feet = Vec2::new(column * TILE + TILE / 2, row * TILE);
        let is_floor = matches!(terrain.cell(column, row), Some(Surface::Solid | Surface::OneWay));
        if is_floor && game.course.has_room(Rect::standing(feet, Vec2::new(TILE, TILE))) {
            let kind = ItemKind::any(&mut state.rng);
            throwing::put(state, kind, feet, tick);
            return;
        }
    }
}

pub(super) fn is_decided(state: &State) -> bool {
    let standing = state.players.iter().filter(|player| player.in_play()).count();
    standing == 0 || (standing == 1 && state.players.len() > 1)
}

pub(super) fn score(state: &mut State) {
    let mut standing = state.players.iter_mut().filter(|player| player.in_play());
    if let (Some(player), None, Some(round)) = (standing.next(), standing.next(), &mut state.round)
    {
        player.tally.score = player.tally.score.saturating_add(1);
        round.survivor = Some(player.id);
    }
}
