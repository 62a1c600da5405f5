//! Picking a piece from the box in traps, and then its place.

use ledgehop_core::Scene;
use ledgehop_core::physics::Vec2;
use ledgehop_game::Platformer;
use ledgehop_game::platformer::{CursorAction, Piece, PieceKind, Round};
use ledgehop_gfx::{Align, Canvas, Color};

use super::cursors::{MOST_SHOWN, cursors, own_cursor, spread};
use crate::platformer::pieces;
use crate::platformer::sheets::{HAND, Sheets};
use crate::platformer::words::LINE_HEIGHT;

const MOST_PIECES: usize = 12;
/// A piece's picture fits in a cell of this side. A finger may need a larger one.
const LEAST_CELL_SIDE: f32 = 38.0;
const CELL_GAP: f32 = 2.0;

/// Gives what has been tapped or clicked. `shows_level` is false on a controller.
pub(super) fn draw(
    scene: &Scene<Platformer>,
    round: &Round,
    shows_level: bool,
    sheets: &Sheets,
    canvas: &Canvas,
) -> Option<CursorAction> {
    let (hud, ui) = (canvas.hud(), canvas.ui());
    let own = own_cursor(scene)
        .map(|(_, cursor)| cursor)
        .filter(|cursor| !cursor.is_done && canvas.is_live());
    let mut watched = cursors(scene).filter(|(player, _)| canvas.watched().contains(&player.id));
    let is_picking = match own {
        Some(cursor) => cursor.piece.is_none(),
        None => watched.any(|(_, cursor)| cursor.piece.is_none() && !cursor.is_done),
    };
    if is_picking {
        return draw_toolbox(scene, round, own.map(|cursor| cursor.choice), sheets, canvas);
    }
    let Some(piece) = own.and_then(|cursor| cursor.piece) else {
        if shows_level {
            ui.hint(&hud.translate("Waiting for every piece to be placed"), Color::WHITE);
        }
        return None;
    };
    ui.label_touch_button("jump", "Place");
    ui.label_touch_button("dash", "Turn");
    if !shows_level {
        return None;
    }
    let (course, state) = (&scene.game().course, scene.state());
    let fits = piece.fits(course, course.terrain_now(&state.terrain), &state.pieces);
    let advice = match (hud.is_touch(), piece.kind.turns()) {
        _ if !fits => "It cannot go there. Move it until it turns green.".into(),
        (true, _) => "Tap where it should go, and then press Place.".into(),
        (false, true) => format!(
            "Move it with the arrows. {} turns it, and {} places it.",
            canvas.key_for("dash"),
            canvas.key_for("jump")
        ),
        (false, false) => format!("Move it with the arrows. {} places it.", canvas.key_for("jump")),
    };
    ui.hint(
        &format!("{}\n{}", hud.translate(pieces::describe(piece.kind)), hud.translate(&advice)),
        Color::WHITE,
    );
    let [width, height] = hud.size();
    ui.named_region([0.0, 0.0, width, height], "Level")
        .is_pressed
        .then(|| toward(canvas.pointer(), &piece))
}

/// A tap on the piece places it, and a tap anywhere else brings its middle there.
fn toward([x, y]: [f32; 2], piece: &Piece) -> CursorAction {
    let home = piece.home();
    if home.contains(Vec2::from_tiles(x, y)) {
        return CursorAction::Place;
    }
    let [columns, rows] = home.size().in_tiles();
    CursorAction::MoveTo([x - columns / 2.0, y - rows / 2.0].map(|at| at.round() as i16))
}

