//! The room's rules, with no simulation and no packets.

use std::net::Ipv4Addr;

use ledgehop_sim::setup::LevelJob;
use ledgehop_sim::{Digest, Phase, PlayerId};

use super::*;
use crate::fixture::{Diary, START, level};
use crate::host::{JoinAttempt, Output, RoomSaveOwner, first_level};
use crate::saves::{PlayerSecret, SaveHostId, SaveIdentity, SaveKey};
use crate::wire::control::CallBody;
use crate::wire::join::JoinRequest;
use crate::wire::plain::PlainRequest;
use crate::{Command, Identity, Profile, RefusalCode};

fn room(settings: RoomSettings) -> ServerRoom {
    let mut room = ServerRoom::open(level(&settings), settings, START);
    events(&mut room);
    room
}

fn in_mode(mode: &str) -> RoomSettings {
    RoomSettings { mode: Some(mode.into()), ..RoomSettings::default() }
}

/// Joins from the address that ends in `address`.
fn join(room: &mut ServerRoom, address: u8) -> Result<ClientId, Refusal> {
    room.join(&attempt(room, address))
}

fn attempt(room: &ServerRoom, address: u8) -> JoinAttempt {
    JoinAttempt {
        request: JoinRequest::new(Profile::new("Ada")),
        identity: Identity::ip(Ipv4Addr::new(192, 0, 2, address).into()),
        plain: false,
        owner: false,
        fresh_token: format!("token {}", room.roster.next_id()),
        save_identity: None,
    }
}

fn events(room: &mut ServerRoom) -> Vec<RoomEvent> {
    room.publish();
    std::iter::from_fn(|| room.poll_event()).collect()
}

/// Gives a client's command, and returns what followed.
fn ask(room: &mut ServerRoom, client: ClientId, command: Command) -> Vec<RoomEvent> {
    events(room);
    let ask = CallBody::Room(command);
    room.on_replication_event(ReplicationEvent::Call { client, serial: 1, is_retry: false, ask });
    events(room)
}

fn refusal_in(events: &[RoomEvent]) -> Option<&str> {
    events.iter().find_map(|event| match event {
        RoomEvent::CallEnded { outcome: CallOutcome::Refused(why), .. } => Some(why.as_str()),
        _ => None,
    })
}

fn job_in(events: Vec<RoomEvent>) -> Option<LevelJob> {
    events.into_iter().find_map(|event| match event {
        RoomEvent::Output(Output::Load(job)) => Some(*job),
        _ => None,
    })
}

fn leave(room: &mut ServerRoom, client: ClientId) {
    room.on_replication_event(ReplicationEvent::Gone(
        client,
        crate::host::event::PresenceChange::Left,
    ));
}

/// Lets `seconds` pass, in which only the `heard` clients send anything.
fn wait(room: &mut ServerRoom, seconds: Seconds, heard: &[ClientId]) {
    for _ in 0..(seconds * 10.0) as u32 {
        room.set_time(room.now() + 0.1);
        for &client in heard {
            room.hear_native(client);
        }
        room.advance(|_| false);
    }
}

#[test]
fn ids_run_out_and_never_wrap() {
    let mut room = room(RoomSettings::default());
    room.roster.skip_ids_to(u32::MAX);
    join(&mut room, 1).unwrap();
    let refusal = join(&mut room, 1).unwrap_err();
    assert_eq!(refusal.message, "the server has used up its ids; restart it");
}

#[test]
fn a_match_is_due_three_seconds_after_all_are_ready_unless_someone_joins() {
    let mut room = room(in_mode("duel"));
    let first = join(&mut room, 1).unwrap();
    assert_eq!(room.count_down(), None);
    ask(&mut room, first, Command::Ready(true));
    assert_eq!(room.count_down(), Some(3.0));
    join(&mut room, 2).unwrap();
    assert_eq!((room.count_down(), room.flow.status().phase), (None, Phase::Lobby));
}

#[test]
fn someone_who_joins_during_a_match_is_seated_when_it_ends() {
    let mut room = room(in_mode("duel"));
    let leader = join(&mut room, 1).unwrap();
    ask(&mut room, leader, Command::Start);
    join(&mut room, 2).unwrap();
    let seats = |events: Vec<RoomEvent>| {
        events.iter().any(|it| matches!(it, RoomEvent::Seated { player: PlayerId(2), slot: 1, .. }))
    };
    assert!(!seats(events(&mut room)));
    assert!(seats(ask(&mut room, leader, Command::End)));
}

