//! The only way into a game: one frame per tick.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::save::{Save, SaveOwner, SaveSet, unpack_from};
use crate::seating::{Seat, Seating};
use crate::setting::value_of;
use crate::sight::{Screen, Sighting, Sights};
use crate::{BodyId, Button, Call, ClientId, Input, Message, PlayerId, Setting, Tick, pack};

/// Each seated player's input, in order of id.
pub type Inputs = Vec<(PlayerId, Input)>;

/// Everything from outside that one tick depends on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Frame {
    /// The logical clock's tick. It skips ahead while a server is empty.
    pub tick: Tick,
    /// Each seated player's input, in order of id.
    pub inputs: Vec<(PlayerId, Input)>,
    /// What else happened, in the order it reached the server.
    pub events: Vec<Event>,
    /// On its way to a world, a frame has one only if it has changed.
    #[serde(skip)]
    pub(crate) seating: Option<Arc<Seating>>,
    #[serde(skip)]
    pub(crate) sights: Sights,
    #[serde(skip)]
    pub(crate) saves: SaveSet,
    /// The inputs of the tick before. The world keeps them, so they are never sent or stored.
    #[serde(skip)]
    pub(crate) previous_inputs: Inputs,
}

impl Frame {
    /// A frame made by hand, for testing rules. Every button that is down in it has just been
    /// [pressed](Frame::pressed), unless the frame is put [after](Frame::after) another.
    pub fn new(tick: Tick, mut inputs: Vec<(PlayerId, Input)>, events: Vec<Event>) -> Self {
        inputs.sort_by_key(|&(player, _)| player);
        Self { tick, inputs, events, ..Self::default() }
    }

    /// A player's input, which is neutral if they have none.
    pub fn input(&self, player: PlayerId) -> Input {
        input_of(&self.inputs, player)
    }

    /// Whether `button` has just been pressed: it is down on this tick, and was up on the tick before.
    /// A button that is already down on the tick when its player joins is held, but is not pressed.
    /// So a button that is held while a level starts afresh does not act a second time.
    pub fn pressed(&self, player: PlayerId, button: Button) -> bool {
        self.input(player).held(button) && !self.previous_input(player).held(button)
    }

    /// Whether `button` has just been released: it is up on this tick, and was down on the tick before.
    pub fn released(&self, player: PlayerId, button: Button) -> bool {
        !self.input(player).held(button) && self.previous_input(player).held(button)
    }

    /// A player's input on the tick before. On the tick when they join, it is this tick's input.
    pub fn previous_input(&self, player: PlayerId) -> Input {
        let joins =
            |event: &Event| matches!(event, Event::Join { player: id, .. } if *id == player);
        let is_new = self.events.iter().any(joins);
        input_of(if is_new { &self.inputs } else { &self.previous_inputs }, player)
    }

    /// The inputs of all who were seated on the tick before, in order of id.
    pub fn previous_inputs(&self) -> &Inputs {
        &self.previous_inputs
    }

    /// Where the centre of `body` is drawn on `viewer`'s screen as they play this tick, in 1/256
    /// tile. Test their shots against this, and what they see hit does hit. It needs
    /// [`Game::REWIND_TICKS`](crate::Game::REWIND_TICKS), and looks no further back than that.
    ///
    /// It is `None` if the body was not there, or has gone or [warped](crate::Body::warps) since.
    /// While a client predicts, it is also `None` for other clients' players, whose hits are for the
    /// server to decide. One tick answers for at most 256 pairs of a viewer and a body.
    pub fn seen_by(&self, viewer: PlayerId, body: impl Into<BodyId>) -> Option<[i32; 2]> {
        self.sights.ask(viewer, body.into())
    }

    /// The value of one of [`Game::OPTIONS`](crate::Game::OPTIONS).
    pub fn option(&self, option: Setting) -> i32 {
        value_of(option, self.seating.as_ref().map(|seating| &seating.options), 0)
    }

    /// What a seated player has picked for one of [`Game::CHOICES`](crate::Game::CHOICES).
    pub fn choice(&self, player: PlayerId, choice: Setting) -> i32 {
        value_of(choice, self.seat(player).map(|seat| &seat.choices), 0)
    }

    /// Who leads the room, if the game [knows its room](crate::Game::KNOWS_ROOM).
    pub fn leader(&self) -> Option<ClientId> {
        self.seating.as_ref()?.leader
    }

    /// The client that owns a seated player, if the game [knows its room](crate::Game::KNOWS_ROOM).
    pub fn client_of(&self, player: PlayerId) -> Option<ClientId> {
        self.seat(player).map(|seat| seat.client)
    }

    /// Whether a player's connection has dropped, if the game [knows its room](crate::Game::KNOWS_ROOM).
    /// Their seat is kept for a while, and their input is neutral.
    pub fn is_away(&self, player: PlayerId) -> bool {
        self.seat(player).is_some_and(|seat| seat.is_away)
    }

    /// The room's [`Save`], if it has one. It is in one frame of each world, no later than the first
    /// [`Event::Join`], so read it before the frame's events and keep it in the state.
    pub fn room_save<T: Save>(&self) -> Option<T> {
        unpack_from(&self.saves, SaveOwner::Room)
    }

