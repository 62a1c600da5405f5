//! A server and its clients, on a simulated network and in virtual time.

use ledgehop_core::testkit::{Simulation, sync_test};
use ledgehop_core::{Button, Command, Input, Link, Profile, RoomSettings};

use crate::rules::Gems;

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
