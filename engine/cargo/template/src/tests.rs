//! The rules by themselves, and with a server and its clients on a simulated network.

use ledgehop_core::physics::{Character, TILE, Vec2};
use ledgehop_core::testkit::{Simulation, sync_test};
use ledgehop_core::{
    Button, Command, Input, Link, MatchRunner, PlayerId, Profile, RoomSettings, Rules,
};

use crate::rules::{Gems, Player, Signal};

/// A failure names the field that `step` sets differently from one run to the next.
#[test]
fn the_rules_are_deterministic() {
    sync_test::<Gems>(1, &RoomSettings::default(), 600).unwrap();
}

#[test]
fn a_gem_scores_on_a_bad_link_and_everyone_agrees() {
    let mut sim = Simulation::<Gems>::new(1, RoomSettings::default());
    let ada = sim.join(Profile::new("Ada"), Link::bad()).unwrap();
    sim.join(Profile::new("Bo"), Link::bad()).unwrap();
    sim.command(Command::Start).unwrap();
    sim.run(5.0);
    sim.session(ada).set_input(0, Input::default().with(Button::RIGHT, true));
    sim.run(5.0);
    sim.converge().unwrap();

    let scores = Vec::from_iter(sim.server_state().players.iter().map(|player| player.score));
    assert_eq!(scores, [2, 0]);
}

/// A match for one player that has just started, with no network. A named level is never left.
fn match_on(level: Option<&str>) -> MatchRunner {
    let mut game = MatchRunner::new(Rules::of::<Gems>(), None, level, 1).unwrap();
    game.add_player(PlayerId(1), 0);
    game.start_match();
    game.step().unwrap();
    game
}

fn player(game: &mut MatchRunner) -> &mut Player {
    &mut game.state_mut::<Gems>().players[0]
}

#[test]
fn an_enemy_jumps_to_another_ledge_and_sends_a_player_back_to_their_spawn() {
    let mut game = match_on(None);
    let spawn = player(&mut game).character.position;
    player(&mut game).character = Character::at(Vec2::from_tiles(7.5, 8.0));
    let is_caught = |signal: &Signal| matches!(signal, Signal::Caught(_));
    assert!((0..300).any(|_| game.step().unwrap().emitted::<Gems>().iter().any(is_caught)));
    assert_eq!(player(&mut game).character.position, spawn);
}

#[test]
fn a_lift_carries_a_player_up() {
    let mut game = match_on(Some("tower"));
    let lift = game.game::<Gems>().objects.lifts(game.tick())[0].rect;
    player(&mut game).character = Character::at(Vec2::new(lift.centre().x, lift.min.y));
    for _ in 0..150 {
        game.step().unwrap();
    }
    assert!(player(&mut game).character.position.y < lift.min.y - 4 * TILE);
}

#[test]
fn a_match_has_two_rounds_and_the_second_is_on_the_next_level_unless_one_was_named() {
    for (level, second_level) in [(None, "Tower"), (Some("vault"), "Vault")] {
        let mut game = match_on(level);
        player(&mut game).score = 7;
        game.state_mut::<Gems>().gems.clear();
        assert!((0..150).all(|_| !game.step().unwrap().has_ended_match));
        assert_eq!(game.game::<Gems>().level.name, second_level);
        assert_eq!(player(&mut game).score, 7);

        game.state_mut::<Gems>().gems.clear();
        assert!(game.step().unwrap().has_ended_match);
    }
}
