//! The pages that there are, and where a row can lead.

use ledgehop_core::{ClientId, Refusal};

use crate::app::launch::Place;

#[derive(Clone, Debug, PartialEq)]
pub(in crate::app) enum Page {
    Title,
    /// Choosing what to host or play offline.
    Setup(Place),
    Join,
    /// A server's rooms, and making one there.
    Online,
    NewRoom,
    Pause,
    Room,
    Vote,
    Invite,
    Players,
    Player(ClientId),
    Settings,
    Keys,
    Refused(Refusal),
}

/// Something that ends the present room.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::app) enum Action {
    Launch,
    Leave,
}

pub(super) enum Next {
    Open(Page),
    Back,
    Close,
    Act(Action),
    Quit,
}
