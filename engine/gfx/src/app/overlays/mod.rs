//! What the engine draws over any game.

mod banners;
mod chat;
mod net_graph;
mod tables;
mod touch;

pub(super) use banners::{banners, hint, replay_frame, room_code};
pub(super) use chat::Chat;
pub(super) use net_graph::NetGraph;
pub(super) use tables::{can_ready, clicked_key, is_ready, lobby, results, scoreboard};
pub(super) use touch::{tapped_shortcut, touch_controls, touch_shortcuts};
