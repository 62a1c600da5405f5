//! Drawing a game's world through a camera, in tiles.

mod camera;
mod camera_limits;
mod canvas;
mod captions;
mod darkness;
mod known_players;
mod level_art;
mod level_images;
mod music;
mod particles;
mod sound;
mod split;
mod spring;
mod squash;

pub(crate) use camera::Camera;
pub use camera_limits::CameraZone;
pub use canvas::Canvas;
pub(crate) use canvas::{Feedback, ViewMode};
pub(crate) use captions::Captions;
pub use darkness::Light;
pub(crate) use known_players::{KnownPlayer, KnownPlayers};
pub use level_art::Depth;
pub use level_images::LevelArt;
pub(crate) use level_images::LoadedArt;
pub use music::Music;
pub use particles::{Particles, Puff};
pub use sound::Sound;
pub use squash::Squashes;
