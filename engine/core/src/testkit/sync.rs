//! Finds rules that would desync, with no network at all.

use std::collections::VecDeque;
use std::sync::Arc;

use ledgehop_sim::codec::{self, Baselines};
use ledgehop_sim::frame::{Inputs, set_screens, set_seating};
use ledgehop_sim::input::{Mask, with_button_bits};
use ledgehop_sim::rules::{Loaded, definition};
use ledgehop_sim::seating::{Seat, Seating};
use ledgehop_sim::setting::complete;
use ledgehop_sim::sight::Screen;
use ledgehop_sim::world::World;

use crate::{
    Axis, Body, ClientId, Config, Event, Frame, Game, Input, LoadError, Picks, PlayerId, Rng,
    RoomSettings, Rules, limits,
};

const ROLLBACK_TICKS: usize = 8;
const PLAYERS: u32 = 4;

/// Plays `ticks` of random input. On every tick it takes the state from eight ticks before
/// through the wire, steps it again in a second copy of the game, and compares.
///
/// # Errors
/// The seed, the tick and the field at which the two differ, or why the level does not load.
pub fn sync_test<G: Game>(seed: u64, settings: &RoomSettings, ticks: u64) -> Result<(), LoadError> {
    let rules = Rules::of::<G>();
    let rules = definition(&rules);
    let mode = rules.mode(settings.mode.as_deref())?;
    let level = settings.level.as_deref().or(mode.levels.first().copied());
    let content = level.map(G::read_level).transpose()?.unwrap_or_default();
    let config = Config::new(mode.name, level.unwrap_or_default(), content);
    let first = rules.load(&config)?;
    let second = rules.load(&config)?;

    let mut rng = Rng::new(seed);
    let controls = G::controls();
    let players = (1..=PLAYERS.min(rules.max_players as u32)).map(PlayerId);
    let joins = players.clone().zip(0..).map(|(player, slot)| Event::Join { player, slot });
    let mut events = Vec::from_iter(joins.chain(mode.has_matches.then_some(Event::Start)));
    let mut inputs = Vec::from_iter(players.map(|player| (player, Input::default())));
    let mask = Mask::new(&controls, &controls);
    let mut world = World::start(&*first, seed, 0);
    let mut recent = VecDeque::new();
    for tick in 1..=ticks {
        for (_, input) in &mut inputs {
            if rng.chance(0.08) {
                let pointer = rng.chance(0.3).then(|| [rng.range(0..10_000), rng.range(0..6_000)]);
                let mut any = with_button_bits(Input::default(), rng.bits() as u32);
                for axis in 0..limits::AXES as u8 {
                    any = any.with_axis(Axis(axis), f32::from(rng.bits() as i8) / 127.0);
                }
                *input = mask.apply(any.with_pointer(pointer));
            }
        }
        let mut frame = Frame::new(tick, inputs.clone(), std::mem::take(&mut events));
        if rules.knows_room && tick == 1 {
            set_seating(&mut frame, seating::<G>(settings, &inputs));
        }
        if rules.rewind_ticks > 0 {
            set_screens(&mut frame, vec![one_screen(&*first, &world)]);
        }
        recent.push_back((world.clone(), frame.clone()));
        recent.drain(..recent.len().saturating_sub(ROLLBACK_TICKS));
        world.step(&*first, &frame, true);

        let mut again = through_the_wire(&*second, &recent[0].0)?;
        for (_, frame) in &recent {
            again.step(&*second, frame, true);
        }
        if let Some(field) =
            World::difference(&again.to_tree()?, &world.to_tree()?, "the first time")
        {
            return Err(
                format!("seed {seed}: tick {tick} differs when simulated again: {field}").into()
            );
        }
    }
    Ok(())
}

/// Each player on a client of their own, with each of the choices in turn.
fn seating<G: Game>(settings: &RoomSettings, inputs: &Inputs) -> Seating {
    let choices = Vec::from_iter(G::CHOICES.iter().map(|choice| choice.spread()));
    let seat = |(&(id, _), slot): (&(PlayerId, Input), u8)| Seat {
        id,
        client: ClientId(id.0),
        choices: complete(&choices, &Picks::new(), slot),
        is_away: false,
    };
    let options = complete(G::OPTIONS, &settings.options, 0);
    Seating {
        leader: Some(ClientId(1)),
        options,
        seats: inputs.iter().zip(0..).map(seat).collect(),
    }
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
