//! The room's events, as lines in the log.

use ledgehop_sim::{Phase, RoomStatus, printable};

use super::event::RoomEvent;
use super::roster::Roster;

pub(super) fn log(event: &RoomEvent, roster: &Roster) {
    match event {
        // Whoever runs this host needs no telling that they have come.
        RoomEvent::Moved { member, movement } if !roster.is_owner(member.id) => {
            tracing::info!(
                client = member.id.0,
                "{} {}",
                printable(&member.name),
                movement.words()
            );
        }
        RoomEvent::StatusChanged { before, after } => {
            for word in turns(before, after) {
                tracing::info!(mode = after.mode, "{word}");
            }
        }
        _ => {}
    }
}

/// The words for a match that has started or ended, and for a pause that has.
pub(super) fn turns(before: &RoomStatus, after: &RoomStatus) -> Vec<&'static str> {
    let mut words = Vec::new();
    match (before.phase == Phase::Playing, after.phase == Phase::Playing) {
        (false, true) => words.push("start"),
        (true, false) => words.push("end"),
        _ => {}
    }
    match (before.paused, after.paused) {
        (false, true) => words.push("pause"),
        (true, false) => words.push("resume"),
        _ => {}
    }
    words
}
