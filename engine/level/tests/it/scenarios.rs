//! Faults that other games' importers have shipped.

use ledgehop_level::*;

use crate::support::*;

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const FLIP_DIAGONAL: u32 = 1 << 29;

/// A collision triangle that covers the same corner as the tile's white mark.
const CORNER: &str = r#"<tile id="0"><objectgroup><object><polygon points="0,0 8,0 0,4"/></object></objectgroup></tile>"#;

#[test]
fn flipped_tiles_are_drawn_flipped_and_their_shapes_follow() {
    let cases = [
        (0, [[0, 0], [0, 64], [128, 0]], [3, 0]),
        (FLIP_X, [[128, 0], [256, 0], [256, 64]], [12, 0]),
        (FLIP_Y, [[0, 192], [0, 256], [128, 256]], [3, 15]),
        (FLIP_DIAGONAL, [[0, 0], [0, 128], [64, 0]], [0, 3]),
        (FLIP_DIAGONAL | FLIP_X, [[192, 0], [256, 0], [256, 128]], [15, 3]),
        (FLIP_DIAGONAL | FLIP_Y, [[0, 128], [0, 256], [64, 256]], [0, 12]),
        (FLIP_DIAGONAL | FLIP_X | FLIP_Y, [[192, 256], [256, 128], [256, 256]], [15, 12]),
    ];
    let floor = layer("solid", &["...", "...", "222"]);
    for (flips, corners, [x, y]) in cases {
        let tile = layer("a", &["1"]).replace(">1<", &format!(">{}<", 1 | flips));
        let shaped = load(&tmx([3, 3], CORNER, &format!("{tile}{floor}")));
        assert_eq!(sorted(&shaped.level.shapes[0].points), corners, "{flips:x}");

        let plain = load(&tmx([3, 3], "", &format!("{tile}{floor}")));
        let preview = decode_image(&plain.preview_png().unwrap()).unwrap();
        assert_eq!(pixel(&preview, x, y), [255; 4], "{flips:x}");
        assert_eq!(pixel(&preview, 8, 8), [0, 100, 200, 255]);
    }
}

#[test]
fn a_flipped_and_rotated_tile_object_takes_its_shape_along() {
    let object = format!(
        r#"<object gid="{}" x="16" y="32" width="32" height="16" rotation="90"/>"#,
        1 | FLIP_X
    );
    let level = load(&tmx([4, 4], CORNER, &objects("a", &object))).level;
    assert_eq!(sorted(&level.shapes[0].points), [[448, 1024], [512, 768], [512, 1024]]);
    let sprite = &sprites(&level.art.layers[0])[0];
    assert!(sprite.tile.flip_x() && !sprite.tile.flip_y());
    assert_eq!((sprite.centre, sprite.size), ([1.5, 3.0], [2.0, 1.0]));
    assert_eq!(sprite.rotation, std::f32::consts::FRAC_PI_2);
}

