//! A game at one tick: what a snapshot, a late join, a repair and a host migration all carry.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::codec::{self, CodecError, Tree, Value};
use crate::frame::Inputs;
use crate::rules::{AnyState, Loaded};
use crate::seating::Seating;
use crate::signals::StepOutput;
use crate::{Event, Frame, Input, PlayerId, Tick, limits};

const USUAL_BYTES: usize = 1000;

type ReadState<'a> = &'a dyn Fn(&Tree) -> Result<Box<dyn AnyState>, CodecError>;

/// A game's state, with what the engine keeps beside it.
pub struct World {
    /// The last tick that was stepped.
    pub tick: Tick,
    /// The game's state.
    pub state: Box<dyn AnyState>,
    /// The last frame's inputs, which prediction repeats for other players, and which tell the next
    /// frame what has just been pressed.
    pub inputs: Inputs,
    /// Whether a match has started and not ended.
    pub in_match: bool,
    /// The room, as frames have last told it. A game that does not know its room has none.
    pub seating: Option<Arc<Seating>>,
}

impl Clone for World {
    fn clone(&self) -> Self {
        let state = (*self.state).duplicate();
        Self { state, inputs: self.inputs.clone(), seating: self.seating.clone(), ..*self }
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
        Self { tick, state: game.start(seed), inputs: Vec::new(), in_match: false, seating: None }
    }

    /// Steps one frame. A `muted` step collects no signals.
    pub fn step(&mut self, game: &dyn Loaded, frame: &Frame, muted: bool) -> StepOutput {
        self.step_in_place(game, &mut frame.clone(), muted)
    }

    /// The same with no copy of the frame, which is left with its previous inputs filled in.
    pub(crate) fn step_in_place(
        &mut self,
        game: &dyn Loaded,
        frame: &mut Frame,
        muted: bool,
    ) -> StepOutput {
        self.tick = frame.tick;
        std::mem::swap(&mut frame.previous_inputs, &mut self.inputs);
        self.inputs.clone_from(&frame.inputs);
        for event in &frame.events {
            match event {
                Event::Start => self.in_match = true,
                Event::End => self.in_match = false,
                _ => {}
            }
        }
        // The rules read the seating from the frame, which otherwise has one only if it has changed.
        let changed_seating = frame.seating.take();
        frame.seating = changed_seating.clone().or(self.seating.take());
        let output = game.step(&mut *self.state, frame, muted);
        self.seating = std::mem::replace(&mut frame.seating, changed_seating);
        output
    }

    /// What a client with these players may know of it, in a game that has secrets.
    #[must_use]
    pub fn known_to(&self, game: &dyn Loaded, viewers: &[PlayerId]) -> Self {
        let mut known = self.clone();
        game.conceal(&mut *known.state, viewers);
        for (_, input) in known.inputs.iter_mut().filter(|(id, _)| !viewers.contains(id)) {
            *input = Input::default();
        }
        known
    }

    /// Its snapshot.
    pub fn to_tree(&self) -> Result<Tree, CodecError> {
        self.to_tree_after(None)
    }

    /// The same, sharing what has not changed with an earlier one.
    pub fn to_tree_after(&self, before: Option<&Tree>) -> Result<Tree, CodecError> {
        let state = (*self.state).to_tree(before.and_then(|it| it.children().first()))?;
        self.tree_around(state, before)
    }

    /// A snapshot that other rules can read, with [`World::from_marked_tree`].
    pub fn to_marked_tree(&self) -> Result<Tree, CodecError> {
        self.tree_around((*self.state).to_marked_tree()?, None)
    }

    /// The game's state, for people to read.
    pub fn state_value(&self) -> Result<Value, CodecError> {
        Ok(Value::of(&(*self.state).to_marked_tree()?))
    }

    /// Roughly the memory that a clone takes. What it shares with the original is left out.
    pub(crate) fn clone_bytes(&self) -> usize {
        // A value takes several times as much in memory as it does packed.
        const UNPACKING: usize = 8;
        let packed = (*self.state).append_to(Vec::new()).map(|bytes| bytes.len());
        UNPACKING * packed.unwrap_or_else(|| self.to_tree().map_or(0, |tree| tree.extent().0))
    }

