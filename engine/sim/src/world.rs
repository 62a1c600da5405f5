//! A game at one tick: what a snapshot, a late join, a repair and a host migration all carry.

use serde::{Deserialize, Serialize};

use crate::codec::{self, CodecError, Tree};
use crate::rules::{AnyState, Loaded};
use crate::signals::Said;
use crate::{Event, Frame, Input, PlayerId, Tick, limits};

pub type Inputs = Vec<(PlayerId, Input)>;

pub struct World {
    pub tick: Tick,
    pub state: Box<dyn AnyState>,
    /// The last frame's inputs, which prediction repeats for other players.
    pub inputs: Inputs,
    pub in_match: bool,
}

impl Clone for World {
    fn clone(&self) -> Self {
        Self { state: (*self.state).duplicate(), inputs: self.inputs.clone(), ..*self }
    }
}

/// An input with as few values as possible, since every snapshot holds one for each player.
#[derive(Serialize, Deserialize)]
struct Held {
    id: PlayerId,
    buttons: u32,
    analog: Option<([i8; limits::AXES], Option<[i32; 2]>, u32)>,
}

impl World {
    pub fn start(game: &dyn Loaded, seed: u64, tick: Tick) -> Self {
        Self { tick, state: game.start(seed), inputs: Vec::new(), in_match: false }
    }

    pub fn step(&mut self, game: &dyn Loaded, frame: &Frame, muted: bool) -> Said {
        self.tick = frame.tick;
        self.inputs.clone_from(&frame.inputs);
        for event in frame.events.iter().filter(|event| matches!(event, Event::Start | Event::End))
        {
            self.in_match = *event == Event::Start;
        }
        game.step(&mut *self.state, frame, muted)
    }

    pub fn to_tree(&self) -> Result<Tree, CodecError> {
        let held = |&(id, input): &(PlayerId, Input)| {
            let plain = input == Input { buttons: input.buttons, ..Input::default() };
            Held {
                id,
                buttons: input.buttons,
                analog: (!plain).then_some((input.axes, input.pointer, input.claim)),
            }
        };
        let inputs = codec::to_tree(&Vec::from_iter(self.inputs.iter().map(held)))?;
        Ok(Tree::List([(*self.state).to_tree()?, inputs, Tree::Int(self.in_match.into())].into()))
    }

    pub fn from_tree(game: &dyn Loaded, tree: &Tree, tick: Tick) -> Result<Self, CodecError> {
        let [state, _, in_match] = tree.children() else {
            return Err(serde::de::Error::custom("it is not a snapshot"));
        };
        let (inputs, in_match) = (Self::inputs_in(tree)?, codec::from_tree(in_match)?);
        Ok(Self { tick, state: game.read_state(state)?, inputs, in_match })
    }

    pub fn inputs_in(tree: &Tree) -> Result<Inputs, CodecError> {
        let held: Vec<Held> = codec::from_tree(tree.children().get(1).unwrap_or(tree))?;
        let input = |Held { id, buttons, analog }| {
            let (axes, pointer, claim) = analog.unwrap_or_default();
            (id, Input { buttons, axes, claim, pointer: None }.with_pointer(pointer))
        };
        Ok(held.into_iter().take(limits::PLAYERS).map(input).collect())
    }

    /// Where two snapshots first differ.
    pub fn difference(ours: &Tree, theirs: &Tree, there: &str) -> Option<String> {
        let mut parts = ours.children().iter().zip(theirs.children());
        parts.find_map(|(ours, theirs)| ours.difference(theirs, there))
    }
}

/// A frame as what changed since the one before.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FrameDelta {
    /// By the player's place in the new frame.
    changes: Vec<(u8, Change)>,
    events: Vec<Event>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Change {
    Buttons(u32),
    All(Input),
}

impl FrameDelta {
    pub fn between(before: &Inputs, frame: &Frame) -> Self {
        let before = Self::seated(before, &frame.events);
        let change = |(at, (old, new)): (usize, (&(_, Input), &(_, Input)))| {
            let (old, new) = (old.1, new.1);
            let only_buttons = new == Input { buttons: new.buttons, ..old };
            let change = if only_buttons { Change::Buttons(new.buttons) } else { Change::All(new) };
            (old != new).then_some((at as u8, change))
        };
        let changes = before.iter().zip(&frame.inputs).enumerate().filter_map(change).collect();
        Self { changes, events: frame.events.clone() }
    }

    pub fn apply(self, before: &Inputs, tick: Tick) -> Frame {
        let mut inputs = Self::seated(before, &self.events);
        for (at, change) in self.changes {
            match (inputs.get_mut(usize::from(at)), change) {
                (Some((_, input)), Change::Buttons(buttons)) => input.buttons = buttons,
                (Some((_, input)), Change::All(all)) => *input = all.with_pointer(all.pointer),
                (None, _) => {}
            }
        }
        Frame { tick, inputs, events: self.events }
    }

    /// `inputs` after the joins and leaves among `events`. A newcomer's input is neutral.
    fn seated(inputs: &Inputs, events: &[Event]) -> Inputs {
        let mut inputs = inputs.clone();
        for event in events {
            match *event {
                Event::Join { player, .. } if inputs.len() < limits::PLAYERS => {
                    let at = inputs.partition_point(|&(id, _)| id < player);
                    inputs.insert(at, (player, Input::default()));
                }
                Event::Leave { player } => inputs.retain(|&(id, _)| id != player),
                _ => {}
            }
        }
        inputs
    }
}
