//! Tells the player, and whoever has a terminal, how others can get into the room.

use ledgehop_core::{RefusalCode, Status};
use ledgehop_net::{Client, Invitation};
use ledgehop_platform::page;
use ledgehop_platform::process::print;

use crate::app::launch::Launch;
use crate::titles::sentence;

#[derive(Default)]
pub(super) struct Announcer {
    code: Option<String>,
    invitation: Option<Invitation>,
    /// Whether the address bar leads to the room, once it has been set.
    is_in_address_bar: Option<bool>,
    /// What was last known of the room's relay.
    relay_link: Option<String>,
    relay_trouble: Option<String>,
    is_direct: bool,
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
            // A page that has made its room would wait in vain if it were reloaded at that room's link.
            let relay_link = client.invite_link().filter(|_| launch.place.remote().is_some());
            page::show_room(relay_link.or(link.map(|link| link.with_key())).as_deref());
        }
    }

    /// What the player should be told of the room's relay and link, when either has changed.
    pub(super) fn relay_news(&mut self, client: &Client) -> Option<String> {
        let is_direct = client.server().is_none() && client.paths().is_some_and(|it| it.direct > 0);
        if std::mem::replace(&mut self.is_direct, is_direct) != is_direct {
            tracing::debug!("{}", if is_direct { "playing directly" } else { "no direct path" });
        }
        let link = client.invite_link();
        if link != self.relay_link {
            self.is_in_address_bar = None;
            let was_replaced =
                std::mem::replace(&mut self.relay_link, link).and(self.relay_link.as_ref());
            return was_replaced
                .map(|_| "The old link no longer works. Invite has the new one.".into());
        }
        let trouble = client.relay_trouble().filter(|_| self.relay_link.is_some());
        let had_trouble = std::mem::replace(&mut self.relay_trouble, trouble).is_some();
        let trouble = self.relay_trouble.as_ref().filter(|_| !had_trouble)?;
        tracing::warn!("{trouble}");
        Some(sentence(trouble))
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
