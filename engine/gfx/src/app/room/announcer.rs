//! Tells the player, and whoever has a terminal, how others can get into the room.

use ledgehop_net::{Client, Invitation};
use ledgehop_platform::process::print;

#[derive(Default)]
pub(super) struct Announcer {
    code: Option<String>,
    invitation: Option<Invitation>,
}

impl Announcer {
    /// Prints the room's code and gives it, once, when the client comes into a room that has one.
    pub(super) fn new_code(&mut self, client: &Client) -> Option<&str> {
        if client.code() == self.code.as_deref() {
            return None;
        }
        self.code = client.code().map(String::from);
        self.code.as_deref().inspect(|code| print(format!("room {code}")))
    }

    /// Prints each link that `--invite` or the menu makes.
    pub(super) fn print_invitation(&mut self, client: &Client) {
        let invitation = client.server().and_then(|server| server.invitation());
        if invitation == self.invitation {
            return;
        }
        match &invitation {
            Some(Invitation::Open { link, .. }) => print(format!("invite {link}")),
            Some(Invitation::Refused(why)) => tracing::warn!("no invite over the internet: {why}"),
            _ => {}
        }
        self.invitation = invitation;
    }
}
