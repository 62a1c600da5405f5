//! The room as clients last heard it, and what has changed since.

use std::collections::BTreeMap;

use ledgehop_sim::{ClientId, Room, RoomStatus};

use super::roster::Roster;
use crate::host::event::{RoomEvent, RoomEvents};

pub(super) struct PublishedRoom {
    room: Room,
    /// Whether the room has changed since the server last asked who is here.
    has_news: bool,
}

impl Default for PublishedRoom {
    fn default() -> Self {
        Self { room: Room::default(), has_news: true }
    }
}

impl PublishedRoom {
    pub(super) fn room(&self) -> &Room {
        &self.room
    }

    pub(super) fn has_news(&self) -> bool {
        self.has_news
    }

    pub(super) fn clear_news(&mut self) {
        self.has_news = false;
    }

    pub(super) fn update(&mut self, status: RoomStatus, roster: &Roster, events: &mut RoomEvents) {
        self.has_news = true;
        let listing = &mut self.room;
        if status != listing.status {
            let before = Box::new(std::mem::replace(&mut listing.status, status.clone()));
            events.push_back(RoomEvent::StatusChanged { before, after: Box::new(status) });
        }
        for (id, _) in listing.members.extract_if(.., |&id, _| roster.get(id).is_none()) {
            listing.pings_ms.remove(&id);
            events.push_back(RoomEvent::MemberGone(id));
        }
        for client in roster.clients() {
            if listing.members.get(&client.id()) != Some(&client.member) {
                listing.members.insert(client.id(), client.member.clone());
                events.push_back(RoomEvent::MemberChanged(client.member.clone()));
            }
        }
    }

    pub(super) fn set_pings(&mut self, pings_ms: BTreeMap<ClientId, u16>) {
        self.room.pings_ms = pings_ms;
    }
}
