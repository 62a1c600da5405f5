//! What each client is sent, in either protocol, and what its packets come to.

mod acknowledgements;
mod calls;
mod control;
mod cues;
mod forwarding;
mod history;
mod lanes;
mod native;
mod plain;
mod rest;
#[cfg(test)]
mod tests;
mod updates;
mod view;

use std::collections::VecDeque;

use calls::OpenCalls;
use forwarding::InputForwarder;
use ledgehop_sim::codec::decode_timed;
use ledgehop_sim::{CallId, CallOutcome, ClientId, Request, Rules, Seconds, Tick, limits, pack};
use native::NativeClients;
use plain::{PlainClients, Poll};
use updates::Updates;
pub(super) use view::HostView;

use super::event::{PresenceChange, Protocol, ReplicationEvent, RoomEvent, SimulationEvent};
use super::output::{Output, Outputs};
use crate::refusal::call_too_large;
use crate::wire::control::{ClientMessage, HostMessage};
use crate::wire::packet::{ClientPacket, InputPacket, MOST_CHANGES, ToClient, ToHost};
use crate::wire::plain::PlainRequest;
use crate::wire::stream::StreamPacket;
use crate::{Lane, Refusal, RefusalCode, RoomSettings};

/// A request for a state is answered after this long, even if no tick comes.
const LONGEST_WAIT_S: Seconds = 0.8;

pub(super) struct Replication {
    native: NativeClients,
    plain: PlainClients,
    updates: Updates,
    forwarder: InputForwarder,
    calls: OpenCalls,
    step_on_input: bool,
    events: VecDeque<ReplicationEvent>,
}

impl Replication {
    pub(super) fn new(rules: &Rules, settings: &RoomSettings, host_id: u64) -> Self {
        Self {
            native: NativeClients::new(host_id, 1.0 / f64::from(settings.send_rate)),
            plain: PlainClients::new(settings.step_on_input),
            updates: Updates::new(settings),
            forwarder: InputForwarder::new(rules, settings),
            calls: OpenCalls::default(),
            step_on_input: settings.step_on_input,
            events: VecDeque::new(),
        }
    }

    pub(super) fn poll_event(&mut self) -> Option<ReplicationEvent> {
        self.events.pop_front()
    }

    /// The id of a native client's reliable stream.
    pub(super) fn stream_id(&self, client: ClientId) -> Option<u64> {
        self.native.get(client).map(|client| client.stream_id)
    }

    /// The lane that a native client's updates take.
    pub(super) fn lane_of(&self, client: ClientId, now: Seconds) -> Option<Lane> {
        self.native.get(client).map(|_| self.native.lossy_lane(client, now).unwrap_or(Lane::ZeroMq))
    }

    /// Whether a plain client is waiting for a state, and so has a reason to be silent.
    pub(super) fn owes_answer(&self, client: ClientId) -> bool {
        self.plain.polls_of(client) > 0
    }

    /// Whether an input that arrives now may have to be passed on before the next tick.
    pub(super) fn forwards_at_once(&self) -> bool {
        self.forwarder.has_neighbours()
    }

    /// Whether anything would be sent after a tick at `time`.
    pub(super) fn awaits_tick_at(&self, time: Seconds) -> bool {
        !self.plain.is_empty() || self.updates.is_due_after_tick(time) || self.native.has_backlog()
    }

    /// How long news takes to reach the tick that the furthest client is predicting.
    pub(super) fn longest_lead_s(&self) -> Option<Seconds> {
        let leads =
            self.native.pings().map(|(_, it)| u32::from(it.lead_ms) + u32::from(it.round_trip_ms));
        leads.max().map(|ms| f64::from(ms) / 1000.0)
    }

    /// Refuses a reliable message if one of its hearers has too much waiting. A slow reader costs the
    /// sender its message, and never the reader its seat.
    pub(super) fn check_capacity(&self, event: &RoomEvent) -> Result<(), Refusal> {
        let RoomEvent::Message { message, channel, hearers } = event else { return Ok(()) };
        let is_full =
            |id: &&ClientId| channel.reliable && !self.native.has_room(**id, message.data.len());
        hearers.iter().find(is_full).map_or(Ok(()), |id| {
            Err(RefusalCode::RateLimited
                .because(format!("client {id} has too much waiting for it")))
        })
    }

