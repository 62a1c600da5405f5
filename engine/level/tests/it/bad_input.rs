//! Broken and hostile files get a clear refusal.

use std::path::Path;

use ledgehop_level::ErrorKind::{Invalid, TooLarge, Unreadable, Unsupported};
use ledgehop_level::*;

use crate::support::*;

#[test]
fn other_orientations_are_refused_by_name() {
    for orientation in ["isometric", "hexagonal", "staggered"] {
        for map in ["cave.tmx", "cave.tmj"] {
            let error = Folder::new().replacing(map, "orthogonal", orientation).refusal(map);
            assert_error(&error, Unsupported, orientation);
        }
    }
}

#[test]
fn a_missing_file_is_named_with_the_line_that_wants_it() {
    let error = Folder::new().without("cave.tsx").refusal("cave.tmx");
    assert_error(&error, Unreadable, "cave.tmx:6: cannot read tileset cave.tsx");
    assert_eq!(error.files(), ["cave.tmx", "cave.tsx"].map(Path::new));
    let error = Folder::new().without("lift.tx").refusal("cave.tmj");
    assert_error(&error, Unreadable, "cave.tmj:15: cannot read template lift.tx");
}

#[test]
fn faults_are_named_with_their_file_and_place() {
    let cases = [
        ("cave.tmx", "cave.tmx", "</layer>", "</lair>", "cave.tmx:17:2: bad XML"),
        ("cave.tmx", "cave.tmx", "0,0,2,1", "0,0,x,1", "cave.tmx:14: 'x' is not a tile number"),
        (
            "cave.tmx",
            "cave.tmx",
            "0,0,2,1",
            "0,2,1",
            "cave.tmx:11: the layer's size calls for 32 tiles, but its data has 31",
        ),
        ("cave.tmx", "cave.tmx", r#"x="8""#, r#"x="NaN""#, "cave.tmx:19: 'x' should be a number"),
        (
            "cave.tmx",
            "cave.tmx",
            r#"tilewidth="16""#,
            r#"tilewidth="0""#,
            "cave.tmx:2: 'tilewidth' should be above zero",
        ),
        ("cave.tmx", "cave.tsx", "16,-16", "16;-16", "cave.tsx:8: '16;-16' is not a point"),
        ("cave.tmj", "cave.tmj", r#""y": 48,"#, r#""y": 48"#, "cave.tmj:14:50: bad JSON"),
        (
            "cave.tmj",
            "cave.tmj",
            "0, 0, 2, 1",
            "0, 0, -2, 1",
            "cave.tmj:11: 'data' should be a list of whole numbers",
        ),
        ("keep.ldtk", "keep.ldtk", "[24, 32]", "[24]", "keep.ldtk:16: 'px' should be 2 numbers"),
    ];
    for (map, file, from, to, words) in cases {
        assert_error(&Folder::new().replacing(file, from, to).refusal(map), Invalid, words);
    }
}

#[test]
fn a_half_written_file_never_loads() {
    let whole = Folder::new();
    for (map, file) in [
        ("cave.tmx", "cave.tmx"),
        ("cave.tmx", "cave.tsx"),
        ("cave.tmj", "cave.tmj"),
        ("keep.ldtk", "keep.ldtk"),
    ] {
        let text = whole.text(file);
        for length in 0..text.trim_end().len() {
            let error = whole.clone().with(file, &text.as_bytes()[..length]).refusal(map);
            assert_eq!(error.file(), Some(Path::new(file)), "{length}: {error}");
        }
    }
}

#[test]
fn other_files_are_told_apart_from_maps() {
    assert_error(&Folder::new().refusal("cave.tsx"), Unsupported, "this is a Tiled tileset");
    assert_error(&Folder::new().refusal("tiles.png"), Invalid, "not a Tiled or LDtk file");
    assert_error(&refuse(r#"{"name": "package"}"#), Invalid, "not a Tiled map or an LDtk project");
}

#[test]
fn a_missing_or_false_image_is_a_warning_and_is_never_passed_on() {
    let folders = [
        Folder::new().without("tiles.png"),
        Folder::new().with("tiles.png", "a private diary"),
        Folder::new()
            .with("tiles.png", "BM is how this diary starts, and it goes on for long enough"),
        Folder::new().with("tiles.png", &SHEET[..SHEET.len() - 20]),
    ];
    for folder in folders {
        let import = folder.import("cave.tmx");
        assert!(import.images.is_empty() && import.files.contains(&"tiles.png".into()));
        assert_mentions(&import.report.warnings, "tiles.png: ");
        assert_eq!(import.report.solids, 12);
        assert!(
            import.level.art.tiles.iter().all(|tile| tile.image.is_none() && tile.size == [1.0; 2])
        );
        import.preview_png().unwrap();
    }
    let appended = Folder::new().with("tiles.png", [SHEET, b"a private diary"].concat());
    assert_eq!(appended.import("cave.tmx").images, [SHEET]);
}

#[test]
fn a_tile_that_no_sheet_holds_is_a_placeholder() {
    let import = load(&tmx([2, 2], "", &layer("ground", &["..", "19"])));
    assert_mentions(&import.report.warnings, "tileset 'sheet' has no picture for tile 8");
    assert_eq!(
        import.level.art.tiles.iter().map(|tile| tile.image).collect::<Vec<_>>(),
        [Some(0), None]
    );
}

#[test]
fn files_that_name_themselves_are_refused() {
    let template = Folder::new().replacing("lift.tx", "<object", r#"<object template="lift.tx""#);
    assert_error(&template.refusal("cave.tmx"), Invalid, "lift.tx:3: a template cannot itself use");
    let tileset = Folder::new().with("cave.tsx", r#"<tileset source="cave.tsx"/>"#);
    assert_error(&tileset.refusal("cave.tmx"), Invalid, "cave.tsx:1: this should be a tileset");
}

#[test]
fn deep_nesting_and_entities_are_refused() {
    assert_error(
        &refuse(format!("<map>{}", "<group>".repeat(100_000))),
        TooLarge,
        "nested too deeply",
    );
    assert_error(
        &refuse(format!(r#"{{"layers":{}"#, "[".repeat(100_000))),
        TooLarge,
        "nested too deeply",
    );
    assert_error(
        &refuse(r#"<!DOCTYPE map [<!ENTITY a "b">]><map/>"#),
        Invalid,
        "may not declare entities",
    );
    let attributes: String = (0..100_000).map(|index| format!(" a{index}=''")).collect();
    assert_error(&refuse(format!("<map{attributes}/>")), TooLarge, "attributes");
    let side_file =
        Folder::new().with("cave.tmx.ledgehop.toml", format!("a = {}", "[".repeat(100_000)));
    assert_error(&side_file.refusal("cave.tmx"), Invalid, "ledgehop.toml:1");
}

#[test]
fn absurd_sizes_are_refused() {
    assert_error(
        &refuse(tmx([2_000_000_000; 2], "", "")),
        TooLarge,
        "2000000000 x 2000000000 tiles",
    );
    let far = objects("a", r#"<object type="coin" x="1e9"/>"#);
    assert_error(&refuse(tmx([1, 1], "", &far)), TooLarge, "pixel 1000000000, 0 is too far out");
    let apart = r#"<layer><data encoding="csv"><chunk x="-900000" y="0" width="1" height="1">1</chunk>
        <chunk x="900000" y="9" width="1" height="1">1</chunk></data></layer>"#;
    assert_error(&refuse(tmx([1, 1], "", apart)), TooLarge, "1800001 x 10 tiles");
    assert_error(&refuse(tmx([1, 1], "", &"<group/>".repeat(2000))), TooLarge, "too many layers");
    let wide = Folder::new().with("tiles.png", png([20_000, 1], [0; 3]));
    assert_error(&wide.refusal("cave.tmx"), TooLarge, "tiles.png: too many pixels");
}

#[test]
fn a_zip_bomb_is_not_inflated() {
    let bomb = base64(&zlib(&vec![0; 20 << 20]));
    let data = format!(
        r#"<layer width="2" height="2"><data encoding="base64" compression="zlib">{bomb}</data></layer>"#
    );
    assert_error(
        &refuse(tmx([2, 2], "", &data)),
        Invalid,
        "calls for 4 tiles, but its data has more",
    );
}

#[test]
fn a_large_template_cannot_be_copied_without_end() {
    let template = format!("<template><object name='{}'/></template>", "n".repeat(4 << 20));
    let map = tmx([1, 1], "", &objects("a", &"<object template='big.tx'/>".repeat(10_000)));
    let error = Folder::new().with("big.tx", template).with("m.tmx", map).refusal("m.tmx");
    assert_error(&error, TooLarge, "bytes of objects and properties");
}

#[test]
fn only_regular_files_of_a_sane_size_are_read() {
    let folder = tempfile::tempdir().unwrap();
    assert_error(&import(folder.path()).unwrap_err(), Unreadable, "not a regular file");
    let huge = folder.path().join("huge.tmx");
    std::fs::File::create(&huge).unwrap().set_len((128 << 20) + 1).unwrap();
    assert_error(&import(&huge).unwrap_err(), TooLarge, "over the limit of 128 MiB");
    if cfg!(unix) {
        let fifo = folder.path().join("fifo.tmx");
        assert!(std::process::Command::new("mkfifo").arg(&fifo).status().unwrap().success());
        assert_error(&import(&fifo).unwrap_err(), Unreadable, "not a regular file");
    }
}

#[test]
fn control_characters_never_reach_a_terminal() {
    let folder = Folder::new()
        .replacing("cave.tmj", "things", r"\u001b[2J")
        .replacing("cave.tmj", "Café", r"\u0007");
    let shown = folder.import("cave.tmj").report.to_string();
    assert!(
        shown.contains(r"layer '\u{1b}[2J'") && !shown.contains(['\u{1b}', '\u{7}']),
        "{shown}"
    );
    let error = Folder::new().replacing("cave.tmj", "cave.tsx", r"\u001b.tsx").refusal("cave.tmj");
    assert_error(&error, Unreadable, r"\u{1b}.tsx");
}
