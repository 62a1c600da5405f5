//! Which room a client asks for.

use serde::{Deserialize, Serialize};

/// Which room to play in, on a server that has many.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum RoomChoice {
    /// The fullest public room with a free seat, or a new one. On a server of one room, that one.
    #[default]
    Any,
    /// The room with this code.
    Code(String),
    /// A room that is made for this client.
    New(NewRoom),
}

/// A room to make. Change the fields of the default, which is private, with the server's settings.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct NewRoom {
    /// Whether it is listed, and takes those who ask for any room.
    pub public: bool,
    /// Its name in that list.
    pub name: Option<String>,
    /// What others must know to join. A server that has a password gives every room that one.
    pub password: Option<String>,
    /// One of the server's games.
    pub game: Option<String>,
    /// One of that game's modes.
    pub mode: Option<String>,
    /// One of that mode's levels.
    pub level: Option<String>,
}
