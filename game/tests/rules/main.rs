//! The platformer's rules, on small levels drawn as text.

mod brawl;
mod contact;
mod coop;
mod dash;
mod dropouts;
mod hostile;
mod items;
mod modes;
mod party;
mod race;
mod sketches;
#[path = "../support/mod.rs"]
mod support;
mod tag;
mod traps;
mod world;
