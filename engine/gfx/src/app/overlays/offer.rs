//! The card that a start with no flags shows: the featured mode, and an invite.

use macroquad::input::KeyCode;

use super::buttons::{KeyButton, button_height, draw_buttons};
use crate::app::titles::titled;
use crate::{Align, Color, Hud};

const BUTTON_WIDTH: f32 = 66.0;
const MARGIN: f32 = 6.0;

#[derive(Clone, Copy)]
pub(in crate::app) struct Offer {
    pub(in crate::app) mode: &'static str,
    pub(in crate::app) can_invite: bool,
}

impl Offer {
    pub(in crate::app) fn buttons(self, hud: &Hud) -> Vec<KeyButton> {
        let mut offers = vec![(KeyCode::P, format!("P  {}", titled(self.mode)))];
        if self.can_invite {
            offers.push((KeyCode::I, "I  Invite".into()));
        }
        let pitch = BUTTON_WIDTH + 4.0;
        let width = if self.can_invite { BUTTON_WIDTH } else { pitch + BUTTON_WIDTH };
        let left = hud.size()[0] - 2.0 * MARGIN - pitch - BUTTON_WIDTH;
        let button = |(at, (key, label)): (u8, (KeyCode, String))| {
            let area = [left + f32::from(at) * pitch, 24.0, width, button_height(hud)];
            KeyButton { key, label, area, is_urged: at == 0 }
        };
        (0..).zip(offers).map(button).collect()
    }

    pub(in crate::app) fn draw(self, hud: &Hud) {
        let width = 2.0 * (BUTTON_WIDTH + MARGIN) + 4.0;
        let left = hud.size()[0] - MARGIN - width;
        hud.panel([left, MARGIN, width, 24.0 + button_height(hud)]);
        hud.text(
            &hud.reword("Better together"),
            [left + width / 2.0, 9.0],
            Align::Centre,
            Color::WHITE,
        );
        draw_buttons(hud, &self.buttons(hud));
    }
}
