//! Markers that only say where enemies turn or walk are neither enemies nor terrain.

use ledgehop_level::EntityKind::Enemy;
use ledgehop_level::*;

use crate::support::*;

fn beside_a_slime(tiles: &str, layers: &str) -> String {
    on_a_floor(tiles, &(objects("things", &standing(10, "type='slime'", &[])) + layers))
}

fn posts(name: &str) -> String {
    let sky = "....................";
    layer(name, &[sky, sky, ".......2.....2......", sky])
}

#[track_caller]
fn assert_only_the_slime(map: &str) {
    let Import { level, report, .. } = load(map);
    assert_eq!((columns(&level, Enemy), report.solids), (vec![10], 20), "{map}");
}

#[test]
fn a_layer_of_turning_points_holds_no_enemies_and_no_ground() {
    let names = "EnemyBoundaries enemybounds ENEMY_LIMITS Enemy-Stopper enemy_turn_points \
                 ReverseEnemies MobBarriers enemy_patrol_area PatrolBounds ai_walls turn_walls";
    for name in names.split_whitespace() {
        assert_only_the_slime(&beside_a_slime("", &posts(name)));
        assert_only_the_slime(&beside_a_slime("", &objects(name, &standing(7, "", &[]))));
    }
    let grouped = format!("<group name='Enemies'>{}</group>", posts("Borders"));
    assert_only_the_slime(&beside_a_slime("", &grouped));
}

#[test]
fn an_object_is_a_marker_by_its_name_class_or_property() {
    let markers = [
        ("enemies", standing(7, "name='turn_wall'", &[])),
        ("enemies", standing(7, "type='collider'", &[])),
        ("enemies", standing(7, "type='enemy' name='left bound'", &[])),
        ("enemies", standing(7, "", &[("type", "reverse")])),
        ("a", standing(7, "type='EnemyTurnAround'", &[])),
        ("a", standing(7, "name='patrol_wall'", &[])),
        ("collision", standing(7, "", &[("enemy", "true")])),
        ("paths", "<object name='slime 1' y='32'><polyline points='0,0 64,0'/></object>".into()),
    ];
    for (name, marker) in markers {
        assert_only_the_slime(&beside_a_slime("", &objects(name, &marker)));
    }
}

#[test]
fn a_bare_post_among_named_enemies_is_a_marker() {
    let post = "<object x='112' width='4' height='48'/>";
    let enemies = standing(10, "name='crab'", &[]) + post;
    assert_only_the_slime(&on_a_floor("", &objects("enemies", &enemies)));
}

#[test]
fn a_tile_is_a_marker_by_its_class_or_property_unless_it_is_also_solid() {
    let tile = |pairs| format!("<tile id='1'>{}</tile>", properties(pairs));
    assert_only_the_slime(&beside_a_slime("<tile id='1' type='enemy_wall'/>", &posts("solid")));
    assert_only_the_slime(&beside_a_slime(&tile(&[("enemyCollision", "true")]), &posts("a")));
    let both = tile(&[("enemyCollision", "true"), ("solid", "true")]);
    let import = load(&beside_a_slime(&both, &posts("a")));
    assert_eq!((columns(&import.level, Enemy), import.report.solids), (vec![10], 22));
}

#[test]
fn an_int_grid_value_can_be_a_marker() {
    let project = r#"{"jsonVersion": "1.5.3", "defs": {"tilesets": [], "entities": [], "layers": [
        {"uid": 1, "identifier": "Collisions", "__type": "IntGrid", "gridSize": 16, "intGridValues":
        [{"value": 1, "identifier": "wall"}, {"value": 2, "identifier": "enemy_turn"}]}]},
        "levels": [{"identifier": "a", "pxWid": 64, "pxHei": 32, "layerInstances": [
        {"__identifier": "Collisions", "__type": "IntGrid", "layerDefUid": 1, "__gridSize": 16,
        "__cWid": 4, "__cHei": 2, "intGridCsv": [2, 0, 0, 2, 1, 1, 1, 1]}]}]}"#;
    let level = Folder::new().with("a.ldtk", project).import("a.ldtk").level;
    assert_eq!((cells(&level), all(&level, Enemy).len()), (vec!["....".into(), "####".into()], 0));
}

#[test]
fn enemies_that_are_named_after_how_they_move_stay_enemies() {
    let enemies = [
        standing(7, "type='PatrolEnemy'", &[]),
        standing(7, "type='enemy_patrol'", &[]),
        standing(7, "type='WallSpider'", &[]),
        standing(7, "type='enemy_wall_crawler'", &[]),
        standing(7, "type='enemy'", &[("type", "waypoint"), ("reverse", "true")]),
        standing(7, "type='bat' name='collider'", &[]),
    ];
    for enemy in enemies {
        let level = load(&beside_a_slime("", &objects("enemies", &enemy))).level;
        assert_eq!(columns(&level, Enemy), [10, 7], "{enemy}");
    }
    let areas_alone = on_a_floor("", &objects("enemy patrol areas", &standing(7, "", &[])));
    assert_eq!(columns(&load(&areas_alone).level, Enemy), [7]);
}

#[test]
fn walls_and_corners_that_are_not_about_enemies_stay_solid() {
    for name in ["InvisibleWalls", "Boundaries", "boss wall", "turn blocks"] {
        assert_eq!(load(&beside_a_slime("", &posts(name))).report.solids, 22, "{name}");
    }
    let corner = beside_a_slime("<tile id='1' type='turn_left'/>", &posts("ground"));
    assert_eq!(load(&corner).report.solids, 22);
}

#[test]
fn markers_are_reported_and_not_drawn_and_a_side_file_overrules_them() {
    let map = beside_a_slime("", &posts("EnemyBoundaries"));
    let import = load(&map);
    assert_mentions(&import.report.guessed, "turn or walk; say otherwise under [layers]");
    assert_eq!(import.level.art.layers.len(), 1);
    let overruled = with_side_file(&map, "layers.EnemyBoundaries = 'enemy'");
    assert_eq!(columns(&overruled.level, Enemy), [10, 7, 13]);
}
