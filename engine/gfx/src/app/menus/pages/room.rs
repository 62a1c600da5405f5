//! The pages for someone who is in a room.

use ledgehop_core::{ClientId, Command, Phase, PlayerInfo, Room};
use ledgehop_net::RoomChoice;

use super::gallery::mode_and_level;

use super::rows::{full_screen, open_options, seats, setting, vote_button};
use crate::app::destination::Place;
use crate::app::menus::context::Context;
use crate::app::menus::navigation::{Next, PageId, Purpose};
use crate::draw::one_line;
use crate::{Color, Screen, Ui};

const SPEEDS: [f64; 7] = [0.25, 0.5, 0.75, 1.0, 1.5, 2.0, 4.0];

pub(super) fn pause(ui: Ui, cx: &mut Context) -> &'static str {
    let room = cx.room.snapshot();
    let me = cx.room.own_id();
    cx.nav.link(ui, "Back to the game", Next::Close);
    offer_free_seat(ui, cx);
    answer_vote(&room, ui, cx);
    let has_picture = !cx.room.is_controller();
    if has_picture {
        cx.nav.link_page(ui, "Invite", Screen::Invite);
        cx.nav.link_page(ui, "Join a room", Screen::Join);
    }
    if cx.room.is_leader() {
        cx.nav.link_page(ui, "Mode, level and match", Screen::Room);
    } else if me.is_some() && has_picture {
        cx.nav.link_page(ui, "Call a vote", Screen::Vote);
    }
    choices(&room, me, ui, cx);
    if has_picture {
        cx.nav.link_page(ui, "Players", Screen::Players);
    }
    cx.nav.link_page(ui, "Settings", Screen::Settings);
    full_screen(ui);
    if has_picture {
        cx.nav.link_page(ui, "Recent matches", Screen::Matches);
    }
    if cx.room.is_private() { "Paused" } else { "Menu" }
}

/// A spectator has no players to add to, so it joins again with one.
fn offer_free_seat(ui: Ui, cx: &mut Context) {
    let Some(client) = cx.room.client.as_deref().filter(|it| cx.launch.can_take_seat(it)) else {
        return;
    };
    if ui.button("Take the free seat") {
        let choice = client.code().map_or(RoomChoice::Any, |code| RoomChoice::Code(code.into()));
        // The room may have had another host when this client came.
        let host = client
            .address()
            .filter(|_| !cx.launch.destination.is_by_web() && client.code().is_none());
        let address =
            host.map(|host| host.to_string()).or(client.invite_link()).or(cx.launch.address());
        cx.launch.destination.players = 1;
        cx.start(Place::Remote(address.unwrap_or_default()), choice);
    }
}

/// Each local player's choices, while they may be changed. The first player's are remembered.
fn choices(room: &Room, me: Option<ClientId>, ui: Ui, cx: &mut Context) {
    let players = me.and_then(|me| room.member(me)).map_or(&[][..], |me| &me.players);
    let can_choose = |(_, player): &(u8, &PlayerInfo)| {
        room.status().phase != Phase::Playing || player.slot.is_none()
    };
    let place = |player: &PlayerInfo| player.id.0.wrapping_sub(me.unwrap_or_default().0) as u8;
    for (local, player) in players.iter().map(|it| (place(it), it)).filter(can_choose) {
        let declared = cx.room.rules().map_or(&[][..], |rules| rules.choices());
        for &choice in declared.iter().filter(|&&choice| room.status().shows(choice)) {
            let number = format!(" ({})", local.saturating_add(1));
            let suffix = if players.len() > 1 { &number } else { "" };
            let Some(value) = setting(ui, choice, suffix, player.choice(choice)) else {
                continue;
            };
            let name = choice.name().to_owned();
            if local == 0 {
                cx.launch.choices.insert(name.clone(), value.clone());
                cx.save(|saved| {
                    saved.choices.insert(name.clone(), value.clone());
                });
            }
            cx.room.command(Command::Choose(local, name, value));
        }
    }
}

fn answer_vote(room: &Room, ui: Ui, cx: &mut Context) {
    let Some(motion) = &room.status().vote else { return };
    ui.phrase(&format!("A vote to {}", one_line(motion)), Color::GOLD);
    cx.command_button(ui, "Yes", Command::Vote(true));
    cx.command_button(ui, "No", Command::Vote(false));
}

