//! Seesaws, bridges and swings.

use ledgehop_core::physics::{RigidBody, TILE, Vec2};
use ledgehop_core::{BodyId, Button, Event, Game, PlayerId};
use ledgehop_game::platformer::{DASH, ItemKind, ObjectId, Signal, Stage, StructureKind};

use crate::support::{Play, SECOND, drawn, import_drawn, load, seen, tile};

const GAP: &str = "
    ..............................
    ..............................
    ..............................
    ..............................
    ..............................
    ..............................
    .S.S........................G.
    #######%%b...........%%#######
    #######%%............%%#######
    #######................#######
    #######................#######
    #######................#######";
const BRIDGE: &str = "hanging_bridge width=12";

fn over(mode: &str, structure: &str, players: u8) -> Play {
    Play::new(drawn(mode, GAP, &[('b', structure)]), players)
}

/// A swing in the middle of the gap, from column 13 to column 17.
fn with_swing(mode: &str, players: u8) -> Play {
    let picture = GAP.replace("b....", "....b");
    Play::new(drawn(mode, &picture, &[('b', "swing width=4 height=6")]), players)
}

fn planks(play: &Play) -> &[RigidBody] {
    play.state().rigid.as_ref().unwrap().bodies()
}

fn is_on_plank(play: &Play, player: u32) -> bool {
    matches!(play.player(player).riding(), Some(ObjectId::Plank(_)))
}

fn has_fallen(play: &Play) -> bool {
    planks(play).iter().any(|plank| plank.position().y > 12 * TILE)
}

#[test]
fn a_bridge_carries_whoever_runs_or_dashes_over_it() {
    for dashes in [false, true] {
        let mut play = over("race", BRIDGE, 1).started();
        while play.player(1).progress.finished.is_none() {
            let is_dashing = dashes && play.tick().is_multiple_of(2);
            play.hold(1, &[Button::RIGHT, DASH][..1 + usize::from(is_dashing)]);
            play.step();
            assert!(play.feet(1).y < 9 * TILE && play.tick() < 9 * SECOND, "{:?}", play.feet(1));
        }
    }
}

#[test]
fn a_rider_is_listed_as_riding_a_body_that_is_drawn() {
    let mut play = over("free", BRIDGE, 1);
    play.put(1, tile(15, 5));
    play.run(SECOND);
    let mut bodies = Vec::new();
    play.game().bodies(play.state(), play.tick(), &mut bodies);
    let find = |id: BodyId| bodies.iter().find(|body| body.id == id).unwrap();
    let rider = find(PlayerId(1).into());
    assert!((find(rider.riding.unwrap()).position[0] - rider.position[0]).abs() < 1.0);
}

#[test]
fn whoever_shoves_on_a_bridge_stays_on_it() {
    let mut play = over("brawl", BRIDGE, 2).started();
    play.put(1, tile(13, 6));
    play.put(2, tile(15, 6));
    play.run(SECOND);
    play.tap(1, &[Button::RIGHT, DASH]);
    play.run(SECOND);
    assert!(
        play.count(|signal| matches!(signal, Signal::Hit { .. })) == 1 && is_on_plank(&play, 1)
    );
}

#[test]
fn a_bridge_falls_with_its_bank_and_is_back_for_the_next_round() {
    let mut play = over("brawl", BRIDGE, 2).started();
    play.put(2, tile(15, 6));
    play.bomb(tile(22, 6));
    play.until(3 * SECOND, |play| play.round().stage == Stage::Over);
    assert!(has_fallen(&play) && !play.player(2).in_play());
    assert_eq!(play.count(|signal| matches!(signal, Signal::BridgeBroke { .. })), 1);
    play.until(9 * SECOND, |play| play.round().stage == Stage::Running);
    assert!(!has_fallen(&play));
}

#[test]
fn outside_a_match_a_fallen_bridge_comes_back() {
    let mut play = over("free", BRIDGE, 1);
    play.bomb(tile(22, 6));
    play.run(14 * SECOND);
    assert!(has_fallen(&play));
    play.run(2 * SECOND);
    assert!(!has_fallen(&play));
}

#[test]
fn a_thrown_item_comes_to_rest_on_a_bridge() {
    let mut play = over("free", BRIDGE, 1);
    play.put(1, tile(7, 6));
    play.player_mut(1).combat.held = Some(ItemKind::Peel);
    play.tap(1, &[Button::RIGHT, DASH]);
    play.run(3 * SECOND);
    let peel = play.state().items[0].body;
    assert!(peel.riding().is_some() && (9 * TILE..21 * TILE).contains(&peel.position.x));
}

#[test]
fn a_seesaw_tips_as_far_as_the_map_says_and_levels_itself() {
    let mut play = over("free", "seesaw width=12 tilt=10", 1);
    play.put(1, tile(19, 6));
    play.run(2 * SECOND);
    assert!(is_on_plank(&play, 1) && (planks(&play)[0].angle().to_degrees() - 10.0).abs() < 1.0);
    play.put(1, tile(1, 6));
    play.until(15 * SECOND, |play| planks(play)[0].is_asleep());
    assert!(planks(&play)[0].angle().abs() < 0.03);
}

