//! Images, colours, text, and the HUD that is drawn over the world in the font's pixels.

mod animation;
mod aseprite;
mod color;
mod font;
mod frame_cache;
mod hud;
mod image;
mod layout_log;
mod material;
mod playback;
mod screen_layout;
mod sprite_sheet;
mod text;
mod theme;

pub use animation::Animation;
pub use color::Color;
pub(crate) use font::LINE;
pub(crate) use hud::{AVATARS, one_line};
pub use hud::{Align, Hud};
pub use image::{Image, Sprite};

#[cfg(test)]
pub(crate) use screen_layout::ScreenLayout;
pub(crate) use screen_layout::{TextSize, TouchLayout};
pub use sprite_sheet::SpriteSheet;
pub use theme::Theme;
