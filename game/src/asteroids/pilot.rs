//! A computer player that turns on the nearest rock and leads its shots.

use ledgehop_core::physics::{TILE, Vec2};
use ledgehop_core::{Button, Game, Input, Pilot, PlayerId, Tick};

use super::ship::{FIRE, STEER, TURN_RATE};
use super::state::{SHOT_SPEED, State};

/// It flies toward a rock that is further away than this.
const RANGE: i32 = 11 * TILE;

pub(super) struct Gunner;

impl<G: Game<State = State>> Pilot<G> for Gunner {
    fn steer(&mut self, _: &G, state: &State, _: Tick, player: PlayerId) -> Input {
        let Some(ship) = state.ships.iter().find(|ship| ship.id == player) else {
            return Input::default();
        };
        let rocks = state.rocks.iter().map(|rock| (ship.flight.offset_to(&rock.flight), rock));
        let Some((offset, rock)) =
            rocks.min_by_key(|(offset, rock)| offset.length() - rock.radius())
        else {
            return Input::default();
        };
        let lead = |speed: i32| speed.saturating_mul(offset.length()) / SHOT_SPEED;
        let drift = rock.flight.velocity;
        let turn = ship.turn_toward(offset + Vec2::new(lead(drift.x), lead(drift.y)));
        let aimed = turn.abs() < 2 * TURN_RATE;
        Input::default()
            .with_axis(STEER, turn as f32 / TURN_RATE as f32)
            .with(FIRE, aimed)
            .with(Button::UP, aimed && offset.length() > RANGE)
    }
}
