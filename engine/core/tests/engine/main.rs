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
mod mine;
mod navigation;
mod picks;
mod prediction;
mod presses;
mod replays;
mod rooms;
mod saves;
mod secrets;
mod support;
mod toy;
mod tuning;
mod turnover;
mod unattended;