    pub(super) fn on_room_event(&mut self, event: &RoomEvent, now: Seconds, outputs: &mut Outputs) {
        match *event {
            RoomEvent::Connected { client, protocol: Protocol::Plain, chat_only } => {
                self.native.remove(client);
                self.plain.attach(client, chat_only);
            }
            RoomEvent::Connected { client, ref protocol, chat_only } => {
                self.plain.detach(client);
                self.native.attach(client, protocol, chat_only);
            }
            RoomEvent::Disconnected { client, ref reason } => {
                self.native.disconnect(client, reason.as_ref(), now, outputs);
                self.plain.disconnect(client, reason.as_ref(), outputs);
                outputs.push_back(Output::Close(client));
            }
            RoomEvent::Removed(ref member) => self.native.remove(member.id),
            RoomEvent::Stalled(stall_s) => self.calls.excuse_stall(stall_s),
            RoomEvent::Message { ref message, .. } if let Err(why) = self.check_capacity(event) => {
                if let Some(notice) = RoomEvent::undelivered(message.from, &message.channel, &why) {
                    control::tell_of(&notice, &mut self.native);
                }
            }
            RoomEvent::Message { ref message, channel, ref hearers } if !channel.reliable => {
                let packet = ToClient::Message(message.clone());
                self.native.send_lossily(hearers, &packet, now, outputs);
            }
            _ => {
                control::tell_of(event, &mut self.native);
                self.plain.tell_of(event, outputs);
            }
        }
    }

    pub(super) fn on_simulation_event(
        &mut self,
        event: &SimulationEvent,
        view: HostView,
        outputs: &mut Outputs,
    ) {
        match *event {
            SimulationEvent::Ticked(ref result) => {
                self.updates.add_tick(result);
                control::tell_of_tick(result, view, &mut self.native);
                for signal in &result.output.emitted {
                    self.plain.tell_of_signal(signal, view);
                }
                // Each input is then answered with the state after its own tick.
                if self.step_on_input {
                    self.answer_polls(view, outputs);
                }
            }
            SimulationEvent::SetupChanged { is_reset } => {
                self.updates.forget_history(&mut self.native);
                control::tell_of_setup(view.simulation.info(), &mut self.native);
                self.plain.tell_of_setup(is_reset, view);
            }
            SimulationEvent::Skipped => self.updates.forget_history(&mut self.native),
            SimulationEvent::Pressed(player) => {
                if let Some((clients, early)) = self.forwarder.for_neighbours(player, view) {
                    self.native.send_lossily(clients, &early, view.now, outputs);
                }
            }
            SimulationEvent::StretchFound(client, ref stretch) => {
                if let Some(client) = self.native.get_mut(client) {
                    client.tell(&HostMessage::Stretch(stretch.clone()));
                }
            }
            SimulationEvent::StateDropped | SimulationEvent::Output(_) => {}
        }
    }

    /// Takes a native client's packet, which arrived at `at`.
    pub(super) fn receive(
        &mut self,
        at: Seconds,
        client: ClientId,
        lane: Lane,
        packet: ClientPacket,
        view: HostView,
        outputs: &mut Outputs,
    ) {
        match packet.0 {
            ToHost::Input(input) => self.take_input(at, client, lane, &input, view.tick()),
            ToHost::Stream(packet) => self.take_stream(client, packet, view, outputs),
            ToHost::Message(routed) => {
                let message = ReplicationEvent::Message { client, routed, came_reliably: false };
                self.events.push_back(message);
            }
            ToHost::Leave => {
                self.events.push_back(ReplicationEvent::Gone(client, PresenceChange::Left))
            }
        }
    }

    fn take_input(
        &mut self,
        at: Seconds,
        client: ClientId,
        lane: Lane,
        packet: &InputPacket,
        tick: Tick,
    ) {
        let lanes = self.native.get_mut(client).and_then(|client| client.lanes.as_mut());
        let Some(lanes) = lanes else { return };
        if !lanes.note(at, lane, packet) {
            return;
        }
        let changes = decode_timed(&packet.changes, packet.want.tick(), MOST_CHANGES);
        let mut changes = changes.unwrap_or_default();
        changes.sort_by_key(|change| change.tick);
        self.events.push_back(ReplicationEvent::Input {
            client,
            changes,
            lag_ticks: packet.lag.map(|lag| lag.ticks()),
            is_keeping_up: lanes.is_keeping_up(tick),
        });
    }

