//! The pages that there are, and where a row can lead.

use std::path::PathBuf;

use ledgehop_core::{ClientId, Command, Refusal};

use crate::app::launch::Place;
use crate::{Color, Screen, Ui};

#[derive(Clone, Debug, PartialEq)]
pub(in crate::app) enum PageId {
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
    /// The player at this place on the couch.
    Guest(usize),
    Maps,
    Unsaved,
}

/// What a mode or a level is being chosen for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::app) enum Purpose {
    Setup,
    NewRoom,
    Room,
    Vote,
}

impl PageId {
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
            Self::Unsaved => Screen::Unsaved,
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

/// What the menus ask of the screen around them.
pub(in crate::app) enum Action {
    /// Leaves any room for the one that the launch describes, and gives that room this command.
    Launch(Option<Command>),
    Leave,
    Watch(Vec<u8>),
    OpenFile(PathBuf),
    Quit,
}

/// Where a row leads.
pub(super) enum Next {
    Open(PageId),
    Back,
    /// Back to the page that a mode or a level was being chosen for.
    Chosen,
    Close,
    Act(Action),
}

/// Where the menus go after this pass, and what they say under the rows.
#[derive(Default)]
pub(super) struct Navigation {
    pub(super) next: Option<Next>,
    pub(super) message: Option<(String, Color)>,
}

impl Navigation {
    pub(super) fn go(&mut self, next: Next) {
        self.next = Some(next);
    }

    /// Adds a button that leads to `next`.
    pub(super) fn link(&mut self, ui: Ui, label: &str, next: Next) {
        if ui.button(label) {
            self.go(next);
        }
    }

    /// Says why the last thing that was tried did not work, or with `None` that it did.
    pub(super) fn set_error(&mut self, error: impl Into<Option<String>>) {
        self.message = error.into().map(|error| (error, Color::RED));
    }
}