/// `choice` is where the cursor of a player here is.
fn draw_toolbox(
    scene: &Scene<Platformer>,
    round: &Round,
    choice: Option<u8>,
    sheets: &Sheets,
    canvas: &Canvas,
) -> Option<CursorAction> {
    let (hud, ui) = (canvas.hud(), canvas.ui());
    let [width, height] = hud.size();
    let count = round.toolbox.len().clamp(1, MOST_PIECES);
    let cell_side = LEAST_CELL_SIDE.max((ui.button_height() + CELL_GAP).ceil());
    let rows = count.div_ceil((((width - 8.0) / cell_side) as usize).max(1));
    let columns = count.div_ceil(rows);
    let pitch = ((width - 8.0) / columns as f32).min(cell_side.max(56.0)).floor();
    let panel_width = (pitch * columns as f32 + 6.0).max(240.0).min(width - 2.0);
    let kind = choice.and_then(|choice| *round.toolbox.get(usize::from(choice))?);
    let words = match choice {
        None => String::new(),
        Some(_) if hud.is_touch() => hud.translate("Tap a piece to add it to the level."),
        Some(_) => {
            let advice = format!("Pick with ← →, and take with {}.", canvas.key_for("jump"));
            format!(
                "{}\n{}",
                hud.translate(kind.map_or("", pieces::describe)),
                hud.translate(&advice)
            )
        }
    };
    let grid_height = cell_side * rows as f32;
    let panel_height =
        24.0 + grid_height + LINE_HEIGHT * hud.wrap(&words, panel_width - 6.0).len() as f32;
    let [middle, top] = [width / 2.0, ((height - panel_height) / 2.0).max(0.0).floor()];
    ui.hide_touch_controls();
    hud.dim(0.5);
    hud.panel([middle - panel_width / 2.0, top, panel_width, panel_height]);
    hud.phrase("Pick a piece", [middle, top + 3.0], Align::Centre, Color::GOLD);
    hud.paragraph(
        &words,
        [middle, top + 20.0 + grid_height],
        panel_width - 6.0,
        Align::Centre,
        Color::WHITE,
    );
    let mut tapped = None;
    for (place, kind) in (0u8..).zip(&round.toolbox).take(count) {
        let x = middle + spread(usize::from(place) % columns, columns, pitch);
        let y = top + 18.0 + cell_side * (usize::from(place) / columns) as f32;
        let area =
            [(x - pitch / 2.0).floor() + 1.0, y + 1.0, pitch - CELL_GAP, cell_side - CELL_GAP];
        let is_own = choice == Some(place) && !hud.is_touch();
        hud.rect(area, if is_own { Color::GOLD.faded(0.5) } else { Color::WHITE.faded(0.2) });
        let Some(kind) = *kind else { continue };
        draw_piece(kind, [x, y + cell_side / 2.0], pitch - 6.0, sheets, canvas);
        if choice.is_some() && ui.named_region(area, &format!("Piece {kind:?}")).is_pressed {
            tapped = Some(CursorAction::Choose(place));
        }
        let pickers = cursors(scene)
            .filter(|(_, it)| it.piece.is_none() && !it.is_done && it.choice == place);
        let pickers = Vec::from_iter(pickers.take(MOST_SHOWN));
        for (at, (picker, _)) in pickers.iter().enumerate() {
            let hand = sheets.party(HAND).tint(canvas.color_of(picker.id));
            hud.sprite(hand, [x + 3.0 + spread(at, pickers.len(), 5.0), y + cell_side - 3.0]);
        }
    }
    tapped
}

fn draw_piece(kind: PieceKind, [x, y]: [f32; 2], room: f32, sheets: &Sheets, canvas: &Canvas) {
    let mut piece = Piece::default();
    piece.kind = kind;
    let [columns, rows] = piece.home().size().in_tiles();
    let columns = if rows > 1.0 { 1 } else { columns as usize };
    let side = if columns == 1 { 32.0 } else { 16.0_f32 }.min(room / columns as f32).floor();
    for column in 0..columns {
        let left = x + spread(column, columns, side) - side / 2.0;
        canvas.hud().picture(
            pieces::sprite(kind, column as u32, sheets, canvas),
            [left, y - side / 2.0, side, side],
        );
    }
}
