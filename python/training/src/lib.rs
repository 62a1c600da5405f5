//! Makes a Ledgehop game into environments for reinforcement learning.
//!
//! Implement [`Task`] for a game, and call [`register`] in a pyo3 module. Importing that module then
//! adds the task to Gymnasium, with everything that the `ledgehop` package gives its own games.
//! `docs/training.md` has a whole example.

mod actions;
mod batch;
mod buffers;
mod by_agent;
mod environment;
mod episode;
mod erased;
mod error;
mod kind;
mod levels;
mod live;
mod module;
mod picture;
mod replay;
mod sensor;
mod settings;
mod task;
mod tiles;
mod view;
mod workers;

pub use kind::Kind;
pub use module::register;
pub use task::{Agent, Rewards, Status, Task};
pub use view::View;
