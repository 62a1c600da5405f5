//! A layer whose name only hints at ground gives way to layers that are marked as colliding.

use crate::support::*;

const ROOM: [&str; 7] = [
    "............",
    "111111111111",
    "1..........1",
    "1..........1",
    "1..........1",
    "1..........1",
    "111111111111",
];
const SPAWN: &str = "<object type='player' x='24' y='96'/>";

fn marked(rows: &[&str]) -> String {
    layer("Ground", rows).replace("<data", &(properties(&[("collidable", "true")]) + "<data"))
}

/// A layer that has `row` all the way up the inside of [`ROOM`].
fn inside(name: &str, row: &str) -> String {
    let none = "............";
    layer(name, &[none, none, row, row, row, row, none])
}

fn map(layers: &[&str], things: &str) -> String {
    tmx([12, 7], "", &(layers.concat() + &objects("a", things)))
}

fn floor_row(map: &str) -> String {
    cells(&load(map).level).swap_remove(5)
}

#[test]
fn a_wall_that_the_spawn_stands_in_front_of_is_a_backdrop() {
    let shapes = objects("collision", "<object y='96' width='192' height='16'/>");
    for ground in [marked(&ROOM), layer("Collision", &ROOM), layer("terrain", &ROOM), shapes] {
        for name in ["Wall", "Walls", "Bricks", "stone"] {
            let level = load(&map(&[&inside(name, ".2222222222."), &ground], SPAWN)).level;
            assert_eq!((&cells(&level)[5][1..11], feet(&level)), ("..........", [384, 6 * TILE]));
        }
    }
}

#[test]
fn each_of_two_backdrops_is_found() {
    let [wall, bricks] = ["Wall", "Bricks"].map(|name| inside(name, ".2222222222."));
    assert_eq!(floor_row(&map(&[&wall, &bricks, &marked(&ROOM)], SPAWN)), "#..........#");
}

#[test]
fn a_wall_that_fills_a_room_with_no_spawn_is_a_backdrop() {
    let level = load(&map(&[&inside("Wall", ".2222222222."), &marked(&ROOM)], "")).level;
    assert_eq!(feet(&level)[1], 6 * TILE);
}

#[test]
fn a_patch_of_wall_with_a_coin_in_front_or_the_goal_beyond_is_a_backdrop() {
    let patch = inside("Wall", "....22222...");
    for thing in ["<object type='coin' x='104' y='96'/>", "<object type='goal' x='168' y='96'/>"] {
        let map = map(&[&patch, &marked(&ROOM)], &format!("{SPAWN}{thing}"));
        assert_eq!(floor_row(&map), "#..........#", "{thing}");
    }
}

#[test]
fn unmarked_walls_that_really_are_walls_stay_solid() {
    let none = "............";
    let floor = marked(&[none, none, none, none, none, none, "111111111111"]);
    let goal = format!("{SPAWN}<object type='goal' x='152' y='96'/>");
    assert_eq!(floor_row(&map(&[&inside("Walls", "2..........2"), &floor], &goal)), "#..........#");

    let block = "....22222...";
    let step = layer("Walls", &[none, none, none, none, block, block, none]);
    assert_eq!(floor_row(&map(&[&step, &floor], &goal)), "....#####...");

    let sunk = "<object type='player' x='104' y='76'/>";
    assert_eq!(floor_row(&map(&[&step, &floor], sunk)), "....#####...");
}

#[test]
fn a_backdrop_is_reported_and_a_side_file_overrules_it() {
    let map = map(&[&inside("Wall", ".2222222222."), &marked(&ROOM)], SPAWN);
    assert_mentions(&load(&map).report.guessed, "is a backdrop; say otherwise under [layers]");
    assert_eq!(cells(&with_side_file(&map, "layers.Wall = 'solid'").level)[5], "############");
}
