//! Which updates a client has not acknowledged yet.

use std::collections::VecDeque;

use ledgehop_sim::Seconds;

/// A stopped reader would otherwise collect minutes of updates in the kernel's buffers.
const MOST_RELIABLE_UPDATES: usize = 40;
const MOST_RELIABLE_BYTES: usize = 256 * 1024;

#[derive(Default)]
pub(super) struct Acknowledgements {
    /// The sequence numbers of the last update that was sent, and the last that was acknowledged.
    sent: u8,
    acknowledged: u8,
    /// When each update after the acknowledged one was sent.
    send_times: VecDeque<Seconds>,
    /// What has gone on the reliable lane since the client last acknowledged a new update.
    reliable_updates: usize,
    reliable_bytes: usize,
}

impl Acknowledgements {
    /// The sequence number for an update that is sent at `now`.
    pub(super) fn next_sequence(&mut self, now: Seconds) -> u8 {
        if self.send_times.len() == u8::MAX.into() {
            self.send_times.pop_front();
        }
        self.send_times.push_back(now);
        self.sent = self.sent.wrapping_add(1);
        self.sent
    }

    pub(super) fn note_reliable_update(&mut self, bytes: usize) {
        self.reliable_updates += 1;
        self.reliable_bytes += bytes;
    }

    pub(super) fn acknowledge(&mut self, sequence: u8) {
        if sequence == self.acknowledged {
            return;
        }
        self.acknowledged = sequence;
        let outstanding = usize::from(self.sent.wrapping_sub(sequence));
        self.send_times.drain(..self.send_times.len().saturating_sub(outstanding));
        self.reliable_updates = 0;
        self.reliable_bytes = 0;
    }

    /// The time from the first unacknowledged update to the last.
    pub(super) fn behind_s(&self) -> Seconds {
        let ends = self.send_times.front().zip(self.send_times.back());
        ends.map_or(0.0, |(first, last)| last - first)
    }

    /// Whether the client seems to read what the reliable lane brings it.
    pub(super) fn is_reading(&self) -> bool {
        self.reliable_updates < MOST_RELIABLE_UPDATES && self.reliable_bytes < MOST_RELIABLE_BYTES
    }
}
