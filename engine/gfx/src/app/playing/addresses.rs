//! Keeps and tells the ways into the room: the seat's token, the code and the invitation.

use ledgehop_net::{Client, Invitation, RoomChoice};
use ledgehop_platform::process;

use super::Playing;
use crate::app::launch::{Place, server_of};
use crate::app::menus::Page;
use crate::app::window::Window;

impl Playing {
    /// On coming into a room that has a code, shows that, and remembers the server.
    pub(super) fn note_code(&mut self, window: &mut Window) {
        let code = self.client.as_ref().and_then(Client::code);
        if code == self.noted_code.as_deref() {
            return;
        }
        self.noted_code = code.map(String::from);
        let (Some(code), Place::Remote(address)) = (code, &self.launch.place) else { return };
        process::print(format!("room {code}"));
        self.chat.inform(&format!("This is room {code}."), window.time);
        if matches!(self.launch.choice, RoomChoice::New(_)) {
            self.menus.open(Page::Pause);
            self.menus.open(Page::Invite);
        }
        let server = server_of(address);
        self.launch.server = server.into();
        if window.preferences.value.server != server {
            // If it cannot be saved, the player has already been told why.
            window.preferences.update(|preferences| preferences.server = server.into()).ok();
        }
    }

    /// Prints each link that `--invite` or the menu makes, for whoever has a terminal.
    pub(super) fn print_invitation(&mut self) {
        let invitation =
            self.client.as_ref().and_then(Client::server).and_then(|it| it.invitation());
        if invitation == self.printed_invitation {
            return;
        }
        match &invitation {
            Some(Invitation::Open { link, .. }) => process::print(format!("invite {link}")),
            Some(Invitation::Refused(why)) => tracing::warn!("no invite over the internet: {why}"),
            _ => {}
        }
        self.printed_invitation = invitation;
    }
}
