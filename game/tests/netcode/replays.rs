//! A replay of each version.

use ledgehop_core::{Replay, ReplayError, Rules};
use ledgehop_game::{Asteroids, Burrow, Platformer};

/// Debug and release builds both have to give these checksums.
#[test]
fn committed_replays_play_and_give_their_checksums() {
    let samples: [(&[u8], _); 5] = [
        (include_bytes!("../../samples/arena-v1.replay"), (714, 0xd17c93e657e04995)),
        (include_bytes!("../../samples/asteroids-v1.replay"), (714, 0x0c5f5f441196b094)),
        (include_bytes!("../../samples/asteroids-v2.replay"), (720, 0x106b4ddef83f7250)),
        (include_bytes!("../../samples/gorge-v2.replay"), (720, 0x1120c24c37481b7b)),
        (include_bytes!("../../samples/burrow-v2.replay"), (720, 0x98f163fa7dd090cd)),
    ];
    let games = [Rules::of::<Platformer>(), Rules::of::<Asteroids>(), Rules::of::<Burrow>()];
    for (file, expected) in samples {
        let mut replay = Replay::open(file.into(), &games).unwrap();
        let verified = replay.verify().unwrap();
        assert_eq!((verified.ticks, verified.checksum), expected);
        let (stage, room) = replay.seek(300.5).unwrap();
        assert_eq!(room.players().filter(|(_, player)| stage.body(player.id).is_some()).count(), 4);
    }
}

fn open_platformer(file: &[u8]) -> Replay {
    let replay = Replay::open(file.into(), &[Rules::of::<Platformer>()]).unwrap();
    assert!(!replay.is_cut());
    replay
}

/// Seeks to every tick, and gives the levels in the order that they are played.
fn levels_in(replay: &mut Replay) -> Vec<String> {
    let mut levels = Vec::new();
    for tick in 0..=replay.ticks() {
        let (stage, _) = replay.seek(tick as f64).unwrap();
        levels.push(stage.config().level.clone());
    }
    levels.dedup();
    levels
}

fn readable_signals(replay: &mut Replay) -> usize {
    let end = replay.ticks() as f64;
    let signals = replay.signals(0.0, end).unwrap();
    signals.iter().filter_map(|signal| signal.read::<Platformer>()).count()
}

#[test]
fn a_servers_replay_with_options_and_a_change_of_level_opens_whole() {
    let mut replay = open_platformer(include_bytes!("../../samples/brawl-v2.replay"));
    let verified = replay.verify().unwrap();
    assert_eq!((verified.ticks, verified.checksum), (721, 0xd27ccd9fabbb4c59));
    assert_eq!(levels_in(&mut replay), ["stump", "fangs"]);
    assert_eq!(readable_signals(&mut replay), 47);
    let (_, room) = replay.seek(300.5).unwrap();
    assert_eq!(room.status().options["first-to"], "2");
    assert_eq!(room.status().options["skill"], "hard");
}

#[test]
fn a_party_that_was_opened_on_someones_own_level_opens_whole() {
    let mut replay = open_platformer(include_bytes!("../../samples/party-v2.replay"));
    let verified = replay.verify().unwrap();
    assert_eq!((verified.ticks, verified.checksum), (572, 0xf25e7d3e7f11658e));
    assert_eq!(levels_in(&mut replay), ["level-v1.tmx", "chasm"]);
}

#[test]
fn a_match_that_a_window_kept_opens_whole_and_has_no_inputs() {
    let mut replay = open_platformer(include_bytes!("../../samples/brawl-v2-seen.replay"));
    assert_eq!(replay.ticks(), 1318);
    assert!(matches!(replay.verify(), Err(ReplayError::NoInputs)));
    assert_eq!(levels_in(&mut replay), ["stump", "fangs", "turrets"]);
    assert_eq!(readable_signals(&mut replay), 186);
    let (_, room) = replay.seek(300.5).unwrap();
    let names = Vec::from_iter(room.members().map(|member| member.name.as_str()));
    assert_eq!(names, ["Žofie", "CPU 1", "CPU 2"]);
}
