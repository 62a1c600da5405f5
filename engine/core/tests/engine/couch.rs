//! Players who come and go on one client.

use ledgehop_core::*;

use crate::support::*;

fn couch(name: &str) -> Profile {
    let mut profile = Profile::new(name);
    profile.has_couch = true;
    profile.can_host = true;
    profile
}

fn names(sim: &Sim) -> Vec<&str> {
    sim.room().players().map(|(_, player)| player.name.as_str()).collect()
}

fn walkers(sim: &Sim) -> Vec<(u32, bool)> {
    sim.server_state().walkers.iter().map(|walker| (walker.id.0, walker.x > 0)).collect()
}

#[test]
fn players_sit_and_rise_and_each_keeps_their_own_controls() {
    for sync in SYNCS {
        let mut settings = free_play();
        settings.sync = sync;
        let mut sim = Sim::new(1, settings);
        let me = sim.join(couch("Ada"), Link::wifi()).unwrap();
        sim.join(Profile::new("Eve"), Link::wifi()).unwrap();
        sim.run(1.0);
        for command in
            [Command::Sit(1, "Bo".into(), 3), Command::Sit(2, "Cy".into(), 4), Command::Rise(1)]
        {
            sim.session(me).command(command);
            sim.run(0.5);
        }
        sim.session(me).set_input(2, holding(Button::RIGHT));
        sim.run(0.5);
        sim.converge().unwrap();
        assert_eq!(names(&sim), ["Ada", "Cy", "Eve"]);
        assert_eq!(walkers(&sim), [(1, false), (5, false), (3, true)]);
    }
}

#[test]
fn nobody_sits_in_a_full_room_or_on_a_couch_that_is_not_there_and_the_last_cannot_rise() {
    let mut settings = free_play();
    settings.max_players = Some(2);
    let mut sim = Sim::new(1, settings);
    let ada = sim.join(couch("Ada"), Link::default()).unwrap();
    let eve = sim.join(Profile::new("Eve"), Link::default()).unwrap();
    sim.run(1.0);
    let sit = |place| Command::Sit(place, "Bo".into(), 0);
    let cases = [
        (ada, sit(1), "all 2 seats are taken"),
        (ada, sit(4), "no such place"),
        (eve, sit(1), "no such place"),
        (ada, Command::Rise(0), "one of several"),
    ];
    for (peer, command, why) in cases {
        sim.session(peer).command(command);
        sim.run(0.5);
        let is_refusal = |notice: &Notice| matches!(notice, Notice::Outcome(_, CallOutcome::Refused(text)) if text.contains(why));
        assert!(notices(&mut sim, peer).iter().any(is_refusal), "{why}");
    }
    assert_eq!(names(&sim), ["Ada", "Eve"]);
}

#[test]
fn a_couch_with_a_gap_in_it_outlives_the_host() {
    let (mut sim, host) = Sim::hosted(1, free_play(), couch("Ada"), Link::wifi());
    let successor = sim.join(couch("Bo"), Link::wifi()).unwrap();
    sim.run(1.0);
    sim.session(successor).command(Command::Sit(3, "Cy".into(), 4));
    sim.run(2.0);
    sim.leave(host);
    sim.run(5.0);
    sim.session(successor).command(Command::Sit(1, "Di".into(), 5));
    sim.run(1.0);
    assert_eq!((sim.hosts(), names(&sim)), (vec![successor], vec!["Bo", "Di", "Cy"]));
}