    fn tree_around(&self, state: Tree, before: Option<&Tree>) -> Result<Tree, CodecError> {
        let before = |part: usize| before?.children().get(part);
        let held = |&(id, input): &(PlayerId, Input)| {
            let plain = input == Input { buttons: input.buttons, ..Input::default() };
            Held {
                id,
                buttons: input.buttons,
                analog: (!plain).then_some((input.axes, input.pointer, input.claim)),
            }
        };
        let inputs =
            codec::state_to_tree(&Vec::from_iter(self.inputs.iter().map(held)), before(1))?;
        let parts = [state, inputs, Tree::Int(self.in_match.into())];
        let seating =
            self.seating.as_deref().map(|it| codec::state_to_tree(it, before(3))).transpose()?;
        Ok(Tree::List(parts.into_iter().chain(seating).collect()))
    }

    /// What a server and its clients compare. Equal worlds may differ in it, if they hold a `HashMap`.
    pub fn checksum(&self) -> Result<u32, CodecError> {
        let rest = (&self.inputs, self.in_match, self.seating.as_deref());
        let bytes = postcard::to_extend(&rest, Vec::with_capacity(USUAL_BYTES));
        match bytes.ok().and_then(|bytes| (*self.state).append_to(bytes)) {
            Some(bytes) => Ok(crc32fast::hash(&bytes)),
            None => Ok(self.to_tree()?.checksum() as u32),
        }
    }

    /// The world that a snapshot of `tick` holds.
    pub fn from_tree(game: &dyn Loaded, tree: &Tree, tick: Tick) -> Result<Self, CodecError> {
        Self::read(tree, tick, &|state| game.read_state(state))
    }

    /// The world that [`World::to_marked_tree`] wrote, perhaps under other rules.
    pub fn from_marked_tree(
        game: &dyn Loaded,
        tree: &Tree,
        tick: Tick,
    ) -> Result<Self, CodecError> {
        Self::read(tree, tick, &|state| game.read_marked_state(state))
    }

    fn read(tree: &Tree, tick: Tick, read_state: ReadState) -> Result<Self, CodecError> {
        let [state, held, in_match, rest @ ..] = tree.children() else {
            return Err(serde::de::Error::custom("it is not a snapshot"));
        };
        let input = |Held { id, buttons, analog }| {
            let (axes, pointer, claim) = analog.unwrap_or_default();
            (id, Input { buttons, axes, claim, pointer: None }.with_pointer(pointer))
        };
        let held: Vec<Held> = codec::from_tree(held)?;
        let inputs = held.into_iter().take(limits::PLAYERS).map(input).collect();
        let in_match = codec::from_tree(in_match)?;
        let seating = rest.first().map(codec::from_tree).transpose()?.map(Arc::new);
        Ok(Self { tick, state: read_state(state)?, inputs, in_match, seating })
    }

    /// Where two snapshots of `game` first differ.
    pub fn difference(
        game: &dyn Loaded,
        ours: &Tree,
        theirs: &Tree,
        there: &str,
    ) -> Option<String> {
        let mut parts = ours.children().iter().zip(theirs.children()).enumerate();
        let (part, (ours, theirs)) = parts.find(|(_, (ours, theirs))| ours != theirs)?;
        let unmarked = Value::of(ours).difference(&Value::of(theirs), there);
        let read = |tree| Some(Value::of(&game.read_state(tree).ok()?.to_marked_tree().ok()?));
        match (part == 0).then(|| read(ours).zip(read(theirs))).flatten() {
            // Once they are read, two maps that differ only in their order are equal.
            Some((ours, theirs)) => ours.difference(&theirs, there).or_else(|| {
                Some(unmarked? + ", which is the same map in another order, as a HashMap gives")
            }),
            None => unmarked,
        }
    }
}
