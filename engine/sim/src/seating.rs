//! What the rules may know of their room.

use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};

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
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
pub struct Seat {
    /// The player.
    pub id: PlayerId,
    /// The client that owns them.
    pub client: ClientId,
    /// Their choices.
    pub choices: Picks,
    /// Whether their client has dropped out.
    #[serde(default)]
    pub is_away: bool,
    /// Whether they are one of the room's computer players.
    #[serde(default)]
    pub is_computer: bool,
}

/// Flags at the end that are false are left out, as in replays from before they existed. Steps send
/// fields by position, so a flag is never left out before one that is written.
impl Serialize for Seat {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let flags = [("is_away", self.is_away), ("is_computer", self.is_computer)];
        let written = flags.iter().rposition(|&(_, flag)| flag).map_or(0, |last| last + 1);
        let mut seat = serializer.serialize_struct("Seat", 3 + written)?;
        seat.serialize_field("id", &self.id)?;
        seat.serialize_field("client", &self.client)?;
        seat.serialize_field("choices", &self.choices)?;
        for (name, flag) in &flags[..written] {
            seat.serialize_field(name, flag)?;
        }
        seat.end()
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seat_reads_back_by_name_and_by_position() {
        for [is_away, is_computer] in [[false, false], [true, false], [false, true], [true, true]] {
            let seat = Seat { is_away, is_computer, ..Seat::default() };
            for bytes in [rmp_serde::to_vec(&seat), rmp_serde::to_vec_named(&seat)] {
                assert_eq!(rmp_serde::from_slice::<Seat>(&bytes.unwrap()).unwrap(), seat);
            }
        }
    }
}
