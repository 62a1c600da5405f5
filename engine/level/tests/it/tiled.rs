//! Tiled's formats and features.

use std::io::Write;
use std::path::Path;

use ledgehop_level::*;

use crate::support::*;

#[test]
fn a_typical_map_is_read_in_full() {
    let Import { level, images, files, report, .. } = import(&fixtures().join("cave.tmx")).unwrap();
    assert_eq!((&*level.name, level.art.background), ("Café cave", Some([0x20, 0x30, 0x40, 255])));
    assert_eq!(cells(&level), ["........", ".....--H", "...#...H", "########"]);
    let shapes: Vec<_> = level.shapes.iter().map(|s| (s.material, sorted(&s.points))).collect();
    let slope = (Material::Solid, vec![[512, 768], [768, 512], [768, 768]]);
    let spikes = (Material::Hazard, vec![[1024, 640], [1024, 768], [1280, 640], [1280, 768]]);
    assert_eq!(shapes, [slope, spikes]);

    let lift = only(&level, EntityKind::MovingPlatform);
    assert_eq!((lift.position, lift.size), ([256, 128], [512, 128]));
    assert_eq!(lift.path, [[0, 0], [512, 0]]);
    assert_eq!((&*lift.properties["speed"], &*lift.properties["oneway"]), ("2.5", "true"));

    let coin = only(&level, EntityKind::Coin);
    let frames = level.art.tiles[coin.tile.unwrap().index()].frames.iter();
    let frames: Vec<_> =
        frames.map(|&(i, ms)| (level.art.tiles[i as usize].source_px, ms)).collect();
    assert_eq!(frames, [([16, 16, 16, 16], 100), ([48, 16, 16, 16], 150)]);
    assert_eq!((coin.position, grid(&level.art.layers[1])[11]), ([768, 256], None));

    let sky = &level.art.layers[0];
    assert!(matches!(sky.content, LayerContent::Image { repeat: [true, false], .. }));
    assert_eq!(sky.parallax, [0.5, 1.0]);
    assert_eq!(images, [SHEET]);
    let names: Vec<_> = files.iter().map(|file| file.file_name().unwrap()).collect();
    assert_eq!(names, ["cave.tmx", "cave.tsx", "tiles.png", "lift.tx", "cave.tmx.ledgehop.toml"]);

    let json = serde_json::to_value(&report).unwrap();
    let counts = ["tile_layers", "tiles", "objects", "solids", "spawns"].map(|key| &json[key]);
    assert_eq!(counts, [1, 16, 4, 12, 1]);
    assert_eq!(json["warnings"], serde_json::json!([]));
    assert!(
        report
            .to_string()
            .contains("layer 'ground': 1 coin, 1 hazard, 2 ladder, 2 oneway, 10 solid")
    );
}

#[test]
fn json_gives_the_same_level_as_xml() {
    let from_json = renamed(Folder::new().import("cave.tmj").level, "cave.tmx");
    assert_eq!(from_json, Folder::new().import("cave.tmx").level);
}

#[test]
fn every_encoding_gives_the_same_cells() {
    let raw: Vec<u8> = [0_u32, 0, 2, 1, 1, 1].into_iter().flat_map(u32::to_le_bytes).collect();
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    gzip.write_all(&raw).unwrap();
    let zstd =
        ruzstd::encoding::compress_to_vec(&raw[..], ruzstd::encoding::CompressionLevel::Fastest);
    let packings =
        [("", raw.clone()), ("zlib", zlib(&raw)), ("gzip", gzip.finish().unwrap()), ("zstd", zstd)];
    let in_xml = |data: &str| {
        tmx([3, 2], "", &format!(r#"<layer name="walls" width="3" height="2">{data}</layer>"#))
    };
    let mut maps = vec![in_xml(
        r#"<data><tile/><tile gid="0"/><tile gid="2"/><tile gid="1"/><tile gid="1"/><tile gid="1"/></data>"#,
    )];
    for (compression, bytes) in packings {
        let text = base64(&bytes);
        maps.push(in_xml(&format!(
            "<data encoding='base64' compression='{compression}'>\n {text}\n</data>"
        )));
        maps.push(format!(
            r#"{{"infinite": true, "tilewidth": 16, "tileheight": 16, "layers": [{{"type": "tilelayer",
            "name": "walls", "encoding": "base64", "compression": "{compression}",
            "chunks": [{{"x": -3, "y": 0, "width": 3, "height": 2, "data": "{text}"}}]}}]}}"#
        ));
    }
    for map in maps {
        assert!(cells(&load(&map).level).ends_with(&["..#".into(), "###".into()]), "{map}");
    }
}

