//! Rooms that are played as one level.

use ledgehop_level::*;

use crate::support::*;

fn tiled_world(maps: &str) -> Folder {
    let lift = r#"<object id="1" type="lift" x="16" width="16" height="4"><properties>
        <property name="path" type="object" value="2"/></properties></object>"#;
    let room = |rows: &[&str], to_x: u32| {
        let things =
            format!(r#"<object type="spawn" x="8" y="16"/>{lift}<object id="2" x="{to_x}"/>"#);
        tmx([3, 2], "", &(layer("tiles", rows) + &objects("a", &things)))
    };
    Folder::new()
        .with("west.tmx", room(&["...", "111"], 0))
        .with("rooms/east.tmx", room(&["..2", "222"], 32).replace("tiles.png", "../tiles.png"))
        .with("all.world", format!(r#"{{"type": "world", {maps}}}"#))
}

#[test]
fn a_tiled_world_is_one_level_that_starts_in_its_first_room() {
    let maps = r#""maps": [{"fileName": "west.tmx", "x": 0, "y": 0}, {"fileName": "rooms/east.tmx", "x": 48, "y": -16}]"#;
    let Import { level, report, images, .. } = tiled_world(maps).import("all.world");
    assert_eq!(cells(&level), [".....#", "...###", "###..."]);
    assert_eq!((report.origin, feet(&level), images.len()), ([0.0, 1.0], [128, 512], 1));
    assert_eq!(all(&level, EntityKind::Checkpoint).len(), 1);
    let paths = Vec::from_iter(all(&level, EntityKind::MovingPlatform).iter().map(|it| it.path[1]));
    assert_eq!(paths, [[-256, 0], [256, 0]]);
}

#[test]
fn a_world_that_cannot_be_joined_says_why() {
    let many = format!(r#""maps": [{}]"#, [r#"{"fileName": "west.tmx"}"#; 257].join(","));
    let cases = [
        (r#""maps": []"#, "has no maps"),
        (r#""maps": [{"fileName": "gone.tmx"}]"#, "cannot read map gone.tmx"),
        (r#""maps": [{"fileName": "all.world"}]"#, "this is a Tiled world"),
        (r#""patterns": [{"regexp": "a"}]"#, "by a pattern"),
        (&many, "the limit is 256"),
    ];
    for (maps, words) in cases {
        let error = tiled_world(maps).refusal("all.world").to_string();
        assert!(error.contains(words), "{error}");
    }
}

fn import_from_disk(folder: Folder) -> Result<Import, Error> {
    let disk = tempfile::tempdir().unwrap();
    std::fs::create_dir(disk.path().join("rooms")).unwrap();
    for (path, bytes) in folder.0 {
        std::fs::write(disk.path().join(path), bytes).unwrap();
    }
    import(&disk.path().join("all.world"))
}

/// Rooms whose names are not in the order of their places, and other files with such names.
fn patterned_world(fields: &str) -> Folder {
    let folder = tiled_world(fields);
    let west = folder.text("west.tmx");
    let east = folder.text("rooms/east.tmx").replace("../", "");
    folder
        .with("r_9_0.tmx", west)
        .with("r_10_-1.tmx", east)
        .with("r_9_0.tmx.bak", "damaged")
        .with("r_9_0.tmx.ledgehop.toml", "")
        .with("._r_9_0.tmx", "damaged")
}

const PATTERN: &str = r#"{"regexp": "r_(\\d+)_(-?\\d+)\\.tmx", "multiplierX": 48, "multiplierY": 16, "offsetX": -432}"#;

#[test]
fn a_pattern_gives_the_level_that_naming_its_maps_does() {
    let west = r#"{"fileName": "./r_9_0.tmx"}"#;
    let east = r#"{"fileName": "r_10_-1.tmx", "x": 48, "y": -16}"#;
    let named = patterned_world(&format!(r#""maps": [{west}, {east}]"#)).import("all.world");
    assert_eq!(cells(&named.level), [".....#", "...###", "###..."]);
    for fields in [
        format!(r#""patterns": [{PATTERN}]"#),
        format!(r#""patterns": [{PATTERN}, {PATTERN}], "maps": []"#),
        format!(r#""patterns": [{PATTERN}], "maps": [{west}]"#),
    ] {
        let found = import_from_disk(patterned_world(&fields)).unwrap();
        assert!(found.level == named.level, "{fields}");
        assert!(found.files.iter().any(|it| Some(&**it) == found.files[0].parent()));
    }
}

#[test]
fn a_pattern_that_cannot_be_used_says_why() {
    let pattern = |regexp: &str| format!(r#"{{"regexp": "{regexp}"}}"#);
    let cases = [
        ("{}".into(), "has no 'regexp'"),
        (pattern("r_(.)"), "needs two groups"),
        (pattern("(a)(b"), "cannot be used"),
        (pattern("(a{999}){999}(b)"), "cannot be used"),
        (pattern(&"a".repeat(257)), "the limit is 256"),
        (pattern("none(.)(.)"), "no map in the world's folder"),
        (PATTERN.replace(": 16", ": 0"), "must not be zero"),
        (PATTERN.replace(": 48", ": 9999999999"), "too far out"),
        ([PATTERN; 65].join(","), "the limit is 64"),
    ];
    for (patterns, words) in cases {
        let world = patterned_world(&format!(r#""patterns": [{patterns}]"#));
        let error = import_from_disk(world).map(|it| it.report).unwrap_err().to_string();
        assert!(error.contains(words), "{patterns}: {error}");
    }
}

#[test]
fn too_many_names_for_its_patterns_are_refused_unmatched() {
    let mut world = patterned_world(&format!(r#""patterns": [{}]"#, [PATTERN; 64].join(",")));
    for number in 0..50 {
        world = world.with(&format!("{number:0100}.tmx"), "");
    }
    let error = import_from_disk(world).map(|it| it.report).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TooLarge);
}

fn project(layout: &str, places: &[[i32; 2]], values: &str) -> Folder {
    let level = |(number, [x, y]): (usize, &[i32; 2])| {
        format!(
            r#"{{"identifier": "L{number}", "worldX": {x}, "worldY": {y}, "pxWid": 48, "pxHei": 32, "layerInstances": [
            {{"__identifier": "Collider", "__type": "IntGrid", "layerDefUid": 1, "__gridSize": 16, "__cWid": 3, "__cHei": 2, "intGridCsv": [{values}]}}]}}"#
        )
    };
    let levels = Vec::from_iter(places.iter().enumerate().map(level)).join(",");
    let layers = r#"[{"uid": 1, "intGridValues": [{"value": 1, "identifier": "fg"}]}]"#;
    Folder::new().with(
        "p.ldtk",
        format!(
            r#"{{"defs": {{"layers": {layers}}}, "worldLayout": "{layout}", "levels": [{levels}]}}"#
        ),
    )
}

#[test]
fn a_plus_joins_the_ldtk_levels_that_touch() {
    let free = project("Free", &[[100, 0], [52, 0], [148, 0], [500, 0], [196, 32]], "0,0,0,1,1,1");
    assert_mentions(&free.import("p.ldtk").report.ignored, "add #+ to the path");
    assert_eq!(free.import("p.ldtk").level.width, 3);
    let joined = free.import("p.ldtk#+");
    assert_eq!(
        (cells(&joined.level), joined.report.origin),
        (vec![".........".into(), "#########".into()], [3.0, 0.0])
    );
    assert_eq!(free.import("p.ldtk#L3+").level.width, 3);
    assert_eq!(
        project("LinearHorizontal", &[[-1, -1]; 4], "0,0,0,1,1,1").import("p.ldtk#+").level.width,
        12
    );
}

#[test]
fn a_level_has_a_spawn_of_its_own_and_another_when_it_is_joined() {
    let side_file = "spawn = [0, 0]\n[spawns]\nl_1 = [1, 0]\n'L1+' = [2, 0]\nL9 = [0, 0]";
    let folder =
        project("Free", &[[48, 0], [0, 0]], "0,0,0,1,1,1").with("p.ldtk.ledgehop.toml", side_file);
    let column = |path| feet(&folder.import(path).level)[0] / TILE;
    assert_eq!(["p.ldtk", "p.ldtk#L1", "p.ldtk#1+"].map(column), [0, 1, 2]);
    assert_eq!(
        folder.import("p.ldtk").report.warnings,
        ["p.ldtk.ledgehop.toml:5: the map has no level 'L9'"]
    );
}

#[test]
fn a_suggested_line_mends_only_its_own_level() {
    let folder = project("Free", &[[0, 0], [48, 0]], "0,0,0,1,1,1");
    let mut joined = folder.import("p.ldtk#L1+");
    joined.check_reach();
    let folder = folder.with("p.ldtk.ledgehop.toml", joined.report.remedies.join("\n"));
    let goals = |path| all(&folder.import(path).level, EntityKind::Goal).len();
    assert_eq!(["p.ldtk#L0", "p.ldtk#L1", "p.ldtk#L1+"].map(goals), [0, 0, 1]);
}

#[test]
fn an_int_grid_that_is_cut_short_loads_with_a_warning() {
    let import = project("Free", &[[0, 0]], "0,0,0,1,1").import("p.ldtk");
    assert_eq!(cells(&import.level), ["...", "##."]);
    assert_mentions(
        &import.report.warnings,
        "layer 'Collider' calls for 6 values, but its data has 5",
    );
}
