//! A shooting gallery, which uses what a game may ask of the engine beyond input.

use ledgehop_core::*;
use serde::{Deserialize, Serialize};

pub(crate) const FIRST_TO: Setting = Setting::number("first-to", 1, 9, 3);
pub(crate) const TEAM: Setting = Setting::one_of("team", &["red", "blue"]).spread();
/// Everyone drifts right by this much in a tick, so a place tells a time.
pub(crate) const DRIFT: i32 = 32;
pub(crate) const REWIND: Tick = 30;

pub(crate) struct Gallery<const HAS_SECRETS: bool>;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct State {
    pub(crate) guests: Vec<Guest>,
    pub(crate) pellets: Vec<Pellet>,
    /// For each press of up: its tick, and how far across the shooter saw the first other guest.
    pub(crate) shots: Vec<(Tick, i32)>,
    pub(crate) first_to: i32,
    pub(crate) leader: Option<ClientId>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Guest {
    pub(crate) id: PlayerId,
    pub(crate) client: Option<ClientId>,
    pub(crate) team: i32,
    /// The secret: left and right add to it.
    pub(crate) hand: i32,
    slot: u8,
    was_up: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Pellet {
    id: u32,
    owner: PlayerId,
    made_at: Tick,
}

impl Thing for Pellet {
    fn id(&self) -> u32 {
        self.id
    }
}

/// A guest and their hand.
pub(crate) type Drew = (PlayerId, i32);

impl<const HAS_SECRETS: bool> Gallery<HAS_SECRETS> {
    fn conceal(&self, state: &mut State, viewers: &[PlayerId]) {
        for guest in state.guests.iter_mut().filter(|guest| !viewers.contains(&guest.id)) {
            guest.hand = 0;
        }
    }
}

impl<const HAS_SECRETS: bool> Game for Gallery<HAS_SECRETS> {
    type State = State;
    type Signal = Drew;
    const NAME: &str = "gallery";
    const MODES: &[Mode] = &[Mode::free("free", &[]), Mode::matches("match", &[])];
    const OPTIONS: &[Setting] = &[FIRST_TO];
    const CHOICES: &[Setting] = &[TEAM];
    const REWIND_TICKS: Tick = REWIND;
    const SECRETS: Option<Secrets<Self>> = match HAS_SECRETS {
        true => Some(Secrets::new(Self::conceal, |(who, _), viewers| viewers.contains(who))),
        false => None,
    };

    fn load(_: &Config) -> Result<Self, LoadError> {
        Ok(Self)
    }

    fn start(&self, _: u64) -> State {
        State::default()
    }

    fn step(&self, state: &mut State, frame: &Frame, signals: &mut Signals<Drew>) {
        for event in &frame.events {
            match *event {
                Event::Join { player: id, slot } => {
                    state.guests.push(Guest { id, slot, ..Guest::default() })
                }
                Event::Leave { player } => state.guests.retain(|guest| guest.id != player),
                _ => {}
            }
        }
        state.first_to = frame.option(FIRST_TO);
        state.leader = frame.leader();
        state.pellets.retain(|pellet| frame.tick < pellet.made_at + 40);
        let everyone = Vec::from_iter(state.guests.iter().map(|guest| guest.id));
        for guest in &mut state.guests {
            let input = frame.input(guest.id);
            guest.client = frame.client_of(guest.id);
            guest.team = frame.choice(guest.id, TEAM);
            if input.direction(Button::LEFT, Button::RIGHT) != 0 {
                guest.hand += input.direction(Button::LEFT, Button::RIGHT);
                signals.emit((guest.id, guest.hand));
                signals.cue(guest.id, (guest.id, guest.hand));
                signals.highlight();
            }
            if input.held(Button::UP) && !guest.was_up {
                let other = everyone.iter().find(|&&id| id != guest.id);
                if let Some([across, _]) = other.and_then(|&other| frame.seen_by(guest.id, other)) {
                    state.shots.push((frame.tick, across));
                }
                state.pellets.spawn(guest.slot, frame.tick, |id| Pellet {
                    id,
                    owner: guest.id,
                    made_at: frame.tick,
                });
            }
            guest.was_up = input.held(Button::UP);
        }
    }

    fn bodies(&self, state: &State, tick: Tick, bodies: &mut Vec<Body>) {
        let across = tick as f32 * DRIFT as f32 / 256.0;
        bodies.extend(state.guests.iter().map(|guest| Body::new(guest.id, [across, 0.0])));
        for pellet in &state.pellets {
            let flown = (tick - pellet.made_at) as f32 / 2.0;
            bodies.push(Body::new(pellet.id, [across, flown]).fired_by(pellet.owner));
        }
    }
}