#[test]
fn json_from_before_tiled_1_2_is_read() {
    let map = r#"{"width": 3, "height": 2, "tilewidth": 16, "tileheight": 16, "properties": {"name": "Old"},
        "tilesets": [{"firstgid": 1, "image": "tiles.png", "tilewidth": 16, "tileheight": 16,
            "tiles": {"0": {"type": "solid"}}, "tileproperties": {"1": {"ladder": "true"}}}],
        "layers": [{"type": "tilelayer", "width": 3, "height": 2, "data": [0, 0, 2, 1, 1, 1]}]}"#;
    let level = load(map).level;
    assert_eq!((cells(&level), &*level.name), (vec!["..H".into(), "###".into()], "Old"));
}

#[test]
fn files_saved_on_other_systems_give_the_same_level() {
    let folder = Folder::new();
    let text = folder.text("cave.tmx");
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let variants: [Vec<u8>; 5] = [
        format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        utf16,
        text.chars().map(|c| c as u8).collect(),
        text.replace("<map ", "<!DOCTYPE map SYSTEM \"map.dtd\">\n<!-- <a> -->\n<map ").into(),
        text.replace("cave.tsx", r"..\cave.tsx").replace("lift.tx", r"C:\Users\me\lift.tx").into(),
    ];
    for bytes in variants {
        assert_eq!(
            renamed(folder.clone().with("a#1.tmx", bytes).import("a#1.tmx").level, "cave.tmx"),
            folder.import("cave.tmx").level
        );
    }
}

