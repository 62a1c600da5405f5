//! The only way into a game: one frame per tick.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::seating::{Seat, Seating};
use crate::setting::value_of;
use crate::sight::{Screen, Sighting, Sights};
use crate::{BodyId, Call, ClientId, Input, Message, PlayerId, Setting, Tick, pack};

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
}

impl Frame {
    /// A frame made by hand, for testing rules.
    pub fn new(tick: Tick, mut inputs: Vec<(PlayerId, Input)>, events: Vec<Event>) -> Self {
        inputs.sort_by_key(|&(player, _)| player);
        Self { tick, inputs, events, ..Self::default() }
    }

    /// A player's input, which is neutral if they have none.
    pub fn input(&self, player: PlayerId) -> Input {
        let found = self.inputs.binary_search_by_key(&player, |&(id, _)| id);
        found.map(|at| self.inputs[at].1).unwrap_or_default()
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

    /// Has [`Frame::seen_by`] answer for what is on these screens.
    pub fn set_screens(&mut self, screens: Vec<Screen>) {
        self.sights = Sights::new(screens, Vec::new());
    }

    fn seat(&self, player: PlayerId) -> Option<&Seat> {
        self.seating.as_ref()?.seat(player)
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
