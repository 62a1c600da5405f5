//! Teams, parties of eight, and extra help for one player.

use ledgehop_core::physics::TILE;
use ledgehop_core::{Button, Game, PlayerId};
use ledgehop_game::Platformer;
use ledgehop_game::platformer::options::{ASSIST, TEAM, TEAMS};
use ledgehop_game::platformer::{DASH, FIRST_TO, GAMES, JUMP, Stage};

use crate::support::{Play, SECOND, drawn, levels_of, load, tile};

const ISLAND: &str = "
    ..............................
    ..............................
    ..............................
    ..............................
    ..............................
    ..............................
    ..............................
    ..........S...S...S...S.......
    ...########################...";

/// Players 1 and 2 against 3 and 4.
fn two_against_two(mode: &str) -> Play {
    let mut play = Play::new(drawn(mode, ISLAND, &[]), 4).with_option(TEAMS, "on");
    for (player, team) in [(1, "red"), (2, "red"), (3, "blue"), (4, "blue")] {
        play = play.with_choice(player, TEAM, team);
    }
    play.started()
}

/// Has `by` dash at `victim`, who stands at the island's edge, and says whether they fall.
fn shoves_off(play: &mut Play, by: u32, victim: u32) -> bool {
    play.put(by, tile(6, 7));
    play.put(victim, tile(3, 7));
    play.tap(by, &[Button::LEFT, DASH]);
    play.run(10);
    play.put(by, tile(8, 7));
    play.run(2 * SECOND);
    !play.player(victim).in_play()
}

#[test]
fn a_shove_passes_through_a_teammate_and_the_whole_team_wins_the_round() {
    let mut play = two_against_two("brawl");
    assert!(!shoves_off(&mut play, 1, 2));
    play.put(2, tile(24, 7));
    assert!(shoves_off(&mut play, 1, 3));
    assert_eq!((play.round().stage, play.scores()), (Stage::Running, vec![0; 4]));
    shoves_off(&mut play, 1, 4);
    assert_eq!(play.scores(), [1, 1, 0, 0]);
}

#[test]
fn the_chaser_tags_only_a_rival_and_their_time_counts_for_their_team() {
    let mut play = two_against_two("tag");
    play.run(3 * SECOND);
    let it = play.state().it().unwrap().0;
    let (mate, rival) = ([2, 1, 4, 3][it as usize - 1], [3, 3, 1, 1][it as usize - 1]);
    play.put(mate, play.feet(it));
    play.run(5);
    assert_eq!(play.state().it(), Some(PlayerId(it)));
    let score = |player| play.player(player).tally.score;
    assert!(score(mate) == score(it) && score(it) > 0 && score(rival) == 0);
    play.put(rival, play.feet(it));
    play.run(5);
    assert_eq!(play.state().it(), Some(PlayerId(rival)));
}

#[test]
fn extra_help_is_a_second_jump_for_whoever_chose_it_alone() {
    let mut play = Play::new(drawn("free", ISLAND, &[]), 2).with_choice(1, ASSIST, "on");
    play.run(SECOND);
    let mut highest = [i32::MAX; 2];
    for tick in 0..SECOND {
        for player in [1, 2] {
            play.hold(player, if tick == 20 { &[] } else { &[JUMP] });
        }
        play.step();
        highest = [0, 1].map(|at| highest[at].min(play.feet(at as u32 + 1).y));
    }
    assert!(highest[0] < highest[1] - TILE, "{highest:?}");
}

#[test]
fn eight_start_apart_in_every_arena_and_finish_a_match_of_every_mode() {
    for (mode, level) in ["brawl", "tag"]
        .iter()
        .flat_map(|&mode| levels_of(mode).iter().map(move |level| (mode, level)))
    {
        let play = Play::new(load(mode, level), 8).started();
        let mut places =
            Vec::from_iter((1..=8).map(|player| play.feet(player).in_tiles().map(|at| at as i32)));
        places.sort_unstable();
        places.dedup();
        assert_eq!(places.len(), 8, "{mode} on {level}");
    }
    for mode in Platformer::MODES
        .iter()
        .filter(|it| ["race", "brawl", "tag", "traps", "party", "coop"].contains(&it.name))
    {
        let play = Play::new(load(mode.name, mode.levels[0]), 8)
            .with_option(FIRST_TO, "1")
            .with_option(GAMES, "1");
        assert_eq!(play.piloted(1).play_out(1200).standings.len(), 8, "{}", mode.name);
    }
}
