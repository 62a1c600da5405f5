//! What a builder sees over the level: its grid, and each thing's place, path and links.

use ledgehop_game::sketch::{Fixture, FixtureKind, Sketch};
use ledgehop_gfx::{Canvas, Color};

use crate::platformer::sheets::Sheets;

pub(super) fn draw(sketch: &Sketch, sheets: &Sheets, canvas: &Canvas) {
    let size = sketch.size().map(|cells| cells as f32);
    draw_grid(size, canvas);
    for fixture in sketch.fixtures() {
        let stops = Vec::from_iter(fixture.stops().map(|stop| middle(fixture, stop, size[1])));
        for leg in stops.windows(2) {
            canvas.line(leg[0], leg[1], Color::WHITE);
            canvas.circle(leg[1], 0.2, Color::WHITE);
        }
        match fixture.kind {
            FixtureKind::Spawn => {
                canvas.sprite(sheets.portrait().tint(Color::WHITE.faded(0.55)), stops[0], [1.0; 2])
            }
            FixtureKind::Plate => {
                let is_its_door =
                    |it: &&Fixture| it.kind == FixtureKind::Door && it.link == fixture.link;
                for door in sketch.fixtures().iter().filter(is_its_door) {
                    let end = middle(door, door.cell.map(i32::from), size[1]);
                    canvas.line(stops[0], end, Color::GOLD.faded(0.7));
                }
            }
            // A door that has no plate is not there in play, so the editor draws every door.
            FixtureKind::Door => {
                let faint = sheets.object([6, 1]).tint(Color::WHITE.faded(0.35));
                canvas.sprite(faint, stops[0], fixture.size().map(f32::from));
            }
            _ => {}
        }
        if fixture.kind != FixtureKind::Coin {
            outline_fixture(fixture, sketch, Color::WHITE.faded(0.6), canvas);
        }
    }
}

fn middle(fixture: &Fixture, [x, y]: [i32; 2], rows: f32) -> [f32; 2] {
    let [width, height] = fixture.size().map(f32::from);
    [x as f32 + width / 2.0, rows - y as f32 - height / 2.0]
}

fn draw_grid([width, height]: [f32; 2], canvas: &Canvas) {
    const FAR: f32 = 400.0;
    for x in (1..width as u16).map(f32::from) {
        canvas.line([x, 0.0], [x, height], Color::WHITE.faded(0.09));
    }
    for y in (1..height as u16).map(f32::from) {
        canvas.line([0.0, y], [width, y], Color::WHITE.faded(0.09));
    }
    let outside = Color::INK.faded(0.75);
    for y in [-FAR / 2.0, height + FAR / 2.0] {
        canvas.rect([width / 2.0, y], [width + 2.0 * FAR, FAR], outside);
    }
    for x in [-FAR / 2.0, width + FAR / 2.0] {
        canvas.rect([x, height / 2.0], [FAR, height], outside);
    }
}

pub(super) fn outline_fixture(fixture: &Fixture, sketch: &Sketch, color: Color, canvas: &Canvas) {
    let centre = middle(fixture, fixture.cell.map(i32::from), sketch.size()[1] as f32);
    outline(centre, fixture.size().map(f32::from), color, canvas);
}

pub(super) fn outline([x, y]: [f32; 2], [width, height]: [f32; 2], color: Color, canvas: &Canvas) {
    let corners = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5], [-0.5, -0.5]];
    for side in corners.map(|[dx, dy]| [x + dx * width, y + dy * height]).windows(2) {
        canvas.line(side[0], side[1], color);
    }
}
