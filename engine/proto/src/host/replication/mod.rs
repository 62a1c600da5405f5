//! What each of Ledgehop's own clients is sent: the room's news on its stream, and updates.

mod cues;
mod follower;
mod history;
mod lanes;
mod news;
mod updates;

use std::collections::BTreeMap;

use follower::Follower;
use history::History;
use lanes::Lanes;
use ledgehop_sim::content::shared_bytes;
use ledgehop_sim::frame::Inputs;
use ledgehop_sim::{ClientId, Frame, PlayerId, Rng, Room, Seconds, Tick, limits};
use updates::{Round, Updates};

use super::audience::Audience;
use super::event::RoomEvent;
use super::output::{Output, Outputs};
use super::relay::Relay;
use super::ticker::Ticker;
use crate::wire::channels::is_channel_queue;
use crate::wire::control::Down;
use crate::wire::join::JoinRequest;
use crate::wire::packet::{self, Extra, InputPacket, Ping, ToClient};
use crate::wire::stream::{CONTROL, LEVEL, Overflow, Stream, StreamPacket};
use crate::{Lane, RoomSettings, SyncMode};

/// The stream that a client has been given.
pub(super) struct Attachment {
    pub(super) stream_id: u64,
    /// Whether it goes on from where it was.
    pub(super) resumed: bool,
}

pub(super) struct Replicator {
    followers: BTreeMap<ClientId, Follower>,
    stream_ids: Rng,
    updates: Updates,
    step_on_input: bool,
}

impl Replicator {
    pub(super) fn new(settings: &RoomSettings, host_id: u64) -> Self {
        Self {
            followers: BTreeMap::new(),
            stream_ids: Rng::new(host_id),
            updates: Updates::new(settings),
            step_on_input: settings.step_on_input,
        }
    }

    /// Gives a client new lanes. Its stream goes on only if both sides still have the same one, since
    /// starting either side over alone would lose or repeat its calls.
    pub(super) fn attach(
        &mut self,
        id: ClientId,
        request: &JoinRequest,
        chat_only: bool,
    ) -> Attachment {
        if let Some(follower) = self.followers.get_mut(&id)
            && request.resume == Some(follower.stream_id)
        {
            follower.lanes = Some(Lanes::new(request.datagram_update_bytes));
            follower.stream.rewind();
            return Attachment { stream_id: follower.stream_id, resumed: true };
        }
        let stream_id = self.stream_ids.bits();
        let follower = Follower {
            stream: Stream::default(),
            stream_id,
            chat_only,
            introduced: false,
            own_history: History::new(SyncMode::State),
            lanes: Some(Lanes::new(request.datagram_update_bytes)),
        };
        self.followers.insert(id, follower);
        Attachment { stream_id, resumed: false }
    }

    pub(super) fn detach(&mut self, id: ClientId) {
        self.followers.remove(&id);
    }

    /// Whether a client has a stream, though it may be away.
    pub(super) fn follows(&self, id: ClientId) -> bool {
        self.followers.contains_key(&id)
    }

    pub(super) fn read(&mut self, event: &RoomEvent, now: Seconds, outputs: &mut Outputs) {
        news::spread(event, &mut self.followers);
        match event {
            RoomEvent::Disconnected { member, reason } => {
                let Some(follower) = self.followers.get_mut(&member.id) else { return };
                if let Some(reason) = reason {
                    follower.tell(&Down::Closed(reason.clone()));
                    follower.flush(member.id, now, outputs);
                }
                follower.lanes = None;
            }
            RoomEvent::Removed(member) => self.detach(member.id),
            RoomEvent::SetupChanged { .. } => self.forget_history(),
            RoomEvent::Message { message, channel, hearers } if !channel.reliable => {
                self.send_lossily(hearers, &ToClient::Message(message.clone()), now, outputs);
            }
            _ => {}
        }
    }

    pub(super) fn send_lossily(
        &self,
        clients: &[ClientId],
        packet: &ToClient,
        now: Seconds,
        outputs: &mut Outputs,
    ) {
        let bytes = packet::encode(packet);
        for &client in clients {
            if let Some(lane) = self.lossy_lane(client, now) {
                outputs.push_back(Output::Packet { client, lane, bytes: bytes.clone() });
            }
        }
    }

    fn lossy_lane(&self, id: ClientId, now: Seconds) -> Option<Lane> {
        self.followers.get(&id)?.lanes.as_ref()?.lossy_lane(now, self.updates.interval_s())
    }

    /// The lane that a client's updates take, if it is one of Ledgehop's own.
    pub(super) fn lane_of(&self, id: ClientId, now: Seconds) -> Option<Lane> {
        self.follows(id).then(|| self.lossy_lane(id, now).unwrap_or(Lane::ZeroMq))
    }

    pub(super) fn introduce(&mut self, room: &Room, ticker: &Ticker) {
        news::introduce(&mut self.followers, room, ticker.info());
    }

    /// Notes what a client acknowledges and wants. False if the packet is out of date.
    pub(super) fn note_input(
        &mut self,
        id: ClientId,
        at: Seconds,
        lane: Lane,
        packet: &InputPacket,
    ) -> bool {
        let lanes = self.followers.get_mut(&id).and_then(|follower| follower.lanes.as_mut());
        lanes.is_some_and(|lanes| lanes.note(at, lane, packet))
    }

