//! Computer players play every mode, and so prove that the levels can be finished.

use ledgehop_core::physics::{TILE, Vec2};
use ledgehop_core::{Event, Game, MatchRunner, PlayerId, Rng, Tick};
use ledgehop_game::Platformer;
use ledgehop_game::platformer::options::SKILL;
use ledgehop_game::platformer::{DASH, Signal, Stage};

use crate::support::{Play, SECOND, drawn, levels_of, load, seen, shared_levels, tile};

/// Plays a round to its end, and returns the first finisher's time.
#[track_caller]
fn finish(play: &mut Play, most_seconds: Tick) -> Tick {
    play.until(most_seconds * SECOND, |play| play.round().stage == Stage::Over);
    let times = play.state().players.iter().map(|player| player.progress.finished);
    let best = times.min().flatten();
    best.unwrap_or_else(|| panic!("someone never finished {}", play.game().level.name)).into()
}

fn assert_finished_in_no_hurry(mode: &str, players: u8) {
    for level in levels_of(mode) {
        let ticks = finish(&mut Play::new(load(mode, level), players).piloted(1).started(), 150);
        assert!(ticks >= 45 * SECOND, "{level} took only {ticks} ticks");
    }
}

fn assert_tags_are_made(level: &str) {
    let mut play = Play::new(load("tag", level), 4).piloted(1).started();
    let tags = |play: &Play| play.count(|signal| matches!(signal, Signal::Tagged { .. }));
    play.until(45 * SECOND, |play| tags(play) >= 2);
}

#[test]
fn they_finish_every_race() {
    assert_finished_in_no_hurry("race", 3);
}

#[test]
fn the_arrow_keys_alone_finish_every_race_and_co_op_level() {
    for mode in ["race", "coop"] {
        for level in levels_of(mode) {
            let mut play = Play::new(load(mode, level), 1).piloted_without(DASH, 1).started();
            finish(&mut play, 150);
        }
    }
}

#[test]
fn one_finishes_every_co_op_level() {
    assert_finished_in_no_hurry("coop", 1);
}

#[test]
fn two_finish_every_co_op_level() {
    assert_finished_in_no_hurry("coop", 2);
}

#[test]
fn four_finish_every_co_op_level() {
    assert_finished_in_no_hurry("coop", 4);
}

#[test]
fn the_default_level_can_be_finished() {
    let mut play = Play::new(load("race", levels_of("free")[0]), 1).piloted(1).started();
    assert!(finish(&mut play, 60) > 20 * SECOND);
}

#[test]
fn they_tag_one_another_on_every_tag_level() {
    for level in levels_of("tag").iter() {
        assert_tags_are_made(level);
    }
}

#[test]
fn they_dash_shove_and_throw_in_a_brawl() {
    let mut play = Play::new(load("brawl", "stump"), 4).piloted(1).started();
    // Of those who hit someone, only a dasher is held still too.
    play.until(60 * SECOND, |play| {
        let Some(Signal::Hit { by, .. }) = play.heard.last() else { return false };
        let striker = &play.player(by.0).combat;
        striker.stopped_until > play.tick() && striker.bruises == 0
    });
    play.until(60 * SECOND, |play| play.state().players.iter().any(|it| it.combat.threw_at > 0));
}

#[test]
fn each_lays_a_piece_before_a_round_of_traps() {
    let mut play = Play::new(load("traps", "brook"), 4).piloted(1);
    play.happen(Event::Start);
    play.until(30 * SECOND, |play| play.round().stage == Stage::Running);
    let mut owners = Vec::from_iter(play.state().pieces.iter().map(|piece| piece.owner.0));
    owners.sort_unstable();
    assert_eq!(owners, [1, 2, 3, 4]);
}

#[test]
fn the_arrow_keys_alone_finish_every_traps_level() {
    for level in levels_of("traps") {
        finish(&mut Play::new(load("race", level), 1).piloted_without(DASH, 1).started(), 30);
    }
}

/// A short form of the fairness benchmark. With mixed skills, slot 1 is easy and slot 2 hard.
#[test]
fn the_strongest_beats_the_weakest_in_four_brawls_of_five() {
    let is_won_by_hard = |&seed: &u64| {
        let levels = levels_of("brawl");
        let game = load("brawl", levels[seed as usize % levels.len()]);
        let mut play = Play::seeded(game, seed, [1, 2]).with_option(SKILL, "mixed").piloted(seed);
        let standings = play.play_out(900).standings;
        standings[0].player == PlayerId(2) && !standings[0].ties_with(&standings[1])
    };
    let wins = (0..10).filter(is_won_by_hard).count();
    assert!(wins >= 8, "{wins} of 10");
}

/// Reads `../shared/levels`.
#[test]
fn they_tag_one_another_on_other_peoples_levels() {
    let names =
        ["ldtk/Typical_2D_platformer_example.ldtk", "macroquad/map.json", "melonjs/map/map1.tmx"];
    for level in shared_levels(&names).iter() {
        assert_tags_are_made(level);
    }
}

#[test]
fn they_collect_coins_in_free_play_and_in_a_lobby() {
    for (mode, level) in [("free", "meadow"), ("coop", "gates")] {
        let mut play = Play::new(load(mode, level), 1).piloted(1);
        play.until(40 * SECOND, |play| play.player(1).tally.score >= 10);
    }
}

#[test]
fn with_no_goal_to_race_to_they_roam() {
    let mut play = Play::new(load("race", "arena"), 1).piloted(1).started();
    let start = play.feet(1);
    play.until(20 * SECOND, |play| (play.feet(1) - start).length() > 12 * TILE);
}

