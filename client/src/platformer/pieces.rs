//! What has been built in traps, and what is about to be.

use ledgehop_core::physics::{Rect, TILE, Vec2};
use ledgehop_core::{Scene, Tick};
use ledgehop_game::Platformer;
use ledgehop_game::platformer::{ObjectId, Piece, PieceKind, Stage};
use ledgehop_gfx::{Canvas, Color, Sprite};

use super::props::pave;
use super::sheets::{HAND, Sheets, flicker};

/// A burner glows this long before it lights.
const WARNING_TICKS: Tick = 35;

/// Its name, and what it does.
pub(super) fn describe(kind: PieceKind) -> &'static str {
    match kind {
        PieceKind::Plank => "Plank: something to land on",
        PieceKind::Wall => "Wall: a step, or an obstacle",
        PieceKind::Lift => "Lift: a platform that moves",
        PieceKind::Spring => "Spring: throws you high",
        PieceKind::Fan => "Fan: blows you upward",
        PieceKind::Belt => "Belt: carries you off",
        PieceKind::Glue => "Glue: slows you to a crawl",
        PieceKind::Spikes => "Spikes: deadly on every side",
        PieceKind::Saw => "Saw: deadly, and it moves",
        PieceKind::Cannon => "Cannon: shoots deadly darts",
        PieceKind::Burner => "Burner: sends up a flame",
        PieceKind::Dynamite => "Dynamite: clears pieces away",
    }
}

/// The sprite for one of a piece's columns.
pub(super) fn sprite<'a>(
    kind: PieceKind,
    column: u32,
    sheets: &'a Sheets,
    canvas: &Canvas,
) -> Sprite<'a> {
    let beat = flicker(10.0, canvas);
    sheets.party(match kind {
        PieceKind::Spring => return sheets.object([0, 1]),
        PieceKind::Plank => [column, 2],
        PieceKind::Wall => [3, 2],
        PieceKind::Belt => [4 + beat, 2],
        PieceKind::Glue => [6, 2],
        PieceKind::Spikes => [7, 2],
        PieceKind::Saw => [beat, 3],
        PieceKind::Fan => [2 + beat, 3],
        PieceKind::Cannon => [4, 3],
        PieceKind::Burner => [6, 3],
        PieceKind::Dynamite => [7, 3],
        PieceKind::Lift => [7, 5],
    })
}

/// Draws a sprite on each tile of an area of whole tiles.
fn tile<'a>(centre: [f32; 2], size: Vec2, canvas: &Canvas, sprite: impl Fn(u32) -> Sprite<'a>) {
    pave(centre, size.in_tiles().map(f32::ceil), canvas, |column, _| sprite(column));
}

fn fill(rect: Rect, color: Color, canvas: &Canvas) {
    canvas.rect(rect.centre().in_tiles(), rect.size().in_tiles(), color);
}

fn draw_piece(piece: &Piece, centre: [f32; 2], tint: Color, sheets: &Sheets, canvas: &Canvas) {
    let home = piece.home();
    if piece.swing() != Vec2::ZERO {
        let [from, to] =
            [home.centre() - piece.swing(), home.centre() + piece.swing()].map(Vec2::in_tiles);
        canvas.line(from, to, Color::INK.faded(0.6));
    }
    if let Some(wind) = piece.wind() {
        let [x, y] = wind.centre().in_tiles();
        let drift = (canvas.time() * 4.0).fract() as f32;
        tile([x, y + 0.5 - drift], wind.size(), canvas, |_| sheets.party([6, 5]));
    }
    let size = if piece.kind == PieceKind::Dynamite { Vec2::new(TILE, TILE) } else { home.size() };
    let is_mirrored = piece.is_turned && matches!(piece.kind, PieceKind::Belt | PieceKind::Cannon);
    tile(centre, size, canvas, |column| {
        sprite(piece.kind, column, sheets, canvas).flip(is_mirrored, false).tint(tint)
    });
}

pub(super) fn draw_built(scene: &Scene<Platformer>, sheets: &Sheets, canvas: &Canvas) {
    let state = scene.state();
    let time = state.course_time(scene.tick() as Tick);
    for (index, piece) in state.pieces.iter().enumerate() {
        let body = scene.body(ObjectId::Piece(index));
        let centre = body.map_or(piece.home().centre().in_tiles(), |it| it.position);
        let is_warming = piece.kind == PieceKind::Burner
            && piece.danger(time.wrapping_add(WARNING_TICKS)).is_some();
        let tint = if is_warming && flicker(12.0, canvas) == 0 { Color::RED } else { Color::WHITE };
        draw_piece(piece, centre, tint, sheets, canvas);
        match (piece.kind, piece.danger(time)) {
            (PieceKind::Cannon, Some(dart)) => {
                let sprite = sheets.party([5, 3]).flip(piece.is_turned, false);
                canvas.sprite(sprite, dart.centre().in_tiles(), [1.0; 2]);
            }
            (PieceKind::Burner, Some(flame)) => {
                tile(flame.centre().in_tiles(), flame.size(), canvas, |_| {
                    sheets.party([flicker(14.0, canvas), 4])
                })
            }
            _ => {}
        }
        if piece.kind.is_trap() {
            let stud = [centre[0] + 0.4, centre[1] - 0.4];
            canvas.circle(stud, 0.2, Color::INK);
            canvas.circle(stud, 0.14, canvas.color_of(piece.owner));
        }
    }
}

/// The pieces that players are carrying to their places.
pub(super) fn draw_carried(scene: &Scene<Platformer>, sheets: &Sheets, canvas: &Canvas) {
    let game = scene.game();
    let state = scene.state();
    let terrain = game.course.terrain_now(&state.terrain);
    if !state.is_at(Stage::Building) {
        return;
    }
    for zone in game.course.safe_zones() {
        fill(zone, Color::WHITE.faded(0.2), canvas);
    }
    for player in &state.players {
        let Some(piece) =
            player.cursor.filter(|cursor| !cursor.is_done).and_then(|cursor| cursor.piece)
        else {
            continue;
        };
        let home = piece.home();
        let centre = home.centre().in_tiles();
        let verdict = if piece.fits(&game.course, terrain, &state.pieces) {
            Color::GREEN
        } else {
            Color::RED
        };
        fill(home.grown(TILE / 8), verdict.faded(0.6), canvas);
        if piece.kind == PieceKind::Cannon {
            let reach = Vec2::new(piece.side() * i32::from(piece.dart_range(terrain)) * TILE, 0);
            canvas.line(centre, (home.centre() + reach).in_tiles(), Color::RED.faded(0.7));
        }
        draw_piece(&piece, centre, Color::WHITE.faded(0.9), sheets, canvas);
        let [x, bottom] = home.feet().in_tiles();
        let hand = sheets.party(HAND).tint(canvas.color_of(player.id));
        canvas.sprite(hand, [x + 0.2, bottom + 0.5], [1.0; 2]);
        canvas.name_tag(player.id, [x, home.min.in_tiles()[1] - 0.2]);
    }
}
