//! What a Ledgehop game is: the [`Game`] trait, frames and signals, the clock, the codec,
//! replays and the [`MatchRunner`]. It knows no network.
//!
//! Games use it through `ledgehop-core`. What that crate does not re-export serves the engine's other
//! crates, and may change in any release.

pub mod body;
pub mod channel;
pub mod clock;
pub mod codec;
pub mod content;
pub mod debug;
pub mod determinism;
pub mod embedded;
pub mod frame;
pub mod frame_delta;
mod game;
pub mod ids;
pub mod input;
mod input_delay;
pub mod last_minute;
pub mod limits;
pub mod moment;
pub mod named_controls;
pub mod pack;
pub mod replay;
pub mod rng;
pub mod room;
pub mod rules;
pub mod runner;
pub mod save;
pub mod scene;
pub mod seating;
pub mod setting;
pub mod setup;
pub mod sight;
pub mod signal;
pub mod signals;
pub mod text;
mod things;
pub mod tuning;
pub mod world;

pub use body::{Body, BodyId};
pub use channel::{Call, CallId, CallOutcome, Channel, Message, Route};
pub use clock::Seconds;
pub use codec::Shared;
pub use content::{Blob, Config, Content, Digest};
pub use frame::{Event, Frame, Request};
pub use game::{Game, LoadError, Mode, Pilot, Secrets};
pub use ids::{ClientId, PlayerId, TICKS_PER_SECOND, Tick};
pub use input::{Axis, Button, Input, Layout, Pointer};
pub use input_delay::InputDelay;
pub use replay::{Replay, ReplayError, Verified};
pub use rng::Rng;
pub use room::{Member, Phase, PlayerInfo, Room, RoomStatus};
pub use rules::Rules;
pub use runner::{MatchRunner, TickResult};
pub use save::{PackedSave, Save, Saves};
pub use scene::{Scene, Stage};
pub use setting::{Picks, Setting};
pub use signal::Signal;
pub use signals::Signals;
pub use text::printable;
pub use things::{Thing, Things};
pub use tuning::TuningFile;
