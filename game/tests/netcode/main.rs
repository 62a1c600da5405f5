//! Both games on the simulated network.

mod burrow;
mod controllers;
mod drawing;
mod dropouts;
mod flawed;
mod making;
#[path = "../measure/mod.rs"]
mod measure;
mod modes;
mod newcomers;
mod parties;
mod plain;
mod replays;
mod rooms;
mod targets;
mod time;
