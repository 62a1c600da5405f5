//! The bytes that clients and replays get.

use ledgehop_core::physics::{Rect, Surface, TileId, Vec2};
use ledgehop_level::*;

use crate::support::*;

fn cave() -> Level {
    Folder::new().import("cave.tmx").level
}

#[test]
fn a_level_survives_the_round_trip() {
    for map in ["cave.tmx", "keep.ldtk", "keep.ldtk#1"] {
        let level = Folder::new().import(map).level;
        assert_eq!(Level::from_bytes(&level.to_bytes()).unwrap(), level);
        assert_eq!(level.to_bytes(), Folder::new().import(map).level.to_bytes());
    }
}

/// Replays hold bytes like these, so the sample must never be regenerated.
#[test]
fn a_level_stored_in_format_1_is_still_read() {
    let level = Level::from_bytes(include_bytes!("../fixtures/cave-v1.bin")).unwrap();
    assert_eq!(level.name, "Café cave");
    assert_eq!(cells(&level), ["........", ".....--H", "...#...H", "########"]);
    assert_eq!(level.shapes[0].points, [[512, 768], [768, 512], [768, 768]]);
    assert_eq!(only(&level, EntityKind::MovingPlatform).path, [[0, 0], [512, 0]]);
    assert_eq!(only(&level, EntityKind::MovingPlatform).properties["speed"], "2.5");
    assert_eq!(sprites(&level.art.layers[2])[0].centre, [6.5, 0.5]);
    assert_eq!((level.art.layers[0].parallax, level.art.image_count()), ([0.5, 1.0], 1));
}

/// Replays hold bytes like these, so the sample must never be regenerated.
#[test]
fn a_level_stored_in_format_2_is_still_read() {
    let level = Level::from_bytes(include_bytes!("../fixtures/mine-v2.bin")).unwrap();
    let terrain = level.terrain();
    assert_eq!(cells(&level), ["........", "........", "..#~~##.", "########"]);
    assert_eq!(terrain.kind(Vec2::new(0, 3)).property("hardness"), Some(2));
    assert!(terrain.touches(Rect::of_cell(Vec2::new(1, 2)), Surface::Solid));
    let dirt = terrain.tileset().find("dirt").unwrap();
    assert_eq!(column_of(level.auto_tile(dirt, Vec2::ZERO, |_| true).unwrap(), &level), 1);
    let objects = level.objects::<serde_json::Value>().unwrap();
    assert_eq!((objects[1].name.as_str(), &objects[1].data["opens"]), ("Old Lever", &2.into()));
    assert_eq!(level.chunks::<serde_json::Value>().unwrap()[0].name(), "West");
}

#[test]
fn a_level_in_format_1_has_plain_tiles_and_all_its_shapes() {
    let level = Level::from_bytes(include_bytes!("../fixtures/cave-v1.bin")).unwrap();
    let terrain = level.terrain();
    assert_eq!(terrain.tile(Vec2::new(0, 3)), TileId::SOLID);
    assert!(terrain.touches(Rect::of_cell(Vec2::new(2, 2)), Surface::Solid));
    assert_eq!(Level::from_bytes(&level.to_bytes()).unwrap(), level);
}

#[test]
fn properties_nested_without_end_are_refused() {
    // An empty level's fields up to its own properties, and then lists that each hold one list.
    let before = [&[0; 8][..], &[0; 4], &[0; 4], &[1, 0]].concat();
    let fields = [before, [6, 1].repeat(100_000)].concat();
    let error = Level::from_bytes(&[b"LHLV\x02", &zlib(&fields)[..]].concat()).unwrap_err();
    assert_error(&error, ErrorKind::TooLarge, "nested too deeply");
}

#[test]
fn cut_extended_or_foreign_bytes_are_refused() {
    let bytes = cave().to_bytes();
    for length in 0..bytes.len() {
        assert!(Level::from_bytes(&bytes[..length]).is_err(), "{length}");
    }
    assert!(Level::from_bytes(&[&bytes[..], &[0]].concat()).is_err());
    assert_error(&Level::from_bytes(b"LHLV\x03").unwrap_err(), ErrorKind::Unsupported, "format 3");
}

#[test]
fn a_huge_count_is_refused_before_it_is_allocated() {
    let name_of_4_gib = zlib(&[0xff, 0xff, 0xff, 0xff, 0x0f]);
    let error = Level::from_bytes(&[b"LHLV\x01", &name_of_4_gib[..]].concat()).unwrap_err();
    assert_error(&error, ErrorKind::TooLarge, "bytes in a level");
}

#[test]
fn a_level_that_would_trip_a_game_is_refused() {
    type Spoil = fn(&mut Level);
    let cases: [(Spoil, &str); 13] = [
        (|level| level.width += 1, "cells that do not match"),
        (|level| level.shapes[0].points[0][0] = i32::MIN, "a shape too far out"),
        (|level| level.shapes[0].points.truncate(2), "too few corners"),
        (|level| level.entities.clear(), "no spawn"),
        (|level| level.entities[0].size[0] = -1, "negative size"),
        (|level| level.entities[0].path = vec![[0, 0]; 2], "a leg of no length"),
        (|level| level.art.tiles.truncate(1), "a tile that it lacks"),
        (|level| level.art.tiles[0].size[0] = 0.001, "repeating image"),
        (|level| level.art.tiles[0].offset[0] = f32::NAN, "impossible size or offset"),
        (|level| level.art.tiles[0].frames = vec![(1, 0)], "animation"),
        (|level| level.art.tiles[0].frames = vec![(99, 10)], "animation"),
        (|level| set_grid(level, 0, 1.0), "a broken row"),
        (|level| set_grid(level, 8, 0.0), "impossible cell size"),
    ];
    for (spoil, words) in cases {
        let mut level = cave();
        spoil(&mut level);
        assert_error(&Level::from_bytes(&level.to_bytes()).unwrap_err(), ErrorKind::Invalid, words);
    }
}

fn set_grid(level: &mut Level, columns: u32, side: f32) {
    let cells = grid(&level.art.layers[1]).to_vec();
    level.art.layers[1].content = LayerContent::Grid { columns, cell_size: [side; 2], cells };
}
