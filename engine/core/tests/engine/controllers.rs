//! Layouts, pointers, and several players at one machine.

use ledgehop_core::*;

use crate::support::*;
use crate::toy::{DASH, LEAN};

fn inputs(sim: &Sim) -> Vec<Input> {
    sim.server_state().walkers.iter().map(|walker| walker.input).collect()
}

#[test]
fn two_players_at_one_machine_each_have_a_seat_and_their_own_input() {
    for sync in SYNCS {
        let (mut sim, [_]) = playing(room("free", "plain", sync), Link::default());
        let pair = sim.join(with_players(vec![None, None]), Link::wifi()).unwrap();
        assert_eq!(
            sim.join(with_players(vec![None, None]), Link::default()).unwrap_err().code,
            "full"
        );
        sim.session(pair).set_input(0, holding(Button::LEFT));
        sim.session(pair).set_input(1, holding(Button::RIGHT));
        sim.run(2.0);
        assert_eq!(seats(&sim), [(1, 0), (2, 1), (3, 2)]);
        assert_eq!(inputs(&sim)[1..], [holding(Button::LEFT), holding(Button::RIGHT)]);
        let stage = sim.session(pair).stage().unwrap();
        let [left, right] = [2, 3].map(|id| stage.body(PlayerId(id)).unwrap().position[0]);
        assert!(left < -30.0 && left == -right, "{sync}: {left} and {right}");
    }
}

#[test]
fn everyone_learns_each_layout_and_only_what_was_declared_counts() {
    let (mut sim, [other]) = playing(room("free", "plain", SyncMode::Lockstep), Link::default());
    let layouts = [Layout::default().button("dash").button("kazoo"), Layout::arrows().axis("lean")];
    let everything =
        holding(DASH).with(Button::UP, true).with_axis(LEAN, -1.0).with_pointer(Some([5, 5]));
    for layout in &layouts {
        let peer = sim.join(with_players(vec![Some(layout.clone())]), Link::default()).unwrap();
        sim.session(peer).set_input(0, everything);
    }
    sim.run(1.0);
    assert_eq!(inputs(&sim)[1..], [holding(DASH), holding(Button::UP).with_axis(LEAN, -1.0)]);
    let known = sim.session(other).room().players().map(|(_, player)| player.layout.clone());
    assert_eq!(Vec::from_iter(known)[1..], layouts);
    sim.converge().unwrap();
}

#[test]
fn a_shared_pointer_is_wherever_it_was_last_moved_and_an_own_one_stays_put() {
    for sync in SYNCS {
        let (mut sim, [own]) = playing(room("free", "plain", sync), Link::default());
        let sharing = with_players(vec![Some(Layout::arrows().with_pointer(Pointer::Shared))]);
        let [first, second] = [(); 2].map(|()| sim.join(sharing.clone(), Link::wifi()).unwrap());
        for (peer, at, expected) in
            [(own, 9, None), (first, 1, Some(1)), (second, 2, Some(2)), (first, 3, Some(3))]
        {
            sim.session(peer).set_input(0, Input::default().with_pointer(Some([at, 0])));
            sim.run(1.0);
            let pointers = inputs(&sim).into_iter().map(|input| input.pointer().map(|[x, _]| x));
            assert_eq!(Vec::from_iter(pointers), [Some(9), expected, expected], "{sync}");
        }
        sim.converge().unwrap();
    }
}

#[test]
fn with_step_on_input_ticks_wait_for_every_player_and_not_for_the_clock() {
    let mut settings = free_play();
    settings.step_on_input = true;
    let (mut sim, [fast, slow]) = playing(settings, Link::default());
    for peer in [fast, slow] {
        sim.set_frame_rate(peer, 1000.0);
    }
    let before = sim.server_tick();
    sim.run(1.0);
    assert!(sim.server_tick() > before + 200);
    sim.freeze(slow, 2.0);
    sim.run(0.1);
    let waiting_at = sim.server_tick();
    sim.run(1.5);
    assert_eq!(sim.server_tick(), waiting_at);
}

#[test]
fn a_tap_counts_once_however_late_its_press_and_release_arrive() {
    for (udp, late_s) in [("on", 0.15), ("on", 0.4), ("off", 0.15), ("off", 1.0)] {
        let (mut sim, host) = Sim::hosted(1, free_play(), Profile::new("Ada"), Link::default());
        let me = sim.join(Profile::new("Bo"), link(&format!("delay=10ms,udp={udp}"))).unwrap();
        sim.run(10.0);
        sim.block(me, host, late_s);
        sim.session(me).set_input(0, holding(Button::UP));
        sim.run(0.05);
        sim.session(me).set_input(0, Input::default());
        sim.run(3.0);
        assert_eq!(sim.server_state().walkers[1].jumps, 1, "UDP {udp}, {late_s} s late");
    }
}
