//! Numbers and names as the HUD says them.

use ledgehop_core::{TICKS_PER_SECOND, Tick};
use ledgehop_game::platformer::{Phrase, Round};
use ledgehop_gfx::{Canvas, Color};

/// `phrase` with its subject's name, in that player's colour.
pub(super) fn spell_out(phrase: Phrase, canvas: &Canvas) -> (String, Color) {
    match phrase.subject {
        Some(id) => (format!("{} {}", canvas.name_of(id), phrase.words), canvas.color_of(id)),
        None => (phrase.words.into(), Color::WHITE),
    }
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
    let mut letters = name.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
