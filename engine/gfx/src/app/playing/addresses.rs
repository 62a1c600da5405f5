//! Keeps and tells the ways into the room: the seat's token, the code and the invitation.

use ledgehop_core::Status;
use ledgehop_net::{Client, Invitation, RoomChoice};

use super::Playing;
use crate::app::launch::{Place, server_of};
use crate::app::menus::Page;
use crate::app::window::Window;
use crate::platform;

impl Playing {
    pub(super) fn note_seat(&mut self) {
        let is_in = |client: &&Client| !matches!(client.status(), Status::Closed(_));
        let token = self.client.as_ref().filter(is_in).and_then(Client::token);
        if token != self.noted_token.as_deref() {
            self.launch.note_seat(token, self.client.as_ref().and_then(Client::code));
            self.noted_token = token.map(String::from);
        }
    }

    /// On coming into a room that has a code, shows that, and remembers the server.
    pub(super) fn note_code(&mut self, window: &mut Window) {
        let code = self.client.as_ref().and_then(Client::code);
        if code == self.noted_code.as_deref() {
            return;
        }
        self.noted_code = code.map(String::from);
        let (Some(code), Place::Remote(address)) = (code, &self.launch.place) else { return };
        platform::print(format!("room {code}"));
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
            Some(Invitation::Open { link, .. }) => platform::print(format!("invite {link}")),
            Some(Invitation::Refused(why)) => tracing::warn!("no invite over the internet: {why}"),
            _ => {}
        }
        self.printed_invitation = invitation;
    }
}
