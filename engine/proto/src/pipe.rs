//! Packets on their way over a bad link.

use std::collections::BTreeMap;

use ledgehop_sim::{Rng, Seconds};

use crate::{Lane, Link};

/// Linux waits at least this long before it sends a lost segment again.
const TCP_RESEND_S: Seconds = 0.2;
/// A router with more than this queued drops datagrams.
const ROUTER_QUEUE_S: Seconds = 0.5;
const HEADER_BYTES: usize = 46;
const MOST_HELD: usize = 10_000;

/// One direction of a [`Link`].
#[derive(Default)]
pub struct Pipe {
    rng: Rng,
    losing: bool,
    /// When the last byte so far will have been sent, and when the last TCP packet arrives.
    busy_until: Seconds,
    tcp_until: Seconds,
    /// By arrival time in microseconds, and then in order of sending.
    held: BTreeMap<(u64, u64), (Lane, Vec<u8>)>,
    sent: u64,
    /// Whether any of those may be a datagram.
    holds_datagrams: bool,
}

impl Pipe {
    /// An empty pipe, whose faults follow from `seed`.
    pub fn new(seed: u64) -> Self {
        Self { rng: Rng::new(seed), ..Self::default() }
    }

    /// Puts a packet on its way, or loses it.
    pub fn send(&mut self, link: &Link, now: Seconds, lane: Lane, bytes: Vec<u8>) {
        let is_udp = lane == Lane::Udp;
        let dropped =
            link.udp_blocked || link.is_out(now) || self.busy_until - now > ROUTER_QUEUE_S;
        if (is_udp && dropped) || self.held.len() >= MOST_HELD {
            return;
        }
        self.busy_until = self.busy_until.max(now)
            + link.rate.map_or(0.0, |rate| (bytes.len() + HEADER_BYTES) as f64 / rate);
        let mut arrival = self.busy_until
            + (link.delay + link.jitter * (2.0 * self.rng.fraction() - 1.0)).max(0.0);
        let lost = self.loses(link);
        if !is_udp {
            arrival = (arrival + f64::from(lost) * TCP_RESEND_S).max(self.tcp_until);
            self.tcp_until = arrival;
        } else if lost {
            return;
        } else if self.rng.chance(link.reorder) {
            arrival += 0.02 + 0.06 * self.rng.fraction();
        }
        if is_udp && self.rng.chance(link.duplicate) {
            self.hold(arrival + 0.01, lane, bytes.clone());
        }
        self.hold(arrival, lane, bytes);
    }

    /// Two states, losing and not, whose balance gives the link's share of loss.
    fn loses(&mut self, link: &Link) -> bool {
        let chance = match (link.burst > 1.0 && link.loss < 1.0, self.losing) {
            (false, _) => link.loss,
            (true, true) => 1.0 - 1.0 / link.burst,
            (true, false) => link.loss / link.burst / (1.0 - link.loss),
        };
        self.losing = self.rng.chance(chance);
        self.losing
    }

    fn hold(&mut self, arrival: Seconds, lane: Lane, bytes: Vec<u8>) {
        self.sent += 1;
        self.holds_datagrams |= lane == Lane::Udp;
        self.held.insert(((arrival * 1e6) as u64, self.sent), (lane, bytes));
    }

    /// When the next packet is due.
    pub(crate) fn next_arrival(&self) -> Option<Seconds> {
        self.held.first_key_value().map(|(&(micros, _), _)| micros as f64 / 1e6)
    }

    /// The next packet that has arrived. In an outage TCP's wait, and datagrams are lost.
    pub fn receive(&mut self, link: &Link, now: Seconds) -> Option<(Lane, Vec<u8>)> {
        if link.is_out(now) {
            if std::mem::take(&mut self.holds_datagrams) {
                self.held.retain(|_, (lane, _)| *lane != Lane::Udp);
            }
            return None;
        }
        self.next_arrival().filter(|&at| at <= now)?;
        self.held.pop_first().map(|(_, packet)| packet)
    }

    /// Whether nothing is on its way.
    pub fn is_empty(&self) -> bool {
        self.held.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn arrivals(link: Link, lane: Lane) -> Vec<u32> {
        let mut pipe = Pipe::new(1);
        let mut seen = Vec::new();
        for number in 0..20_100u32 {
            let now = f64::from(number) / 60.0;
            if number < 20_000 {
                pipe.send(&link, now, lane, number.to_le_bytes().into());
            }
            seen.extend(
                std::iter::from_fn(|| pipe.receive(&link, now))
                    .map(|(_, bytes)| u32::from_le_bytes(bytes.try_into().unwrap())),
            );
        }
        seen
    }

    #[test]
    fn bursts_keep_the_share_of_loss_and_tcp_loses_nothing() {
        let link = Link { loss: 0.1, burst: 4.0, ..Link::default() };
        let seen = arrivals(link, Lane::Udp);
        let lost = 20_000 - seen.len();
        let gaps = seen.windows(2).filter(|pair| pair[1] > pair[0] + 1).count();
        assert!(
            (1700..2300).contains(&lost) && (lost as f64 / gaps as f64 - 4.0).abs() < 0.5,
            "{lost} in {gaps}"
        );
        let faulty = Link { reorder: 0.1, duplicate: 0.1, ..Link::bad() };
        assert!(!arrivals(faulty, Lane::Udp).is_sorted());
        assert_eq!(arrivals(faulty, Lane::ZeroMq), Vec::from_iter(0..20_000));
    }

    #[test]
    fn at_most_10_000_packets_are_delayed() {
        let mut pipe = Pipe::new(1);
        let link = Link { delay: 1.0, ..Link::default() };
        for _ in 0..10_100 {
            pipe.send(&link, 0.0, Lane::Udp, vec![0]);
        }
        assert_eq!(std::iter::from_fn(|| pipe.receive(&link, 2.0)).count(), 10_000);
    }
}