#[test]
fn a_seed_decides_how_they_play() {
    let after_a_while = |seed| {
        let mut play = Play::new(load("tag", "orchard"), 2).piloted(seed).started();
        play.run(8 * SECOND);
        play.state().clone()
    };
    assert_eq!(after_a_while(1), after_a_while(1));
    assert_ne!(after_a_while(1), after_a_while(2));
}

/// A networked bot sees a prediction, which skips ticks and is corrected.
#[test]
fn a_level_that_others_have_explored_gives_the_same_match() {
    for mode in ["race", "brawl", "traps"] {
        let empty = MatchRunner::on_game(load(mode, levels_of(mode)[0]), mode, 1).unwrap();
        let play = |seed| {
            let mut runner = empty.try_clone().unwrap();
            runner.reset(seed);
            (0..3).for_each(|slot| runner.add_computer(PlayerId(u32::from(slot) + 1), slot));
            runner.start_match();
            (0..25 * SECOND).for_each(|_| runner.step_muted().unwrap());
            seen(runner.state::<Platformer>())
        };
        let [first, other, again] = [7, 8, 7].map(play);
        assert!(first == again && first != other, "{mode}");
    }
}

#[test]
fn they_finish_despite_skipped_ticks_and_corrections() {
    let mut play = Play::new(load("race", "belfry"), 1).started();
    let mut pilot = play.game().pilot(1).unwrap();
    let mut rng = Rng::new(1);
    while play.round().stage == Stage::Running {
        let mut seen = play.state().clone();
        if rng.chance(0.02) {
            seen.players[0].body.position += Vec2::new(rng.range(-64..64), rng.range(-32..0));
        }
        let input = pilot.steer(play.game(), &seen, play.tick(), PlayerId(1));
        play.give(1, input);
        play.run(if rng.chance(0.1) { 2 } else { 1 });
    }
    assert!(play.player(1).progress.finished.is_some_and(|ticks| Tick::from(ticks) < 150 * SECOND));
}

#[test]
fn they_hold_a_door_for_each_other() {
    let picture = "
        ##################################
        #...............#................#
        #................................#
        #.S.S.p.........d.........p...G..#
        ##################################";
    let game = drawn("coop", picture, &[('p', "plate"), ('d', "door height=2 hold=0")]);
    assert!(finish(&mut Play::new(game, 2).piloted(1).started(), 30) > 2 * SECOND);
}

#[test]
fn they_climb_on_a_person_who_stands_under_a_ledge() {
    let picture = "
        ....................
        ....................
        ................G...
        ............########
        ............########
        ............########
        ..S.S.......########
        ####################";
    let mut play = Play::new(drawn("coop", picture, &[]), 2).piloted(1).started();
    play.hold(2, &[]);
    play.put(2, tile(10, 6));
    play.until(15 * SECOND, |play| play.player(1).progress.finished.is_some());
}

#[test]
fn they_sink_a_crate_that_was_left_at_the_brink_and_start_again() {
    let picture = "
        ##################################
        #...........................#....#
        #...........................#....#
        #................................#
        #.S.........C...............d..G.#
        #####~~~########p.################
        ##################################";
    let game = drawn("coop", picture, &[('p', "plate width=2"), ('d', "door height=2")]);
    let mut play = Play::new(game, 1).piloted(1).started();
    play.state_mut().crates[0].0.position = tile(8, 4);
    let returns = play.state().crates[0].1;
    finish(&mut play, 30);
    assert_eq!(play.state().crates[0].1, returns + 1);
}

#[test]
fn they_shove_a_crate_out_of_their_way() {
    let picture = "
        ########################
        #.....#####............#
        #.S.....C...........G..#
        ########################";
    assert!(finish(&mut Play::new(drawn("race", picture, &[]), 1).piloted(1).started(), 40) > 0);
}

#[test]
fn they_go_through_a_wall_that_opens_after_they_have_explored() {
    let picture = "
        ##############################################
        #.........................W..................#
        #.S.......................W................G.#
        ##############################################";
    let start = |wall| Play::new(drawn("race", &picture.replace('W', wall), &[]), 1).started();
    let [mut walled, mut opened] = ["#", "."].map(start);
    let mut pilot = walled.game().pilot(1).unwrap();
    let mut finishes = |play: &mut Play, seconds| {
        for _ in 0..seconds * SECOND {
            let input = pilot.steer(play.game(), play.state(), play.tick(), PlayerId(1));
            play.give(1, input);
            play.run(1);
            if play.player(1).progress.finished.is_some() {
                return true;
            }
        }
        false
    };
    assert!(!finishes(&mut walled, 3));
    opened.run(3 * SECOND);
    assert!(finishes(&mut opened, 6));
}

/// There is more ground here than the graph holds at once.
#[test]
fn they_find_their_way_on_a_level_of_a_million_tiles() {
    let row = |y: usize| {
        let cell = |x: usize| match (x, y) {
            (400, 500) => 'S',
            (700, 476) => 'G',
            _ if y.is_multiple_of(3) && (x + y) % 12 < 9 => '-',
            _ => '.',
        };
        String::from_iter((0..1000).map(cell).chain(['\n']))
    };
    let game = drawn("race", &String::from_iter((0..1000).map(row)), &[]);
    assert!(finish(&mut Play::new(game, 1).piloted(1).started(), 200) > 25 * SECOND);
}
