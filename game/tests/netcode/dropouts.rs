//! A connection that dies in the middle of a match.

use ledgehop_core::{Command, Link, RoomSettings, SyncMode};
use ledgehop_game::Platformer;

use crate::measure::playing;

/// A silent client is dropped after this long.
const SILENCE_S: f64 = 5.0;

#[test]
fn it_passes_on_once_the_chasers_drop_is_noticed() {
    for sync in [SyncMode::State, SyncMode::Lockstep, SyncMode::Rollback] {
        let mut settings = RoomSettings::default();
        settings.mode = Some("tag".into());
        settings.sync = sync;
        let (mut sim, peers) = playing::<Platformer, 3>(1, settings, [Link::default(); 3]);
        sim.command(Command::Start).unwrap();
        sim.run(7.0);
        let chaser = sim.server_state().it().unwrap();
        let is_chaser = |&peer: &_| sim.session(peer).players() == [chaser];
        let dropped = peers.into_iter().find(is_chaser).unwrap();
        sim.kill(dropped);
        sim.run(SILENCE_S - 1.0);
        assert_eq!(sim.server_state().it(), Some(chaser), "{sync}");
        sim.run(2.0);
        let next = sim.server_state().it().unwrap();
        assert_ne!(next, chaser, "{sync}");
        assert!(sim.server_state().player(chaser).is_some(), "{sync}: their seat is kept");
        for peer in peers.into_iter().filter(|&peer| peer != dropped) {
            assert_eq!(sim.confirmed_state(peer).unwrap().1.it(), Some(next), "{sync}");
            assert_eq!(sim.session(peer).stats().desyncs, 0, "{sync}");
        }
    }
}
