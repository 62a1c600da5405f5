//! Objects and properties, read into a game's own types.

use std::path::PathBuf;

use ledgehop_core::physics::{Rect, Vec2};
use ledgehop_level::*;
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::support::*;

#[derive(Debug, PartialEq, Deserialize)]
pub(crate) enum Thing {
    #[serde(alias = "chunk")]
    Chunk,
    Lever {
        opens: ObjectId,
    },
    Door,
    Rail,
    Chest {
        gold: u8,
        locked: bool,
    },
    Nest,
    Bat(Bat),
}

#[derive(Debug, PartialEq, Deserialize)]
pub(crate) struct Bat {
    pub(crate) route: Vec<Vec2>,
    mood: Mood,
    drops: Vec<u8>,
    tint: [u8; 4],
    mate: Option<ObjectId>,
    pub(crate) home: ObjectId,
}

#[derive(Debug, PartialEq, Deserialize)]
enum Mood {
    Calm,
    Angry,
}

fn map_of(list: &str) -> String {
    tmx([4, 4], "", &objects("things", list))
}

#[test]
fn a_class_picks_the_variant_and_properties_fill_its_fields() {
    let things = Folder::new().literal("mine.tmx").objects::<Thing>().unwrap();
    assert_eq!(things[1].data, Thing::Lever { opens: things[2].id });
    assert_eq!((things[1].name.as_str(), things[1].editor_id.as_str()), ("Old Lever", "7"));
    assert_eq!((things[1].shape, things[1].rect.min), (ObjectShape::Point, Vec2::new(128, 384)));
    assert_eq!(things[2].rect, Rect::new(Vec2::new(768, 0), Vec2::new(256, 512)));
    assert_eq!(things[3].points, [Vec2::new(256, 128), Vec2::new(512, 192)]);
}

#[test]
fn a_tile_object_inherits_from_its_tile_and_is_left_for_the_game_to_draw() {
    let level = Folder::new().literal("mine.tmx");
    let chests = level.objects_of_class::<Thing>("Chest").unwrap();
    assert_eq!(
        (&chests[0].data, chests[0].id),
        (&Thing::Chest { gold: 9, locked: true }, ObjectId(4))
    );
    assert_eq!(chests[0].rect, Rect::of_cell(Vec2::new(6, 1)));
    assert_eq!(column_of(chests[0].tile.unwrap(), &level), 3);
    assert!(level.art.layers.iter().all(|it| !matches!(it.content, LayerContent::Sprites(_))));
}

#[test]
fn ldtk_fields_keep_their_types() {
    let things = Folder::new().literal("mine.ldtk").objects::<Thing>().unwrap();
    let bat = Bat {
        route: vec![Vec2::new(128, 128), Vec2::new(640, 384)],
        mood: Mood::Angry,
        drops: vec![1, 5],
        tint: [255, 128, 0, 255],
        mate: None,
        home: ObjectId(1),
    };
    assert_eq!(things[0].rect, Rect::new(Vec2::new(256, 128), Vec2::new(256, 128)));
    let data = Vec::from_iter(things.into_iter().map(|thing| thing.data));
    assert_eq!(data, [Thing::Bat(bat), Thing::Nest, Thing::Chunk]);
}

#[derive(Debug, PartialEq, Deserialize)]
struct Boss {
    #[serde(rename = "Max HP")]
    health: u32,
    tint: [u8; 4],
    theme: PathBuf,
    mood: Mood,
    fallback: Mood,
    moods: Vec<Mood>,
    nobody: Option<ObjectId>,
    weapon: Weapon,
    waves: Vec<u8>,
}

#[derive(Debug, PartialEq, Deserialize)]
enum Weapon {
    Bow { range: f32, arrows: u8, target: ObjectId },
}

