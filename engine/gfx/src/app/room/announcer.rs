//! Tells the player, and whoever has a terminal, how others can get into the room.

use ledgehop_core::{RefusalCode, Status};
use ledgehop_net::{Client, Invitation};
use ledgehop_platform::process::print;
use ledgehop_platform::{IS_BROWSER, page};

use crate::app::launch::Launch;

#[derive(Default)]
pub(super) struct Announcer {
    code: Option<String>,
    invitation: Option<Invitation>,
    /// The link that the address bar was last given, once it has been set.
    in_address_bar: Option<Option<String>>,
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

    /// Has a page's address lead to the room while the client is in it, and no longer once it is gone.
    pub(super) fn show_in_address_bar(&mut self, client: &Client, launch: &Launch) {
        if !IS_BROWSER {
            return;
        }
        let is_there = match client.status() {
            Status::Playing => true,
            Status::Closed(reason) if reason.kind() == Some(RefusalCode::UnknownRoom) => false,
            _ => return,
        };
        let mut link = launch.destination.link().filter(|_| is_there);
        if let Some(link) = &mut link {
            link.code.clone_from(&self.code);
        }
        // A page that has made its room would wait in vain if it were reloaded at that room's link.
        let relay_link =
            client.invite_link().filter(|_| launch.destination.place.remote().is_some());
        let link = relay_link.or(link.map(|link| link.with_key()));
        if self.in_address_bar.as_ref() != Some(&link) {
            page::show_room(self.in_address_bar.insert(link).as_deref());
        }
    }

    /// Prints each link that `--invite` or the menu makes.
    pub(super) fn print_invitation(&mut self, client: &Client) {
        let invitation = client.server().and_then(|server| server.invitation());
        if invitation == self.invitation {
            return;
        }
        match &invitation {
            Some(Invitation::Open { link, no_browsers, .. }) => {
                print(format!("invite {link}"));
                no_browsers.iter().for_each(|advice| tracing::info!("{advice}"));
            }
            Some(Invitation::Refused(why)) => tracing::warn!("no invite over the internet: {why}"),
            _ => {}
        }
        self.invitation = invitation;
    }
}
