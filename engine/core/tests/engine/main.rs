//! The host and the session, with a toy game on the simulated network.

mod aiming;
mod calls;
mod controllers;
mod couch;
mod delivery;
mod desyncs;
mod gallery;
mod healing;
mod levels;
mod limits;
mod messages;
mod navigation;
mod picks;
mod prediction;
mod presses;
mod replays;
mod rooms;
mod secrets;
mod support;
mod toy;
mod turnover;
mod unattended;
