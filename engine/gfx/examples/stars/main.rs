//! The window.

mod rules;

use ledgehop_core::{PlayerId, Scene};
use ledgehop_gfx::{App, Canvas, Color, Scores, View};
use rules::{LEDGES, Stars};

struct StarsView;

impl View for StarsView {
    type Game = Stars;

    fn new() -> Self {
        Self
    }

    fn draw(&mut self, scene: &Scene<Stars>, canvas: &mut Canvas) {
        canvas.show([32.0, 18.0]);
        for [left, row, len] in LEDGES.map(|ledge| ledge.map(|tiles| tiles as f32)) {
            canvas.rect([left + len / 2.0, row + 0.5], [len, 1.0], Color::MUTED);
        }
        canvas.circle(scene.state().star.in_tiles(), 0.4, Color::GOLD);
        for runner in &scene.state().runners {
            let Some(body) = scene.body(runner.id) else { continue };
            let [x, y] = body.position;
            let color = canvas.color_of(runner.id);
            canvas.rect([x, y], body.size, color);
            let label = format!("{} ★{}", canvas.name_of(runner.id), runner.stars);
            canvas.label(&label, [x, y - 0.6], color);
        }
    }

    fn signal(&mut self, (): (), _: Option<PlayerId>, _: &Scene<Stars>, canvas: &mut Canvas) {
        canvas.shake(0.2);
    }

    fn scores(&self, scene: &Scene<Stars>, _finished: bool) -> Scores {
        let mut runners = Vec::from_iter(&scene.confirmed().runners);
        runners.sort_by_key(|runner| std::cmp::Reverse(runner.stars));
        Scores::new("Stars", runners.iter().map(|runner| (runner.id, runner.stars.to_string())))
    }
}

fn main() -> std::process::ExitCode {
    App::new::<StarsView>("Stars").run()
}