    /// A player's [`Save`], if they have one. It is only in the frame that has their
    /// [`Event::Join`], so keep it in the state.
    pub fn player_save<T: Save>(&self, player: PlayerId) -> Option<T> {
        unpack_from(&self.saves, SaveOwner::Player(player))
    }

    /// Whether a player is one of the room's computer players, if the game
    /// [knows its room](crate::Game::KNOWS_ROOM). A person whose window is on autopilot is not.
    pub fn is_computer(&self, player: PlayerId) -> bool {
        self.seat(player).is_some_and(|seat| seat.is_computer)
    }

    /// Has [`Frame::seen_by`] answer for what is on these screens.
    pub fn set_screens(&mut self, screens: Vec<Screen>) {
        self.sights = Sights::new(screens, Vec::new());
    }

    fn seat(&self, player: PlayerId) -> Option<&Seat> {
        self.seating.as_ref()?.seat(player)
    }

    /// The same as the frame that follows `previous`, for testing rules that read
    /// [`Frame::pressed`] or [`Frame::released`].
    #[must_use]
    pub fn after(self, previous: &Self) -> Self {
        Self { previous_inputs: previous.inputs.clone(), ..self }
    }

    /// The same with an answer for [`Frame::seen_by`], for testing rules.
    #[must_use]
    pub fn with_sighting(
        self,
        viewer: PlayerId,
        body: impl Into<BodyId>,
        centre: [i32; 2],
    ) -> Self {
        let mut answers = vec![Sighting::new(viewer, body.into(), centre)];
        answers.extend(self.sights.answers());
        Self { sights: Sights::new(Vec::new(), answers), ..self }
    }

    /// The same with an option set, as it is typed, for testing rules.
    #[must_use]
    pub fn with_option(mut self, option: Setting, value: &str) -> Self {
        let seating = Arc::make_mut(self.seating.get_or_insert_default());
        seating.options.insert(option.name().into(), value.into());
        self
    }

    /// The same with a player's choice, as it is typed, for testing rules.
    #[must_use]
    pub fn with_choice(mut self, player: PlayerId, choice: Setting, value: &str) -> Self {
        let seating = Arc::make_mut(self.seating.get_or_insert_default());
        seating.seat_mut(player).choices.insert(choice.name().into(), value.into());
        self
    }

    /// The same with a player who has dropped out, for testing rules.
    #[must_use]
    pub fn with_away(mut self, player: PlayerId) -> Self {
        Arc::make_mut(self.seating.get_or_insert_default()).seat_mut(player).is_away = true;
        self
    }
}

fn input_of(inputs: &Inputs, player: PlayerId) -> Input {
    let found = inputs.binary_search_by_key(&player, |&(id, _)| id);
    found.map(|at| inputs[at].1).unwrap_or_default()
}

/// Something that a game handles in its one `match`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Event {
    /// A match begins. Free play has none.
    Start,
    /// This is the last tick before a pause.
    Pause,
    /// This is the first tick after a pause.
    Resume,
    /// The match is over, because the rules or the host said so.
    End,
    /// A player takes a seat.
    Join {
        /// Who.
        player: PlayerId,
        /// The lowest free slot, counted from 0. It picks their colour, and is reused.
        slot: u8,
    },
    /// A player gives up their seat for good.
    Leave {
        /// Who.
        player: PlayerId,
    },
    /// A client sent a message to [`Route::Rules`](crate::Route::Rules).
    Message(Message),
    /// A client asks for something; see [`Call`].
    Call(Request),
}

/// A [`Call`] as it arrives.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Request {
    /// The caller.
    pub from: ClientId,
    /// The number that the caller gave it.
    pub serial: u64,
    /// Its [`Call::NAME`].
    pub name: String,
    /// The call, as MessagePack.
    #[serde(with = "serde_bytes")]
    pub data: Vec<u8>,
}

impl Request {
    /// A request made by hand, for testing rules.
    pub fn new<C: Call>(from: ClientId, call: &C) -> Self {
        Self { from, serial: 0, name: C::NAME.into(), data: pack::encode(call) }
    }

    /// The caller. A command from the host comes from client 0.
    pub fn from(&self) -> ClientId {
        self.from
    }

    /// The call, if it is a well-formed `C`.
    pub fn read<C: Call>(&self) -> Option<C> {
        (self.name == C::NAME).then(|| pack::decode(&self.data).ok()).flatten()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ADA: PlayerId = PlayerId(1);

    fn frame(is_down: bool, events: Vec<Event>) -> Frame {
        Frame::new(1, vec![(ADA, Input::default().with(Button::UP, is_down))], events)
    }

    fn edges(frame: &Frame) -> [bool; 2] {
        [frame.pressed(ADA, Button::UP), frame.released(ADA, Button::UP)]
    }

    #[test]
    fn a_frame_made_by_hand_follows_a_neutral_one_unless_it_is_put_after_another() {
        let [up, down] = [false, true].map(|is_down| frame(is_down, Vec::new()));
        assert_eq!([&up, &down].map(edges), [[false, false], [true, false]]);
        assert_eq!(edges(&down.clone().after(&down)), [false, false]);
        assert_eq!(edges(&up.after(&down)), [false, true]);
    }

    #[test]
    fn only_a_players_own_join_hides_their_press() {
        let with_join = |player| edges(&frame(true, vec![Event::Join { player, slot: 0 }]));
        assert_eq!([ADA, PlayerId(2)].map(with_join), [[false, false], [true, false]]);
    }
}
