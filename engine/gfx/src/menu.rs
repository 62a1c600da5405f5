//! What a view may do with the menus.

use std::ops::Deref;

use ledgehop_core::{Command, Session};

use crate::draw::Hud;
use crate::ui::Ui;

/// A page of the menus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Screen {
    /// The title. Opening it leaves the room.
    Title,
    /// Setting up a game on this machine alone.
    Offline,
    /// Setting up a room on the LAN, or in a browser one to invite friends to.
    Host,
    /// Every way to join: the rooms on the LAN, a code, a link or an address, and playing online.
    Join,
    /// A server of many rooms.
    Online,
    /// Making a room on a server of many rooms.
    NewRoom,
    /// What Escape opens during play. Nothing else opens it.
    Pause,
    /// The leader's page: the mode, the level, the options and the match.
    Room,
    /// Calling a vote.
    Vote,
    /// Every way to invite: the link for friends, phones as controllers, and sharing the keyboard.
    Invite,
    /// Who is in the room.
    Players,
    /// One player in the room. It is opened only from [`Screen::Players`].
    Player,
    /// A player's own settings.
    Settings,
    /// A player's controls.
    Keys,
    /// Why a room was lost or refused. It opens only by itself.
    Refused,
    /// A page of the game's own, with this title.
    Own(&'static str),
    /// The modes, as pictures. It is opened only from a page that is choosing one.
    Modes,
    /// A mode's levels, as pictures. It is opened only from a page that is choosing one.
    Levels,
    /// The matches that can be watched again.
    Matches,
    /// The players at this machine, with [`App::couch`](crate::App::couch).
    Couch,
    /// One player at this machine. It is opened only from [`Screen::Couch`].
    Guest,
    /// The files on the disk, to open a map or a downloaded level. In a browser, the browser's own
    /// file picker opens in its place.
    Maps,
    /// The question before quitting with [unsaved work](crate::UnsavedWork). It opens only by itself.
    Unsaved,
    /// The question before using a relay that the game does not list. It opens only by itself.
    Consent,
    /// Making this the screen for phones that are controllers.
    Phones,
}

/// The window's side of a [`Menu`].
pub(crate) trait MenuHost {
    fn built_in(&mut self, ui: Ui);
    fn request(&mut self, request: MenuRequest);
    fn session(&mut self) -> Option<&mut Session>;
}

/// What a view can ask of the menus.
pub(crate) enum MenuRequest {
    Open(Screen),
    Back,
    Close,
    Play,
    Lead(Command),
}

/// A page of the menus, whose rows [`View::menu`](crate::View::menu) lists from the top several times
/// a frame. It has every method of [`Ui`]. The window ends each page with its ways out.
pub struct Menu<'a> {
    pub(crate) ui: Ui<'a>,
    pub(crate) host: &'a mut dyn MenuHost,
}

impl<'a> Deref for Menu<'a> {
    type Target = Ui<'a>;

    fn deref(&self) -> &Ui<'a> {
        &self.ui
    }
}

impl Menu<'_> {
    /// Adds what the window has for this page. Leave it out to replace the page.
    pub fn built_in(&mut self) {
        self.host.built_in(self.ui);
    }

    /// Adds a button that opens another page.
    pub fn link(&mut self, label: &str, screen: Screen) {
        if self.button(label) {
            self.open(screen);
        }
    }

    /// Opens another page. Some [`Screen`]s cannot be opened in this way, and say so.
    pub fn open(&mut self, screen: Screen) {
        self.host.request(MenuRequest::Open(screen));
    }

    /// Draws behind the rows, once a frame.
    pub fn draw(&mut self, draw: impl FnOnce(&Hud)) {
        if self.ui.draws {
            draw(self.ui.hud);
        }
    }

    /// Goes back to the page before, or from the first to the game. At the title it does nothing.
    pub fn back(&mut self) {
        self.host.request(MenuRequest::Back);
    }

    /// Goes back to the game, or to the title if there is none.
    pub fn close(&mut self) {
        self.host.request(MenuRequest::Close);
    }

    /// Starts to play, as the program does with no flags.
    pub fn play(&mut self) {
        self.host.request(MenuRequest::Play);
    }

    /// Gives one of the leader's commands: in this room if the player leads it, and otherwise in a new
    /// one of their own.
    pub fn lead(&mut self, command: Command) {
        self.host.request(MenuRequest::Lead(command));
    }

    /// The room, for commands, messages and calls. At the title it is the one behind it.
    pub fn session(&mut self) -> Option<&mut Session> {
        self.host.session()
    }
}
