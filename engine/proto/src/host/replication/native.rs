//! One of Ledgehop's own clients, as the replicator knows it.

use std::sync::Arc;

use ledgehop_sim::{ClientId, Seconds, pack};

use super::history::History;
use super::lanes::Lanes;
use crate::Lane;
use crate::host::output::{Output, Outputs};
use crate::wire::control::Down;
use crate::wire::packet::{self, ToClient};
use crate::wire::stream::{CONTROL, Stream};

pub(super) struct Follower {
    pub(super) stream: Stream,
    /// Tells this stream from any other that the client has had, with this host or another.
    pub(super) stream_id: u64,
    pub(super) chat_only: bool,
    /// Whether it has been sent the whole room.
    pub(super) introduced: bool,
    /// `None` while it is away. Its stream waits for it.
    pub(super) lanes: Option<Lanes>,
    /// In a game that has secrets, the snapshots that this client alone has been sent.
    pub(super) own_history: History,
}

impl Follower {
    pub(super) fn tell(&mut self, message: &Down) {
        self.stream.push(CONTROL, encode(message));
    }

    /// Sends as much of the stream as may go.
    pub(super) fn flush(&mut self, client: ClientId, now: Seconds, outputs: &mut Outputs) {
        if !self.lanes.as_ref().is_some_and(Lanes::is_open) {
            return;
        }
        while let Some(chunks) = self.stream.poll(now) {
            let bytes = packet::encode(&ToClient::Stream(chunks));
            outputs.push_back(Output::Packet { client, lane: Lane::ZeroMq, bytes });
        }
    }
}

pub(super) fn encode(message: &Down) -> Arc<[u8]> {
    pack::encode(message).into()
}
