//! The question before a relay or a STUN server that came in a link is used.

use ledgehop_net::RoomChoice;

use crate::app::destination::Place;
use crate::app::menus::context::{Context, Page};
use crate::{Color, Ui};

const WHAT_IT_LEARNS: &str =
    "Whoever runs it will see your address and when you play. They cannot read or change the game.";

pub(super) struct ConsentPage {
    pub(super) place: Place,
    pub(super) has_agreed: bool,
}

impl Page for ConsentPage {
    fn show(&mut self, ui: Ui, cx: &mut Context) -> &'static str {
        let hosts = cx.launch.relays.hosts_to_ask_about(self.place.remote());
        if ui.has_just_opened() && ui.draws {
            tracing::info!("asking whether to use {}", hosts.join(" and "));
        }
        ui.phrase("This link uses a server that the game does not list:", Color::WHITE);
        hosts.iter().for_each(|host| ui.quote(host, Color::GOLD));
        ui.phrase(WHAT_IT_LEARNS, Color::MUTED);
        if ui.button("Use it") {
            cx.launch.relays.allow(self.place.remote());
            cx.start(self.place.clone(), RoomChoice::Any);
            self.has_agreed = true;
        }
        "Use this relay?"
    }

    /// Unless the player has agreed, what the page's address has asked for is dropped.
    fn leave(&mut self, cx: &mut Context) {
        if !self.has_agreed {
            cx.launch.relays.decline();
            cx.launch.invite = None;
        }
    }
}