    /// Whether a client's last packet answers a recent update. One that was held up in an outage
    /// does not, and says nothing of where the client is now.
    pub(super) fn is_keeping_up(&self, id: ClientId, current: Tick) -> bool {
        let lanes = self.followers.get(&id).and_then(|follower| follower.lanes.as_ref());
        lanes.is_some_and(|lanes| lanes.is_keeping_up(current, self.updates.interval_s()))
    }

    /// The messages that a packet of a client's stream completes.
    pub(super) fn receive_stream(
        &mut self,
        id: ClientId,
        now: Seconds,
        packet: StreamPacket,
    ) -> Result<Vec<(u8, Vec<u8>)>, Overflow> {
        match self.followers.get_mut(&id) {
            Some(follower) => follower.stream.receive(now, packet, limits::BACKLOG_BYTES),
            None => Ok(Vec::new()),
        }
    }

    pub(super) fn rewind(&mut self, id: ClientId) {
        if let Some(follower) = self.followers.get_mut(&id) {
            follower.stream.rewind();
        }
    }

    /// Sends a client the parts of the level that it lacks.
    pub(super) fn send_parts(&mut self, id: ClientId, ticker: &Ticker, mut wanted: Vec<u32>) {
        let Some(follower) = self.followers.get_mut(&id) else { return };
        wanted.sort_unstable();
        wanted.dedup();
        follower.stream.cancel(LEVEL);
        let parts = &ticker.setup().config.parts;
        for part in wanted.into_iter().filter_map(|at| parts.get(at as usize)) {
            follower.stream.push(LEVEL, shared_bytes(part));
        }
    }

    /// Whether a client has room for a reliable message of this many bytes.
    pub(super) fn has_room(&self, id: ClientId, bytes: usize) -> bool {
        let waiting = |follower: &Follower| follower.stream.backlog(is_channel_queue);
        self.followers.get(&id).map_or(0, waiting) + bytes <= limits::BACKLOG_BYTES
    }

    /// Sends what the streams hold, and says who has fallen too far behind with the room's news.
    pub(super) fn flush(&mut self, now: Seconds, outputs: &mut Outputs) -> Vec<ClientId> {
        let mut behind = Vec::new();
        for (&id, follower) in &mut self.followers {
            follower.flush(id, now, outputs);
            if follower.stream.backlog(|queue| queue == CONTROL) > limits::BACKLOG_BYTES {
                behind.push(id);
            }
        }
        behind
    }

    pub(super) fn forget_history(&mut self) {
        self.updates.forget_history();
        for follower in self.followers.values_mut() {
            follower.own_history.clear();
        }
    }

    pub(super) fn add_frame(&mut self, before: &Inputs, frame: &Frame) {
        self.updates.add_frame(before, frame);
    }

    pub(super) fn add_cues(&mut self, tick: Tick, cues: Vec<(PlayerId, Vec<u8>)>) {
        self.updates.add_cues(tick, &cues);
    }

    /// Whether anything would be sent after a tick at `time`.
    pub(super) fn awaits(&self, time: Seconds) -> bool {
        let has_backlog = |follower: &Follower| follower.stream.backlog(|_| true) > 0;
        self.updates.is_due_after_tick(time) || self.followers.values().any(has_backlog)
    }

    fn pings(&self) -> impl Iterator<Item = (ClientId, Ping)> {
        let ping = |follower: &Follower| follower.lanes.as_ref()?.last_ping();
        self.followers.iter().filter_map(move |(&id, follower)| Some((id, ping(follower)?)))
    }

    /// How long news takes to reach the tick that the furthest client is predicting.
    pub(super) fn longest_lead_s(&self) -> Option<Seconds> {
        let lead_ms =
            |(_, ping): (_, Ping)| u32::from(ping.lead_ms) + u32::from(ping.round_trip_ms);
        self.pings().map(lead_ms).max().map(|ms| f64::from(ms) / 1000.0)
    }

    /// Sends the updates that are due. Now and then it gives every client's round trip.
    pub(super) fn send_updates(
        &mut self,
        now: Seconds,
        ticked: bool,
        ticker: &Ticker,
        audience: Audience,
        relay: &Relay,
        outputs: &mut Outputs,
    ) -> Option<BTreeMap<ClientId, u16>> {
        let is_round = self.updates.begin_round(now, ticked);
        // With `step_on_input`, players need every tick in order to answer it.
        if !(is_round || (ticked && self.step_on_input)) {
            return None;
        }
        let mut pings_ms = None;
        let mut report = None;
        if is_round && let Some(turn) = self.updates.ping_turn() {
            let all = BTreeMap::from_iter(self.pings().map(|(id, ping)| (id, ping.round_trip_ms)));
            report =
                all.iter().nth(turn % all.len().max(1)).map(|(&id, &ms)| Extra::PingOf(id, ms));
            pings_ms = Some(all);
        }
        let round = Round {
            now,
            ticker,
            audience,
            is_for_everyone: is_round,
            report,
            early: relay.for_updates(ticker),
        };
        self.updates.send(&round, &mut self.followers, outputs);
        pings_ms
    }
}
