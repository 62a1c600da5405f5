//! The fixed form of the room that a client asks for.

use serde::{Deserialize, Serialize};

use crate::rooms::{self, RoomChoice};

/// The packed form of [`RoomChoice`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Wish {
    #[default]
    Any,
    Code(String),
    New(NewRoom),
}

/// The packed form of [`rooms::NewRoom`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct NewRoom {
    public: bool,
    name: Option<String>,
    password: Option<String>,
    game: Option<String>,
    mode: Option<String>,
    level: Option<String>,
}

impl Wish {
    pub(crate) fn is_any(&self) -> bool {
        *self == Self::Any
    }
}

impl From<RoomChoice> for Wish {
    fn from(choice: RoomChoice) -> Self {
        match choice {
            RoomChoice::Any => Self::Any,
            RoomChoice::Code(code) => Self::Code(code),
            RoomChoice::New(rooms::NewRoom { public, name, password, game, mode, level }) => {
                Self::New(NewRoom { public, name, password, game, mode, level })
            }
        }
    }
}

impl From<Wish> for RoomChoice {
    fn from(wish: Wish) -> Self {
        match wish {
            Wish::Any => Self::Any,
            Wish::Code(code) => Self::Code(code),
            Wish::New(NewRoom { public, name, password, game, mode, level }) => {
                Self::New(rooms::NewRoom { public, name, password, game, mode, level })
            }
        }
    }
}
