//! What the engine draws over any game.

mod banners;
mod briefing;
mod chat;
mod controller;
mod hint;
mod lobby;
mod net_graph;
mod offer;
mod shortcut;
mod tables;
mod touch;

pub(super) use banners::{banners, counts_itself_in, faults, replay_frame, room_code};
pub(super) use briefing::briefing;
pub(super) use chat::Chat;
pub(super) use controller::{controller_backdrop, controller_code, controller_header};
pub(super) use hint::hint;
pub(super) use lobby::lobby;
pub(super) use net_graph::NetGraph;
pub(super) use offer::Offer;
pub(super) use shortcut::Shortcut;
pub(super) use tables::{
    can_ready, is_ready, next_level, results, scoreboard, skip_button, winner,
};
pub(super) use touch::{touch_controls, touch_shortcuts};
