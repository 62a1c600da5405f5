//! A spawn that is for a vase or a monster is not for players.

use ledgehop_level::EntityKind::{Crate, Enemy, Spawn};

use crate::support::*;

fn map(first: &str, second: &str) -> String {
    on_a_floor("", &objects("a", &format!("{first}{second}")))
}

fn spawns(first: &str, second: &str) -> Vec<i32> {
    columns(&load(&map(first, second)).level, Spawn)
}

#[test]
fn a_spawn_that_names_a_known_thing_is_never_for_players() {
    let others = [
        standing(9, "type='spawn'", &[("type", "barrel")]),
        standing(9, "name='spawn'", &[("Kind", "Vase")]),
        standing(9, "name='spawn'", &[("entityType", "goblin_archer")]),
        standing(9, "name='spawn'", &[("chest", "true")]),
        standing(9, "name='spawn' type='vase'", &[]),
        standing(9, "type='spawn' name='Potion 2'", &[]),
        standing(9, "type='BarrelSpawn'", &[]),
        standing(9, "name='boss start'", &[]),
    ];
    for other in others {
        assert_eq!(load(&map(&other, "")).report.spawns, 0, "{other}");
    }
    let layer = on_a_floor("", &objects("item spawns", &standing(9, "", &[])));
    assert_eq!(load(&layer).report.spawns, 0);
}

#[test]
fn a_spawn_becomes_the_entity_that_its_type_names() {
    let typed = |column, kind| standing(column, "type='spawn'", &[("type", kind)]);
    let level = load(&map(&typed(2, "player"), &(typed(9, "monster") + &typed(12, "crate")))).level;
    assert_eq!([Spawn, Enemy, Crate].map(|kind| columns(&level, kind)), [[2], [9], [12]]);
}

#[test]
fn an_unknown_word_counts_only_beside_a_clearer_spawn() {
    let plain = standing(2, "type='spawn'", &[]);
    let player = standing(2, "type='spawn'", &[("type", "player")]);
    let typed = standing(9, "type='spawn'", &[("type", "gargoyle")]);
    let named = standing(9, "type='spawn' name='Gwen'", &[]);
    assert_eq!([spawns("", &typed), spawns("", &named)], [[9]; 2]);
    assert_eq!(
        [spawns(&plain, &typed), spawns(&player, &typed), spawns(&player, &named)],
        [[2]; 3]
    );
    assert_eq!(spawns(&plain, &named), [2, 9]);
}

#[test]
fn spawns_for_teams_sides_and_entrances_are_all_for_players() {
    let player = standing(2, "type='player'", &[]);
    for word in ["P2", "red", "team_b", "left", "from_boss", "default", "spawn_point_3", "7"] {
        let typed = standing(9, "type='spawn'", &[("type", word)]);
        let named = standing(9, &format!("type='spawn' name='{word}'"), &[]);
        assert_eq!([spawns(&player, &typed), spawns(&player, &named)], [[2, 9]; 2], "{word}");
    }
    let armed = standing(9, "type='spawn'", &[("holding", "key")]);
    assert_eq!(spawns("", &armed), [9]);
}

#[test]
fn a_spawn_that_is_set_aside_is_reported_and_a_side_file_overrules_that() {
    let map = map(&standing(9, "id='4' type='spawn'", &[("type", "vase")]), "");
    assert_mentions(&load(&map).report.guessed, "'vase' is not for players; say otherwise");
    assert_eq!(columns(&with_side_file(&map, "objects.4 = 'spawn'").level, Spawn), [9]);
}
