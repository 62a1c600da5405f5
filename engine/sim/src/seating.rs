//! What the rules may know of their room.

use serde::{Deserialize, Serialize};

use crate::{ClientId, Picks, PlayerId};

/// It is sent and stored in this form.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Seating {
    /// Who may give the host's commands.
    pub leader: Option<ClientId>,
    /// The room's options.
    pub options: Picks,
    /// The seated players, in order of id.
    pub seats: Vec<Seat>,
}

/// One player in a [`Seating`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Seat {
    /// The player.
    pub id: PlayerId,
    /// The client that owns them.
    pub client: ClientId,
    /// Their choices.
    pub choices: Picks,
}

impl Seating {
    pub(crate) fn seat(&self, player: PlayerId) -> Option<&Seat> {
        self.seats.get(self.seats.binary_search_by_key(&player, |seat| seat.id).ok()?)
    }
}