#[test]
fn groups_pass_on_their_settings_and_meaning() {
    let inner =
        layer("a", &["...", "111"]).replace("<layer", r#"<layer offsetx="8" opacity="0.5""#);
    let hidden = layer("spikes", &["..2"]).replace("<layer", r#"<layer visible="0""#);
    let group = format!(
        r##"<group name="Collision" offsetx="8" opacity="0.5" tintcolor="#ff0000">{inner}</group>"##
    );
    let level = load(&tmx([4, 2], "", &(group + &hidden))).level;
    assert_eq!(cells(&level), ["..^.", ".###"]);
    assert_eq!((level.art.layers.len(), level.art.tiles.len()), (1, 1));
    assert_eq!(
        (level.art.layers[0].offset, level.art.layers[0].tint),
        ([1.0, 0.0], [255, 0, 0, 64])
    );
}

#[test]
fn tiles_off_the_grid_become_joined_shapes() {
    let shifted = layer("ground", &["...", "111"]).replace("<layer", r#"<layer offsety="4""#);
    let level = load(&tmx([3, 3], "", &shifted)).level;
    assert_eq!(level.shapes.len(), 1);
    assert_eq!(level.shapes[0].points, [[0, 320], [768, 320], [768, 576], [0, 576]]);
}

#[test]
fn wide_tiles_keep_their_aspect() {
    let map = tmx([2, 2], "", &layer("ground", &["..", "11"]))
        .replace(r#"tilewidth="16""#, r#"tilewidth="32""#);
    let level = load(&map).level;
    assert_eq!(cells(&level), ["....", "####"]);
    assert_eq!(level.art.tiles[0].size, [2.0, 1.0]);
}

#[test]
fn margins_and_spacing_are_skipped() {
    let map = tmx([1, 2], "", &layer("ground", &[".", "6"])).replace(
        r#"name="sheet" tilewidth="16" tileheight="16""#,
        r#"tilewidth="12" tileheight="12" margin="1" spacing="3""#,
    );
    assert_eq!(load(&map).level.art.tiles[0].source_px, [16, 16, 12, 12]);
}

#[test]
fn object_outlines_become_shapes() {
    let things = r#"<object x="0" y="48" width="64" height="16"/>
        <object x="0" y="0" width="32" height="16"><ellipse/></object>
        <object x="32" y="16" type="platform"><polyline points="0,0 16,0"/></object>
        <object x="32" y="32" width="16" height="0"/>"#;
    let import = load(&tmx([4, 4], "", &objects("Collision", things)));
    let shapes = &import.level.shapes;
    let kinds: Vec<_> = shapes.iter().map(|s| (s.material, s.points.len(), s.closed)).collect();
    use Material::{OneWay, Solid};
    assert_eq!(kinds, [(Solid, 4, true), (Solid, 16, true), (OneWay, 2, false), (Solid, 2, false)]);
    assert!(
        [[512, 128], [256, 256], [0, 128]].iter().all(|point| shapes[1].points.contains(point))
    );
    assert_mentions(&import.report.guessed, "drawn in colours");
    assert_eq!(sprites(&import.level.art.layers[0])[0].size, [4.0, 1.0]);
}

#[test]
fn a_templates_tile_comes_from_its_own_tileset() {
    let template =
        r#"<template><tileset firstgid="11" source="../cave.tsx"/><object gid="16"/></template>"#;
    let layers =
        layer("ground", &["..", "11"]) + &objects("a", r#"<object template="t/a.tx" y="16"/>"#);
    let level = Folder::new()
        .with("t/a.tx", template)
        .with("m.tmx", tmx([2, 2], "", &layers))
        .import("m.tmx")
        .level;
    let coin = only(&level, EntityKind::Coin);
    assert_eq!(
        (coin.size, level.art.tiles[coin.tile.unwrap().index()].source_px),
        ([256; 2], [16; 4])
    );
}

#[test]
fn a_colour_key_is_applied_in_any_image_format() {
    let map = tmx([1, 2], "", &layer("ground", &[".", "1"]))
        .replace(r#""tiles.png""#, r#""a.bmp" trans="ff00ff""#);
    let bmp = encoded([16, 16], [255, 0, 255], image::ImageFormat::Bmp);
    let import = Folder::new().with("a.bmp", bmp).with("m.tmx", map).import("m.tmx");
    assert_eq!(pixel(&decode_image(&import.images[0]).unwrap(), 3, 3), [0; 4]);
}

#[test]
fn an_embedded_image_is_read() {
    let image =
        format!(r#"<image format="png"><data encoding="base64">{}</data></image>"#, base64(SHEET));
    let map = tmx([1, 2], "", &layer("ground", &[".", "1"]))
        .replace(r#"<image source="tiles.png"/>"#, &image);
    let import = load(&map);
    assert_eq!(import.images, [SHEET]);
    assert!(!import.files.contains(&Path::new("tiles.png").into()));
}

#[test]
fn a_repeating_sliver_is_widened_to_a_tile() {
    let sky = r#"<imagelayer repeatx="1"><image source="sliver.png"/></imagelayer>"#;
    let map = tmx([1, 2], "", &(sky.to_owned() + &layer("ground", &[".", "1"])));
    let import = Folder::new()
        .with("sliver.png", png([3, 40], [1, 2, 3]))
        .with("m.tmx", map)
        .import("m.tmx");
    assert_eq!((import.images.len(), image_size(&import.images[0]).unwrap()), (2, [18, 40]));
}

#[test]
fn the_preview_marks_the_spawn_and_fits_a_long_level() {
    let preview = decode_image(&Folder::new().import("cave.tmx").preview_png().unwrap()).unwrap();
    assert_eq!(
        (preview.width, preview.height, pixel(&preview, 8, 40)),
        (128, 64, [0, 255, 0, 255])
    );
    let long = load(&tmx([32_768, 40], "", &layer("ground", &["...", "111"])));
    assert_eq!(image_size(&long.preview_png().unwrap()).unwrap(), [8192, 10]);
}
