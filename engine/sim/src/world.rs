//! A game at one tick: what a snapshot, a late join, a repair and a host migration all carry.

use serde::{Deserialize, Serialize};

use crate::codec::{self, CodecError, Tree};
use crate::rules::{AnyState, Loaded};
use crate::signals::StepOutput;
use crate::{Event, Frame, Input, PlayerId, Tick, limits};

/// Each seated player's input, in order of id.
pub type Inputs = Vec<(PlayerId, Input)>;

/// A game's state, with what the engine keeps beside it.
pub struct World {
    /// The last tick that was stepped.
    pub tick: Tick,
    /// The game's state.
    pub state: Box<dyn AnyState>,
    /// The last frame's inputs, which prediction repeats for other players.
    pub inputs: Inputs,
    /// Whether a match has started and not ended.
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
    /// The world before anyone has joined.
    pub fn start(game: &dyn Loaded, seed: u64, tick: Tick) -> Self {
        Self { tick, state: game.start(seed), inputs: Vec::new(), in_match: false }
    }

    /// Steps one frame. A `muted` step collects no signals.
    pub fn step(&mut self, game: &dyn Loaded, frame: &Frame, muted: bool) -> StepOutput {
        self.tick = frame.tick;
        self.inputs.clone_from(&frame.inputs);
        for event in frame.events.iter().filter(|event| matches!(event, Event::Start | Event::End))
        {
            self.in_match = *event == Event::Start;
        }
        game.step(&mut *self.state, frame, muted)
    }

    /// Its snapshot.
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

    /// The world that a snapshot of `tick` holds.
    pub fn from_tree(game: &dyn Loaded, tree: &Tree, tick: Tick) -> Result<Self, CodecError> {
        let [state, _, in_match] = tree.children() else {
            return Err(serde::de::Error::custom("it is not a snapshot"));
        };
        let inputs = Self::inputs_in(tree)?;
        let in_match = codec::from_tree(in_match)?;
        Ok(Self { tick, state: game.read_state(state)?, inputs, in_match })
    }

    /// The inputs in a snapshot.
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
