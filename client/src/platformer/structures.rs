//! Seesaws, rope bridges and swings.

use ledgehop_core::physics::{RigidId, Vec2};
use ledgehop_core::{Body, Scene};
use ledgehop_game::Platformer;
use ledgehop_game::platformer::{Structure, StructureKind};
use ledgehop_gfx::{Canvas, Color};

use super::sheets::{BOLT, BRIDGE_PLANK, POST, Sheets};

const OUTLINE: Color = Color::rgb(0x1E162E);
const ROPE: Color = Color::rgb(0xFFE4BC);
const WOOD: Color = Color::rgb(0xA46642);
const PIXEL: f32 = 1.0 / 16.0;
/// How far above its planks a bridge's hand rope runs, in tiles.
const HAND_ROPE_HEIGHT: f32 = 0.75;

pub(super) fn draw(scene: &Scene<Platformer>, sheets: &Sheets, canvas: &Canvas) {
    let Some(world) = &scene.state().rigid else { return };
    for structure in &scene.game().course.structures.list {
        let planks = structure.planks.iter().filter_map(|plank| scene.body(RigidId(plank.id)));
        let planks = Vec::from_iter(planks);
        match (structure.kind, &planks[..]) {
            (StructureKind::Seesaw, [board]) => draw_seesaw(structure, board, sheets, canvas),
            (StructureKind::Swing, [board]) => draw_swing(structure, board, sheets, canvas),
            (StructureKind::Bridge, _) => {
                draw_bridge(structure, &planks, structure.held_ends(world), sheets, canvas);
            }
            _ => {}
        }
    }
}

/// The point that is `along` a body and `down` from its centre, as the body is turned.
fn point_on(body: &Body, along: f32, down: f32) -> [f32; 2] {
    let (sin, cos) = body.angle.sin_cos();
    [body.position[0] + along * cos - down * sin, body.position[1] + along * sin + down * cos]
}

fn top_corners(structure: &Structure) -> [[f32; 2]; 2] {
    let rect = structure.rect;
    [rect.min, Vec2::new(rect.max.x, rect.min.y)].map(Vec2::in_tiles)
}

/// Draws lines with an outline. The outlines go first, so that none cuts a line that it meets.
fn draw_lines(lines: &[[[f32; 2]; 2]], width: f32, color: Color, canvas: &Canvas) {
    for (width, color) in [(width + 2.0 * PIXEL, OUTLINE), (width, color)] {
        for &[from, to] in lines {
            canvas.thick_line(from, to, width, color);
        }
    }
}

/// Draws a board from pieces of about one tile. A piece's picture is at the top of its cell.
fn draw_board(board: &Body, sheets: &Sheets, canvas: &Canvas) {
    let [length, thickness] = board.size;
    let count = length.round().clamp(2.0, 32.0) as u32;
    for piece in 0..count {
        let [from, to] = [piece, piece + 1].map(|joint| {
            point_on(board, length * (joint as f32 / count as f32 - 0.5), 0.5 - thickness / 2.0)
        });
        let column = u32::from(piece > 0) + u32::from(piece + 1 == count);
        canvas.sprite_between(sheets.party([column, 2]), from, to, 1.0);
    }
}

fn draw_seesaw(seesaw: &Structure, board: &Body, sheets: &Sheets, canvas: &Canvas) {
    let [x, floor] = seesaw.rect.feet().in_tiles();
    let pivot = board.position;
    if floor > pivot[1] {
        let feet = [[x - 0.75, floor - 0.1], [x + 0.75, floor - 0.1]];
        draw_lines(&[[pivot, feet[0]], [pivot, feet[1]], feet], 3.0 * PIXEL, WOOD, canvas);
    }
    draw_board(board, sheets, canvas);
    canvas.sprite(sheets.party(BOLT), pivot, [1.0; 2]);
}

fn draw_swing(swing: &Structure, board: &Body, sheets: &Sheets, canvas: &Canvas) {
    let [left, right] = top_corners(swing);
    let end = |side: f32| point_on(board, side * (board.size[0] / 2.0 - 2.0 * PIXEL), 0.0);
    draw_lines(&[[left, end(-1.0)], [right, end(1.0)]], PIXEL, ROPE, canvas);
    draw_board(board, sheets, canvas);
    for hook in [left, right] {
        canvas.sprite(sheets.party(BOLT), hook, [1.0; 2]);
    }
}

fn draw_bridge(
    bridge: &Structure,
    planks: &[&Body],
    held_ends: [bool; 2],
    sheets: &Sheets,
    canvas: &Canvas,
) {
    let [left, right] = top_corners(bridge);
    let posts = [held_ends[0].then_some(left), held_ends[1].then_some(right)];
    let [first, last] = posts.map(|post| post.map(|[x, y]| [x, y - HAND_ROPE_HEIGHT]));
    let above = |plank: &&Body| point_on(plank, 0.0, -HAND_ROPE_HEIGHT);
    for plank in planks {
        canvas.thick_line(plank.position, above(plank), PIXEL, ROPE.faded(0.8));
    }
    let knots = Vec::from_iter(first.into_iter().chain(planks.iter().map(above)).chain(last));
    let hand_rope = Vec::from_iter(knots.windows(2).map(|pair| [pair[0], pair[1]]));
    draw_lines(&hand_rope, PIXEL, ROPE, canvas);
    for [x, y] in posts.into_iter().flatten() {
        canvas.sprite(sheets.party(POST), [x, y - 0.5], [1.0; 2]);
    }
    for plank in planks {
        // The bodies leave a gap as wide as they are thick, which the picture covers.
        let [length, thickness] = plank.size;
        let end =
            |side: f32| point_on(plank, side * (length + thickness) / 2.0, 0.5 - thickness / 2.0);
        canvas.sprite_between(sheets.party(BRIDGE_PLANK), end(-1.0), end(1.0), 1.0);
    }
}
