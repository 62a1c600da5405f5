//! Prints how a computer player fares in Burrow, and what four players are sent. Everything is seeded,
//! so every machine prints the same.
//!
//! `LEDGEHOP_MATCHES` sets how many runs are played.

#[path = "../tests/measure/mod.rs"]
mod measure;

use ledgehop_core::{Game, Link, LoadError, MatchRunner, PlayerId, RoomSettings, Rules, Tick};
use ledgehop_game::burrow::{Ending, Run};
use ledgehop_game::{Burrow, Platformer};

const MINUTE: Tick = 3600;
const LONGEST_RUN: Tick = 40 * MINUTE;

/// The run as it was when it was won, or where the computer player had got to when time ran out.
fn play(seed: u64) -> Result<Result<Run, String>, LoadError> {
    let mut runner = MatchRunner::new(Rules::of::<Burrow>(), None, None, seed)?;
    runner.add_computer(PlayerId(1), 0);
    while runner.tick() < LONGEST_RUN {
        runner.step()?;
        let state = runner.state::<Burrow>();
        if matches!(state.ending, Some((Ending::Won, _))) {
            return Ok(Ok(state.run.clone()));
        }
    }
    let state = runner.state::<Burrow>();
    let place = state.diggers[0].body.position.in_tiles();
    Ok(Err(format!("Seed {seed} stopped at {place:?} in {:?}.", state.run)))
}

/// Bytes a second down to one of four players, who press keys at random or are steered by their windows.
fn bytes_down<G: Game>(settings: RoomSettings, is_random: bool) -> f64 {
    const SECONDS: f64 = 60.0;
    let (mut sim, peers) = measure::playing::<G, 4>(1, settings, [Link::default(); 4]);
    let before = sim.session(peers[0]).stats().bytes_down;
    if is_random {
        measure::play_at_random(&mut sim, &peers, 1, SECONDS);
    } else {
        (1..).zip(peers).for_each(|(seed, peer)| sim.session(peer).set_autopilot(Some(seed)));
        sim.run(SECONDS);
    }
    (sim.session(peers[0]).stats().bytes_down - before) as f64 / SECONDS
}

fn main() -> Result<(), LoadError> {
    for (how, is_random) in [("at random", true), ("by autopilot", false)] {
        let burrow = bytes_down::<Burrow>(RoomSettings::default(), is_random);
        let free = bytes_down::<Platformer>(measure::room("arena"), is_random);
        println!(
            "Playing {how}: {burrow:.0} B/s in Burrow / {free:.0} in free play = {:.2}",
            burrow / free
        );
    }
    let seeds: u64 = std::env::var("LEDGEHOP_MATCHES").map_or(Ok(200), |text| text.parse())?;
    let mut won = Vec::new();
    let threads = std::thread::available_parallelism()?.get();
    let share = |first: u64| Vec::from_iter((first..seeds).step_by(threads).map(play));
    let outcomes = std::thread::scope(|scope| {
        let workers =
            Vec::from_iter((0..threads as u64).map(|first| scope.spawn(move || share(first))));
        Vec::from_iter(workers.into_iter().flat_map(|worker| worker.join().expect("no run panics")))
    });
    for outcome in outcomes {
        match outcome? {
            Ok(run) => won.push(run),
            Err(report) => println!("{report}"),
        }
    }
    won.sort_by_key(|run| run.ticks);
    let minutes = |share: f64| {
        let run = won.get((share * won.len().saturating_sub(1) as f64) as usize);
        run.map_or(0.0, |run| f64::from(run.ticks) / MINUTE as f64)
    };
    let [least, median, most] = [0.0, 0.5, 1.0].map(minutes);
    let defeats: u32 = won.iter().map(|run| run.defeats).sum();
    println!(
        "One computer player won {} of {seeds} runs, with {defeats} defeats in all.",
        won.len()
    );
    println!("They took from {least:.1} to {most:.1} minutes, with a median of {median:.1}.");
    Ok(())
}
