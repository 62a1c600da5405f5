//! The pages that there are, and where a row can lead.

use std::path::PathBuf;

use ledgehop_core::{ClientId, Command, Refusal};

use crate::app::destination::Place;
use crate::{Color, Screen, Ui};

/// A page, with whatever it is about.
pub(super) enum PageId {
    /// A page that is about nothing in particular.
    Plain(Screen),
    Player(ClientId),
    Refused(Refusal),
    Modes(Purpose),
    /// The levels of the mode with this name.
    Levels(Purpose, &'static str),
    /// The player at this place on the couch.
    Guest(usize),
    /// Whether to use the relays that it takes to go to this place.
    Consent(Place),
}

/// What a mode or a level is being chosen for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Purpose {
    Setup,
    NewRoom,
    Room,
    Vote,
}

impl PageId {
    pub(super) fn screen(&self) -> Screen {
        match self {
            Self::Plain(screen) => *screen,
            Self::Player(_) => Screen::Player,
            Self::Refused(_) => Screen::Refused,
            Self::Modes(_) => Screen::Modes,
            Self::Levels(..) => Screen::Levels,
            Self::Guest(_) => Screen::Guest,
            Self::Consent(_) => Screen::Consent,
        }
    }
}

/// Whether a game may open `screen` on top of the other pages.
pub(in crate::app) fn is_linkable(screen: Screen) -> bool {
    use Screen::{Consent, Guest, Levels, Modes, Pause, Player, Refused, Title, Unsaved};
    !matches!(screen, Title | Pause | Unsaved | Refused | Player | Modes | Levels | Guest | Consent)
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

    /// Adds a button that opens `screen`.
    pub(super) fn link_page(&mut self, ui: Ui, label: &str, screen: Screen) {
        self.link(ui, label, Next::Open(PageId::Plain(screen)));
    }

    /// Says why the last thing that was tried did not work, or with `None` that it did.
    pub(super) fn set_error(&mut self, error: impl Into<Option<String>>) {
        self.message = error.into().map(|error| (error, Color::RED));
    }
}
