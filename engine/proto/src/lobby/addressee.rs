//! Whom a message on a shared port is for.

use ledgehop_sim::Digest;

use crate::wire::plain::Fields;
use crate::wire::tag::Tag;
use crate::{Lane, Refusal};

/// What a message on a shared port claims. A client's [`Guard`](super::Guard) still has to check it.
#[derive(Debug, PartialEq)]
pub enum Addressee<'a> {
    /// It asks about the room, or to join it.
    Lobby,
    /// It is this sealed packet, from the connection with this tag.
    Native(Tag, &'a [u8]),
    /// It is from the plain client whose token has this hash.
    Plain(Digest),
}

impl<'a> Addressee<'a> {
    /// Reads a message from the reliable lane.
    ///
    /// # Errors
    /// What to answer, if it is malformed.
    pub fn of(message: &'a [u8]) -> Result<Self, Refusal> {
        if let Some((tag, sealed)) = Tag::take_off(Lane::ZeroMq, message) {
            return Ok(Self::Native(tag, sealed));
        }
        let fields = Fields::decode(message)?;
        if ["info", "join", "hello", "knock", "create", "rooms"].contains(&fields.kind.as_str()) {
            return Ok(Self::Lobby);
        }
        fields.request()?;
        let token = fields.text("token")?.unwrap_or_default();
        Ok(Self::Plain(Digest::of(token.as_bytes())))
    }
}
