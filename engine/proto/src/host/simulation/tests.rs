//! The simulation's rules, with no room and no packets.

use ledgehop_sim::clock::STEP_S;
use ledgehop_sim::{Button, Event, Frame, Input};

use super::*;
use crate::fixture::{START, level, member};
use crate::host::event::Protocol;

const NATIVE: Protocol =
    Protocol::Native { resume: None, datagram_update_bytes: None, new_host_notice: None };

fn simulation(step_on_input: bool) -> ServerSimulation {
    let settings = RoomSettings { step_on_input, ..RoomSettings::default() };
    ServerSimulation::open(level(&settings), &settings, START)
}

fn connect(simulation: &mut ServerSimulation, id: u32, protocol: Protocol, has_slot: bool) {
    simulation.on_room_event(RoomEvent::Added(member(id)), 0.0);
    if has_slot {
        let seated =
            RoomEvent::Seated { player: PlayerId(id), slot: id as u8 - 1, is_computer: false };
        simulation.on_room_event(seated, 0.0);
    }
    let connected = RoomEvent::Connected { client: ClientId(id), protocol, chat_only: false };
    simulation.on_room_event(connected, 0.0);
}

/// The frames of one turn at `now`.
fn turn(simulation: &mut ServerSimulation, now: Seconds) -> Vec<Frame> {
    let last_tick = simulation.begin_turn(now, MOST_CATCH_UP);
    while simulation.is_tick_due(last_tick, false) {
        simulation.tick(now, &Room::default());
    }
    let frame = |event| if let SimulationEvent::Ticked(it) = event { Some(it.frame) } else { None };
    std::iter::from_fn(|| simulation.poll_event()).filter_map(frame).collect()
}

fn send(simulation: &mut ServerSimulation, changes: &[(Tick, bool)]) {
    let change =
        |&(tick, down)| Timed { who: 0, tick, input: Input::default().with(Button::UP, down) };
    let changes = changes.iter().map(change).collect();
    let input = ReplicationEvent::Input {
        client: ClientId(1),
        changes,
        lag_ticks: None,
        is_keeping_up: true,
    };
    simulation.on_replication_event(&input);
}

fn presses(frames: &[Frame]) -> Vec<bool> {
    frames.iter().map(|frame| frame.input(PlayerId(1)).held(Button::UP)).collect()
}

#[test]
fn an_early_input_waits_for_its_tick_and_a_late_tap_counts_on_the_next() {
    let mut simulation = simulation(false);
    connect(&mut simulation, 1, NATIVE, true);
    send(&mut simulation, &[(3, true), (4, false)]);
    assert_eq!(
        presses(&turn(&mut simulation, 6.0 * STEP_S)),
        [false, true, false, false, false, false]
    );
    send(&mut simulation, &[(5, true), (6, false)]);
    assert_eq!(presses(&turn(&mut simulation, 8.0 * STEP_S)), [true, false]);
}

#[test]
fn a_key_that_is_held_stays_held_through_a_reset() {
    let mut simulation = simulation(false);
    connect(&mut simulation, 1, NATIVE, true);
    send(&mut simulation, &[(2, true)]);
    turn(&mut simulation, STEP_S);
    simulation.on_room_event(RoomEvent::Reset(1), STEP_S);
    assert_eq!(presses(&turn(&mut simulation, 4.0 * STEP_S)), [false, true, true]);
}

#[test]
fn stepping_on_input_waits_for_every_agent_with_a_seat_even_one_who_waits_for_a_slot() {
    let mut simulation = simulation(true);
    connect(&mut simulation, 1, Protocol::Plain, true);
    connect(&mut simulation, 2, Protocol::Plain, false);
    let mut ticks_after_input = |id| {
        assert_eq!(simulation.queue_plain_input(ClientId(id), &NamedInput::default()), Ok(2));
        turn(&mut simulation, 0.0).len()
    };
    assert_eq!([1, 2].map(&mut ticks_after_input), [0, 1]);
}

#[test]
fn a_pause_falls_beyond_the_furthest_clients_lead() {
    let mut simulation = simulation(false);
    connect(&mut simulation, 1, NATIVE, true);
    simulation.on_room_event(RoomEvent::SpeedChanged(0.0), 0.0);
    simulation.apply_speed(0.0, || Some(0.21));
    let last = turn(&mut simulation, 1.0).pop().unwrap();
    // The lead and a tenth of a second more end in the 19th tick after the first.
    assert_eq!((last.tick, &last.events[..]), (20, &[Event::Pause][..]));
}

#[test]
fn an_empty_room_sleeps_and_its_first_visitor_is_owed_no_ticks() {
    let mut simulation = simulation(false);
    assert_eq!(simulation.next_wake(0.0, false, |_| true), Wake::Never);
    simulation.on_room_event(RoomEvent::Added(member(1)), 1.0);
    assert_eq!((simulation.world().tick, turn(&mut simulation, 1.0).len()), (61, 0));
}
