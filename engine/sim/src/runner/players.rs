//! The players in a match, and where each one's input comes from.

use std::collections::BTreeMap;

use super::seeds::Seeds;
use crate::frame::Inputs;
use crate::input::Mask;
use crate::rules::{AnyPilot, Loaded};
use crate::world::World;
use crate::{Input, Layout, PlayerId};

pub(super) enum Controller {
    /// A person or a program, who holds this input until they give another.
    Held(Input),
    /// A pilot belongs to one level, so it is made again when the next level needs it.
    Computer(Option<Box<dyn AnyPilot>>),
}

struct Player {
    slot: u8,
    controller: Controller,
    /// False for a computer player. A person whose controls a pilot has taken still has a save.
    has_save: bool,
}

pub(super) struct Players {
    by_id: BTreeMap<PlayerId, Player>,
    /// Keeps a pilot to the controls that the game has.
    mask: Mask,
}

impl Players {
    pub(super) fn new(controls: &Layout) -> Self {
        Self { by_id: BTreeMap::new(), mask: Mask::new(controls, controls) }
    }

    /// It is `None` if any player is a pilot's.
    pub(super) fn try_clone(&self) -> Option<Self> {
        let copy = |(&id, player): (&PlayerId, &Player)| match player.controller {
            Controller::Held(input) => {
                Some((id, Player { controller: Controller::Held(input), ..*player }))
            }
            Controller::Computer(_) => None,
        };
        Some(Self { by_id: self.by_id.iter().map(copy).collect::<Option<_>>()?, mask: self.mask })
    }

    pub(super) fn slots(&self) -> impl Iterator<Item = (PlayerId, u8)> {
        self.by_id.iter().map(|(&id, player)| (id, player.slot))
    }

    pub(super) fn add(&mut self, id: PlayerId, slot: u8) {
        let controller = Controller::Held(Input::default());
        self.by_id.insert(id, Player { slot, controller, has_save: true });
    }

    pub(super) fn make_computer(&mut self, id: PlayerId, pilot: Option<Box<dyn AnyPilot>>) {
        if let Some(player) = self.by_id.get_mut(&id) {
            player.controller = Controller::Computer(pilot);
            player.has_save = false;
        }
    }

    pub(super) fn has_save(&self, id: PlayerId) -> bool {
        self.by_id.get(&id).is_some_and(|player| player.has_save)
    }

    /// False if there was no such player.
    pub(super) fn remove(&mut self, id: PlayerId) -> bool {
        self.by_id.remove(&id).is_some()
    }

    pub(super) fn set_controller(&mut self, id: PlayerId, controller: Controller) {
        if let Some(player) = self.by_id.get_mut(&id) {
            player.controller = controller;
        }
    }

    /// A pilot for `game`, which shares what the other pilots have learnt of the level.
    pub(super) fn new_pilot(&self, game: &dyn Loaded, seed: u64) -> Option<Box<dyn AnyPilot>> {
        let earlier = self.by_id.values().find_map(|player| match &player.controller {
            Controller::Computer(pilot) => pilot.as_ref(),
            Controller::Held(_) => None,
        });
        earlier.and_then(|pilot| pilot.recruit(seed)).or_else(|| game.pilot(seed))
    }

    pub(super) fn drop_pilots(&mut self) {
        for player in self.by_id.values_mut() {
            if let Controller::Computer(pilot) = &mut player.controller {
                *pilot = None;
            }
        }
    }

    /// Replaces `inputs` with everyone's input for the tick after `world`'s.
    pub(super) fn write_inputs(
        &mut self,
        game: &dyn Loaded,
        world: &World,
        seeds: &mut Seeds,
        inputs: &mut Inputs,
    ) {
        let lacks_pilot = |player: &Player| matches!(player.controller, Controller::Computer(None));
        let waiting = self.by_id.iter().filter(|(_, player)| lacks_pilot(player));
        for id in Vec::from_iter(waiting.map(|(&id, _)| id)) {
            self.set_controller(id, Controller::Computer(self.new_pilot(game, seeds.draw())));
        }
        let input = |(&id, player): (&PlayerId, &mut Player)| match &mut player.controller {
            Controller::Held(input) => (id, *input),
            Controller::Computer(Some(pilot)) => {
                (id, self.mask.apply(pilot.steer(game, &*world.state, world.tick, id)))
            }
            Controller::Computer(None) => (id, Input::default()),
        };
        inputs.clear();
        inputs.extend(self.by_id.iter_mut().map(input));
    }
}
