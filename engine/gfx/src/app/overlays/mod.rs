//! What the engine draws over any game.

mod banners;
mod buttons;
mod chat;
mod lobby;
mod net_graph;
mod offer;
mod tables;
mod touch;

pub(super) use banners::{banners, counts_itself_in, hint, replay_frame, room_code};
pub(super) use buttons::{KeyButton, button_row, draw_buttons, pointed_key};
pub(super) use chat::Chat;
pub(super) use lobby::{lobby, lobby_buttons};
pub(super) use net_graph::NetGraph;
pub(super) use offer::Offer;
pub(super) use tables::{
    can_ready, is_ready, next_level, results, results_buttons, scoreboard, winner,
};
pub(super) use touch::{tapped_shortcut, touch_controls, touch_shortcuts};
