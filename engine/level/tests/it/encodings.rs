//! The encodings in which people's editors save text.

use ledgehop_level::*;

use crate::support::*;

fn utf_16(text: &str, unit_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(unit_bytes).collect()
}

fn latin_1(text: &str) -> Vec<u8> {
    text.chars().map(|c| u8::try_from(c).unwrap()).collect()
}

fn renamed(folder: Folder, from: &str, to: &str) -> Folder {
    let bytes = folder.0[std::path::Path::new(from)].clone();
    folder.without(from).with(to, bytes)
}

/// Every sort of text file, with accents in its words and in the names of the files that it uses.
fn accented_folder() -> Folder {
    let mut folder = Folder::new()
        .replacing("cave.tmx", r#""ground""#, r#""ground à pied""#)
        .with("cave.tmx.ledgehop.toml", "[layers]\n'ground à pied' = 'solid'\n")
        .replacing("lift.tx", "Speed", "Célérité")
        .replacing("keep.ldtk", "Gatehouse", "Entrée");
    for map in ["cave.tmx", "cave.tmj"] {
        folder = folder.replacing(map, "cave.tsx", "höhle.tsx");
        folder = folder.replacing(map, "lift.tx", "élévateur.tx");
    }
    for file in ["cave.tmx", "cave.tmj", "cave.tsx", "keep.ldtk"] {
        folder = folder.replacing(file, "tiles.png", "señal.png");
    }
    folder = renamed(folder, "cave.tsx", "höhle.tsx");
    folder = renamed(folder, "lift.tx", "élévateur.tx");
    renamed(folder, "tiles.png", "señal.png")
}

#[track_caller]
fn assert_read_like_utf_8(encode: impl Fn(&str) -> Vec<u8>) {
    let plain = accented_folder();
    let mut saved = plain.clone();
    let maps = ["cave.tmx", "cave.tmj", "keep.ldtk"];
    for file in maps.into_iter().chain(["höhle.tsx", "élévateur.tx", "cave.tmx.ledgehop.toml"]) {
        saved = saved.with(file, encode(&plain.text(file)));
    }
    for map in maps {
        let expected = plain.import(map);
        let import = saved.import(map);
        assert_eq!(import.level, expected.level, "{map}");
        assert_eq!(import.report, expected.report, "{map}");
        assert_eq!(import.files, expected.files, "{map}");
        assert_eq!(import.images, [SHEET], "{map}");
    }
}

#[test]
fn utf_8_is_read_without_a_byte_order_mark() {
    let import = accented_folder().import("cave.tmx");
    assert_eq!(import.level.name, "Café cave");
    assert_eq!(only(&import.level, EntityKind::MovingPlatform).properties["célérité"], "2.5");
    assert_eq!(import.images, [SHEET]);
    assert_eq!(import.report.warnings, [""; 0]);
}

#[test]
fn utf_8_is_read_with_a_byte_order_mark() {
    assert_read_like_utf_8(|text| format!("\u{feff}{text}").into());
}

#[test]
fn little_endian_utf_16_is_read() {
    assert_read_like_utf_8(|text| utf_16(text, u16::to_le_bytes));
}

#[test]
fn big_endian_utf_16_is_read() {
    assert_read_like_utf_8(|text| utf_16(text, u16::to_be_bytes));
}

#[test]
fn latin_1_is_read_and_finds_its_tileset_template_and_image() {
    assert_read_like_utf_8(latin_1);
}

#[test]
fn windows_1252_is_read_with_the_characters_that_latin_1_lacks() {
    let folder = Folder::new()
        .replacing("cave.tmx", "Café cave", "\u{93}5 \u{80}\u{94}")
        .replacing("cave.tmx", "cave.tsx", "c\u{9c}ur.tsx");
    let map = latin_1(&folder.text("cave.tmx"));
    let folder = renamed(folder, "cave.tsx", "cœur.tsx").with("cave.tmx", map);
    assert_eq!(folder.import("cave.tmx").level.name, "“5 €”");
}

#[test]
fn a_ctrl_z_at_the_end_is_ignored() {
    assert_read_like_utf_8(|text| format!("{text}\u{1a}").into());
    assert_read_like_utf_8(|text| [utf_16(text, u16::to_le_bytes), vec![0x1a]].concat());
}
