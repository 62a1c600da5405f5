//! Records the samples that later releases must go on reading, into the folder that is given.
//! Run it when a format gains a version, and never over the samples of an earlier one.

use std::path::PathBuf;

use ledgehop_core::testkit::Simulation;
use ledgehop_core::{Button, Game, Link, LoadError, Profile, Replay, RoomSettings, Rules};
use ledgehop_game::{Asteroids, Burrow, Platformer};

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
        players.push((peer, ledgehop_core::testkit::RandomPlayer::new(seed), seed as u8));
    }
    sim.run_with(12.0, |sim, _| {
        for (peer, player, offset) in players.iter_mut().filter(|_| random) {
            let input = player.input(sim.now());
            // Whenever up is pressed, each player also presses another of the game's buttons.
            let other = Button(4 + (sim.now() as u8 + *offset) % 4);
            let input = input.with(other, input.held(Button::UP));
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
    std::fs::write(folder.join("gorge.replay"), replay::<Platformer>(Some("gorge"), true)?)?;
    std::fs::write(folder.join("burrow.replay"), replay::<Burrow>(None, true)?)?;
    Ok(())
}
