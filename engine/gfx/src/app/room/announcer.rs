//! Tells the player, and whoever has a terminal, how others can get into the room.

use ledgehop_core::{RefusalCode, Status};
use ledgehop_net::{Client, Invitation};
use ledgehop_platform::page;
use ledgehop_platform::process::print;

use crate::app::launch::Launch;

#[derive(Default)]
pub(super) struct Announcer {
    code: Option<String>,
    invitation: Option<Invitation>,
    /// Whether the address bar leads to the room, once it has been set.
    is_in_address_bar: Option<bool>,
}

impl Announcer {
    /// Prints the room's code and gives it, once, when the client comes into a room that has one.
    pub(super) fn new_code(&mut self, client: &Client) -> Option<&str> {
        if client.code() == self.code.as_deref() {
            return None;
        }
        self.code = client.code().map(String::from);
        self.is_in_address_bar = None;
        self.code.as_deref().inspect(|code| print(format!("room {code}")))
    }

    /// Has a page's address lead to the room while the client is in it, and no longer once it is gone.
    pub(super) fn show_in_address_bar(&mut self, client: &Client, launch: &Launch) {
        let is_there = match client.status() {
            Status::Playing => true,
            Status::Closed(reason) if reason.kind() == Some(RefusalCode::UnknownRoom) => false,
            _ => return,
        };
        if self.is_in_address_bar.replace(is_there) != Some(is_there) {
            let mut link = launch.link().filter(|_| is_there);
            if let Some(link) = &mut link {
                link.code.clone_from(&self.code);
            }
            page::show_room(link.map(|link| link.with_key()).as_deref());
        }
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
