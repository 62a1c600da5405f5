//! Traps: everyone picks a piece from one box, and places it.

use ledgehop_core::physics::{TILE, Vec2};
use ledgehop_core::{Rng, TICKS_PER_SECOND, Tick};

use crate::platformer::cursor::Presses;
use crate::platformer::game_mode::TickContext;
use crate::platformer::pieces::MOST_PIECES;
use crate::platformer::{Cursor, Piece, PieceKind, Player, Signal, Stage, State, destruction};

const BUILDING_TICKS: Tick = 25 * TICKS_PER_SECOND;
/// Nothing can be picked until everyone has had a look.
const LOOKING_TICKS: Tick = TICKS_PER_SECOND;
/// Computer players leave the box to people for this long at most.
const PEOPLE_FIRST_TICKS: Tick = 10 * TICKS_PER_SECOND;
const SPARE_PIECES: usize = 2;
const MOST_OFFERED: usize = 10;

/// Fills the box. After a round that `was_too_hard`, it has more pieces that help.
pub(super) fn start(state: &mut State, was_too_hard: bool, tick: Tick) {
    let count = (state.players.len() + SPARE_PIECES).clamp(5, MOST_OFFERED);
    let can_clear = !state.pieces.is_empty() || state.terrain.is_some();
    let toolbox = fill_box(count, can_clear, was_too_hard, &mut state.rng);
    let first = state.rng.range(0..count as i32) as usize;
    for (at, player) in state.players.iter_mut().enumerate() {
        player.cursor = Some(Cursor::on(((first + at) % count) as u8));
    }
    let Some(round) = &mut state.round else { return };
    round.stage = Stage::Building;
    round.go_at = tick;
    round.deadline = Some(tick.saturating_add(BUILDING_TICKS));
    round.toolbox = toolbox;
}

fn fill_box(
    count: usize,
    can_clear: bool,
    was_too_hard: bool,
    rng: &mut Rng,
) -> Vec<Option<PieceKind>> {
    let mut helps = Vec::from(PieceKind::HELPS);
    let mut hinders = Vec::from(PieceKind::HINDERS);
    let dynamite = if was_too_hard { 2 } else { usize::from(can_clear && rng.chance(0.6)) };
    let mut toolbox = vec![Some(PieceKind::Dynamite); dynamite];
    while toolbox.len() < count {
        let wants_help = rng.chance(if was_too_hard { 0.7 } else { 0.25 });
        let heap = if hinders.is_empty() || (wants_help && !helps.is_empty()) {
            &mut helps
        } else {
            &mut hinders
        };
        toolbox.insert(0, Some(heap.swap_remove(rng.range(0..heap.len() as i32) as usize)));
    }
    toolbox
}

/// Moves the cursors. Returns true once nobody is left to wait for.
pub(super) fn step(cx: &mut TickContext) -> bool {
    let is_due = cx.state.round.as_ref().is_some_and(|round| round.is_due(cx.tick));
    // It counts from the start of the stage, so that a reset repeats it.
    let age = cx.state.round.as_ref().map_or(0, |round| cx.tick.saturating_sub(round.go_at));
    let count = cx.state.players.len();
    for turn in 0..count {
        // The order rotates, so that of two who want one piece on one tick, either may get it.
        let at = (turn + (age % count as Tick) as usize) % count;
        let Some(mut cursor) = cx.state.players[at].cursor.filter(|cursor| !cursor.is_done) else {
            continue;
        };
        let id = cx.state.players[at].id;
        let mut presses = cursor.read(cx.frame, id);
        presses.confirms |= is_due;
        let has_chosen = match cursor.piece {
            None => pick(at, &mut cursor, &presses, cx),
            Some(_) => place(&mut cursor, &presses, cx),
        };
        if has_chosen {
            cx.signals.cue(id, Signal::Place);
        } else if presses.step != Vec2::ZERO || presses.turns || presses.cell.is_some() {
            cx.signals.cue(id, Signal::Point);
        }
        cx.state.players[at].cursor = Some(cursor);
    }
    let is_done = |player: &Player| player.is_idle || player.cursor.is_none_or(|it| it.is_done);
    is_due || cx.state.players.iter().all(is_done)
}

fn pick(at: usize, cursor: &mut Cursor, presses: &Presses, cx: &mut TickContext) -> bool {
    let Some(round) = &mut cx.state.round else { return false };
    let is_picking = |player: &Player| {
        let has_none = player.cursor.is_some_and(|it| it.piece.is_none() && !it.is_done);
        has_none && !player.is_idle && !cx.frame.is_computer(player.id)
    };
    let must_wait =
        cx.frame.is_computer(cx.state.players[at].id) && cx.state.players.iter().any(is_picking);
    let opens_at = if must_wait { PEOPLE_FIRST_TICKS } else { LOOKING_TICKS };
    let is_open = Tick::from(round.elapsed(cx.tick)) >= opens_at;
    let toolbox = &mut round.toolbox;
    cursor.is_done = toolbox.iter().all(Option::is_none);
    let tapped =
        presses.choice.filter(|&it| toolbox.get(usize::from(it)).is_some_and(Option::is_some));
    cursor.choice = tapped.unwrap_or(cursor.choice);
    cursor.browse(presses.step.x, toolbox.len(), |place| toolbox[place].is_some());
    let is_taking = (presses.confirms || tapped.is_some()) && is_open;
    let wanted = toolbox.get_mut(usize::from(cursor.choice)).filter(|_| is_taking);
    let Some(kind) = wanted.and_then(Option::take) else { return false };
    let player = &cx.state.players[at];
    let middle = cx.course.terrain.bounds().centre() / TILE;
    let cell = [middle.x - 6 + 4 * i32::from(player.slot % 4), middle.y].map(|at| at.max(0) as i16);
    cursor.piece = Some(Piece { kind, cell, owner: player.id, ..Piece::default() });
    true
}

fn place(cursor: &mut Cursor, presses: &Presses, cx: &mut TickContext) -> bool {
    let Some(piece) = &mut cursor.piece else { return false };
    piece.is_turned ^= presses.turns && piece.kind.turns();
    let wanted = Vec2::from(presses.cell.unwrap_or(piece.cell).map(i32::from)) + presses.step;
    let last = (cx.course.terrain.bounds().size() - piece.home().size()) / TILE;
    piece.cell =
        [wanted.x.min(last.x), wanted.y.min(last.y)].map(|at| at.clamp(0, i16::MAX.into()) as i16);
    let terrain = cx.course.terrain_now(&cx.state.terrain);
    if !presses.confirms || !piece.fits(cx.course, terrain, &cx.state.pieces) {
        return false;
    }
    cursor.is_done = true;
    if piece.kind == PieceKind::Dynamite {
        cx.state.pieces.retain(|built| !built.home().overlaps(piece.home()));
        destruction::set_off_dynamite(cx.course, cx.state, piece.home(), cx.tick);
        let [x, y] = piece.home().centre().in_tiles();
        cx.signals.emit(Signal::Blast { x, y });
        return true;
    }
    piece.range = piece.dart_range(terrain);
    cx.state.pieces.drain(..cx.state.pieces.len().saturating_sub(MOST_PIECES - 1));
    cx.state.pieces.push(*piece);
    true
}
