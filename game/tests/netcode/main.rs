//! Both games on the simulated network.

mod drawing;
#[path = "../measure/mod.rs"]
mod measure;
mod modes;
mod replays;
mod targets;
mod time;
