//! The platformer's rules, on small levels drawn as text.

mod coop;
mod hostile;
mod race;
#[path = "../support/mod.rs"]
mod support;
mod tag;
mod world;
