//! A server's public rooms, kept up to date for a menu.

use std::sync::Arc;

use crossbeam_channel::Receiver;
use ledgehop_core::{Lane, Seconds};
use ledgehop_proto::Address;
use ledgehop_proto::connection::{LineEvent, RoomListReply};
use ledgehop_proto::wire::join::Info;

use super::destination::Destination;
use super::lookup::look_up;
use crate::Error;
use crate::system::now;
use crate::transport::{Line, Transport, default_transport};

const REFRESH_S: Seconds = 3.0;
const EVENTS_AT_ONCE: usize = 16;

/// Asks a server for its public rooms, again and again.
pub struct RoomList {
    transport: Arc<dyn Transport>,
    by_web: bool,
    lookup: Option<Receiver<Vec<Address>>>,
    lobby: Option<Address>,
    /// The server that a front door has named. It is asked for as long as it has rooms to show.
    referral: Option<Address>,
    /// The line is open from each dial until the answer.
    line: Option<Box<dyn Line>>,
    dialled_at: Seconds,
    rooms: Option<Result<Vec<Info>, String>>,
}

impl RoomList {
    /// Starts to list the rooms of the server at `HOST[:PORT]` or a link.
    pub fn new(address: &str) -> Result<Self, Error> {
        let (transport, lookup, lobby) = match address.parse()? {
            Destination::Lobby(host, port) => {
                (default_transport(), Some(look_up(host, port)?), None)
            }
            Destination::Link(link, web) => (web, None, Some(link.address())),
            Destination::Invite(_) => {
                return Err(Error::Setting(
                    "that is an invite to one room, and no server of many".into(),
                ));
            }
        };
        Ok(Self {
            transport,
            by_web: lobby.is_some(),
            lookup,
            lobby,
            referral: None,
            line: None,
            dialled_at: Seconds::MIN,
            rooms: None,
        })
    }

    /// The rooms as last heard, or why there is no list. `None` at first. It never waits.
    pub fn rooms(&mut self) -> Option<&Result<Vec<Info>, String>> {
        if let Some(found) = self.lookup.as_ref().and_then(|lookup| lookup.try_recv().ok()) {
            self.lobby = found.into_iter().next();
            self.rooms = self.lobby.is_none().then(|| Err("that name cannot be found".into()));
        }
        for _ in 0..EVENTS_AT_ONCE {
            match self.line.as_mut().and_then(|line| Some((line.poll()?, line))) {
                Some((LineEvent::Opened, line)) => {
                    line.send(Lane::ZeroMq, &RoomListReply::request())
                }
                Some((LineEvent::Received(_, reply), _)) => self.take(&reply),
                _ => break,
            }
        }
        if now() - self.dialled_at > REFRESH_S {
            self.dial();
        }
        self.rooms.as_ref()
    }

    fn dial(&mut self) {
        if self.line.take().is_some() {
            self.rooms = Some(Err("the server does not answer".into()));
            self.referral = None;
        }
        let Some(lobby) = self.referral.as_ref().or(self.lobby.as_ref()) else { return };
        self.line = self.transport.dial(lobby).ok();
        self.dialled_at = now();
    }

    fn take(&mut self, reply: &[u8]) {
        self.line = None;
        let referral = self.referral.take();
        let Some(lobby) = referral.as_ref().or(self.lobby.as_ref()) else { return };
        match RoomListReply::read(lobby, reply, self.by_web) {
            Ok(RoomListReply::AskAt(server)) if referral.is_none() => {
                self.referral = Some(server);
                self.dial();
            }
            Ok(RoomListReply::AskAt(_)) => self.rooms = Some(Ok(Vec::new())),
            Ok(RoomListReply::Rooms(rooms)) => {
                self.referral = referral.filter(|_| !rooms.is_empty());
                self.rooms = Some(Ok(rooms));
            }
            Err(refusal) => self.rooms = Some(Err(refusal.to_string())),
        }
    }
}