    fn take_stream(
        &mut self,
        client: ClientId,
        packet: StreamPacket,
        view: HostView,
        outputs: &mut Outputs,
    ) {
        let Some(sender) = self.native.get_mut(client) else { return };
        let Ok(messages) = sender.stream.receive(view.now, packet, limits::BACKLOG_BYTES) else {
            return self.events.push_back(ReplicationEvent::Gone(client, PresenceChange::Flooded));
        };
        for (_, bytes) in messages {
            match pack::decode(&bytes) {
                Ok(ClientMessage::Message(routed)) => {
                    let message = ReplicationEvent::Message { client, routed, came_reliably: true };
                    self.events.push_back(message);
                }
                Err(_) => {}
                Ok(_) if bytes.len() > limits::MESSAGE_BYTES => {}
                Ok(ClientMessage::Fetch(fetch)) => sender.send_parts(fetch, view),
                Ok(ClientMessage::Call { serial, retry: is_retry, ask }) => {
                    self.events.push_back(ReplicationEvent::Call { client, serial, is_retry, ask });
                }
                Ok(ClientMessage::Active) => {
                    self.events.push_back(ReplicationEvent::Active(client))
                }
                Ok(ClientMessage::ReadyToPlay(is_ready)) => {
                    self.events.push_back(ReplicationEvent::ReadyToPlay(client, is_ready));
                }
                Ok(ClientMessage::Answer { serial, outcome }) => {
                    self.calls.end(client, serial, outcome, outputs)
                }
            }
        }
    }

    pub(super) fn resend_stream(&mut self, client: ClientId) {
        if let Some(client) = self.native.get_mut(client) {
            client.stream.rewind();
        }
    }

    /// Calls a native client. The outcome comes as an output.
    pub(super) fn call(
        &mut self,
        now: Seconds,
        client: ClientId,
        name: &str,
        data: Vec<u8>,
        outputs: &mut Outputs,
    ) -> CallId {
        let serial = self.calls.begin(client, now);
        let refusal = match self.native.get_mut(client) {
            None => format!("client {client} takes no commands"),
            Some(_) if data.len() > limits::SMALL_PAYLOAD_BYTES => call_too_large(),
            Some(callee) => {
                let request = Request { from: ClientId(0), serial, name: name.into(), data };
                callee.tell(&HostMessage::Command(request));
                return CallId(serial);
            }
        };
        self.calls.end(client, serial, CallOutcome::Refused(refusal), outputs);
        CallId(serial)
    }

    /// Refuses a request for a state from a plain client that has too many unanswered.
    pub(super) fn check_plain_backlog(
        &self,
        client: ClientId,
        request: &PlainRequest,
    ) -> Result<(), Refusal> {
        let wants_state = matches!(
            request,
            PlainRequest::Input(_) | PlainRequest::Poll | PlainRequest::Reset { .. }
        );
        if wants_state && self.plain.polls_of(client) >= limits::WAITING_REQUESTS {
            let message =
                format!("at most {} requests may be unanswered", limits::WAITING_REQUESTS);
            return Err(RefusalCode::RateLimited.because(message));
        }
        Ok(())
    }

    /// Answers a plain request with the state after the tick of its input, or else after the next.
    pub(super) fn add_poll(
        &mut self,
        client: ClientId,
        ticket: u64,
        input_tick: Option<Tick>,
        view: HostView,
    ) {
        let waits_for_others = self.step_on_input && input_tick.is_some();
        let deadline = if waits_for_others { Seconds::INFINITY } else { view.now + LONGEST_WAIT_S };
        let tick = input_tick.unwrap_or(view.tick() + 1);
        self.plain.add_poll(client, Poll { ticket, tick, deadline });
    }

    /// The reply to a plain `level`.
    pub(super) fn describe_level(&mut self, view: HostView) -> Result<Vec<u8>, Refusal> {
        self.plain.describe_level(view)
    }

    /// The reply to a plain `setup`.
    pub(super) fn describe_setup(
        &mut self,
        client: ClientId,
        view: HostView,
    ) -> Result<Vec<u8>, Refusal> {
        self.plain.describe_setup(client, view)
    }

    fn answer_polls(&mut self, view: HostView, outputs: &mut Outputs) {
        self.events
            .extend(self.plain.answer(view, outputs).into_iter().map(ReplicationEvent::Answered));
    }

    /// Sends all that is due at the end of a turn. A countdown will start a match on the tick `start`.
    pub(super) fn send(
        &mut self,
        view: HostView,
        has_ticked: bool,
        start: Option<Tick>,
        outputs: &mut Outputs,
    ) {
        self.calls.expire(view.now, outputs);
        control::introduce(view, &mut self.native);
        self.forwarder.find_neighbours(view, |client| self.native.is_connected(client));
        let early = || self.forwarder.for_updates(view, start);
        let pings = self.updates.send(view, has_ticked, early, &mut self.native, outputs);
        self.events.extend(pings.map(ReplicationEvent::PingsMeasured));
        self.answer_polls(view, outputs);
        for client in self.native.flush(view.now, outputs) {
            self.events.push_back(ReplicationEvent::Gone(client, PresenceChange::FellBehind));
        }
    }
}
