//! Tests through the public interface, in one binary so that they link once.

mod bad_input;
mod chunks;
mod encodings;
mod judging;
mod ldtk;
mod meanings;
mod mending;
mod mutation;
mod objects;
mod projects;
mod real_maps;
mod scenarios;
mod side_files;
mod spawns;
mod stored;
mod support;
mod terrain_art;
mod tile_kinds;
mod tiled;
mod word_choice;
mod worlds;
