//! The row of quick emotes, and the keys, buttons and taps that pull them.

use ledgehop_core::Session;
use ledgehop_game::platformer::{Emote, Face};
use ledgehop_gfx::{Align, Canvas, Color, Control, InputEvent};

use super::sheets::Sheets;

const FACES: [(Face, [Control; 2]); 4] = [
    (Face::Laugh, [Control::Key1, Control::PadNorth]),
    (Face::Love, [Control::Key2, Control::PadEast]),
    (Face::Rage, [Control::Key3, Control::LeftBumper]),
    (Face::Tears, [Control::Key4, Control::RightBumper]),
];

#[derive(Default)]
pub(super) struct Emotes {
    wanted: Option<Face>,
}

impl Emotes {
    pub(super) fn take(&mut self, event: InputEvent) {
        let InputEvent::Pressed(control) = event else { return };
        if let Some(&(face, _)) = FACES.iter().find(|(_, controls)| controls.contains(&control)) {
            self.wanted = Some(face);
        }
    }

    pub(super) fn send(&mut self, session: &mut Session) {
        let player =
            session.players().iter().copied().find(|&id| session.room().player(id).is_some());
        if let Some((face, player)) = self.wanted.take().zip(player) {
            session.call(&Emote { player, face });
        }
    }

    /// At the bottom right, or for thumbs halfway down that side.
    pub(super) fn draw(&mut self, sheets: &Sheets, canvas: &Canvas) {
        let hud = canvas.hud();
        let [width, height] = hud.size();
        for (at, (face, _)) in (0u8..).zip(FACES) {
            let place = f32::from(at);
            let area = match hud.is_touch() {
                true if height > width => [width - 112.0 + 28.0 * place, height - 28.0, 28.0, 28.0],
                true => [width - 112.0 + 28.0 * place, height * 0.45, 28.0, 28.0],
                false => [width - 20.0, height - 116.0 + 19.0 * place, 19.0, 19.0],
            };
            let response = canvas.ui().region(area);
            let centre = [area[0] + area[2] / 2.0, area[1] + area[3] / 2.0];
            let opacity = if response.is_highlighted { 1.0 } else { 0.5 };
            hud.sprite(sheets.face(face).tint(Color::WHITE.faded(opacity)), centre);
            if !hud.is_touch() {
                let key = (at + 1).to_string();
                hud.text(&key, [area[0], centre[1] - 7.0], Align::Right, Color::WHITE.faded(0.5));
            }
            if response.is_pressed {
                self.wanted = Some(face);
            }
        }
    }
}
