//! The file of overrides beside a map.

use ledgehop_level::*;

use crate::support::*;

fn beside_cave(text: &str) -> Folder {
    Folder::new().with("cave.tmx.ledgehop.toml", text)
}

#[test]
fn it_overrides_scale_spawn_names_and_tiles() {
    let import = beside_cave(&Folder::new().text("overrides.toml")).import("cave.tmx");
    let level = &import.level;
    assert_eq!((level.width, level.height, level.art.pixels_per_tile), (16, 8, 8.0));
    assert_eq!(feet(level), [3 * TILE, 6 * TILE]);
    assert_eq!(only(level, EntityKind::Goal).size, [512, 512]);
    assert_eq!(cells(level)[2], "..........^^^^HH");
    assert_eq!(import.report.warnings, [""; 0]);
}

#[test]
fn it_overrides_a_guess_about_platforms() {
    let map =
        tmx([3, 3], "", &(layer("ground", &["...", "...", "111"]) + &layer("Platforms", &["2"])));
    let folder =
        Folder::new().with("m.tmx", map).with("m.tmx.ledgehop.toml", "layers.platforms = 'Solid'");
    let import = folder.import("m.tmx");
    assert_eq!(cells(&import.level)[0], "#..");
    assert!(import.report.guessed.iter().all(|guess| !guess.contains("platforms")));
}

#[test]
fn a_layer_set_to_art_loses_even_its_tiles_meanings() {
    let import = beside_cave("[layers]\nground = 'art'").import("cave.tmx");
    assert_mentions(&import.report.understood, "layer 'ground': 16 art");
    assert!(all(&import.level, EntityKind::Coin).is_empty());
}

#[test]
fn mistakes_are_named_with_their_line() {
    let cases = [
        ("version = 1\ntile_size = 8", ":2: unknown field `tile_size`"),
        ("[layers]\n\nground = 'soild'", ":3: 'soild' is not a meaning; use one of solid, oneway"),
        ("\ntile_px = 0", ":2: 'tile_px' should be from 1 to 4096"),
        ("spawn = [nan, 1]", ":1: 'spawn' should be"),
        ("[goals]\nCave = [1, 1e9]", ":2: 'Cave' should be a column"),
        ("\n\n[layers", ":3: "),
    ];
    for (text, words) in cases {
        let error = beside_cave(text).refusal("cave.tmx");
        assert_error(&error, ErrorKind::Invalid, &format!("cave.tmx.ledgehop.toml{words}"));
    }
    let newer = beside_cave("version = 2\nnovelty = 1").refusal("cave.tmx");
    assert_error(&newer, ErrorKind::Unsupported, ":1: this is version 2");
    let unused = beside_cave("[layers]\ngruond = 'solid'").import("cave.tmx");
    assert_mentions(&unused.report.warnings, "toml:2: the map uses no layer 'gruond'");
}
