//! The only way out of a game's step.

use std::marker::PhantomData;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::save::{PackedSave, Save, SaveOwner, SaveSet, unpack_from};
use crate::{Call, Channel, ClientId, PlayerId, Request, Route, pack};

/// Collects what a step has to say. The engine decides who hears it, so that nothing is heard
/// twice however often a tick is simulated.
#[derive(Debug)]
pub struct Signals<S> {
    pub(crate) output: StepOutput,
    signal: PhantomData<fn(S)>,
}

/// One step's output, with the game's types erased.
#[derive(Debug, Default)]
pub struct StepOutput {
    /// Set when nobody will listen.
    muted: bool,
    /// From [`Signals::emit`].
    pub emitted: Vec<Vec<u8>>,
    /// From [`Signals::cue`].
    pub cues: Vec<(PlayerId, Vec<u8>)>,
    /// From [`Signals::send`].
    pub messages: Vec<(Route, Channel, Vec<u8>)>,
    /// From [`Signals::reply`], each with its caller and the call's serial number.
    pub replies: Vec<(ClientId, u64, Vec<u8>)>,
    /// From [`Signals::end_round`].
    pub round_ended: bool,
    /// From [`Signals::end_match`].
    pub match_ended: bool,
    /// From [`Signals::highlight`].
    pub highlight: bool,
    /// From [`Signals::next_level`].
    pub wants_next_level: bool,
    /// From [`Signals::change_level`].
    pub wanted_level: Option<String>,
    /// From [`Signals::return_to_chosen_level`].
    pub wants_chosen_level: bool,
    /// From [`Signals::save_room`] and [`Signals::save_player`].
    pub saves: SaveSet,
}

impl<S> Default for Signals<S> {
    fn default() -> Self {
        Self::muted(false)
    }
}

impl<S> Signals<S> {
    pub(crate) fn muted(muted: bool) -> Self {
        Self { output: StepOutput { muted, ..StepOutput::default() }, signal: PhantomData }
    }

    /// Sends `data` from the host to clients.
    pub fn send(&mut self, to: Route, channel: Channel, data: &[u8]) {
        if !self.output.muted {
            self.output.messages.push((to, channel, data.to_vec()));
        }
    }

    /// Answers a call of this frame. One left unanswered is acknowledged.
    pub fn reply<C: Call>(&mut self, request: &Request, reply: &C::Reply) {
        if !self.output.muted {
            self.output.replies.push((request.from, request.serial, pack::encode(reply)));
        }
    }

    /// Ends a round, which seats those who are waiting.
    pub fn end_round(&mut self) {
        self.output.round_ended = true;
    }

    /// Ends the match. The next frame holds [`Event::End`](crate::Event::End).
    pub fn end_match(&mut self) {
        self.output.match_ended = true;
    }

    /// Marks this tick as the deciding moment. The results screen replays the last one marked.
    pub fn highlight(&mut self) {
        self.output.highlight = true;
    }

    /// Moves the room to the level with this name, such as one from a map's `next` property. The mode
    /// stays, and the match goes on if [`Game::adopt`](crate::Game::adopt) takes the state. That is a
    /// few ticks later, or never if the level does not load.
    ///
    /// From a level that is a file, a name that no mode lists means a file in the same folder. A name
    /// can hold no folder, and a level that a player has brought leads only to listed ones.
    pub fn change_level(&mut self, level: impl Into<String>) {
        self.output.wanted_level = Some(level.into());
    }

    /// The same for the next level of a [touring](crate::Mode::touring) mode. A room stays on a level
    /// that someone has named, and so does one that steps on input.
    pub fn next_level(&mut self) {
        self.output.wants_next_level = true;
    }

    /// Moves back to the level that the room was on before the rules moved it, which may be a
    /// player's own.
    pub fn return_to_chosen_level(&mut self) {
        self.output.wants_chosen_level = true;
    }

    /// Stores the room's progress. Only the host's own step stores anything, and never a predicted
    /// or replayed one. Call it whenever the progress changes: the host writes the latest value at
    /// most once a second, and a host that stops runs no last tick.
    pub fn save_room<T: Save>(&mut self, save: &T) {
        self.save(SaveOwner::Room, save);
    }

    /// Stores a player's progress, as [`Signals::save_room`] does the room's. It works up to and
    /// including the tick of their [`Event::Leave`](crate::Event::Leave), and does nothing for a
    /// computer player.
    pub fn save_player<T: Save>(&mut self, player: PlayerId, save: &T) {
        self.save(SaveOwner::Player(player), save);
    }

    fn save<T: Save>(&mut self, owner: SaveOwner, save: &T) {
        self.output.saves.insert(owner, PackedSave::new(save));
    }

    /// What [`Signals::save_room`] was last called with, for testing rules.
    pub fn room_save<T: Save>(&self) -> Option<T> {
        unpack_from(&self.output.saves, SaveOwner::Room)
    }

    /// What [`Signals::save_player`] was last called with for `player`, for testing rules.
    pub fn player_save<T: Save>(&self, player: PlayerId) -> Option<T> {
        unpack_from(&self.output.saves, SaveOwner::Player(player))
    }

    /// What [`Signals::change_level`] was called with, for testing rules.
    pub fn wanted_level(&self) -> Option<&str> {
        self.output.wanted_level.as_deref()
    }

    /// Whether [`Signals::end_match`] was called, for testing rules.
    pub fn match_ended(&self) -> bool {
        self.output.match_ended
    }
}

impl<S: Serialize + DeserializeOwned> Signals<S> {
    /// Reports something that matters. Once the server has decided it, every client hears it,
    /// once and in order.
    pub fn emit(&mut self, signal: S) {
        if !self.output.muted {
            self.output.emitted.push(pack::encode(&signal));
        }
    }

    /// Asks for a sound or a puff of dust at `player`. Their own client hears it as soon as it is
    /// predicted, and others when they draw that tick. It may be lost, but never repeats.
    pub fn cue(&mut self, player: PlayerId, signal: S) {
        if !self.output.muted {
            self.output.cues.push((player, pack::encode(&signal)));
        }
    }

    /// What was emitted, for testing rules.
    pub fn emitted(&self) -> Vec<S> {
        self.output.emitted.iter().filter_map(|data| pack::decode(data).ok()).collect()
    }
}
