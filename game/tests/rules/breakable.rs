//! Ground that blasts destroy.

use ledgehop_core::physics::{Surface, TILE, Vec2};
use ledgehop_core::{Event, Game};
use ledgehop_game::platformer::{DASH, ItemKind, JUMP, Piece, PieceKind, Signal, Stage};

use crate::support::{Play, SECOND, drawn, load, seen, tile};

const ROAD: &str = "
    ..............................
    ..............................
    ..............................
    ..............................
    .S.S........................G.
    %%%%%%%%%%%%%%%%%#%%%%%%%%%%%%
    %%%%%%%%%%%%%%%%%#%%%%%%%%%%%%";
const WHOLE: &str = "##############################";

fn road(mode: &str, players: u8) -> Play {
    Play::new(drawn(mode, ROAD, &[]), players)
}

/// The two rows of the road, as the plain protocol shows them.
fn rows(play: &Play) -> [String; 2] {
    let level = seen(&play.game().describe_now(play.state()));
    [5, 6].map(|row| level["rows"][row].as_str().unwrap().to_owned())
}

#[test]
fn a_bomb_digs_only_breakable_ground_and_the_next_round_has_it_back() {
    let mut play = road("brawl", 2).started();
    play.bomb(tile(16, 4));
    assert_eq!(rows(&play), ["##############...#.###########", "###############..#############"]);
    play.put(2, tile(15, 4) + Vec2::new(TILE / 2, 0));
    play.until(SECOND, |play| play.round().stage == Stage::Over);
    play.until(9 * SECOND, |play| play.round().stage == Stage::Countdown);
    assert_eq!(rows(&play), [WHOLE; 2]);
}

#[test]
fn the_events_keep_a_bots_copy_of_the_rows_right() {
    let mut play = Play::new(load("brawl", "viaduct"), 4).piloted(1);
    let rows = |play: &Play| {
        let level = seen(&play.game().describe_now(play.state()));
        let rows = level["rows"].as_array().unwrap().iter();
        Vec::from_iter(rows.map(|row| Vec::from_iter(row.as_str().unwrap().chars())))
    };
    let whole = rows(&play);
    let mut copy = whole.clone();
    play.bomb(tile(9, 12));
    let mut follow = |play: &mut Play| {
        for signal in play.heard.drain(..) {
            for cell in seen(&signal)["tiles"]["cells"].as_array().into_iter().flatten() {
                let [column, row] = [0, 1].map(|at| cell[at].as_u64().unwrap() as usize);
                copy[row][column] = cell[2].as_str().unwrap().parse().unwrap();
            }
        }
        copy.clone()
    };
    assert!(follow(&mut play) == rows(&play) && rows(&play) != whole);
    play.happen(Event::Start);
    assert_eq!(follow(&mut play), whole);
}

#[test]
fn outside_a_match_the_ground_comes_back_and_lifts_whoever_is_in_the_hole() {
    let picture = ROAD.to_owned() + "\n" + WHOLE;
    let mut play = Play::new(drawn("free", &picture, &[]), 1);
    play.bomb(tile(10, 4));
    play.put(1, tile(10, 4));
    play.run(14 * SECOND);
    assert_eq!(play.feet(1), tile(10, 6));
    play.run(2 * SECOND);
    assert_eq!((play.feet(1), rows(&play)), (tile(10, 4), [WHOLE; 2].map(String::from)));
}

#[test]
fn dynamite_clears_ground_for_one_round_and_spares_the_start() {
    let mut play = road("traps", 2);
    play.happen(Event::Start);
    for (player, column) in [(1, 2), (2, 10)] {
        let mut dynamite = Piece::default();
        dynamite.kind = PieceKind::Dynamite;
        dynamite.cell = [column, 4];
        play.player_mut(player).cursor.as_mut().unwrap().piece = Some(dynamite);
        play.step();
        play.tap(player, &[JUMP]);
    }
    play.until(4 * SECOND, |play| play.round().stage == Stage::Running);
    assert_eq!(rows(&play)[0], "####.#####...#################");
    play.until(90 * SECOND, |play| play.round().number == 2);
    assert_eq!(rows(&play), [WHOLE; 2]);
}

#[test]
fn most_things_to_throw_are_bombs_where_the_ground_breaks() {
    let mut play = road("brawl", 0);
    let mut kinds = Vec::new();
    for _ in 0..50 {
        play.run(SECOND);
        kinds.extend(play.state_mut().items.drain(..).map(|item| item.kind));
    }
    let bombs = kinds.iter().filter(|&&kind| kind == ItemKind::Bomb).count();
    assert!(kinds.len() >= 36 && 3 * bombs >= 2 * kinds.len(), "{kinds:?}");
}

#[test]
fn a_level_with_nothing_to_break_or_swing_adds_nothing_to_the_state() {
    let mut play = Play::new(load("brawl", "stump"), 2).started();
    play.bomb(tile(15, 12));
    let state = seen(play.state());
    assert!(["terrain", "rigid", "damaged_at"].iter().all(|&field| state[field].is_nil()));
}

#[test]
fn a_level_that_is_too_large_to_change_still_loads_and_does_not_break() {
    let picture = String::from_iter((0..1030).map(|row| match row {
        0 => "S".to_owned() + &".".repeat(1023) + "\n",
        1 => "%".repeat(1024) + "\n",
        _ => ".".repeat(1024) + "\n",
    }));
    let mut play = Play::new(drawn("free", &picture, &[]), 1);
    play.bomb(tile(10, 0));
    let terrain = play.game().course.terrain_now(&play.state().terrain);
    assert_eq!(terrain.cell(10, 1), Some(Surface::Solid));
}

#[test]
fn computer_players_jump_a_hole_that_was_blown_just_ahead_of_them() {
    for seed in 0..4 {
        let mut play = road("race", 1).piloted_without(DASH, seed).started();
        play.until(5 * SECOND, |play| play.feet(1).x > 6 * TILE);
        play.bomb(tile(11, 4));
        play.until(10 * SECOND, |play| play.player(1).progress.finished.is_some());
        assert_eq!(play.count(|signal| matches!(signal, Signal::Died { .. })), 0);
    }
}
