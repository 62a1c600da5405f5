//! Messages that arrive once and in order, across dropped packets and reconnects.
//!
//! Messages wait in numbered queues and are cut into chunks. Large ones only go out within a window
//! that shrinks when they start to queue up in the network, so they never hold up the small ones.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use ledgehop_sim::Seconds;
use serde::{Deserialize, Serialize};

/// The queue for chat, calls and everything about the room.
pub(crate) const CONTROL: u8 = 0;
/// The queue for a level's files. Channels have the queues after it.
pub(crate) const LEVEL: u8 = 1;

const CHUNK_BYTES: usize = 2048;
const PACKET_BYTES: usize = 48 * 1024;
const MOST_IN_FLIGHT_BYTES: usize = 512 * 1024;
const LEAST_WINDOW_BYTES: usize = 2 * CHUNK_BYTES;
/// What a message costs beyond its content, so that empty ones count too.
const OVERHEAD_BYTES: usize = 32;
/// How long chunks may queue in the network, judged by how much later than the quickest their
/// acknowledgements come.
const QUEUEING_S: Seconds = 0.06;
const FIRST_RESEND_S: Seconds = 1.5;

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Chunk {
    queue: u8,
    last: bool,
    #[serde(with = "serde_bytes")]
    data: Vec<u8>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct StreamPacket {
    /// How many chunks the sender has received.
    received: u64,
    /// The number of the first chunk here.
    first: u64,
    chunks: Vec<Chunk>,
}

#[derive(Default)]
struct Queue {
    messages: VecDeque<Arc<[u8]>>,
    /// How much of the first has gone out.
    sent: usize,
    bytes: usize,
}

impl Queue {
    fn take_chunk(&mut self, queue: u8, allow_large: bool) -> Option<Chunk> {
        let message =
            self.messages.front().filter(|message| allow_large || message.len() <= CHUNK_BYTES)?;
        let end = message.len().min(self.sent + CHUNK_BYTES);
        let chunk =
            Chunk { queue, last: end == message.len(), data: message[self.sent..end].to_vec() };
        self.sent = end;
        if chunk.last {
            self.bytes -= end + OVERHEAD_BYTES;
            self.sent = 0;
            self.messages.pop_front();
        }
        Some(chunk)
    }
}

/// The peer sent more unfinished messages than it may.
#[derive(Debug)]
pub(crate) struct Overflow;

#[derive(Default)]
pub(crate) struct Stream {
    queues: BTreeMap<u8, Queue>,
    /// Chunks that are not yet acknowledged, with when they first went out.
    in_flight: VecDeque<(Chunk, Seconds)>,
    in_flight_bytes: usize,
    acknowledged: u64,
    /// How many of `in_flight` have gone out since the last rewind.
    transmitted: usize,
    window_bytes: usize,
    /// Whether the last fill left something waiting.
    is_window_full: bool,
    quickest_s: Option<Seconds>,
    progress_at: Seconds,
    resends: u32,

    received: u64,
    owes_acknowledgement: bool,
    partial: BTreeMap<u8, Vec<u8>>,
}

impl Stream {
    pub(crate) fn push(&mut self, queue: u8, message: Arc<[u8]>) {
        let queue = self.queues.entry(queue).or_default();
        queue.bytes += message.len() + OVERHEAD_BYTES;
        queue.messages.push_back(message);
    }

    /// The other end, with nothing on its way.
    #[cfg(test)]
    pub(crate) fn peer(&self) -> Self {
        Self { acknowledged: self.received, received: self.acknowledged, ..Self::default() }
    }

    /// Bytes waiting in the queues that `pick` picks.
    pub(crate) fn backlog(&self, pick: impl Fn(u8) -> bool) -> usize {
        self.queues.iter().filter(|(id, _)| pick(**id)).map(|(_, queue)| queue.bytes).sum()
    }

    /// Forgets the messages in `queue` that have not begun to go out.
    pub(crate) fn cancel(&mut self, queue: u8) {
        let queue = self.queues.entry(queue).or_default();
        queue.messages.truncate(usize::from(queue.sent > 0));
        queue.bytes = queue.messages.front().map_or(0, |message| message.len() + OVERHEAD_BYTES);
    }

    /// How much has arrived of the message that is coming on `queue`.
    pub(crate) fn partial_bytes(&self, queue: u8) -> usize {
        self.partial.get(&queue).map_or(0, Vec::len)
    }

    /// Sends everything unacknowledged again, as a new connection needs.
    pub(crate) fn rewind(&mut self) {
        self.transmitted = 0;
        self.owes_acknowledgement = true;
    }

    /// Whether chunks have gone out that the peer has yet to acknowledge.
    pub(crate) fn awaits_acknowledgement(&self) -> bool {
        !self.in_flight.is_empty()
    }

    /// Has the next poll give a packet even if it holds no chunk, which shows the peer any gap.
    pub(crate) fn report_position(&mut self) {
        self.owes_acknowledgement = true;
    }

    /// Whether chunks that were sent before `packet` have not arrived.
    pub(crate) fn has_gap_before(&self, packet: &StreamPacket) -> bool {
        packet.first > self.received
    }

    /// The next packet to send, if any.
    pub(crate) fn poll(&mut self, now: Seconds) -> Option<StreamPacket> {
        if self.in_flight.is_empty() {
            self.progress_at = now;
        } else if now - self.progress_at > FIRST_RESEND_S * f64::from(1 << self.resends.min(2)) {
            // TCP loses nothing, but a rate limit, a full queue or a reset connection can.
            self.transmitted = 0;
            self.progress_at = now;
            self.resends += 1;
        }
        self.fill(now);
        let first = self.acknowledged + self.transmitted as u64;
        // A packet is acknowledged whole, so the link is kept busy only if several are on their way.
        let most_bytes = (self.window_bytes / 8).clamp(CHUNK_BYTES + OVERHEAD_BYTES, PACKET_BYTES);
        let mut bytes = 0;
        let waiting = self.in_flight.range(self.transmitted..).map(|(chunk, _)| chunk);
        let fitting = waiting.take_while(|chunk| {
            bytes += chunk.data.len() + OVERHEAD_BYTES;
            bytes <= most_bytes
        });
        let chunks = Vec::from_iter(fitting.cloned());
        self.transmitted += chunks.len();
        let owed = std::mem::take(&mut self.owes_acknowledgement);
        let is_due = owed || !chunks.is_empty();
        is_due.then_some(StreamPacket { received: self.received, first, chunks })
    }

    /// Takes chunks from the queues in turn.
    fn fill(&mut self, now: Seconds) {
        loop {
            let before = self.in_flight.len();
            for (&id, queue) in &mut self.queues {
                let room = if id == CONTROL { 2 } else { 1 } * MOST_IN_FLIGHT_BYTES;
                let in_window = self.in_flight_bytes < self.window_bytes.max(LEAST_WINDOW_BYTES);
                if self.in_flight_bytes < room
                    && let Some(chunk) = queue.take_chunk(id, in_window || id == CONTROL)
                {
                    self.in_flight_bytes += chunk.data.len() + OVERHEAD_BYTES;
                    self.in_flight.push_back((chunk, now));
                }
            }
            if self.in_flight.len() == before {
                self.is_window_full = self.backlog(|_| true) > 0;
                return;
            }
        }
    }

    /// The messages that `packet` completes, each with its queue. At most `most_partial_bytes` may
    /// be left unfinished.
    pub(crate) fn receive(
        &mut self,
        now: Seconds,
        packet: StreamPacket,
        most_partial_bytes: usize,
    ) -> Result<Vec<(u8, Vec<u8>)>, Overflow> {
        self.acknowledge(now, packet.received);
        self.owes_acknowledgement |= !packet.chunks.is_empty();
        let Some(repeated) = self.received.checked_sub(packet.first) else { return Ok(Vec::new()) };
        let mut messages = Vec::new();
        for chunk in packet.chunks.into_iter().skip(repeated as usize) {
            self.received += 1;
            self.partial.entry(chunk.queue).or_default().extend(chunk.data);
            if chunk.last
                && let Some(message) = self.partial.remove_entry(&chunk.queue)
            {
                messages.push(message);
            }
        }
        let partial_bytes: usize = self.partial.values().map(Vec::len).sum();
        if partial_bytes > most_partial_bytes { Err(Overflow) } else { Ok(messages) }
    }

    fn acknowledge(&mut self, now: Seconds, received: u64) {
        while self.acknowledged < received
            && let Some((chunk, sent_at)) = self.in_flight.pop_front()
        {
            let bytes = chunk.data.len() + OVERHEAD_BYTES;
            let took_s = now - sent_at;
            let quickest_s = self.quickest_s.map_or(took_s, |quickest| quickest.min(took_s));
            self.quickest_s = Some(quickest_s);
            // It settles where chunks queue for just that long. One that is not in use stays put.
            let room = (1.0 - (took_s - quickest_s) / QUEUEING_S).max(-1.0);
            if room < 0.0 || self.is_window_full {
                let window =
                    self.window_bytes.saturating_add_signed((bytes as f64 * room / 2.0) as isize);
                self.window_bytes = window.clamp(LEAST_WINDOW_BYTES, MOST_IN_FLIGHT_BYTES);
            }
            self.acknowledged += 1;
            self.in_flight_bytes -= bytes;
            self.transmitted = self.transmitted.saturating_sub(1);
            self.progress_at = now;
            self.resends = 0;
        }
    }
}

#[cfg(test)]
mod tests {
    use ledgehop_sim::Rng;

    use super::*;

    #[test]
    fn messages_survive_dropped_and_repeated_packets() {
        let mut sender = Stream::default();
        let mut receiver = Stream::default();
        let mut rng = Rng::new(3);
        let sent = Vec::from_iter((0..60u8).map(|n| (n % 3, vec![n; usize::from(n) * 150])));
        for (queue, message) in &sent {
            sender.push(*queue, message.as_slice().into());
        }
        let mut received = Vec::new();
        for now in (0..5000).map(|step| f64::from(step) / 10.0) {
            while let Some(packet) = sender.poll(now).filter(|_| rng.chance(0.7)) {
                received.extend(receiver.receive(now, packet, 1 << 20).unwrap());
            }
            if let Some(packet) = receiver.poll(now).filter(|_| rng.chance(0.7)) {
                sender.receive(now, packet, 0).unwrap();
            }
        }
        let by_queue = |mut messages: Vec<(u8, Vec<u8>)>| {
            messages.sort_by_key(|&(queue, _)| queue);
            messages
        };
        assert_eq!(by_queue(received), by_queue(sent));
    }

    #[test]
    fn an_endless_message_is_refused() {
        let mut sender = Stream::default();
        let mut receiver = Stream::default();
        sender.push(CONTROL, vec![0; 100_000].into());
        assert!(receiver.receive(0.0, sender.poll(0.0).unwrap(), 1000).is_err());
    }

    #[test]
    fn what_is_unacknowledged_is_bounded_and_room_news_has_more_room() {
        for (queue, most) in [(CONTROL + 2, 512 << 10), (CONTROL, 1 << 20)] {
            let mut sender = Stream::default();
            for _ in 0..2000 {
                sender.push(queue, vec![0; 1024 - OVERHEAD_BYTES].into());
            }
            let chunks: usize =
                std::iter::from_fn(|| sender.poll(0.0)).map(|packet| packet.chunks.len()).sum();
            assert_eq!(chunks * 1024, most);
        }
    }
}
