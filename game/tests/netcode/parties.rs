//! A party that is opened on someone's own level.

use ledgehop_core::testkit::Peer;
use ledgehop_core::{
    Button, Command, Input, Link, Phase, Profile, Replay, RoomSettings, Rules, SyncMode,
};
use ledgehop_game::Platformer;
use ledgehop_game::platformer::{JUMP, Stage};
use ledgehop_game::sketch::{Edit, Sketch};

use crate::measure::*;

const LEVEL_FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/levels/downs.tmx");

fn one_game_parties() -> RoomSettings {
    let mut settings = RoomSettings::default();
    settings.mode = Some("party".into());
    settings.allows_levels = true;
    settings.options.insert("party-games".into(), "1".into());
    settings
}

fn bring(sim: &mut Sim, peer: Peer, sketch: &Sketch) {
    sim.run(1.0);
    sim.session(peer).command(Command::Bring("party".into(), "Mine".into(), sketch.to_bytes()));
    sim.run(2.0);
}

/// Starts a party afresh, and gives the mode and the level of each offer.
fn call_vote(sim: &mut Sim) -> Vec<(&'static str, String)> {
    if sim.room().status().phase == Phase::Playing {
        sim.command(Command::End).unwrap();
        sim.run(1.0);
    }
    sim.command(Command::Start).unwrap();
    sim.run(1.0);
    let minigames = sim.game().offers(sim.server_state()).into_iter();
    minigames.map(|minigame| (minigame.mode, minigame.level.into())).collect()
}

/// Votes for the first offer or the last, and gives what is then played.
fn vote(sim: &mut Sim, peer: Peer, side: Button) -> (&'static str, String) {
    for button in [side, JUMP] {
        for is_held in [true, false] {
            sim.session(peer).set_input(0, Input::default().with(button, is_held));
            sim.run(0.1);
        }
    }
    let voted_at = sim.now();
    while sim.server_state().round.as_ref().unwrap().number == 0 {
        assert!(sim.now() < voted_at + 20.0, "no game began");
        sim.run(0.1);
    }
    (sim.game().played().spec().listing.name, sim.room().status().level.clone())
}

#[test]
fn a_brought_level_is_offered_and_a_later_party_comes_back_to_it() {
    for sync in [SyncMode::State, SyncMode::Lockstep, SyncMode::Rollback] {
        let mut settings = one_game_parties();
        settings.sync = sync;
        let (mut sim, [me]) = playing::<Platformer, 1>(1, settings, [Link::bad()]);
        sim.record();
        bring(&mut sim, me, &Sketch::default());
        let brought = sim.game().level.clone();
        let mine = ("race", "Mine".to_owned());
        for (side, place) in [(Button::LEFT, 0), (Button::RIGHT, 2), (Button::LEFT, 0)] {
            let offers = call_vote(&mut sim);
            assert_eq!(offers[0], mine, "{sync}");
            assert_eq!(vote(&mut sim, me, side), offers[place], "{sync}");
        }
        assert!(sim.game().level == brought);
        sim.converge().unwrap();
        let replay = Replay::open(sim.recording().into(), &[Rules::of::<Platformer>()]);
        replay.unwrap().verify().unwrap();
    }
}

#[test]
fn a_party_comes_back_to_the_file_that_the_server_was_given() {
    let mut settings = one_game_parties();
    settings.level = Some(LEVEL_FILE.into());
    let (mut sim, [me]) = playing::<Platformer, 1>(1, settings, [Link::default()]);
    let offers = call_vote(&mut sim);
    assert_eq!(vote(&mut sim, me, Button::RIGHT), offers[2]);
    call_vote(&mut sim);
    assert_eq!(vote(&mut sim, me, Button::LEFT), ("race", "downs.tmx".into()));
}

#[test]
fn a_level_with_no_goal_is_a_brawl() {
    let blank = Sketch::default();
    let goalless = blank.with(&Edit::Swap(blank.fixture_at([37, 3]).cloned(), None)).unwrap();
    let (mut sim, [me]) = playing::<Platformer, 1>(1, one_game_parties(), [Link::default()]);
    bring(&mut sim, me, &goalless);
    call_vote(&mut sim);
    assert_eq!(vote(&mut sim, me, Button::LEFT), ("brawl", "Mine".into()));
    assert_eq!(sim.server_state().round.as_ref().unwrap().stage, Stage::Countdown);
}

#[test]
fn a_room_that_empties_on_its_own_level_still_forgets_a_visitors() {
    let away_from_mine = |home: Option<String>| {
        let mut settings = one_game_parties();
        settings.level = home;
        let (mut sim, [me]) = playing::<Platformer, 1>(1, settings, [Link::default()]);
        bring(&mut sim, me, &Sketch::default());
        call_vote(&mut sim);
        let (_, level) = vote(&mut sim, me, Button::RIGHT);
        (sim, me, level)
    };
    let (.., home) = away_from_mine(None);
    let (mut sim, me, level) = away_from_mine(Some(home.clone()));
    assert_eq!(level, home);
    sim.leave(me);
    sim.run(3.0);
    sim.join(Profile::new("Bo"), Link::default()).unwrap();
    sim.run(1.0);
    assert!(call_vote(&mut sim).iter().all(|(_, level)| level != "Mine"));
}

#[test]
fn a_hosts_own_level_goes_to_a_successor_who_has_never_played_it() {
    let able = |name| {
        let mut profile = Profile::new(name);
        profile.can_host = true;
        profile
    };
    let (mut sim, ada) = Sim::hosted(1, one_game_parties(), able("Ada"), Link::default());
    bring(&mut sim, ada, &Sketch::default());
    let brought = sim.game().level.clone();
    call_vote(&mut sim);
    vote(&mut sim, ada, Button::RIGHT);
    let bo = sim.join(able("Bo"), Link::default()).unwrap();
    sim.run(3.0);
    sim.leave(ada);
    sim.run(5.0);
    assert_eq!(call_vote(&mut sim)[0].1, "Mine");
    assert_eq!(vote(&mut sim, bo, Button::LEFT).1, "Mine");
    assert!(sim.game().level == brought);
}
