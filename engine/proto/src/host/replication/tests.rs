//! What clients are sent, with no room: a simulation gives the worlds, and the test plays the client.

use ledgehop_sim::clock::STEP_S;
use ledgehop_sim::{Event, Room};

use super::*;
use crate::SyncMode;
use crate::fixture::{START, level, member};
use crate::host::simulation::ServerSimulation;
use crate::wire::packet::{StateUpdate, WantedUpdate};

const CLIENT: ClientId = ClientId(1);

struct Scene {
    replication: Replication,
    simulation: ServerSimulation,
    room: Room,
    outputs: Outputs,
    now: Seconds,
    sequence: u64,
}

/// The kind of an update.
#[derive(Debug, PartialEq)]
enum Sent {
    Whole,
    Delta,
    Steps,
}

impl Scene {
    /// One client, which has been sent the whole state of the current tick.
    fn new(sync: SyncMode) -> Self {
        let settings = RoomSettings { sync, send_rate: 60, ..RoomSettings::default() };
        let level = level(&settings);
        let mut room = Room::default();
        room.members.insert(CLIENT, member(1));
        let mut scene = Self {
            replication: Replication::new(&level.rules, &settings, 1),
            simulation: ServerSimulation::open(level, &settings, START),
            room,
            outputs: Outputs::new(),
            now: 0.0,
            sequence: 0,
        };
        let protocol =
            Protocol::Native { resume: None, datagram_update_bytes: None, new_host_notice: None };
        scene.tell(RoomEvent::Connected { client: CLIENT, protocol, chat_only: false });
        assert_eq!(scene.update(1, WantedUpdate::Snapshot(None), true), Sent::Whole);
        scene
    }

    fn tell(&mut self, event: RoomEvent) {
        self.replication.on_room_event(&event, self.now, &mut self.outputs);
    }

    fn acknowledging_all(&self) -> WantedUpdate {
        WantedUpdate::After { setup: 1, tick: self.simulation.world().tick, older: 0 }
    }

    fn send(&mut self) {
        let view = HostView { now: self.now, room: &self.room, simulation: &self.simulation };
        self.replication.send(view, true, None, &mut self.outputs);
    }

    /// What a client that says this is sent, after `ticks` more have run.
    fn update(&mut self, ticks: u32, want: WantedUpdate, can_step: bool) -> Sent {
        self.sequence += 1;
        let (sequence, seen, changes) = (self.sequence, self.sequence as u8, Default::default());
        let packet = InputPacket {
            sequence,
            want,
            can_step,
            seen,
            timeline: 1,
            hears_udp: false,
            ping: None,
            lag: None,
            changes,
        };
        self.replication.take_input(self.now, CLIENT, Lane::ZeroMq, &packet, 0);
        for _ in 0..ticks {
            self.now += STEP_S;
            self.simulation.tick(self.now, &self.room);
            let event = self.simulation.poll_event().unwrap();
            let view = HostView { now: self.now, room: &self.room, simulation: &self.simulation };
            self.replication.on_simulation_event(&event, view, &mut self.outputs);
        }
        self.send();
        let kind = |output| match output {
            Output::Packet { bytes, .. } => match postcard::from_bytes(&bytes).unwrap() {
                ToClient::State(_, StateUpdate { gaps: None, .. }) => Some(Sent::Whole),
                ToClient::State(..) => Some(Sent::Delta),
                ToClient::Steps(..) => Some(Sent::Steps),
                _ => None,
            },
            _ => None,
        };
        self.outputs.drain(..).filter_map(kind).next_back().unwrap()
    }
}

#[test]
fn every_sync_mode_sends_steps_where_it_can_then_a_delta_and_else_the_whole_state() {
    for sync in [SyncMode::State, SyncMode::Lockstep, SyncMode::Rollback] {
        let mut scene = Scene::new(sync);
        assert_eq!(scene.update(64, scene.acknowledging_all(), true), Sent::Steps);
        assert_eq!(scene.update(65, scene.acknowledging_all(), true), Sent::Delta);
        assert_eq!(scene.update(1, scene.acknowledging_all(), false), Sent::Delta);
        assert_eq!(
            scene.update(1, WantedUpdate::After { setup: 1, tick: 3, older: 0 }, true),
            Sent::Whole
        );
    }
}

#[test]
fn in_the_state_sync_mode_steps_never_show_what_a_client_told_the_rules() {
    for (sync, across_call) in [(SyncMode::State, Sent::Delta), (SyncMode::Lockstep, Sent::Steps)] {
        let mut scene = Scene::new(sync);
        let call =
            Event::Call(Request { from: CLIENT, serial: 1, name: "bid".into(), data: vec![9] });
        scene.simulation.on_room_event(RoomEvent::ForRules(call), scene.now);
        assert_eq!(scene.update(2, scene.acknowledging_all(), true), across_call);
        assert_eq!(scene.update(2, scene.acknowledging_all(), true), Sent::Steps);
    }
}

#[test]
fn worlds_that_everyone_is_past_are_freed_and_at_most_49_are_kept() {
    let mut scene = Scene::new(SyncMode::State);
    for _ in 0..60 {
        scene.update(1, scene.acknowledging_all(), true);
    }
    assert_eq!(scene.replication.updates.worlds_kept(), 2);
    let stuck = scene.acknowledging_all();
    for _ in 0..60 {
        scene.update(1, stuck, true);
    }
    assert_eq!(scene.replication.updates.worlds_kept(), 49);
}

#[test]
fn a_client_with_too_much_room_news_waiting_is_reported() {
    let mut scene = Scene::new(SyncMode::State);
    let mut is_behind_after = |megabytes| {
        for _ in 0..megabytes {
            scene.tell(RoomEvent::Announced("x".repeat(1 << 20)));
        }
        scene.send();
        let mut events = std::iter::from_fn(|| scene.replication.poll_event());
        events.any(|event| {
            matches!(event, ReplicationEvent::Gone(CLIENT, PresenceChange::FellBehind))
        })
    };
    assert_eq!([15, 3].map(&mut is_behind_after), [false, true]);
}
