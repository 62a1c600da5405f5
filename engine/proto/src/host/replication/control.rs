//! What happens in the room and the game, as messages on native clients' reliable streams.

use ledgehop_sim::content::SetupInfo;
use ledgehop_sim::{ClientId, Signal, TickResult};

use super::native::{NativeClient, NativeClients, encode, system_line};
use super::view::HostView;
use crate::host::event::RoomEvent;
use crate::wire::channels::queue_of;
use crate::wire::control::HostMessage;
use crate::wire::stream::{CONTROL, LEVEL};

fn everyone(_: ClientId, _: &NativeClient) -> bool {
    true
}

fn introduced(_: ClientId, client: &NativeClient) -> bool {
    client.is_introduced
}

fn connected(_: ClientId, client: &NativeClient) -> bool {
    client.lanes.is_some()
}

fn in_game(_: ClientId, client: &NativeClient) -> bool {
    !client.chat_only
}

pub(super) fn tell_of(event: &RoomEvent, clients: &mut NativeClients) {
    match event {
        RoomEvent::PresenceChanged { member, change } => {
            let line = format!("{} {}", member.name, change.words());
            clients.tell(CONTROL, everyone, &system_line(&line));
        }
        RoomEvent::StatusChanged { after, .. } => {
            clients.tell(CONTROL, introduced, &HostMessage::Status((**after).clone()));
        }
        RoomEvent::MemberChanged(member) => {
            clients.tell(CONTROL, introduced, &HostMessage::Member(member.clone()));
        }
        RoomEvent::MemberGone(id) => clients.tell(CONTROL, introduced, &HostMessage::Gone(*id)),
        RoomEvent::Announced(text) => clients.tell(CONTROL, everyone, &system_line(text)),
        RoomEvent::Told { client, text } => {
            clients.tell(CONTROL, |id, _| id == *client, &system_line(text));
        }
        RoomEvent::Chat { line, hearers } => {
            clients.tell(CONTROL, |id, _| hearers.contains(&id), &HostMessage::Chat(line.clone()));
        }
        RoomEvent::Message { message, channel, hearers } => {
            let message = HostMessage::Message(message.clone());
            clients.tell(queue_of(*channel), |id, _| hearers.contains(&id), &message);
        }
        RoomEvent::CallEnded { client, serial, outcome } => {
            let outcome = HostMessage::Outcome { serial: *serial, outcome: outcome.clone() };
            clients.tell(CONTROL, |id, _| id == *client, &outcome);
        }
        RoomEvent::SuccessionChanged { order, handoff, recipients } => {
            let message = |handoff| HostMessage::Succession { order: order.clone(), handoff };
            let with_handoff = message(Some(handoff.clone()));
            clients.tell(CONTROL, |id, _| recipients.contains(&id), &with_handoff);
            let is_other = |id, client: &_| !recipients.contains(&id) && connected(id, client);
            clients.tell(CONTROL, is_other, &message(None));
        }
        RoomEvent::HostStatusChanged(host_status) => {
            clients.tell(CONTROL, connected, &HostMessage::HostStatus(host_status.clone()));
        }
        _ => {}
    }
}

pub(super) fn tell_of_tick(result: &TickResult, view: HostView, clients: &mut NativeClients) {
    for data in &result.output.emitted {
        let hears = |id, client: &_| in_game(id, client) && view.may_hear(id, data);
        let signal = Signal { player: None, data: data.clone() };
        clients.tell(CONTROL, hears, &HostMessage::Signal(signal));
    }
    if result.output.highlight {
        clients.tell(CONTROL, in_game, &HostMessage::Highlight(result.frame.tick));
    }
}

pub(super) fn tell_of_setup(info: &SetupInfo, clients: &mut NativeClients) {
    for (_, client) in clients.iter_mut() {
        client.stream.cancel(LEVEL);
    }
    clients.tell(CONTROL, in_game, &HostMessage::Setup(info.clone()));
}

/// Sends the whole room and its level to those who have not had them.
pub(super) fn introduce(view: HostView, clients: &mut NativeClients) {
    let describe =
        || HostMessage::Room(view.room.status().clone(), view.room.members().cloned().collect());
    let mut whole_room = None;
    for (_, client) in clients.iter_mut().filter(|(_, client)| !client.is_introduced) {
        client.is_introduced = true;
        client.stream.push(CONTROL, whole_room.get_or_insert_with(|| encode(&describe())).clone());
        if !client.chat_only {
            client.tell(&HostMessage::Setup(view.simulation.info().clone()));
        }
    }
}
