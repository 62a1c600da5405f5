//! Every level gets a spawn that a player can use.

use ledgehop_level::Import;

use crate::support::*;

/// Tiles are those of `cave.tsx`: 1 solid, 2 slope, 3 one-way, 4 spikes.
fn level(rows: &[&str], spawn_px: Option<[i32; 2]>) -> Import {
    let spawn = spawn_px.map(|[x, y]| format!(r#"<object type="spawn" x="{x}" y="{y}"/>"#));
    load(&format!(
        r#"<map width="{}" height="{}" tilewidth="16" tileheight="16">
        <tileset firstgid="1" source="cave.tsx"/>{}{}</map>"#,
        rows[0].len(),
        rows.len(),
        layer("a", rows),
        objects("b", &spawn.unwrap_or_default())
    ))
}

#[test]
fn a_spawn_above_ground_is_left_alone() {
    let import = level(&["...", "...", "...", ".3."], Some([24, 20]));
    assert_eq!((feet(&import.level), import.report.guessed.len()), ([384, 320], 0));
}

#[test]
fn a_buried_spawn_is_lifted_out() {
    let import = level(&["...", "...", "111", "111"], Some([24, 44]));
    assert_eq!(feet(&import.level), [384, 512]);
    assert_mentions(
        &import.report.guessed,
        "at pixel 24, 44 is blocked or unsafe; moved it to pixel 24, 32",
    );
}

#[test]
fn a_spawn_in_a_slope_rests_on_its_highest_point_underfoot() {
    assert_eq!(feet(&level(&["...", "...", ".21", "111"], Some([24, 48])).level), [384, 512 + 32]);
}

#[test]
fn a_spawn_over_a_pit_or_spikes_moves_aside() {
    assert_eq!(feet(&level(&[".....", ".....", "...11"], Some([8, 32])).level), [768, 512]);
    assert_eq!(feet(&level(&["...", "44.", "111"], Some([24, 16])).level), [640, 512]);
}

#[test]
fn a_spawn_in_a_wall_stays_in_the_room() {
    let room = ["11111", "1...1", "1...1", "1...1", "11111"];
    assert_eq!(feet(&level(&room, Some([8, 32])).level), [384, 1024]);
}

#[test]
fn with_none_marked_the_roomiest_safe_ground_is_chosen() {
    let rows = [
        "111111111111",
        "1..........1",
        "1..........1",
        "1..........1",
        "1..44......1",
        "111111111111",
    ];
    let import = level(&rows, None);
    assert_eq!((feet(&import.level), import.report.spawns), ([7 * TILE + 128, 5 * TILE], 0));
    assert_mentions(
        &import.report.guessed,
        "no spawn is marked; chose safe ground at pixel 120, 80",
    );
}

#[test]
fn a_full_map_grows_to_hold_its_spawn() {
    let import = level(&["111", "111"], None);
    assert_eq!(cells(&import.level), ["...", "###", "###"]);
    assert_eq!(feet(&import.level), [384, 256]);
}

#[test]
fn an_empty_map_gets_a_ledge() {
    let import = level(&["...", "..."], None);
    assert_eq!(feet(&import.level)[1], import.level.shapes[0].points[0][1]);
    assert_mentions(&import.report.warnings, "nowhere safe to stand");
}
