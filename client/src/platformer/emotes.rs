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

const FACE_SIDE: f32 = 19.0;

#[derive(Default)]
pub(super) struct Emotes {
    wanted: Option<Face>,
    /// Whether a touch screen shows all of the faces.
    is_open: bool,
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

    /// At the bottom right. For a finger they are behind one button, so that they cover little of the arena.
    pub(super) fn draw(&mut self, sheets: &Sheets, canvas: &Canvas) {
        let hud = canvas.hud();
        let [width, height] = hud.size();
        let side = hud.least_button_side();
        if hud.is_touch() && !self.is_open {
            let area = [width - side, (height / 2.0).floor(), side, side];
            self.is_open = canvas.ui().named_region(area, "Emotes").is_pressed;
            let face = sheets.face(Face::Laugh).tint(Color::WHITE.faded(0.5));
            return hud.sprite(face, [width - 9.0, area[1] + side / 2.0]);
        }
        // A wide screen has the lobby's panel at its right edge, and room for each face's key.
        let row_top =
            (!hud.is_touch() && !hud.is_narrow()).then(|| canvas.ui().reserve_bottom(FACE_SIDE));
        for (at, (face, _)) in (0u8..).zip(FACES) {
            let place = f32::from(at);
            let area = match row_top {
                Some(top) => [width - 28.0 * (3.0 - place) - 22.0, top, FACE_SIDE, FACE_SIDE],
                None if hud.is_touch() => {
                    [width - side * (4.0 - place), (height / 2.0).floor() - side, side, side]
                }
                None => [width - 20.0, height - 116.0 + FACE_SIDE * place, FACE_SIDE, FACE_SIDE],
            };
            let response = canvas.ui().named_region(area, &format!("{face:?}"));
            let centre = [area[0] + area[2] / 2.0, area[1] + area[3] / 2.0];
            let opacity = if response.is_highlighted || self.is_open { 1.0 } else { 0.5 };
            hud.sprite(sheets.face(face).tint(Color::WHITE.faded(opacity)), centre);
            if row_top.is_some() {
                let key = (at + 1).to_string();
                hud.text(&key, [area[0], centre[1] - 7.0], Align::Right, Color::WHITE.faded(0.5));
            }
            if response.is_pressed {
                self.wanted = Some(face);
                self.is_open = false;
            }
        }
    }
}
