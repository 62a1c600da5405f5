//! A level with no goal still gets a player who is large enough to climb its ledges.

use crate::support::*;

const SPAWN: &str = "<object type='player' x='24' y='304'/>";
const COINS_ON_THE_FLOOR: &str =
    "<object type='coin' x='96' y='304'/><object type='coin' x='128' y='304'/>";

/// A floor, and ledges as their first columns, lengths and heights above it.
fn map(ledges: &[(usize, usize, usize)], things: &str) -> String {
    let mut rows = vec![".".repeat(40); 20];
    for &(column, length, height) in ledges.iter().chain(&[(0, 40, 0)]) {
        rows[19 - height].replace_range(column..column + length, &"1".repeat(length));
    }
    let ground = layer("ground", &Vec::from_iter(rows.iter().map(String::as_str)));
    tmx([40, 20], "", &(ground + &objects("a", &format!("{SPAWN}{things}"))))
}

fn stairs(step: usize, things: &str) -> String {
    let coin = format!("<object type='coin' x='560' y='{}'/>", 16 * (19 - 3 * step));
    map(&[(12, 5, step), (18, 5, 2 * step), (24, 16, 3 * step)], &things.replace("TOP", &coin))
}

#[test]
fn ledges_too_far_apart_get_the_smallest_player_that_can_climb_them() {
    let coins = format!("{COINS_ON_THE_FLOOR}TOP");
    for (step, things, tile_px) in [(4, &*coins, 24.0), (5, &coins, 32.0), (4, "", 24.0)] {
        let mut import = load(&stairs(step, things));
        import.check_reach();
        assert_eq!(import.report.cell, [16.0 / tile_px; 2], "{}", import.report);
        assert_mentions(&import.report.reach, "100% of the ground");
        assert_mentions(&import.report.guessed, "to get around; set tile_px");
    }
}

#[test]
fn a_level_that_plays_keeps_its_scale_though_some_of_it_is_out_of_reach() {
    let bonus = format!("{COINS_ON_THE_FLOOR}<object type='coin' x='328' y='208'/>");
    let imports = [
        load(&stairs(3, "TOP")),
        load(&stairs(4, COINS_ON_THE_FLOOR)),
        load(&stairs(4, "<object type='goal' x='600' y='304'/>TOP")),
        load(&map(&[(19, 3, 6)], &bonus)),
        with_side_file(&stairs(4, ""), "tile_px = 16"),
    ];
    assert_eq!(imports.map(|import| import.report.cell), [[1.0; 2]; 5]);
}
