//! The host and the session, with a toy game on the simulated network.

mod calls;
mod controllers;
mod delivery;
mod desyncs;
mod healing;
mod levels;
mod limits;
mod messages;
mod replays;
mod rooms;
mod support;
mod toy;
mod unattended;
