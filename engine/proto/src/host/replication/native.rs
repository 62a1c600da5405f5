//! Ledgehop's own clients: each one's reliable stream and lanes.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use ledgehop_sim::{Channel, ClientId, Message, Rng, Seconds, limits, pack};

use super::history::History;
use super::lanes::Lanes;
use super::view::HostView;
use crate::host::event::Protocol;
use crate::host::output::{Output, Outputs};
use crate::wire::channels::is_channel_queue;
use crate::wire::control::{Fetch, HostMessage};
use crate::wire::packet::{self, Ping, ToClient};
use crate::wire::stream::{CONTROL, LEVEL, Stream};
use crate::{Lane, Refusal};

#[derive(Default)]
pub(super) struct NativeClient {
    pub(super) stream: Stream,
    /// Tells this stream from any other that the client has had, with this host or another.
    pub(super) stream_id: u64,
    pub(super) chat_only: bool,
    /// Whether the client has been sent the whole room.
    pub(super) is_introduced: bool,
    /// `None` while the client is away. Its stream waits for it.
    pub(super) lanes: Option<Lanes>,
    /// In a game that has secrets, the worlds that this client alone has been sent.
    pub(super) own_history: History,
}

impl NativeClient {
    pub(super) fn tell(&mut self, message: &HostMessage) {
        self.stream.push(CONTROL, encode(message));
    }

    /// Sends the files that the client lacks, in place of any that it asked for before.
    pub(super) fn send_parts(&mut self, fetch: Fetch, view: HostView) {
        if fetch.setup != view.simulation.info().number {
            return;
        }
        self.stream.cancel(LEVEL);
        let runner = view.simulation.runner();
        let levels = [runner.level(), runner.chosen_level()];
        for (level, wanted) in levels.into_iter().zip([fetch.parts, fetch.chosen_parts]) {
            let places = BTreeSet::from_iter(wanted).into_iter();
            for part in places.filter_map(|at| level.config.parts.get(at as usize)) {
                self.stream.push(LEVEL, part.shared_bytes());
            }
        }
    }

    /// Sends as much of the stream as may go.
    fn flush(&mut self, client: ClientId, now: Seconds, outputs: &mut Outputs) {
        if !self.lanes.as_ref().is_some_and(Lanes::is_open) {
            return;
        }
        while let Some(chunks) = self.stream.poll(now) {
            let bytes = packet::encode(&ToClient::Stream(chunks));
            outputs.push_back(Output::Packet { client, lane: Lane::ZeroMq, bytes });
        }
    }
}

pub(super) fn encode(message: &HostMessage) -> Arc<[u8]> {
    pack::encode(message).into()
}

pub(super) fn system_line(text: &str) -> HostMessage {
    HostMessage::Message(Message::new(None, Channel::SYSTEM, text.as_bytes()))
}

pub(super) struct NativeClients {
    by_id: BTreeMap<ClientId, NativeClient>,
    stream_ids: Rng,
    /// The time between two updates.
    interval_s: Seconds,
}

impl NativeClients {
    pub(super) fn new(seed: u64, interval_s: Seconds) -> Self {
        Self { by_id: BTreeMap::new(), stream_ids: Rng::new(seed), interval_s }
    }

    pub(super) fn get(&self, id: ClientId) -> Option<&NativeClient> {
        self.by_id.get(&id)
    }

    pub(super) fn get_mut(&mut self, id: ClientId) -> Option<&mut NativeClient> {
        self.by_id.get_mut(&id)
    }

    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = (ClientId, &mut NativeClient)> {
        self.by_id.iter_mut().map(|(&id, client)| (id, client))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.by_id.is_empty()
    }

    pub(super) fn is_connected(&self, id: ClientId) -> bool {
        self.get(id).is_some_and(|client| client.lanes.is_some())
    }

    /// Gives a client new lanes. Its stream goes on only if both sides still have the same one, since
    /// starting either side over alone would lose or repeat its calls.
    pub(super) fn attach(&mut self, id: ClientId, protocol: &Protocol, chat_only: bool) {
        let Protocol::Native { resume, datagram_update_bytes, new_host_notice } = protocol else {
            return;
        };
        let lanes = Some(Lanes::new(self.interval_s, *datagram_update_bytes));
        if let Some(known) = self.get_mut(id).filter(|known| Some(known.stream_id) == *resume) {
            known.lanes = lanes;
            return known.stream.rewind();
        }
        let stream_id = self.stream_ids.bits();
        let mut client = NativeClient { stream_id, chat_only, lanes, ..NativeClient::default() };
        if let Some(text) = new_host_notice {
            client.tell(&system_line(text));
        }
        self.by_id.insert(id, client);
    }

    /// Closes a client's lanes, after telling it any `reason`.
    pub(super) fn disconnect(
        &mut self,
        id: ClientId,
        reason: Option<&Refusal>,
        now: Seconds,
        outputs: &mut Outputs,
    ) {
        let Some(client) = self.get_mut(id) else { return };
        if let Some(reason) = reason {
            client.tell(&HostMessage::Closed(reason.clone()));
            client.flush(id, now, outputs);
        }
        client.lanes = None;
    }

    pub(super) fn remove(&mut self, id: ClientId) {
        self.by_id.remove(&id);
    }

    /// Puts a message on the `queue` of each client that `hears` it. It is encoded at most once.
    pub(super) fn tell(
        &mut self,
        queue: u8,
        hears: impl Fn(ClientId, &NativeClient) -> bool,
        message: &HostMessage,
    ) {
        let mut encoded = None;
        for (_, client) in self.iter_mut().filter(|(id, client)| hears(*id, client)) {
            client.stream.push(queue, encoded.get_or_insert_with(|| encode(message)).clone());
        }
    }

    /// Sends a small packet that may be lost.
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

    pub(super) fn lossy_lane(&self, id: ClientId, now: Seconds) -> Option<Lane> {
        self.get(id)?.lanes.as_ref()?.lossy_lane(now)
    }

    /// Whether a client has room for a reliable message of this many bytes.
    pub(super) fn has_room(&self, id: ClientId, bytes: usize) -> bool {
        let waiting = self.get(id).map_or(0, |client| client.stream.backlog(is_channel_queue));
        waiting + bytes <= limits::BACKLOG_BYTES
    }

    pub(super) fn has_backlog(&self) -> bool {
        self.by_id.values().any(|client| client.stream.backlog(|_| true) > 0)
    }

    /// Each connected client's latest ping.
    pub(super) fn pings(&self) -> impl Iterator<Item = (ClientId, Ping)> {
        self.by_id.iter().filter_map(|(&id, client)| Some((id, client.lanes.as_ref()?.last_ping?)))
    }

    /// Sends what the streams hold, and says who has fallen too far behind with the room's news.
    pub(super) fn flush(&mut self, now: Seconds, outputs: &mut Outputs) -> Vec<ClientId> {
        let mut behind = Vec::new();
        for (id, client) in self.iter_mut() {
            client.flush(id, now, outputs);
            if client.stream.backlog(|queue| queue == CONTROL) > limits::BACKLOG_BYTES {
                behind.push(id);
            }
        }
        behind
    }
}
