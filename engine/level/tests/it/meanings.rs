//! The many ways in which authors say what things are.

use ledgehop_level::*;

use crate::support::*;

const FLOOR: [&str; 3] = ["...", "...", "111"];

/// What tile 2 becomes in a layer called `name`, in a map with other ground.
fn cell_in(name: &str, tile: &str) -> char {
    let layers = layer("solid", &FLOOR) + &layer(name, &["2"]);
    cells(&load(&tmx([3, 3], &format!(r#"<tile id="1" {tile}</tile>"#), &layers)).level)[0]
        .remove(0)
}

fn with_objects(layer_name: &str, things: &str) -> Import {
    load(&tmx([3, 3], "", &(layer("solid", &FLOOR) + &objects(layer_name, things))))
}

#[test]
fn layer_names_mark_tiles() {
    let cases = [
        ("WALLS", '#'),
        ("jump_thru", '-'),
        ("Lava pits", '^'),
        ("vines2", 'H'),
        ("Background", '.'),
        ("misc", '.'),
    ];
    for (name, expected) in cases {
        assert_eq!(cell_in(name, ">"), expected, "{name}");
    }
}

#[test]
fn tile_properties_mark_tiles() {
    let cases: [(&[_], _); 8] = [
        (&[("collides", "true")], '#'),
        (&[("Is_Solid", "1")], '#'),
        (&[("solid", "true"), ("one-way", "True")], '-'),
        (&[("collision", "oneway")], '-'),
        (&[("damage", "10")], '^'),
        (&[("type", "Ladder"), ("solid", "false")], 'H'),
        (&[("solid", "false")], '.'),
        (&[("groundFriction", "1")], '.'),
    ];
    for (pairs, expected) in cases {
        assert_eq!(cell_in("misc", &format!(">{}", properties(pairs))), expected, "{pairs:?}");
    }
}

#[test]
fn the_more_exact_of_tile_and_layer_wins() {
    let shaped = r#"><objectgroup><object x="0.1" width="15.9" height="16"/></objectgroup>"#;
    assert_eq!(cell_in("ground", r#"type="spikes">"#), '^');
    assert_eq!(cell_in("one way", r#"type="solid">"#), '-');
    assert_eq!(cell_in("decor", r#"type="ladder">"#), 'H');
    assert_eq!(cell_in("decor", r#"type="wall">"#), '.');
    assert_eq!(cell_in("ground", &format!(">{}", properties(&[("collides", "false")]))), '.');
    assert_eq!((cell_in("misc", shaped), cell_in("decor", shaped)), ('#', '.'));
}

#[test]
fn a_layer_property_beats_its_name() {
    let marked =
        layer("background", &FLOOR).replace("<data", &(properties(&[("Solid", "true")]) + "<data"));
    let import = load(&tmx([3, 3], "", &marked));
    assert_eq!((import.report.solids, import.report.guessed.len()), (3, 1));
}

#[test]
fn a_parallax_layer_is_not_ground() {
    let far = layer("far walls", &["111"]).replace("<layer", r#"<layer parallaxx="0.5""#);
    assert_eq!(load(&tmx([3, 3], "", &(far + &layer("ground", &FLOOR)))).report.solids, 3);
}

#[test]
fn platforms_are_solid_only_if_nothing_else_is() {
    let alone = load(&tmx([3, 3], "", &layer("Platforms", &FLOOR)));
    assert_eq!(cells(&alone.level)[2], "###");
    assert_mentions(&alone.report.guessed, "platforms in layer 'Platforms' are solid");
    assert_eq!(cell_in("Platforms", ">"), '-');
}

#[test]
fn unmarked_tiles_among_marked_ones_are_scenery() {
    let import =
        load(&tmx([3, 2], r#"<tile id="0" type="solid"/>"#, &layer("Terrain", &["..2", "111"])));
    assert_eq!(cells(&import.level), ["...", "###"]);
    assert_mentions(&import.report.guessed, "1 unmarked tile as art");

    let body = properties(&[("bodyType", "static")]);
    let things =
        format!(r#"<object gid="1" y="48">{body}</object><object gid="2" x="32" y="48"/>"#);
    assert_eq!(cells(&load(&tmx([3, 3], "", &objects("ground", &things))).level)[2], "#..");
}

#[test]
fn with_no_marks_the_layer_with_footholds_is_solid() {
    let layers = layer("Layer 1", &["222"; 3])
        + &layer("Layer 2", &FLOOR)
        + &layer("Layer 3", &["...", "..3"]);
    let import = load(&tmx([3, 3], "", &layers));
    assert_eq!(cells(&import.level), ["...", "...", "###"]);
    assert_mentions(&import.report.guessed, "nothing is marked as solid, so layer 'Layer 2' is");
}

#[test]
fn a_ladder_through_a_platform_keeps_both() {
    let layers = layer("solid", &FLOOR) + &layer("oneway", &["22"]) + &layer("ladders", &["3"]);
    let level = load(&tmx([3, 3], "", &layers)).level;
    assert_eq!((&*cells(&level)[0], level.shapes[0].material), ("H-.", Material::OneWay));
}

#[test]
fn objects_are_known_by_class_name_property_or_layer() {
    use EntityKind::*;
    let classes = [
        ("coin", Coin),
        ("goal", Goal),
        ("checkpoint", Checkpoint),
        ("spring", Spring),
        ("crate", Crate),
        ("moving_platform", MovingPlatform),
        ("enemy", Enemy),
        ("plate", Plate),
        ("door", Door),
        ("sign", Sign),
        ("BouncePad", Spring),
        ("EnemySpawner", Enemy),
        ("Teleporter", Other),
    ];
    for (word, kind) in classes {
        let by_property = format!("<object>{}</object>", properties(&[("type", word)]));
        let ways = [
            ("a", format!("<object class='{word}'/>")),
            ("a", format!("<object name='{word} 2'/>")),
            ("a", by_property),
            (word, "<object/>".into()),
        ];
        for (layer_name, object) in ways {
            assert_eq!(
                with_objects(layer_name, &object).level.entities[0].kind,
                kind,
                "{layer_name} {object}"
            );
        }
    }
}

#[test]
fn a_player_layer_may_hold_other_things() {
    let import = with_objects(
        "Player",
        r#"<object name="mainPlayer" x="8" y="32"/><object name="trigger"/>"#,
    );
    assert_eq!(import.report.spawns, 1);
    assert_mentions(&import.report.passed, "object 'trigger' in layer 'Player'");
}

#[test]
fn paths_come_from_distances_points_polygons_and_long_boxes() {
    let path = |things: &str| with_objects("a", things).level.entities[0].path.clone();
    let lift = |inner: &str| {
        format!(r#"<object type="platform" x="16" width="16" height="4">{inner}</object>"#)
    };
    let follows =
        lift(r#"<properties><property name="path" type="object" value="9"/></properties>"#);
    assert_eq!(path(&lift(&properties(&[("dx", "-1"), ("DY", "0.5")]))), [[0, 0], [-256, 128]]);
    assert_eq!(path(&format!(r#"{follows}<object id="9" x="16" y="16"/>"#)), [[0, 0], [0, 256]]);
    let triangle = r#"<object id="9"><polygon points="1,1 2,1 2,2"/></object>"#;
    assert_eq!(path(&format!("{follows}{triangle}")), [[0, 0], [16, 0], [16, 16], [0, 0]]);
    assert_eq!(path(r#"<object type="slime" width="48" height="8"/>"#), [[0, 0], [640, 0]]);
    assert_mentions(
        &with_objects("a", &follows).report.warnings,
        "object '9', which is not in the map",
    );
}

#[test]
fn text_becomes_a_sign() {
    let level =
        with_objects("a", r#"<object width="32" height="8"><text>Jump &amp; run</text></object>"#)
            .level;
    assert_eq!(only(&level, EntityKind::Sign).properties["text"], "Jump & run");
}

#[test]
fn a_hazard_marked_as_a_point_is_given_a_visible_body() {
    let level = with_objects("a", r#"<object type="saw" x="40" y="8"><point/></object>"#).level;
    assert_eq!(level.shapes[0].points, [[512, 0], [768, 0], [768, 256], [512, 256]]);
    assert_eq!(sprites(&level.art.layers[1])[0].centre, [2.5, 0.5]);
}
