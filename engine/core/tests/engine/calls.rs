//! Remote calls run at most once, and always end.

use ledgehop_core::*;

use crate::support::*;
use crate::toy::Deposit;

fn balances(sim: &mut Sim, peer: testkit::Peer) -> Vec<Option<u32>> {
    outcomes(sim, peer).iter().map(CallOutcome::reply::<Deposit>).collect()
}

#[test]
fn a_call_runs_once_across_a_reconnect_wherever_the_link_is_cut() {
    for cut_after_ms in [0, 30, 70, 90, 110, 200] {
        let (mut sim, [me]) = playing(free_play(), link("delay=50ms"));
        sim.session(me).call(&Deposit(5));
        sim.run(f64::from(cut_after_ms) / 1000.0);
        sim.set_link(me, Link::down());
        sim.session(me).call(&Deposit(1));
        sim.run(8.0);
        sim.converge().unwrap();
        assert_eq!((sim.server_state().bank, sim.session(me).stats().rejoins), (6, 1));
        assert_eq!(balances(&mut sim, me), [Some(5), Some(6)]);
    }
}

#[test]
fn a_call_that_gets_no_answer_times_out_in_either_direction() {
    let (mut sim, [me]) = playing(free_play(), Link::default());
    sim.set_link(me, Link::down());
    sim.session(me).call(&Deposit(5));
    let _keeps_the_room_open = player(&mut sim).unwrap();
    let command = sim.call(me, &Deposit(7));
    sim.run(limits::CALL_TIMEOUT_S + 1.0);
    assert_eq!(outcomes(&mut sim, me), [CallOutcome::TimedOut]);
    assert_eq!((sim.outcome(command), sim.server_state().bank), (Some(&CallOutcome::TimedOut), 0));
}

#[test]
fn the_hosts_command_gets_a_result_or_an_acknowledgement() {
    let (mut sim, [me]) = playing(free_play(), Link::bad());
    let calls = [1, 2].map(|amount| sim.call(me, &Deposit(amount)));
    let mut commanded = Vec::new();
    sim.run_with(2.0, |sim, _| {
        for notice in notices(sim, me) {
            let Notice::Command(request) = notice else { continue };
            commanded.extend(request.read::<Deposit>());
            if commanded.len() == 1 {
                sim.session(me).answer::<Deposit>(&request, &40);
            }
        }
    });
    assert_eq!(commanded, [Deposit(1), Deposit(2)]);
    assert_eq!(sim.outcome(calls[0]).unwrap().reply::<Deposit>(), Some(40));
    assert_eq!(sim.outcome(calls[1]), Some(&CallOutcome::Acknowledged));
}

#[test]
fn only_the_leader_commands_and_never_names_a_file() {
    let (mut sim, [leader, other]) = playing(free_play(), Link::default());
    for command in [Command::Pause, Command::Kick(ClientId(1)), Command::Mode("duel".into())] {
        sim.session(other).command(command);
    }
    assert_eq!(refusals(&mut sim, other), ["only the host can do that"; 3]);
    sim.session(leader).command(Command::Level("../saved".into()));
    assert_eq!(refusals(&mut sim, leader), ["choose a level from plain"]);
    sim.leave(leader);
    sim.run(0.2);
    sim.session(other).command(Command::Mode("duel".into()));
    assert_eq!((refusals(&mut sim, other).len(), sim.room().status().phase), (0, Phase::Lobby));
}
