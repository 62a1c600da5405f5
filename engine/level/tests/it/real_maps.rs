//! Other people's maps, read from `../shared/levels` beside the workspace. They are not part of
//! the project, so these tests are skipped without them, unless `CI` is set.

use std::path::{Path, PathBuf};

use ledgehop_level::*;

use crate::support::*;

fn shared_levels() -> Option<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/levels");
    if folder.is_dir() {
        return Some(folder);
    }
    assert!(std::env::var_os("CI").is_none(), "{} is missing", folder.display());
    eprintln!("skipped: {} is missing", folder.display());
    None
}

#[test]
fn every_map_gives_its_expected_counts() {
    let Some(folder) = shared_levels() else { return };
    let table = std::fs::read_to_string(folder.join("expected.tsv")).unwrap();
    for row in table.lines().skip(1) {
        let row: Vec<_> = row.split('\t').collect();
        let path = row[0];
        let orientation = row[2];
        let result = import(&folder.join(row[0]));
        if orientation != "orthogonal" {
            assert_error(&result.unwrap_err(), ErrorKind::Unsupported, orientation);
            continue;
        }
        let Import { level, report, .. } = result.unwrap();
        let counts = [report.tile_layers, report.tiles, report.objects].map(|n| n.to_string());
        assert_eq!(counts, row[7..10], "{path}");
        assert_eq!(report.spawns, usize::from(!row[11].starts_with("none")), "{path}");
        assert!(report.solids > 0 && report.warnings.is_empty(), "{path}: {report}");
        assert_eq!(Level::from_bytes(&level.to_bytes()).unwrap(), level, "{path}");
    }
}

#[test]
fn platformers_get_the_collision_that_their_authors_meant() {
    let Some(folder) = shared_levels() else { return };
    // Solids, one-ways, hazards and ladders, with neighbouring boxes joined.
    let cases = [
        ("melonjs/map/map1.tmx", [19, 6, 0, 0]),
        ("arcade/tiled_maps/map_with_ladders.json", [50, 0, 1, 6]),
        ("bevy_ecs_tiled/demo.tmx", [98, 0, 1, 0]),
        ("tiny-platformer/level.json", [121, 0, 0, 0]),
        ("macroquad/map.json", [170, 0, 0, 0]),
        ("ldtk/Typical_2D_platformer_example.ldtk", [636, 0, 0, 21]),
    ];
    for (path, expected) in cases {
        let report = import(&folder.join(path)).unwrap().report;
        assert_eq!(
            [report.solids, report.one_ways, report.hazards, report.ladders],
            expected,
            "{path}"
        );
    }
}

/// Its ledges are four tiles apart, so at its own scale half of its coins and enemies are out of reach.
#[test]
fn a_map_with_no_goal_and_high_ledges_can_be_climbed_to_the_top() {
    let Some(folder) = shared_levels() else { return };
    let mut import = import(&folder.join("tiny-platformer/level.json")).unwrap();
    import.check_reach();
    assert_eq!(import.report.cell, [32.0 / 48.0; 2]);
    assert_mentions(&import.report.reach, "100% of the ground");
    assert_mentions(&import.report.reach, "every coin and enemy can be reached");
}
