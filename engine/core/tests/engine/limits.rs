//! Each of the host's limits lets the most through, and refuses one more.

use ledgehop_core::{
    Button, Call, Channel, ClientId, Command, Input, Layout, Link, Profile, Route, SyncMode,
};
use ledgehop_sim::limits::*;
use serde::{Deserialize, Serialize};

use crate::support::*;
use crate::toy::{Deposit, FILES, SAVED, VOICE};

#[test]
fn names_layouts_and_local_players() {
    let named = |count: usize| Profile::new(&"Ж".repeat(count));
    let declaring = |layout| with_players(vec![Some(layout)]);
    let buttons =
        |count| declaring((0..count).fold(Layout::default(), |layout, _| layout.button("b")));
    let axes = |count| declaring((0..count).fold(Layout::default(), |layout, _| layout.axis("a")));
    let label = |bytes: usize| declaring(Layout::default().button(&"b".repeat(bytes)));
    let players = |count| with_players(vec![None; count]);
    let cases: [(&dyn Fn(usize) -> Profile, usize); 5] = [
        (&named, NAME_CHARS),
        (&buttons, BUTTONS),
        (&axes, AXES),
        (&label, LABEL_BYTES),
        (&players, LOCAL_PLAYERS),
    ];
    for (profile, most) in cases {
        let mut sim = Sim::new(1, free_play());
        let refusal = sim.join(profile(most + 1), Link::default()).unwrap_err();
        assert!(
            refusal.code == "bad_request" && refusal.message.contains(&most.to_string()),
            "{refusal}"
        );
        let me = sim.join(profile(most), Link::default()).unwrap();
        sim.run(0.5);
        assert_eq!(sim.session(me).room().members().count(), 1);
    }
}

#[test]
fn players_and_spectators() {
    let mut settings = free_play();
    settings.max_players = Some(PLAYERS);
    let mut sim = Sim::new(1, settings.clone());
    assert_eq!((0..PLAYERS + 1).filter(|_| player(&mut sim).is_ok()).count(), PLAYERS);
    assert_eq!((0..SPECTATORS + 1).filter(|_| spectator(&mut sim).is_ok()).count(), SPECTATORS);
    sim.run(0.05);
    assert_eq!(seats(&sim).last(), Some(&(256, 255)));
    settings.max_players = Some(PLAYERS + 1);
    assert!(settings.check(&ledgehop_core::Rules::of::<crate::toy::Toy>()).is_err());
}

#[test]
fn chat_lines_and_groups() {
    let (mut sim, [me]) = playing(free_play(), Link::default());
    for count in [CHAT_CHARS, CHAT_CHARS + 1] {
        sim.session(me).chat(Route::Everyone, &"Ж".repeat(count));
    }
    assert_eq!(refusals(&mut sim, me), ["a chat line has at most 500 characters"]);
    for group in 0..=GROUPS {
        sim.session(me).command(Command::JoinGroup(group.to_string()));
    }
    assert_eq!(refusals(&mut sim, me).len(), 1);
    assert_eq!(sim.room().member(ClientId(1)).unwrap().groups.len(), GROUPS);
}

#[test]
fn the_rate_of_chat() {
    let (mut sim, [me]) = playing(free_play(), Link::default());
    let mut refused = 0;
    for _ in 0..25 {
        for _ in 0..20 {
            _ = sim.session(me).chat(Route::Everyone, "hi");
        }
        refused += refusals(&mut sim, me).len();
    }
    assert!((500 - refused).abs_diff((CHAT_BURST + 4.8 * CHAT_PER_S) as usize) <= 1, "{refused}");
}

#[test]
fn sizes_of_messages_and_calls() {
    #[derive(Serialize, Deserialize)]
    struct Speech(String);
    impl Call for Speech {
        const NAME: &str = "speech";
        type Reply = ();
    }
    let (mut sim, [me]) = playing(free_play(), Link::default());
    let cases = [
        (Route::Everyone, VOICE, SMALL_PAYLOAD_BYTES),
        (Route::Rules, Channel::GAME, SMALL_PAYLOAD_BYTES),
        (Route::Everyone, FILES, PAYLOAD_BYTES),
    ];
    for (route, channel, most) in cases {
        let mut send = |bytes| sim.session(me).send(route.clone(), channel, &vec![0; bytes]);
        assert_eq!((send(most), send(most + 1).unwrap_err().code), (Ok(()), "too_large".into()));
    }
    for bytes in [SMALL_PAYLOAD_BYTES - 3, SMALL_PAYLOAD_BYTES, 2 * MESSAGE_BYTES] {
        sim.session(me).call(&Speech("x".repeat(bytes)));
    }
    assert_eq!(refusals(&mut sim, me), ["a call holds at most 900 bytes"; 2]);
}

