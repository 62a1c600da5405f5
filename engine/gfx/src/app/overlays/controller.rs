//! What a phone shows while it is a controller, and the code that makes it one.

use ledgehop_core::{Phase, Session};

use super::lobby;
use super::offer::Offer;
use super::shortcut::Shortcut;
use super::tables::{can_ready, is_ready};
use crate::app::qr::Qr;
use crate::draw::LINE;
use crate::titles::sentence;
use crate::world::KnownPlayer;
use crate::{Align, Color, Hud, Ui};

const CODE_TEXT_WIDTH: f32 = 150.0;

/// Fills the whole screen with a dark shade of the player's colour.
pub(in crate::app) fn controller_backdrop(hud: &Hud, color: Color) {
    let [width, height] = hud.layout.screen;
    hud.rect(hud.area_at([0.0, 0.0, width, height]), color.faded(0.3));
}

/// What the player should do now, and the button for that.
fn next_step(
    session: &Session,
    player: &KnownPlayer,
    offer: Option<Offer>,
) -> (&'static str, Option<(Shortcut, String)>) {
    match (session.room().status().phase, offer) {
        _ if player.slot.is_none() => ("You will play from the next round.", None),
        (Phase::Free, Some(offer)) => {
            ("You lead the room.", Some((Shortcut::FeaturedMode, offer.label())))
        }
        _ if !can_ready(session) => ("Watch the big screen.", None),
        _ if is_ready(session) => {
            ("Waiting for the others.", Some((Shortcut::Ready, "Not ready".into())))
        }
        _ => ("Tap Ready to play.", Some((Shortcut::Ready, "Ready".into()))),
    }
}

/// The player's character and name, and the buttons that are not the game's, above the thumbs.
pub(in crate::app) fn controller_header(
    ui: Ui,
    session: &Session,
    player: &KnownPlayer,
    offer: Option<Offer>,
) -> Option<Shortcut> {
    let hud = ui.hud;
    let [width, height] = hud.size();
    let (advice, action) = next_step(session, player, offer);
    let advice = hud.translate(advice);
    let mut buttons = vec![(Shortcut::Back, "Menu", Color::WHITE)];
    buttons.extend(action.iter().map(|(shortcut, label)| (*shortcut, label.as_str(), Color::GOLD)));
    let name = |room: f32| player.with_shape(&hud.shorten(&player.name, room - 12.0));
    let color = player.color.readable_on(hud.theme.ink);
    if height > 3.0 * ui.button_height() {
        let side = if height > 170.0 { 72.0 } else { 48.0 };
        hud.picture(hud.face(player.avatar), [(width - side) / 2.0, 6.0, side, side]);
        let below = side + 8.0 + hud.headline(&name(width / 2.0), side + 8.0, color, 2);
        hud.paragraph(
            &advice,
            [width / 2.0, below + 2.0],
            width - 8.0,
            Align::Centre,
            Color::WHITE,
        );
        buttons.reverse();
        return ui.button_bar(&buttons);
    }
    let mut right = width - 2.0;
    let mut pressed = None;
    for (shortcut, label, color) in buttons {
        let wide = ui.button_width(label).clamp(2.0 * ui.button_height(), width / 4.0).floor();
        right -= wide + 2.0;
        pressed = pressed.or(ui
            .colored_button_at([right, 2.0, wide, height - 4.0], label, color)
            .then_some(shortcut));
    }
    hud.picture(hud.face(player.avatar), [4.0, (height - 24.0) / 2.0, 24.0, 24.0]);
    let room = right - 34.0;
    let top = ((height - LINE * (1 + hud.wrap(&advice, room).len()) as f32) / 2.0 - 1.0).floor();
    hud.text(&name(room), [32.0, top], Align::Left, color);
    hud.paragraph(&advice, [32.0, top + LINE], room, Align::Left, Color::WHITE);
    pressed
}

/// The QR code at the top of a shared screen, or why there is none.
pub(in crate::app) fn controller_code(ui: Ui, code: Result<&Qr, &str>, can_take_seat: bool) {
    let hud = ui.hud;
    let qr = match code {
        Ok(qr) => qr,
        Err(why) => {
            return ui.hint(
                &hud.translate(&format!("Phones cannot join yet. {}", sentence(why))),
                Color::GOLD,
            );
        }
    };
    // The lobby has the right of a wide screen, and the game may have its left corner.
    let [width, _] = hud.size();
    let lobby_width = if hud.is_narrow() { 0.0 } else { lobby::WIDTH };
    let middle = (width / 2.0).min(width - lobby_width - CODE_TEXT_WIDTH / 2.0 - 24.0).floor();
    if can_take_seat && !hud.is_touch {
        ui.hint(&hud.translate("To play at this keyboard too, press an arrow key."), Color::MUTED);
    }
    let text = hud.translate("Scan this with a phone, and it becomes your controller.");
    let text_height = LINE * hud.wrap(&text, CODE_TEXT_WIDTH).len() as f32 + 7.0;
    let size = qr.size_within(ui.reserve_bottom(0.0) - text_height - 10.0);
    qr.draw(hud, [middle - (size / 2.0).floor(), 6.0], size);
    hud.note(&text, [middle, size + 8.0], CODE_TEXT_WIDTH, Color::WHITE);
}
