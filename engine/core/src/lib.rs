//! The heart of Ledgehop: write a [`Game`] once, and it runs with prediction, in lockstep, with
//! rollback, offline and from a replay.
//!
//! Nothing here opens a socket, starts a thread or reads a clock. `ledgehop-net` puts it on a real
//! network and `ledgehop-gfx` in a window, while [`testkit`] runs it in virtual time.
//!
//! [`PlayerId`], [`ClientId`], [`Input`], [`Rng`] and the types in [`physics`] may be kept in a game's
//! state. Other types implement serde's traits for the engine's own use, and may gain fields.

pub mod debug;
pub mod limits;
pub mod physics;
pub mod testkit;

pub use ledgehop_proto::{
    ChatLine, Command, Lane, Link, Notice, Profile, Refusal, RefusalCode, RoomSettings, Session,
    Stats, Status, SyncMode,
};
pub use ledgehop_sim::{
    Axis, Blob, Body, BodyId, Button, Call, CallId, CallOutcome, Channel, ClientId, Config,
    Content, Digest, Event, Frame, Game, Input, InputDelay, Layout, LoadError, MatchRunner, Member,
    Message, Mode, PackedSave, Phase, Picks, Pilot, PlayerId, PlayerInfo, Pointer, Replay,
    ReplayError, Request, Rng, Room, RoomStatus, Route, Rules, Save, Saves, Scene, Seconds,
    Secrets, Setting, Shared, Signal, Signals, Stage, TICKS_PER_SECOND, Thing, Things, Tick,
    TickResult, TuningFile, Verified, layout, printable, tuning_file,
};
