//! The pages that there are, and where a row can lead.

use ledgehop_core::{ClientId, Refusal};

use crate::Screen;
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
    Own(&'static str),
    Modes(Purpose),
    /// The levels of the mode with this name.
    Levels(Purpose, &'static str),
    Matches,
    Couch,
    /// The player at this place on it.
    Guest(usize),
    Maps,
}

/// What a mode or a level is being chosen for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::app) enum Purpose {
    Setup,
    NewRoom,
    Room,
    Vote,
}

impl Page {
    pub(super) fn screen(&self) -> Screen {
        match self {
            Self::Title => Screen::Title,
            Self::Setup(Place::Offline) => Screen::Offline,
            Self::Setup(_) => Screen::Host,
            Self::Join => Screen::Join,
            Self::Online => Screen::Online,
            Self::NewRoom => Screen::NewRoom,
            Self::Pause => Screen::Pause,
            Self::Room => Screen::Room,
            Self::Vote => Screen::Vote,
            Self::Invite => Screen::Invite,
            Self::Players => Screen::Players,
            Self::Player(_) => Screen::Player,
            Self::Settings => Screen::Settings,
            Self::Keys => Screen::Keys,
            Self::Refused(_) => Screen::Refused,
            Self::Own(title) => Screen::Own(title),
            Self::Modes(_) => Screen::Modes,
            Self::Levels(..) => Screen::Levels,
            Self::Matches => Screen::Matches,
            Self::Couch => Screen::Couch,
            Self::Guest(_) => Screen::Guest,
            Self::Maps => Screen::Maps,
        }
    }

    /// The page that a link to `screen` opens on top of the others, if it can.
    pub(super) fn linked(screen: Screen) -> Option<Self> {
        if let Screen::Own(title) = screen {
            return Some(Self::Own(title));
        }
        let setups = [Place::Offline, Place::HostOnLan].map(Self::Setup);
        let ways_in = [Self::Join, Self::Online, Self::NewRoom];
        let others = [
            Self::Room,
            Self::Vote,
            Self::Invite,
            Self::Players,
            Self::Settings,
            Self::Keys,
            Self::Matches,
            Self::Couch,
            Self::Maps,
        ];
        setups.into_iter().chain(ways_in).chain(others).find(|page| page.screen() == screen)
    }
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
    /// Back to the page that a mode or a level was being chosen for.
    Chosen,
    Close,
    Act(Action),
    Quit,
}
