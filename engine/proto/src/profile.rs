//! Who a client is.

use ledgehop_sim::{ClientId, Layout, Picks};
use serde::{Deserialize, Serialize};

/// Who a client is, and what it wants from a room.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Profile {
    /// Its name.
    pub name: String,
    /// Its picture, of eight. With 0 the room gives it one that is free, so the first is picked as 8.
    pub avatar: u8,
    /// One entry for each player at this machine; none to spectate. `None` declares every control
    /// of whichever game is played.
    pub players: Vec<Option<Layout>>,
    /// Asks for system and chat messages, and nothing of the game.
    pub chat_only: bool,
    /// Makes it count as always ready.
    pub bot: bool,
    /// Offers to become the server if a hosting player goes.
    pub can_host: bool,
    /// If false, updates are decoded and acknowledged but the game is never loaded: for load tests.
    #[serde(skip)]
    pub simulate: bool,
    /// What its players start with for the game's choices. Any that the game lacks are ignored.
    #[serde(skip_serializing_if = "Picks::is_empty")]
    pub choices: Picks,
    /// Keeps places for four players, who come and go with [`Command::Sit`](crate::Command::Sit) and
    /// [`Command::Rise`](crate::Command::Rise). [`Session::players`](crate::Session::players) then
    /// lists all four.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub has_couch: bool,
    /// Makes it a controller for this client's [screen](crate::Command::BecomeScreen). A controller has
    /// one player and predicts nothing. It can send only input and its own choices.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub controller_of: Option<ClientId>,
}

impl Default for Profile {
    fn default() -> Self {
        Self::new("Player")
    }
}

impl Profile {
    /// One player with every control.
    pub fn new(name: &str) -> Self {
        Self {
            name: name.into(),
            avatar: 0,
            players: vec![None],
            chat_only: false,
            bot: false,
            can_host: false,
            simulate: true,
            choices: Picks::new(),
            has_couch: false,
            controller_of: None,
        }
    }
}