#[test]
fn calls_that_are_open_and_events_that_wait_for_a_tick() {
    let (mut sim, peers) = playing::<3>(free_play(), Link::default());
    sim.command(Command::Pause).unwrap();
    sim.run(0.5);
    let refused = peers.map(|peer| {
        for _ in 0..=OPEN_CALLS {
            _ = sim.session(peer).call(&Deposit(1));
        }
        refusals(&mut sim, peer).len()
    });
    assert_eq!(refused, [1, 1, 3 * OPEN_CALLS + 1 - FRAME_EVENTS]);
    sim.command(Command::Resume).unwrap();
    sim.run(0.5);
    assert_eq!(sim.server_state().bank as usize, FRAME_EVENTS);
}

#[test]
fn a_backlog_costs_the_sender_its_message_and_not_the_reader_its_seat() {
    let (mut sim, [sender, reader]) = playing(free_play(), Link::default());
    sim.set_link(reader, link("rate=100kbit"));
    let file = vec![0; PAYLOAD_BYTES];
    let send = |sim: &mut Sim| sim.session(sender).send(Route::Client(ClientId(2)), FILES, &file);
    let fit = BACKLOG_BYTES / PAYLOAD_BYTES - 1;
    assert_eq!((0..=fit).filter(|_| send(&mut sim).is_ok()).count(), fit);
    sim.run(2.0);
    send(&mut sim).unwrap();
    sim.run(1.0);
    let refusal =
        "system: a message on files was not delivered: client 2 has too much waiting for it";
    assert_eq!(
        (heard(&mut sim, sender), closed_for(&mut sim, reader)),
        (vec![refusal.into()], None)
    );
}

#[test]
fn notices_that_nobody_reads() {
    let (mut sim, [me]) = playing(free_play(), Link::default());
    for number in 0..WAITING_EVENTS + 50 {
        sim.session(me)
            .send(Route::Everyone, Channel::USER, number.to_string().as_bytes())
            .unwrap();
    }
    sim.run(1.0);
    assert_eq!(notices(&mut sim, me).len(), WAITING_EVENTS);
}

#[test]
fn bans_that_are_remembered() {
    let mut sim = Sim::new(1, free_play());
    let first = player(&mut sim).unwrap();
    for id in 1..=BANS as u32 {
        sim.command(Command::Ban(ClientId(id))).unwrap();
        player(&mut sim).unwrap();
    }
    assert_eq!(
        sim.join_from(first, Profile::new("Ada"), Link::default()).unwrap_err().code,
        "banned"
    );
    sim.command(Command::Ban(ClientId(BANS as u32 + 1))).unwrap();
    sim.join_from(first, Profile::new("Ada"), Link::default()).unwrap();
}

#[test]
fn a_level_with_too_many_files_or_bytes() {
    SAVED.set(vec![vec![]; LEVEL_PARTS]);
    let (mut sim, [_]) = playing(room("free", "saved", SyncMode::State), Link::default());
    for files in [vec![vec![]; LEVEL_PARTS + 1], vec![vec![0; LEVEL_BYTES + 1]]] {
        SAVED.set(files);
        let refusal = sim.command(Command::Level("saved".into())).unwrap_err();
        assert_eq!(refusal.message, "a level has at most 256 MB in 4096 files, images included");
    }
}

#[test]
fn a_pointer_out_of_reach_and_a_button_that_cannot_exist() {
    let input = Input::default().with_pointer(Some([i32::MIN, i32::MAX])).with(Button(200), true);
    assert_eq!(input, Input::default().with_pointer(Some([-POINTER_REACH, POINTER_REACH])));
}
