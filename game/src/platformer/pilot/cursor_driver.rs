//! Working a cursor: voting in a party, and picking and placing a piece in traps.

use ledgehop_core::physics::{TILE, Vec2};
use ledgehop_core::{Input, Rng, Tick};

use super::situation::Situation;
use crate::platformer::buttons::{DASH, JUMP, arrows};
use crate::platformer::options::Skill;
use crate::platformer::{Cursor, Piece, PieceKind, Player, Round, State};

/// A computer player presses a key this often, which is slow enough to watch, and for a link to keep up.
const PRESS_TICKS: Tick = 6;
const THINKING_TICKS: Tick = 70;
/// A computer player waits this long at most for the level to be explored before placing a piece.
const EXPLORING_TICKS: Tick = 420;
const PLACES_TRIED: usize = 40;

#[derive(Default)]
pub(super) struct CursorDriver {
    /// The start of the stage that the other fields belong to.
    began: Tick,
    /// How much longer than the quickest player this one thinks.
    dither_ticks: Tick,
    choice: Option<u8>,
    spot: Option<Piece>,
}

impl CursorDriver {
    /// The cursor of `me`, if it has more to do and this is a tick for a press.
    fn ready(&mut self, round: &Round, me: &Player, tick: Tick, rng: &mut Rng) -> Option<Cursor> {
        let cursor = me.cursor?;
        if self.began != round.go_at {
            let dither_ticks = rng.range(0..24) as Tick;
            *self = Self { began: round.go_at, dither_ticks, ..Self::default() };
        }
        let age = tick.saturating_sub(round.go_at);
        let is_due =
            age >= THINKING_TICKS + self.dither_ticks && age % PRESS_TICKS < PRESS_TICKS / 2;
        (is_due && !cursor.is_done).then_some(cursor)
    }

    pub(super) fn vote(
        &mut self,
        state: &State,
        me: &Player,
        tick: Tick,
        rng: &mut Rng,
    ) -> Option<Input> {
        let party = state.party.as_ref()?;
        let cursor = self.ready(state.round.as_ref()?, me, tick, rng)?;
        let wanted = *self.choice.get_or_insert(rng.range(0..party.offers.len() as i32) as u8);
        Some(go_to(cursor, wanted))
    }

    /// `route` has the feet of the places that the best ways to the goal pass through.
    pub(super) fn build(
        &mut self,
        situation: Situation,
        route: impl FnOnce() -> Vec<Vec2>,
        rng: &mut Rng,
    ) -> Option<Input> {
        let Situation { game, map, state, me, tick, .. } = situation;
        let round = state.round.as_ref()?;
        let cursor = self.ready(round, me, tick, rng)?;
        let Some(piece) = cursor.piece else {
            let is_there =
                |place: &u8| round.toolbox.get(usize::from(*place)).is_some_and(Option::is_some);
            self.choice =
                self.choice.filter(is_there).or_else(|| pick_piece(situation, round, rng));
            return self.choice.map(|wanted| go_to(cursor, wanted));
        };
        if !map.graph.is_complete() && tick.saturating_sub(round.go_at) < EXPLORING_TICKS {
            return None;
        }
        self.spot = self
            .spot
            .filter(|spot| spot.fits(&game.course, situation.map.terrain(), &state.pieces));
        self.spot = self.spot.or_else(|| find_spot(situation, piece, &route(), rng));
        let spot = self.spot?;
        let way = [0, 1].map(|axis| i32::from(spot.cell[axis]) - i32::from(piece.cell[axis]));
        let turns = spot.is_turned != piece.is_turned;
        Some(arrows(way.into()).with(DASH, turns).with(JUMP, way == [0, 0] && !turns))
    }
}

fn go_to(cursor: Cursor, wanted: u8) -> Input {
    let way = Vec2::new(i32::from(wanted) - i32::from(cursor.choice), 0);
    arrows(way).with(JUMP, cursor.choice == wanted)
}

/// The better the player, the more they want a trap.
fn pick_piece(situation: Situation, round: &Round, rng: &mut Rng) -> Option<u8> {
    let bias = match situation.personality.skill {
        Skill::Easy => 0,
        Skill::Normal => 50,
        Skill::Hard => 100,
    };
    let offers =
        (0..=u8::MAX).zip(&round.toolbox).filter_map(|(place, kind)| Some((place, (*kind)?)));
    let liking = |(_, kind): &(u8, PieceKind)| rng.range(0..100) + bias * i32::from(kind.is_trap());
    offers.max_by_key(liking).map(|(place, _)| place)
}

fn find_spot(situation: Situation, piece: Piece, route: &[Vec2], rng: &mut Rng) -> Option<Piece> {
    let Situation { game, state, me, .. } = situation;
    let hated =
        Vec::from_iter(state.pieces.iter().filter(|it| it.owner != me.id && it.kind.is_trap()));
    let size = situation.map.terrain().bounds().size() / TILE;
    let mut tries = (0..PLACES_TRIED).map(|tried| {
        let anywhere = Vec2::new(rng.range(0..size.x), rng.range(0..size.y));
        let step = route
            .get(rng.range(0..route.len() as i32) as usize)
            .filter(|_| tried < PLACES_TRIED / 2);
        let floor = step.map_or(anywhere, |&feet| feet / TILE);
        let is_turned = piece.kind.turns() && rng.chance(0.5);
        let cell = match piece.kind {
            PieceKind::Dynamite => match hated.get(rng.range(0..hated.len() as i32) as usize) {
                Some(trap) => trap.home().min / TILE - Vec2::new(1, 1),
                None => anywhere,
            },
            PieceKind::Saw => floor + Vec2::new(0, -rng.range(1..4)),
            PieceKind::Cannon => {
                floor + Vec2::new(if is_turned { 4 } else { -4 }, -rng.range(1..3))
            }
            PieceKind::Spikes | PieceKind::Burner | PieceKind::Glue | PieceKind::Belt => {
                floor + Vec2::new(0, -1)
            }
            _ => floor + Vec2::new(rng.range(-5..4), rng.range(-2..1)),
        };
        Piece { cell: [cell.x as i16, cell.y as i16], is_turned, ..piece }
    });
    let bounds = situation.map.terrain().bounds();
    let is_inside = |spot: &Piece| {
        let home = spot.home();
        home.min.x >= 0
            && home.min.y >= 0
            && home.max.x <= bounds.max.x
            && home.max.y <= bounds.max.y
    };
    tries.find(|spot| {
        is_inside(spot) && spot.fits(&game.course, situation.map.terrain(), &state.pieces)
    })
}
