//! x
mod body;
mod channel;
mod content;
mod frame;
mod game;
mod ids;
mod input;
pub mod limits;
pub mod pack;
pub mod physics;
mod rng;
mod signals;

pub use body::{Body, BodyId};
pub use channel::{Call, CallId, CallOutcome, Channel, Message, Route};
pub use content::{Blob, Cache, Config, Content, Digest};
pub use frame::{Event, Frame, Request};
pub use game::{Game, LoadError, Mode, Pilot};
pub use ids::{ClientId, PlayerId, TICKS_PER_SECOND, Tick};
pub use input::{Axis, Button, Input, Layout, Pointer};
pub use rng::Rng;
pub use signals::{Signal, Signals};
