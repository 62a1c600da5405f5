//! What the labels leave in doubt is settled by shapes, places and play.

use ledgehop_level::*;

use crate::support::*;

const SPAWN: &str = r#"<object type="spawn" x="24" y="112"/>"#;

/// Eight rows of twenty tiles. These are the lowest.
fn rows(lowest: &[&str]) -> Vec<String> {
    let sky = vec![String::new(); 8 - lowest.len()];
    let all = sky.into_iter().chain(lowest.iter().map(|&row| row.to_owned()));
    all.map(|row| format!("{row:.<20}")).collect()
}

fn tiles(name: &str, lowest: &[&str]) -> String {
    layer(name, &Vec::from_iter(rows(lowest).iter().map(String::as_str)))
}

fn floor(name: &str) -> String {
    tiles(name, &["11111111111111111111"])
}

fn map(layers: &[&str]) -> String {
    tmx([20, 8], "", &layers.concat())
}

/// A step of four tiles, with the goal on top.
fn tall_step(spawns: &str) -> String {
    let step = "..........1111111111";
    let ground = tiles("ground", &[step, step, step, step, "11111111111111111111"]);
    map(&[&ground, &objects("a", &format!(r#"{spawns}<object type="goal" x="296" y="48"/>"#))])
}

#[test]
fn a_step_too_tall_to_jump_makes_the_player_the_size_of_the_marker_or_else_large_enough() {
    let marker = r#"<object type="player" x="16" y="64" width="32" height="48"/>"#;
    assert_eq!(load(&tall_step(marker)).report.cell, [1.0 / 3.0; 2]);
    let import = load(&tall_step(SPAWN));
    assert!((0.5..0.7).contains(&import.report.cell[0]), "{}", import.report);
    assert_mentions(&import.report.guessed, "pixels tall to get around; set tile_px");
}

#[test]
fn a_scale_that_plays_or_is_given_or_may_be_for_a_team_stays() {
    let marker = r#"<object type="player" x="16" y="80" width="32" height="32"/><object type="goal" x="296" y="112"/>"#;
    let imports = [
        load(&map(&[&floor("ground"), &objects("a", marker)])),
        with_side_file(&tall_step(SPAWN), "tile_px = 16"),
        load(&tall_step(&SPAWN.repeat(2))),
        load(
            &tall_step(SPAWN).replace("<tileset", &(properties(&[("exact", "true")]) + "<tileset")),
        ),
    ];
    assert_eq!(imports.map(|import| import.report.cell), [[1.0; 2]; 4]);
}

#[test]
fn the_report_and_the_picture_say_what_cannot_be_reached_and_each_remedy_mends_it() {
    let map = tall_step(&SPAWN.repeat(2));
    let mut import = load(&map);
    import.check_reach();
    assert_mentions(&import.report.reach, "the goal at [18, 2] cannot be reached");
    let picture = decode_image(&import.preview_png().unwrap()).unwrap();
    assert_eq!(
        [pixel(&picture, 88, 108), pixel(&picture, 216, 44)],
        [[60, 255, 60, 255], [255, 40, 40, 255]]
    );

    assert_mentions(&import.report.remedies, "tile_px = ");
    assert_mentions(&import.report.remedies, "goal = [9, 6]");
    for remedy in &import.report.remedies {
        let mut mended = with_side_file(&map, remedy);
        mended.check_reach();
        assert_mentions(&mended.report.reach, "the goal can be reached");
    }
}

#[test]
fn springs_lifts_ladders_and_chimneys_lead_up_and_spikes_do_not() {
    let is_reached = |help: &str| {
        let mut import = load(&tall_step(&format!("{SPAWN}{SPAWN}{help}")));
        import.check_reach();
        import.report.reach.contains(&"the goal can be reached".into())
    };
    let lift = format!(
        r#"<object type="lift" x="112" y="104" width="32" height="8">{}</object>"#,
        properties(&[("dy", "-3")])
    );
    let ladder = r#"<object type="ladder" x="144" y="48" width="16" height="64"/>"#;
    let wall = r#"<object type="solid" x="96" y="32" width="16" height="48"/>"#;
    let spring = r#"<object type="spring" x="128" y="112"/>"#;
    let thorns = r#"<object type="spikes" x="64" y="0" width="16" height="112"/>"#;
    let helps = [spring, &lift, ladder, wall, "", &format!("{spring}{thorns}")];
    assert_eq!(helps.map(is_reached), [true, true, true, true, false, false]);
}

#[test]
fn nameless_boxes_that_trace_the_art_are_collision_but_not_those_around_pickups() {
    let art = tiles("graphics", &["....2", "", "........11", "........11", "11111111111111111111"]);
    let boxes = [
        objects("ground", r#"<object y="112" width="320" height="16"/>"#),
        objects("pipes", r#"<object x="128" y="80" width="32" height="32"/>"#),
        objects("carrots", r#"<object x="64" y="48" width="16" height="16"/>"#),
        objects("zones", r#"<object x="200" y="16" width="64" height="64"/>"#),
    ];
    let import = load(&map(&[&art, &boxes.concat(), &objects("a", SPAWN)]));
    assert_eq!(import.report.solids, 2);
    assert_mentions(&import.report.guessed, "the shapes in layer 'pipes' trace the art");
    let overruled = with_side_file(&map(&[&art, &boxes.concat()]), "layers.pipes = 'art'");
    assert_eq!(overruled.report.solids, 1);
}

#[test]
fn an_unmarked_layer_joins_loosely_marked_ground_if_the_spawn_stands_on_it() {
    let far_block = tiles("obstacles", &["..................11", ""]);
    let import = load(&map(&[&floor("main"), &far_block, &objects("a", SPAWN)]));
    assert_eq!((import.report.solids, feet(&import.level)), (22, [384, 7 * TILE]));
}

#[test]
fn an_unmarked_spawn_goes_where_the_coins_are_and_not_on_the_roof() {
    let wall = "1.................1";
    let room = tiles("blocks", &["1111111111111111111", wall, wall, "1111111111111111111"]);
    let coin = objects("a", r#"<object type="coin" x="240" y="96" width="16" height="16"/>"#);
    assert_eq!(feet(&load(&map(&[&room, &coin])).level)[1], 7 * TILE);
}

#[test]
fn what_spawns_an_item_or_a_creature_is_not_the_players_spawn() {
    let potion = format!(
        r#"<object type="spawn" x="300" y="112">{}</object>"#,
        properties(&[("item", "potion")])
    );
    let slime = r#"<object type="spawn" name="slime" x="200" y="112"/>"#;
    let import = load(&map(&[&floor("ground"), &objects("a", &(potion + slime))]));
    assert_eq!((import.report.spawns, all(&import.level, EntityKind::Enemy).len()), (0, 1));

    let armed = properties(&[("items", "knife")]);
    let player = format!(r#"<object type="Player" x="300" y="112">{armed}</object>"#);
    assert_eq!(load(&map(&[&floor("ground"), &objects("a", &player)])).report.spawns, 1);
}

#[test]
fn with_no_goal_a_far_door_or_a_word_like_end_is_it() {
    let goals = |things: &str| {
        let level =
            load(&map(&[&floor("ground"), &objects("a", &format!("{SPAWN}{things}"))])).level;
        Vec::from_iter(all(&level, EntityKind::Goal).iter().map(|goal| goal.position[0] / TILE))
    };
    let thing = |class: &str, x: u32| {
        format!(r#"<object type="{class}" x="{x}" y="80" width="16" height="32"/>"#)
    };
    for class in ["End", "Next_Level", "target", "door", "checkpoint"] {
        assert_eq!(goals(&(thing("door", 16) + &thing(class, 288))), [18], "{class}");
    }
    assert_eq!(goals(&(thing("End", 288) + &thing("goal", 160))), [10]);
    for not_an_exit in [thing("CameraTarget", 288), thing("door", 288) + &thing("plate", 64)] {
        assert_eq!(goals(&not_an_exit), [0; 0], "{not_an_exit}");
    }
}

#[test]
fn a_thing_that_is_guessed_at_still_reaches_the_game_under_its_class() {
    let things = r#"<object type="Mine" x="96" y="96" width="16" height="16"/><object type="chest" gid="2" x="200" y="112"/>"#;
    let import = load(&map(&[&floor("ground"), &objects("a", &format!("{SPAWN}{things}"))]));
    let classes = Vec::from_iter(all(&import.level, EntityKind::Other).iter().map(|it| &it.class));
    assert_eq!(classes, ["Mine", "chest"]);
    assert_eq!((import.report.hazards, &import.report.ignored[..]), (1, &[][..]));
    assert_mentions(&import.report.passed, "object 'chest' in layer 'a'");
}

#[test]
fn a_layer_to_pass_through_is_a_ledge_if_it_is_thin_and_art_if_it_is_thick() {
    let one_ways = |block: &[&str]| {
        load(&map(&[&floor("solid"), &tiles("Passthrough", block)])).report.one_ways
    };
    assert_eq!([one_ways(&["222", "", ""]), one_ways(&["22", "22", "22", "22", ""])], [3, 0]);
}

#[test]
fn hidden_ground_is_drawn_and_markers_over_art_are_not() {
    let drawn = |layers: &[&str]| {
        Vec::from_iter(load(&map(layers)).level.art.layers.into_iter().map(|it| it.name))
    };
    let hidden = floor("tiles").replace("<layer", r#"<layer visible="0""#);
    let bush = objects("scenery", r#"<object gid="2" x="96" y="112"/>"#);
    assert_eq!(drawn(&[&hidden, &bush]), ["tiles", "scenery"]);
    assert_eq!(drawn(&[&floor("art"), &floor("collision")]), ["art"]);
    let wallpaper = layer("art", &["12121212121212121212"; 8]);
    assert_eq!(drawn(&[&wallpaper, &floor("collision")]), ["art", "collision"]);
}

#[test]
fn a_collider_may_be_a_template_and_a_tile_object_may_keep_its_proportions() {
    let tile = r#"<tile id="0"><objectgroup><object template="slope.tx"/></objectgroup></tile>"#;
    let template = r#"<template><object><polygon points="0,16 16,0 16,16"/></object></template>"#;
    let folder = Folder::new().with("slope.tx", template);
    let level =
        folder.with("map.tmx", tmx([1, 2], tile, &layer("a", &[".", "1"]))).import("map.tmx").level;
    assert_eq!(level.shapes[0].points.len(), 3);

    let wide = objects("decor", r#"<object gid="1" x="0" y="32" width="64" height="16"/>"#);
    let fitting = map(&[&wide, &floor("ground")])
        .replace("<tileset", r#"<tileset fillmode="preserve-aspect-fit""#);
    let level = load(&fitting).level;
    let sprite = &sprites(&level.art.layers[0])[0];
    assert_eq!((sprite.centre, sprite.size), ([2.0, 1.5], [1.0, 1.0]));
}

#[test]
fn an_animation_stops_at_a_frame_of_no_time() {
    let frames = [(1, 100), (2, 0), (3, 100)]
        .map(|(id, ms)| format!(r#"<frame tileid="{id}" duration="{ms}"/>"#));
    let tile = format!(r#"<tile id="0"><animation>{}</animation></tile>"#, frames.concat());
    let art = load(&tmx([20, 8], &tile, &floor("ground"))).level.art;
    let durations =
        Vec::from_iter(art.tiles.iter().flat_map(|tile| &tile.frames).map(|frame| frame.1));
    assert_eq!(durations, [100, 3_600_000]);
}

#[test]
fn a_layer_that_spawns_or_fences_in_other_things_is_not_for_the_players() {
    let meteors = objects("meteor-spawns", r#"<object x="99" y="9"/><object x="199" y="9"/>"#);
    let start = objects("begin", r#"<object x="24" y="112"/>"#);
    let fence = tiles("EnemyCollision", &["..1...1", ""]);
    let import = load(&map(&[&floor("ground"), &meteors, &start, &fence]));
    assert_eq!(
        (import.report.spawns, import.report.solids, import.level.entities.len()),
        (1, 20, 3)
    );
    assert_eq!(load(&map(&[&floor("ground"), &meteors])).report.spawns, 2);
}

#[test]
fn a_layers_name_says_what_its_objects_are_whether_or_not_their_tiles_collide() {
    let harmless = format!(r#"<tile id="1">{}</tile>"#, properties(&[("collides", "false")]));
    let thing = |gid: u32, x: u32| format!(r#"<object gid="{gid}" x="{x}" y="112"/>"#);
    let layers = [
        floor("ground"),
        objects("a", SPAWN),
        objects("Coins", &thing(2, 96)),
        objects("Spikes", &thing(2, 160)),
        objects("Knives", &thing(3, 240)),
    ];
    let import = load(&tmx([20, 8], &harmless, &layers.concat()));
    assert_eq!((all(&import.level, EntityKind::Coin).len(), import.report.hazards), (1, 2));
}

#[test]
fn the_check_knows_that_water_can_be_swum_and_that_a_weak_spring_is_no_help() {
    let is_reached = |help: &str| {
        let things = Words::entity(EntityKind::Goal) | Words::entity(EntityKind::Spring);
        let folder = Folder::new().with("map.tmx", tall_step(&format!("{SPAWN}{help}")));
        let words = Words::SOLID | Words::SPAWN | things;
        let mut import = folder.try_import_with(words, "map.tmx").unwrap();
        import.check_reach();
        import.report.reach.contains(&"the goal can be reached".into())
    };
    let pool = format!(
        r#"<object x="96" y="48" width="64" height="64">{}</object>"#,
        properties(&[("collision", "water")])
    );
    let weak = format!(
        r#"<object type="spring" x="128" y="112">{}</object>"#,
        properties(&[("power", "10")])
    );
    assert_eq!([pool, weak].map(|help| is_reached(&help)), [true, false]);
}