pub(super) fn room(ui: Ui, cx: &mut Context) -> &'static str {
    let room = cx.room.snapshot();
    let status = room.status();
    mode_and_level(Purpose::Room, ui, cx);
    for option in open_options(&room, cx.room.rules()) {
        let value = setting(ui, option, "", status.option(option));
        cx.room.command(value.map(|value| Command::Set(option.name().into(), value)));
    }
    // Only a room that a player hosts can change its seats, and a controller may be that player's.
    let is_hosted_here = cx.room.client.as_deref().is_some_and(|client| {
        client.server().is_some()
            || client.is_private()
            || cx.room.is_controller() && client.code().is_none()
    });
    if let Some(rules) =
        cx.room.rules().filter(|_| is_hosted_here && status.phase != Phase::Playing)
    {
        let people = room.players().filter(|(member, _)| !member.computer).count();
        cx.room.command(seats(ui, status.max_players, people, &rules).map(Command::Seats));
    }
    if cx.room.rules().is_some_and(|rules| cx.program.has_computers(&rules)) {
        let most = status.max_players.clamp(2, 16) - 1;
        let computers = ui.number("Computer players", status.computers, 0..=most);
        cx.room.command(computers.map(Command::Computers));
    }
    let speed = ui.select("Game speed", &status.speed, &SPEEDS, |speed| format!("{speed}×"));
    cx.room.command(speed.map(Command::Speed));
    match status.phase {
        Phase::Free => {}
        Phase::Playing => cx.command_button(ui, "End the match", Command::End),
        _ => cx.command_button(ui, "Start the match", Command::Start),
    }
    match status.paused {
        _ if cx.room.is_private() => {}
        true => cx.command_button(ui, "Resume for everyone", Command::Resume),
        false => cx.command_button(ui, "Pause for everyone", Command::Pause),
    }
    "Room"
}

fn is_muted(id: ClientId, cx: &Context) -> bool {
    cx.room.chat.as_ref().is_some_and(|chat| chat.is_muted(id))
}

pub(super) fn players(ui: Ui, cx: &mut Context) -> &'static str {
    let room = cx.room.snapshot();
    let me = cx.room.own_id();
    for member in room.members() {
        let ping = room.ping_ms(member.id).map_or("connected".into(), |ms| format!("ping {ms} ms"));
        let notes = [
            (Some(member.id) == me, "you".into()),
            (room.status().leader == Some(member.id), "host".into()),
            (member.players.is_empty(), "watching".into()),
            (member.computer, "computer".into()),
            (member.controller_of.is_some(), "controller".into()),
            (member.away, "away".into()),
            (is_muted(member.id, cx), "muted".into()),
            (!member.computer, ping),
        ];
        let notes = notes
            .into_iter()
            .filter(|(holds, _)| *holds)
            .map(|(_, note): (_, String)| ui.hud.translate(&note));
        let about = Vec::<String>::from_iter(notes).join(", ");
        if ui.entry(&member.name, &about) && Some(member.id) != me {
            cx.nav.go(Next::Open(PageId::Player(member.id)));
        }
    }
    "Players"
}

pub(super) fn player(id: ClientId, ui: Ui, cx: &mut Context) -> &'static str {
    let room = cx.room.snapshot();
    let me = cx.room.own_id();
    let Some(member) = room.member(id) else {
        ui.phrase("They have left.", Color::MUTED);
        return "Player";
    };
    let name = one_line(&member.name);
    ui.quote(&name, Color::WHITE);
    let is_muted = is_muted(id, cx);
    if !member.computer
        && ui.button(if is_muted { "Unmute" } else { "Mute" })
        && let Some(chat) = &mut cx.room.chat
    {
        chat.set_muted(id, !is_muted);
    }
    if room.status().leader == me {
        cx.command_button(ui, "Kick", Command::Kick(id));
        if !member.computer {
            cx.command_button(ui, "Ban", Command::Ban(id));
        }
    } else {
        vote_button(ui, cx, "Call a vote to kick", Command::Kick(id));
        let hint = format!("To whisper, open the chat and type /w {name} and your words.");
        ui.phrase(&hint, Color::MUTED);
    }
    "Player"
}
