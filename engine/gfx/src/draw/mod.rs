//! Drawing: the world through a camera, in tiles, and the HUD over it, in the font's pixels.

mod animation;
mod camera;
mod canvas;
mod color;
mod font;
mod frame_cache;
mod hud;
mod image;
mod known_players;
mod level_art;
mod level_images;
mod particles;
mod sound;
mod split;
mod squash;
mod text;
mod theme;

pub use animation::Animation;
pub(crate) use camera::Camera;
pub use canvas::Canvas;
pub use color::Color;
pub(crate) use font::LINE;
pub(crate) use hud::{AVATARS, one_line};
pub use hud::{Align, Hud};
pub use image::{Image, Sprite};
pub(crate) use known_players::{KnownPlayer, KnownPlayers};
pub use level_art::Depth;
pub use level_images::LevelArt;
pub(crate) use level_images::LoadedArt;
pub use particles::{Particles, Puff};
pub use sound::Sound;
pub use squash::Squashes;
pub use theme::Theme;