#[test]
fn a_bomb_on_one_end_of_a_seesaw_throws_whoever_is_on_the_other() {
    let mut play = over("free", "seesaw width=12", 1);
    play.put(1, tile(19, 6));
    play.run(2 * SECOND);
    play.bomb(tile(10, 4));
    play.until(2 * SECOND, |play| play.feet(1).y < 4 * TILE);
}

#[test]
fn a_swing_is_set_going_by_whoever_lands_on_it() {
    let mut play = with_swing("free", 1);
    let rest = planks(&play)[0].position();
    play.put(1, tile(14, 6) + Vec2::new(0, TILE * 3 / 4));
    play.player_mut(1).body.velocity = Vec2::new(48, 20);
    play.until(SECOND, |play| planks(play)[0].position().x > rest.x + TILE / 2);
    play.until(2 * SECOND, |play| planks(play)[0].position().x < rest.x - TILE / 4);
    assert!(is_on_plank(&play, 1));
}

#[test]
fn a_ghosts_gust_moves_a_swing() {
    let mut play = with_swing("brawl", 3).started();
    let rest = planks(&play)[0].position();
    play.put(3, tile(15, 20));
    play.run(SECOND);
    play.put(3, tile(17, 7));
    play.tap(3, &[DASH]);
    play.until(SECOND, |play| planks(play)[0].position().x < rest.x - TILE / 2);
}

#[test]
fn a_map_loads_whatever_its_structures_say() {
    let kinds = |structure| {
        let mut play = over("free", structure, 1);
        play.run(SECOND);
        assert!(play.state().rigid.is_none() || !has_fallen(&play), "{structure}");
        Vec::from_iter(play.game().course.structures.list.iter().map(|it| it.kind))
    };
    for ignored in [
        "hanging_bridge width=1",
        "hanging_bridge width=33",
        "seesaw width=0",
        "swing width=3 height=0",
    ] {
        assert_eq!(kinds(ignored), [], "{ignored}");
    }
    for odd in [
        "hanging_bridge width=12 sag=lots",
        "hanging_bridge width=12 sag=1e30",
        "hanging_bridge width=12 sag=NaN",
    ] {
        assert_eq!(kinds(odd), [StructureKind::Bridge], "{odd}");
    }
    assert_eq!(kinds("seesaw width=12 tilt=-900"), [StructureKind::Seesaw]);
}

#[test]
fn structures_past_the_limit_of_planks_are_left_out() {
    let picture = "S...........\n".to_owned() + &".b..........\n".repeat(40) + "############";
    let play = Play::new(drawn("free", &picture, &[('b', "hanging_bridge width=10")]), 1);
    assert_eq!(planks(&play).len(), 90);
}

#[test]
fn computer_players_cross_a_bridge_and_a_seesaw() {
    for structure in [BRIDGE, "seesaw width=12"] {
        let mut play = over("race", structure, 4).piloted_without(DASH, 1);
        play.happen(Event::Start);
        play.until(20 * SECOND, |play| play.round().stage == Stage::Over);
        assert!(
            play.state().players.iter().all(|it| it.progress.finished.is_some()),
            "{structure}"
        );
        assert_eq!(play.count(|it| matches!(it, Signal::Died { .. })), 0, "{structure}");
    }
}

#[test]
fn computer_players_keep_off_a_bridge_that_has_fallen() {
    let mut play = over("race", BRIDGE, 1).piloted_without(DASH, 1).started();
    play.bomb(tile(22, 6));
    play.run(6 * SECOND);
    assert!(has_fallen(&play));
    assert_eq!(play.count(|signal| matches!(signal, Signal::Died { .. })), 0);
}

#[test]
fn a_bot_sees_each_plank_with_its_kind() {
    let play = Play::new(load("brawl", "scales"), 1);
    let world = seen(&play.game().observe(play.state(), play.tick()));
    let bodies = world["bodies"].as_array().unwrap();
    let kinds = Vec::from_iter(bodies.iter().map(|body| body["kind"].as_str().unwrap()));
    assert_eq!(kinds, ["swing", "swing", "seesaw"]);
    let numbers = ["x", "y", "w", "h", "angle"].map(|key| bodies[2][key].as_f64().unwrap());
    let expected = [16.0, 12.1875, 11.75, 0.375, 0.0];
    assert!(numbers.iter().zip(expected).all(|(it, wanted)| (it - wanted).abs() < 0.01));
    assert!(bodies[2]["id"].is_u64());
}

#[test]
fn the_level_checker_finds_a_way_that_leads_over_a_structure() {
    let can_be_finished = |structure| {
        let mut import = import_drawn(GAP, &[('b', structure)]);
        import.check_reach();
        import.report.reach.iter().any(|line| line == "the goal can be reached")
    };
    assert!([BRIDGE, "seesaw width=12", "swing width=9"].into_iter().all(can_be_finished));
    assert!(!can_be_finished("statue"));
}
