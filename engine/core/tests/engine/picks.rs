//! A room's options, and its players' choices.

use ledgehop_core::testkit::{Peer, Simulation};
use ledgehop_core::*;

use crate::gallery::{FIRST_TO, Gallery};
use crate::support::SYNCS;

type Sim = Simulation<Gallery<false>>;

fn teams(sim: &Sim) -> Vec<i32> {
    sim.server_state().guests.iter().map(|guest| guest.team).collect()
}

/// Gives a typed command, and says why if it is refused.
fn say(sim: &mut Sim, peer: Peer, command: &str) -> Option<String> {
    sim.session(peer).command(command.parse().unwrap());
    sim.run(1.0);
    let why = |notice| match notice {
        Notice::Outcome(_, CallOutcome::Refused(why)) => Some(why),
        _ => None,
    };
    std::iter::from_fn(|| sim.session(peer).poll_notice()).filter_map(why).last()
}

#[test]
fn they_reach_the_rules_in_every_sync_mode_and_outlast_a_change_of_mode() {
    for sync in SYNCS {
        let mut settings = RoomSettings::default();
        settings.sync = sync;
        settings.options.insert("first-to".into(), "5".into());
        let mut sim = Sim::new(1, settings);
        sim.record();
        let mut blue = Profile::new("Ada");
        blue.choices.insert("team".into(), "Blue".into());
        let [ada, bo, _] = [blue, Profile::new("Bo"), Profile::new("Cy")]
            .map(|it| sim.join(it, Link::wifi()).unwrap());
        sim.run(2.0);
        assert_eq!((sim.server_state().first_to, teams(&sim)), (5, vec![1, 1, 0]));

        assert_eq!(
            [say(&mut sim, ada, "set first-to 7"), say(&mut sim, bo, "choose team red")],
            [None, None]
        );
        assert_eq!(say(&mut sim, ada, "mode match"), None);
        assert_eq!((sim.server_state().first_to, teams(&sim)), (7, vec![1, 0, 0]));
        assert_eq!(sim.session(bo).room().status().option(FIRST_TO), 7);
        sim.converge().unwrap();
        Replay::open(sim.recording().into(), &[Rules::of::<Gallery<false>>()])
            .unwrap()
            .verify()
            .unwrap();
    }
}

#[test]
fn a_wrong_one_is_refused_with_what_there_is() {
    let mut settings = RoomSettings::default();
    settings.mode = Some("match".into());
    let mut sim = Sim::new(1, settings);
    let [ada, bo] = [(); 2].map(|()| sim.join(Profile::new("Ada"), Link::default()).unwrap());
    sim.run(1.0);
    let mistakes = [
        (ada, "set first-to 10", "first-to is a number from 1 to 9"),
        (ada, "set last-to 1", "this game has no option \"last-to\"; it has first-to"),
        (bo, "set first-to 2", "only the host can do that"),
        (bo, "choose team green", "team is one of red, blue"),
    ];
    for (peer, command, why) in mistakes {
        assert_eq!(say(&mut sim, peer, command).as_deref(), Some(why));
    }
    sim.command(Command::Start).unwrap();
    sim.run(4.0);
    assert_eq!(
        say(&mut sim, ada, "set first-to 1").unwrap(),
        "options cannot change during a match"
    );
    assert_eq!(
        say(&mut sim, bo, "choose team red").unwrap(),
        "choices cannot change during a match"
    );
}

#[test]
fn the_rules_know_who_leads_and_owns_each_player_under_a_new_host_too() {
    let (mut sim, ada) =
        Sim::hosted(1, RoomSettings::default(), Profile::new("Ada"), Link::default());
    let mut couch = Profile::new("Bo");
    couch.players = vec![None; 2];
    couch.can_host = true;
    let bo = sim.join(couch, Link::default()).unwrap();
    sim.run(2.0);
    say(&mut sim, ada, "set first-to 8");
    say(&mut sim, bo, "choose team red");
    let [ada_id, bo_id] = [ada, bo].map(|peer| sim.session(peer).id());
    let owners =
        |sim: &Sim| Vec::from_iter(sim.server_state().guests.iter().map(|guest| guest.client));
    assert_eq!((sim.server_state().leader, owners(&sim)), (ada_id, vec![ada_id, bo_id, bo_id]));

    sim.leave(ada);
    sim.run(5.0);
    assert_eq!((sim.server_state().leader, owners(&sim)), (bo_id, vec![bo_id, bo_id]));
    assert_eq!((sim.server_state().first_to, teams(&sim)), (8, vec![0, 0]));
}
