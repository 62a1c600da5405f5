//! Numbers and names as the HUD says them.

use ledgehop_core::{TICKS_PER_SECOND, Tick};
use ledgehop_game::platformer::Round;

pub(super) fn seconds(ticks: u32) -> String {
    format!("{:.1} s", f64::from(ticks) / TICKS_PER_SECOND as f64)
}

/// Until this stage of the round ends, rounded up.
pub(super) fn seconds_left(round: &Round, tick: Tick) -> Tick {
    round.deadline.unwrap_or(0).saturating_sub(tick).div_ceil(TICKS_PER_SECOND)
}

pub(super) fn ordinal(place: u32) -> String {
    let teen = (11..=13).contains(&(place % 100));
    let ending =
        ["th", "st", "nd", "rd"].get(place as usize % 10).filter(|_| !teen).unwrap_or(&"th");
    format!("{place}{ending}")
}

pub(super) fn points(count: u32) -> String {
    format!("{count} point{}", if count == 1 { "" } else { "s" })
}

pub(super) fn titled(name: &str) -> String {
    let mut letters = name.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
