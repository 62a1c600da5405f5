//! What the engine draws over any game.

mod banners;
mod chat;
mod lobby;
mod net_graph;
mod offer;
mod shortcut;
mod tables;
mod touch;

pub(super) use banners::{banners, counts_itself_in, faults, hint, replay_frame, room_code};
pub(super) use chat::Chat;
pub(super) use lobby::lobby;
pub(super) use net_graph::NetGraph;
pub(super) use offer::Offer;
pub(super) use shortcut::Shortcut;
pub(super) use tables::{can_ready, is_ready, next_level, results, scoreboard, winner};
pub(super) use touch::{touch_controls, touch_shortcuts};
