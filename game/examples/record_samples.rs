//! Records the samples that later releases must go on reading, into the folder that is given.
//! Run it when a format gains a version, and never over the samples of an earlier one.

use std::path::PathBuf;

use ledgehop_core::testkit::Simulation;
use ledgehop_core::{Game, Link, LoadError, Profile, Replay, RoomSettings, Rules};
use ledgehop_game::{Asteroids, Platformer};

/// Twelve seconds of four players. They play at random where `random` is set, and else to win.
fn replay<G: Game>(level: Option<&str>, random: bool) -> Result<Vec<u8>, LoadError> {
    let mut settings = RoomSettings::default();
    settings.level = level.map(String::from);
    let mut sim = Simulation::<G>::new(1, settings);
    let mut players = Vec::new();
    sim.record();
    for (name, seed) in ["Ада", "Bo", "Cy", "Δη"].into_iter().zip(1..) {
        let peer = sim.join(Profile::new(name), Link::wifi())?;
        sim.session(peer).set_autopilot((!random).then_some(seed));
        players.push((peer, ledgehop_core::testkit::RandomPlayer::new(seed)));
    }
    sim.run_with(12.0, |sim, _| {
        for (peer, player) in players.iter_mut().filter(|_| random) {
            let input = player.input(sim.now());
            sim.session(*peer).set_input(0, input);
        }
    });
    println!(
        "{}: {:x?}",
        G::NAME,
        Replay::open(sim.recording().into(), &[Rules::of::<G>()])?.verify()?
    );
    Ok(sim.recording().into())
}

fn main() -> Result<(), LoadError> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("name a folder to write to")?);
    std::fs::write(folder.join("arena.replay"), replay::<Platformer>(Some("arena"), true)?)?;
    std::fs::write(folder.join("asteroids.replay"), replay::<Asteroids>(None, false)?)?;
    Ok(())
}
