//! What a view may do with the menus.

use ledgehop_core::{Command, Session};

use crate::draw::Hud;

/// A page of the menus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Screen {
    /// The title. Opening it leaves the room.
    Title,
    /// Setting up a game on this machine alone.
    Offline,
    /// Setting up a room on the LAN.
    Host,
    /// The rooms on the LAN, and joining by address.
    Join,
    /// A server of many rooms.
    Online,
    /// Making a room there.
    NewRoom,
    /// What Escape opens during play. Nothing else opens it.
    Pause,
    /// The leader's page: the mode, the level, the options and the match.
    Room,
    /// Calling a vote.
    Vote,
    /// The link for friends.
    Invite,
    /// Who is in the room.
    Players,
    /// One of them. It is opened only from that list.
    Player,
    /// A player's own settings.
    Settings,
    /// Their controls.
    Keys,
    /// Why a room was lost or refused. It opens only by itself.
    Refused,
    /// A page of the game's own, with this title.
    Own(&'static str),
    /// The modes, as pictures. It is opened only from a page that is choosing one.
    Modes,
    /// The same for a mode's levels.
    Levels,
    /// The matches that can be watched again.
    Matches,
    /// The players at this machine, with [`App::couch`](crate::App::couch).
    Couch,
    /// One of them. It is opened only from that list.
    Guest,
    /// The maps on the disk, to look at, mend and play. In a browser it is empty.
    Maps,
}

/// The window's side of a [`Menu`].
pub(crate) trait MenuHost {
    fn built_in(&mut self);
    fn hide(&mut self, label: &str);
    fn title(&mut self, title: &str);
    fn button(&mut self, label: &str) -> bool;
    fn choice(&mut self, label: &str, current: usize, names: &[&str]) -> Option<usize>;
    fn field(&mut self, label: &str, text: &mut String, most: usize) -> bool;
    fn note(&mut self, text: &str);
    fn go(&mut self, to: Way);
    fn session(&mut self) -> Option<&mut Session>;
    /// Only on the pass that draws.
    fn hud(&self) -> Option<&Hud>;
}

pub(crate) enum Way {
    Open(Screen),
    Back,
    Close,
    Play,
    Lead(Command),
}

/// A page's rows, which [`View::menu`](crate::View::menu) lists from the top several times a frame.
/// They work by keys, mouse, gamepad and touch. The window ends each page with its ways out.
pub struct Menu<'a>(pub(crate) &'a mut dyn MenuHost);

impl Menu<'_> {
    /// Adds what the window has for this page. Leave it out to replace the page.
    pub fn built_in(&mut self) {
        self.0.built_in();
    }

    /// Leaves out any later row with this label, in the window's own words.
    pub fn hide(&mut self, label: &str) {
        self.0.hide(label);
    }

    /// Sets the heading.
    pub fn title(&mut self, title: &str) {
        self.0.title(title);
    }

    /// Adds a button. True when it is pressed.
    pub fn button(&mut self, label: &str) -> bool {
        self.0.button(label)
    }

    /// Adds a button that opens another page.
    pub fn link(&mut self, label: &str, screen: Screen) {
        if self.button(label) {
            self.open(screen);
        }
    }

    /// Opens another page. Some [`Screen`]s cannot be opened in this way, and say so.
    pub fn open(&mut self, screen: Screen) {
        self.0.go(Way::Open(screen));
    }

    /// Adds a choice among `names`. Gives the index of the new one when it changes.
    pub fn choice(&mut self, label: &str, current: usize, names: &[&str]) -> Option<usize> {
        self.0.choice(label, current, names)
    }

    /// Adds a box for up to `most` characters. True when Enter is pressed in it.
    pub fn field(&mut self, label: &str, text: &mut String, most: usize) -> bool {
        self.0.field(label, text, most)
    }

    /// Adds up to eight lines of text.
    pub fn note(&mut self, text: &str) {
        self.0.note(text);
    }

    /// Draws behind the rows, once a frame.
    pub fn draw(&mut self, draw: impl FnOnce(&Hud)) {
        if let Some(hud) = self.0.hud() {
            draw(hud);
        }
    }

    /// Goes back to the page before, or from the first to the game. At the title it does nothing.
    pub fn back(&mut self) {
        self.0.go(Way::Back);
    }

    /// Goes back to the game, or to the title if there is none.
    pub fn close(&mut self) {
        self.0.go(Way::Close);
    }

    /// Starts to play, as the program does with no flags.
    pub fn play(&mut self) {
        self.0.go(Way::Play);
    }

    /// Gives one of the leader's commands: in this room if the player leads it, and otherwise in a new
    /// one of their own.
    pub fn lead(&mut self, command: Command) {
        self.0.go(Way::Lead(command));
    }

    /// The room, for commands, messages and calls. At the title it is the one behind it.
    pub fn session(&mut self) -> Option<&mut Session> {
        self.0.session()
    }
}