#[test]
fn the_rules_hear_that_a_silent_player_is_away() {
    let mut room = room(RoomSettings::default());
    let [_, heard] = [1, 2].map(|address| join(&mut room, address).unwrap());
    wait(&mut room, 5.5, &[heard]);
    let away = events(&mut room).into_iter().find_map(|event| match event {
        RoomEvent::SeatingChanged(it) => Some(Vec::from_iter(it.seats.iter().map(|it| it.is_away))),
        _ => None,
    });
    assert_eq!(away, Some(vec![true, false]));
}

#[test]
fn an_idle_leader_loses_the_lead_and_then_their_seat() {
    let mut room = room(RoomSettings { idle_s: Some(30), ..in_mode("duel") });
    let [idle, active] = [1, 2].map(|address| join(&mut room, address).unwrap());
    ask(&mut room, active, Command::Ready(true));
    let mut state_after = |seconds| {
        for _ in 0..seconds {
            room.note_activity(active);
            wait(&mut room, 1.0, &[idle, active]);
        }
        (room.roster.leader(), room.roster.seats_taken())
    };
    assert_eq!(
        [9, 2, 20].map(&mut state_after),
        [(Some(idle), 2), (Some(active), 2), (Some(active), 1)]
    );
}

#[test]
fn leaving_does_not_escape_a_vote_to_ban() {
    for comes_back in [false, true] {
        let mut room = room(RoomSettings::default());
        let [caller, voter, target] = [1, 2, 3].map(|address| join(&mut room, address).unwrap());
        ask(&mut room, caller, Command::Propose(Command::Ban(target).into()));
        leave(&mut room, target);
        if comes_back {
            join(&mut room, 3).unwrap();
        }
        ask(&mut room, voter, Command::Vote(true));
        room.advance(|_| false);
        assert_eq!(Vec::from_iter(room.roster.people().map(Client::id)), [caller, voter]);
        assert_eq!(join(&mut room, 3).unwrap_err().kind(), Some(RefusalCode::Banned));
    }
}

#[test]
fn a_leader_can_ban_someone_who_has_just_left_and_their_housemate_stays() {
    let mut room = room(RoomSettings::default());
    let [leader, housemate, target] = [1, 2, 2].map(|address| join(&mut room, address).unwrap());
    leave(&mut room, target);
    assert_eq!(refusal_in(&ask(&mut room, leader, Command::Ban(target))), None);
    assert!(room.roster.get(housemate).is_some() && join(&mut room, 2).is_err());
    let nobody = ask(&mut room, leader, Command::Ban(ClientId(9)));
    assert_eq!(refusal_in(&nobody), Some("there is no client 9"));
}

/// A room that Ada founded, from which the operator banned address 2 and she banned address 3.
fn snapshot_with_founder_and_bans(host: SaveHostId, ada: SaveIdentity) -> Vec<u8> {
    let settings = RoomSettings::default();
    let level = first_level(Rules::of::<Diary>(), &settings).unwrap().run().unwrap();
    let start = HostStart { saves: Some((host, RoomSaveOwner::Founder)), ..START };
    let mut room = ServerRoom::open(level.clone(), settings, start);
    let ada = room.join(&JoinAttempt { save_identity: Some(ada), ..attempt(&room, 1) }).unwrap();
    for event in events(&mut room) {
        if let RoomEvent::Output(Output::Save(SaveTask::Load(key))) = event {
            room.take_save_result(SaveResult::Loaded(key, Ok(None)));
        }
    }
    let [pest, rival] = [2, 3].map(|address| join(&mut room, address).unwrap());
    room.take_command(Asker::Operator { ticket: 1 }, Command::Ban(pest));
    ask(&mut room, ada, Command::Ban(rival));
    room.snapshot(World::start(&*level.game, 1, 0)).to_bytes().unwrap()
}

#[test]
fn after_a_restart_the_founder_is_known_and_players_cannot_lift_the_operators_ban() {
    let host = SaveHostId(Digest::of(b"den"));
    let ada = PlayerSecret(Digest::of(b"Ada")).identity_at(host);
    let sample = include_bytes!("../../../samples/room-v1-founder.snapshot");
    for bytes in [&snapshot_with_founder_and_bans(host, ada)[..], sample] {
        let snapshot =
            RoomSnapshot::from_bytes(bytes, Rules::of::<Diary>(), &LevelJob::run).unwrap();
        let start = HostStart { saves: Some((host, RoomSaveOwner::Founder)), ..START };
        let level = snapshot.level.clone();
        let mut room =
            ServerRoom::restore(&snapshot, level, RoomSettings::default(), start).unwrap();
        let founder = room.handoff().saves.and_then(|saves| saves.founder);
        assert_eq!(founder.map(|founder| founder.identity), Some(ada));
        assert!(join(&mut room, 3).is_err());
        room.roster.bans.lift(bans::Authority::Players);
        assert!(join(&mut room, 2).is_err() && join(&mut room, 3).is_ok());
    }
}

