//! A room that moves from level to level, and what its clients keep of a match.

use ledgehop_core::{Command, Link, Phase, Profile, Replay, ReplayError, RoomSettings, Rules};
use ledgehop_game::Platformer;
use ledgehop_game::platformer::{Emote, Face, Stage};

use crate::measure::*;

fn brawl(level: Option<&str>) -> RoomSettings {
    let mut settings = RoomSettings::default();
    settings.mode = Some("brawl".into());
    settings.level = level.map(String::from);
    settings.computers = 1;
    settings.options.insert("first-to".into(), "3".into());
    settings
}

/// Plays a match, and gives the level of each round.
fn levels_played(sim: &mut Sim) -> Vec<String> {
    sim.command(Command::Start).unwrap();
    sim.run(1.0);
    let mut levels = Vec::new();
    while sim.room().status().phase == Phase::Playing {
        let round = sim.server_state().round.as_ref().filter(|round| round.stage == Stage::Running);
        if round.is_some_and(|round| usize::from(round.number) > levels.len()) {
            levels.push(sim.room().status().level.clone());
        }
        sim.run(0.1);
    }
    levels
}

#[test]
fn each_round_is_on_the_next_level_unless_someone_named_one() {
    let (mut sim, [_]) = playing::<Platformer, 1>(1, brawl(None), [Link::bad()]);
    assert_eq!(levels_played(&mut sim)[..3], ["stump", "fangs", "turrets"]);
    sim.converge().unwrap();
    sim.command(Command::Level("fangs".into())).unwrap();
    assert_eq!(levels_played(&mut sim)[..3], ["fangs"; 3]);

    let (mut sim, [_]) = playing::<Platformer, 1>(1, brawl(Some("stump")), [Link::bad()]);
    assert_eq!(levels_played(&mut sim)[..3], ["stump"; 3]);
}

#[test]
fn a_race_moves_on_too() {
    let mut settings = brawl(None);
    settings.mode = Some("race".into());
    let (mut sim, [_]) = playing::<Platformer, 1>(1, settings, [Link::default()]);
    assert_eq!(levels_played(&mut sim), ["downs", "ferry", "belfry"]);
}

#[test]
fn a_match_that_moved_is_recorded_whole_by_the_server_and_by_a_client() {
    let (mut sim, [me]) = playing::<Platformer, 1>(1, brawl(None), [Link::bad()]);
    sim.record();
    sim.session(me).record_matches();
    let rounds = levels_played(&mut sim);
    sim.run(1.0);
    let open = |file| Replay::open(file, &[Rules::of::<Platformer>()]).unwrap();
    let whole = open(sim.recording().into()).verify().unwrap().ticks;

    let mut seen = open(sim.session(me).take_recording().unwrap());
    assert!(seen.ticks() > whole * 8 / 10, "{} of {whole}", seen.ticks());
    assert!(matches!(seen.verify(), Err(ReplayError::NoInputs)));
    assert!(seen.signals(0.0, whole as f64).unwrap().iter().any(|it| it.player().is_some()));
    let (stage, room) = seen.seek(whole as f64).unwrap();
    assert_eq!((Some(&stage.config().level), room.players().count()), (rounds.last(), 2));
    assert_eq!(sim.session(me).take_recording(), None);
}

#[test]
fn a_player_can_pull_only_their_own_face() {
    let (mut sim, [ada, bo]) = playing::<Platformer, 2>(1, room("arena"), [Link::default(); 2]);
    let player = sim.session(ada).players()[0];
    let faces = [(bo, Face::Tears), (ada, Face::Laugh)].map(|(caller, face)| {
        sim.session(caller).call(&Emote { player, face });
        sim.run(1.0);
        sim.confirmed_state(bo).unwrap().1.players[0].emote.map(|(face, _)| face)
    });
    assert_eq!(faces, [None, Some(Face::Laugh)]);
}

#[test]
fn the_second_person_is_player_2_with_an_avatar_of_their_own_whatever_computers_there_are() {
    let mut settings = room("arena");
    settings.computers = 3;
    let mut sim = Sim::new(1, settings);
    for _ in 0..2 {
        sim.join(Profile::new(""), Link::default()).unwrap();
        sim.run(1.0);
    }
    let seen = sim.room().members().map(|member| (member.name.as_str(), member.avatar));
    assert_eq!(Vec::from_iter(seen), [("Player 1", 0), ("Bolt", 1), ("Gizmo", 2), ("Player 2", 4)]);
}
