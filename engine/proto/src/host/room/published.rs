//! What has changed in the room since clients last heard of it.

use ledgehop_sim::{Room, RoomStatus};

use super::roster::Roster;
use crate::host::event::{RoomEvent, RoomEvents};

/// Brings `room`, which is what clients last heard, up to date, and reports each change.
pub(super) fn update(
    room: &mut Room,
    status: RoomStatus,
    roster: &Roster,
    events: &mut RoomEvents,
) {
    if status != room.status {
        let before = Box::new(std::mem::replace(&mut room.status, status.clone()));
        events.push_back(RoomEvent::StatusChanged { before, after: Box::new(status) });
    }
    for (id, _) in room.members.extract_if(.., |&id, _| roster.get(id).is_none()) {
        room.pings_ms.remove(&id);
        events.push_back(RoomEvent::MemberGone(id));
    }
    for client in roster.clients() {
        if room.members.get(&client.id()) != Some(&client.member) {
            room.members.insert(client.id(), client.member.clone());
            events.push_back(RoomEvent::MemberChanged(client.member.clone()));
        }
    }
}
