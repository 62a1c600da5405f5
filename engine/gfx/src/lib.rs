//! Ledgehop's window. Write a [`View`] that draws your game, and [`App`] adds the rest: flags,
//! hosting and joining, controls, menus, the lobby, chat, replays, bots and a network overlay.
//! `cargo ledgehop web` builds the same program for browsers and phones.

mod app;
mod audio;
mod briefing;
mod card;
mod controls;
mod devices;
mod draw;
#[cfg(test)]
mod fixture;
mod language;
mod menu;
mod preferences;
mod titles;
mod ui;
mod view;
mod world;

pub use app::App;
pub use briefing::Briefing;
pub use card::Card;
pub use controls::{Control, InputEvent, Scheme};
pub use draw::{Align, Animation, Color, Hud, Image, Sprite, SpriteSheet, Theme};
pub use ledgehop_platform::UnsavedWork;
pub use menu::{Menu, Screen};
pub use titles::time_since;
pub use ui::{Dialogue, DialogueResponse, Response, Ui};
pub use view::{Overlay, Scores, View};
pub use world::{
    CameraZone, Canvas, Depth, LevelArt, Light, Music, Particles, Puff, Sound, Squashes,
};
