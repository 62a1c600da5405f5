//! The tutorial shows the example as it is, and the example is a sound game.

#[path = "../../examples/stars/rules.rs"]
mod rules;

use ledgehop_core::testkit::{Simulation, sync_test};
use ledgehop_core::{Button, Command, Input, Link, Profile, RoomSettings};
use rules::Stars;

#[test]
fn the_tutorial_holds_the_whole_example_in_150_lines() {
    let tutorial = std::fs::read_to_string("../../docs/your-own-game.md").unwrap();
    let files = ["rules", "main", "server"]
        .map(|name| std::fs::read_to_string(format!("examples/stars/{name}.rs")).unwrap());
    for file in &files {
        assert!(tutorial.contains(file), "the tutorial lacks:\n{file}");
    }
    assert!(files.concat().lines().count() <= 150);
}

#[test]
fn stars_stays_in_step_on_a_bad_link() {
    sync_test::<Stars>(1, &RoomSettings::default(), 600).unwrap();

    let mut sim = Simulation::<Stars>::new(1, RoomSettings::default());
    let ada = sim.join(Profile::new("Ada"), Link::bad()).unwrap();
    sim.command(Command::Start).unwrap();
    sim.session(ada).set_input(0, Input::default().with(Button::RIGHT, true));
    sim.run(5.0);
    sim.converge().unwrap();
}
