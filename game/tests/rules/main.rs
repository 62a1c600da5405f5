//! The platformer's rules, its levels and its computer players, with no network.

mod brawl;
mod breakable;
mod burrow;
mod contact;
mod coop;
mod dash;
mod dropouts;
mod generated;
mod hostile;
mod items;
mod levels;
mod modes;
mod party;
mod pilots;
mod race;
mod sketches;
mod structures;
#[path = "../support/mod.rs"]
mod support;
mod tag;
mod teams;
mod traps;
mod world;
