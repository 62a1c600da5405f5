//! A game chooses which of the importer's words apply.

use ledgehop_level::*;

use crate::support::*;

fn worded_map() -> Folder {
    let layers = [
        layer("ground", &["...", "111"]),
        layer("spikes", &["..2", "..."]),
        objects(
            "things",
            r#"<object type="coin" x="-40" y="4"/><object type="exit" x="4" y="4"/>"#,
        ),
    ];
    Folder::new().with("map.tmx", tmx([3, 2], "", &layers.concat()))
}

#[test]
fn with_no_words_nothing_is_guessed_added_or_moved() {
    let mut import = worded_map().try_import_with(Words::NONE, "map.tmx").unwrap();
    assert_eq!(cells(&import.level), ["...", "..."]);
    assert_eq!((import.level.entities.len(), import.level.shapes.len()), (0, 0));
    assert_eq!((import.report.guessed.len(), import.report.origin), (0, [0.0; 2]));
    import.check_reach();
    assert_mentions(&import.report.reach, "no spawn");
    import.preview_png().unwrap();
}

#[test]
fn only_the_chosen_words_apply() {
    let level = worded_map().try_import_with(Words::SOLID | Words::COIN, "map.tmx").unwrap().level;
    assert_eq!(cells(&level), ["...", "###"]);
    assert_eq!(Vec::from_iter(level.entities.iter().map(|it| it.kind)), [EntityKind::Coin]);
}

#[test]
fn a_map_can_be_embedded_with_a_choice_of_words() {
    let import = embed!(words: Words::NONE, "../fixtures/mine.tmx", "../fixtures/tiles.png");
    assert_eq!(import.unwrap().level, Folder::new().literal("mine.tmx"));
}

fn stating(collision: &str, rows: &[&str]) -> String {
    layer("a", rows).replace("<data", &(properties(&[("collision", collision)]) + "<data"))
}

#[test]
fn a_tile_overrules_its_layer_unless_the_layer_has_no_collision() {
    let tile =
        |id, value| format!(r#"<tile id="{id}">{}</tile>"#, properties(&[("collision", value)]));
    let tiles = tile(1, "ladder") + &tile(2, "none");
    let layers = stating("one_way", &["123..."]) + &stating("none", &["...123"]);
    assert_eq!(cells(&load_literal(&tmx([6, 1], &tiles, &layers))), ["-H...."]);
}

#[test]
fn a_wrong_value_of_a_property_that_the_engine_reads_is_an_error() {
    let refusal = |folder: Folder, map| folder.try_import_with(Words::NONE, map).unwrap_err();
    let misspelt = Folder::new().with("map.tmx", tmx([1, 1], "", &stating("soild", &["1"])));
    let words = "map.tmx: layer 'a': field 'collision': 'soild' is not one of solid";
    assert_error(&refusal(misspelt, "map.tmx"), ErrorKind::Invalid, words);
    let vague = Folder::new().replacing("mine.tmx", r#"type="float" value="3""#, r#"value="fast""#);
    let words = "tile 'mine:5': field 'conveyor': 'fast' is not a number";
    assert_error(&refusal(vague, "mine.tmx"), ErrorKind::Invalid, words);
}
