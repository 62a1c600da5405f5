//! Channels, routes and chat.

use ledgehop_core::*;

use crate::support::*;
use crate::toy::{FILES, VOICE};

#[test]
fn a_game_meets_every_kind_of_event_in_one_match() {
    let (mut sim, [first, second]) = playing(duel(), Link::default());
    for command in [Command::Start, Command::Pause, Command::Resume] {
        sim.session(first).command(command);
        sim.run(0.5);
    }
    sim.session(second).send(Route::Rules, Channel::GAME, &[7]).unwrap();
    sim.leave(second);
    sim.run(0.5);
    sim.session(first).command(Command::End);
    sim.run(0.5);
    assert_eq!(
        log(&sim),
        ["join 1", "join 2", "start", "pause", "resume", "game [7]", "leave 2", "end"]
    );
}

#[test]
fn chat_and_messages_reach_one_client_a_group_or_everyone() {
    let (mut sim, peers @ [sender, grouped, _, _]) = playing(free_play(), Link::default());
    sim.session(grouped).command(Command::JoinGroup("red".into()));
    sim.run(0.2);
    let mut audience = |send: &dyn Fn(&mut Session), line: &str| {
        send(sim.session(sender));
        sim.run(0.2);
        peers.map(|peer| heard(&mut sim, peer).iter().filter(|heard| *heard == line).count())
    };
    let text = "Γειά, Жора 🦊\n\u{1b}[2J";
    let routes = [
        (Route::Everyone, [1, 1, 1, 1]),
        (Route::Group("red".into()), [0, 1, 0, 0]),
        (Route::Client(ClientId(3)), [0, 0, 1, 0]),
    ];
    for (route, mut expected) in routes {
        for channel in [Channel::USER, FILES, VOICE] {
            let send = |session: &mut Session| session.send(route.clone(), channel, b"hi").unwrap();
            assert_eq!(audience(&send, &format!("{}: hi", channel.name())), expected);
        }
        expected[0] = 1;
        let chat = |session: &mut Session| _ = session.chat(route.clone(), text);
        assert_eq!(audience(&chat, &format!("chat: {text}")), expected);
    }
}

#[test]
fn a_client_cannot_speak_for_the_host_or_on_an_undeclared_channel() {
    let (mut sim, [me]) = playing(free_play(), Link::default());
    let codes = [Channel::SYSTEM, Channel::CHAT, Channel::reliable("pirate")]
        .map(|channel| sim.session(me).send(Route::Everyone, channel, b"hi").unwrap_err().code);
    assert_eq!(codes, ["not_allowed", "not_allowed", "bad_request"]);
}

#[test]
fn a_bulk_transfer_holds_up_neither_chat_nor_play() {
    for faults in ["delay=30ms,rate=2mbit", "delay=30ms,rate=2mbit,udp=off"] {
        let (mut sim, [sender, reader]) = playing(free_play(), link(faults));
        sim.session(reader).set_input(0, holding(Button::RIGHT));
        sim.run(0.5);
        let file = "x".repeat(2_000_000);
        sim.session(sender).send(Route::Client(ClientId(2)), FILES, file.as_bytes()).unwrap();
        let mut rounds = 0;
        let mut arrived = false;
        while !arrived {
            let updates = sim.session(reader).stats().updates;
            sim.session(sender).chat(Route::Everyone, "still here");
            sim.run(0.4);
            let lines = heard(&mut sim, reader);
            assert!(lines.contains(&"chat: still here".into()), "{faults}, round {rounds}");
            assert!(sim.session(reader).stats().updates >= updates + 8, "{faults}, round {rounds}");
            rounds += 1;
            arrived = lines.contains(&format!("files: {file}"));
            assert!(rounds < 50);
        }
        assert!(rounds > 30);
    }
}

#[test]
fn a_chat_only_client_hears_the_room_and_nothing_of_the_game() {
    let (mut sim, [talker]) = playing(room("free", "noisy", SyncMode::State), Link::default());
    let mut profile = Profile::new("Log");
    profile.chat_only = true;
    let listener = sim.join(profile, Link::default()).unwrap();
    sim.run(1.0);
    sim.session(talker).chat(Route::Everyone, "hello");
    sim.session(talker).send(Route::Everyone, Channel::USER, b"unheard").unwrap();
    sim.run(0.2);
    sim.leave(talker);
    sim.run(2.0);
    assert_eq!(heard(&mut sim, listener), ["chat: hello", "system: Ada left"]);
    assert_eq!(
        (sim.session(listener).status(), sim.confirmed_state(listener)),
        (Status::Playing, None)
    );
    assert!(sim.traffic(listener).bytes < 3000);
}
