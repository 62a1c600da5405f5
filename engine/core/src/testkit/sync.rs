//! Finds rules that would desync, with no network at all.

use std::collections::VecDeque;
use std::sync::Arc;

use ledgehop_sim::codec::{self, Baselines};
use ledgehop_sim::input::Mask;
use ledgehop_sim::rules::Loaded;
use ledgehop_sim::setting::complete;
use ledgehop_sim::sight::Screen;
use ledgehop_sim::world::World;

use crate::{
    Axis, Body, Game, Input, LoadError, MatchRunner, Picks, PlayerId, Rng, RoomSettings, Rules,
    limits,
};

const ROLLBACK_TICKS: usize = 8;
const PLAYERS: usize = 4;

/// Plays `ticks` of random input. On every tick it takes the state from eight ticks before
/// through the wire, steps it again in a second copy of the game, and compares.
///
/// # Errors
/// The seed, the tick and the field at which the two differ, or why the level does not load.
pub fn sync_test<G: Game>(seed: u64, settings: &RoomSettings, ticks: u64) -> Result<(), LoadError> {
    let rules = Rules::of::<G>();
    let mut runner =
        MatchRunner::new(rules, settings.mode.as_deref(), settings.level.as_deref(), seed)?;
    let second = rules.load(&runner.level().config)?;
    let players = seat_players::<G>(&mut runner, settings)?;
    if runner.level().mode.has_matches {
        runner.start_match();
    }

    let mut rng = Rng::new(seed);
    let mask = Mask::new(&G::controls(), &G::controls());
    let mut recent = VecDeque::new();
    for tick in 1..=ticks {
        for &player in &players {
            if rng.chance(0.08) {
                runner.set_input(player, mask.apply(any_input(&mut rng)));
            }
        }
        let before = runner.world().clone();
        let screen = (G::REWIND_TICKS > 0).then(|| one_screen(runner.game::<G>(), &before));
        let frame = runner.step_without_loading(screen.into_iter().collect()).frame;
        recent.push_back((before, frame));
        recent.drain(..recent.len().saturating_sub(ROLLBACK_TICKS));

        let mut again = through_the_wire(&*second, &recent[0].0)?;
        for (_, frame) in &recent {
            again.step(&*second, frame, true);
        }
        let first_time = runner.world().to_tree()?;
        if let Some(field) =
            World::difference(&*second, &again.to_tree()?, &first_time, "the first time")
        {
            return Err(
                format!("seed {seed}: tick {tick} differs when simulated again: {field}").into()
            );
        }
    }
    Ok(())
}

/// Seats as many as the game takes, up to four, with each of the choices in turn.
fn seat_players<G: Game>(
    runner: &mut MatchRunner,
    settings: &RoomSettings,
) -> Result<Vec<PlayerId>, String> {
    let choices = Vec::from_iter(G::CHOICES.iter().map(|choice| choice.spread()));
    let players = Vec::from_iter((1..).map(PlayerId).take(PLAYERS.min(G::MAX_PLAYERS)));
    for (&player, slot) in players.iter().zip(0..) {
        runner.add_player(player, slot);
        for (name, value) in complete(&choices, &Picks::new(), slot) {
            runner.set_choice(player, &name, &value)?;
        }
    }
    for (name, value) in &settings.options {
        runner.set_option(name, value)?;
    }
    Ok(players)
}

fn any_input(rng: &mut Rng) -> Input {
    let pointer = rng.chance(0.3).then(|| [rng.range(0..10_000), rng.range(0..6_000)]);
    let mut input = Input::default().with_buttons(rng.bits() as u32);
    for axis in 0..limits::AXES as u8 {
        input = input.with_axis(Axis(axis), f32::from(rng.bits() as i8) / 127.0);
    }
    input.with_pointer(pointer)
}

/// Everyone sees everything where it is.
fn one_screen(game: &dyn Loaded, world: &World) -> Screen {
    let present = Arc::<[Body]>::from(game.bodies(&*world.state, world.tick));
    let players = world.inputs.iter().map(|&(player, _)| player).collect();
    Screen { players, past: [present.clone(), present.clone()], back: 0.0, present }
}

fn through_the_wire(game: &dyn Loaded, world: &World) -> Result<World, codec::CodecError> {
    let bytes = codec::encode(&world.to_tree()?, Baselines::default())?;
    World::from_tree(game, &codec::decode(&bytes, Baselines::default())?, world.tick)
}
