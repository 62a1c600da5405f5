//! Tiled maps, as XML or JSON, into a raw map.

mod data;
mod grid;
mod image;
mod labels;
mod layers;
mod map;
mod numbering;
mod objects;
mod patterns;
mod templates;
mod terrains;
mod tileset;
mod values;
mod world;

pub(crate) use map::read_map;
pub(crate) use world::{is_world, read_world};
