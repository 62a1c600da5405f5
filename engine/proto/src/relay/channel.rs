//! A tunnel's encryption, and its stream, which loses nothing whichever path its packets take.

use ledgehop_sim::{Seconds, limits};

use super::io::TunnelId;
use super::messages::{Datagram, Message, PacketKind, packet};
use crate::Lane;
use crate::cipher::Cipher;
use crate::wire::packet::encode;
use crate::wire::stream::{CONTROL, Stream};

/// Something is sent at least this often, so that silence means a broken path.
const KEEP_ALIVE_S: Seconds = 0.3;
/// A gap is reported this often at most. While something is unacknowledged, the stream says as often
/// how far it has got, so that the loss of its last packet is noticed too.
const REPAIR_S: Seconds = 0.2;
/// A peer that leaves more than this waiting has stopped reading.
const BACKLOG_BYTES: usize = 1 << 20;
const PARTIAL_BYTES: usize = limits::MESSAGE_BYTES + 64;

/// What a sealed packet has brought.
pub(super) enum Opened {
    Datagram(Datagram),
    Messages(Vec<Message>),
    /// Part of the stream is missing, and it is time to say so.
    Gap,
    /// The peer has broken a limit.
    Overflow,
}

pub(super) struct Channel {
    tunnel: TunnelId,
    cipher: Cipher,
    stream: Stream,
    heard_at: Seconds,
    sent_at: Seconds,
    streamed_at: Seconds,
    gap_at: Seconds,
}

impl Channel {
    pub(super) fn new(tunnel: TunnelId, cipher: Cipher, now: Seconds) -> Self {
        let (stream, gap_at) = (Stream::default(), Seconds::MIN);
        Self { tunnel, cipher, stream, heard_at: now, sent_at: now, streamed_at: now, gap_at }
    }

    pub(super) fn silence_s(&self, now: Seconds) -> Seconds {
        now - self.heard_at
    }

    pub(super) fn is_flushed(&self) -> bool {
        self.stream.backlog(|_| true) == 0 && !self.stream.awaits_acknowledgement()
    }

    pub(super) fn is_overflowing(&self) -> bool {
        self.stream.backlog(|_| true) > BACKLOG_BYTES
    }

    pub(super) fn push(&mut self, message: &Message) {
        self.stream.push(CONTROL, encode(message).into());
    }

    /// Sends all that is unacknowledged again.
    pub(super) fn rewind(&mut self) {
        self.stream.rewind();
    }

    pub(super) fn seal(&self, datagram: &Datagram) -> Option<Vec<u8>> {
        let sealed = self.cipher.seal(Lane::Udp, &encode(datagram))?;
        Some(packet(self.tunnel, PacketKind::Datagram, &sealed))
    }

    /// Notes that a datagram has gone, which serves as a keep-alive.
    pub(super) fn note_sent(&mut self, now: Seconds) {
        self.sent_at = now;
    }

    /// The stream's next packet, if one is due.
    pub(super) fn poll(&mut self, now: Seconds) -> Option<Vec<u8>> {
        let is_unsure = self.stream.awaits_acknowledgement() && now - self.streamed_at > REPAIR_S;
        if is_unsure || now - self.sent_at > KEEP_ALIVE_S {
            self.stream.report_position();
        }
        let sealed = self.cipher.seal(Lane::ZeroMq, &encode(&self.stream.poll(now)?))?;
        (self.sent_at, self.streamed_at) = (now, now);
        Some(packet(self.tunnel, PacketKind::Stream, &sealed))
    }

    /// `None` if the packet is forged, repeated or malformed.
    pub(super) fn open(&mut self, now: Seconds, kind: PacketKind, sealed: &[u8]) -> Option<Opened> {
        let lane = if kind == PacketKind::Stream { Lane::ZeroMq } else { Lane::Udp };
        let plain = self.cipher.open(lane, sealed)?;
        self.heard_at = now;
        if lane == Lane::Udp {
            return postcard::from_bytes(&plain).ok().map(Opened::Datagram);
        }
        let packet = postcard::from_bytes(&plain).ok()?;
        let has_gap = self.stream.has_gap_before(&packet);
        let Ok(messages) = self.stream.receive(now, packet, PARTIAL_BYTES) else {
            return Some(Opened::Overflow);
        };
        if has_gap && now - self.gap_at > REPAIR_S {
            self.gap_at = now;
            return Some(Opened::Gap);
        }
        let decode = |(_, bytes): (u8, Vec<u8>)| postcard::from_bytes(&bytes).ok();
        Some(Opened::Messages(messages.into_iter().filter_map(decode).collect()))
    }
}