#[test]
fn an_infinite_map_is_as_large_as_its_chunks() {
    let chunks = r#"<layer name="ground" width="90" height="90"><data encoding="csv">
        <chunk x="-4" y="-2" width="2" height="2">1,0,1,1</chunk>
        <chunk x="0" y="0" width="2" height="2">1,1,0,0</chunk></data></layer>"#;
    let spawn = objects("a", r#"<object type="spawn" x="8" y="0"/>"#);
    let map =
        tmx([90, 90], "", &format!("{chunks}{spawn}")).replace("<map", r#"<map infinite="1""#);
    let level = load(&map).level;
    assert_eq!(cells(&level), ["#.....", "##....", "....##"]);
    assert_eq!(feet(&level), [4 * TILE + 128, 2 * TILE]);
    assert_eq!(level.art.layers[0].offset, [0.0, 0.0]);
    assert_eq!(level.art.layers[0].parallax_origin, [4.0, 2.0]);
}

#[test]
fn class_and_type_are_both_read_and_so_is_a_templates() {
    let things = r#"<object class="coin"/><object type="goal"/><object template="t/a.tx"/>
        <object template="t/b.tj"/><object template="t/a.tx" class="door"/>"#;
    let tiles = r#"<tile id="0" class="solid"/><tile id="1" type="ladder"/>"#;
    let layers = layer("a", &["..2", "111"]) + &objects("b", things);
    let level = Folder::new()
        .with("t/a.tx", r#"<template><object class="spring" width="16" height="8"/></template>"#)
        .with("t/b.tj", r#"{"type": "template", "object": {"type": "checkpoint"}}"#)
        .with("map.tmx", tmx([3, 2], tiles, &layers))
        .import("map.tmx")
        .level;
    use EntityKind::*;
    let kinds: Vec<_> = level.entities.iter().map(|entity| entity.kind).collect();
    assert_eq!(kinds, [Coin, Goal, Spring, Checkpoint, Door, Spawn]);
    assert_eq!(only(&level, Door).size, [256, 128]);
    assert_eq!(cells(&level), ["..H", "###"]);
}

#[test]
fn tile_objects_hang_from_their_bottom_left_or_their_alignment() {
    let things = objects("coins", r#"<object gid="1" x="16" y="32" width="16" height="32"/>"#);
    let map = tmx([4, 4], "", &(layer("ground", &["....", "....", "....", "2222"]) + &things));
    let position = |map: &str| only(&load(map).level, EntityKind::Coin).position;
    assert_eq!(position(&map), [256, 0]);
    assert_eq!(
        position(&map.replace("<tileset", r#"<tileset objectalignment="center""#)),
        [128, 256]
    );
    assert_eq!(position(&map.replace("<image", r#"<tileoffset x="4" y="2"/><image"#)), [320, 64]);
}

#[test]
fn ldtk_entities_hang_from_their_pivot() {
    let level = Folder::new().import("keep.ldtk").level;
    let player = only(&level, EntityKind::Spawn);
    let wisp = only(&level, EntityKind::Enemy);
    assert_eq!((player.position, player.size), ([320, 256], [128, 256]));
    assert_eq!((wisp.position, wisp.size), ([768, 0], [256, 256]));
}

#[test]
fn paths_start_from_their_file_and_ids_may_have_gaps() {
    let tileset = r#"<tileset name="odds" tilewidth="16" tileheight="32" tilecount="3" columns="0">
        <tile id="0"><image source="../pictures/red.png"/></tile>
        <tile id="3"><image source="unused.png"/></tile>
        <tile id="8"><image source="..\pictures\tall blue é.png"/></tile></tileset>"#;
    let map = format!(
        r#"<map width="2" height="2" tilewidth="16" tileheight="16">
        <tileset firstgid="1" source="../art/sets/odds.tsx"/>{}</map>"#,
        layer("ground", &["..", "19"])
    );
    let red = png([16, 16], [255, 0, 0]);
    let blue = png([16, 32], [0, 0, 255]);
    let import = Folder::new()
        .with("maps/a.tmx", map)
        .with("art/sets/odds.tsx", tileset)
        .with("art/pictures/red.png", red.clone())
        .with("art/pictures/tall blue é.png", blue.clone())
        .import("./maps/a.tmx");
    assert_eq!(import.report.warnings, [""; 0]);
    assert_eq!(import.images, [red, blue]);
    let tall = &import.level.art.tiles[grid(&import.level.art.layers[0])[3].unwrap().index()];
    assert_eq!((tall.image, tall.source_px, tall.size), (Some(1), [0, 0, 16, 32], [1.0, 2.0]));
    assert_eq!(cells(&import.level), [".#", "##"]);
}

#[test]
fn a_null_image_path_and_values_from_a_newer_editor_load() {
    let import = Folder::new()
        .replacing("keep.ldtk", r#""tiles.png""#, "null")
        .replacing("keep.ldtk", r#""Free""#, r#""Spiral", "novelty": {"a": [1, "b", null]}"#)
        .replacing("keep.ldtk", r#""Float""#, r#""Quaternion""#)
        .import("keep.ldtk");
    assert_eq!(cells(&import.level), ["......", "H....^", "######"]);
    assert!(
        import.images.is_empty() && import.level.art.tiles.iter().all(|tile| tile.image.is_none())
    );
    assert_mentions(&import.report.warnings, "tileset 'Keep' has no image file");
}
