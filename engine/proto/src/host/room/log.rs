//! The room's events, as lines in the log.

use ledgehop_sim::printable;

use super::roster::Roster;
use crate::host::event::{RoomEvent, status_words};

pub(super) fn log(event: &RoomEvent, roster: &Roster) {
    match event {
        // Whoever runs this host needs no telling that they have come.
        RoomEvent::PresenceChanged { member, change } if !roster.is_owner(member.id) => {
            tracing::info!(client = member.id.0, "{} {}", printable(&member.name), change.words());
        }
        RoomEvent::StatusChanged { before, after } => {
            for word in status_words(before, after) {
                tracing::info!(mode = after.mode, "{word}");
            }
        }
        _ => {}
    }
}
