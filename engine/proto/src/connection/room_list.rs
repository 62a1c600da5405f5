//! Asking a server for its public rooms, and reading its answer.

use ledgehop_sim::{limits, pack, text};

use super::dial::{JoinFailure, follow, nonsense_from, read_reply};
use crate::wire::join::Info;
use crate::wire::plain;
use crate::wire::rooms::RoomList;
use crate::wire::versions::PLAIN_PROTOCOL;
use crate::{Address, Refusal};

/// What a lobby has said to [`RoomListReply::request`].
pub enum RoomListReply {
    /// These are its rooms. Their text is cut to its limits, and may hold anything.
    Rooms(Vec<Info>),
    /// It is a front door, and this lobby should be asked.
    AskAt(Address),
}

impl RoomListReply {
    /// What to send a lobby.
    pub fn request() -> Vec<u8> {
        plain::tagged("rooms", &plain::map([("protocol", PLAIN_PROTOCOL.into())]))
    }

    /// Reads its reply.
    ///
    /// # Errors
    /// If it has refused, or makes no sense.
    pub fn read(lobby: &Address, reply: &[u8], by_web: bool) -> Result<Self, Refusal> {
        match read_reply(lobby, reply) {
            Err(JoinFailure::Refused(refusal)) => return Err(refusal),
            Err(JoinFailure::Moved(to)) => return follow(lobby, &to, by_web).map(Self::AskAt),
            Ok(_) => {}
        }
        let mut list: RoomList = pack::decode(reply).map_err(|_| nonsense_from(lobby))?;
        for room in &mut list.rooms {
            for words in [&mut room.name, &mut room.game, &mut room.mode, &mut room.level] {
                *words = text::cut(words, limits::NAME_CHARS);
            }
        }
        Ok(Self::Rooms(list.rooms))
    }
}
