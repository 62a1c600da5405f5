//! What a page of the menus is, and what it is given.

use ledgehop_core::Command;
use ledgehop_net::{RoomChoice, Stored};

use super::current_room::CurrentRoom;
use super::navigation::{Action, Navigation, Next, PageId};
use crate::app::destination::Place;
use crate::app::launch::Launch;
use crate::app::program::AppConfig;
use crate::app::recent::RecentMatches;
use crate::controls::WindowEvent;
use crate::preferences::Preferences;
use crate::{Image, Ui};

/// One page. It lives for as long as it is open, so it holds what is typed or loaded on it.
pub(super) trait Page {
    /// Declares the rows, and gives the heading.
    fn show(&mut self, ui: Ui, cx: &mut Context) -> &'static str;

    /// Gets each event before the rows do. True if the rows should not get it.
    fn intercept(&mut self, _event: WindowEvent, _cx: &mut Context) -> bool {
        false
    }

    /// Called when a row leads away from the page.
    fn leave(&mut self, _cx: &mut Context) {}
}

/// A page that keeps nothing is just a function.
impl<F: FnMut(Ui, &mut Context) -> &'static str> Page for F {
    fn show(&mut self, ui: Ui, cx: &mut Context) -> &'static str {
        self(ui, cx)
    }
}

/// What a page can look at and change.
pub(super) struct Context<'a, 'room> {
    pub(super) nav: &'a mut Navigation,
    pub(super) room: &'a mut CurrentRoom<'room>,
    pub(super) launch: &'a mut Launch,
    pub(super) preferences: &'a mut Stored<Preferences>,
    pub(super) program: &'a AppConfig,
    /// One for each of the program's cards.
    pub(super) pictures: &'a [Image],
    pub(super) recent: &'a RecentMatches,
}

impl Context<'_, '_> {
    pub(super) fn save(&mut self, change: impl FnOnce(&mut Preferences)) {
        let error = self.preferences.update(change).err();
        self.nav.set_error(error.map(|error| format!("Not saved: {error}")));
    }

    /// Adds a button that gives a command and returns to the game.
    pub(super) fn command_button(&mut self, ui: Ui, label: &str, command: Command) {
        if ui.button(label) {
            self.room.command(command);
            self.nav.go(Next::Close);
        }
    }

    /// Leaves the present room for the one at `place`, or first asks whether its relay may be used.
    pub(super) fn start(&mut self, place: Place, choice: RoomChoice) {
        if !self.launch.relays.hosts_to_ask_about(place.remote()).is_empty() {
            return self.nav.go(Next::Open(PageId::Consent(place)));
        }
        if place == Place::Offline {
            self.launch.destination.password.clear();
        }
        self.launch.destination.place = place;
        self.launch.destination.choice = choice;
        self.nav.go(Next::Act(Action::Launch(None)));
    }
}
