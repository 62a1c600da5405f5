//! Ledgehop's window. Write a [`View`] that draws your game, and [`App`] adds the rest: flags,
//! hosting and joining, controls, menus, the lobby, chat, replays, bots and a network overlay.
//! `cargo ledgehop web` builds the same program for browsers and phones.

mod app;
mod card;
mod controls;
mod devices;
mod draw;
#[cfg(test)]
mod fixture;
mod menu;
mod preferences;
mod view;

pub use app::App;
pub use card::Card;
pub use controls::{Control, InputEvent, Scheme};
pub use draw::{
    Align, Animation, Canvas, Color, Depth, Hud, Image, LevelArt, Particles, Puff, Sound, Sprite,
    Squashes, Theme,
};
pub use menu::{Menu, Screen};
pub use view::{Overlay, Scores, View};
