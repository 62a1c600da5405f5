//! Which room to join, and as whom.

use ledgehop_net::{NewRoom, RoomChoice};
use ledgehop_platform::IS_BROWSER;
use ledgehop_proto::relay::InviteLink;
use ledgehop_proto::web::WebLink;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Place {
    Offline,
    /// Host on loopback, or join whoever already does. A page hosts, for itself alone until it invites.
    ThisMachine,
    HostOnLan,
    Remote(String),
}

impl Place {
    pub(super) fn remote(&self) -> Option<&str> {
        if let Self::Remote(address) = self { Some(address) } else { None }
    }
}

#[derive(Clone)]
pub(super) struct Destination {
    pub(super) place: Place,
    /// Which room to ask for, on a server that has many.
    pub(super) choice: RoomChoice,
    /// How many play at this machine. A spectator has 0, whether they came only to watch, as the
    /// flags say, or for want of a seat.
    pub(super) players: usize,
    pub(super) password: String,
}

impl Destination {
    /// The link that it joins by, if that leads to a server and not through a relay.
    pub(super) fn link(&self) -> Option<WebLink> {
        self.place.remote().filter(|address| !InviteLink::is_meant(address))?.parse().ok()
    }

    /// The code of the room that it asks for, whether that was typed or came in a link.
    pub(super) fn code(&self) -> Option<String> {
        match &self.choice {
            RoomChoice::Code(code) => Some(code.clone()),
            _ => self.link()?.code,
        }
    }

    /// The password that gets back into the room, which for a new room is the one that it was given.
    pub(super) fn room_password(&self) -> String {
        match &self.choice {
            RoomChoice::New(NewRoom { password: Some(own), .. }) => own.clone(),
            _ => self.password.clone(),
        }
    }

    pub(super) fn has_password(&self) -> bool {
        !self.password.is_empty() || self.link().is_some_and(|link| link.key.is_some())
    }

    /// Notes the code of the room that it has come into. If it has made that room, another start goes
    /// back there, and does not make a second one.
    pub(super) fn arrive(&mut self, code: &str) {
        if matches!(self.choice, RoomChoice::New(_)) {
            self.password = self.room_password();
            self.choice = RoomChoice::Code(code.into());
        }
    }

    pub(super) fn is_by_web(&self) -> bool {
        matches!(&self.place, Place::Remote(address) if IS_BROWSER || WebLink::is_meant(address))
    }
}
