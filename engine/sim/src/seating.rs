//! What the rules may know of their room.

use serde::{Deserialize, Serialize};

use crate::{ClientId, Picks, PlayerId};

/// The leader, the options and the seated players. Replays store it by field name.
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
    /// Whether their client has dropped out. False is left out, as in replays from before this field.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_away: bool,
    /// Whether they are one of the room's computer players. False is left out.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_computer: bool,
}

impl Seating {
    /// A player's seat, which is added on a client of their own if they have none.
    pub(crate) fn seat_mut(&mut self, player: PlayerId) -> &mut Seat {
        let at = self.seats.partition_point(|seat| seat.id < player);
        if self.seats.get(at).is_none_or(|seat| seat.id != player) {
            self.seats
                .insert(at, Seat { id: player, client: ClientId(player.0), ..Seat::default() });
        }
        &mut self.seats[at]
    }

    pub(crate) fn seat(&self, player: PlayerId) -> Option<&Seat> {
        self.seats.get(self.seats.binary_search_by_key(&player, |seat| seat.id).ok()?)
    }
}
