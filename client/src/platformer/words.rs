//! Numbers and names as the HUD says them.

use ledgehop_core::{PlayerId, TICKS_PER_SECOND, Tick};
use ledgehop_game::platformer::{Phrase, Round};
use ledgehop_gfx::{Canvas, Color};

/// The height of a line of the HUD's text.
pub(super) const LINE_HEIGHT: f32 = 12.0;

/// `phrase` with its subject's name, in that player's colour and in the viewer's language.
pub(super) fn spell_out(phrase: Phrase, canvas: &Canvas) -> (String, Color) {
    let (english, color) = match phrase.subject {
        Some(id) => (format!("{} {}", canvas.name_of(id), phrase.words), canvas.color_of(id)),
        None => (phrase.words.into(), Color::WHITE),
    };
    (canvas.hud().translate(&english), color)
}

/// A player's shape and name.
pub(super) fn marked_name(id: PlayerId, width: f32, canvas: &Canvas) -> String {
    canvas.hud().shorten(&canvas.with_shape_of(id, &canvas.name_of(id)), width)
}

/// Only a player's shape.
pub(super) fn shape_of(id: PlayerId, canvas: &Canvas) -> String {
    canvas.with_shape_of(id, "").trim_end().into()
}

/// The seconds until this stage of the round ends, rounded up.
pub(super) fn seconds_left(round: &Round, tick: Tick) -> Tick {
    round.deadline.unwrap_or(0).saturating_sub(tick).div_ceil(TICKS_PER_SECOND)
}

pub(super) fn ordinal(place: u32) -> String {
    let teen = (11..=13).contains(&(place % 100));
    let ending =
        ["th", "st", "nd", "rd"].get(place as usize % 10).filter(|_| !teen).unwrap_or(&"th");
    format!("{place}{ending}")
}

pub(super) fn titled(name: &str) -> String {
    let mut letters = if name == "coop" { "co-op" } else { name }.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
