//! The levels that a number decides.

use ledgehop_core::Game;
use ledgehop_game::Platformer;
use ledgehop_game::platformer::{DASH, Signal};

use crate::support::{Play, SECOND, load, seen};

/// From both halves, since the package trains on one and tests on the other.
fn numbers(count: u32) -> impl Iterator<Item = u32> {
    (0..count / 2).flat_map(|number| [number, u32::MAX - number])
}

#[test]
fn running_and_jumping_finishes_a_course() {
    for number in numbers(40) {
        let game = load("race", &format!("course-{number}"));
        let mut play = Play::new(game, 1).piloted_without(DASH, 1).started();
        play.until(60 * SECOND, |play| play.player(1).progress.finished.is_some());
    }
}

#[test]
fn eight_start_safely_in_an_arena_or_a_yard() {
    for number in numbers(40) {
        for (mode, kind) in [("brawl", "arena"), ("tag", "yard")] {
            let mut play = Play::new(load(mode, &format!("{kind}-{number}")), 8).started();
            play.run(SECOND);
            assert_eq!(play.count(|signal| matches!(signal, Signal::Died { .. })), 0);
            assert!(play.state().players.iter().all(|player| player.body.grounded()));
        }
    }
}

/// Results on generated levels can be compared only while a name keeps its level.
#[test]
fn a_name_keeps_its_level() {
    let sum = |kind: &str| {
        let describe = |number| seen(&load("free", &format!("{kind}-{number}")).describe());
        let text = String::from_iter(numbers(20).map(|number| describe(number).to_string()));
        text.bytes().fold(0_u32, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.into()))
    };
    assert_eq!(["course", "arena", "yard"].map(sum), [715099190, 2372116470, 3294562770]);
}

#[test]
fn a_name_that_is_nearly_right_is_refused_with_the_right_form() {
    for name in ["course-", "course--1", "course-4294967296", "maze-1"] {
        let refusal = Platformer::read_level(name).err().unwrap().to_string();
        assert!(refusal.contains("such as course-1"), "{refusal}");
    }
}