#[test]
fn players_make_levels_only_where_the_server_allows_their_levels() {
    let make = || Command::Mode("make".into());
    for allows_levels in [false, true] {
        let mut room = room(RoomSettings { allows_levels, ..RoomSettings::default() });
        let leader = join(&mut room, 1).unwrap();
        let refusal = (!allows_levels).then_some(crate::refusal::NO_PLAYERS_LEVELS);
        assert_eq!(refusal_in(&ask(&mut room, leader, Command::Propose(make().into()))), refusal);
        let events = ask(&mut room, leader, make());
        assert_eq!(refusal_in(&events), refusal);
        assert_eq!(job_in(events).is_some(), allows_levels);
    }
    let mut room = room(RoomSettings::default());
    room.take_command(Asker::Operator { ticket: 0 }, make());
    assert!(job_in(events(&mut room)).is_some());
}

#[test]
fn an_emptied_room_goes_back_to_its_level_and_the_operator_who_emptied_it_is_answered() {
    let mut room = room(in_mode("duel"));
    let leader = join(&mut room, 1).unwrap();
    let job = job_in(ask(&mut room, leader, Command::Level("second".into()))).unwrap();
    room.take_level(job.run());
    events(&mut room);
    room.take_command(Asker::Operator { ticket: 7 }, Command::Kick(leader));
    let events = events(&mut room);
    assert!(events.iter().any(|it| matches!(it, RoomEvent::Output(Output::Commanded(7, Ok(()))))));
    assert_eq!(job_in(events).unwrap().key().source.as_deref(), Some("first"));
}

#[test]
fn a_reset_that_goes_back_to_the_chosen_level_watches_its_files_again() {
    let mut room = room(in_mode("duel"));
    let leader = join(&mut room, 1).unwrap();
    let next = LevelJob::new(room.rules(), room.levels.current().mode, Some("second".into()));
    room.levels.load(LoadReason::Rules, next.clone(), &mut room.events);
    room.take_level(next.run());
    events(&mut room);
    room.take_plain(leader, 0, PlainRequest::Reset { seed: 1 }).unwrap();
    let watched = events(&mut room).into_iter().find_map(|event| match event {
        RoomEvent::Output(Output::Watch { level, .. }) => Some(level),
        _ => None,
    });
    assert_eq!(watched.as_deref(), Some("first"));
}

/// A room of a game with saves, in which Ada has just joined and no save has loaded.
fn room_that_is_loading() -> (ServerRoom, ClientId, Vec<SaveKey>) {
    let host = SaveHostId(Digest::of(b"den"));
    let start = HostStart { saves: Some((host, RoomSaveOwner::Host)), ..START };
    let settings = RoomSettings::default();
    let level = first_level(Rules::of::<Diary>(), &settings).unwrap().run().unwrap();
    let mut room = ServerRoom::open(level, settings, start);
    let save_identity = Some(PlayerSecret(Digest::of(b"Ada")).identity_at(host));
    let ada = room.join(&JoinAttempt { save_identity, ..attempt(&room, 1) }).unwrap();
    let keys = events(&mut room).into_iter().filter_map(|event| match event {
        RoomEvent::Output(Output::Save(SaveTask::Load(key))) => Some(key),
        RoomEvent::Seated { .. } => panic!("a player was seated before their save had loaded"),
        _ => None,
    });
    let keys = keys.collect();
    (room, ada, keys)
}

fn has_seated(events: &[RoomEvent]) -> bool {
    events.iter().any(|event| matches!(event, RoomEvent::Seated { .. }))
}

#[test]
fn seats_and_commands_wait_for_the_rooms_save_and_the_players() {
    let (mut room, ada, keys) = room_that_is_loading();
    assert!(ask(&mut room, ada, Command::Start).is_empty());
    let after_each = keys.into_iter().map(|key| {
        room.take_save_result(SaveResult::Loaded(key, Ok(None)));
        (has_seated(&events(&mut room)), room.next_held().is_some())
    });
    assert_eq!(Vec::from_iter(after_each), [(false, false), (true, true)]);
}

#[test]
fn a_storage_that_never_answers_holds_nobody_up_for_long() {
    let (mut room, ..) = room_that_is_loading();
    let is_seated_at = |now| {
        room.set_time(now);
        room.advance(|_| false);
        has_seated(&events(&mut room))
    };
    assert_eq!([2.9, 3.1].map(is_seated_at), [false, true]);
}
