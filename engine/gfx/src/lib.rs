//! Ledgehop's window. Write a [`View`] that draws your game, and [`App`] adds the rest: flags,
//! hosting and joining, controls, menus, the lobby, chat, replays, bots and a network overlay.

mod app;
mod attendance;
mod controls;
mod draw;
#[cfg(test)]
mod fixture;
mod preferences;
mod sound;
mod view;

pub use app::App;
pub use draw::{Align, Canvas, Color, Depth, Hud, Image, LevelArt, Sprite};
pub use view::{Scores, View};