#[test]
fn tileds_types_and_nested_classes_are_read_from_xml_and_json_over_a_template() {
    let template = r#"<template><object type="Boss"><properties>
        <property name="Max HP" value="40"/>
        <property name="weapon" type="class" propertytype="Bow"><properties>
          <property name="range" type="float" value="2.5"/><property name="arrows" type="int" value="1"/>
        </properties></property></properties></object></template>"#;
    let xml = map_of(
        r##"<object id="3" template="boss.tx"><properties>
        <property name="tint" type="color" value="#80ff0000"/>
        <property name="theme" type="file" value="music/boss.ogg"/>
        <property name="mood" propertytype="Mood" value="Calm"/>
        <property name="fallback" type="int" propertytype="Mood" value="1"/>
        <property name="moods" propertytype="Moods" value="Calm,Angry"/>
        <property name="nobody" type="object" value="0"/>
        <property name="waves" type="list"><item type="int" value="2"/><item type="int" value="4"/></property>
        <property name="weapon" type="class" propertytype="Bow"><properties>
          <property name="arrows" type="int" value="12"/><property name="target" type="object" value="3"/>
        </properties></property></properties></object>"##,
    );
    let json = r##"{"width": 4, "height": 4, "tilewidth": 16, "tileheight": 16, "layers": [
        {"type": "objectgroup", "objects": [{"id": 3, "template": "boss.tx", "properties": [
        {"name": "tint", "type": "color", "value": "#80ff0000"},
        {"name": "theme", "type": "file", "value": "music/boss.ogg"},
        {"name": "mood", "type": "string", "propertytype": "Mood", "value": "Calm"},
        {"name": "fallback", "type": "int", "propertytype": "Mood", "value": 1},
        {"name": "moods", "type": "string", "propertytype": "Moods", "value": "Calm,Angry"},
        {"name": "nobody", "type": "object", "value": 0},
        {"name": "waves", "type": "list", "value": [{"type": "int", "value": 2}, {"type": "int", "value": 4}]},
        {"name": "weapon", "type": "class", "propertytype": "Bow", "value": {"arrows": 12, "target": 3}}
        ]}]}]}"##;
    let expected = Boss {
        health: 40,
        tint: [255, 0, 0, 128],
        theme: "music/boss.ogg".into(),
        mood: Mood::Calm,
        fallback: Mood::Angry,
        moods: vec![Mood::Calm, Mood::Angry],
        nobody: None,
        weapon: Weapon::Bow { range: 2.5, arrows: 12, target: ObjectId(0) },
        waves: vec![2, 4],
    };
    for map in [&xml[..], json] {
        let level = Folder::new().with("boss.tx", template).with("map", map).literal("map");
        assert_eq!(level.objects::<Boss>().unwrap()[0].data, expected);
    }
}

#[test]
fn an_error_names_the_file_the_object_and_the_field() {
    let lever = "mine.tmx: object 7 named 'Old Lever' of class 'Lever': field 'opens':";
    let cases = [
        ("mine.tmx", r#"name="opens""#, r#"name="Opens""#, format!("{lever} is not set")),
        (
            "mine.tmx",
            r#"type="object" value="4""#,
            r#"type="object" value="40""#,
            format!("{lever} refers to object 40, which is not in the level"),
        ),
        (
            "mine.tmx",
            r#"type="Door""#,
            r#"type="door""#,
            "4 of class 'door': 'door' is not one of".into(),
        ),
        ("mine.tmx", r#"value="9""#, r#"value="900""#, "field 'gold': invalid value".into()),
        (
            "mine.ldtk",
            "[1, 5]",
            "[1, 5.5]",
            "mine.ldtk: object b of class 'Bat': field 'drops[1]'".into(),
        ),
        ("mine.ldtk", "Angry", r"\u001b[2J", "field 'mood'".into()),
    ];
    for (file, from, to, words) in cases {
        let level = Folder::new().replacing(file, from, to).literal(file);
        let error = level.objects::<Thing>().unwrap_err();
        assert_error(&error, ErrorKind::Invalid, &words);
        assert!(!error.to_string().contains('\u{1b}'));
    }
}

#[test]
fn every_object_arrives_as_it_was_written_whichever_words_apply() {
    let floor = layer("ground", &["....", "....", "1111", "1111"]);
    let list = r#"<object id="1" type="Player_Spawn" x="16" y="48" width="16" height="16"/>
        <object id="2" type="wall" x="32" y="0" width="32" height="16" rotation="90" visible="0"/>
        <object id="3" gid="2" x="0" y="16"/>"#;
    let folder =
        Folder::new().with("map.tmx", tmx([4, 4], "", &(floor + &objects("things", list))));
    for words in [Words::NONE, Words::TERRAIN | Words::SPAWN, Words::ALL] {
        let level = folder.try_import_with(words, "map.tmx").unwrap().level;
        let all = level.objects::<IgnoredAny>().unwrap();
        assert_eq!(Vec::from_iter(all.iter().map(|it| &it.class)), ["Player_Spawn", "wall", ""]);
        assert_eq!(all[0].rect, Rect::of_cell(Vec2::new(1, 3)), "it stays in the ground");
        assert_eq!(all[1].rect, Rect::around(Vec2::new(384, 256), Vec2::new(512, 256)));
        assert_eq!((all[1].rotation, all[1].is_visible), (std::f32::consts::FRAC_PI_2, false));
    }
}

#[test]
fn references_in_a_world_stay_within_their_own_map() {
    let world = r#"{"maps": [{"fileName": "mine.tmx"}, {"fileName": "east.tmx", "x": 128}]}"#;
    let folder = Folder::new().with("east.tmx", Folder::new().text("mine.tmx"));
    let level = folder.with("a.world", world).literal("a.world");
    let levers = level.objects_of_class::<Thing>("Lever").unwrap();
    assert_eq!(levers[1].data, Thing::Lever { opens: ObjectId(7) });
    let terrain = level.terrain();
    assert_eq!(terrain.tile(Vec2::new(0, 3)), terrain.tile(Vec2::new(8, 3)));
}

#[test]
fn the_maps_own_properties_keep_their_names() {
    #[derive(Deserialize)]
    #[serde(rename_all = "PascalCase")]
    struct Settings {
        depth: u8,
    }
    assert_eq!(Folder::new().literal("mine.tmx").properties_as::<Settings>().unwrap().depth, 3);
}
