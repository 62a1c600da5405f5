//! The room's events, as messages on the reliable streams of Ledgehop's own clients.

use std::collections::BTreeMap;

use ledgehop_sim::content::SetupInfo;
use ledgehop_sim::{Channel, ClientId, Message, Room, signal};

use super::follower::{Follower, encode};
use crate::host::event::RoomEvent;
use crate::wire::channels::queue_of;
use crate::wire::control::Down;
use crate::wire::stream::{CONTROL, LEVEL};

type Followers = BTreeMap<ClientId, Follower>;

pub(super) fn spread(event: &RoomEvent, followers: &mut Followers) {
    let everyone = |_: ClientId, _: &Follower| true;
    let introduced = |_: ClientId, follower: &Follower| follower.introduced;
    let in_game = |_: ClientId, follower: &Follower| !follower.chat_only;
    let only = |client: &ClientId| {
        let client = *client;
        move |id: ClientId, _: &Follower| id == client
    };
    match event {
        RoomEvent::Moved { member, movement } => {
            let line = format!("{} {}", member.name, movement.words());
            tell(followers, everyone, &system_line(&line));
        }
        RoomEvent::StatusChanged { after, .. } => {
            tell(followers, introduced, &Down::Status((**after).clone()));
        }
        RoomEvent::MemberChanged(member) => {
            tell(followers, introduced, &Down::Member(member.clone()));
        }
        RoomEvent::MemberGone(id) => tell(followers, introduced, &Down::Gone(*id)),
        RoomEvent::SetupChanged { info, .. } => {
            for follower in followers.values_mut() {
                follower.stream.cancel(LEVEL);
            }
            tell(followers, in_game, &Down::Setup(info.clone()));
        }
        RoomEvent::Announced(text) => tell(followers, everyone, &system_line(text)),
        RoomEvent::Told { client, text } => tell(followers, only(client), &system_line(text)),
        RoomEvent::Chat { line, hearers } => {
            tell(followers, |id, _| hearers.contains(&id), &Down::Chat(line.clone()));
        }
        RoomEvent::Message { message, channel, hearers } if channel.reliable => {
            let encoded = encode(&Down::Message(message.clone()));
            for (_, follower) in followers.iter_mut().filter(|(id, _)| hearers.contains(id)) {
                follower.stream.push(queue_of(*channel), encoded.clone());
            }
        }
        RoomEvent::Emitted { data, hearers } => {
            let signal = signal::signal(None, data.clone());
            let may_hear = |id| hearers.as_ref().is_none_or(|hearers| hearers.contains(&id));
            tell(followers, |id, it| in_game(id, it) && may_hear(id), &Down::Signal(signal));
        }
        RoomEvent::Highlight(tick) => tell(followers, in_game, &Down::Highlight(*tick)),
        RoomEvent::CallEnded { client, serial, outcome } => {
            let outcome = Down::Outcome { serial: *serial, outcome: outcome.clone() };
            tell(followers, only(client), &outcome);
        }
        RoomEvent::Commanded { client, request } => {
            tell(followers, only(client), &Down::Command(request.clone()));
        }
        RoomEvent::SuccessionChanged { order, handoff, heirs } => {
            let to_heirs =
                Down::Succession { order: order.clone(), handoff: Some(handoff.clone()) };
            tell(followers, |id, _| heirs.contains(&id), &to_heirs);
            let is_other = |id, other: &Follower| !heirs.contains(&id) && other.lanes.is_some();
            tell(followers, is_other, &Down::Succession { order: order.clone(), handoff: None });
        }
        RoomEvent::StandingChanged(standing) => {
            let is_connected = |_, follower: &Follower| follower.lanes.is_some();
            tell(followers, is_connected, &Down::Standing(standing.clone()));
        }
        _ => {}
    }
}

/// Sends the whole room to those who have not had it.
pub(super) fn introduce(followers: &mut Followers, room: &Room, setup: &SetupInfo) {
    let members = || room.members().cloned().collect();
    let mut whole_room = None;
    for follower in followers.values_mut().filter(|follower| !follower.introduced) {
        follower.introduced = true;
        let whole_room =
            whole_room.get_or_insert_with(|| encode(&Down::Room(room.status().clone(), members())));
        follower.stream.push(CONTROL, whole_room.clone());
        if !follower.chat_only {
            follower.tell(&Down::Setup(setup.clone()));
        }
    }
}

fn tell(followers: &mut Followers, hears: impl Fn(ClientId, &Follower) -> bool, message: &Down) {
    let mut encoded = None;
    for (_, follower) in followers.iter_mut().filter(|(id, follower)| hears(**id, follower)) {
        follower.stream.push(CONTROL, encoded.get_or_insert_with(|| encode(message)).clone());
    }
}

fn system_line(text: &str) -> Down {
    Down::Message(Message::new(None, Channel::SYSTEM, text.as_bytes()))
}
