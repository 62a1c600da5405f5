//! What to tell a player who is not playing.

use ledgehop_sim::{Seconds, printable};

use crate::{Refusal, RefusalCode, Session, Status};

/// A first connection that takes this long gets an explanation.
const SLOW_S: Seconds = 2.0;

pub(super) const SERVER_BUSY: &str = "The server is busy. Waiting for a place.";
pub(super) const SEAT_LAPSED: &str =
    "You were away for longer than a seat is kept, so you have joined afresh.";
pub(super) const ROOM_STARTED_AFRESH: &str =
    "The room has ended, or its server could not keep the match, so this is a fresh start.";
pub(super) const EARLIER_SEAT_GONE: &str =
    "Your earlier seat is no longer kept, so you have joined afresh.";

/// What to tell a guest who has come by a relay, after `elapsed_s` without being let in.
pub(super) fn wait_for_host(elapsed_s: Seconds) -> &'static str {
    if elapsed_s <= 2.0 * SLOW_S {
        return "Connecting to the host.";
    }
    "The host is not answering. They may have switched to another app, and you will get in when they \
     are back. If the room has ended, ask for a new link."
}

/// Whether a session that closed for this reason may yet go on.
pub(super) fn is_temporary(reason: &Refusal) -> bool {
    matches!(
        reason.kind(),
        Some(RefusalCode::Shutdown | RefusalCode::HostLeft | RefusalCode::Merged)
    )
}

/// A sentence about a session whose server is called `server`, after `elapsed_s` of trying.
pub(super) fn explain(session: &Session, server: &str, elapsed_s: Seconds) -> Option<String> {
    let server = printable(server);
    let migrates = !session.successors.order.is_empty();
    Some(match session.status() {
        Status::Connecting if session.id().is_none() && elapsed_s > SLOW_S => {
            format!("No answer from {server}. Is the server running? Still trying.")
        }
        Status::Connecting if session.is_between_levels() => return None,
        Status::Connecting => format!("Connecting to {server}."),
        Status::Closed(reason) if reason.kind() == Some(RefusalCode::Merged) => {
            "The rest of the room has been found. Joining them.".into()
        }
        Status::Closed(reason) if is_temporary(&reason) && migrates => {
            "The host left. Another player is taking over.".into()
        }
        Status::Closed(reason) if is_temporary(&reason) => {
            format!("Cut off: {reason}. Waiting for {server} to come back.")
        }
        Status::CutOff if migrates => {
            "The host has gone silent. Reconnecting, or finding a new host.".into()
        }
        Status::CutOff => format!("Cut off: {server} has gone silent. Reconnecting."),
        _ => return None,
    })
}
