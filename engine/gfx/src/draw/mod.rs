//! Drawing: the world through a camera, in tiles, and the HUD over it, in the font's pixels.

mod camera;
mod canvas;
mod color;
mod font;
mod hud;
mod image;
mod level_art;

pub(crate) use camera::Camera;
pub use canvas::Canvas;
pub use color::Color;
pub(crate) use font::LINE;
pub(crate) use hud::one_line;
pub use hud::{Align, Hud};
pub use image::{Image, Sprite};
pub use level_art::{Depth, LevelArt};
