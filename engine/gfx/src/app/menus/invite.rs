//! The page with a link for friends.

use ledgehop_net::cli::WebLink;
use ledgehop_net::transport::Address;
use ledgehop_net::{Audience, Client, Invitation, Server};
use ledgehop_platform::page;

use super::context::Context;
use super::qr::Qr;
use crate::Color;
use crate::app::launch::Place;
use crate::app::titles::sentence;

const ALTERNATIVES: &str = "You can still invite on this network, or run the server with --web on a VPN or a rented machine.";

fn who_can_reach(audience: Audience) -> &'static str {
    match audience {
        Audience::Machine => "Only a browser on this computer can open it.",
        Audience::Internet => "Anyone who has it can open it, from anywhere, until you leave.",
        _ => "Anyone on the same network, such as your Wi-Fi, can open it.",
    }
}

impl Context<'_, '_> {
    fn server(&self) -> Option<&Server> {
        self.client.as_deref().and_then(Client::server)
    }

    fn code(&self) -> Option<&str> {
        self.client.as_deref()?.code()
    }

    /// The link that this player came by, which serves a friend as well until the host changes.
    fn own_link(&self) -> Option<String> {
        let Place::Remote(address) = &self.launch.place else { return None };
        let link = address.parse::<WebLink>().ok();
        if let Some(code) = self.code() {
            let own = link.map(|mut link| {
                link.code = code.parse().ok();
                link.with_key()
            });
            return own.or_else(|| self.client.as_deref()?.room_link());
        }
        let present_host = self.client.as_deref().and_then(Client::address).map(Address::Socket);
        if link.zip(present_host).is_some_and(|(link, host)| link.address() != host) {
            return None;
        }
        let page = page::link().filter(|_| self.launch.page_room.as_ref() == Some(address));
        page.or(WebLink::is_meant(address).then(|| address.trim().into()))
    }

    pub(super) fn can_invite(&self) -> bool {
        self.server().is_some() || self.code().is_some() || self.own_link().is_some()
    }

    fn ask_for(&mut self, audience: Audience) {
        let result = self.server().map(|server| server.invite(audience));
        self.drafts.error = result.and_then(Result::err).map(|error| sentence(&error.to_string()));
        self.drafts.has_copied = false;
    }

    pub(super) fn invite(&mut self) -> &'static str {
        let Some(server) = self.server() else {
            if let Some(code) = self.code().map(String::from) {
                self.list.note(&format!("The room's code is {code}"), Color::GOLD);
                let hint =
                    format!("Friends pick Play online, on {}, and type it.", self.launch.server);
                self.list.note(&hint, Color::MUTED);
            }
            if let Some(link) = self.own_link() {
                self.show_link(&link, "Anyone who can reach this room as you do can open it.");
            }
            return "Invite";
        };
        let invitation = server.invitation();
        let mut audience = None;
        match &invitation {
            Some(Invitation::Open { link, audience: reach, .. }) => {
                self.show_link(link, who_can_reach(*reach));
                audience = Some(*reach);
            }
            Some(Invitation::Refused(why)) => {
                self.list.note(&sentence(why), Color::RED);
                self.list.note(ALTERNATIVES, Color::WHITE);
            }
            Some(_) => {
                self.list.note("Asking the router…", Color::MUTED);
                return "Invite";
            }
            None if self.drafts.error.is_some() => return "Invite",
            None if self.launch.place == Place::HostOnLan => self.ask_for(Audience::Network),
            None => self.ask_for(Audience::Machine),
        }
        // The focus stays on its row when these change, so a second Enter must not widen further.
        let choices = [
            (Audience::Network, "Invite on this network"),
            (Audience::Internet, "Invite over the internet"),
            (Audience::Machine, "Only this computer"),
        ];
        for (choice, label) in choices.into_iter().filter(|(choice, _)| Some(*choice) != audience) {
            if self.list.button(label) {
                self.ask_for(choice);
                self.list.focus_first();
            }
        }
        "Invite"
    }

    fn show_link(&mut self, link: &str, reach: &str) {
        self.list.note(link, Color::GREEN);
        self.list.note(reach, Color::MUTED);
        if self.list.button(if self.drafts.has_copied { "Copied" } else { "Copy the link" }) {
            macroquad::miniquad::window::clipboard_set(link);
            page::copy();
            self.drafts.has_copied = true;
        }
        if self.drafts.qr.as_ref().is_none_or(|qr| qr.text() != link) {
            self.drafts.qr = Qr::new(link);
        }
        self.shows_qr = true;
    }
}
